"""The plain search: the planes as Python integers. It starts at once, and is numba's twin."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from typing import NamedTuple

from ..rules.house import AFTER, BEFORE, INSIDE
from ..rules.laying import kept_places
from .bits import Spans, between, bits_at, members
from .format import CELL, Index
from .query import Query, Tier

_MANY_WORDS = 1_000  # Testing so many repays a pattern, and a string for every word.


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

    def as_bits(self) -> int:
        return self.bits


class PlainIndex:
    """An index as integers, which the searches of every mask share."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._planes: dict[tuple[int, int], int] = {}
        # Words of blanks ask the same again and again.
        self.short = lru_cache(maxsize=2)(self._short)

    def plane(self, kind: int, count: int) -> int:
        if (kind, count) not in self._planes:
            self._planes[kind, count] = int.from_bytes(self.index.plane(kind, count), "little")
        return self._planes[kind, count]

    def spans(self, rows: int) -> Spans:
        return Spans(rows, self.index.cells * CELL)

    def holding(self, need: Sequence[int]) -> int:
        """The rows that have all of these singles."""
        rows, doubles = -1, self.doubles
        for kind, count in enumerate(need):
            if count and kind not in doubles:
                rows &= self.plane(kind, count - 1)
        return rows

    def _short(self, have: tuple[int, ...], blanks: int) -> list[int]:
        """Item n holds the rows that are short of more than n single beans."""
        short = [0] * (blanks + 1)
        for kind, count in enumerate(have):
            for lack in range(blanks + 1):
                if not (plane := self.plane(kind, count + lack)):
                    break
                for n in range(blanks, 0, -1):
                    if shorter := short[n - 1] & plane:
                        short[n] |= shorter
                short[0] |= plane
        return short

    def groups(self, have: Sequence[int], need: Sequence[int]) -> list[int]:
        """The groups that have every double of the old word, and only doubles that are there."""
        if not any(have[self.doubles.start : self.doubles.stop]):
            return [] if any(need[self.doubles.start : self.doubles.stop]) else [0]
        groups, planes = ~(-1 << len(self.index.groups)), self._group_planes
        for kind in self.doubles:
            if need[kind]:
                groups &= planes.get((kind, need[kind]), 0)
            groups &= ~planes.get((kind, have[kind] + 1), 0)
        return members(groups)

    def helped(self, have: Sequence[int], double: int) -> int:
        """The rows that would run short of singles, if one such double gave way to its letters."""
        rows, bean_set = 0, self.index.bean_set
        for face in bean_set.kinds[double].faces:
            kinds = bean_set.kind(face[0]), bean_set.kind(face[1])
            for kind in kinds:
                if (spare := have[kind] - kinds.count(kind)) < 0:
                    return -1
                rows |= self.plane(kind, spare)
        return rows

    @cached_property
    def doubles(self) -> range:
        return range(self.index.bean_set.first_double, self.index.bean_set.no_kind)

    @cached_property
    def _group_planes(self) -> dict[tuple[int, int], int]:
        """By a kind and a count, a bit for each group that has at least so many such doubles."""
        places = defaultdict(list)
        for group, doubles in enumerate(self.index.groups):
            for place, kind in enumerate(doubles):
                places[kind, place + 1 - doubles.index(kind)].append(group)
        return {key: bits_at(groups) for key, groups in places.items()}


class _Open(NamedTuple):
    """The rows of one group that could answer a query, given blanks enough."""

    span: range
    rows: int  # from the start of the span


