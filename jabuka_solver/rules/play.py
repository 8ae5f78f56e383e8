"""One make, take or extension."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from ..errors import require_type
from ..names import ActionName, VocabName
from .beans import BLANK, BeanSet
from .house import HouseRules
from .laying import BeansAtHand
from .notation import LaidWord, Pool
from .pandas_rows import Columns
from .twists import AddedAndTwists, Twist, changed_blanks, own_blanks

ACTIONS = ("make", "take", "extend")
_COLUMNS = "action word laid source beans blanks swing vocab added twists"
_WHOSE = {"make": "make", "take": "take their", "extend": "extend your"}

# It is given each part of a play's wording, with its role: word, verb, bean, twist or blank.
Marker = Callable[[str, str], str]


def _unmarked(text: str, _role: str) -> str:
    return text


def times(items: Iterable[str]) -> list[str]:
    return [item if n == 1 else f"{item}×{n}" for item, n in Counter(items).items()]


def swing(action: str, beans: int, old_beans: int) -> int:
    """What a play adds to the player's lead."""
    return beans - old_beans if action == "extend" else beans + old_beans


class Play:
    """A legal play. Its beans are laid out when they are first asked for."""

    __slots__ = ("_added_and_twists", "_at_hand", "_beans", "_blanks", "_laid", "_vocab", "_word")
    __dataclass_fields__ = Columns(_COLUMNS)
    __dataclass_params__ = Columns(_COLUMNS)

    def __init__(
        self,
        at_hand: BeansAtHand,
        word: str,
        beans: int,
        blanks: int,
        vocab: str,
        laid: LaidWord | None = None,
        added_and_twists: AddedAndTwists | None = None,
    ) -> None:
        self._at_hand = at_hand
        self._word = word
        self._beans = beans
        self._blanks = blanks
        self._vocab = vocab
        self._laid = laid
        self._added_and_twists = added_and_twists

    @property
    def action(self) -> ActionName:
        return self._at_hand.action  # type: ignore[return-value]  # A cast would cost a call.

    @property
    def word(self) -> str:
        return self._word

    @property
    def source(self) -> LaidWord | None:
        """The word that is taken or extended."""
        return self._at_hand.source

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
        action, source = self._at_hand.action, self._at_hand.source
        return swing(action, self._beans, 0 if source is None else len(source.faces))

    @property
    def vocab(self) -> VocabName:
        """The smallest vocabulary that has the word."""
        return self._vocab  # type: ignore[return-value]

    @property
    def laid(self) -> LaidWord:
        if self._laid is None:
            self._laid = self._at_hand.lay(self._word, self._beans, self._blanks)
        return self._laid

    @property
    def added(self) -> tuple[str, ...]:
        """The beans to pick up, by the faces typed, with "?" for a blank."""
        added, _ = self._find_beans()
        return added

    @property
    def twists(self) -> tuple[Twist, ...]:
        """The old face and the new face of each bean to turn."""
        _, twists = self._find_beans()
        return twists

    @property
    def sentence(self) -> str:
        """The line that the terminal prints: the swing, the play, and how to lay it."""
        return self.line()

    def to_dict(self) -> dict[str, Any]:
        """The play as it stands in JSON output."""
        (added, twists), source = self._find_beans(), self._at_hand.source
        return {
            "action": self._at_hand.action,
            "word": self._word,
            "laid": str(self.laid),
            "from": None if source is None else str(source),
            "beans": self._beans,
            "blanks": self._blanks,
            "swing": self.swing,
            "vocab": self._vocab,
            "added": list(added),
            "twists": list(map(list, twists)),
        }

    @property
    def pool(self) -> Pool:
        """Internal. The pool that the play was found in."""
        return self._at_hand.pool

    @property
    def bean_set(self) -> BeanSet:
        """Internal."""
        return self._at_hand.bean_set

    def line(self, owner: str | None = None) -> str:
        """Internal. `owner` names the opponent whose word is taken."""
        return f"{self.swing:+}  {self.what(owner)}  {self.how()}"

    def what(self, owner: str | None = None, mark: Marker = _unmarked) -> str:
        """Internal. The action, whose word it is played on, and the new word."""
        source = f"{self.source} → " if self.source else ""
        action = f"take {owner}'s" if owner else _WHOSE[self.action]
        return f"{action} {source}{mark(str(self.laid), 'word')}"

    def how(self, mark: Marker = _unmarked) -> str:
        """Internal. The beans to pick up, the beans to turn, and the letters for the blanks."""
        laid, source = self.laid, self.source
        own = [laid.faces[place] for place in own_blanks(laid, source)]
        blanks = "blanks as" if len(own) > 1 else "blank as"
        steps = [
            ("add" if source else "use", "bean", [face for face in self.added if face != BLANK]),
            ("twist", "twist", times(f"{old}→{new}" for old, new in self.twists)),
            (f"your {blanks}" if source else blanks, "blank", own),
            *(("old blank as", "blank", [letter]) for _, letter in changed_blanks(laid, source)),
        ]
        worded = (
            mark(f"{verb} ", "verb") + " ".join(mark(part, role) for part in parts)
            for verb, role, parts in steps
            if parts
        )
        return ", ".join(worded) or "rearrange"

    def pool_left(self) -> list[str]:
        """Internal. The faces that stay in the pool."""
        left = list(self.pool.faces)
        for face in self.added:
            if face != BLANK:
                left.remove(face)
        return left

    def every_way(self) -> list["Play"]:
        """Internal. This play as each of its ways would lay it, with no more blanks."""
        return [
            Play(self._at_hand, self._word, len(laid), self._blanks, self._vocab, laid)
            for laid in self._at_hand.every_laying(self._word, self._beans, self._blanks)
        ]

    def _find_beans(self) -> AddedAndTwists:
        if self._added_and_twists is None:
            self._added_and_twists = self._at_hand.added_and_twists(self.laid)
        return self._added_and_twists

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


def laid_play(
    action: str,
    source: LaidWord | None,
    pool: Pool,
    laid: LaidWord,
    bean_set: BeanSet,
    rules: HouseRules,
    vocab: str,
) -> Play:
    """The play that lays a word just so. The caller knows that it is legal."""
    at_hand = BeansAtHand(action, source, pool, bean_set, rules)
    spent = len(laid.blanks) - (0 if source is None else len(source.blanks))
    return Play(at_hand, laid.word, len(laid.faces), spent, vocab, laid)


def require_play(play: object) -> None:
    require_type(play, Play, "Pass one of the plays that were listed, such as solve(...)[0].")
