"""Compiling kernels, with numba's own cache in a folder that is named by a digest of the source.

numba alone would miss an edit to inlined code in another file, and would run damaged machine code.
The folder's name sees to the first, and a checksum of its files to the second.
"""

import contextlib
import os
import shutil
import threading
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import source_hash
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import UserProvidedCacheLocator
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import register_jitable

from ...support import cache
from ..kernels import CHECKSUM, KERNELS, loaded, machine_code_folder

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts. They free the GIL for thread pools.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}

_LONGEST_WAIT = 300  # seconds, for another process that compiles the same kernels

_loading = threading.RLock()
_folder: Path | None = None  # for the kernels that are being imported


class _PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    """The code of a part. It is optimised and made into machine code only within each kernel.

    numba would do both for the part alone, and again in every part that calls it.
    """

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()  # Callers link this one in.
        for module, linkage in (
            (self._shared_module, "linkonce_odr"),
            (self._final_module, "available_externally"),
        ):
            for function in module.functions:
                if not function.is_declaration:
                    function.linkage = linkage


class _PartCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = _PartLibrary(self.state.targetctx.codegen(), "part")
        return super().define_pipelines()


_PART_OPTIONS = _OPTIONS | {
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "pipeline_class": _PartCompiler,
}


def inline(function: F) -> F:
    """A part of a kernel, which Python never calls."""
    return _part(function, forceinline=True)


def part(function: F) -> F:
    """A part of a kernel that is too large to copy into each caller."""
    return _part(function, forceinline=False)  # Unsaid, it would be that of the first caller.


def _part(function: F, forceinline: bool) -> F:
    dispatcher = numba.njit(forceinline=forceinline, **_PART_OPTIONS)(function)
    # numba would compile it again for each constant that it is called with.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda types, named: template(
        tuple(map(numba.types.unliteral, types)), named
    )
    return cast(F, dispatcher)


def share(*functions: Callable[..., Any]) -> None:
    """Let kernels call these plain functions as inline parts."""
    for function in functions:
        register_jitable(forceinline=True, **_PART_OPTIONS)(function)


def kernel(*argument_types: Any) -> Callable[[F], F]:
    """A function for Python to call. It is compiled, or read from the cache, at import."""

    def compile_now(function: F) -> F:
        jit = partial(numba.njit, [argument_types], no_cfunc_wrapper=True, **_OPTIONS)
        if _folder:
            # numba raises RuntimeError if it cannot write there, and OSError if the disk fills.
            with contextlib.suppress(OSError, RuntimeError), _numba_caching_in(_folder):
                return cast(F, jit(cache=True)(function))
        return cast(F, jit()(function))

    # CPython gets memory for its frames 16 kB at a time, and frees it on the way back, which costs
    # numba's deep calls a sixth of a compile. One large frame leaves room for them all.
    compile_now.__code__ = compile_now.__code__.replace(co_stacksize=2**16)
    return compile_now


class _Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    def ensure_cache_path(self) -> None:
        """numba's own refuses a folder that it cannot write to, even to read from it."""
        os.makedirs(self.get_cache_path(), exist_ok=True)


@contextlib.contextmanager
def _numba_caching_in(folder: Path) -> Iterator[None]:
    """There and nowhere else. A user's own numba code keeps its settings."""
    config = numba.config
    before = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(folder), f"{__name__}._Locator"
    try:
        yield
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = before


@contextlib.contextmanager
def machine_code(name: str, note: Callable[[str], None]) -> Iterator[None]:
    """While a module of kernels is imported, take its machine code from the cache, or keep it."""
    global _folder
    with _loading, contextlib.ExitStack() as stack:
        if name in loaded:
            yield
            return
        folder = Path(path) if (path := machine_code_folder(name)) else None
        if not (folder and _is_whole(folder)):
            _, purpose, seconds, _ = KERNELS[name]
            note(
                f"Compiling the fast {purpose}, which takes about {seconds:.0f} seconds. "
                "Later runs reuse it."
            )
            folder = folder and _claim(folder, stack)
        _folder = folder
        try:
            yield
        finally:
            _folder = None
        loaded.add(name)
        if folder:
            _seal(folder)


def load_kernels(name: str, note: Callable[[str], None]) -> Any:
    """A module of kernels, once its machine code has been read from the cache or compiled."""
    # One that is loaded must not wait for another thread's compile.
    with contextlib.nullcontext() if name in loaded else machine_code(name, note):
        return import_module(f"....{KERNELS[name].room}.fast.{name}", __name__)


def _claim(folder: Path, stack: contextlib.ExitStack) -> Path | None:
    """The folder, whole or else empty, or None if it cannot be written.

    Of several first runs at once, one compiles and the rest wait for its machine code.
    """
    from filelock import FileLock

    try:
        cache.make_room(str(folder.parent))
        stack.enter_context(FileLock(f"{folder}.lock", timeout=_LONGEST_WAIT))
        if folder.exists() and not _is_whole(folder):
            shutil.rmtree(folder)
    except OSError:
        return None
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / CHECKSUM).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _seal(folder: Path) -> None:
    """numba may have added even to a whole folder, for another processor that shares it."""
    with contextlib.suppress(OSError):
        if not _is_whole(folder):
            (folder / CHECKSUM).write_bytes(_checksum(folder))
        os.utime(folder)  # Pruning goes by the last use.


def _checksum(folder: Path) -> bytes:
    files = (Path(path) for path in cache.files_in(str(folder)))
    return source_hash(b"".join(file.read_bytes() for file in files if file.name != CHECKSUM))