class PlainSearch:
    """A `Search`. A set of rows or of words is an integer, with a bit for each."""

    def __init__(self, plain: PlainIndex, mask: int) -> None:
        self._plain, self._index, self._mask = plain, plain.index, mask

    def makeable(self, have: Sequence[int], blanks: int, shortest: int) -> BitSet:
        words = 0
        for tier in self.tiers(Query(have, [0] * len(have), blanks, shortest=shortest)):
            words |= tier.words.as_bits()
        return BitSet(words)

    def tiers(self, query: Query) -> list[Tier]:
        """Fewer blanks and then fewer doubles come first, so a word's first tier is its best."""
        holding = self._plain.holding(query.need)
        if not (by_doubles := self._open(query, holding)):
            return []
        wanted = self._mask & ~bits_at(query.barred)
        short = self._plain.short(tuple(query.have), query.old_blanks + query.blanks)
        tiers, untried = [], holding
        for blanks in range(query.blanks + 1):
            if not (rows := untried & ~short[query.old_blanks + blanks]):
                continue
            untried ^= rows
            for doubles, found in self._words(rows, by_doubles, wanted, query):
                if found := found & wanted:
                    tiers.append(Tier(blanks, doubles, BitSet(found)))
                    wanted ^= found
        return tiers

    def rows(self, query: Query, beans: range) -> list[int]:
        short = self._plain.short(tuple(query.have), query.old_blanks)[-1]
        fit, rows = self._plain.spans(self._plain.holding(query.need) & ~short), []
        singles = self._old_singles(query)
        for group in self._plain.groups(query.have, query.need):
            doubles = len(self._index.groups[group])
            shortest, longest = max(query.shortest, beans.start + doubles), beans.stop - 1 + doubles
            if span := self._index.rows(group, max(shortest, 2 * doubles + singles), longest):
                rows += members(fit[span], span.start)
        return rows

    def spell(self, ids: Sequence[int]) -> list[str]:
        return self._index.lexicon.words(ids)

    def _old_singles(self, query: Query) -> int:
        """With its blanks. A word needs a place for each of them."""
        bean_set = self._index.bean_set
        singles = sum(query.need[: bean_set.first_double]) + query.need[bean_set.no_kind]
        return singles + query.old_blanks

    def _open(self, query: Query, holding: int) -> dict[int, list[_Open]]:
        """By their number of doubles, the rows that are worth trying.

        A double that is not the old word's is worth laying only where singles would run short.
        Elsewhere the same word has a better way.
        """
        plain, index, need = self._plain, self._index, query.need
        have, helped = list(query.have), {}
        for kind in plain.doubles:
            if have[kind] > need[kind]:
                if not (rows := plain.helped(query.have, kind)):
                    have[kind] = need[kind]
                elif rows > 0:
                    helped[kind] = plain.spans(rows)
        by_doubles: dict[int, list[_Open]] = {}
        groups, singles = plain.groups(have, need), self._old_singles(query)
        held = plain.spans(holding) if any(groups) else None
        for group in groups:
            doubles = index.groups[group]
            span = index.rows(group, max(query.shortest, 2 * len(doubles) + singles), query.longest)
            if not span:
                continue
            rows = held[span] if held and group else between(holding, span.start, span.stop)
            for kind in doubles:
                if rows and kind in helped and doubles.count(kind) > need[kind]:
                    rows &= helped[kind][span]
            if rows:
                by_doubles.setdefault(len(doubles), []).append(_Open(span, rows))
        return by_doubles

    def _words(
        self, rows: int, by_doubles: dict[int, list[_Open]], wanted: int, query: Query
    ) -> list[tuple[int, int]]:
        """By their number of doubles, the wanted words of the open rows that keep the order."""
        index, found = self._index, []
        for span, in_singles in by_doubles.get(0, ()):
            words = in_singles << span.start & rows & wanted
            found.append((0, self._extensions(words, query) if query.keep and words else words))
            wanted &= ~found[0][1]
        if not any(by_doubles):
            return found
        fit, still_wanted = self._plain.spans(rows), Spans(wanted, index.word_rows)
        for doubles in filter(None, by_doubles):
            laid = []
            for span, open_rows in by_doubles[doubles]:
                if bits := open_rows & fit[span]:
                    laid += members(bits, span.start)
            if query.keep:
                laid = [row for row in laid if index.word_id(row) in still_wanted]
                laid = [
                    row for row in laid if kept_places(query.keep, index.faces(row), query.gaps)
                ]
            if laid:
                found.append((doubles, bits_at(list(map(index.word_id, laid)))))
        return found

    def _extensions(self, words: int, query: Query) -> int:
        """Those that keep the old faces when they are laid in singles."""
        ids, lexicon = members(words), self._index.lexicon
        if len(ids) >= _MANY_WORDS:
            spellings = map(lexicon.every_word.__getitem__, ids)
            ids = list(compress(ids, map(_in_order(query), spellings)))
            if query.gaps & BEFORE and query.gaps & AFTER:
                return bits_at(ids)
        return bits_at([i for i in ids if kept_places(query.keep, lexicon.word(i), query.gaps)])


def _in_order(query: Query) -> Callable[[str], object]:
    """`kept_places` as a pattern, for words in singles, if beans may be added at both ends."""
    if query.gaps & INSIDE:
        return re.compile("".join(f"[^{face}]*+{face}" for face in query.keep)).match
    return re.compile("".join(query.keep)).search
