"""Standard input for a command that runs in this process."""

import contextlib
import tempfile
import threading
from unittest import mock


@contextlib.contextmanager
def typing(lines):
    """The lines, in a real file, since the prompt reads its descriptor."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file, mock.patch("sys.stdin", file):
        file.writelines(f"{line}\n" for line in lines)
        file.seek(0)
        before = set(threading.enumerate())
        yield
        # The prompt's thread must reach the end of this file, or it would read the next one.
        for thread in set(threading.enumerate()) - before:
            thread.join(timeout=5)
