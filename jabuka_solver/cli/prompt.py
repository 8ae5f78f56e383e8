"""A prompt that can give up waiting, so that a robot need not wait for a line."""

import contextlib
import os
import queue
import sys
import threading
import time
from collections.abc import Iterator
from typing import Protocol

from ..errors import printable

_SIGN = "> "
_LINES_AHEAD = 1000  # An endless pipe must not fill the memory.
_LONGEST_WAIT = 0.2  # seconds. A Ctrl-C just before a wait is noticed only when that ends.


class Prompt(Protocol):
    def ask(self, deadline: float | None = None) -> str | None:
        """The next line, or None if the deadline, by `time.monotonic`, comes first.

        What is half typed then stays for the next line. The end of input raises `EOFError`.
        """


@contextlib.contextmanager
def open_prompt() -> Iterator[Prompt]:
    """A line editor on a terminal that can show one, and otherwise plain lines."""
    on_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if on_terminal and os.environ.get("TERM", "").lower() not in ("dumb", "unknown"):
        from .line_editor import open_line_editor  # prompt_toolkit is slow to import.

        with open_line_editor(_SIGN) as editor:
            yield editor
    else:
        yield PlainPrompt()


class PlainPrompt:
    """Lines from a pipe, a file or a dumb terminal. Only a thread can wait for these everywhere."""

    def __init__(self) -> None:
        # The last item is the error that ended the input.
        self._lines: queue.Queue[bytes | Exception] = queue.Queue(_LINES_AHEAD)
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, deadline: float | None = None) -> str | None:
        print(_SIGN, end="", flush=True)
        while (read := self._next_line(deadline)) is None:
            if deadline is not None and time.monotonic() >= deadline:
                print()
                return None
        if isinstance(read, Exception):
            raise read
        line = read.decode(errors="replace").strip()
        if not sys.stdin.isatty():
            print(printable(line))
        return line

    def _next_line(self, deadline: float | None) -> bytes | Exception | None:
        left = _LONGEST_WAIT if deadline is None else max(0, deadline - time.monotonic())
        try:
            return self._lines.get(timeout=min(left, _LONGEST_WAIT))
        except queue.Empty:
            return None

    def _listen(self) -> None:
        rest = b""
        try:
            while sys.stdin is not None and (data := os.read(sys.stdin.fileno(), 4096)):
                *lines, rest = (rest + data).split(b"\n")
                for line in lines:
                    self._lines.put(line)
        except Exception as error:  # Whatever it is, `ask` must not be left waiting.
            self._lines.put(error)
            return
        if rest:
            self._lines.put(rest)
        self._lines.put(EOFError())
