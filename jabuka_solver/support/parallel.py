"""Spreading work over the cores: threads for kernels, which free the GIL, or processes."""

import os
import signal
import statistics
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Any, TypeVar

from ..errors import whole_number

T = TypeVar("T")
R = TypeVar("R")

_WORTH_PROCESSES = 0.25  # seconds of work before they are started
_CHUNK_SECONDS = 0.04

_work: Callable[[Any], Any]  # in a worker process


def count_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def in_chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def map_in_threads(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like `map`, for work that is mostly in kernels. It reads only a little ahead."""
    with ThreadPoolExecutor(count_cores()) as threads:
        yield from _in_order((threads.submit(work, item) for item in items), 2 * count_cores())


def map_in_processes(
    work: Callable[[T], R], items: Iterable[T | None], cores: int | None = None
) -> Iterator[list[R]]:
    """Like `map`, for work that is mostly in Python. The results come in chunks.

    An item None means that the next may be long in coming, so all before it are answered first.
    A short job never starts a process.
    """
    cores = count_cores() if cores is None else whole_number("cores", cores, 1)
    return _map_in_processes(work, iter(items), cores)


def _map_in_processes(
    work: Callable[[T], R], items: Iterator[T | None], cores: int
) -> Iterator[list[R]]:
    times: list[float] = []
    size, spent = 1, 0.0
    while cores == 1 or spent < _WORTH_PROCESSES:
        chunk, more = _take(items, size)
        start = time.perf_counter()
        results = list(map(work, chunk))
        if chunk:
            # The first results pay for loading, so they tell nothing of the rest.
            spent += (time.perf_counter() - start) * (len(times) > 1)
            times = [*times[-4:], (time.perf_counter() - start) / len(chunk)]
            size = min(2 * size, 1 + int(_CHUNK_SECONDS / (times[-1] + 1e-7)))
            yield results
        if more is None:
            return

    # Unlike multiprocessing, loky neither forks our threads nor runs the user's script again.
    from loky import ProcessPoolExecutor

    size = 1 + int(_CHUNK_SECONDS / (statistics.median(times) + 1e-7))
    workers = ProcessPoolExecutor(cores, initializer=_begin, initargs=(work, os.getpid()))
    try:
        more = True

        def futures() -> Iterator[Future[list[R]]]:
            nonlocal more
            while more:
                chunk, more = _take(items, size)
                yield workers.submit(_work_on, chunk)

        while more is not None:
            more = True
            yield from _in_order(futures(), 4 * cores)
    finally:
        workers.shutdown(kill_workers=True)


def _take(items: Iterator[T | None], size: int) -> tuple[list[T], bool | None]:
    """Up to `size` items, and then True if more are ready, False at a pause, or None at the end."""
    chunk: list[T] = []
    for item in items:
        if item is None:
            return chunk, False
        chunk.append(item)
        if len(chunk) == size:
            return chunk, True
    return chunk, None


def _in_order(futures: Iterable[Future[R]], ahead: int) -> Iterator[R]:
    waiting: deque[Future[R]] = deque()
    for future in futures:
        waiting.append(future)
        if len(waiting) > ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def _begin(work: Callable[[Any], Any], parent: int) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.

    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=end_with_parent, daemon=True).start()


def _work_on(chunk: list[Any]) -> list[Any]:
    return list(map(_work, chunk))
