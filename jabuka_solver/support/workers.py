"""Worker processes, each with a pipe of its own.

loky starts them, since it neither forks our threads nor runs the user's script again. Its pool is
not used. There all workers answer down one pipe, and one that is killed in the middle of an answer
leaves the pool waiting for the rest for ever. A pipe of its own ends when the worker does.
"""

import contextlib
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import cloudpickle
from loky.backend import get_context, resource_tracker

from ..errors import WorkerError

# Without it, a new Python looks for its first modules in the current folder. Once a worker has
# started, loky gives it our own `sys.path`.
_SAFE_PATH = "PYTHONSAFEPATH"
_BORROWING = threading.Lock()  # the environment and the current folder


class _Worker(NamedTuple):
    process: Any
    pipe: Any


class _Answer(NamedTuple):
    results: list[Any]
    error: BaseException | None = None


def packed(work: Callable[[Any], Any]) -> bytes | None:
    """The work in a form that workers can be sent, or None if it must stay in this process."""
    if multiprocessing.current_process().daemon:  # It may have no children.
        return None
    try:
        return bytes(cloudpickle.dumps(work))
    except (pickle.PicklingError, TypeError, RuntimeError):  # It holds a lock or an open file.
        return None


class Workers:
    """Processes that do `packed` work on chunks. A thread waits on each that is busy."""

    def __init__(self, work: bytes, count: int) -> None:
        with _starting(), _BORROWING:
            self._safe_path = os.environ.get(_SAFE_PATH)
            _start_trackers()
        self._work = work
        self._all: list[_Worker] = []
        self._idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        self._briefed: set[_Worker] = set()
        self._threads = ThreadPoolExecutor(count)
        # Not in the main thread, where Ctrl-C could leave a worker half started.
        self._started = self._threads.submit(self._start, count)

    def submit(self, chunk: list[Any]) -> Future[list[Any]]:
        return self._threads.submit(self._ask, chunk)

    def close(self) -> None:
        wait([self._started])
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            if worker.process.is_alive():
                with contextlib.suppress(OSError):
                    os.kill(worker.process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self._threads.shutdown()
        for worker in self._all:
            worker.process.join()
            worker.pipe.close()

    def _start(self, count: int) -> None:
        context, told = get_context("loky"), (os.getpid(), self._safe_path)
        if sys.platform != "win32":  # A process inherits the blocked signals of its starter.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        with _starting():
            for _ in range(count):
                ours, theirs = context.Pipe()
                with theirs:
                    process = context.Process(
                        target=_serve, args=(theirs, *told), env={_SAFE_PATH: "1"}
                    )
                    # A daemon is ended at exit, if a caller leaves its results unread.
                    process.daemon = True
                    process.start()
                self._all.append(_Worker(process, ours))
                self._idle.put(self._all[-1])

    def _ask(self, chunk: list[Any]) -> list[Any]:
        self._started.result()
        question, worker = cloudpickle.dumps(chunk), self._idle.get()
        try:
            if worker not in self._briefed:
                self._briefed.add(worker)
                worker.pipe.send_bytes(self._work)
            worker.pipe.send_bytes(question)
            answer: _Answer = pickle.loads(worker.pipe.recv_bytes())
        except (EOFError, OSError):
            raise WorkerError(
                "a worker process was killed or crashed, so the work is unfinished. "
                "If memory ran out, use fewer cores."
            ) from None
        finally:
            self._idle.put(worker)
        if answer.error is not None:
            raise answer.error
        return answer.results


@contextlib.contextmanager
def _starting() -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        raise WorkerError(
            f"a worker process could not be started: {cause.strerror}. Use fewer cores."
        ) from None


def _start_trackers() -> None:
    """The first worker would start these two in the current folder, and let Ctrl-C through.

    They can be given no environment or folder but ours, which is changed for that moment.
    """
    from multiprocessing.resource_tracker import ensure_running

    with contextlib.ExitStack() as undo:
        undo.callback(_set_safe_path, os.environ.get(_SAFE_PATH))
        _set_safe_path("1")
        if sys.flags.ignore_environment and not sys.flags.safe_path:  # They inherit our -E.
            undo.enter_context(contextlib.chdir(sys.base_prefix))
        resource_tracker.ensure_running()
        if sys.platform != "win32":
            ensure_running()


def _set_safe_path(value: str | None) -> None:
    if value is None:
        os.environ.pop(_SAFE_PATH, None)
    else:
        os.environ[_SAFE_PATH] = value


def _serve(pipe: Any, parent: int, safe_path: str | None) -> None:
    """A worker's whole life."""
    _set_safe_path(safe_path)  # A script that a user's strategy runs must find its own modules.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    multiprocessing.current_process().daemon = False  # A user's strategy may start processes.
    if os.name == "posix":
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    with contextlib.suppress(EOFError, OSError):  # The parent has gone.
        packed_work, work = pipe.recv_bytes(), None
        while True:
            question = pipe.recv_bytes()
            try:
                work = work or pickle.loads(packed_work)
                answer = cloudpickle.dumps(_Answer(work(pickle.loads(question))))
            except BaseException as error:  # The parent raises it.
                answer = _packed_error(error)
            pipe.send_bytes(answer)


def _packed_error(error: BaseException) -> bytes:
    """A traceback cannot be sent, so it goes as a note. Nor can every exception."""
    story = "".join(traceback.format_exception(error))
    error.add_note(f"In a worker process:\n{story}")
    try:
        answer = bytes(cloudpickle.dumps(_Answer([], error)))
        pickle.loads(answer)
    except Exception:
        return pickle.dumps(_Answer([], WorkerError(f"a worker process failed:\n{story}")))
    return answer


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
