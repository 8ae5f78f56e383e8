"""After the final flip. The next play ends the game, so nothing here is estimated."""

from collections.abc import Iterator

from ..hints.reach import Reach
from ..rules.position import Position
from .chances import final_chance
from .choosing import by_score, lead, scores_after
from .open_plays import Alike, OpenPlays
from .weighing import TieBreaker, Weighed


def final_plays(
    plays: OpenPlays, position: Position, side: int, every: list[Alike], tie_of: TieBreaker
) -> Iterator[Weighed]:
    """Winning plays, then tying ones, then the rest, each by the lead that it leaves."""
    familiarity, lead_now = plays.engine.lexicon.familiarity, lead(position.scores, side)

    def value(alike: Alike) -> float:
        scores = scores_after(position, side, alike)
        # A tie of two is better than a tie of three, and a blank only breaks what is still level.
        return lead(scores, side) + final_chance(scores, side) - alike.spent / 1000

    def familiar_first(alike: Alike, node: int) -> int | None:
        tie = tie_of(alike, node)
        return None if tie is None else familiarity[plays.word_id(node)] << 32 | tie

    for _, alike, node in by_score(plays, every, value, familiar_first):
        scores = scores_after(position, side, alike)
        gain, chance = float(lead(scores, side) - lead_now), final_chance(scores, side)
        yield Weighed(gain, alike, node, plays.lay(alike, node), win_chance=chance)


def final_wait_chance(plays: OpenPlays, position: Position, side: int, their_reach: Reach) -> float:
    """Each opponent that can better its own chance is as likely to call first."""
    scores, outcomes = position.scores, []
    for other in range(len(scores)):
        if other == side:
            continue
        endings = [
            scores_after(position, other, alike)
            for alike in plays.of_side(position, other, their_reach)
            if plays.any_legal(alike)
        ]
        chances = [(final_chance(end, other), -final_chance(end, side)) for end in endings]
        own, negated = max(chances, default=(0.0, 0.0))
        if own > 0 and own >= final_chance(scores, other):
            outcomes.append(-negated)
    return sum(outcomes) / len(outcomes) if outcomes else final_chance(scores, side)
