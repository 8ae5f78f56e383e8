"""The cache on disk. An entry is whole and right, or it is as if it were not there.

An entry is a header, a table of contents, and raw sections. Nothing in it is pickled. The table
holds only numbers, text, lists and dicts. It is marshalled, since importing json would slow a hint.

Names and checksums come from the 64-bit SipHash by which Python tells that its bytecode is stale.
hashlib would load OpenSSL, which takes longer than a hint's search. The hash differs from one minor
version of Python to the next, so each has its own entries.
"""

import contextlib
import marshal
import mmap
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Mapping
from importlib.util import source_hash
from typing import Any, BinaryIO, NamedTuple

from .code_digest import code_digest
from .folders import cache_folder

_MAGIC = b"JABUKA\x00\x03"
# The header is the magic, a hash of all the bytes after the hash, and the size of the contents.
_CHECKSUM, _CONTENTS_SIZE = slice(8, 16), slice(16, 20)
_HEADER_SIZE = 20
_MARSHAL_VERSION = 4  # which every supported Python reads
_ALIGN = 64  # a cache line, so that no vector load of a section's start straddles two
_FILE_NAME = r"(?P<kind>[a-z]+)-[0-9a-f]{32}\.(bin|[0-9a-f]{12}\.tmp)"

MOST_ENTRIES = 24  # small ones of each kind, and as many large ones
_SMALL = 2**20
_MACHINE_CODE = ("kernels", "games", "graph")
MOST_BYTES = 2**30
_DAY = 86_400
_MOST_AGE = 90 * _DAY


class CacheEntry(NamedTuple):
    facts: dict[str, Any]  # small values
    sections: Mapping[str, memoryview]  # large ones, mapped from the file


def key(kind: str, *parts: bytes | str) -> str:
    """The name of the entry that this very code makes from these inputs."""
    inputs = b"".join(
        source_hash(part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part)
        for part in parts
    )
    return f"{kind}-{source_hash(code_digest(kind)).hex()}{source_hash(inputs).hex()}"


def load(name: str) -> CacheEntry | None:
    """The entry, mapped into memory, unless it is absent or damaged.

    It is not pruned while any process holds it, or one of its sections.
    """
    if (root := cache_folder()) is None:
        return None
    path = os.path.join(root, f"{name}.bin")
    try:
        with open(path, "rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
            _lock(file, alone=False)  # The map keeps the file open, and so keeps the lock.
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
    os.makedirs(root, mode=0o700, exist_ok=True)
    _prune(root)
    draft = os.path.join(root, f"{name}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "wb") as file:
            file.write(data)
        os.replace(draft, os.path.join(root, f"{name}.bin"))
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


def _prune(root: str) -> None:
    """Make room for one more entry. The folder may be shared, so only our own names are touched."""

    class File(NamedTuple):  # Made here, since a hint never prunes.
        age: float  # seconds since its last use
        size: int
        kind: str
        path: str

    ours = []
    for file in os.scandir(root):
        if match := re.fullmatch(_FILE_NAME, file.name):
            with contextlib.suppress(OSError):
                age, size = time.time() - file.stat().st_mtime, file.stat().st_size
                ours.append(File(age, size, match["kind"], file.path))
    # Each kind is counted apart, and machine code has the first claim on the bytes, so that word
    # lists never push it out. Nor do the edits of a tiny list push out a large one.
    ours.sort(key=lambda file: (file.kind not in _MACHINE_CODE, file.age))
    kept, kept_bytes = Counter[tuple[str, bool]](), 0
    for age, size, kind, path in ours:
        if path.endswith(".tmp"):
            if age > _DAY:  # A younger draft may be another run's, still being written.
                _remove_unless_held(path)
            continue
        group = kind, size < _SMALL
        crowded = kept[group] + 1 >= MOST_ENTRIES or kept_bytes + size > MOST_BYTES
        if age > _MOST_AGE or crowded:
            _remove_unless_held(path)
        else:
            kept[group] += 1
            kept_bytes += size


def _remove_unless_held(path: str) -> None:
    with contextlib.suppress(OSError):
        with open(path, "rb") as file:
            unused = _lock(file, alone=True)
        if unused:
            os.remove(path)


def _lock(file: BinaryIO, alone: bool) -> bool:
    """Lock an open file without waiting. False if another's lock is in the way."""
    if sys.platform == "win32":  # It refuses by itself to remove a file that is mapped.
        return True
    import fcntl

    try:
        fcntl.flock(file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except OSError as cause:  # Some file systems have no locks.
        return not isinstance(cause, BlockingIOError)
    return True
