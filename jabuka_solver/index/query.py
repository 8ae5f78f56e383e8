"""What both searches are asked, and what they answer."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from .. import limits
from ..rules.house import EVERY_GAP
from .bits import bits_at


class Query(NamedTuple):
    """One search: the makes from a pool, or the takes or the extensions of one laid word."""

    have: Sequence[int]  # beans of each kind, in the pool and the old word together
    need: Sequence[int]  # beans of each kind that must be used
    blanks: int = 0  # the player's own
    old_blanks: int = 0  # these must be used, for any letter
    shortest: int = limits.SHORTEST_WORD
    longest: int = limits.WORD_LETTERS
    keep: tuple[str, ...] = ()  # faces that must stand in this order
    gaps: int = EVERY_GAP  # where beans may be added to them
    barred: Sequence[int] = ()  # word ids


class WordSet(Protocol):
    """Word ids, asked for by the range that they lie in."""

    def count(self, start: int, stop: int) -> int: ...

    def ids(self, start: int, stop: int) -> Sequence[int]: ...

    def as_bits(self) -> int:
        """A bit for each of its words."""


class IdList:
    """A `WordSet` of ids in rising order."""

    def __init__(self, ids: Sequence[int]) -> None:
        self._ids = ids

    def count(self, start: int, stop: int) -> int:
        return bisect_left(self._ids, stop) - bisect_left(self._ids, start)

    def ids(self, start: int, stop: int) -> Sequence[int]:
        return self._ids[bisect_left(self._ids, start) : bisect_left(self._ids, stop)]

    def as_bits(self) -> int:
        return bits_at(self._ids)


class Tier(NamedTuple):
    """The words whose best way spends so many own blanks and has so many doubles."""

    blanks: int
    doubles: int
    words: WordSet


class Search(Protocol):
    """A search over the words of one mask."""

    def makeable(self, have: Sequence[int], blanks: int, shortest: int) -> WordSet:
        """The words that a pool can make."""

    def tiers(self, query: Query) -> list[Tier]:
        """The words that answer a query, each in the tier of its best way."""

    def rows(self, query: Query, beans: range) -> list[int]:
        """Every row with so many beans that the query allows, whatever the mask."""

    def spell(self, ids: Sequence[int]) -> list[str]:
        """The words of these ids, which rise."""
