"""A game on a real table, followed as it is played. It has no seed, so each flip is an event."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from .. import limits
from ..errors import LimitError, OptionError
from ..rules.beans import BeanSet
from ..rules.judge import Call
from ..rules.notation import LaidWord, read_blanks, too_many_beans
from ..rules.play import ACTIONS
from ..rules.position import (
    Position,
    TableWord,
    limit_laid_words,
    read_names,
    read_position,
    share_blanks,
)
from .calls import rulings
from .overruling import judge_of_beans, shift
from .referee import IllegalMove

T = TypeVar("T")

# The fields that each action needs. docs/reference/files.md says what each does.
NEEDS = {
    "flip": ("bean",),
    "make": ("side", "laid"),
    "take": ("side", "laid", "source", "owner"),
    "extend": ("side", "laid", "source", "owner"),
    "end": (),
    "remove": ("bean",),
    "put": ("side", "laid"),
    "lift": ("side", "source"),
    "blanks": ("side", "number"),
    "face_down": ("number",),
}
MAY_HAVE = {"put": ("source",)} | dict.fromkeys(ACTIONS, ("overruled",))


class RealEvent(NamedTuple):
    """Something that happened at the table, or a correction to what was entered."""

    action: str
    side: int | None = None
    laid: LaidWord | None = None
    source: LaidWord | None = None
    owner: int | None = None  # whose word the source was
    overruled: bool = False  # The table allowed this play, though the referee did not.
    bean: str | None = None
    number: int | None = None


class _State(NamedTuple):
    position: Position
    unseen: int  # the face-down beans, which is below 0 if more were entered than the bag holds
    ending: str | None = None


def empty_table(names: Sequence[str], bean_set: BeanSet) -> Position:
    """Each side has its blanks, and no bean has been entered."""
    if not 2 <= len(names) <= limits.PLAYERS:
        raise OptionError(f"a game has 2 to {limits.PLAYERS} sides.")
    blanks = share_blanks([1] * len(names), bean_set)
    return Position(_told_apart(names), (), (), blanks, sum(bean_set.bag))


class RealGame:
    """It judges only the beans. Whether a word counts is settled before its play is recorded.

    An event that it refuses changes nothing.
    """

    def __init__(self, bean_set: BeanSet, start: Position) -> None:
        limit_laid_words(len(start.words))
        self.start = read_position(start, bean_set)
        self.events: list[RealEvent] = []
        self.undone: list[RealEvent] = []  # The last of these is the first to be redone.
        self._bean_set, self._judge = bean_set, judge_of_beans(bean_set)
        self._states = [_State(self.start, self.start.face_down)]

    @property
    def position(self) -> Position:
        state = self._states[-1]
        return state.position._replace(names=self.start.names, face_down=max(0, state.unseen))

    @property
    def too_many(self) -> int:
        """The beans that were entered after none was left face down."""
        return max(0, -self._states[-1].unseen)

    @property
    def ending(self) -> str | None:
        """Once the game is over, it is "jabuka" or "no_play"."""
        return self._states[-1].ending

    @property
    def winners(self) -> tuple[int, ...]:
        """Several are tied, and play their tie-break on the table."""
        scores = self.position.scores
        leaders = (side for side, score in enumerate(scores) if score == max(scores))
        return tuple(leaders) if self.ending else ()

    def record(self, event: RealEvent) -> None:
        self._add(event)
        self.undone = []

    def undo(self) -> RealEvent:
        if not self.events:
            raise OptionError("there is nothing to undo.")
        self._states.pop()
        self.undone.append(self.events.pop())
        return self.undone[-1]

    def redo(self) -> RealEvent:
        if not self.undone:
            raise OptionError("there is nothing to redo.")
        self._add(self.undone[-1])
        return self.undone.pop()

    def rename(self, side: int, name: str) -> None:
        self.start.require_side(side)
        names = _with(self.start.names, side, name)
        self.start = self.start._replace(names=_told_apart(names))

    def require_playing(self) -> None:
        if self.ending:
            raise IllegalMove("The game is over. To go on with it, undo its end.")

    def _add(self, event: RealEvent) -> None:
        if len(self.events) >= limits.REAL_EVENTS:
            raise LimitError(
                f"the game is past the limit of {limits.REAL_EVENTS:,} moves. Start a new one."
            )
        if event.side is not None:
            self.start.require_side(event.side)
        state = self._played(event) if event.action in ACTIONS else self._changed(event)
        limit_laid_words(len(state.position.words))
        if len(state.position.pool) > limits.POOL_BEANS:
            raise too_many_beans()
        self._states.append(state)
        self.events.append(event)

    def _played(self, event: RealEvent) -> _State:
        assert event.side is not None and event.laid is not None
        self.require_playing()
        position, unseen, _ = self._states[-1]
        old = self._word(event.source, event.owner) if event.source else None
        if event.overruled:
            position, missing = self._overruled(position, event.side, event.laid, old)
            return _after_a_play(position, unseen - missing)
        call = Call(event.laid.word, event.action, source=event.source, spelled=event.laid)
        ruled = rulings(position, event.side, call, self._judge, event.owner)
        if not ruled:
            raise IllegalMove("A side takes only an opponent's word, and extends only its own.")
        if not (verdict := ruled[0].verdict):
            raise IllegalMove(verdict.reason or "", verdict.reason_code or "")
        return _after_a_play(position.after(event.side, verdict, owner=event.owner), unseen)

    def _overruled(
        self, position: Position, side: int, laid: LaidWord, old: TableWord | None
    ) -> tuple[Position, int]:
        """The position after the play, and how many of its beans had not been entered."""
        moved = shift(position, laid, old, self._bean_set)
        spent = len(laid.blanks) - (len(old.laid.blanks) if old else 0)
        held = min(limits.BLANKS, max(0, position.blanks[side] - spent))
        new = TableWord(laid, side, (*old.past, old.laid.word) if old else ())
        after = position._replace(
            pool=moved.pool + moved.left_over,
            words=(*_without(position.words, old), new),
            blanks=_with(position.blanks, side, held),
        )
        return after, len(moved.missing)

    def _changed(self, event: RealEvent) -> _State:
        position, unseen, ending = self._states[-1]
        match event:
            case RealEvent("flip", bean=str(bean)):
                return _State(position._replace(pool=(*position.pool, bean)), unseen - 1)
            case RealEvent("remove", bean=bean):
                if bean not in position.pool:
                    raise IllegalMove(f"The pool has no {bean}.")
                position = position._replace(pool=_without(position.pool, bean))
                return _State(position, unseen + 1, ending)
            case RealEvent("put" | "lift", int(side), laid, source):
                # These correct a word, so they leave the pool and the blanks alone.
                old = self._word(source, side) if source else None
                words = _without(position.words, old)
                if laid:
                    words += (TableWord(laid, side, old.past if old else ()),)
                unseen += len(source.lettered if source else ()) - len(
                    laid.lettered if laid else ()
                )
                return _State(position._replace(words=words), unseen, ending)
            case RealEvent("blanks", int(side), number=number):
                blanks = _with(position.blanks, side, read_blanks("blanks", number))
                return _State(position._replace(blanks=blanks), unseen, ending)
            case RealEvent("face_down", number=int(number)):
                return _State(position, min(number, limits.POOL_BEANS))
        self.require_playing()
        return _State(position, unseen, "no_play")

    def _word(self, laid: LaidWord, owner: int | None) -> TableWord:
        for word in self._states[-1].position.words:
            if (word.laid, word.owner) == (laid, owner):
                return word
        raise IllegalMove(f"That side has no word {laid} on the table.", "no_such_word")


def _after_a_play(position: Position, unseen: int) -> _State:
    return _State(position, unseen, None if unseen > 0 else "jabuka")


def _told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """A call is entered by its side's name, so no two may be alike."""
    checked = read_names(names, len(names))
    if len({name.casefold() for name in checked}) < len(checked):
        raise OptionError("two sides have the same name. Give each its own.")
    return checked


def _with(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _without(items: tuple[T, ...], item: T | None) -> tuple[T, ...]:
    """All but the first of the items that equal this one."""
    left = list(items)
    if item is not None:
        left.remove(item)
    return tuple(left)
