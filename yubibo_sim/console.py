"""The dealer's screen and keys: single keys on a terminal, and lines from a pipe."""

import contextlib
import os
import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from prompt_toolkit.keys import Keys

from .box import YubiboError
from .keyboard import Keyboard
from .lettering import large

_WIDTH = 80
_TINTS = {"red": 196, "purple": 135, "orange": 208, "yellow": 220, "sky blue": 117}
_TINTS |= {"green": 40, "pink": 218, "blue": 33}
_ENTER = (Keys.Enter, Keys.ControlJ)
_NO_BREAK = "\0"


class Headline(NamedTuple):
    text: str
    colour: str | None = None  # its player's


class Screen(NamedTuple):
    headlines: Sequence[Headline]
    lines: Sequence[str]
    keys: Sequence[str]  # each with what it does now
    title: Headline | None = None  # in ordinary letters, above the rest


class Console:
    def __init__(self) -> None:
        self.keyboard = Keyboard() if sys.stdin is not None and sys.stdin.isatty() else None
        self._takes_codes = _takes_codes()
        self._rest = ""

    def show(self, screen: Screen, message: str = "") -> None:
        codes = self._takes_codes
        gap = "\n\n" if codes else "\n"
        print("\x1b[2J\x1b[H" if codes else "\n", end="")
        if screen.title:
            print(self._painted(*screen.title), end=gap)
        blocks = codes and sys.stdout.encoding.lower().startswith("utf")
        for text, colour in screen.headlines:
            rows = large(text, shutil.get_terminal_size().columns) if blocks else []
            print(self._painted("\n".join(rows or [text.upper()]), colour), end=gap)
        for row in _wrapped(message):
            print(self._painted(row))
        for line in screen.lines:
            for row in _wrapped(line):
                print(row)
        keys = " | ".join(key.replace(" ", _NO_BREAK) for key in screen.keys)
        if codes:
            print()
        for row in _wrapped(keys):
            print(row.replace(_NO_BREAK, " "))
        sys.stdout.flush()

    def key(self) -> str:
        """The next key, in lower case. Enter and space are "", and the end of input is "q"."""
        if self.keyboard:
            key = self.keyboard.read()
            if key == Keys.ControlD:
                return "q"
            return "" if key in (*_ENTER, " ") else key.lower()
        line = sys.stdin.readline() if sys.stdin else ""
        key, _, self._rest = line.strip().lower().partition(" ")
        return key if line else "q"

    def ask(self, question: str, choices: Sequence[str]) -> str:
        """More about the last key: typed now, or the rest of its piped line."""
        if not self.keyboard:
            return self._rest
        rows = ["", *choices, *_wrapped(f"{question} Type, then Enter. Esc cancels."), "> "]
        print("\n".join(rows), end="", flush=True)
        answer = ""
        while (key := self.keyboard.read()) not in _ENTER:
            if key in (Keys.Escape, Keys.ControlD):
                raise YubiboError("Cancelled.")
            if key == Keys.Backspace and answer:
                print("\b \b", end="", flush=True)
                answer = answer[:-1]
            elif len(key) == 1 and key.isprintable():
                print(key, end="", flush=True)
                answer += key
        print()
        return answer

    def single_keys(self) -> contextlib.AbstractContextManager[None]:
        return self.keyboard.single_keys() if self.keyboard else contextlib.nullcontext()

    def _painted(self, text: str, colour: str | None = None) -> str:
        if not self._takes_codes or os.environ.get("NO_COLOR"):
            return text
        tint = f";38;5;{_TINTS[colour]}" if colour else ""
        return f"\x1b[1{tint}m{text}\x1b[0m"


def _takes_codes() -> bool:
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints the codes themselves.
    return sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM" in os.environ


def _wrapped(line: str) -> list[str]:
    width = _WIDTH
    if sys.stdout.isatty():
        width = min(width, shutil.get_terminal_size().columns)
    return textwrap.wrap(line, width, break_on_hyphens=False)
