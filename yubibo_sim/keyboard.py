"""Single keys from a terminal. A key that sends several codes is still one key."""

import contextlib
import os
import select
import sys
from collections.abc import Iterator

ESCAPE = "\x1b"
END = "end of input"
# An arrow, PgDn, F1, an accented letter and so on. The dealer has no use for any of them.
OTHER = "other key"

_CTRL_C, _CTRL_D, _CTRL_Z = "\x03", "\x04", "\x1a"
_ESCAPE_SECONDS = 0.05  # after which Esc is taken to be a key by itself


class Keyboard:
    def __init__(self) -> None:
        self._after_escape = False

    @contextlib.contextmanager
    def single_keys(self) -> Iterator[None]:
        """Within this, a key needs no Enter and is not echoed."""
        if sys.platform == "win32":
            yield
            return
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin)
            yield
        finally:
            with contextlib.suppress(termios.error):  # The window may have been closed.
                termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)

    def read(self) -> str:
        """The next key: an ASCII character, `END` or `OTHER`."""
        key = _windows_key() if sys.platform == "win32" else self._unix_key()
        if key in ("", _CTRL_D):
            return END
        return key if key.isascii() else OTHER

    def _unix_key(self) -> str:
        code = _next_code()
        after_escape, self._after_escape = self._after_escape, False
        # On a slow line the rest of a sequence comes late, and a left arrow ends in D.
        if after_escape and code in ("[", "O"):
            return _skip_sequence(code)
        if code != ESCAPE:
            return code
        while code == ESCAPE:
            if not select.select([sys.stdin], [], [], _ESCAPE_SECONDS)[0]:
                self._after_escape = True
                return ESCAPE
            code = _next_code()
        return _skip_sequence(code) if code in ("[", "O") else OTHER  # or else Alt and a key


def _next_code() -> str:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.getwch()
    return os.read(sys.stdin.fileno(), 1).decode("latin-1")


def _skip_sequence(opening: str) -> str:
    """Read to the end of an escape sequence, and no further, since the next key may follow."""
    code = _next_code()
    if opening == code == "[":  # F1 to F5 on the Linux console
        code = _next_code()
    while "0" <= code <= "?":  # its numbers, and the signs between them
        code = _next_code()
    return OTHER


def _windows_key() -> str:
    key = _next_code()
    # A second code follows, and most look like letters: PgDn's is Q, and F10's is D. The letter
    # "à" cannot be told from this prefix, so it costs the key after it.
    if key in ("\x00", "\xe0"):
        _next_code()
        return OTHER
    if key == _CTRL_C:  # While getwch waits, it comes as a key and not as a signal.
        raise KeyboardInterrupt
    return "" if key == _CTRL_Z else key
