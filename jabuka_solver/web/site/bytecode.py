"""Turns modules into bytecode. At a build, compile.mjs runs it in Pyodide as a script."""

import importlib
import importlib.util
import marshal
import sys
from collections.abc import Collection
from pathlib import Path

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # A header with no date, and no source to check.


def _compiled(files: dict[str, bytes], wanted: Collection[str]) -> dict[str, bytes]:
    done = {}
    for name, data in files.items():
        if name in wanted and name.endswith(".py"):
            code = marshal.dumps(compile(data, name, "exec", dont_inherit=True))
            done[f"{name}c"] = importlib.util.MAGIC_NUMBER + _UNCHECKED + code
        else:
            done[name] = data
    return done


def _main() -> None:
    sys.path.append("/ours.zip")
    importlib.import_module("jabuka_solver.web.site.in_browser")
    importlib.import_module("fsrs")  # The first due card imports it.
    importlib.import_module("jabuka_solver.review.measuring")  # and the first play-outs these
    archives = importlib.import_module("jabuka_solver.web.site.archives")

    # Bytecode is larger than its source, so it is only for the modules that a start imports.
    stdlib = next(path for path in sys.path if path.startswith("/lib/") and path.endswith(".zip"))
    paths = [str(getattr(module, "__file__", "")) for module in list(sys.modules.values())]
    imported = {path.removeprefix(f"{stdlib}/") for path in paths}
    files = archives.unzipped(Path(stdlib).read_bytes())
    Path("/stdlib.out").write_bytes(archives.zipped(_compiled(files, imported)))

    files = archives.unzipped(Path("/ours.zip").read_bytes())
    Path("/ours.out").write_bytes(archives.zipped(_compiled(files, files)))


if __name__ == "__main__":
    _main()
