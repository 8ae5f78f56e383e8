"""One make, take or extension."""

from typing import Any

from .beans import BLANK
from .laying import Layer, Laying
from .notation import LaidWord
from .twists import Twist

ACTIONS = ("make", "take", "extend")
VOCABS = ("common", "standard", "full")


def swing(action: str, beans: int, old_beans: int) -> int:
    """What a play adds to the player's lead."""
    return beans - old_beans if action == "extend" else beans + old_beans


class Play:
    """A play that the solver found. Its beans are laid out when they are first asked for."""

    __slots__ = ("_beans", "_blanks", "_layer", "_laying", "_level", "_word")

    def __init__(self, layer: Layer, word: str, beans: int, blanks: int, level: int) -> None:
        self._layer, self._word, self._level = layer, word, level
        self._beans, self._blanks = beans, blanks
        self._laying: Laying | None = None

    @property
    def action(self) -> str:
        """One of make, take and extend."""
        return self._layer.action

    @property
    def word(self) -> str:
        return self._word

    @property
    def source(self) -> LaidWord | None:
        """The word that is taken or extended."""
        return self._layer.source

    @property
    def beans(self) -> int:
        """How many beans the new word has."""
        return self._beans

    @property
    def blanks(self) -> int:
        """How many of the player's own blanks it spends."""
        return self._blanks

    @property
    def swing(self) -> int:
        """What it adds to the player's lead."""
        return swing(self.action, self._beans, len(self.source or ()))

    @property
    def vocab(self) -> str:
        """The smallest vocabulary that has the word."""
        return VOCABS[self._level]

    @property
    def laid(self) -> LaidWord:
        return self._lay()[0]

    @property
    def added(self) -> tuple[str, ...]:
        """The beans to pick up, by the faces typed, with "?" for a blank."""
        return self._lay()[1]

    @property
    def twists(self) -> tuple[Twist, ...]:
        """The old face and the new face of each bean to turn."""
        return self._lay()[2]

    def to_dict(self) -> dict[str, Any]:
        """The play as it stands in JSON output."""
        laid, added, twists = self._lay()
        return {
            "action": self.action,
            "word": self._word,
            "laid": str(laid),
            "from": str(self.source) if self.source else None,
            "beans": self._beans,
            "blanks": self._blanks,
            "swing": self.swing,
            "vocab": self.vocab,
            "added": list(added),
            "twists": [list(twist) for twist in twists],
        }

    def _every_way(self) -> list["Play"]:
        """This play as each of its ways would lay it, with no more blanks."""
        ways = []
        for laying in self._layer.every_laying(self._word, self._beans, self._blanks):
            ways.append(Play(self._layer, self._word, len(laying[0]), self._blanks, self._level))
            ways[-1]._laying = laying
        return ways

    def _pool_left(self) -> tuple[str, ...]:
        left = list(self._layer.pool.faces)
        for face in self.added:
            if face != BLANK:
                left.remove(face)
        return tuple(left)

    def _lay(self) -> Laying:
        if self._laying is None:
            self._laying = self._layer.lay(self._word, self._beans, self._blanks)
        return self._laying

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Play):
            return NotImplemented
        return self._word == other._word and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.action, self.source, self._word))

    def __str__(self) -> str:
        source = f"{self.source} -> " if self.source else ""
        return f"{self.action} {source}{self.laid}"

    def __repr__(self) -> str:
        return f"<Play {self}, swing {self.swing}>"
