"""The prompt on a terminal, by prompt_toolkit. A half-typed word outlasts a robot's call."""

import asyncio
import contextlib
import sys
import time
from collections.abc import Iterator

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.document import Document
from prompt_toolkit.output.vt100 import Vt100_Output


class LineEditor:
    def __init__(self, sign: str) -> None:
        self._session: PromptSession[str | None] = PromptSession(sign, enable_suspend=True)
        self._half_typed = Document()
        # Only menus need the cursor's row, and a terminal that does not tell it delays each line.
        if isinstance(output := self._session.output, Vt100_Output):
            output.enable_cpr = False

    def ask(self, deadline: float | None = None) -> str | None:
        app = self._session.app

        def start_clock() -> None:
            if deadline is not None:
                app.create_background_task(_give_up_at(deadline, app))

        sys.stdout.flush()
        app.erase_when_done = False
        line = self._session.prompt(default=self._half_typed, pre_run=start_clock)
        if line is None:
            self._half_typed = self._session.default_buffer.document
            return None
        self._half_typed = Document()
        return line.strip()


async def _give_up_at(deadline: float, app: Application[str | None]) -> None:
    await asyncio.sleep(deadline - time.monotonic())
    if not app.is_done:  # Enter may have come in the same instant.
        app.erase_when_done = True  # The line comes back below the new table.
        app.exit(result=None)


@contextlib.contextmanager
def open_line_editor(sign: str) -> Iterator[LineEditor]:
    with _keys_held():
        yield LineEditor(sign)


@contextlib.contextmanager
def _keys_held() -> Iterator[None]:
    """Keys that are typed while a robot thinks wait for the editor, and Ctrl-C still acts at once.

    Left to itself, a Unix terminal would echo them into the table and swallow a Backspace.
    """
    if sys.platform == "win32":
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield
    finally:
        # The flush keeps the rest of a word from the shell, when a robot's call ends the game.
        with contextlib.suppress(termios.error):  # The window may have been closed.
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)
