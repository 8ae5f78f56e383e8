"""How a player looks at the table, and which plays it notices. The kernels compile the latter."""

from typing import NamedTuple

from .. import limits
from ..hints.difficulty import LUCK, WORD_POINTS
from ..hints.reach import Reach
from ..lexicon.lexicon import MOST_FAMILIAR
from .dice import roll
from .fitted import WEIGHTS
from .value import NEXT_TO_NOTHING, Weights, trouble

FORM = 3  # People have good games and bad ones, so a skill varies by so much either way.


class Player(NamedTuple):
    """By default it is the grabber, which sees all within its reach and plays the largest swing."""

    reach: Reach
    careful: bool = False  # whether it goes by the value, and not by the swing
    misses: bool = False  # whether it finds a play only by chance, as its reach's skill allows
    blank_cost: float = NEXT_TO_NOTHING  # in swing, for a player that is not careful
    their_reach: Reach | None = None  # that it fears, if not its own
    # With more beans face down, it neither spends a blank nor fears one.
    ignores_blanks_above: int = limits.POOL_BEANS
    weights: Weights = WEIGHTS

    def trouble(self, difficulty: int, strangeness: int) -> float:
        """One that misses plays has already found those that it weighs."""
        word = WORD_POINTS[MOST_FAMILIAR - strangeness]
        return 0.0 if self.misses else trouble(self.weights, self.reach.skill, difficulty, word)


class Seat(NamedTuple):
    player: Player
    reaction: float = 1.0
    team: int = 1


def player_at(reach: Reach, their_reach: Reach) -> Player:
    """How a side is taken to play on, when only its reach is known."""
    return Player(reach, careful=True, misses=True, their_reach=their_reach)


def word_dice(dice: int, pool_size: int, old_word: int, word: int) -> int:
    """The dice for one word, played on another. Words are ids, and -1 is none.

    They change with the pool, or a robot would lay its favourite word again and again.
    """
    return roll(roll(roll(dice, pool_size), old_word), word)


def hardest_seen(dice: int, skill: int, face_down: int, looked_at: int) -> int:
    """The difficulty up to which a player sees the plays on one word, or the makes of one pool.

    One roll decides for them all, or among a thousand plays it would always see a large one. It
    stands until the next flip, so a play that was missed stays missed.
    """
    form = dice % (2 * FORM + 1) - FORM
    luck = roll(roll(roll(dice, -2), face_down), looked_at) % LUCK - LUCK // 2
    return skill + form + luck


def pool_number(pool_size: int) -> int:
    """As `looked_at`, which for a word is its id. A pool that has changed gets a fresh look."""
    return -2 - pool_size
