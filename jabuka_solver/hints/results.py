"""What the solver returns: sequences that do their work as they are read."""

import operator
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, product
from typing import NamedTuple, TypeVar, overload

from ..index.format import Search, Tier, WordSet
from ..lexicon.lexicon import LEVEL, Lexicon
from ..rules.laying import Layer
from ..rules.play import Play, swing
from ..support.files import fold

T = TypeVar("T")

_EVERY_ID = 2**31


class _Lazy(Sequence[T]):
    __slots__ = ()

    def _pick(self, places: range) -> list[T]:
        """The items at these places, which rise."""
        raise NotImplementedError

    def _head(self, count: int) -> list[T]:
        return self._pick(range(min(count, len(self))))

    @overload
    def __getitem__(self, place: int) -> T: ...

    @overload
    def __getitem__(self, place: slice) -> list[T]: ...

    def __getitem__(self, place: int | slice) -> T | list[T]:
        if isinstance(place, slice):
            if place.start is place.step is None and type(place.stop) is int and place.stop >= 0:
                return self._head(place.stop)
            places = range(len(self))[place]
            return self._pick(places) if places.step > 0 else self._pick(places[::-1])[::-1]
        if not -len(self) <= operator.index(place) < len(self):
            raise IndexError(f"{type(self).__name__} index out of range")
        place = operator.index(place) % len(self)
        return self._pick(range(place, place + 1))[0]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Lazy | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        first = ", ".join(map(str, self[:3])) + ", ..." * (len(self) > 3)
        return f"<{len(self):,} {type(self).__name__.lower()}{': ' * bool(first)}{first}>"


class Words(_Lazy[str]):
    """Makeable words, shorter ones first and then alphabetically."""

    __slots__ = ("_found", "_lexicon", "_search")

    def __init__(self, found: WordSet, search: Search, lexicon: Lexicon) -> None:
        self._found, self._search, self._lexicon = found, search, lexicon

    def __len__(self) -> int:
        return self._found.count(0, _EVERY_ID)

    def __iter__(self) -> Iterator[str]:
        return iter(self._search.spell(self._found.ids(0, _EVERY_ID)))

    def __contains__(self, word: object) -> bool:
        word_id = self._lexicon.find(fold(word)) if isinstance(word, str) else None
        return word_id is not None and self._found.count(word_id, word_id + 1) > 0

    def _pick(self, places: range) -> list[str]:
        ids = self._found.ids(0, _EVERY_ID)
        return self._search.spell([ids[place] for place in places])


class Found(NamedTuple):
    """What one search found."""

    layer: Layer
    tiers: list[Tier]
    shortest: int
    longest: int
    most_beans: int


class _Tier(NamedTuple):
    layer: Layer
    tier: Tier
    lengths: range
    bonus: int  # A play's swing is its letters plus this.


class Plays(_Lazy[Play]):
    """Plays, best first.

    They are held as sets of word ids. A rank is the plays with one swing and one number of
    blanks, and only the ranks that are read become objects.
    """

    def __init__(self, found: Iterable[Found], lexicon: Lexicon) -> None:
        self._found, self._lexicon = list(found), lexicon
        self._read: dict[int, list[Play]] = {}
        self._ends: list[int] = []

    def _lengths(self, found: Found, tier: Tier) -> range:
        longest = min(found.longest, found.most_beans + tier.doubles, self._lexicon.longest)
        return range(min(found.shortest, longest + 1), longest + 1)

    def _spans(self) -> Iterator[tuple[WordSet, int, int]]:
        first_id = self._lexicon.first_id
        for found in self._found:
            for tier in found.tiers:
                lengths = self._lengths(found, tier)
                yield tier.words, first_id[lengths.start], first_id[lengths.stop]

    @cached_property
    def _size(self) -> int:
        return sum(words.count(start, stop) for words, start, stop in self._spans())

    def __len__(self) -> int:
        return self._size

    @cached_property
    def _tiers(self) -> dict[int, list[_Tier]]:
        """By blanks, and then in the order that breaks ties between plays of one word."""
        tiers: dict[int, list[_Tier]] = {}
        for found in sorted(self._found, key=lambda f: (f.layer.action, str(f.layer.source or ""))):
            base = swing(found.layer.action, 0, len(found.layer.source or ()))
            for tier in found.tiers:
                if lengths := self._lengths(found, tier):
                    placed = _Tier(found.layer, tier, lengths, base - tier.doubles)
                    tiers.setdefault(tier.blanks, []).append(placed)
        return tiers

    @cached_property
    def _ranks(self) -> list[tuple[int, int]]:
        """Each swing and number of blanks that a play may have, best first."""
        swings = [
            t.lengths[end] + t.bonus for ts in self._tiers.values() for t in ts for end in (0, -1)
        ]
        best_first = range(max(swings), min(swings) - 1, -1) if swings else ()
        return list(product(best_first, sorted(self._tiers)))

    def _runs(self, rank: tuple[int, int]) -> Iterator[tuple[_Tier, int, int, int]]:
        """The tiers in a rank, each with the length of its words there and their range of ids."""
        first_id = self._lexicon.first_id
        for placed in self._tiers[rank[1]]:
            if (letters := rank[0] - placed.bonus) in placed.lengths:
                yield placed, letters, first_id[letters], first_id[letters + 1]

    def _plays(self, rank: tuple[int, int]) -> list[Play]:
        grades, plays = self._lexicon.grades, []
        for (layer, tier, _, _), letters, start, stop in self._runs(rank):
            if ids := tier.words.ids(start, stop):
                beans, blanks = letters - tier.doubles, tier.blanks
                plays += [
                    Play(layer, word, beans, blanks, grades[i] & LEVEL)
                    for i, word in zip(ids, self._lexicon.spell(ids, letters), strict=True)
                ]
        plays.sort(key=operator.attrgetter("_level", "_word"))
        return plays

    def __iter__(self) -> Iterator[Play]:
        return chain.from_iterable(map(self._plays, self._ranks))

    def _ends_past(self, place: int) -> list[int]:
        """Where each rank ends, as far as the rank that holds this place."""
        ends = list(self._ends)  # Another thread may be reading the old list.
        while not ends or ends[-1] <= place:
            runs = self._runs(self._ranks[len(ends)])
            size = sum(placed.tier.words.count(start, stop) for placed, _, start, stop in runs)
            ends.append(size + (ends[-1] if ends else 0))
        self._ends = ends
        return ends

    def _head(self, count: int) -> list[Play]:
        return list(islice(self, min(count, sys.maxsize)))

    def _pick(self, places: range) -> list[Play]:
        ends, plays = self._ends_past(places[-1]) if places else [], []
        for place in places:
            number = bisect_right(ends, place)
            if number not in self._read:
                self._read[number] = self._plays(self._ranks[number])
            plays.append(self._read[number][place - ends[number]])
        return plays

    def _count_words(self) -> int:
        """How many different words the plays spell."""
        ids: set[int] = set()
        for words, start, stop in self._spans():
            ids.update(words.ids(start, stop))
        return len(ids)
