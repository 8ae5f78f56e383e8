"""Win chances without play-outs: a fitted curve over the quick values of the table after a move."""

import math

from ..advice.advisor import Question, advise
from ..advice.fitted import WEIGHTS
from ..advice.open_plays import OpenPlays
from ..advice.thief import open_takes
from ..advice.weighing import Weigher
from ..hints.engine import Engine
from ..rules.position import Position
from .fitted import CURVE
from .grades import Chances
from .signs import Signs, log_odds


def curve_chances(
    engine: Engine,
    position: Position,
    side: int,
    question: Question,
    played: Position | None,
    best: Position | None,
) -> Chances:
    """A move is the position that it leaves, or None for waiting."""

    def chance(after: Position | None) -> float:
        against_each = signs_after(engine, position, side, question, after)
        odds = [log_odds(CURVE, position.face_down, signs) for signs in against_each]
        return 1 / (1 + sum(math.exp(min(30.0, -each)) for each in odds))

    own = chance(played)
    return Chances(own, own if best == played else chance(best))


def signs_after(
    engine: Engine, position: Position, side: int, question: Question, after: Position | None
) -> list[Signs]:
    """How the side stands against each opponent after a move."""
    table, waited = after or position, after is None
    widest = max(question.reach, question.their_reach, key=lambda reach: reach.rarity)
    plays, scores = OpenPlays(engine, engine.nodes(widest.vocab)), table.scores

    def prospects(owner: int) -> tuple[float, float, int]:
        own, feared = question.reach, question.their_reach
        if owner != side:
            own, feared = feared, own
        tips = advise(engine, table, owner, Question(own, feared, limit=1)).tips
        return (
            Weigher(plays, table, owner, feared, WEIGHTS).worth_of(owner),
            max(0.0, tips[0].gain) if tips else 0.0,
            sum(take.swing for take in open_takes(plays, table, owner, own)),
        )

    worth, gain, takes = prospects(side)

    def against(other: int) -> Signs:
        their_worth, their_gain, their_takes = prospects(other)
        return Signs(
            score=scores[side] - scores[other],
            worth=worth - their_worth,
            blanks=table.blanks[side] - table.blanks[other],
            best_gain=gain,
            their_gain=their_gain,
            open_takes=takes,
            their_takes=their_takes,
            waited=waited,
            waited_best_gain=waited * gain,
            waited_their_gain=waited * their_gain,
        )

    return [against(other) for other in range(len(scores)) if other != side]
