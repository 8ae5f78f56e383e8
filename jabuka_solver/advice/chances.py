"""From how a game stands to each side's chance of winning it."""

from collections.abc import Sequence
from typing import NamedTuple

_NEARLY_NEVER = 0.001


class Stage(NamedTuple):
    """With so many beans face down and no play open, what each thing adds to a side's log odds."""

    face_down: int
    score: float  # for each bean in its words
    worth: float  # for each bean that those words are worth
    blank: float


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


def shifted(chance: float, short: float, whole: float) -> float:
    """A chance from short play-outs, set right by one move that was played out both ways.

    The stages know only sides of one level, so the odds move as that move's did.
    """
    odds = _odds(chance) * _odds(whole) / _odds(short)
    return odds / (1 + odds)


def _odds(chance: float) -> float:
    chance = min(1 - _NEARLY_NEVER, max(_NEARLY_NEVER, chance))
    return chance / (1 - chance)
