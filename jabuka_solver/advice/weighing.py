"""Weighing a side's plays by the value, without listing them all.

A play's hope is its gain if nobody can take it at once. That is never less than its gain, and it
needs no search, so the plays are read by falling hope until no other can do better.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from ..hints.reach import Reach
from ..index.nodes import EXPOSURE, EXPOSURE_AT, STRANGENESS
from ..rules.notation import LaidWord
from ..rules.position import Position
from . import value
from .open_plays import Alike, OpenPlays, Source
from .thief import Thief
from .value import Weights

# What an item of the heap is. Of items with one hope, sets are split before any play is read.
_ANY_LEVELS, _ONE_LEVEL, _ONE_PLAY = range(3)


class Hoped(NamedTuple):
    hope: float
    alike: Alike
    node: int


class Weighed(NamedTuple):
    gain: float
    alike: Alike
    node: int
    laid: LaidWord
    level: int = 0  # of exposure
    win_chance: float | None = None


# For a play, a number that breaks ties, with the largest first. None leaves the play out.
TieBreaker = Callable[[Alike, int], int | None]


class Scales:
    """Weighs one side's plays in one position, against opponents with a reach."""

    def __init__(
        self, plays: OpenPlays, position: Position, side: int, their_reach: Reach, weights: Weights
    ) -> None:
        self._plays, self._position, self._side = plays, position, side
        self.thief, self._weights = Thief(plays, their_reach, position.their_blanks(side)), weights
        self._level = plays.nodes.exposure(their_reach.rarity)
        self._exposure_column = EXPOSURE + their_reach.rarity
        self._scores = position.scores
        self._best_rival = max(self._scores[:side] + self._scores[side + 1 :])
        self._old_gains: dict[tuple[object, ...], float] = {}

    def by_hope(self, every: Iterable[Alike], tie_breaker: TieBreaker) -> Iterator[Hoped]:
        heap: list[tuple[Any, ...]] = []
        order = count()

        def push(hope: float, sort: int, tie: int, *item: Any) -> None:
            heapq.heappush(heap, (-hope, sort, -tie, next(order), item))

        def push_safest(alike: Alike, nodes: int, least: int) -> None:
            level, safest = alike.same_beans.least(self._exposure_column, nodes, least)
            push(self._hope(alike, level), _ANY_LEVELS, 0, alike, nodes, level, safest)

        def push_most_familiar(alike: Alike, nodes: int, hope: float, least: int) -> None:
            strangeness, familiar = alike.same_beans.least(STRANGENESS, nodes, least)
            lower = hope - self._weights.unfamiliar * strangeness
            push(lower, _ONE_LEVEL, 0, alike, nodes, strangeness, familiar, hope)

        for alike in every:
            # Most words that hold an old word's beans do not keep its order.
            if alike.source.target.action == "take" or self._plays.any_legal(alike):
                push_safest(alike, alike.nodes, 0)
        while heap:
            negated_hope, sort, _, _, item = heapq.heappop(heap)
            if sort == _ONE_PLAY:
                yield Hoped(-negated_hope, *item)
            elif sort == _ANY_LEVELS:
                alike, nodes, level, safest = item
                push_most_familiar(alike, safest, -negated_hope, 0)
                if nodes != safest:
                    push_safest(alike, nodes ^ safest, level + 1)
            else:
                alike, nodes, strangeness, familiar, hope = item
                for node in self._plays.legal(alike, familiar):
                    if (tie := tie_breaker(alike, node)) is not None:
                        push(-negated_hope, _ONE_PLAY, tie, alike, node)
                if nodes != familiar:
                    push_most_familiar(alike, nodes ^ familiar, hope, strangeness + 1)

    def weigh(self, hoped: Hoped) -> Weighed:
        hope, alike, node = hoped
        laid, level = self._plays.lay(alike, node), self._level[node]
        takes = self.thief.sets_taking(self._plays.left_open(alike.source, laid))
        loss = self._open_loss(laid, takes, level, self._danger(alike.from_pool))
        return Weighed(hope - loss, alike, node, laid, level)

    def gain_of(self, source: Source, laid: LaidWord) -> float:
        """Of a play that somebody has found. Its word may be in no list, and rarity is no cost."""
        old = source.target.laid
        spent = len(laid.blanks) - (len(old.blanks) if old else 0)
        from_pool, level = len(laid) - source.beans - spent, self.level(laid)
        danger = self._danger(from_pool)
        takes = self.thief.sets_taking(self._plays.left_open(source, laid))
        used = value.beans_used(self._weights, self._position.face_down, from_pool, spent)
        hope = self._old_gain(source) + used + self._worth(laid, level, danger)
        return hope - self._open_loss(laid, takes, level, danger)

    def worth_of(self, side: int) -> float:
        """What a side's words are worth, if none can be taken now."""
        words, danger = self._position.words_of(side), self._danger(0)
        return sum(self._worth(laid, self.level(laid), danger) for laid in words)

    def level(self, laid: LaidWord) -> int:
        """Of a word's exposure to the opponents, leaving aside its blanks."""
        node = self._plays.nodes.find(laid.faces)
        return value.UNKNOWN_LEVEL if node is None else self._level[node]

    def _hope(self, alike: Alike, level: int) -> float:
        weights, from_pool = self._weights, alike.from_pool
        beans, danger = alike.same_beans.beans, self._danger(from_pool)
        used = value.beans_used(weights, self._position.face_down, from_pool, alike.spent)
        new = value.worth(weights, beans, alike.blanks_in_word, EXPOSURE_AT[level], danger)
        return self._old_gain(alike.source) + used + new

    def _old_gain(self, source: Source) -> float:
        """What a play gains or loses by the end of the old word."""
        old = source.target.laid
        if old is None or source.owner is None:
            return 0.0
        key = source.target, source.owner
        if key not in self._old_gains:
            level, danger = self.level(old), self._danger(0)
            worth = self._worth(old, level, danger)
            if source.owner == self._side:
                self._old_gains[key] = (
                    self._open_loss(old, self.thief.sets_taking(source), level, danger) - worth
                )
            else:
                leads = self._scores[source.owner] == self._best_rival
                self._old_gains[key] = value.robbed(self._weights, len(old), worth, leads)
        return self._old_gains[key]

    def _danger(self, from_pool: int) -> float:
        face_down, pool = self._position.face_down, len(self._position.pool) - from_pool
        return value.danger(self._weights, face_down, pool, self.thief.blanks)

    def _worth(self, laid: LaidWord, level: int, danger: float) -> float:
        return value.worth(self._weights, len(laid), len(laid.blanks), EXPOSURE_AT[level], danger)

    def _open_loss(self, laid: LaidWord, takes: list[Alike], level: int, danger: float) -> float:
        """What the take that would suit an opponent best costs a word's owner."""
        weights, taker_worths = self._weights, []
        blank = value.blank_worth(weights, self._position.face_down)
        for take in takes:
            if (safest := self._least_level(take)) is not None:
                beans, blanks = take.same_beans.beans, take.blanks_in_word
                worth = value.worth(weights, beans, blanks, EXPOSURE_AT[safest], danger)
                taker_worths.append(worth - blank * take.spent)
        if not taker_worths:
            return 0.0
        own_worth = self._worth(laid, level, danger)
        return value.open_loss(weights, len(laid), own_worth, max(taker_worths))

    def _least_level(self, alike: Alike) -> int | None:
        for level, nodes in alike.same_beans.by_value(self._exposure_column, alike.nodes):
            if next(self._plays.legal(alike, nodes), None) is not None:
                return level
        return None
