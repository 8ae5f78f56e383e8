"""Reading and writing users' files, with a clear error for each way that can fail."""

import contextlib
import io
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from typing import Any, BinaryIO, TypeAlias

from ..errors import JabukaError, LimitError, OptionError, printable, quoted

FilePath: TypeAlias = str | os.PathLike[str]

_DRAFT = r"\.jabuka-[0-9a-f]{12}\.tmp"
_LONGEST_PAUSE = 3600  # seconds. A younger draft may be another run's, still being written.
_OPEN_FILES = "/proc/self/fd"


def require_path(path: object) -> None:
    if not isinstance(path, str | bytes | os.PathLike):
        raise OptionError(f"{quoted(path)} is not a file's name. Check the order of the arguments.")


def named(what: str, path: FilePath) -> str:
    """How a message refers to a file."""
    return f"{what} {quoted(os.fspath(path), 300)}"


def opened(path: FilePath, what: str, error: type[JabukaError]) -> BinaryIO:
    """A file to read, or `error` with the reason. `what` is such as "the word list"."""
    name = named(what, path)
    try:
        return open(os.path.expanduser(path), "rb")
    except FileNotFoundError:
        raise error(f"{name} does not exist. Check its name and folder.") from None
    except (OSError, ValueError) as cause:
        if os.path.isdir(path):
            raise error(f"{name} is a folder. Name a file in it.") from None
        reason = getattr(cause, "strerror", None) or cause
        raise error(f"{name} cannot be read: {reason}. Check the file.") from None


def read_file(path: FilePath, what: str, error: type[JabukaError], most: int) -> bytes:
    name = named(what, path)
    with opened(path, what, error) as file:
        try:
            status = os.fstat(file.fileno())
            size = status.st_size if stat.S_ISREG(status.st_mode) else 0
            if size > most:
                raise too_large(name, most)
            return file.read(size) if size else read_stream(file, name, most)
        except OSError as cause:
            raise error(f"{name} cannot be read: {cause.strerror}. Check the file.") from None


def read_stream(stream: BinaryIO, name: str, most: int) -> bytes:
    """All of a stream that may never end."""
    data = io.BytesIO()
    while chunk := stream.read(2**20):
        if data.tell() + len(chunk) > most:
            raise too_large(name, most)
        data.write(chunk)
    return data.getvalue()


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    refuse_protected(path)
    target = os.path.realpath(os.path.expanduser(path))
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".jabuka-{os.urandom(6).hex()}.tmp")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # A pipe or a device cannot be replaced.
                yield device
            return
        remove_drafts(folder, _LONGEST_PAUSE)
        with _drafting(draft) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except BrokenPipeError:
        raise
    except OSError as cause:
        raise OptionError(
            f"{named('the file', path)} cannot be written: {cause.strerror}. "
            "Check its name, its folder and the free space."
        ) from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


@contextlib.contextmanager
def _drafting(draft: str) -> Iterator[BinaryIO]:
    """Where the system allows, the file has no name until it is whole, so a kill leaves nothing."""
    nameless = None
    if sys.platform == "linux" and os.path.isdir(_OPEN_FILES):
        with contextlib.suppress(OSError):
            nameless = os.open(os.path.dirname(draft), os.O_TMPFILE | os.O_WRONLY, 0o666)
    with open(draft if nameless is None else nameless, "xb") as file:
        yield file
        if nameless is not None:
            # Only with a folder's number does Python follow the link. An absolute path ignores it.
            os.link(f"{_OPEN_FILES}/{nameless}", draft, src_dir_fd=nameless)


def remove_drafts(folder: FilePath, seconds_old: float = -float("inf")) -> None:
    """Remove what a killed run left half written."""
    with contextlib.suppress(OSError):
        for name in filter(re.compile(_DRAFT).fullmatch, os.listdir(folder)):
            if time.time() - os.path.getmtime(draft := os.path.join(folder, name)) > seconds_old:
                os.remove(draft)


def is_protected(path: FilePath) -> bool:
    """The system would let such a file be replaced, since that writes only to its folder."""
    name = os.path.expanduser(path)
    return os.path.isfile(name) and not (os.access(name, os.W_OK) and os.stat(name).st_mode & 0o222)


def refuse_protected(path: FilePath) -> None:
    if is_protected(path):
        raise OptionError(
            f"{named('the file', path)} is write-protected. Allow writing to it, or name another."
        )


def too_large(name: str, most: int) -> LimitError:
    return LimitError(f"{name} is past the limit of {most // 2**20} MB. Use a smaller one.")


def parse_toml(text: str, name: str, error: type[JabukaError], cure: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as cause:
        raise error(f"{name} is not valid TOML: {printable(str(cause))}.\n{cure}") from None
