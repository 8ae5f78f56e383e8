"""The plain search: the planes as Python integers. It starts at once, and is numba's twin."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from .. import limits
from .format import Index
from .query import Query, TakeCounts, Tier, WordsAtRisk


def members(bits: int, offset: int = 0) -> list[int]:
    """The places of the ones, lowest first."""
    digits = bin(bits)[:1:-1]
    places, at = [], digits.find("1")
    while at >= 0:
        places.append(at + offset)
        at = digits.find("1", at + 1)
    return places


def between(bits: int, start: int, stop: int) -> int:
    """The bits from `start` up to `stop`, moved down to place 0."""
    if bits < 0 or bits.bit_length() > stop:
        bits &= ~(-1 << stop)
    return bits >> start


class BitSet:
    """A `WordSet` with a bit for each word."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self._listed: list[int] | None = None

    def count(self, start: int, stop: int) -> int:
        return between(self.bits, start, stop).bit_count()

    def ids(self, start: int, stop: int) -> Sequence[int]:
        if start or stop < self.bits.bit_length():
            return members(between(self.bits, start, stop), start)
        if self._listed is None:  # Kept, so that reading words by their places is not quadratic.
            self._listed = members(self.bits)
        return self._listed


class _Takes(NamedTuple):
    """One word's share of `TakeCounts`."""

    takes_0: int
    takes_1: int
    takes_2: int
    takes: int
    fewest_added: int
    example: int


