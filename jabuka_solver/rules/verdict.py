"""What the judge says of a call."""

from typing import Any, cast

from ..names import ActionName
from ..reasons import Reason, in_words
from .notation import LaidWord
from .play import Play
from .twists import Twist


class Verdict:
    """Whether a call is legal, and true if so. A legal one carries its `play`, any other a reason.

    A word that was only looked up in the list has no `action`, and so no `play`.
    """

    __slots__ = ("action", "laid", "play", "reason_code", "source", "why", "word")

    def __init__(self, word: str, action: str | None = None, source: LaidWord | None = None):
        self.word, self.action, self.source = word, cast("ActionName | None", action), source
        self.laid: LaidWord | None = None
        self.play: Play | None = None
        self.reason_code: str | None = None
        self.why: tuple[Reason, ...] = ()

    @property
    def reason(self) -> str | None:
        return in_words(self.why) or None

    @property
    def legal(self) -> bool:
        return self.reason_code is None

    @property
    def added(self) -> tuple[str, ...]:
        return self.play.added if self.play else ()

    @property
    def twists(self) -> tuple[Twist, ...]:
        return self.play.twists if self.play else ()

    def to_dict(self) -> dict[str, Any]:
        """The verdict as it stands in JSON output."""
        source = str(self.source) if self.source else None
        known = {"legal": self.legal, "word": self.word, "action": self.action, "from": source}
        if not self.legal:
            return known | {"reason": self.reason, "reason_code": self.reason_code}
        twists = [list(twist) for twist in self.twists]
        return known | {"laid": str(self.laid), "added": list(self.added), "twists": twists}

    def __bool__(self) -> bool:
        return self.legal

    def __repr__(self) -> str:
        return f"<Verdict legal: {self.laid}>" if self else f"<Verdict illegal: {self.reason}>"
