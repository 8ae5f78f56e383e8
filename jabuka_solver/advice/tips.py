"""What advice returns."""

from typing import Any, NamedTuple

from ..reasons import Reason
from ..rules.play import Play

# About a second's work, with loading numba. It is a number so that a seed repeats its answer.
USUAL_PLAY_OUTS = 16_000


class Tip(NamedTuple):
    """A play that is worth a look, laid in its best way."""

    play: Play
    owner: int | None  # the side whose word it is played on
    gain: float  # the beans of lead that it is expected to be worth in the end
    threat: Play | None  # the worst take of the new word within the opponents' reach
    win_chance: float | None
    reason: str  # `why`, in words
    why: tuple[Reason, ...]

    def to_dict(self) -> dict[str, Any]:
        """The play and its advice, as they stand in JSON output."""
        return self.play.to_dict() | {
            "owner": self.owner,
            "gain": self.gain,
            "threat": self.threat.to_dict() if self.threat else None,
            "win_chance": self.win_chance,
            "reason": self.reason,
            "reason_code": self.why[0].code,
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


def tips_that_matter(advice: Advice, most: int) -> list[Tip]:
    """The best play, the best take, and then the best tips that have something else to say."""
    shown = advice.tips[:1]
    take = next((tip for tip in advice.tips if tip.play.action == "take"), None)
    if take and take not in shown:
        shown.append(take)
    for tip in advice.tips:
        said = {reason for each in shown for reason in each.why}
        if len(shown) < most and said.isdisjoint(tip.why):
            shown.append(tip)
    return [tip for tip in advice.tips if tip in shown]


def beats_waiting(tip: Tip, advice: Advice) -> bool:
    if advice.wait or tip.play is advice.best:
        return not advice.wait
    if tip.win_chance is None or advice.wait_win_chance is None:
        return tip.gain > 0
    return tip.win_chance > 0 and tip.win_chance >= advice.wait_win_chance


def percent(chance: float) -> str:
    """A play-out is never sure."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
