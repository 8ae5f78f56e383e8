"""The modules of kernels, and how long each takes to start. It tells that without numba."""

import functools
import os
import sys
from typing import NamedTuple

from ..support import cache
from ..support.folders import cache_folder

NUMBA_SECONDS = 0.9  # to import numba and set it up
LOAD_SECONDS = 0.1  # to read a module's machine code, and lay out an index for it
CHECKSUM = "checksum"  # the file that is written last in a folder of machine code


class Kernels(NamedTuple):
    room: str
    purpose: str  # as the user is told it
    compile_seconds: float
    used_with: tuple[str, ...] = ()  # the other modules that its questions need


KERNELS = {
    "hint_kernels": Kernels("index", "search for words", 5),
    "count_kernels": Kernels("index", "count of words", 2, ("hint_kernels",)),
    "play_kernels": Kernels("index", "search for plays", 2, ("best_kernels",)),
    "best_kernels": Kernels("index", "search for the best plays", 4),
    "row_kernels": Kernels("index", "search for laid words", 2),
    "take_kernels": Kernels("index", "count of takes", 3),
    "odds_kernels": Kernels("index", "odds", 2, ("take_kernels",)),
    "graph_kernels": Kernels("analysis", "graph", 4),
    "game_kernels": Kernels("advice", "games", 7),
}

loaded: set[str] = set()  # in this process


def seconds_to_start(names: tuple[str, ...]) -> float:
    """About how long it would take to have these modules at work on an index."""
    seconds = LOAD_SECONDS if loaded else LOAD_SECONDS + NUMBA_SECONDS
    for name in names:
        if name not in loaded and not _is_cached(name):
            seconds += KERNELS[name].compile_seconds
    return seconds


def _is_cached(name: str) -> bool:
    folder = machine_code_folder(name)
    return folder is not None and os.path.exists(os.path.join(folder, CHECKSUM))


def machine_code_folder(name: str) -> str | None:
    root = cache_folder()
    return os.path.join(root, _key(name)) if root else None


@functools.cache
def _key(name: str) -> str:
    from importlib.metadata import version

    return cache.key("kernels", name, __file__, sys.version, version("numba"))
