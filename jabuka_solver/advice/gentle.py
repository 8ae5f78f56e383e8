"""The plays that a child's clues lead to. A review asks too, so as not to blame one of them."""

from ..hints.difficulty import chance_to_find, difficulty_of
from ..hints.engine import Engine
from ..hints.reach import Reach
from ..rules.position import Position
from .advisor import Question, advise
from .tips import Advice, Tip, beats_waiting

_WEIGHED = 80
_MOST_SHOWN = 5
_FAIR_CHANCE = 1 / 3


def advise_gently(
    engine: Engine, position: Position, side: int, reach: Reach, their_reach: Reach
) -> Advice:
    """The best of the plays that do no harm and that a child may well find, or else the easiest.

    Where waiting is better it has no tips, unless the game is lost and a word would finish it.
    """

    def difficulty(tip: Tip) -> int:
        return difficulty_of(tip.play, engine.lexicon)

    # It does not think, since a clue shows no win chance.
    advice = advise(engine, position, side, Question(reach, their_reach, think=0, limit=_WEIGHED))
    fit = [tip for tip in advice.tips if beats_waiting(tip, advice)]
    if fit and not position.face_down:  # One win is as good as another.
        shown = sorted((tip for tip in fit if tip.win_chance == fit[0].win_chance), key=difficulty)
    else:
        # A gain is charged for the trouble of finding the play, which the clues take away.
        fit.sort(key=lambda tip: -max(tip.gain, tip.play.swing))
        if not (position.face_down or advice.wait_win_chance):
            fit = advice.tips
        shown = [tip for tip in fit if chance_to_find(reach.skill, difficulty(tip)) >= _FAIR_CHANCE]
        shown = shown or sorted(fit, key=difficulty)
    return advice._replace(tips=shown[:_MOST_SHOWN], best=None if advice.wait else shown[0].play)
