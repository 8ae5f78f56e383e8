"""How a player looks at the table."""

from typing import NamedTuple

from .. import limits
from ..hints.reach import Reach
from .fitted import WEIGHTS
from .value import NEXT_TO_NOTHING, Weights


class Player(NamedTuple):
    """By default it is the grabber, which sees all within its reach and plays the largest swing."""

    reach: Reach
    careful: bool = False  # whether it goes by the value, and not by the swing
    misses: float = 0.0  # the odds that it overlooks a very familiar word of four letters
    blank_cost: float = NEXT_TO_NOTHING  # in swing, for a player that is not careful
    their_reach: Reach | None = None  # that it fears, if not its own
    # With more beans face down, it neither spends a blank nor fears one.
    ignores_blanks_above: int = limits.POOL_BEANS
    weights: Weights = WEIGHTS
