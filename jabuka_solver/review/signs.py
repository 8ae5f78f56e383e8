"""What the fitted curve looks at."""

from collections.abc import Mapping
from typing import NamedTuple


class Signs(NamedTuple):
    """A side after its move, against one opponent. A curve has a weight in each place."""

    score: float  # its lead in beans
    worth: float  # its lead in what the words are worth
    blanks: float  # and in blanks
    best_gain: float  # the quick value of its best play from there
    their_gain: float  # and of the opponent's
    open_takes: float  # the swings of all the takes that are open to it
    their_takes: float  # and to the opponent
    # A side that has just waited lets the opponent play first, so the gains count differently.
    waited: float
    waited_best_gain: float
    waited_their_gain: float


def shares(stages: list[int], face_down: int) -> list[float]:
    """How much each stage counts. Between two of them, the weights lie on a line."""
    low = max((stage for stage in stages if stage <= face_down), default=stages[0])
    high = min((stage for stage in stages if stage > face_down), default=stages[-1])
    toward_high = (face_down - low) / (high - low) if high != low else 0.0
    return [(stage == low) * (1 - toward_high) + (stage == high) * toward_high for stage in stages]


def log_odds(curve: Mapping[int, Signs], face_down: int, signs: Signs) -> float:
    """`curve` has the weights for some numbers of beans face down."""
    return sum(
        share * weight * sign
        for share, weights in zip(shares(list(curve), face_down), curve.values(), strict=True)
        for weight, sign in zip(weights, signs, strict=True)
    )
