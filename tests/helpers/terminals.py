"""A program on a real pseudo-terminal. Tests wait for what it shows, never for a time."""

import contextlib
import os
import select
import subprocess
import sys

import pytest

needs_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
HUNG = 60  # seconds


class Terminal:
    def __init__(self, process, screen):
        self.process, self._screen = process, screen
        self._unread = b""

    def type(self, keys):
        os.write(self._screen, keys.encode())

    def until(self, text):
        """What is shown from here to the end of the text."""
        while text.encode() not in self._unread:
            assert select.select([self._screen], [], [], HUNG)[0], self._unread
            self._unread += os.read(self._screen, 9999)
        before, found, self._unread = self._unread.partition(text.encode())
        return (before + found).decode()

    def status(self):
        return self.process.wait(HUNG)


@contextlib.contextmanager
def on_a_terminal(*argv, term="xterm", pass_fds=()):
    """Run `python -m` on 80 by 24, and check that the terminal's modes are put back."""
    import fcntl
    import signal
    import struct
    import termios

    def hear_ctrl_c():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Tests run in the background ignore it.

    screen, line = os.openpty()
    fcntl.ioctl(line, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    modes = termios.tcgetattr(line)
    env = {"TERM": term, "PYTHONIOENCODING": "utf-8", "NO_COLOR": "1", "COLUMNS": "80"}
    with subprocess.Popen(
        [sys.executable, "-m", *map(str, argv)],
        stdin=line,
        stdout=line,
        stderr=line,
        env=os.environ | env,
        pass_fds=pass_fds,
        start_new_session=True,
        preexec_fn=hear_ctrl_c,
    ) as process:
        try:
            yield Terminal(process, screen)
            assert termios.tcgetattr(screen) == modes
        finally:
            process.kill()
            os.close(screen), os.close(line)
