"""What worker.js calls inside Pyodide, in place of the server."""

import gc
import json
import os
import traceback

from ...answers.questions import reply
from ...solver import solver_for
from .packing import unpack_engine


class _PartMissingError(Exception):
    """Python cannot wait for a download, so the worker gets the part and asks again."""


class Answerer:
    """It reads the parts from the folder where the worker puts them."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._solver = solver_for(unpack_engine(self._part))
        gc.freeze()  # A sweep over every module's objects would stall an answer.

    def answer(self, question: str, text: str) -> tuple[int, str]:
        """A status and its JSON, or else 0 and the name of a part that is needed first."""
        try:
            status, answer = reply(self._solver, question, text)
        except _PartMissingError as missing:
            return 0, str(missing)
        except Exception:
            traceback.print_exc()  # to the browser's console
            return 500, json.dumps({"error": "Something went wrong with that. Try another way."})
        return status, answer

    def _part(self, name: str) -> bytes:
        path = os.path.join(self._folder, name)
        if not os.path.exists(path):
            raise _PartMissingError(name)
        with open(path, "rb") as file:
            return file.read()
