"""Worker processes, by loky, which neither forks our threads nor runs the user's script again.

The work and its results go through files. All workers share one pipe, and if one were killed in the
middle of a long message, the executor would wait for the rest for ever.
"""

import contextlib
import functools
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import cloudpickle
from loky import ProcessPoolExecutor
from loky.backend import resource_tracker

from ..errors import WorkerError

# Without it, a new Python looks for its first modules in the current folder. Once a worker has
# started, loky gives it our own `sys.path`.
_SAFE_PATH = "PYTHONSAFEPATH"
_BORROWING = threading.Lock()  # the environment and the current folder

Submit = Callable[[list[Any]], Callable[[], list[Any]]]  # from a chunk to a wait for its results


def packed(work: Callable[[Any], Any]) -> bytes | None:
    """The work in a form that workers can be sent, or None if it must stay in this process."""
    if multiprocessing.current_process().daemon:  # It may have no children.
        return None
    try:
        return bytes(cloudpickle.dumps(work))
    except (pickle.PicklingError, TypeError, RuntimeError):  # It holds a lock or an open file.
        return None


@contextlib.contextmanager
def workers(work: bytes, count: int) -> Iterator[Submit]:
    """Processes that do `packed` work on chunks."""

    def submit(chunk: list[Any]) -> Callable[[], list[Any]]:
        future = executor.submit(_answer, folder, chunk)
        return lambda: _collect(future.result())

    with contextlib.ExitStack() as stack:
        try:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="jabuka-"))
            Path(folder, "work").write_bytes(work)
            # Not in the main thread, where Ctrl-C could leave a worker half started.
            with ThreadPoolExecutor(1) as starter:
                executor = starter.submit(_start, count, folder, stack).result()
        except OSError as cause:
            raise WorkerError(
                f"a worker process could not be started: {cause.strerror}. Use one core."
            ) from None
        try:
            yield submit
        except BrokenExecutor as cause:
            raise WorkerError(
                "a worker process was killed or crashed, so the work is unfinished. "
                "If memory ran out, use fewer cores."
            ) from cause


def _start(count: int, folder: str, stack: contextlib.ExitStack) -> Any:
    with _BORROWING:
        told = os.getpid(), os.environ.get(_SAFE_PATH)
        _start_trackers()
    resource_tracker.register(folder, "folder")  # It is removed even if we are killed.
    stack.callback(resource_tracker.unregister, folder, "folder")
    env = {_SAFE_PATH: "1", "PYTHONFAULTHANDLER": ""}  # A crash is the parent's to report.
    executor = ProcessPoolExecutor(count, initializer=_prepare, initargs=told, env=env)
    stack.callback(executor.shutdown, kill_workers=True)
    if sys.platform != "win32":  # A process inherits the blocked signals of its starter.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    executor.submit(int)  # The first task starts them all.
    return executor


def _start_trackers() -> None:
    """loky's two helper processes can be given no environment or folder but ours."""
    from multiprocessing.resource_tracker import ensure_running

    with contextlib.ExitStack() as undo:
        # They would warn of all that they clear away after a kill.
        for name, value in ((_SAFE_PATH, "1"), ("PYTHONWARNINGS", "ignore")):
            undo.callback(_set_variable, name, os.environ.get(name))
            os.environ[name] = value
        if sys.flags.ignore_environment and not sys.flags.safe_path:  # They inherit our -E.
            undo.enter_context(contextlib.chdir(sys.base_prefix))
        resource_tracker.ensure_running()
        if sys.platform != "win32":
            ensure_running()


def _set_variable(name: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value


def _collect(path: Path) -> list[Any]:
    results: list[Any] = pickle.loads(path.read_bytes())
    path.unlink()
    return results


# The rest runs in a worker.


def _prepare(parent: int, safe_path: str | None) -> None:
    _set_variable(_SAFE_PATH, safe_path)  # A script that a strategy runs must find its modules.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if os.name == "posix":
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """loky's workers would outlive a parent that is killed."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _answer(folder: str, chunk: list[Any]) -> Path:
    path = Path(folder, os.urandom(8).hex())
    path.write_bytes(cloudpickle.dumps(_work(folder)(chunk)))
    return path


@functools.cache
def _work(folder: str) -> Any:
    return pickle.loads(Path(folder, "work").read_bytes())
