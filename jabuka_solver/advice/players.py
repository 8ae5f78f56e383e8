"""How a player looks at the table, and which words it notices. The kernels compile the latter."""

from typing import NamedTuple

from .. import limits
from ..hints.reach import Reach
from ..lexicon.lexicon import MOST_FAMILIAR
from .dice import SIDES, roll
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


def word_dice(dice: int, old_word: int, word: int) -> int:
    """The dice for one word, played on another. Words are ids, and -1 is none."""
    return roll(roll(dice, old_word), word)


def sees(word_dice: int, misses: float, familiarity: int, letters: int) -> bool:
    """The odds of missing a word grow with the square of its length and of its strangeness."""
    hard = (1 + (MOST_FAMILIAR - familiarity) / 2) * letters / 4
    return word_dice * (1 + misses * hard * hard) < SIDES
