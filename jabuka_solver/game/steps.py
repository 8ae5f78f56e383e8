"""Undo and redo at a real table, where one act is one step, however much it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .. import limits
from ..errors import JabukaError, OptionError
from ..rules.position import Position
from .log import Event, GameLog


class Edit(NamedTuple):
    """A change to a game's log: its last events are dropped, and these are recorded."""

    drop: int = 0
    events: tuple[Event, ...] = ()
    start: Position | None = None  # if the sides change, which they do from the start


ONE_EVENT = Edit(drop=1)


class Steps:
    """The edits that undo and redo a game's steps. The next of each is the last in its list."""

    def __init__(self, game: GameLog) -> None:
        self._game = game
        self.undos: list[Edit] = []
        self.redos: list[Edit] = []

    @property
    def next_undo(self) -> Edit | None:
        """A file may have more events than edits. Each of those is a step of its own."""
        if self.undos:
            return self.undos[-1]
        return ONE_EVENT if self._game.events else None

    @contextmanager
    def step(self) -> Iterator[None]:
        """All that is done inside is one step. If any of it is refused, none of it is done."""
        with self._edited() as undos:
            yield
        for undo in undos:
            # A slip among fifty typed beans must not take the other beans with it.
            added = self._game.events[len(self._game.events) - undo.drop :]
            only_flips = undo == Edit(undo.drop) and all(each.action == "flip" for each in added)
            self.undos += [ONE_EVENT] * undo.drop if only_flips else [undo]
            self.redos = []
        del self.undos[: -limits.REAL_EVENTS]

    def undo(self) -> None:
        if self.next_undo is None:
            raise OptionError("there is nothing to undo.")
        self.redos += self._apply(self.next_undo)
        del self.undos[-1:]

    def redo(self) -> None:
        if not self.redos:
            raise OptionError("there is nothing to redo.")
        self.undos += self._apply(self.redos[-1])
        del self.redos[-1]

    def _apply(self, edit: Edit) -> list[Edit]:
        """Its events are judged again, since a stored file may hold anything."""
        game = self._game
        with self._edited() as inverse:
            game.undo(edit.drop)
            if edit.start:
                game.restart(edit.start)
            for event in edit.events:
                game.record(event)
        return inverse

    @contextmanager
    def _edited(self) -> Iterator[list[Edit]]:
        """Afterwards, the list has the edit that reverses what was done, if anything was."""
        game, inverse = self._game, list[Edit]()
        events, states = list(game.events), list(game.states)
        try:
            yield inverse
        except JabukaError:
            game.events, game.states = events, states
            raise
        kept = 0
        while kept < min(len(events), len(game.events)) and events[kept] == game.events[kept]:
            kept += 1
        start = None if states[0].position == game.start else states[0].position
        edit = Edit(len(game.events) - kept, tuple(events[kept:]), start)
        if edit != Edit():
            inverse.append(edit)
