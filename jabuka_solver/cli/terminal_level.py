"""The player's level, before and after a game in the terminal."""

import contextlib
from datetime import UTC, datetime

from ..errors import JabukaError
from ..hints.engine import Engine
from ..puzzles import progress_file
from ..puzzles.skill import is_users_side, robot_for, shown_game, skill_of
from ..review.grades import Review
from .text.level import change_lines, first_game_lines, suggestion_lines
from .text.terminal import show, wrap


def suggest_robot(playing: str) -> None:
    with contextlib.suppress(JabukaError):  # Damaged progress stops no game. Its review tells.
        progress = progress_file.load()
        skill = skill_of(progress, datetime.now(UTC))
        if progress.samples:
            show(suggestion_lines(playing, robot_for(skill), skill))
        else:
            show(first_game_lines(playing, robot_for(skill)))


def keep_level(engine: Engine, review: Review, path: str | None) -> None:
    """Another side than the user's counts only in a file that was named for it."""
    if not (game := shown_game(engine, review)):
        return
    if path is None and not is_users_side(review):
        show(wrap("This side does not count for your level. To give it one, add --progress FILE."))
        return
    before, after = progress_file.add_game(*game, path)
    if game.mark not in before.samples:
        now = datetime.now(UTC)
        show(change_lines(skill_of(before, now), skill_of(after, now)))
