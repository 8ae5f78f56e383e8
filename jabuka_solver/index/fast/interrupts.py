"""Ctrl-C while numba compiles.

LLVM calls back into Python, and an exception in such a callback, or in a finaliser, is printed and
lost. So Ctrl-C is held until the compiler begins its next pass, or has finished.
"""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from types import FrameType

from numba.core import event


class _HeldInterrupt(event.Listener):  # type: ignore[misc]
    def __init__(self, handler: Callable[[int, FrameType | None], object]) -> None:
        self._handler, self._pressed = handler, False

    def hold(self, _signal: int, _frame: FrameType | None) -> None:
        self._pressed = True

    def deliver(self) -> None:
        if self._pressed and _in_main_thread():
            self._pressed = False
            self._handler(signal.SIGINT, None)

    def on_start(self, _pass: object) -> None:
        self.deliver()

    def on_end(self, _pass: object) -> None:
        return


@contextlib.contextmanager
def interrupts_between_passes() -> Iterator[None]:
    handler = signal.getsignal(signal.SIGINT)
    if not (callable(handler) and _in_main_thread()):  # Python runs handlers in no other.
        yield
        return
    held = _HeldInterrupt(handler)
    signal.signal(signal.SIGINT, held.hold)
    try:
        with event.install_listener("numba:run_pass", held):
            yield
    finally:
        signal.signal(signal.SIGINT, handler)
        held.deliver()


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
