"""Which words a player notices. The kernels compile these functions too."""

from ..lexicon.lexicon import MOST_FAMILIAR
from .dice import SIDES, roll


def word_dice(dice: int, old_word: int, word: int) -> int:
    """The dice for one word, played on another. Words are ids, and -1 is none."""
    return roll(roll(dice, old_word), word)


def sees(word_dice: int, misses: float, familiarity: int, letters: int) -> bool:
    """The odds of missing a word grow with the square of its length and of its strangeness."""
    hard = (1 + (MOST_FAMILIAR - familiarity) / 2) * letters / 4
    return word_dice * (1 + misses * hard * hard) < SIDES
