"""The folder that a simulation stores its games in. It never replaces a file."""

import os
import re
from collections.abc import Sequence

from ..errors import OptionError, printable, quoted
from ..support.files import FilePath, named, require_path
from .referee import Game
from .robots import Robot, robots_to_notes
from .storage import save


def file_name(seed: int) -> str:
    return f"seed-{seed}.json"


class GamesFolder:
    def __init__(self, path: FilePath, seeds: range, robots: Sequence[Robot]) -> None:
        """Make the folder, or refuse it before any game is played."""
        require_path(path)
        self._where, folder = named("the folder", path), os.path.expanduser(os.fsdecode(path))
        try:
            os.makedirs(folder, exist_ok=True)
            names = sorted(os.listdir(folder))
        except FileExistsError:
            raise OptionError(f"{quoted(path, 300)} is a file. Name a folder.") from None
        except (OSError, ValueError) as cause:
            reason = getattr(cause, "strerror", None) or cause
            raise OptionError(f"{self._where} cannot be used: {reason}. Name another.") from None
        for name in names:
            if (found := re.fullmatch(r"seed-([0-9]+)\.json", name)) and int(found[1]) in seeds:
                raise self._taken(name)
        self._folder = os.path.abspath(folder)  # A worker may have another current folder.
        self._notes, self.names = {"robots": robots_to_notes(robots)}, _side_names(robots)

    def keep(self, game: Game) -> None:
        path = os.path.join(self._folder, name := file_name(game.seed))
        if os.path.lexists(path):  # Another run has written it since we looked.
            raise self._taken(name)
        game.notes |= self._notes
        save(game, path)

    def _taken(self, name: str) -> OptionError:
        return OptionError(f"{self._where} has {name} already. Choose another folder or seed.")


def _side_names(robots: Sequence[Robot]) -> list[str]:
    """A review asks for a side by its name, so two robots of one name get their places too."""
    names = [printable(str(robot.name))[:28].strip() or "robot" for robot in robots]
    return [
        f"{name} {place}" if names.count(name) > 1 else name for place, name in enumerate(names, 1)
    ]
