"""Win chances without play-outs: a fitted curve over the quick value."""

import math

from ..advice.advisor import Question, advise
from ..advice.comparing import compare
from ..advice.fitted import WEIGHTS
from ..advice.open_plays import OpenPlays
from ..advice.weighing import Scales
from ..hints.engine import Engine
from ..rules.play import Play
from ..rules.position import Position
from .fitted import CURVE
from .grades import Chances
from .open_takes import open_takes
from .signs import Signs, log_odds


def curve_chances(
    engine: Engine,
    position: Position,
    side: int,
    question: Question,
    played: Play | None,
    best: Play | None,
) -> Chances:
    def chance(against_each: list[Signs]) -> float:
        odds = [log_odds(CURVE, position.face_down, signs) for signs in against_each]
        return 1 / (1 + sum(math.exp(min(30.0, -each)) for each in odds))

    own, other = signs_after(engine, position, side, question, played, best)
    return Chances(chance(own), chance(other))


def signs_after(
    engine: Engine,
    position: Position,
    side: int,
    question: Question,
    played: Play | None,
    best: Play | None,
) -> tuple[list[Signs], list[Signs]]:
    """How the side stands against each opponent after its move, and after the best one."""
    played_gain, best_gain, _ = compare(engine, position, side, question.their_reach, played, best)
    theirs = Question(question.their_reach, question.reach, limit=1)
    widest = max(question.reach, question.their_reach, key=lambda reach: reach.rarity)
    plays, scores = OpenPlays(engine, engine.nodes(widest.vocab)), position.scores
    own_takes = sum(open_takes(engine, position, side, question.reach))

    def worth(owner: int) -> float:
        feared = question.their_reach if owner == side else question.reach
        return Scales(plays, position, owner, feared, WEIGHTS).worth_of(owner)

    def against(other: int) -> Signs:
        tips = advise(engine, position, other, theirs).tips
        return Signs(
            score=scores[side] - scores[other],
            worth=worth(side) - worth(other),
            blanks=position.blanks[side] - position.blanks[other],
            best_gain=best_gain,
            their_gain=max(0.0, tips[0].gain) if tips else 0.0,
            open_takes=own_takes,
            their_takes=sum(open_takes(engine, position, other, question.their_reach)),
        )

    after_best = [against(other) for other in range(len(scores)) if other != side]
    spent = (played.blanks if played else 0) - (best.blanks if best else 0)
    waited = (played is None) - (best is None)
    after_played = [
        signs._replace(behind=played_gain - best_gain, spent=spent, waited=waited)
        for signs in after_best
    ]
    return after_played, after_best
