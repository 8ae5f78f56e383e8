"""The dealer's screen and keys: single keys on a terminal, and lines from a pipe."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator, Sequence

from .box import YubiboError
from .lettering import large

_TINTS = {"red": 196, "purple": 135, "orange": 208, "yellow": 220, "sky blue": 117}
_TINTS |= {"green": 40, "pink": 218, "blue": 33}


class Console:
    def __init__(self) -> None:
        self.keyboard = sys.stdin is not None and sys.stdin.isatty()
        self._screen = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._rest = ""

    def show(self, headlines: Sequence[tuple[str, str | None]], lines: Sequence[str]) -> None:
        """Each headline is its text and its player's colour."""
        print("\x1b[2J\x1b[H" if self._screen else "", end="" if self._screen else "\n")
        blocks = self._screen and sys.stdout.encoding.lower().startswith("utf")
        for text, colour in headlines:
            rows = large(text, shutil.get_terminal_size().columns) if blocks else []
            drawn = "\n".join(rows or [text.upper()])
            if self._screen and not os.environ.get("NO_COLOR"):
                drawn = f"\x1b[1{f';38;5;{_TINTS[colour]}' if colour else ''}m{drawn}\x1b[0m"
            print(drawn, end="\n\n" if self._screen else "\n")
        print(*lines, sep="\n", flush=True)

    def key(self) -> str:
        """The next key, in lower case. Enter and space are "", and the end of input is "q"."""
        if self.keyboard:
            key = _read_key()
            return "q" if key in ("", "\x04") else key.strip().lower()
        line = sys.stdin.readline() if sys.stdin else ""
        key, _, self._rest = line.strip().lower().partition(" ")
        return key if line else "q"

    def ask(self, question: str) -> str:
        """More about the last key: typed now, or the rest of its piped line."""
        if not self.keyboard:
            return self._rest
        print(f"{question} (Esc cancels) ", end="", flush=True)
        answer = ""
        while (key := _read_key()) not in ("\r", "\n", "\x04", ""):
            if key == "\x1b":
                raise YubiboError("Cancelled.")
            if key in "\x7f\b":
                if answer:
                    print("\b \b", end="", flush=True)
                answer = answer[:-1]
            elif len(key) == 1 and key.isprintable():
                print(key, end="", flush=True)
                answer += key
        print()
        return answer

    @contextlib.contextmanager
    def single_keys(self) -> Iterator[None]:
        if sys.platform == "win32" or not self.keyboard:
            yield
            return
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin)
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)


def _read_key() -> str:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.getwch()
    key = os.read(sys.stdin.fileno(), 1)
    if key == b"\x1b":  # An arrow key sends more, which must not count as keys of their own.
        import select

        while select.select([sys.stdin], [], [], 0.02)[0] and os.read(sys.stdin.fileno(), 1):
            continue
    return key.decode("ascii", "replace")
