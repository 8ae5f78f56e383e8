"""95% intervals, and whether a difference between two samples is more than noise."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

_Z = 1.96
_NOTHING = (None, None, None)


def share(count: int, games: int, z: float = _Z) -> dict[str, float]:
    """A rate with its 95% Wilson interval."""
    middle = (count + z * z / 2) / (games + z * z)
    half = z * math.sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    return {
        "rate": round(count / games, 4),
        "low": round(max(0.0, middle - half), 4),
        "high": round(min(1.0, middle + half), 4),
    }


class Sample(NamedTuple):
    """A value for each seed. With `per`, it stands for their sum over the sum of those."""

    values: Sequence[int]
    is_rate: bool = False  # Each value is 0 or 1.
    per: Sequence[int] | None = None

    def terms(self) -> Sequence[float]:
        """Their mean is the estimate, and their spread gives its error, by the delta method."""
        if self.per is None or not (mean_per := fmean(self.per)):
            return self.values
        ratio, pairs = fmean(self.values) / mean_per, zip(self.values, self.per, strict=True)
        return [ratio + (value - ratio * per) / mean_per for value, per in pairs]

    def interval(self) -> Sequence[float]:
        """The estimate, and its low and high ends."""
        if self.is_rate:
            return list(share(sum(self.values), len(self.values)).values())
        return _interval(*_mean_and_error(self.terms()))


def _mean_and_error(terms: Sequence[float]) -> tuple[float, float]:
    mean = fmean(terms)
    return mean, math.sqrt(fmean([(term - mean) ** 2 for term in terms]) / (len(terms) - 1))


def _interval(mean: float, error: float) -> Sequence[float]:
    return [round(mean + errors * error, 4) + 0.0 for errors in (0, -_Z, _Z)]  # never -0.0


def surely_at(comparisons: int) -> float:
    """Chance puts any of so many differences this many errors from 0 once in 20 (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / comparisons)


def compared(a: Sample | None, b: Sample | None, sure: float) -> dict[str, Any]:
    """Two samples of the same seeds, and b less a. From `sure` errors on, that is real."""
    difference: Sequence[float | None] = _NOTHING
    verdict = None
    if a and b:
        mean, error = _mean_and_error([y - x for x, y in zip(a.terms(), b.terms(), strict=True)])
        difference = _interval(mean, error)
        verdict = "noise" if abs(mean) <= _Z * error else "maybe"
        verdict = "real" if abs(mean) > sure * error else verdict
    intervals = {
        "a": a.interval() if a else _NOTHING,
        "b": b.interval() if b else _NOTHING,
        "difference": difference,
    }
    return {
        name + end: value
        for name, interval in intervals.items()
        for end, value in zip(("", "_low", "_high"), interval, strict=True)
    } | {"verdict": verdict}
