"""Weighing a side's plays by the value, without listing them all.

A play's best case is its gain if nobody can take it at once. That is never less than its gain, and
it needs no search, so the plays are read by falling best case until no other can do better.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from ..index.nodes import EXPOSURE, EXPOSURE_AT, STRANGENESS
from ..rules.notation import LaidWord
from ..rules.position import Position
from . import value
from .open_plays import OpenPlays, PlaySet, Source
from .players import Player
from .thief import Thief

# What an item of the heap is. Of items with one best case, sets are split before a play is read.
_ANY_LEVELS, _ONE_LEVEL, _ONE_PLAY = range(3)


class Candidate(NamedTuple):
    best_case: float
    play_set: PlaySet
    node: int


class Weighed(NamedTuple):
    gain: float
    play_set: PlaySet
    node: int
    laid: LaidWord
    level: int = 0  # of exposure
    win_chance: float | None = None


# For a play, a number that breaks ties, with the largest first. None leaves the play out.
TieBreaker = Callable[[PlaySet, int], int | None]


class Weigher:
    """Weighs one side's plays in one position."""

    def __init__(self, plays: OpenPlays, position: Position, side: int, player: Player) -> None:
        their_reach, weights = player.their_reach or player.reach, player.weights
        self._player, self._their_skill = player, their_reach.skill
        self._plays, self._position, self._side = plays, position, side
        self.thief, self._weights = Thief(plays, their_reach, position.their_blanks(side)), weights
        self._level = plays.nodes.exposure(their_reach.rarity)
        self._exposure_column = EXPOSURE + their_reach.rarity
        self._scores = position.scores
        self._best_rival = max(self._scores[:side] + self._scores[side + 1 :])
        self._old_gains: dict[tuple[object, ...], float] = {}

    def by_best_case(
        self, every: Iterable[PlaySet], tie_breaker: TieBreaker
    ) -> Iterator[Candidate]:
        heap: list[tuple[Any, ...]] = []
        order = count()

        def push(best_case: float, sort: int, tie: int, *item: Any) -> None:
            heapq.heappush(heap, (-best_case, sort, -tie, next(order), item))

        def push_safest(play_set: PlaySet, nodes: int, least: int) -> None:
            level, safest = play_set.layer.least(self._exposure_column, nodes, least)
            push(self._best_case(play_set, level), _ANY_LEVELS, 0, play_set, nodes, level, safest)

        def push_most_familiar(play_set: PlaySet, nodes: int, best_case: float, least: int) -> None:
            strangeness, familiar = play_set.layer.least(STRANGENESS, nodes, least)
            lower = best_case - self._player.trouble(
                play_set.least_difficulty(strangeness), strangeness
            )
            push(lower, _ONE_LEVEL, 0, play_set, nodes, strangeness, familiar, best_case)

        for play_set in every:
            # Most words that hold an old word's beans do not keep its order.
            if play_set.source.target.action == "take" or self._plays.any_legal(play_set):
                push_safest(play_set, play_set.nodes, 0)
        while heap:
            negated_best_case, sort, _, _, item = heapq.heappop(heap)
            if sort == _ONE_PLAY:
                yield Candidate(-negated_best_case, *item)
            elif sort == _ANY_LEVELS:
                play_set, nodes, level, safest = item
                push_most_familiar(play_set, safest, -negated_best_case, 0)
                if nodes != safest:
                    push_safest(play_set, nodes ^ safest, level + 1)
            else:
                play_set, nodes, strangeness, familiar, best_case = item
                for node in self._plays.legal(play_set, familiar):
                    if (tie := tie_breaker(play_set, node)) is not None:
                        trouble = self._player.trouble(
                            self._plays.difficulty(play_set, node), strangeness
                        )
                        push(best_case - trouble, _ONE_PLAY, tie, play_set, node)
                if nodes != familiar:
                    push_most_familiar(play_set, nodes ^ familiar, best_case, strangeness + 1)

    def weigh(self, candidate: Candidate) -> Weighed:
        best_case, play_set, node = candidate
        laid, level = self._plays.lay(play_set, node), self._level[node]
        takes = self.thief.sets_taking(self._plays.left_open(play_set.source, laid))
        loss = self._open_loss(laid, takes, level, self._danger(play_set.from_pool))
        return Weighed(best_case - loss, play_set, node, laid, level)

    def gain_of(self, source: Source, laid: LaidWord) -> float:
        """Of a play that somebody has found, so difficulty is no cost. It may be in no list."""
        old = source.target.laid
        spent = len(laid.blanks) - (len(old.blanks) if old else 0)
        from_pool, level = len(laid) - source.beans - spent, self.level(laid)
        danger = self._danger(from_pool)
        takes = self.thief.sets_taking(self._plays.left_open(source, laid))
        used = value.beans_used(self._weights, self._position.face_down, from_pool, spent)
        best_case = self._old_gain(source) + used + self._worth(laid, level, danger)
        return best_case - self._open_loss(laid, takes, level, danger)

    def level(self, laid: LaidWord) -> int:
        """Of a word's exposure to the opponents, leaving aside its blanks."""
        node = self._plays.nodes.find(laid.faces)
        return value.UNKNOWN_LEVEL if node is None else self._level[node]

    def _best_case(self, play_set: PlaySet, level: int) -> float:
        weights, from_pool = self._weights, play_set.from_pool
        beans, danger = play_set.layer.beans, self._danger(from_pool)
        used = value.beans_used(weights, self._position.face_down, from_pool, play_set.spent)
        new = value.worth(weights, beans, play_set.blanks_in_word, EXPOSURE_AT[level], danger)
        return self._old_gain(play_set.source) + used + new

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
        return value.danger(self._weights, face_down, pool, self.thief.blanks, self._their_skill)

    def _worth(self, laid: LaidWord, level: int, danger: float) -> float:
        return value.worth(self._weights, len(laid), len(laid.blanks), EXPOSURE_AT[level], danger)

    def _open_loss(self, laid: LaidWord, takes: list[PlaySet], level: int, danger: float) -> float:
        """What the costliest take costs a word's owner, by the chance that it is found."""
        weights, own_worth, most = self._weights, self._worth(laid, level, danger), 0.0
        blank = value.blank_worth(weights, self._position.face_down)
        for take in takes:
            beans, blanks = take.layer.beans, take.blanks_in_word
            for its_level, nodes in take.layer.by_value(self._exposure_column, take.nodes):
                worth = value.worth(weights, beans, blanks, EXPOSURE_AT[its_level], danger)
                loss = value.open_loss(weights, len(laid), own_worth, worth - blank * take.spent)
                if loss * self._feared(take.least_difficulty()) <= most:
                    break
                most = self._most_feared(take, nodes, loss, most)
        return most

    def _most_feared(self, take: PlaySet, nodes: int, loss: float, most: float) -> float:
        """Some takes would all bring one loss. Gives the most that one counts, or else `most`."""
        for strangeness, as_strange in take.layer.by_value(STRANGENESS, nodes):
            at_most = loss * self._feared(take.least_difficulty(strangeness))
            if at_most <= most:
                break
            for node in self._plays.legal(take, as_strange):
                most = max(most, loss * self._feared(self._plays.difficulty(take, node)))
                if at_most <= most:
                    break
        return most

    def _feared(self, difficulty: int) -> float:
        return value.feared(self._weights, self._their_skill, difficulty)
