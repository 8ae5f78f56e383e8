"""After the final flip. The next play ends the game, so nothing here rests on the bean counts."""

import heapq
from collections.abc import Iterator
from itertools import count
from math import fsum, prod
from typing import Any

from ..hints.difficulty import chance_to_find
from ..hints.reach import Reach
from ..index.nodes import STRANGENESS
from ..rules.position import Position, Target
from .chances import final_chance
from .choosing import lead, scores_after
from .open_plays import OpenPlays, PlaySet
from .players import Player
from .weighing import TieBreaker, Weighed

_Ending = tuple[int, int | None, int]  # the new word's beans, and the old one's owner and beans


def final_plays(
    plays: OpenPlays,
    position: Position,
    side: int,
    player: Player,
    every: list[PlaySet],
    tie_of: TieBreaker,
) -> Iterator[Weighed]:
    """Winning plays, then tying ones, then the rest, each by its lead less its trouble.

    There may be millions and few are read, so a set is split only when it could hold the next.
    """
    lead_now = lead(position.scores, side)
    by_ending = _by_ending(position, side, every)
    heap: list[tuple[Any, ...]] = []
    order = count()

    def push(play_set: PlaySet, strangeness: int, node: int | None = None, tie: int = 0) -> None:
        """One play, or without a node, all those of the set, none of which is less strange."""
        difficulty = (
            play_set.least_difficulty(strangeness)
            if node is None
            else plays.difficulty(play_set, node)
        )
        scores = by_ending[_ending_of(play_set)]
        worth = lead(scores, side) - player.trouble(difficulty, strangeness)
        rank = -final_chance(scores, side), -worth, difficulty, node is not None, -tie
        heapq.heappush(heap, (*rank, next(order), play_set, strangeness, node))

    for play_set in every:
        push(play_set, 0)
    while heap:
        *_, play_set, strangeness, one = heapq.heappop(heap)
        if one is not None:
            scores = by_ending[_ending_of(play_set)]
            gain, chance = float(lead(scores, side) - lead_now), final_chance(scores, side)
            yield Weighed(gain, play_set, one, plays.lay(play_set, one), win_chance=chance)
            continue
        nodes = play_set.layer.with_value(STRANGENESS, strangeness, play_set.nodes)
        for node in plays.legal(play_set, nodes):
            if (tie := tie_of(play_set, node)) is not None:
                push(play_set, strangeness, node, tie)
        if rest := play_set.nodes ^ nodes:
            push(play_set._replace(nodes=rest), strangeness + 1)


def _ending_of(play_set: PlaySet) -> _Ending:
    return play_set.layer.beans, play_set.source.owner, play_set.source.beans


def _by_ending(position: Position, side: int, every: list[PlaySet]) -> dict[_Ending, list[int]]:
    """The final scores, worked out once for all the plays that move the same beans."""
    one_of_each = {_ending_of(play_set): play_set for play_set in every}
    return {
        ending: scores_after(position, side, play_set) for ending, play_set in one_of_each.items()
    }


def final_wait_chance(plays: OpenPlays, position: Position, side: int, their_reach: Reach) -> float:
    """An opponent calls the best play that it finds, unless that is worse for it than none.

    Each that does is as likely to call first.
    """
    scores, calls = position.scores, []
    for other in range(len(scores)):
        if other == side:
            continue
        every = plays.of_side(position, other, their_reach)
        chances = {
            ending: (final_chance(end, other), -final_chance(end, side))
            for ending, end in _by_ending(position, other, every).items()
        }
        unfound = 1.0
        for own, negated in sorted(set(chances.values()), reverse=True):
            if own > 0 and own >= final_chance(scores, other):
                as_good = [each for each in every if chances[_ending_of(each)] >= (own, negated)]
                missed = _chance_to_miss(plays, as_good, their_reach.skill)
                calls.append((other, unfound - missed, -negated))
                unfound = missed
    found = {other: fsum(p for who, p, _ in calls if who == other) for other, _, _ in calls}
    nobody = prod(1 - chance for chance in found.values())
    if nobody == 1:
        return final_chance(scores, side)
    after_a_call = fsum(p * outcome for _, p, outcome in calls) / fsum(found.values())
    return round(nobody * final_chance(scores, side) + (1 - nobody) * after_a_call, 4)


def _chance_to_miss(plays: OpenPlays, every: list[PlaySet], skill: int) -> float:
    """That a player finds none of some plays. Each word, and the pool, gets one look."""
    by_target: dict[Target, list[PlaySet]] = {}
    for play_set in every:
        by_target.setdefault(play_set.source.target, []).append(play_set)
    missed = 1.0
    for sets in by_target.values():
        if missed and (easiest := plays.easiest(sets)):
            missed *= 1 - chance_to_find(skill, easiest[0])
    return missed
