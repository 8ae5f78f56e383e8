"""The takes of many laid words: how many there are, and how likely a pool is to hold one.

This is the plain twin of fast/takes.py.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Protocol

from .. import limits
from .bits import bits_at, members
from .plain import PlainIndex, PlainSearch
from .query import Query

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The pools that are drawn for a chance. An error of 0.01 is over seven standard deviations.
DRAWS = 2**17
_SEED = 0

# A bean that a take adds, as its kind and how many of that kind the take adds before it.
_Bean = tuple[int, int]


class WordsAtRisk(NamedTuple):
    """Laid words, open to takes that may add any beans. Columns are far cheaper than rows."""

    kinds: str  # a character for each lettered bean, word after word: chr(its kind)
    lettered: bytes  # how many of those each word has
    blanks: bytes
    barred: Sequence[Sequence[int]]  # columns of word ids, with -1 for none


class TakeCounts(NamedTuple):
    """For each word at risk, how many words can take it, by the fewest beans that they add."""

    in_bag: Sequence[bool]
    takes_0: Sequence[int]
    takes_1: Sequence[int]
    takes_2: Sequence[int]
    takes: Sequence[int]
    fewest_added: Sequence[int]  # -1 with no take
    example: Sequence[int]  # a word id, or -1


class Takes(Protocol):
    """Takes by the words of one mask that have at least so many letters."""

    words_at_once: int  # how many words at risk are best asked together

    def count(self, at_risk: WordsAtRisk, add: int | None) -> TakeCounts: ...

    def draws_with_take(self, at_risk: WordsAtRisk, add: int, pool: int) -> list[int]:
        """Of `DRAWS` pools from the rest of the bag, how many hold a take.

        It is -1 for a word that the bag cannot lay.
        """


class _Counts(NamedTuple):
    """One word's share of `TakeCounts`."""

    in_bag: bool
    takes_0: int
    takes_1: int
    takes_2: int
    takes: int
    fewest_added: int
    example: int


