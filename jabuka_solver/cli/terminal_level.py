"""The player's level, before and after a game in the terminal."""

import contextlib
from datetime import UTC, datetime

from ..errors import JabukaError
from ..puzzles import progress_file
from ..puzzles.skill import robot_for, skill_of
from .text.level import suggestion_lines
from .text.terminal import show


def suggest_robot(playing: str) -> None:
    with contextlib.suppress(JabukaError):  # Damaged progress stops no game. Its review tells.
        skill = skill_of(progress_file.load(), datetime.now(UTC))
        show(suggestion_lines(playing, robot_for(skill), skill))
