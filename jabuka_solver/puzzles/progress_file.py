"""The terminal's progress file. A crash or a second window loses nothing of it."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime

from .. import limits
from ..errors import OptionError, RecordError
from ..game.records import NewerFormat
from ..support.encodings import decode
from ..support.files import FilePath, named, read_file, replacing
from ..support.folders import data_folder
from .progress import (
    Progress,
    imported,
    merged,
    new_cards,
    seen_at,
    with_attempt,
    with_game,
    with_hint,
    with_misses,
    with_solved,
    without_card,
)
from .progress_format import progress_from_text, progress_to_text
from .puzzle import Puzzle

_WHAT = "the progress file"
_LOCK_SECONDS = 30


def usual_path() -> str:
    return os.path.join(data_folder(), "progress.json")


def _or_usual(path: FilePath | None) -> FilePath:
    if path == "":
        raise OptionError(f"the name of {_WHAT} is empty. Name a file.")
    return path or usual_path()


def load(path: FilePath | None = None) -> Progress:
    """A player who has no file yet has no progress."""
    path = _or_usual(path)
    # Windows cannot replace a file that is being read.
    is_shared = sys.platform == "win32" and os.path.exists(os.path.expanduser(path))
    with _locked(path) if is_shared else contextlib.nullcontext():
        return _stored(path)


def add_misses(
    misses: Sequence[Puzzle], path: FilePath | None = None, now: datetime | None = None
) -> int:
    """Make cards of a review's misses, and say how many are new."""
    if not misses:
        return 0
    at = now or datetime.now(UTC)
    before, after = _change(path, at, lambda progress: with_misses(progress, misses, at))
    return new_cards(before, after)


def add_game(
    mark: str, skill: int, path: FilePath | None = None, now: datetime | None = None
) -> tuple[Progress, Progress]:
    """Store the skill that a game showed, and give the progress before and after it."""
    at = now or datetime.now(UTC)
    return _change(path, at, lambda progress: with_game(progress, mark, skill, at))


def add_hint(puzzle: Puzzle, path: FilePath | None = None, now: datetime | None = None) -> Progress:
    """Store that a hint was given, and give the progress after it."""
    at = now or datetime.now(UTC)
    return _change(path, at, lambda progress: with_hint(progress, puzzle, at))[1]


def add_solved(path: FilePath | None = None) -> Progress:
    """Store a right answer that followed a weaker one, and give the progress after it."""
    at = datetime.now(UTC)
    return _change(path, at, lambda progress: with_solved(progress, at))[1]


def add_attempt(
    puzzle: Puzzle,
    result: str,
    path: FilePath | None = None,
    now: datetime | None = None,
    daily: date | None = None,
    difficulty: int | None = None,
) -> Progress:
    """Store how a puzzle went, a due card's or a new one, and give the progress after it."""
    at = now or datetime.now(UTC)
    return _change(
        path, at, lambda progress: with_attempt(progress, puzzle, result, at, daily, difficulty)
    )[1]


def remove_card(puzzle: Puzzle, path: FilePath | None = None) -> Progress:
    """Store that a card is gone for good, and give the progress after it."""
    return _change(path, datetime.now(UTC), lambda progress: without_card(progress, puzzle))[1]


def import_from(source: FilePath, path: FilePath | None = None) -> int:
    """Merge another file into the progress, and say how many of its cards are new."""
    other = _read(source, "Choose a file of progress that Jabuka saved.")
    name, now = named(_WHAT, source), datetime.now(UTC)
    before, after = _change(path, now, lambda progress: imported(progress, other, name))
    return new_cards(before, after)


def export_to(target: FilePath, path: FilePath | None = None) -> int:
    """Copy the progress, and say how many cards the copy has. It keeps what it had before."""
    progress = load(path)
    name = os.path.expanduser(target)
    is_device = os.path.exists(name) and not os.path.isfile(name)
    with contextlib.nullcontext() if is_device else _locked(target):
        copy = None
        if os.path.isfile(name) and os.path.getsize(name):
            copy = _read(target, "Choose another name for the copy.")
            progress = merged(copy, progress)
        if progress != copy:
            _write(target, progress)
    return len(progress.cards)


def _change(
    path: FilePath | None, now: datetime, changed: Callable[[Progress], Progress]
) -> tuple[Progress, Progress]:
    """The progress before and after. Nobody else writes between the two."""
    path = _or_usual(path)
    with _locked(path, make_folder=True):
        stored = _stored(path)
        before = seen_at(stored, now)
        after = seen_at(changed(before), now)
        if after == before:
            return stored, stored
        _write(path, after)
    return stored, after


def _stored(path: FilePath) -> Progress:
    if not os.path.exists(os.path.expanduser(path)):
        return Progress()
    return _read(path, "Mend it, or move it away to start again.")


def _read(path: FilePath, cure: str) -> Progress:
    text = decode(read_file(path, _WHAT, RecordError, limits.PROGRESS_BYTES))
    try:
        return progress_from_text(text, named(_WHAT, path))
    except NewerFormat as cause:
        raise NewerFormat(f"{cause} Upgrade jabuka-solver to open it.") from None
    except RecordError as cause:
        raise RecordError(f"{cause} {cure}") from None


def _write(path: FilePath, progress: Progress) -> None:
    data = progress_to_text(progress).encode()
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def _locked(path: FilePath, make_folder: bool = False) -> Iterator[None]:
    """The system holds the lock, and frees it when a process dies."""
    import filelock

    # The file itself is replaced at each change, so the lock is on one beside it.
    folder, name = os.path.split(os.path.realpath(os.path.expanduser(path)))
    lock = filelock.FileLock(os.path.join(folder, f".{name}.lock"))
    try:
        if make_folder:
            os.makedirs(folder, exist_ok=True)
        os.stat(folder)  # filelock would make it, and hide a slip in the name.
        lock.acquire(timeout=_LOCK_SECONDS)
    except filelock.Timeout:
        raise OptionError(
            f"{named(_WHAT, path)} has been busy for {_LOCK_SECONDS} seconds. "
            "Close the other program that writes it, and try again."
        ) from None
    except OSError as cause:
        raise OptionError(
            f"{named(_WHAT, path)} cannot be written: {cause.strerror}. "
            "Check its name, its folder and the free space."
        ) from None
    try:
        yield
    finally:
        # Only its holder may remove it. Whoever waits then sees that, and locks a new one.
        with contextlib.suppress(OSError):  # On Windows, filelock does it.
            os.remove(lock.lock_file)
        lock.release()
