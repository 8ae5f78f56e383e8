"""Grading each move that a side made, against the advice within its reach."""

from collections.abc import Iterable, Iterator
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
from ..reasons import Reason, because
from ..rules.play import Play
from ..rules.position import Position
from .grades import GOOD, Chances, Moment, OpenWin, Review
from .history import History, Step

# The most for one move. It is a number so that a seed repeats its review.
USUAL_PLAY_OUTS = 2000
_LEAST_PLAY_OUTS = 480  # A quarter of fewer would not give two moves their first look.
_MANY_TAKES = 3
_WIDER_REACH = REACHES["club"]  # for a winning word that is worth a mention


class Move(NamedTuple):
    """A move of the side's. None is waiting."""

    move: int
    step: Step
    played: Play | None
    passed: bool = False


class Finding(NamedTuple):
    """All that is slow to find out about a move."""

    best: Play | None
    chances: Chances
    hint_agreed: bool  # with the move that was made


class Reviewer:
    """A side's review in pieces. Each move has dice of its own, so it can be examined alone."""

    def __init__(self, engine: Engine, history: History, side: int, question: Question) -> None:
        history.position.require_side(side)
        think = max(question.think or 0, _LEAST_PLAY_OUTS)
        self._question = question.within(engine.judge_vocab)._replace(think=think, limit=1)
        self.engine, self.history, self.side = engine, history, side
        self.moves = list(_moves(history, side))

    def examine(self, move: Move) -> Finding:
        engine, side, question = self.engine, self.side, self._question
        quick = advise(engine, move.step.before, side, question._replace(think=0))
        if move.step.before.face_down:
            best, chances = _by_play_outs(engine, move, side, question, quick)
        else:
            best, chances = _at_the_end(move, side, quick)
        chances = Chances(*(round(chance, 4) for chance in chances))
        return Finding(best, chances, _as_called(quick.best) == _as_called(move.played))

    def review(self, findings: Iterable[Finding]) -> Review:
        """From a finding for each of the `moves`."""
        engine, question = self.engine, self._question
        moments = [self._moment(*pair) for pair in zip(self.moves, findings, strict=True)]
        return Review(
            history=self.history,
            side=self.side,
            reach=question.reach.name,
            their_reach=question.their_reach.name,
            think=question.think or 0,
            counts_estimated=engine.bean_set.estimated,
            moments=moments,
            open_win=_open_win(engine, self.history, self.side, question, moments),
        )

    def _moment(self, move: Move, found: Finding) -> Moment:
        position = move.step.before
        method = "play_outs" if position.face_down else "exact"
        moment = Moment(
            move.move, position, move.played, found.best, found.chances, method, move.passed
        )
        if moment.grade == GOOD:
            return moment
        return moment._replace(reasons=tuple(self._reasons(moment, found.hint_agreed)))

    def _reasons(self, moment: Moment, hint_agreed: bool) -> Iterator[Reason]:
        engine, side, question = self.engine, self.side, self._question
        position, played = moment.position, moment.played
        yield from compare(
            engine, position, side, question.their_reach, played, moment.best
        ).reasons
        if not position.face_down:
            return
        plays = OpenPlays(engine, engine.nodes(question.reach.vocab))
        takes = len(open_takes(plays, position, side, question.reach))
        if takes >= _MANY_TAKES and not (played and played.action == "take"):
            yield because("many_takes", count=takes)
        if hint_agreed:
            yield because("hint_agreed")


def _moves(history: History, side: int) -> Iterator[Move]:
    """Only where the side itself acted. That an opponent called first is no move of the side's."""
    for step in history.steps:
        if step.play and step.event and step.event.side == side:
            yield Move(step.moves[0], step, step.play)
        elif step.passed and side == YOU:
            yield Move(step.moves[0], step, None, passed=True)
        yield from (Move(move, step, None) for who, move in step.agreements if who == side)


def _as_called(play: Play | None) -> object:
    return (play.action, play.source, play.laid) if play else None


def _at_the_end(move: Move, side: int, advice: Advice) -> tuple[Play | None, Chances]:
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
    engine: Engine, move: Move, side: int, question: Question, quick: Advice
) -> tuple[Play | None, Chances]:
    """The loss is measured on new dice, or the luck that chose the best move would add to it."""
    from .measuring import measured_chances  # The page must not wait for its imports.

    position = move.step.before
    position = position._replace(face_down=min(position.face_down, limits.POOL_BEANS))
    dice, quarter = roll(dice_for(question.seed), -move.move), (question.think or 0) // 4

    def after(play: Play | None) -> Position | None:
        return position.after(side, play) if play else None

    def measured(one: Position | None, other: Position | None, think: int, dice: int) -> Chances:
        asked = question._replace(think=think)
        return measured_chances(engine, position, side, asked, one, other, dice)

    played = move.step.after._replace(face_down=position.face_down) if move.played else None
    best, left = quick.best, question.think or 0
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
