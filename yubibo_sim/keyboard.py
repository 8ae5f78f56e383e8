"""Single keys from a terminal, by prompt_toolkit."""

import asyncio
import contextlib
from collections import deque

from prompt_toolkit.input import create_input
from prompt_toolkit.keys import Keys

_ESCAPE_SECONDS = 0.05  # after which Esc is taken to be a key by itself


class Keyboard:
    def __init__(self) -> None:
        self._input = create_input()
        self._pressed: deque[str] = deque()

    def single_keys(self) -> contextlib.AbstractContextManager[None]:
        """Within this, a key needs no Enter and is not echoed."""
        return self._input.raw_mode()

    def read(self) -> str:
        """The next key: a character, or one of `Keys`. The end of input is Ctrl-D."""
        while not self._pressed:
            if self._input.closed:
                return Keys.ControlD
            self._pressed.extend(asyncio.run(self._next_keys()))
        if (key := self._pressed.popleft()) == Keys.ControlC:
            raise KeyboardInterrupt
        return key

    async def _next_keys(self) -> list[str]:
        ready = asyncio.Event()
        with self._input.attach(ready.set):
            await ready.wait()
        presses = self._input.read_keys()
        await asyncio.sleep(_ESCAPE_SECONDS)
        presses += self._input.read_keys() + self._input.flush_keys()
        keys: list[str] = [press.key for press in presses]
        # Alt-D, or a key that prompt_toolkit lacks, comes as Esc and then letters that would act.
        if Keys.Escape in keys[:-1]:
            keys[keys.index(Keys.Escape) :] = [Keys.Ignore]
        return keys
