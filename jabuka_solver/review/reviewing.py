"""A side's review: the levels of all sides, a grade for each of its moves, and the lessons."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ..advice.advisor import Question, advise
from ..game.match import YOU
from ..hints.engine import Engine
from ..hints.reach import FINDS_ALL, REACHES
from ..rules.play import Play
from ..rules.position import Position
from .grades import Moment, OpenWin, Review
from .grading import LEAST_PLAY_OUTS, USUAL_PLAY_OUTS, Finding, Grader
from .history import History, Move
from .judging import judge_levels
from .lessons import lessons_of
from .levels import Levels

_WIDER_REACH = REACHES["club"]  # for a winning word that is worth a mention


class ReviewOptions(NamedTuple):
    """Without a reach, each side is judged from its moves.

    `their_reach` is by default `reach`, except for a built-in robot, which is known.
    """

    reach: str | None = None
    their_reach: str | None = None
    think: int = USUAL_PLAY_OUTS
    seed: int = 0


class Reviewer:
    """A side's review in pieces, since each move can be examined alone."""

    def __init__(self, engine: Engine, history: History, side: int, options: ReviewOptions) -> None:
        history.position.require_side(side)
        self._options = options._replace(think=max(options.think, LEAST_PLAY_OUTS))
        self.engine, self.history, self.side = engine, history, side
        self.moves = history.moves_of(side)

    @cached_property
    def levels(self) -> Levels:
        """Whoever has them from an earlier piece may set them."""
        options, named = self._options, []
        for side in range(len(self.history.position.names)):
            usual = None if side in self.history.robots else options.reach
            named.append(options.reach if side == self.side else options.their_reach or usual)
        return judge_levels(self.engine, self.history, named)

    def examine(self, move: Move) -> Finding:
        step = move.step
        last_to_agree = step.action == "end" and not step.relaxed
        last_to_agree = last_to_agree and move.move == step.agreements[-1][1]
        owner = step.event.owner if step.event and move.played else None
        helped = step.helped and self.side == YOU
        return self._grader(step.before).examine(move.played, owner, last_to_agree, helped)

    def review(self, findings: Iterable[Finding]) -> Review:
        """From a finding for each of the `moves`."""
        moments = [self._moment(*pair) for pair in zip(self.moves, findings, strict=True)]
        review = Review(
            history=self.history,
            side=self.side,
            levels=self.levels,
            think=self._options.think,
            counts_estimated=self.engine.bean_set.estimated,
            moments=moments,
            open_win=self._open_win(moments),
        )
        return review._replace(lessons=tuple(lessons_of(self.engine, review)))

    def _grader(self, position: Position) -> Grader:
        options = self._options
        return Grader(self.engine, position, self.side, self.levels, options.think, options.seed)

    def _moment(self, move: Move, found: Finding) -> Moment:
        moment = self._grader(move.step.before).moment(move.played, found)
        return moment._replace(move=move.move, passed=move.passed, agreed_at=move.agreed_at)

    def _open_win(self, moments: list[Moment]) -> OpenWin | None:
        history = self.history
        last = next((step for step in reversed(history.steps) if step.action != "correction"), None)
        if not (history.ended and last) or last.before.face_down or history.winners == (self.side,):
            return None
        if moments and moments[-1].position == last.before and moments[-1].chances.best == 1:
            return None  # Its grade tells of it.
        fair = self._grader(last.before).question
        for question in (fair, fair._replace(reach=_WIDER_REACH, hardest=FINDS_ALL)):
            if play := self._winning_play(last.before, question):
                return OpenWin(last.moves[0], last.before, play, question is fair)
        return None

    def _winning_play(self, position: Position, question: Question) -> Play | None:
        tips = advise(self.engine, position, self.side, question).tips
        return tips[0].play if tips and tips[0].win_chance == 1 else None