class PlainTakes:
    """`Takes`, with one search for each word. A set of draws is an integer, with a bit for each."""

    words_at_once = 8

    def __init__(self, plain: PlainIndex, mask: int, shortest: int) -> None:
        self._index, self._bean_set = plain.index, plain.index.bean_set
        self._mask, self._shortest = mask, shortest
        self._search = PlainSearch(plain, mask)
        self._draws = lru_cache(maxsize=16)(_draws_as_integers)

    def count(self, at_risk: WordsAtRisk, add: int | None) -> TakeCounts:
        rows = [self._count(query, add) for query in self.queries(at_risk)]
        return TakeCounts(*zip(*rows, strict=True))

    def draws_with_take(self, at_risk: WordsAtRisk, add: int, pool: int) -> list[int]:
        return [self.draws_for(query, add, pool) for query in self.queries(at_risk)]

    def queries(self, words: WordsAtRisk) -> Iterator[Query]:
        """A query for the takes of each word."""
        plenty, kinds = self._bean_set.plenty, map(ord, words.kinds)
        for size, blanks, *barred in zip(words.lettered, words.blanks, *words.barred, strict=True):
            counts = Counter(islice(kinds, size))
            need = [counts[kind] for kind in range(len(plenty))]
            ids = [word_id for word_id in barred if word_id >= 0]
            yield Query(plenty, need, old_blanks=blanks, shortest=self._shortest, barred=ids)

    def _in_bag(self, query: Query) -> bool:
        bag, blanks = self._bean_set.bag, self._bean_set.blanks
        return all(map(int.__le__, query.need, bag)) and query.old_blanks <= blanks

    def _takers(self, query: Query, add: int) -> list[int]:
        """The rows that take a word with at most so many beans added."""
        beans, word_id = sum(query.need) + query.old_blanks, self._index.word_id
        rows = self._search.rows(query, range(beans, beans + add + 1))
        words = bits_at(list(map(word_id, rows))) & self._mask & ~bits_at(query.barred)
        wanted = set(members(words))
        return [row for row in rows if word_id(row) in wanted]

    def _count(self, query: Query, add: int | None) -> _Counts:
        index, beans = self._index, sum(query.need) + query.old_blanks
        rows = self._takers(query, limits.WORD_LETTERS if add is None else max(2, add))
        # A word's rows come with ever more doubles, so its last has the fewest beans.
        added = {index.word_id(row): len(index.faces(row)) - beans for row in rows}
        counts = Counter(added.values())
        takes = [word for word in added if add is None or added[word] <= add]
        best = min(takes, key=lambda w: (added[w], index.lexicon.preference(w)), default=-1)
        return _Counts(
            in_bag=self._in_bag(query),
            takes_0=counts[0],
            takes_1=counts[1],
            takes_2=counts[2],
            takes=len(takes),
            fewest_added=added.get(best, -1),
            example=best,
        )

    def draws_for(self, query: Query, add: int, pool: int) -> int:
        """`draws_with_take`, for one word."""
        if not self._in_bag(query):
            return -1
        blanks, every_draw, takes = query.old_blanks, ~(-1 << DRAWS), list[frozenset[_Bean]]()
        rows = self._takers(query._replace(have=self._bean_set.bag), min(add, pool))
        for faces in sorted(map(self._index.faces, rows), key=len):
            take = self._added(faces, query.need)
            if len(take) == blanks:
                return DRAWS
            # A pool that holds this take would hold any that adds only some of its beans.
            if not any(map(take.issuperset, takes)):
                takes.append(take)
        if not takes:
            return 0
        holding, with_take = self._holding(query.need, pool), 0
        for take in takes:
            short = [0] * (blanks + 1)  # Item n has the draws that are short of over n beans.
            for kind, nth in take:
                lacking = every_draw ^ holding.get((kind, nth), 0)
                if self._bean_set.first_double <= kind < self._bean_set.no_kind:
                    short[blanks] |= lacking  # No blank stands for a double.
                    continue
                for n in range(blanks, 0, -1):
                    short[n] |= short[n - 1] & lacking
                short[0] |= lacking
            with_take |= every_draw ^ short[blanks]
        return with_take.bit_count()

    def _added(self, faces: Sequence[str], need: Sequence[int]) -> frozenset[_Bean]:
        """The beans of a new word beyond the old word's lettered ones."""
        counts = Counter(map(self._bean_set.kind, faces)).items()
        return frozenset((kind, nth) for kind, count in counts for nth in range(count - need[kind]))

    def _holding(self, need: Sequence[int], pool: int) -> dict[_Bean, int]:
        """By a kind and a count, the draws that hold more than so many beans of that kind."""
        left = [count - used for count, used in zip(self._bean_set.bag, need, strict=True)]
        beans, holding = iter(self._draws(sum(left), pool)), dict[_Bean, int]()
        for kind, count in enumerate(left):
            over = [0] * min(count, pool, limits.WORD_LETTERS)
            for drawn in islice(beans, count):
                for n in range(len(over) - 1, 0, -1):
                    over[n] |= over[n - 1] & drawn
                over[0] |= drawn
            holding |= {(kind, n): draws for n, draws in enumerate(over)}
        return holding


def draw_pools(beans: int, pool: int) -> "NDArray[np.uint8]":
    """For each bean, a bit for each of `DRAWS` pools that has it. A pool has so many beans, or all.

    The sample is fixed, so that a chance is the same on every run and in both searches. It says
    only which places of a line of beans are drawn, so it serves every word that leaves so many.
    Each bean in turn is drawn with the chance `wanted / left`, which is Knuth's Algorithm S.
    """
    import numpy as np  # The counts do not need it.

    # NumPy promises that a bit generator's stream never changes, but not so for its `Generator`.
    source = np.random.PCG64(_SEED)
    wanted = np.full(DRAWS, min(pool, beans), np.uint32)
    bits = np.empty((beans, DRAWS // 8), np.uint8)
    for bean in range(beans):
        left = beans - bean
        rolls = source.random_raw(DRAWS // 2).astype("<u8", copy=False).view("<u4") >> 1
        rolls //= -(-(2**31) // left)  # Each is now below `left`.
        drawn = rolls < wanted
        wanted -= drawn
        bits[bean] = np.packbits(drawn, bitorder="little")
    return bits


def _draws_as_integers(beans: int, pool: int) -> list[int]:
    return [int.from_bytes(bits.tobytes(), "little") for bits in draw_pools(beans, pool)]
