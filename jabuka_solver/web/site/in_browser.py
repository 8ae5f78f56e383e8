"""What worker.js calls inside Pyodide, in place of the server."""

import gc
import json
import os
import traceback
from collections.abc import Iterator

from ...advice.pausing import PausedError, Pausing
from ...answers.questions import reply
from ...solver import solver_for
from .packing import unpack_engine

_NEEDS_PART, _PAUSED = 0, 1  # as worker.js knows them
_WORK_BETWEEN_PAUSES = 150_000_000  # about a fifth of a second on a laptop


class _PartMissingError(Exception):
    """Python cannot wait for a download, so the worker gets the part and asks again."""


class Answerer:
    """It reads the parts from the folder where the worker puts them."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._solver = solver_for(unpack_engine(self._part))
        gc.freeze()  # A sweep over every module's objects would stall an answer.

    def answering(self, question: str, text: str) -> Iterator[tuple[int, str]]:
        """Steps up to a status and its JSON. Any before it is a pause, or a part to fetch."""
        pausing = Pausing(_WORK_BETWEEN_PAUSES)
        while True:
            try:
                step: tuple[int, str] = pausing.run(lambda: reply(self._solver, question, text))
            except PausedError:
                step = _PAUSED, ""
            except _PartMissingError as missing:
                step = _NEEDS_PART, str(missing)
            except Exception:
                traceback.print_exc()  # to the browser's console
                step = (
                    500,
                    json.dumps({"error": "Something went wrong with that. Try another way."}),
                )
            yield step

    def _part(self, name: str) -> bytes:
        path = os.path.join(self._folder, name)
        if not os.path.exists(path):
            raise _PartMissingError(name)
        with open(path, "rb") as file:
            return file.read()
