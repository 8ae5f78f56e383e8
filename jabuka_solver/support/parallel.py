"""Spreading work over the cores: threads for kernels, which free the GIL, or processes."""

import os
import statistics
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from ..errors import whole_number

T = TypeVar("T")
R = TypeVar("R")
ChunkWork = Callable[[list[T]], list[R]]

WORTH_PROCESSES = 0.25  # seconds of work before they are started
CHUNK_SECONDS = 0.04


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
        waits = (threads.submit(work, item).result for item in items)
        yield from _in_order(waits, 2 * count_cores())


def map_in_processes(
    work: Callable[[T], R], items: Iterable[T | None], cores: int | None = None
) -> Iterator[list[R]]:
    """Like `map`, for work that is mostly in Python. The results come in chunks.

    An item None is a pause: the next may be long in coming, so all before it are answered first.
    A short job never starts a process, and neither does work that cannot be sent to one.
    """
    return map_chunks_in_processes(partial(_each, work), items, cores)


def _each(work: Callable[[T], R], chunk: list[T]) -> list[R]:
    return list(map(work, chunk))


def map_chunks_in_processes(
    work: ChunkWork[T, R], items: Iterable[T | None], cores: int | None = None
) -> Iterator[list[R]]:
    """`map_in_processes`, for work that takes a chunk of items and gives a result for each."""
    cores = count_cores() if cores is None else whole_number("cores", cores, 1)
    return _start_here(work, _Feed(items), cores)


class _Feed(Generic[T]):
    """Items that come in chunks, and whether the last chunk ran into a pause or the end."""

    def __init__(self, items: Iterable[T | None]) -> None:
        self._items = iter(items)
        self.paused = self.ended = False

    def chunk(self, size: int) -> list[T]:
        chunk: list[T] = []
        for item in self._items:
            if item is not None:
                chunk.append(item)
            self.paused = item is None
            if self.paused or len(chunk) == size:
                return chunk
        self.ended = True
        return chunk

    def chunks_until_pause(self, size: int) -> Iterator[list[T]]:
        yield self.chunk(size)
        while not (self.paused or self.ended):
            yield self.chunk(size)


def _start_here(work: ChunkWork[T, R], feed: _Feed[T], cores: int) -> Iterator[list[R]]:
    """Work in this process, until the job has proved long enough for others."""
    item_seconds: deque[float] = deque(maxlen=5)
    size, spent = 1, 0.0
    while cores == 1 or spent < WORTH_PROCESSES:
        if chunk := feed.chunk(size):
            start = time.perf_counter()
            results = work(chunk)
            seconds = time.perf_counter() - start
            if len(item_seconds) > 1:  # The first results pay for loading, so they tell nothing.
                spent += seconds
            item_seconds.append(seconds / len(chunk))
            size = min(2 * size, _chunk_size(item_seconds[-1]))
            yield results
        if feed.ended:
            return
    yield from _go_on_in_workers(work, feed, cores, _chunk_size(statistics.median(item_seconds)))


def _chunk_size(item_seconds: float) -> int:
    return 1 + int(CHUNK_SECONDS / (item_seconds + 1e-7))


def _go_on_in_workers(
    work: ChunkWork[T, R], feed: _Feed[T], cores: int, size: int
) -> Iterator[list[R]]:
    from .workers import packed, workers

    if (packed_work := packed(work)) is None:
        yield from _start_here(work, feed, cores=1)
        return
    with workers(packed_work, cores) as submit:
        while not feed.ended:
            yield from _in_order(map(submit, feed.chunks_until_pause(size)), 4 * cores)


def _in_order(waits: Iterable[Callable[[], R]], ahead: int) -> Iterator[R]:
    """Each of `waits` waits for one result. Only so many are asked for ahead of the reader."""
    asked: deque[Callable[[], R]] = deque()
    for wait in waits:
        asked.append(wait)
        if len(asked) > ahead:
            yield asked.popleft()()
    for wait in asked:
        yield wait()
