"""What a review returns."""

from typing import NamedTuple

from ..reasons import Reason
from ..rules.play import Play
from ..rules.position import Position
from .history import History, Step
from .levels import Levels

# Each grade, and the least win chance lost that earns it
GRADES = {"blunder": 0.20, "mistake": 0.10, "slip": 0.05}
GOOD = "good"
# For people, a move that lost little win chance is good only if it lost few beans too.
OKAY, MISSED = "okay", "missed"
VERDICTS = GOOD, OKAY, MISSED, *reversed(GRADES)
_OKAY_FROM, _MISSED_FROM = 1, 3  # beans of the quick value
WORTH_LEARNING = 1.5  # of those. A take that gains so much more is missed, and makes a lesson.
_CLEARLY_LARGER, _LARGE = 2, 5  # in swing
_ALL_BUT_DECIDED = 0.1
_MOST_SHOWN = 3


class Chances(NamedTuple):
    """A side's win chance after the move that it made, and after the best one."""

    played: float
    best: float
    noise: float = 0.0  # So large a difference could come of the sampling alone.


class Moment(NamedTuple):
    """A move of the side's, beside the best that it had a fair chance to find. None is waiting."""

    move: int  # its place in the game's events, from 1
    position: Position
    played: Play | None
    best: Play | None
    chances: Chances
    beans: float = 0.0  # by which the quick value puts `best` ahead
    passed: bool = False  # The game has no event for this wait, so `move` is the robot's answer.
    agreed_at: int | None = None  # the side's agreement that then followed, with no new say
    reasons: tuple[Reason, ...] = ()  # why `best` is better, if the move was a miss

    @property
    def method(self) -> str:
        return "play_outs" if self.position.face_down else "exact"

    @property
    def loss(self) -> float:
        return round(max(0.0, self.chances.best - self.chances.played), 4)

    @property
    def grade(self) -> str:
        if self.loss <= self.chances.noise:
            return GOOD
        return next((grade for grade, least in GRADES.items() if self.loss >= least), GOOD)

    @property
    def is_one_sided(self) -> bool:
        """Whether the win chance is too near 0 or 1 to tell a good move from a poor one."""
        return self.chances.best < _ALL_BUT_DECIDED or self.chances.played > 1 - _ALL_BUT_DECIDED

    @property
    def verdict(self) -> str:
        """What people are told of the move."""
        if self.grade != GOOD:
            return self.grade
        own, best = (play.swing if play else 0 for play in (self.played, self.best))
        least = WORTH_LEARNING if self.best and self.best.action == "take" else _MISSED_FROM
        if self.is_one_sided and self.beans >= least and best >= own + _CLEARLY_LARGER:
            return MISSED
        # Where every move loses, play-outs cannot vouch for a small one.
        unproven = self.chances.best < _ALL_BUT_DECIDED and own < _LARGE
        return OKAY if unproven or self.beans >= _OKAY_FROM else GOOD

    @property
    def is_miss(self) -> bool:
        """Whether the review shows a better move, and so whether a card refuses this one."""
        return self.verdict not in (GOOD, OKAY)

    @property
    def cost(self) -> tuple[bool, float, float]:
        """For putting moments in order."""
        return (True, self.loss, self.beans) if self.grade != GOOD else (False, self.beans, 0)


class OpenWin(NamedTuple):
    """A winning play that lay open at the end, and that the side is not blamed for."""

    move: int
    position: Position
    play: Play
    within_reach: bool  # If it was, an opponent called first.


class Lesson(NamedTuple):
    """What cost a side over the whole game. lessons.py tells what each kind counts."""

    kind: str
    times: int = 0
    beans: int = 0
    plays: tuple[tuple[int, Play], ...] = ()  # each with its move, and the best example first
    open_for: int = 0  # the side's moves on which the first of those was missed


class Review(NamedTuple):
    history: History
    side: int
    levels: Levels
    think: int  # the most play-outs for a move
    counts_estimated: bool
    moments: list[Moment]  # in the order of the game
    open_win: OpenWin | None
    lessons: tuple[Lesson, ...] = ()

    @property
    def reach(self) -> str:
        return self.levels.sides[self.side].reach

    @property
    def their_reach(self) -> str:
        return self.levels.strongest_against(self.side).reach

    @property
    def lost(self) -> bool:
        return bool(self.history.winners) and self.side not in self.history.winners

    @property
    def new_moments(self) -> list[Moment]:
        """Whoever plays on from a move has seen the review of those before it."""
        return [moment for moment in self.moments if moment.move >= self.history.first_new]

    @property
    def worst(self) -> list[Moment]:
        """The few misses to show and to practise. A play that was missed again counts once."""
        worst: dict[object, Moment] = {}
        graded_repeat = False
        for moment in self._misses:
            if graded_repeat and moment.grade == GOOD:
                break  # It would be shown while a far costlier move is not.
            best = moment.best
            first = worst.setdefault((best.source or best.word) if best else moment.move, moment)
            graded_repeat = graded_repeat or (first is not moment and moment.grade != GOOD)
        return list(worst.values())[:_MOST_SHOWN]

    @property
    def skips_repeats(self) -> bool:
        """Whether a repeated miss is left out of `worst`, though it cost enough to be there."""
        return self.worst != self._misses[:_MOST_SHOWN]

    @property
    def _misses(self) -> list[Moment]:
        misses = (moment for moment in self.new_moments if moment.is_miss)
        return sorted(misses, key=lambda moment: moment.cost, reverse=True)

    def offers(self, move: int, play: Play) -> bool:
        """Whether that play is shown as the better one at a move."""
        return any(each.move == move and each.best == play for each in self._misses)

    @property
    def deciding(self) -> list[Moment]:
        """Those of the `worst` that cost win chance."""
        return [moment for moment in self.worst if moment.grade != GOOD]

    def moment_in(self, step: Step) -> Moment | None:
        """The costliest, if a step has several."""
        moments = (moment for moment in self.moments if moment.move in step.moves)
        return max(moments, key=lambda moment: moment.cost, default=None)

    @property
    def counts(self) -> dict[str, int]:
        """How many moves have each verdict, from the good ones on."""
        verdicts = [moment.verdict for moment in self.new_moments]
        return {verdict: verdicts.count(verdict) for verdict in VERDICTS}
