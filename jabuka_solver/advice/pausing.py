"""Thinking that can pause, for a browser's worker, which nothing can interrupt.

To pause, it raises. To go on, it begins again, and is handed the play-outs that it has done.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")


class PausedError(Exception):
    """Run it again to go on."""


class Pausing:
    """One question, which must ask for the same play-outs each time."""

    def __init__(self, work_between_pauses: int) -> None:
        self._work_between_pauses = work_between_pauses
        self._done: list[Any] = []
        self._asked = self._work = 0

    def run(self, answer: Callable[[], T]) -> T:
        self._asked = self._work = 0
        token = _pausing.set(self)
        try:
            return answer()
        finally:
            _pausing.reset(token)

    def once(self, play: Callable[[], tuple[T, int]]) -> tuple[T, int]:
        if self._asked == len(self._done):
            if self._work >= self._work_between_pauses:
                raise PausedError
            self._done.append(play())
            self._work += self._done[-1][1]
        self._asked += 1
        done: tuple[T, int] = self._done[self._asked - 1]
        return done


_pausing: ContextVar[Pausing | None] = ContextVar("pausing", default=None)


def may_pause(play: Callable[[], tuple[T, int]]) -> tuple[T, int]:
    """`play` gives the result of some play-outs, and their work."""
    pausing = _pausing.get()
    return pausing.once(play) if pausing else play()
