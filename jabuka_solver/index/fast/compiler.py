"""Compiling kernels, and keeping their machine code in our own cache.

numba's cache has no checksum, never heals, and fails where it cannot write. So numba only ever
sees a private temporary folder, filled from a checksummed entry and saved back to one.
"""

import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import numba

# A kernel's first call would import it, and a fork would not know to wait for that.
import numpy.ma  # noqa: F401

from ...support import cache
from .forks import loading
from .interrupts import interrupts_between_passes

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts. They free the GIL for thread pools.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}

_loaded: set[str] = set()
_announced: set[str] = set()  # One note is enough for all the modules of a kind.
_in_use: dict[str, cache.CacheEntry | None] = {}  # An entry is not pruned while it is held.
_numba_folder: str | None = None


def inline(function: F) -> F:
    """A part of a kernel, which Python never calls."""
    return cast(F, numba.njit(forceinline=True, **_NO_WRAPPERS, **_OPTIONS)(function))


def part(function: F) -> F:
    """A part of a kernel that is too large to copy into each caller."""
    return cast(F, numba.njit(**_NO_WRAPPERS, **_OPTIONS)(function))


def kernel(*argument_types: Any) -> Callable[[F], F]:
    """A function for Python to call. It is compiled, or read from the cache, at import."""

    def compile_now(function: F) -> F:
        options = {"cache": _numba_folder is not None, "no_cfunc_wrapper": True, **_OPTIONS}
        try:
            return cast(F, numba.njit([argument_types], **options)(function))
        except OSError:  # The temporary folder is full.
            return cast(F, numba.njit([argument_types], **_OPTIONS)(function))

    return compile_now


@contextlib.contextmanager
def machine_code(name: str, note: Callable[[str], None], kind: str = "kernels") -> Iterator[None]:
    """While a module of kernels is imported, take its machine code from the cache, or keep it.

    `kind` is that of the cache entry, which tells what code lies behind it.
    """
    with loading, contextlib.ExitStack() as stack:
        if name not in _loaded:
            stack.enter_context(interrupts_between_passes())
            stack.enter_context(_cached(name, note, kind))
        yield
        _loaded.add(name)


@contextlib.contextmanager
def _cached(name: str, note: Callable[[str], None], kind: str) -> Iterator[None]:
    global _numba_folder
    key = cache.key(kind, name, __file__, sys.version, numba.__version__)
    entry = _in_use[name] = cache.load(key)
    saved = {path: bytes(data) for path, data in entry.sections.items()} if entry else {}
    if not saved and kind not in _announced:
        _announced.add(kind)
        note(f"Compiling the fast {'search' if kind == 'kernels' else kind}. Later runs reuse it.")
    with contextlib.ExitStack() as stack:
        try:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="jabuka-"))
            _write_files(folder, saved)
        except OSError:
            folder = None
        before = numba.config.CACHE_DIR
        _numba_folder, numba.config.CACHE_DIR = folder, folder or before
        try:
            yield
        finally:
            _numba_folder, numba.config.CACHE_DIR = None, before
        if folder and (files := _read_files(folder)) != saved:
            _in_use[name] = cache.store(key, {}, files)


def _write_files(root: str, files: dict[str, bytes]) -> None:
    for path, data in files.items():
        os.makedirs(os.path.dirname(os.path.join(root, path)), exist_ok=True)
        with open(os.path.join(root, path), "wb") as file:
            file.write(data)


def _read_files(root: str) -> dict[str, bytes]:
    files = {}
    for parent, _, names in os.walk(root):
        for path in (os.path.join(parent, name) for name in names):
            with open(path, "rb") as file:
                files[os.path.relpath(path, root)] = file.read()
    return files
