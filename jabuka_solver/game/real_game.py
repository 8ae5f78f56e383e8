"""A game on a real table, followed as it is played. It has no seed, so each flip is an event."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from .. import limits
from ..errors import LimitError, OptionError
from ..rules.beans import BeanSet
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
from .calls import IllegalMove, best_meaning, call_for
from .deal import leaders
from .log import Event, GameLog, State
from .overruling import judge_of_beans, overrule
from .steps import Edit, Steps
from .word_origin import WordOrigin

T = TypeVar("T")

_NO_WORD = LaidWord(())


def empty_table(names: Sequence[str], bean_set: BeanSet) -> Position:
    """Each side has its blanks, and no bean has been entered."""
    if not 2 <= len(names) <= limits.PLAYERS:
        raise OptionError(f"a game has 2 to {limits.PLAYERS} sides.")
    blanks = share_blanks([1] * len(names), bean_set)
    return Position(told_apart(names), (), (), blanks, sum(bean_set.bag))


class RealGame(GameLog):
    """It judges only the beans. Whether a word counts is settled before its play is recorded."""

    def __init__(self, bean_set: BeanSet, start: Position) -> None:
        limit_laid_words(len(start.words))
        super().__init__(read_position(start, bean_set))
        self._bean_set, self._judge = bean_set, judge_of_beans(bean_set)
        self.steps = Steps(self)

    @property
    def winners(self) -> tuple[int, ...]:
        """Several are tied, and play their tie-break on the table."""
        return leaders(self.position.scores) if self.ending else ()

    def record(self, event: Event) -> None:
        if len(self.events) >= limits.REAL_EVENTS:
            raise LimitError(
                f"the game is past the limit of {limits.REAL_EVENTS:,} moves. Start a new one."
            )
        if event.side is not None:
            self.position.require_side(event.side)
        state = self._played(event) if event.action in ACTIONS else self._changed(event)
        limit_laid_words(len(state.position.words))
        if len(state.position.pool) > limits.POOL_BEANS:
            raise too_many_beans()
        self.add(event, state)

    def name_sides(self, names: Sequence[str]) -> None:
        """Rename the sides, and add any more. It is no event, so it holds from the start."""
        start, dealt = self.start, empty_table(names, self._bean_set)
        if (more := len(names) - len(start.names)) < 0:
            raise OptionError("a side cannot leave a game. Undo its joining, or start a new game.")
        blanks = start.blanks
        as_dealt = share_blanks([1] * len(blanks), self._bean_set)
        if all(state.position.blanks == as_dealt for state in self.states):
            blanks = dealt.blanks
        else:  # Some are spent, so a new side gets its share only from those that are left over.
            spare = self._bean_set.blanks - _blanks_in_game(self.position)
            share = dealt.blanks[0]
            blanks += tuple(max(0, min(share, spare - share * n)) for n in range(more))
        self.restart(start._replace(names=dealt.names, blanks=blanks))

    def with_beans(self, bean_set: BeanSet) -> "RealGame":
        """The same game, with another bag. It is refused if a play needs a twist that is gone.

        The beans face down follow the bag's size, unless the game is over, or then would be.
        """
        more = sum(bean_set.bag) - sum(self._bean_set.bag)
        if more and not self.ending and not self._has_own_face_down():
            with suppress(IllegalMove):
                return self._replayed(bean_set, more)
        return self._replayed(bean_set, 0)

    def _has_own_face_down(self) -> bool:
        """Whether it began with another number of beans than the bag has, as a link's table may."""
        return self.start.face_down != max(0, sum(self._bean_set.bag) - len(self.start.lettered))

    def _replayed(self, bean_set: BeanSet, more: int) -> "RealGame":
        def resized(start: Position) -> Position:
            return start._replace(face_down=max(0, start.face_down + more))

        def edits(old: list[Edit]) -> list[Edit]:
            return [edit._replace(start=edit.start and resized(edit.start)) for edit in old]

        game = RealGame(bean_set, resized(self.start))
        for event in self.events:
            game.record(event)
        game.steps.undos = edits(self.steps.undos)
        if bean_set.same_faces_as(self._bean_set):  # A play to redo may need a twist that is gone.
            game.steps.redos = edits(self.steps.redos)
        return game

    def restart(self, start: Position) -> None:
        super().restart(read_position(start, self._bean_set))

    def correct(self, side: int, old: LaidWord, new: LaidWord) -> None:
        """A word lies in other beans than were entered. The pool gets only those that it gave."""
        word, position = self._word(old, side), self.position
        origin = WordOrigin(self, word, self._bean_set)
        in_pool = not overrule(position, new, word, self._bean_set).missing
        # A typed word takes only a double from the pool, since no other is like it.
        may_use_pool = not origin.was_typed or len(new.faces) < len(old.faces)
        if origin.was_played or (in_pool and may_use_pool):
            self.record(Event(side, "lay_again", new, old))
            return
        self.record(Event(side, "put", new, old))
        for each, held in enumerate(origin.blanks_if_laid(new)):
            if held != position.blanks[each]:
                self.record(Event(each, "blanks", number=held))

    def require_playing(self) -> None:
        if self.ending:
            raise IllegalMove("The game is over. To go on with it, undo its end.")

    def _played(self, event: Event) -> State:
        self.require_playing()
        position, side, laid = self.position, event.side, event.laid
        assert side is not None and laid is not None
        old = self._word(event.source, event.owner) if event.source else None
        if event.overruled:
            past = (*old.past, old.laid.word) if old else ()
            spent = len(laid.blanks) - (len(old.laid.blanks) if old else 0)
            held = min(limits.BLANKS, max(0, position.blanks[side] - spent))
            state = self._exchanged(
                old, TableWord(laid, side, past), _with(position.blanks, side, held)
            )
            return state.after_play(state.position)
        if old and (old.owner == side) != (event.action == "extend"):
            raise IllegalMove("A side takes only an opponent's word, and extends only its own.")
        (play, owner), _ = best_meaning(position, side, call_for(event), self._judge, event.owner)
        return self.states[-1].after_play(position.after(side, play, owner=owner))

    def _exchanged(
        self, old: TableWord | None, new: TableWord | None, blanks: tuple[int, ...]
    ) -> State:
        """One word takes another's place, and the pool makes up the difference."""
        position, laid = self.position, new.laid if new else _NO_WORD
        beans = overrule(position, laid, old, self._bean_set)
        after = position._replace(
            pool=beans.pool + beans.left_over,
            words=_without(position.words, old) + ((new,) if new else ()),
            blanks=blanks,
        )
        return self._entered(len(beans.missing), after)

    def _changed(self, event: Event) -> State:
        position = self.position
        match event:
            case Event(action="flip", bean=str(bean)):
                state = self._entered(1, position._replace(pool=(*position.pool, bean)))
                return state._replace(ending=None)
            case Event(action="remove", bean=bean):
                if bean not in position.pool:
                    raise IllegalMove(f"The pool has no {bean}.")
                return self._entered(-1, position._replace(pool=_without(position.pool, bean)))
            case Event(int(side), "lay_again" | "put_back", laid, LaidWord() as source):
                word = self._word(source, side)
                blanks = WordOrigin(self, word, self._bean_set).blanks_if_laid(laid or _NO_WORD)
                return self._exchanged(word, word._replace(laid=laid) if laid else None, blanks)
            case Event(int(side), "give_back", LaidWord() as laid, LaidWord() as source, owner):
                word = self._word(source, owner)
                blanks = WordOrigin(self, word, self._bean_set).blanks_if_laid(laid)
                return self._exchanged(word, TableWord(laid, side, word.past[:-1]), blanks)
            case Event(int(side), "give", source=LaidWord() as source, owner=owner):
                word = self._word(source, owner)
                words = (*_without(position.words, word), word._replace(owner=side))
                blanks = WordOrigin(self, word, self._bean_set).blanks_if_given(side)
                return self._entered(0, position._replace(words=words, blanks=blanks))
            case Event(int(side), "put" | "lift", laid, source):
                # These beans were never in the pool, so they count as face down once they go.
                old = self._word(source, side) if source else None
                words, count = _without(position.words, old), -len(old.laid.lettered) if old else 0
                if laid:
                    words += (TableWord(laid, side, old.past if old else ()),)
                    count += len(laid.lettered)
                return self._entered(count, position._replace(words=words))
            case Event(int(side), "blanks", number=number):
                blanks = _with(position.blanks, side, read_blanks("blanks", number))
                return self._entered(0, position._replace(blanks=blanks))
            case Event(action="face_down", number=int(number)):
                return State(position._replace(face_down=min(number, limits.POOL_BEANS)))
        self.require_playing()
        return self.states[-1]._replace(ending="no_play")

    def _entered(self, count: int, position: Position) -> State:
        """The state with this position, which shows so many more beans than the last."""
        left = position.face_down - self.states[-1].too_many - count
        return State(position._replace(face_down=max(0, left)), self.ending, too_many=max(0, -left))

    def _word(self, laid: LaidWord, owner: int | None) -> TableWord:
        for word in self.position.words:
            if (word.laid, word.owner) == (laid, owner):
                return word
        raise IllegalMove(f"That side has no word {laid} on the table.", "no_such_word")


def withdrawn_plays(events: list[Event]) -> Iterator[int]:
    """The places of the plays that a real table found to be another side's, or no plays at all."""
    played_at: dict[object, int | None] = {}  # by word and owner
    for place, event in enumerate(events):
        owner = event.side if event.owner is None else event.owner
        earlier = played_at.pop((event.source, owner), None)
        if earlier is not None and event.action in ("give", "give_back", "put_back", "lift"):
            yield earlier
        elif event.laid:
            played_at[event.laid, event.side] = place if event.action in ACTIONS else earlier


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """A call is entered by its side's name, so no two may be alike."""
    checked = read_names(names, len(names))
    if len({name.casefold() for name in checked}) < len(checked):
        raise OptionError("two sides have the same name. Give each its own.")
    return checked


def _blanks_in_game(position: Position) -> int:
    return sum(position.blanks) + sum(len(word.laid.blanks) for word in position.words)


def _with(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _without(items: tuple[T, ...], item: T | None) -> tuple[T, ...]:
    """All but the first of the items that equal this one."""
    left = list(items)
    if item is not None:
        left.remove(item)
    return tuple(left)
