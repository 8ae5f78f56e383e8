"""A game as a log of events, with undo. A seeded game and one on a real table are both kept so."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ..errors import OptionError
from ..rules.notation import LaidWord
from ..rules.play import Play
from ..rules.position import Position
from .deal import TieBreak


class Event(NamedTuple):
    """A move that was accepted: a make, take or extend, or in a seeded game agree or tie_word.

    A real table has flips and corrections in place of those two, and it alone uses the last three
    fields. Some of its events have no side.
    """

    side: int | None
    action: str
    laid: LaidWord | None = None
    source: LaidWord | None = None
    owner: int | None = None  # whose word the source was
    overruled: bool = False  # The table allowed this play, though the referee did not.
    bean: str | None = None
    number: int | None = None


def play_event(side: int, play: Play, owner: int | None) -> Event:
    return Event(side, play.action, play.laid, play.source, owner)


class State(NamedTuple):
    """All that an event can change."""

    position: Position
    ending: str | None = None
    agreed: frozenset[int] = frozenset()  # the sides that wait for a flip
    tie_break: TieBreak | None = None  # once a word has been given in it
    too_many: int = 0  # beans that were entered at a real table after none was left face down

    def after_play(self, position: Position) -> "State":
        """A play cancels the agreements so far, and after the final flip it ends the game."""
        return State(position, None if position.face_down else "jabuka", too_many=self.too_many)

    def __deepcopy__(self, _: object) -> "State":
        return self  # It never changes, so the copies of a game can share it.


class GameLog(ABC):
    """`states[n]` is the game after its first n events, and so just before `events[n]`."""

    def __init__(self, start: Position) -> None:
        self.events: list[Event] = []
        self.states = [State(start)]

    @property
    def position(self) -> Position:
        return self.states[-1].position

    @position.setter
    def position(self, position: Position) -> None:
        self.states[-1] = self.states[-1]._replace(position=position)

    @property
    def ending(self) -> str | None:
        """Once play has ended, it is "jabuka" or "no_play"."""
        return self.states[-1].ending

    @property
    def start(self) -> Position:
        """Internal. The table before the first event."""
        return self.states[0].position

    @abstractmethod
    def record(self, event: Event) -> None:
        """Internal. `add` an event, or refuse it and change nothing. No word list is asked."""

    def add(self, event: Event, state: State) -> None:
        """Internal. Log an event that has been judged, and the state that it leads to."""
        self.events.append(event)
        self.states.append(state)

    def undo(self, count: int = 1) -> list[Event]:
        """Internal. Undo the last so many events, and give them in their order."""
        if count > len(self.events):
            raise OptionError("there is nothing to undo.")
        kept = len(self.events) - count
        later = self.events[kept:]
        del self.events[kept:], self.states[kept + 1 :]
        return later

    def restart(self, start: Position) -> None:
        """Internal. Record the same events from another table."""
        events, self.events, self.states = self.events, [], [State(start)]
        for event in events:
            self.record(event)
