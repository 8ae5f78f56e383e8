"""Which code fills each kind of cache entry. An entry is used only by the code that made it."""

import functools
import os
import sys
from collections.abc import Iterator
from importlib.util import source_hash

PACKAGE = os.path.dirname(os.path.dirname(__file__))

# Files and whole folders, from the package's root. A test holds these to the real imports.
_BASICS = (
    *("errors.py", "limits.py", "rules/beans.py"),
    *("support/cache.py", "support/code_digest.py", "support/folders.py"),
)
_FILES = ("support/encodings.py", "support/files.py")
_WORD_LISTS = (
    *("lexicon/bundled.py", "lexicon/bundled_files.py", "lexicon/compiling.py"),
    *("lexicon/readers", "lexicon/sources.py"),
)
_INDEX_FORMAT = ("lexicon/lexicon.py", "index/format.py")
_COMPILER = ("index/fast/compiler.py", "index/fast/forks.py", "index/fast/interrupts.py")
_GRAPH_KERNELS = tuple(f"analysis/fast/graph_{part}.py" for part in ("kernels", "layout", "plays"))
_PLAYERS = ("index/nodes.py", "advice/dice.py", "advice/sight.py", "advice/value.py")
CODE_BEHIND = {
    "beans": (*_BASICS, *_FILES, "rules/bean_files.py"),
    "index": (*_BASICS, *_FILES, *_WORD_LISTS, *_INDEX_FORMAT, "index/building.py"),
    # Its key holds that of its index, which covers the rest.
    "nodes": ("index/nodes.py", "index/node_building.py", "lexicon/vocabulary.py"),
    "kernels": (*_BASICS, *_INDEX_FORMAT, "index/query.py", "index/fast"),
    "games": (*_BASICS, *_INDEX_FORMAT, "index/fast", *_PLAYERS, "advice/fast"),
    "graph": (*_BASICS, *_COMPILER, *_GRAPH_KERNELS),
}


@functools.cache
def code_digest(kind: str, package: str = PACKAGE) -> bytes:
    """A digest of the code behind one kind of entry."""
    digest = sys.byteorder.encode()
    for part in CODE_BEHIND[kind]:
        for path in source_files(os.path.join(package, part)):
            digest += _file_digest(path)
    return digest


@functools.cache
def _file_digest(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return source_hash(file.readall())


def source_files(path: str) -> Iterator[str]:
    """A Python file, or every one in a folder and its subfolders, in a fixed order."""
    # An installation may have been stripped to its bytecode.
    if path.endswith(".py"):
        yield path if os.path.exists(path) else f"{path}c"
        return
    for entry in sorted(os.scandir(path), key=lambda entry: entry.name):
        if entry.name.endswith((".py", ".pyc")):
            yield entry.path
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from source_files(entry.path)
