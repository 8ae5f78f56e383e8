"""From how a game stands to each side's chance of winning it."""

from collections.abc import Sequence
from typing import NamedTuple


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


def final_chance(scores: Sequence[int], side: int) -> float:
    """Of a game that has ended. A tie-break is an even chance."""
    return (scores[side] == max(scores)) / scores.count(max(scores))
