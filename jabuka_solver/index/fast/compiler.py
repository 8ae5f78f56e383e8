"""Compiling kernels, and keeping their machine code in our own cache.

numba's cache has no checksum, never heals, and fails where it cannot write. So numba only ever
sees a private scratch folder, filled from a checksummed entry and saved back to one.
"""

import contextlib
import importlib
import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import numba

from ...support import cache

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts. They free the GIL for thread pools.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}

_lock = threading.RLock()
_loaded: dict[str, Any] = {}
_scratch: str | None = None


def inline(function: F) -> F:
    """A part of a kernel, which Python never calls."""
    wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(forceinline=True, **wrappers, **_OPTIONS)(function))


def part(function: F) -> F:
    """A part of a kernel that is too large to copy into each caller."""
    wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(**wrappers, **_OPTIONS)(function))


def kernel(*argument_types: Any) -> Callable[[F], F]:
    """A function for Python to call. It is compiled, or read from the cache, at import."""

    def compile_now(function: F) -> F:
        options = {"cache": _scratch is not None, "no_cfunc_wrapper": True, **_OPTIONS}
        try:
            return cast(F, numba.njit([argument_types], **options)(function))
        except OSError:  # The scratch folder is full.
            return cast(F, numba.njit([argument_types], **_OPTIONS)(function))

    return compile_now


def load_kernels(name: str, note: Callable[[str], None]) -> Any:
    """Import a module of kernels from this package."""
    with _lock:
        if name not in _loaded:
            with _cached(name, note):
                _loaded[name] = importlib.import_module(f"{__package__}.{name}")
        return _loaded[name]


@contextlib.contextmanager
def _cached(name: str, note: Callable[[str], None]) -> Iterator[None]:
    global _scratch
    key = cache.key("kernels", name, __file__, sys.version, numba.__version__)
    entry = cache.load(key)
    saved = {path: bytes(data) for path, data in entry.sections.items()} if entry else {}
    if not saved:
        note("Compiling the fast search. Later runs reuse it.")
    with contextlib.ExitStack() as stack:
        try:
            scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="jabuka-"))
            _write_files(scratch, saved)
        except OSError:
            scratch = None
        before = numba.config.CACHE_DIR
        _scratch, numba.config.CACHE_DIR = scratch, scratch or before
        try:
            yield
        finally:
            _scratch, numba.config.CACHE_DIR = None, before
        if scratch and (files := _read_files(scratch)) != saved:
            cache.store(key, {}, files)


def _write_files(root: str, files: dict[str, bytes]) -> None:
    for path, data in files.items():
        os.makedirs(os.path.dirname(os.path.join(root, path)), exist_ok=True)
        with open(os.path.join(root, path), "wb") as file:
            file.write(data)


def _read_files(root: str) -> dict[str, bytes]:
    files = {}
    for folder, _, names in os.walk(root):
        for path in (os.path.join(folder, name) for name in names):
            with open(path, "rb") as file:
                files[os.path.relpath(path, root)] = file.read()
    return files
