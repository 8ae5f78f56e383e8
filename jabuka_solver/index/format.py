"""The index: every way to lay every word, as bit planes.

A row is one way to lay one word. Twists vanish, since a row only counts beans by kind.

- Rows with the same double beans form a group. Groups are ordered by how many doubles they have.
- Group 0 has no doubles, so it has one row for each word, and its row numbers are the word ids.
- A group's rows are in the order of their word ids, so shorter words come first.
- Each group begins on a cell, which is 64 rows. The rows that pad it belong to no word.
- Plane (k, c) has a bit for each row that needs more than c single beans of kind k.

docs/development/search.md works through an index of five words.
"""

from collections.abc import Sequence
from typing import Self

from .. import limits
from ..lexicon.lexicon import Lexicon
from ..rules.beans import BeanSet
from ..support.cache import CacheEntry

CELL = 64  # rows
# The numba search reads this many cells at a time, so every plane has as many to spare at its end.
VECTOR = 8
# A group's first rows have a place for each length, and one for the group's end.
LENGTHS = limits.WORD_LETTERS + 2


class Index:
    def __init__(self, entry: CacheEntry, bean_set: BeanSet, name: str | None) -> None:
        self.bean_set = bean_set
        self.name = name  # in the cache, if it is kept there
        self.lexicon = Lexicon(entry)
        self.facts, self.sections = entry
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

    def recounted(self, bean_set: BeanSet) -> Self:
        """For other numbers of the same beans."""
        index = object.__new__(type(self))
        vars(index).update(vars(self), bean_set=bean_set)
        return index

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

    def cuts(self, row: int) -> int:
        return 0 if row < self.word_rows else self._row_cuts[row - self.word_rows]

    def faces(self, row: int) -> Sequence[str]:
        """The faces of a row's beans. A word in singles is just its string."""
        word = self.lexicon.word(self.word_id(row))
        if row < self.word_rows:
            return word
        cuts = self.cuts(row)
        faces, at = [], 0
        while at < len(word):
            size = 2 if cuts >> at & 1 else 1
            faces.append(word[at : at + size])
            at += size
        return faces
