"""Text for people: 80 columns, colour on a terminal, and any encoding."""

import codecs
import contextlib
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TextIO

WIDTH = 80
HEIGHT = 24

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
# Each stand-in is as wide as its sign, so that columns stay straight.
_ASCII = dict(zip("→←×±├└│─█", "><x~+`|-#", strict=True))
# Joins words that `wrap` must keep on one line.
NO_BREAK = "\x1f"


def prepare_streams() -> None:
    """Let output survive a terminal that lacks some signs, or a stream that is closed."""
    codecs.register_error("jabuka", _stand_in)
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="jabuka")
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # The same bytes on Windows. And argparse hides a failed write, but not a failed flush.
        sys.stdout.reconfigure(newline="\n", write_through=False)


def flush_or_drop(stream: TextIO) -> None:
    """Python flushes again at exit, where a failure would change the exit status."""
    try:
        stream.flush()
    except OSError:
        drop_output(stream)


def drop_output(stream: TextIO) -> None:
    with contextlib.suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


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
    complain(f"Note: {message}")


def complain(message: str) -> None:
    """Write to standard error. A line that cannot be written must not cost the answer."""
    with contextlib.suppress(OSError):
        print(message, file=sys.stderr)


def percent(chance: float | None) -> str:
    """Rounding never makes a thing look certain or impossible."""
    if chance is None:
        return "-"
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
