"""Getting Pyodide, which is Python for the browser: with npm, or from a user's folder."""

import base64
import contextlib
import hashlib
import io
import json
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ...errors import OptionError, printable
from ...support.files import named, read_file, replacing
from ...support.folders import cache_folder

# docs/development/README.md has the steps for a new version.
VERSION = "314.0.8"
INTEGRITY = (
    "sha512-"
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PACKAGE = f"pyodide@{VERSION}"
_ARCHIVE = f"pyodide-{VERSION}.tgz"
_MOST_BYTES = 64 * 2**20
_NPM_SECONDS = 600
_BY_HAND = f"give --pyodide a folder with the files of the npm package {PACKAGE}"


class Pyodide(NamedTuple):
    loader: bytes
    glue: bytes  # the script that Emscripten wrote for the WebAssembly
    wasm: bytes
    stdlib: bytes
    lock: bytes


FILE_NAMES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("python_stdlib.zip", "pyodide-lock.json"),
)


def pyodide_from_folder(folder: str) -> Pyodide:
    path, where = Path(folder).expanduser(), named("the Pyodide folder", folder)
    cure = f"Drop the option, or {_BY_HAND}."
    if not path.is_dir():
        raise OptionError(f"{where} is not a folder that exists. {cure}")
    if missing := [name for name in FILE_NAMES if not (path / name).is_file()]:
        raise OptionError(f"{where} has no {missing[0]}. {cure}")
    pyodide = Pyodide(
        *(read_file(path / name, "the file", OptionError, _MOST_BYTES) for name in FILE_NAMES)
    )
    version = f'"{VERSION}"'.encode()
    if version not in pyodide.loader or version not in pyodide.glue:
        raise OptionError(f"{where} does not hold version {VERSION}. {cure}")
    if not _looks_whole(pyodide):
        raise OptionError(f"{where} has a damaged file. {cure}")
    return pyodide


def _looks_whole(pyodide: Pyodide) -> bool:
    try:
        json.loads(pyodide.lock)["info"]
    except (ValueError, LookupError, TypeError):
        return False
    return pyodide.wasm.startswith(b"\0asm") and zipfile.is_zipfile(io.BytesIO(pyodide.stdlib))


def pinned_pyodide(note: Callable[[str], None]) -> Pyodide:
    """From the user's cache, where the first build puts it."""
    folder, archive = cache_folder(), b""
    if folder:
        with contextlib.suppress(OSError):
            archive = Path(folder, _ARCHIVE).read_bytes()
    if not _is_pinned(archive):
        archive = _download(note)
        if folder:
            with contextlib.suppress(OSError, OptionError):  # Then the next build gets it again.
                Path(folder).mkdir(mode=0o700, parents=True, exist_ok=True)
                with replacing(Path(folder, _ARCHIVE)) as file:
                    file.write(archive)
    with tarfile.open(fileobj=io.BytesIO(archive)) as package:
        files = {each.name: data.read() for each in package if (data := package.extractfile(each))}
    return Pyodide(*(files[f"package/{name}"] for name in FILE_NAMES))


def _is_pinned(archive: bytes) -> bool:
    return f"sha512-{base64.b64encode(hashlib.sha512(archive).digest()).decode()}" == INTEGRITY


def _download(note: Callable[[str], None]) -> bytes:
    if not (npm := shutil.which("npm")):
        raise OptionError(
            f"npm was not found, and it is needed to get Pyodide. Install Node.js, or {_BY_HAND}."
        )
    note(f"getting {PACKAGE} with npm. Later builds reuse it.")
    argv = [npm, "pack", PACKAGE, "--prefer-offline", "--ignore-scripts", "--loglevel", "error"]
    with tempfile.TemporaryDirectory() as folder:
        try:
            subprocess.run(argv, cwd=folder, capture_output=True, check=True, timeout=_NPM_SECONDS)
            archive = Path(folder, _ARCHIVE).read_bytes()
        except (OSError, subprocess.SubprocessError) as cause:
            said = (getattr(cause, "stderr", None) or b"").decode(errors="replace")
            reason = "\n".join(map(printable, said.splitlines()[:3] or [str(cause)]))
            raise OptionError(
                f"npm could not get {PACKAGE}:\n{reason}\nCheck the network, or {_BY_HAND}."
            ) from None
    if not _is_pinned(archive):
        raise OptionError(
            f"the {PACKAGE} that npm gave does not have the pinned checksum, so it was not used. "
            f"Check which registry npm uses, or {_BY_HAND}."
        )
    return archive
