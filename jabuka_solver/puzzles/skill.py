"""A player's level: the skill that their games and puzzles show, and what suits it.

No game of people has been measured, so every weight here is assumed.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from ..game.match import YOU
from ..game.real_game import RealGame
from ..game.referee import Game
from ..game.robots import ROBOTS, Style
from ..hints.difficulty import LUCK, chance_to_find
from ..hints.engine import Engine
from ..hints.reach import FINDS_ALL, REACHES
from ..review.grades import Review
from ..review.judging import skill_shown
from .clock import Clock
from .progress import FOUND, GAME, HELPED, NOT_FOUND, Progress, Sample, game_mark
from .puzzle import BANDS, LEVELS

# Each title, from the skill that earns it
TITLES = {
    0: "Little Bean",
    6: "Sprout",
    13: "Jumping Bean",
    18: "Runner Bean",
    23: "Beanstalk",
    28: "Magic Bean",
}
FIRST_SKILL = REACHES["child"].skill

_PUZZLE_HELP = 6  # A puzzle has a small table, no clock and a play for sure, so it is that easier.
# Weights, counted in puzzles. The past has a most, so that the level follows a player who learns.
_GAME, _FIRST_PAST, _MOST_PAST = 6, 3, 15
_CREDIT = {FOUND: 1.0, HELPED: 0.5, NOT_FOUND: 0.0}
_MOST_FALL, _DAY = 3, timedelta(hours=24)  # Anybody can have a bad day.
_ROBOT_STEP = 2  # for a robot that is stronger by its reach or its strategy alone
_DAYS_SHOWN = 6


class Day(NamedTuple):
    days_ago: int
    skill: int  # at its end


class ShownGame(NamedTuple):
    mark: str
    skill: int


def is_own_side(game: Game | RealGame, side: int) -> bool:
    """Whether it is the user's for sure. At a real table, any side may be somebody else's."""
    return isinstance(game, Game) and side == YOU and game.position.names[side].lower() == "you"


def is_users_side(review: Review) -> bool:
    """The user is the side called "you", or else the first."""
    names = [name.lower() for name in review.history.position.names]
    return review.side == (names.index("you") if "you" in names else 0)


def shown_game(engine: Engine, review: Review) -> ShownGame | None:
    """Only a person's finished game counts, and not one that goes on from another's review."""
    history, side = review.history, review.side
    if not history.ended or history.first_new > 1 or side in history.robots:
        return None
    skill = skill_shown(engine, history, side)
    return None if skill is None else ShownGame(game_mark(history, side), skill)


def skill_of(progress: Progress, now: datetime) -> int:
    skills = [skill for _, skill in _skills(progress, now)]
    return skills[-1] if skills else FIRST_SKILL


def days_of(progress: Progress, clock: Clock) -> list[Day]:
    """The last few days with a game or a puzzle."""
    today = clock.today
    days = {
        (today - clock.day_of(at)).days: skill
        for at, skill in _skills(progress, clock.now)
        if at <= clock.now
    }
    return [Day(*day) for day in days.items()][-_DAYS_SHOWN:]


def _skills(progress: Progress, now: datetime) -> Iterator[tuple[datetime, int]]:
    """After each sample. One that a wrong clock put in the future must not have the last word."""
    skill, past = float(FIRST_SKILL), _FIRST_PAST
    held_until: dict[int, datetime] = {}  # by level
    for sample in sorted(progress.samples.values(), key=lambda each: (each.at <= now, each)):
        held_until[round(skill)] = sample.at
        best = max(level for level, at in held_until.items() if abs(sample.at - at) < _DAY)
        floor = max(1, best - _MOST_FALL)
        weight = _GAME if sample.result == GAME else 1
        skill = max(floor, skill + _error(skill, sample) * weight / (past + weight))
        past = min(past + weight, _MOST_PAST)
        yield sample.at, round(skill)


def _error(skill: float, sample: Sample) -> float:
    """By how much a sample shows a skill to be too low."""
    if sample.result == GAME:
        return sample.points - skill
    chance = chance_to_find(round(skill) + _PUZZLE_HELP, sample.points)
    return LUCK * (_CREDIT[sample.result] - chance)


def title_for(skill: int) -> str:
    return TITLES[max(least for least in TITLES if least <= skill)]


def next_title_at(skill: int) -> int | None:
    return min((least for least in TITLES if least > skill), default=None)


def puzzles_for(skill: int) -> str:
    """The level whose band holds the skill, or else the hardest."""
    return next((level for level, band in BANDS.items() if skill in band), LEVELS[-1])


def robot_for(skill: int) -> str:
    """The one whose level is nearest, and the weaker of two.

    A robot's level is its skill, or if that is not above the level before it, a step above that.
    """
    levels, last = {}, 0
    for name, robot in ROBOTS.items():
        assert isinstance(robot.strategy, Style)
        own = robot.strategy.player.reach.skill
        levels[name] = last = own if last < own < FINDS_ALL else last + _ROBOT_STEP
    return min(levels, key=lambda name: abs(levels[name] - skill))
