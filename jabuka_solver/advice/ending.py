"""After the final flip. The next play ends the game, so nothing here is estimated."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import fsum

from ..hints.reach import Reach
from ..index.bits import bits_at, members
from ..index.nodes import STRANGENESS, WELL_KNOWN
from ..rules.position import Position
from .chances import final_chance
from .choosing import by_score, lead, scores_after
from .open_plays import OpenPlays, PlaySet
from .weighing import TieBreaker, Weighed

_Ending = tuple[int, int | None, int]  # the new word's beans, and the old one's owner and beans


def final_plays(
    plays: OpenPlays, position: Position, side: int, every: list[PlaySet], tie_of: TieBreaker
) -> Iterator[Weighed]:
    """Winning plays, then tying ones, then the rest, each by the lead that it leaves."""
    lead_now = lead(position.scores, side)
    by_ending = _by_ending(position, side, every)

    def value(play_set: PlaySet) -> float:
        scores = by_ending[_ending_of(play_set)]
        # A tie of two is better than a tie of three, and a blank only breaks what is still level.
        return lead(scores, side) + final_chance(scores, side) - play_set.spent / 1000

    best_first = (
        candidate
        for _, level in groupby(sorted(every, key=value, reverse=True), value)
        for as_familiar in _most_familiar_first(plays, list(level))
        for candidate in by_score(plays, as_familiar, value, tie_of)
    )
    for _, play_set, node in best_first:
        scores = by_ending[_ending_of(play_set)]
        gain, chance = float(lead(scores, side) - lead_now), final_chance(scores, side)
        yield Weighed(gain, play_set, node, plays.lay(play_set, node), win_chance=chance)


def _most_familiar_first(plays: OpenPlays, level: list[PlaySet]) -> Iterator[list[PlaySet]]:
    """Equally good plays, parted by familiarity. There may be millions, and few are read."""
    familiarity = plays.engine.lexicon.familiarity
    for strangeness in range(WELL_KNOWN + 1):
        parted = defaultdict(list)
        for play_set in level:
            layer, places = play_set.layer, defaultdict(list)
            for place in members(layer.with_value(STRANGENESS, strangeness, play_set.nodes)):
                places[familiarity[plays.word_id(layer.first + place)]].append(place)
            for familiar, found in places.items():
                parted[familiar].append(play_set._replace(nodes=bits_at(found)))
        yield from (parted[familiar] for familiar in sorted(parted, reverse=True))


def _ending_of(play_set: PlaySet) -> _Ending:
    return play_set.layer.beans, play_set.source.owner, play_set.source.beans


def _by_ending(position: Position, side: int, every: list[PlaySet]) -> dict[_Ending, list[int]]:
    """The final scores, worked out once for all the plays that move the same beans."""
    one_of_each = {_ending_of(play_set): play_set for play_set in every}
    return {
        ending: scores_after(position, side, play_set) for ending, play_set in one_of_each.items()
    }


def final_wait_chance(plays: OpenPlays, position: Position, side: int, their_reach: Reach) -> float:
    """Each opponent that can better its own chance is as likely to call first."""
    scores, outcomes = position.scores, []
    for other in range(len(scores)):
        if other == side:
            continue
        every = plays.of_side(position, other, their_reach)
        chances = {
            ending: (final_chance(end, other), -final_chance(end, side))
            for ending, end in _by_ending(position, other, every).items()
        }
        best_first = sorted(every, key=lambda play_set: chances[_ending_of(play_set)], reverse=True)
        best = next(filter(plays.any_legal, best_first), None)
        own, negated = chances[_ending_of(best)] if best else (0.0, 0.0)
        if own > 0 and own >= final_chance(scores, other):
            outcomes.append(-negated)
    return fsum(outcomes) / len(outcomes) if outcomes else final_chance(scores, side)
