"""From how a game stands to each side's chance of winning it, and to how its sides play."""

from collections.abc import Sequence
from typing import NamedTuple

# The share of opponents who are taken to be careful before they have laid a word.
CAREFUL_AT_FIRST = 0.35
_FACE_DOWN_AT_FIRST = 50


class Stage(NamedTuple):
    """With so many beans face down and no play open, what each thing adds to a side's log odds."""

    face_down: int
    score: float  # for each bean in its words
    worth: float  # for each bean that those words are worth
    blank: float
    careful: float  # for going by the value, and not by the swing


def stage_at(stages: Sequence[Stage], face_down: int) -> Stage:
    """The weights between two fitted stages lie on a line."""
    later = [stage for stage in stages if stage.face_down <= face_down] or [stages[0]]
    earlier = [stage for stage in stages if stage.face_down > face_down] or [stages[-1]]
    low, high = later[-1], earlier[0]
    if low == high:
        return low
    share = (face_down - low.face_down) / (high.face_down - low.face_down)
    return Stage(face_down, *(a + share * (b - a) for a, b in zip(low[1:], high[1:], strict=True)))


def final_chance(scores: Sequence[float], side: int) -> float:
    """Of a game that has ended. A tie-break is an even chance."""
    return (scores[side] == max(scores)) / scores.count(max(scores))


def signs_of_care(levels: Sequence[int], blanks_laid: int, face_down: int) -> list[float]:
    """What a side's words tell of it, early in a game and late. `levels` are their exposures."""
    early = min(1.0, face_down / _FACE_DOWN_AT_FIRST)
    signs = len(levels), sum(levels) / 10, levels.count(0), blanks_laid
    return [sign * share for share in (early, 1 - early) for sign in signs]


def careful_chance(weights: Sequence[float], signs: Sequence[float]) -> float:
    """That a side goes by the value, and not by the swing."""
    import math  # Only play-outs come here, and a hint needs it nowhere else.

    log_odds = math.fsum(weight * sign for weight, sign in zip(weights, signs, strict=True))
    odds = CAREFUL_AT_FIRST / (1 - CAREFUL_AT_FIRST) * math.exp(max(-20, min(20, log_odds)))
    return odds / (1 + odds)
