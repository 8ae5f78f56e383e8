"""What a review returns."""

from typing import NamedTuple

from ..reasons import Reason
from ..rules.play import Play
from ..rules.position import Position
from .history import History, Step

# Each grade, and the least win chance lost that earns it
GRADES = {"blunder": 0.20, "mistake": 0.10, "slip": 0.05}
GOOD = "good"
_MOST_DECIDING = 3


class Chances(NamedTuple):
    """A side's win chance after the move that it made, and after the best one."""

    played: float
    best: float
    noise: float = 0.0  # So large a difference could come of the sampling alone.


class Moment(NamedTuple):
    """A move of the side's, beside the best within its reach. None is waiting."""

    move: int  # its place in the game's events, from 1
    position: Position
    played: Play | None
    best: Play | None
    chances: Chances
    method: str  # where they come from: "play_outs", or after the final flip, "exact"
    passed: bool  # The game has no event for this wait, so `move` is that of the robot's answer.
    asked_at: int = 0  # the move before which `position` stood
    reasons: tuple[Reason, ...] = ()  # why `best` is better, unless the move was good

    @property
    def loss(self) -> float:
        return round(max(0.0, self.chances.best - self.chances.played), 4)

    @property
    def grade(self) -> str:
        if self.loss <= self.chances.noise:
            return GOOD
        return next((grade for grade, least in GRADES.items() if self.loss >= least), GOOD)


class OpenWin(NamedTuple):
    """A winning play that lay open at the end, and that the side is not blamed for."""

    move: int
    position: Position
    play: Play
    within_reach: bool  # If it was, an opponent called first.


class Review(NamedTuple):
    history: History
    side: int
    reach: str
    their_reach: str
    think: int  # the most play-outs for a move
    counts_estimated: bool
    moments: list[Moment]  # in the order of the game
    open_win: OpenWin | None

    @property
    def new_moments(self) -> list[Moment]:
        """Whoever plays on from a move has seen the review of those before it."""
        return [moment for moment in self.moments if moment.move >= self.history.first_new]

    @property
    def deciding(self) -> list[Moment]:
        """The costliest few, with the worst first. A play that was missed again counts once."""
        worst: dict[object, Moment] = {}
        for moment in sorted(self.new_moments, key=lambda moment: -moment.loss):
            if moment.grade != GOOD:
                best = moment.best
                worst.setdefault((best.source or best.word) if best else moment.move, moment)
        return list(worst.values())[:_MOST_DECIDING]

    def moment_in(self, step: Step) -> Moment | None:
        """The costliest, if a step has several."""
        moments = (moment for moment in self.moments if moment.asked_at in step.moves)
        return max(moments, key=lambda moment: (moment.grade != GOOD, moment.loss), default=None)

    @property
    def counts(self) -> dict[str, int]:
        """How many moves have each grade, from the good ones on."""
        grades = [moment.grade for moment in self.new_moments]
        return {grade: grades.count(grade) for grade in (GOOD, *reversed(GRADES))}
