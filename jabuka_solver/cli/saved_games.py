"""The files that `jabuka play` keeps its games in, and opening one again."""

import argparse
import glob
import os
import time

from ..errors import OptionError, RecordError, printable
from ..game import Game, save
from ..game.real_game import RealGame
from ..game.storage import load_any_game
from ..hints.engine import Engine
from ..solver import engine_of
from ..support.folders import data_folder
from . import options
from .text.terminal import note


def new_path(seed: int) -> str:
    name = f"game-{time.strftime('%Y%m%d-%H%M%S')}-{seed}-{os.getpid()}.json"
    try:
        os.makedirs(data_folder(), exist_ok=True)
    except OSError:
        return name  # With no home, the current folder must do.
    return os.path.join(data_folder(), name)


def latest_path() -> str:
    if not (games := glob.glob(os.path.join(glob.escape(data_folder()), "game-*.json"))):
        raise RecordError("there is no saved game yet. Name its file, or start a new one.")
    return max(games, key=os.path.getmtime)


def open_game(args: argparse.Namespace, path: str) -> tuple[Game | RealGame, Engine]:
    """Its moves were legal under its own beans and house rules, so no option may change those."""
    solver, given = options.make_solver(args), options.chosen(args)
    game, engine = load_any_game(path, solver, given)
    own, asked = _rules_of(engine), _rules_of(engine_of(solver))
    for name in own:
        if name in given and asked[name] != own[name]:
            typed = getattr(args, name) is not None
            option = options.option_for(name, given[name])
            cure = f"Drop {option}" if typed else f"Drop --settings, or its key for {option}"
            raise OptionError(f"a stored game keeps its own beans and house rules. {cure}.")
    return game, engine


def _rules_of(engine: Engine) -> dict[str, object]:
    beans = [(kind.faces, kind.in_bag) for kind in engine.bean_set.kinds], engine.bean_set.blanks
    return engine.rules._asdict() | {"bean_set": beans}


class SaveFile:
    """Where one game is saved after each move. A fault here never stops the game."""

    def __init__(self, path: str, holds_the_game: bool = False) -> None:
        self.path = path
        self.up_to_date = True
        self._last_written = self._size_and_time() if holds_the_game else None

    def begin(self, game: Game) -> None:
        """A game that is only opened stays as it is."""
        if self._last_written is None:
            self.write(game)

    def write(self, game: Game) -> None:
        if self._last_written and self._size_and_time() not in (self._last_written, None):
            stem, _ = os.path.splitext(self.path)
            self.path = f"{stem}-{os.getpid()}.json"
            note(f"another game has written to the file. This one goes to {printable(self.path)}.")
        try:
            save(game, self.path)
        except OptionError as error:
            if self.up_to_date:
                note(f"{error} The game goes on unsaved.")
            self.up_to_date = False
        else:
            self._last_written, self.up_to_date = self._size_and_time(), True

    def _size_and_time(self) -> tuple[int, int] | None:
        try:
            status = os.stat(os.path.expanduser(self.path))
        except OSError:
            return None
        return status.st_size, status.st_mtime_ns
