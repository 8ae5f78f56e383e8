"""What advice returns."""

from collections import Counter
from typing import Any, NamedTuple

from ..rules.play import Play

# About a second's work, after numba has loaded. It is a number so that a seed repeats its answer.
USUAL_PLAY_OUTS = 8000
_MOST_ON_A_WORD = 2


class Tip(NamedTuple):
    """A play that is worth a look, laid in its best way."""

    play: Play
    owner: int | None  # the side whose word it is played on
    gain: float  # the beans of lead that it is expected to be worth in the end
    threat: Play | None  # the worst take of the new word within the opponents' reach
    win_chance: float | None
    reason: str  # a few words for people

    def to_dict(self) -> dict[str, Any]:
        """The play and its advice, as they stand in JSON output."""
        return self.play.to_dict() | {
            "owner": self.owner,
            "gain": self.gain,
            "threat": self.threat.to_dict() if self.threat else None,
            "win_chance": self.win_chance,
            "reason": self.reason,
        }


class Advice(NamedTuple):
    """A side's tips, best first, and whether it is better to wait."""

    tips: list[Tip]
    best: Play | None  # the play to call, or None if waiting is better
    wait_win_chance: float | None
    reach: str
    their_reach: str
    counts_estimated: bool  # whether the bean counts behind it are an estimate

    @property
    def wait(self) -> bool:
        """Whether to agree to a flip, or after the final one, that no play is left."""
        return self.best is None

    def to_dict(self) -> dict[str, Any]:
        """The keys that `solve --advise --json` adds."""
        return {
            "reach": self.reach,
            "their_reach": self.their_reach,
            "counts_estimated": self.counts_estimated,
            "wait": self.wait,
            "wait_win_chance": self.wait_win_chance,
            "advice": [tip.to_dict() for tip in self.tips],
        }


def tips_to_show(advice: Advice, most: int) -> list[Tip]:
    """The best tips, with only a few on each laid word, in case somebody else gets it first."""
    on_word: Counter[object] = Counter()
    shown = []
    for tip in advice.tips:
        word = tip.play.action, tip.play.source  # Both sides may have one that is laid alike.
        on_word[word] += 1
        if tip.play.source is None or on_word[word] <= _MOST_ON_A_WORD:
            shown.append(tip)
    return shown[:most]


def beats_waiting(tip: Tip, advice: Advice) -> bool:
    if advice.wait or tip.play is advice.best:
        return not advice.wait
    if tip.win_chance is None or advice.wait_win_chance is None:
        return tip.gain > 0
    return tip.win_chance > 0 and tip.win_chance >= advice.wait_win_chance


def percent(chance: float) -> str:
    """A play-out is never sure."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
