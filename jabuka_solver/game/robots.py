"""Robots: a strategy, a vocabulary and a reaction time."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..errors import OptionError, one_of, quoted
from ..lexicon.lexicon import VOCABS
from ..rules.play import Play
from ..solver import Solver, engine_of
from .expert import Expert
from .turn import Turn

Strategy = Callable[[Turn], Play | None]


class Robot(NamedTuple):
    """A strategy returns a play, or None to agree to a flip. `reaction` is its mean, in seconds."""

    name: str
    strategy: Strategy
    vocab: str = "standard"
    reaction: float = 12.0


def beginner(turn: Turn) -> Play | None:
    """Sees only short makes and one added bean, forgets its blanks, and misses half of it all."""
    plays = turn.plays(blanks=0, max_length=4, add=1)
    if not plays or turn.random.random() < 0.5:
        return None
    return plays[int(turn.random.random() * len(plays))]


def casual(turn: Turn) -> Play | None:
    """Plays the best of the short words that add at most two beans."""
    return next(iter(turn.plays(blanks=0, max_length=7, add=2)), None)


def greedy(turn: Turn) -> Play | None:
    """Plays the largest swing."""
    return turn.best()


ROBOTS = {
    robot.name: robot
    for robot in (
        Robot("beginner", beginner, "common", 40.0),
        Robot("casual", casual, "common", 25.0),
        Robot("greedy", greedy),
        Robot("expert", Expert()),
    )
}


def to_robot(robot: str | Robot) -> Robot:
    """A built-in robot by its name, or a user's own, checked."""
    if callable(robot):
        raise OptionError('a strategy needs a robot around it, as in Robot("mine", strategy).')
    if not isinstance(robot, Robot):
        return ROBOTS[one_of("a robot", robot, ROBOTS)]
    one_of("a robot's vocab", robot.vocab, VOCABS)
    if not (isinstance(robot.reaction, int | float) and 0 < robot.reaction < 1e6):
        raise OptionError(f"a reaction is some seconds above 0, not {quoted(robot.reaction)}.")
    return robot


def to_robots(robots: Iterable[str | Robot]) -> list[Robot]:
    if isinstance(robots, str | Robot) or not isinstance(robots, Iterable):
        raise OptionError(
            f'give a list of robots, as in ["greedy", "casual"], not {quoted(robots)}.'
        )
    return [to_robot(robot) for robot in robots]


def within_vocab(solver: Solver, robot: Robot) -> Robot:
    """A robot knows no word that the referee would refuse."""
    return robot._replace(vocab=min(robot.vocab, engine_of(solver).judge_vocab, key=VOCABS.index))
