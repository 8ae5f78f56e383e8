"""What advice returns."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from ..names import ReachName
from ..reasons import Reason, in_words
from ..rules.play import Play

# About a second's work, with loading numba. It is a number so that a seed repeats its answer.
USUAL_PLAY_OUTS = 8000


class Tip(Sequence[Any]):
    """A play that is worth a look, laid in its best way.

    Its reason takes a search, which waits until it is read. Otherwise it is like a named tuple, so
    pandas reads it as a row.
    """

    _fields = ("play", "owner", "gain", "threat", "win_chance", "reason")
    __slots__ = ("__dict__", "gain", "owner", "play", "threat", "win_chance")

    def __init__(
        self,
        play: Play,
        owner: int | None,
        gain: float,
        threat: Play | None,
        win_chance: float | None,
        reason_code: str,
        find_why: Callable[[], Iterable[Reason]],
        whose: str | None,
    ) -> None:
        self.play = play
        self.owner = owner  # the side whose word it is played on
        self.gain = gain  # the beans of lead that it is expected to be worth in the end
        self.threat = threat  # the worst take of the new word within the opponents' reach
        self.win_chance = win_chance
        self.reason_code = reason_code
        self._find_why = find_why
        self.whose = whose  # internal: with several opponents, the name of the one who is robbed

    @cached_property
    def why(self) -> tuple[Reason, ...]:
        return tuple(self._find_why())

    @property
    def reason(self) -> str:
        return in_words(self.why)

    @property
    def sentence(self) -> str:
        """The two lines that the terminal prints: the play's, then any win chance and why."""
        return f"{self.play.line(self.whose)}\n{self.prospect}{self.reason}"

    @property
    def prospect(self) -> str:
        """Internal. It stands before the reason, unless that tells how the play ends the game."""
        if self.win_chance is None or self.reason_code in ("wins", "ties", "loses"):
            return ""
        return f"Wins {percent(self.win_chance)}. "

    def __len__(self) -> int:
        return len(self._fields)

    def __getitem__(self, place: Any) -> Any:
        names = self._fields[place]
        if isinstance(names, str):
            return getattr(self, names)
        return tuple(getattr(self, name) for name in names)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tip) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(self.play)

    def __repr__(self) -> str:
        return f"Tip({', '.join(f'{name}={getattr(self, name)!r}' for name in self._fields)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Tip, (*self[:-1], self.reason_code, partial(tuple, self.why), self.whose)

    def to_dict(self) -> dict[str, Any]:
        """The play and its advice, as they stand in JSON output."""
        return self.play.to_dict() | {
            "owner": self.owner,
            "gain": self.gain,
            "threat": self.threat.to_dict() if self.threat else None,
            "win_chance": self.win_chance,
            "reason": self.reason,
            "reason_code": self.reason_code,
        }


class Advice(NamedTuple):
    """A side's tips, best first, and whether it is better to wait."""

    tips: list[Tip]
    best: Play | None  # the play to call, or None if waiting is better
    wait_win_chance: float | None
    reach: ReachName
    their_reach: ReachName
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
    """The best play, the best take, and then the best tips on another word or of another sort."""
    shown = advice.tips[:1]
    take = next((tip for tip in advice.tips if tip.play.action == "take"), None)
    if take and take is not shown[0]:
        shown.append(take)
    for tip in advice.tips:
        sorts = {(each.play.source, each.reason_code) for each in shown}
        if len(shown) < most and (tip.play.source, tip.reason_code) not in sorts:
            shown.append(tip)
    return [tip for tip in advice.tips if any(tip is each for each in shown)]


def beats_waiting(tip: Tip, advice: Advice) -> bool:
    if advice.wait or tip.play is advice.best:
        return not advice.wait
    if tip.win_chance is None or advice.wait_win_chance is None:
        return tip.gain > 0
    return tip.win_chance > 0 and tip.win_chance >= advice.wait_win_chance


def percent(chance: float) -> str:
    """A play-out is never sure."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
