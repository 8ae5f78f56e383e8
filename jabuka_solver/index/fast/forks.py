"""Letting a program fork while another of its threads loads the kernels.

A child has only the thread that forked. It would wait for ever for any lock that the loading thread
held: ours, numba's, LLVM's, and Python's own on each module that is half imported. So a fork waits
until the loading is done.
"""

import contextlib
import functools
import importlib

# It takes a lock for each fork, which numba needs in order to finish. The hooks that are registered
# last run first, so ours must come after its.
import logging  # noqa: F401
import os
import sys
import threading

loading = threading.RLock()  # held while kernels are compiled or read from the cache

_PACKAGE = __name__.partition(".")[0]


def _our_modules() -> list[str]:
    return [name for name in list(sys.modules) if name.startswith(f"{_PACKAGE}.")]


def _wait_for_loading() -> None:
    for name in _our_modules():
        with contextlib.suppress(ImportError):
            importlib.import_module(name)  # It returns once any other thread has finished it.
    loading.acquire()


def _free_the_child() -> None:
    loading.release()
    if sys.version_info >= (3, 12):
        return
    # In Python 3.11, a cached_property holds a lock while it works, for all objects of its class.
    for name in _our_modules():
        classes = [item for item in vars(sys.modules[name]).values() if isinstance(item, type)]
        for member in (member for each in classes for member in vars(each).values()):
            if isinstance(member, functools.cached_property):
                vars(member)["lock"] = threading.RLock()


if sys.platform != "win32":
    os.register_at_fork(
        before=_wait_for_loading, after_in_parent=loading.release, after_in_child=_free_the_child
    )
