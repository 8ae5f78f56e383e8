"""The player's level, before and after a game in the terminal."""

import contextlib
from datetime import UTC, datetime

from ..errors import JabukaError
from ..hints.engine import Engine
from ..puzzles import progress_file
from ..puzzles.skill import robot_for, shown_game, skill_of
from ..review.grades import Review
from .text.level import change_lines, suggestion_lines
from .text.terminal import show


def suggest_robot(playing: str) -> None:
    with contextlib.suppress(JabukaError):  # Damaged progress stops no game. Its review tells.
        skill = skill_of(progress_file.load(), datetime.now(UTC))
        show(suggestion_lines(playing, robot_for(skill), skill))


def keep_level(engine: Engine, review: Review, path: str | None) -> None:
    if game := shown_game(engine, review):
        before, after = progress_file.add_game(*game, path)
        if game.mark not in before.samples:
            now = datetime.now(UTC)
            show(change_lines(skill_of(before, now), skill_of(after, now)))
