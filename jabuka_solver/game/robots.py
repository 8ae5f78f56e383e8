"""Robots: a strategy, a vocabulary and a reaction time."""

from collections.abc import Callable
from typing import NamedTuple

from ..rules.play import Play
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
