"""Keeping a large request from holding up small ones.

Answers are mostly Python, so threads that run at once only fight for the GIL. A request goes to a
lane by its size, and a lane answers one at a time. So it queues only behind requests of about its
own size, and shares the processor with few others, however many are waiting.
"""

import asyncio
import threading
from bisect import bisect_left
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fastapi.responses import JSONResponse, Response

from ..answers.listing import Json

# Sizes are in about milliseconds, as answers/sizes.py estimates them. A last lane has the rest.
MOST_IN_LANE = (40, 300, 2_000)
_PATIENCE = 3  # times a lane's largest size
_THREADS = 3


class _Lane:
    def __init__(self, most: int | None) -> None:
        self._turn = threading.Lock()
        self._patience = -1 if most is None else _PATIENCE * most / 1000
        self.threads = ThreadPoolExecutor(1 if most is None else _THREADS)

    def answer(self, work: Callable[[], Response]) -> Response:
        # A size is only an estimate, so a request that overstays is overtaken.
        has_turn = self._turn.acquire(timeout=self._patience)
        try:
            return work()
        finally:
            if has_turn:
                self._turn.release()


class Lanes:
    def __init__(self) -> None:
        self._lanes = [_Lane(most) for most in (*MOST_IN_LANE, None)]

    async def answer(self, size: float, work: Callable[[], Json]) -> Response:
        return await self.respond(size, lambda: JSONResponse(work()))

    async def respond(self, size: float, work: Callable[[], Response]) -> Response:
        """A request that waits here holds no thread."""
        lane = self._lanes[bisect_left(MOST_IN_LANE, size)]
        return await asyncio.wrap_future(lane.threads.submit(lane.answer, work))
