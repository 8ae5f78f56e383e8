"""The cache on disk. An entry is whole and right, or it is as if it were not there.

An entry is a header, a table of contents, and raw sections. Nothing in it is pickled. The table
holds only numbers, text, lists and dicts. It is marshalled, since importing json would slow a hint.

Names and checksums come from the 64-bit SipHash by which Python tells that its bytecode is stale.
hashlib would load OpenSSL, which takes longer than a hint's search. The hash differs from one minor
version of Python to the next, so each has its own entries.
"""

import contextlib
import functools
import marshal
import mmap
import os
import re
import sys
from collections.abc import Iterator, Mapping
from importlib.util import source_hash
from typing import Any, NamedTuple

from .folders import cache_folder

PACKAGE = os.path.dirname(os.path.dirname(__file__))
# These rooms fill no entry, and the others cannot import them, so an edit there outdates nothing.
OUTER_ROOMS = ("answers", "cli", "game", "puzzles", "review", "web")
MOST_BYTES = 2**30

_MAGIC = b"JABUKA\x00\x03"
# The header is the magic, a hash of all the bytes after the hash, and the size of the contents.
_CHECKSUM, _CONTENTS_SIZE = slice(8, 16), slice(16, 20)
_HEADER_SIZE = 20
_MARSHAL_VERSION = 4  # which every supported Python reads
_ALIGN = 64  # a cache line, so that no vector load of a section's start straddles two
# An entry, its draft, a folder of machine code, or the lock for filling that.
_OUR_NAMES = r"[a-z]+-[0-9a-f]{32}(\.bin|\.[0-9a-f]{12}\.tmp|\.lock)?"


class CacheEntry(NamedTuple):
    facts: dict[str, Any]  # small values
    sections: Mapping[str, memoryview]  # large ones, mapped from the file


def key(kind: str, *parts: bytes | str) -> str:
    """The name of the entry that this very code makes from these inputs."""
    inputs = b"".join(
        source_hash(part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part)
        for part in parts
    )
    return f"{kind}-{code_digest().hex()}{source_hash(inputs).hex()}"


@functools.cache
def code_digest(package: str = PACKAGE) -> bytes:
    """A digest of all the code that could fill an entry."""
    return source_hash(sys.byteorder.encode() + b"".join(_file_digests(package, OUTER_ROOMS)))


def _file_digests(folder: str, left_out: tuple[str, ...] = ()) -> Iterator[bytes]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.endswith((".py", ".pyc")):  # An installation may have only its bytecode.
            with open(entry, "rb", buffering=0) as file:
                yield source_hash(file.readall())
        elif entry.is_dir() and entry.name not in ("__pycache__", *left_out):
            yield from _file_digests(entry.path)


def load(name: str) -> CacheEntry | None:
    """The entry, mapped into memory, unless it is absent or damaged."""
    if (root := cache_folder()) is None:
        return None
    path = os.path.join(root, f"{name}.bin")
    try:
        with open(path, "rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):
        return None
    if len(data) < _HEADER_SIZE or data[: _CHECKSUM.stop] != _MAGIC + _checksum(data):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # Pruning goes by the last use.
    return _unpack(name, data)


def store(name: str | None, facts: dict[str, Any], sections: Mapping[str, Any]) -> CacheEntry:
    """Make an entry from buffers. It is saved if it has a name and the folder allows."""
    data = _pack(name, facts, sections)
    if name and (root := cache_folder()):
        with contextlib.suppress(OSError):
            _save(root, name, data)
            if saved := load(name):
                return saved
    entry = _unpack(name, data)
    assert entry is not None
    return entry


def _checksum(data: memoryview) -> bytes:
    return source_hash(data[_CHECKSUM.stop :])


def _aligned(size: int) -> int:
    return -(-size // _ALIGN) * _ALIGN


def _pack(name: str | None, facts: dict[str, Any], sections: Mapping[str, Any]) -> memoryview:
    views = {title: memoryview(section).cast("B") for title, section in sections.items()}
    places, size = {}, 0
    for title, view in views.items():
        places[title] = (size, size + len(view))
        size = _aligned(size + len(view))
    contents = marshal.dumps({"name": name, "facts": facts, "sections": places}, _MARSHAL_VERSION)
    body = _aligned(_HEADER_SIZE + len(contents))
    data = memoryview(mmap.mmap(-1, body + size))
    data[_CONTENTS_SIZE] = len(contents).to_bytes(4, "little")
    data[_HEADER_SIZE : _HEADER_SIZE + len(contents)] = contents
    for title, (start, stop) in places.items():
        data[body + start : body + stop] = views[title]
    data[: _CHECKSUM.stop] = _MAGIC + _checksum(data)
    return data.toreadonly()


def _unpack(name: str | None, data: memoryview) -> CacheEntry | None:
    end = _HEADER_SIZE + int.from_bytes(data[_CONTENTS_SIZE], "little")
    contents = marshal.loads(data[_HEADER_SIZE:end])
    if contents["name"] != name:
        return None
    body = data[_aligned(end) :]
    sections = {title: body[start:stop] for title, (start, stop) in contents["sections"].items()}
    return CacheEntry(contents["facts"], sections)


def _save(root: str, name: str, data: memoryview) -> None:
    make_room(root)
    draft = os.path.join(root, f"{name}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "wb") as file:
            file.write(data)
        os.replace(draft, os.path.join(root, f"{name}.bin"))
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


def make_room(root: str) -> None:
    """Make the cache's folder, and keep only the `MOST_BYTES` of it that were used last."""
    import shutil  # A hint never prunes.

    os.makedirs(root, mode=0o700, exist_ok=True)
    ours = []  # The folder may hold other things.
    for entry in os.scandir(root):
        if re.fullmatch(_OUR_NAMES, entry.name):
            with contextlib.suppress(OSError):  # Another run may have removed it.
                files = files_in(entry.path) if entry.is_dir() else [entry.path]
                ours.append((entry.stat().st_mtime, sum(map(os.path.getsize, files)), entry.path))
    total = 0
    for _, size, path in sorted(ours, reverse=True):
        total += size
        if total > MOST_BYTES:
            with contextlib.suppress(OSError):
                (shutil.rmtree if os.path.isdir(path) else os.remove)(path)


def files_in(folder: str) -> list[str]:
    """Those of its subfolders too, in a fixed order."""
    return sorted(os.path.join(at, name) for at, _, names in os.walk(folder) for name in names)