class PlainSearch:
    """A `Search`. A set of rows or of words is an integer, with a bit for each."""

    words_at_once = 8

    def __init__(self, index: Index, mask: int) -> None:
        self._index, self._mask = index, mask
        self._planes: dict[tuple[int, int], int] = {}

    def makeable(self, have: Sequence[int], blanks: int, shortest: int) -> BitSet:
        query = Query(have, [0] * len(have), blanks, shortest=shortest)
        rows = ~self._short(have, blanks)[blanks]
        return BitSet(self._mask & self._words(rows, self._groups(query), query))

    def tiers(self, query: Query) -> list[Tier]:
        """Fewer blanks and then fewer doubles come first, so a word's first tier is its best."""
        wanted = self._mask & ~self._bits(query.barred)
        holding = self._holding(query.need)
        short = self._short(query.have, query.old_blanks + query.blanks)
        groups = list(self._groups(query))
        tiers, tried = [], 0
        for blanks in range(query.blanks + 1):
            rows = holding & ~short[query.old_blanks + blanks]
            for doubles, alike in groupby(groups, lambda group: len(self._index.groups[group])):
                if found := wanted & self._words(rows & ~tried, alike, query):
                    tiers.append(Tier(blanks, doubles, BitSet(found)))
                    wanted &= ~found
            tried = rows
        return tiers

    def largest_plays(self, pool: Sequence[int], blanks: int, olds: Sequence[Query]) -> list[int]:
        def largest(old: Query) -> int:
            have = [a + b for a, b in zip(pool, old.need, strict=True)]
            tiers = self.tiers(old._replace(have=have, blanks=blanks))
            return max(map(beans_of_longest, tiers), default=0)

        def beans_of_longest(tier: Tier) -> int:
            lexicon = self._index.lexicon
            return len(lexicon.word(tier.words.ids(0, lexicon.size)[-1])) - tier.doubles

        return list(map(largest, olds))

    def rows(self, query: Query, beans: range) -> list[int]:
        fit = self._holding(query.need) & ~self._short(query.have, query.old_blanks)[-1]
        rows = []
        for group in self._groups(query):
            doubles = len(self._index.groups[group])
            shortest, longest = max(query.shortest, beans.start + doubles), beans.stop - 1 + doubles
            if span := self._span(group, query._replace(shortest=shortest, longest=longest)):
                rows += members(between(fit, span.start, span.stop), span.start)
        return rows

    def count_takes(self, words: WordsAtRisk) -> TakeCounts:
        bean_set, rows = self._index.bean_set, []
        for kinds, blanks, *barred in zip(words.kinds, words.blanks, *words.barred, strict=True):
            need = [kinds.count(chr(kind)) for kind in range(len(bean_set.bag))]
            in_bag = all(map(int.__le__, need, bean_set.bag)) and blanks <= bean_set.blanks
            ids = [word_id for word_id in barred if word_id >= 0]
            query = Query(
                bean_set.plenty, need, old_blanks=blanks, shortest=words.shortest, barred=ids
            )
            rows.append((in_bag, *self._count_takes(query, words.add)))
        return TakeCounts(*zip(*rows, strict=True))

    def _count_takes(self, query: Query, add: int | None) -> _Takes:
        index, beans = self._index, sum(query.need) + query.old_blanks
        fewest: dict[int, int] = {}
        most = limits.WORD_LETTERS if add is None else beans + max(2, add)
        # A word's rows come with ever more doubles, so its last has the fewest beans.
        for row in self.rows(query, range(beans, most + 1)):
            fewest[index.word_id(row)] = len(index.faces(row)) - beans
        wanted = self._mask & ~self._bits(query.barred) & self._bits(list(fewest))
        added = {word: fewest[word] for word in members(wanted)}
        counts = Counter(added.values())
        takes = [word for word in added if add is None or added[word] <= add]
        best = min(takes, key=lambda w: (added[w], index.lexicon.preference(w)), default=-1)
        return _Takes(
            takes_0=counts[0],
            takes_1=counts[1],
            takes_2=counts[2],
            takes=len(takes),
            fewest_added=added.get(best, -1),
            example=best,
        )

    def spell(self, ids: Sequence[int]) -> list[str]:
        return self._index.lexicon.words(ids)

    def _is_single(self, kind: int) -> bool:
        return not self._index.bean_set.first_double <= kind < self._index.bean_set.no_kind

    def _plane(self, kind: int, count: int) -> int:
        if (kind, count) not in self._planes:
            self._planes[kind, count] = int.from_bytes(self._index.plane(kind, count), "little")
        return self._planes[kind, count]

    def _holding(self, need: Sequence[int]) -> int:
        """The rows that have all of these singles."""
        rows = -1
        for kind, count in enumerate(need):
            if count and self._is_single(kind):
                rows &= self._plane(kind, count - 1)
        return rows

    def _short(self, have: Sequence[int], blanks: int) -> list[int]:
        """Item n holds the rows that are short of more than n single beans."""
        short = [0] * (blanks + 1)
        for kind, count in enumerate(have):
            for lack in range(blanks + 1):
                if not (plane := self._plane(kind, count + lack)):
                    break
                for n in range(blanks, 0, -1):
                    short[n] |= short[n - 1] & plane
                short[0] |= plane
        return short

    def _groups(self, query: Query) -> Iterator[int]:
        """The groups that have every double of the old word, and only doubles that are there."""
        needed = [kind for kind, n in enumerate(query.need) if n and not self._is_single(kind)]
        for group, doubles in enumerate(self._index.groups):
            if all(query.need[k] <= doubles.count(k) <= query.have[k] for k in doubles + needed):
                yield group

    def _span(self, group: int, query: Query) -> range:
        """The rows of a group that are of the right length."""
        # A shorter word would have no place for the old word's blanks.
        bean_set = self._index.bean_set
        singles = sum(query.need[: bean_set.first_double]) + query.need[bean_set.no_kind]
        singles += query.old_blanks
        letters = 2 * len(self._index.groups[group]) + singles
        return self._index.rows(group, max(query.shortest, letters), query.longest)

    def _words(self, rows: int, groups: Iterable[int], query: Query) -> int:
        """The words of those rows that are in the groups and have the length and the order."""
        index, words, ids = self._index, 0, []
        for group in groups:
            span = self._span(group, query)
            found = between(rows, span.start, span.stop)
            if group == 0 and not query.keep:
                words = found << span.start
            elif found:
                fit = members(found, span.start)
                if query.keep:
                    fit = [row for row in fit if _keeps(index.faces(row), query)]
                ids += [index.word_id(row) for row in fit]
        return words | self._bits(ids)

    def _bits(self, ids: Sequence[int]) -> int:
        bits = bytearray(max(ids, default=0) // 8 + 1)
        for word_id in ids:
            bits[word_id >> 3] |= 1 << (word_id & 7)
        return int.from_bytes(bits, "little")


def _keeps(faces: Sequence[str], query: Query) -> bool:
    """Whether the faces of `query.keep` stand in their order."""
    if query.side_by_side:
        return f" {' '.join(query.keep)} " in f" {' '.join(faces)} "
    rest = iter(faces)
    return all(face in rest for face in query.keep)
