"""A prompt that can give up waiting, so that a robot need not wait for a line."""

import os
import queue
import sys
import threading
import time

from ..errors import printable

_QUIT = ("/quit", "/q", "/exit")


class Prompt:
    def __init__(self) -> None:
        self._lines: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, deadline: float | None = None) -> str | None:
        """The next line, or None if the deadline comes first. To quit raises `EOFError`."""
        print("> ", end="", flush=True)
        try:
            wait = None if deadline is None else max(0, deadline - time.monotonic())
            line = self._lines.get(timeout=wait).strip()
        except queue.Empty:
            print()
            _forget_typing()
            return None
        if line.lower() in _QUIT:
            raise EOFError
        if not sys.stdin.isatty():
            print(printable(line))
        return line

    def _listen(self) -> None:
        rest = b""
        try:
            while sys.stdin is not None and (data := os.read(sys.stdin.fileno(), 4096)):
                *lines, rest = (rest + data).split(b"\n")
                for line in lines:
                    self._lines.put(line.decode(errors="replace"))
            if rest:
                self._lines.put(rest.decode(errors="replace"))
        finally:
            self._lines.put("/quit")


def _forget_typing() -> None:
    """A robot was quicker, and the new prompt is empty, so a half-typed word must not linger."""
    if sys.platform != "win32" and sys.stdin is not None and sys.stdin.isatty():
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
