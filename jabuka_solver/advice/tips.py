"""What advice returns."""

from typing import Any, NamedTuple

from ..rules.play import Play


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
