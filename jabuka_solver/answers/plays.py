"""The answers of `solve` and `check`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from ..advice.risk import Risks
from ..advice.tips import Advice
from ..hints.engine import Engine
from ..hints.near import Opening
from ..rules.play import Play
from ..rules.position import Position
from ..rules.verdict import Verdict
from .listing import Json, Listing

_PLAY_KEYS = (
    *("action", "word", "laid", "from", "beans", "blanks"),
    *("swing", "vocab", "added", "twists"),
)
_RISK_KEYS = ("risk", "worst", "worst_swing", "net")
TIP_KEYS = ("owner", "gain", "threat", "win_chance", "reason", "wait", "reason_code")


class Extras(NamedTuple):
    """What is told of each play, beyond the play itself."""

    risks: Risks | None = None
    wins: Callable[[Play], bool] | None = None  # after the final flip

    def columns(self) -> list[str]:
        columns = list(_PLAY_KEYS)
        if self.risks:
            columns += _RISK_KEYS
        if self.wins:
            columns.append("wins")
        return columns

    def row(self, play: Play) -> Json:
        row = self.risks.of(play).to_dict() if self.risks else play.to_dict()
        if self.wins:
            row["wins"] = self.wins(play)
        return row


def extras_for(position: Position, side: int, risks: Risks | None, told_face_down: bool) -> Extras:
    """A plain list never rests on the bean counts, so those alone do not end its game."""
    ends = not position.face_down and (told_face_down or risks is not None)
    return Extras(risks, partial(position.wins, side) if ends else None)


def solve_answer(
    engine: Engine,
    total: int,
    plays: Iterable[Play],
    extras: Extras,
    near: Sequence[Opening] | None = None,
    advice: Advice | None = None,
) -> Listing:
    head = engine.heading(engine.hint_vocab) | {"total": total}
    if near is not None:
        head["near"] = near_rows(near, extras)
        head["chance_estimated"] = engine.bean_set.estimated
    if advice is not None:
        head |= advice.to_dict()
    return Listing(head, "plays", map(extras.row, plays))


def near_rows(near: Sequence[Opening], extras: Extras) -> list[Json]:
    return [{"bean": bean} | extras.row(play) | {"chance": chance} for bean, chance, play in near]


def tip_rows(advice: Advice) -> list[Json]:
    """For CSV, where a threat is only its laid word."""
    return [
        tip.to_dict() | {"threat": tip.threat and str(tip.threat.laid), "wait": advice.wait}
        for tip in advice.tips
    ]


def check_answer(engine: Engine, verdict: Verdict) -> Json:
    definition = engine.define(verdict.word)
    return engine.heading(engine.judge_vocab) | verdict.to_dict() | {"definition": definition}
