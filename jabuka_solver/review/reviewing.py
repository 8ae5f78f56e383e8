"""Grading each move that a side made, against the advice within its reach."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .. import limits
from ..advice.advisor import Question, advise
from ..advice.chances import final_chance
from ..advice.comparing import compare
from ..advice.dice import dice_for, roll
from ..advice.open_plays import OpenPlays
from ..advice.thief import open_takes
from ..advice.tips import Advice
from ..game.match import YOU
from ..hints.engine import Engine
from ..hints.reach import REACHES
from ..index.searches import can_compile
from ..reasons import Reason, because
from ..rules.play import Play
from ..rules.position import Position
from .curve import curve_chances
from .grades import GOOD, Chances, Moment, OpenWin, Review
from .history import History, Step

# The most for one move. It is a number so that a seed repeats its review.
USUAL_PLAY_OUTS = 2000
_LEAST_PLAY_OUTS = 480  # A quarter of fewer would not give two moves their first look.
_MANY_TAKES = 3
_WIDER_REACH = REACHES["club"]  # for a winning word that is worth a mention


class _Move(NamedTuple):
    move: int
    step: Step
    played: Play | None
    passed: bool = False


def review(
    engine: Engine,
    history: History,
    side: int,
    question: Question,
    on_move: Callable[[int], object] = lambda _: None,
) -> Review:
    """`on_move` is called with 1 as each of the side's moves is graded."""
    history.position.require_side(side)
    think = question.think and max(question.think, _LEAST_PLAY_OUTS)
    question, moments = question.within(engine.judge_vocab)._replace(think=think, limit=1), []
    for move in _moves(history, side):
        moments.append(_graded(engine, move, side, question))
        on_move(1)
    return Review(
        history=history,
        side=side,
        reach=question.reach.name,
        their_reach=question.their_reach.name,
        think=question.think,
        counts_estimated=engine.bean_set.estimated,
        moments=moments,
        open_win=_open_win(engine, history, side, question, moments),
    )


def usual_play_outs() -> int:
    return USUAL_PLAY_OUTS if can_compile() else 0


def count_moves(history: History, side: int) -> int:
    return len(list(_moves(history, side)))


def too_slow(position: Position) -> bool:
    """For play-outs. A word that is mostly blanks can change hands a hundred times in each."""
    return any(len(word.laid.blanks) > len(word.laid.lettered) for word in position.words)


def _moves(history: History, side: int) -> Iterator[_Move]:
    """Only where the side itself acted. That an opponent called first is no move of the side's."""
    for step in history.steps:
        if step.play and step.event and step.event.side == side:
            yield _Move(step.moves[0], step, step.play)
        elif step.passed and side == YOU:
            yield _Move(step.moves[0], step, None, passed=True)
        yield from (_Move(move, step, None) for who, move in step.agreements if who == side)


def _graded(engine: Engine, move: _Move, side: int, question: Question) -> Moment:
    position, played = move.step.before, move.played
    quick = advise(engine, position, side, question._replace(think=0))
    if not position.face_down:
        method, (best, chances) = "exact", _at_the_end(move, side, quick)
    elif question.think and not (too_slow(position) or too_slow(move.step.after)):
        method, (best, chances) = "play_outs", _by_play_outs(engine, move, side, question, quick)
    else:
        method, best = "curve", quick.best
        after_played = move.step.after if played else None
        after_best = position.after(side, best) if best else None
        chances = curve_chances(engine, position, side, question, after_played, after_best)
    chances = Chances(*(round(chance, 4) for chance in chances))
    moment = Moment(move.move, position, played, best, chances, method, move.passed)
    if moment.grade == GOOD:
        return moment
    return moment._replace(reasons=tuple(_reasons(engine, moment, side, question, quick.best)))


def _reasons(
    engine: Engine, moment: Moment, side: int, question: Question, hint: Play | None
) -> Iterator[Reason]:
    position, played = moment.position, moment.played
    yield from compare(engine, position, side, question.their_reach, played, moment.best).reasons
    if not position.face_down:
        return
    plays = OpenPlays(engine, engine.nodes(question.reach.vocab))
    takes = len(open_takes(plays, position, side, question.reach))
    if takes >= _MANY_TAKES and not (played and played.action == "take"):
        yield because("many_takes", count=takes)
    if _as_called(hint) == _as_called(played):
        yield because("hint_agreed")


def _as_called(play: Play | None) -> object:
    return (play.action, play.source, play.laid) if play else None


def _at_the_end(move: _Move, side: int, advice: Advice) -> tuple[Play | None, Chances]:
    """After the final flip, nothing is estimated."""
    step = move.step
    waiting = advice.wait_win_chance or 0.0
    if step.action == "end" and move.move == step.agreements[-1][1]:
        waiting = final_chance(step.before.scores, side)  # The others had agreed already.
    playing = (advice.tips[0].win_chance or 0.0) if advice.tips else 0.0
    best = advice.tips[0].play if playing > waiting else advice.best
    if waiting > playing:
        best = None
    played = final_chance(step.after.scores, side) if move.played else waiting
    return best, Chances(played, max(playing, waiting))


def _by_play_outs(
    engine: Engine, move: _Move, side: int, question: Question, quick: Advice
) -> tuple[Play | None, Chances]:
    """The loss is measured on new dice, or the luck that chose the best move would add to it."""
    from .measuring import measured_chances  # It needs numba.

    position = move.step.before
    position = position._replace(face_down=min(position.face_down, limits.POOL_BEANS))
    dice, quarter = roll(dice_for(question.seed), -move.move), question.think // 4

    def after(play: Play | None) -> Position | None:
        return position.after(side, play) if play else None

    def measured(one: Position | None, other: Position | None, think: int, dice: int) -> Chances:
        asked = question._replace(think=think)
        return measured_chances(engine, position, side, asked, one, other, dice)

    played = move.step.after._replace(face_down=position.face_down) if move.played else None
    best, left = quick.best, question.think
    if quick.tips:
        best = advise(engine, position, side, question._replace(think=quarter)).best
        left -= quarter
    # The advice's play-outs are short, and can misjudge a blank that the quick value judges well.
    if after(quick.best) not in (after(best), played):
        run_off = measured(after(best), after(quick.best), quarter, roll(dice, 1))
        best = quick.best if run_off.best > run_off.played else best
        left -= quarter
    return best, measured(played, after(best), left, dice)


def _open_win(
    engine: Engine, history: History, side: int, question: Question, moments: list[Moment]
) -> OpenWin | None:
    last = next((step for step in reversed(history.steps) if step.action != "correction"), None)
    if not (history.ended and last) or last.before.face_down or history.winners == (side,):
        return None
    if moments and moments[-1].position == last.before and moments[-1].chances.best == 1:
        return None  # Its grade tells of it.
    for reach in (question.reach, _WIDER_REACH.narrowed(engine.judge_vocab)):
        if play := _winning_play(engine, last.before, side, question._replace(reach=reach)):
            return OpenWin(last.moves[0], last.before, play, reach is question.reach)
    return None


def _winning_play(engine: Engine, position: Position, side: int, question: Question) -> Play | None:
    tips = advise(engine, position, side, question).tips
    return tips[0].play if tips and tips[0].win_chance == 1 else None
