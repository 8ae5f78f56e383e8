"""The practice games that the server holds in memory."""

import contextlib
import threading
from collections import OrderedDict
from collections.abc import Iterator

from fastapi import HTTPException

from ..answers.practice import Practice

MOST_GAMES = 100


class HeldGames:
    """The games that were used last. An older one is forgotten."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, tuple[Practice, threading.Lock]] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, practice: Practice) -> None:
        with self._lock:
            self._games[practice.id] = practice, threading.Lock()
            if len(self._games) > MOST_GAMES:
                self._games.popitem(last=False)

    @contextlib.contextmanager
    def using(self, game_id: str) -> Iterator[Practice]:
        """A game, for one request at a time."""
        with self._lock:
            if game_id not in self._games:
                raise HTTPException(404, "That game is no longer held. Start a new one.")
            self._games.move_to_end(game_id)
            practice, lock = self._games[game_id]
        with lock:
            yield practice
