"""Running the scripts of wordlists/, for the tests of the files that they build."""

import contextlib
import functools
import gc
import importlib
import io
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "wordlists"


def in_a_process(script, *args):
    result = subprocess.run([sys.executable, script, *args], capture_output=True, text=True)
    assert "Traceback" not in result.stderr
    return result


@contextlib.contextmanager
def imported(name, *readers):
    """A script, whose `readers` of SCOWL and WordNet read each folder only once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        script = importlib.import_module(name)
        for reader in readers:
            patch.setattr(script, reader, functools.cache(getattr(script, reader)))
        yield script


def run_in(folder, script, *args):
    """Run an `imported` script as if it stood in another folder."""
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stderr(io.StringIO()) as err:
        patch.setattr(script, "HERE", folder)
        patch.setattr(script, "OUTPUT", folder / script.OUTPUT.name)
        gc.disable()  # It would sweep the millions of objects that hold the sources, many times.
        try:
            status = script.main(list(map(str, args)))
        finally:
            gc.enable()
    return subprocess.CompletedProcess(args, status, stderr=err.getvalue())
