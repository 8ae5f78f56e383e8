"""The index: every way to lay every word, as bit planes.

A row is one way to lay one word. Twists vanish, since a row only counts beans by kind.

- Rows with the same double beans form a group. Groups are ordered by how many doubles they have.
- Group 0 has no doubles, so it has one row for each word, and its row numbers are the word ids.
- A group's rows are in the order of their word ids, so shorter words come first.
- Each group begins on a cell, which is 64 rows. The rows that pad it belong to no word.
- Plane (k, c) has a bit for each row that needs more than c single beans of kind k.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from .. import limits
from ..lexicon.lexicon import Lexicon
from ..lexicon.sources import Source
from ..rules.beans import BeanSet
from ..support import cache

CELL = 64
# The search reads this many cells at a time, so every plane has as many to spare at its end.
LANE = 8
# A group's table of first rows has a place for each length, and one for its end.
LENGTHS = limits.WORD_LETTERS + 2

# A list smaller than this builds faster than a note about it can be read.
_WORTH_A_NOTE = 20_000


class Index:
    def __init__(self, entry: cache.Entry, bean_set: BeanSet) -> None:
        self.bean_set = bean_set
        self.lexicon = Lexicon(entry)
        self.sections = entry.sections
        self.cells: int = entry.facts["cells"]  # in each plane
        self.ways: int = entry.facts["ways"]
        # The planes of kind k are first_plane[k] up to first_plane[k + 1]. Plane 0 is empty.
        self.first_plane: list[int] = entry.facts["first_plane"]
        self.groups: list[list[int]] = entry.facts["groups"]  # the kinds of each one's doubles
        self._first_row = entry.sections["first_row"].cast("i")
        # These two begin at the first row past group 0. A cut is a bit where a double begins.
        self.word_rows = -(-self.lexicon.size // CELL) * CELL
        self._row_word = entry.sections["row_word"].cast("I")
        self._row_cuts = entry.sections["row_cuts"].cast("Q")

    def plane(self, kind: int, count: int) -> memoryview:
        """The rows that need more than `count` singles of a kind."""
        number = self.first_plane[kind] + count
        if number >= self.first_plane[kind + 1]:
            return memoryview(b"")
        return self.sections["planes"][number * self.cells * 8 : (number + 1) * self.cells * 8]

    def rows(self, group: int, shortest: int, longest: int) -> range:
        """The rows of a group whose words have so many letters."""
        first = self._first_row[group * LENGTHS : (group + 1) * LENGTHS]
        return range(first[min(shortest, LENGTHS - 1)], first[min(longest + 1, LENGTHS - 1)])

    def word_id(self, row: int) -> int:
        return row if row < self.word_rows else self._row_word[row - self.word_rows]

    def faces(self, row: int) -> Sequence[str]:
        word = self.lexicon.word(self.word_id(row))
        if row < self.word_rows:
            return word
        cuts = self._row_cuts[row - self.word_rows]
        starts = (i for i in range(len(word)) if not cuts << 1 >> i & 1)
        return [word[i : i + 1 + (cuts >> i & 1)] for i in starts]


def load_index(
    sources: Mapping[str, Source], bean_set: BeanSet, note: Callable[[str], None]
) -> Index:
    """The index of these words for these beans, from the cache or built now."""
    inputs = [part for role, source in sources.items() for part in (role, *source.content)]
    name = cache.key("index", " ".join(map(str, bean_set.kinds)), *inputs)
    small = sum(len(source.data) for source in sources.values()) < _WORTH_A_NOTE
    # A program may pass thousands of little lists, and they would crowd out the real ones.
    passing = small and sources["words"].origin == "given"
    entry = None if passing else cache.load(name)
    if entry is None:
        from .building import build

        def announce() -> None:
            if not passing:
                note(f"Building the index of {sources['words'].where}. Later runs reuse it.")

        entry = cache.store(None if passing else name, *build(sources, bean_set, announce))
    return Index(entry, bean_set)


class Query(NamedTuple):
    """One search: the makes from a pool, or the takes or the extensions of one laid word."""

    have: Sequence[int]  # beans of each kind, in the pool and the old word together
    need: Sequence[int]  # beans of each kind that must be used
    blanks: int  # the player's own
    old_blanks: int = 0  # these must be used, for any letter
    shortest: int = limits.SHORTEST_WORD
    longest: int = limits.WORD_LETTERS
    keep: tuple[str, ...] = ()  # faces that must stand in this order
    side_by_side: bool = False
    barred: Sequence[int] = ()  # word ids


class WordSet(Protocol):
    """Word ids, asked for by the range that they lie in."""

    def count(self, start: int, stop: int) -> int: ...

    def ids(self, start: int, stop: int) -> Sequence[int]: ...


class Tier(NamedTuple):
    """The words whose best way spends so many own blanks and has so many doubles."""

    blanks: int
    doubles: int
    words: WordSet


class Targets(NamedTuple):
    """Laid words, open to takes that may add any beans. Columns are far cheaper than rows."""

    kinds: Sequence[str]  # for each word, a character for each lettered bean: chr(its kind)
    blanks: Sequence[int]
    barred: Sequence[Sequence[int]]  # columns of word ids, with -1 for none
    shortest: int
    add: int | None


class Exposures(NamedTuple):
    """How many words can take each target, by the fewest beans that they add."""

    in_bag: Sequence[bool]
    takes_0: Sequence[int]
    takes_1: Sequence[int]
    takes_2: Sequence[int]
    takes: Sequence[int]
    fewest_added: Sequence[int]  # -1 with no take
    example: Sequence[int]  # a word id, or -1


class Search(Protocol):
    """A search over the words of one mask."""

    def makeable(self, have: Sequence[int], blanks: int, shortest: int) -> WordSet: ...

    def tiers(self, query: Query) -> list[Tier]: ...

    def most_beans(self, pool: Query, olds: Sequence[Query]) -> list[int]:
        """The beans of the largest play, or 0, for each query once the pool is added to it."""

    def rows(self, query: Query, beans: range) -> list[int]:
        """Every row with so many beans that the query allows, whatever the mask."""

    def exposures(self, targets: Targets) -> Exposures: ...

    def spell(self, ids: Sequence[int]) -> list[str]: ...
