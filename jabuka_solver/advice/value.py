"""What a play is worth: the beans of lead that it can be expected to bring in the end.

The kernels compile these very functions, so they hold only arithmetic. docs/development/advice.md
explains them, and `python -m benchmarks.fit` fits the weights.
"""

from typing import NamedTuple

from ..hints.difficulty import chance_to_find

# A laid word that is no node has no exposure of its own, so it gets a middling level.
UNKNOWN_LEVEL = 8
# Of two plays that are otherwise equal, the one that spends fewer blanks is better.
NEXT_TO_NOTHING = 0.01
_USUAL_TAKE = 16  # the difficulty of a take that a flip opens
_LEAST_DANGER = 0.1
_A_STRETCH = 9  # So far past its player's skill, a play is found in one look of eight.
_ABOUT_AS_HARD = 4  # Plays within so many points tie, or one word would open every game.
_MANY_FACE_DOWN = 40  # Beyond so many, more beans to come add nothing to a blank's worth.


class Weights(NamedTuple):
    # How fast a word's exposure turns into a take
    danger: float
    danger_face_down: float
    danger_pool: float
    danger_blank: float
    # What each bean of a word that is sure to be taken is worth. One that is never taken is 1.
    exposed_bean: float
    # How each blank in a word multiplies its exposure, and adds to it
    blank_times: float
    blank_plus: float
    # What a take that is open at once costs, by the word's worth, the taker's, and the beans
    open_own: float
    open_taker: float
    open_bean: float
    # The share of that which counts even if they would never find the take
    open_unseen: float
    # What a take wins from its owner, by the old word's worth and by its beans
    robbed_worth: float
    robbed_bean: float
    # The share of that which counts when the owner does not lead the opponents
    bystander: float
    # A blank in hand, just before the final flip, and with many beans to come
    blank_late: float
    blank_early: float
    # Each pool bean that the opponents can no longer use, and playing at all against waiting
    pool_bean: float
    playing: float
    # Each step of difficulty, and each point past where a play is seldom found. These are chosen,
    # and not fitted: a tip should be a play that its player could have found.
    hard: float
    too_hard: float


def danger(weights: Weights, face_down: int, pool: int, their_blanks: int, skill: int) -> float:
    """How many chances opponents of some skill will get to find the beans for a take."""
    to_come = weights.danger_face_down * face_down + weights.danger_pool * pool
    finds = max(_LEAST_DANGER, chance_to_find(skill, _USUAL_TAKE))
    return finds * (weights.danger + to_come + weights.danger_blank * their_blanks)


def worth(weights: Weights, beans: int, blanks: int, exposure: float, danger: float) -> float:
    """What a word that nobody can take now is worth to its owner in the end."""
    exposure = exposure * (1 + weights.blank_times * blanks) + weights.blank_plus * blanks
    kept = 1 / (1 + exposure * danger)
    return beans * (kept + (1 - kept) * weights.exposed_bean)


def open_loss(weights: Weights, beans: int, own_worth: float, taker_worth: float) -> float:
    """How much less a word is worth when it can be taken now. The taker may be taken back."""
    loss = weights.open_own * own_worth + weights.open_taker * taker_worth
    return max(0.0, loss + weights.open_bean * beans)


def feared(weights: Weights, skill: int, difficulty: int) -> float:
    """The share of an open take's loss that counts, against opponents of some skill."""
    return weights.open_unseen + (1 - weights.open_unseen) * chance_to_find(skill, difficulty)


def trouble(weights: Weights, skill: int, difficulty: int, word_points: int) -> float:
    """What a play's difficulty takes from its gain, as a tip for a player of some skill.

    The points for a word that the player may not know count twice, since a tip cannot teach it.
    """
    seldom_found = max(0, difficulty - skill - _A_STRETCH)
    seldom_known = max(0, word_points - skill + _A_STRETCH)
    steps = difficulty // _ABOUT_AS_HARD
    return weights.hard * steps + weights.too_hard * (seldom_found + seldom_known)


def robbed(weights: Weights, beans: int, old_worth: float, owner_leads: bool) -> float:
    """What it is worth that an opponent loses a word."""
    lost = weights.robbed_worth * old_worth + weights.robbed_bean * beans
    return lost if owner_leads else lost * weights.bystander


def blank_worth(weights: Weights, face_down: int) -> float:
    early = min(1.0, face_down / _MANY_FACE_DOWN)
    return weights.blank_late + early * (weights.blank_early - weights.blank_late)


def beans_used(weights: Weights, face_down: int, from_pool: int, blanks: int) -> float:
    """What a play gains or loses by the beans that it picks up."""
    spent = blanks * blank_worth(weights, face_down)
    return weights.playing + weights.pool_bean * from_pool - spent


def final_value(lead: int, blanks: int) -> float:
    """After the final flip: above 0 for a play that wins or ties, by the lead that it leaves."""
    return lead + 0.5 - NEXT_TO_NOTHING * blanks
