"""Text for people: 80 columns, colour on a terminal, and any encoding."""

import codecs
import contextlib
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TextIO

WIDTH = 80
HEIGHT = 24

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
# Each stand-in is as wide as its sign, so that columns stay straight.
_ASCII = {"→": ">", "←": "<", "×": "x", "├": "+", "└": "`", "│": "|", "─": "-", "█": "#"}
# Joins words that `wrap` must keep on one line.
NO_BREAK = "\x1f"


class _Unfailing:
    """Standard error. A note that cannot be written must not cost the answer."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with contextlib.suppress(OSError, ValueError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def prepare_streams() -> None:
    """Let output survive a terminal that lacks some signs, or a stream that is closed or full."""
    codecs.register_error("jabuka", _stand_in)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = getattr(sys, name)
        if stream is None:
            # The stream's number is taken, or a worker would print into the next file to be opened.
            nowhere = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(nowhere, nowhere == number)
            if name != "stdin":
                setattr(sys, name, open(nowhere, "w", errors="jabuka"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            # A file or a pipe is always buffered, so that a failed write shows at the last flush.
            at_once = name == "stderr" or (stream.write_through and stream.isatty())
            stream.reconfigure(errors="jabuka", write_through=at_once)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(newline="\n")  # The same bytes on Windows, and the same checksum.
    if not isinstance(sys.stderr, _Unfailing):
        sys.stderr = _Unfailing(sys.stderr)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    return "".join(_ASCII.get(sign) or ascii(sign)[1:-1] for sign in signs), error.end


def in_colour() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints the codes themselves.
    return sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM" in os.environ


def paint(text: object, *styles: str) -> str:
    if not in_colour():
        return str(text)
    return f"\x1b[{';'.join(str(_STYLES[style]) for style in styles)}m{text}\x1b[0m"


def dimmed(lines: Iterable[str]) -> list[str]:
    return [paint(line, "dim") for line in lines]


def width(text: str) -> int:
    return len(re.sub("\x1b[^m]*m", "", text) if "\x1b" in text else text)


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def wrap(text: str, start: str = "", indent: int | None = None, gap: str = " ") -> list[str]:
    """Fill lines after `start`, breaking at each `gap`. Colour codes take no room."""
    margin = " " * (width(start) if indent is None else indent)
    lines, first_word = [start], True
    for word in text.split(gap) if text else ():
        joined = lines[-1] + ("" if first_word else gap) + word
        if width(joined) > WIDTH and lines[-1].strip():
            lines.append(margin + word)
        else:
            lines[-1] = joined
        first_word = False
    return [line.replace(NO_BREAK, " ").rstrip() for line in lines]


def columns(rows: Sequence[Sequence[object]], align: str, margin: str = "  ") -> list[str]:
    """Rows in straight columns. `align` has "<" or ">" for each, and the last one may wrap."""
    cells = [[f"{cell:,}" if type(cell) is int else str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padded = [
            pad(cell, size) if side == "<" else " " * (size - width(cell)) + cell
            for cell, size, side in zip(row, widths, align, strict=True)
        ]
        start = margin + "".join(f"{cell}  " for cell in padded[:-1])
        if align[-1] == ">":
            lines.append(start + padded[-1])
        else:
            lines += wrap(row[-1], start, min(width(start), WIDTH // 2))
    return lines


def show(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


@contextlib.contextmanager
def progress(total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """A bar on standard error, if that is a terminal. Call what it gives with the work done."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", leave=False, ncols=WIDTH, delay=0.3) as bar:
        yield bar.update


def note(message: str) -> None:
    print(f"Note: {message}", file=sys.stderr)
