"""The standard streams, which may be full, closed, or short of some signs."""

import contextlib
import errno
import io
import os
import sys
from typing import TextIO


def prepare_streams() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def use_line_feeds() -> None:
    """Output for programs is the same bytes everywhere. Windows would end its lines in CRLF."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")


def is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return True
    return isinstance(error, BrokenPipeError)


def complain(message: str) -> None:
    """Write to standard error. If that fails too, the exit status must tell alone."""
    if sys.stderr is None:
        return  # `print` would fall back on standard output.
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        drop_output(sys.stderr)


def drop_output(stream: TextIO) -> None:
    """Python flushes at exit, where a write that failed again would change the exit status."""
    with contextlib.suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
