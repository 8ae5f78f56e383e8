"""Every file of a site. docs/reference/web.md describes them."""

import gzip
import importlib.metadata
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ...advice.fast.webassembly import kernel_for_site
from ...answers.questions import setup
from ...errors import OptionError
from ...solver import Solver, engine_of, solver_for
from ...support.folders import bundled_path
from ...support.parallel import map_in_threads
from .folder import checksum
from .icons import PAPER, icon
from .modules import LIBRARIES, modules_for
from .packing import pack_engine
from .runtime import VERSION, Pyodide

_HERE = Path(__file__).parent
_PAGE, _SCRIPTS = _HERE.parent / "page", _HERE / "scripts"
_MARK = "<!-- site -->"
# Pyodide's scripts are unpacked in the browser, so they run from blob: addresses.
POLICY = "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval'; base-uri 'none'"
_HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="site/icon-180.png" />"""
# A launcher may crop a maskable icon to a circle of four fifths of its width.
_ICONS = {"180": (180, 0.76), "192": (192, 0.86), "512": (512, 0.86), "maskable": (512, 0.66)}

Files = dict[str, bytes]


def site_files(solver: Solver, pyodide: Pyodide, note: Callable[[str], None]) -> Files:
    """By their paths, in an order that writes each before any that names it."""
    solver = solver_for(engine_of(solver).with_search("plain"))
    parts, packed = {}, {}
    unpacked = _parts(solver, pyodide, note)
    for name, data in zip(unpacked, map_in_threads(_gzip, unpacked.values()), strict=True):
        # Not .gz, which some hosts would unpack on the way, and others not.
        path = f"packed/{name}-{checksum(data)[:12]}.bin"
        parts[name], packed[path] = {"path": path, "sha256": checksum(data)}, data

    plain = _page_files() | _icon_files() | {"NOTICES.txt": _notices()}
    plain["setup.json"] = json.dumps(setup(solver, site=True)).encode()
    plain["manifest.json"] = json.dumps(_manifest(), indent=1).encode()
    for name in ("offline.js", "python.js", "store.js", "worker.js"):
        plain[f"site/{name}"] = (_SCRIPTS / name).read_bytes()
    page = plain.pop("index.html").decode()
    assert _MARK in page
    page = page.replace(_MARK, _HEAD)

    script = _service_worker_script()
    version = checksum(json.dumps([parts, _listed(plain), page, script]).encode())[:12]
    plain["site/version.js"] = _constants("export const", VERSION=version, PARTS=parts).encode()
    constants = _constants("const", VERSION=version, PARTS=parts, FILES=_listed(plain), PAGE=page)
    last = {"index.html": page.encode(), "service-worker.js": (constants + script).encode()}
    return packed | plain | last


def _parts(solver: Solver, pyodide: Pyodide, note: Callable[[str], None]) -> Files:
    """What the worker reads, in the order in which it needs them."""
    engine, modules = engine_of(solver), modules_for(pyodide, note)
    parts = {
        "wasm": pyodide.wasm,
        "loader": pyodide.loader,
        "glue": pyodide.glue,
        "lock": json.dumps({"info": json.loads(pyodide.lock)["info"], "packages": {}}).encode(),
        "stdlib": modules.stdlib,
        "code": modules.ours,
        "kernel": kernel_for_site(note),
    }
    if engine.lexicon.is_english:
        parts["definitions"] = Path(bundled_path("definitions.tsv.gz")).read_bytes()
    return parts | pack_engine(engine)


def _page_files() -> Files:
    paths = {path.relative_to(_PAGE).as_posix(): path for path in _PAGE.rglob("[!.]*")}
    return {name: paths[name].read_bytes() for name in sorted(paths) if paths[name].is_file()}


def _icon_files() -> Files:
    return {f"site/icon-{name}.png": icon(*shape) for name, shape in _ICONS.items()}


def _manifest() -> dict[str, Any]:
    """With no `id`, a site is known by its address, so one host can have several."""
    icons = [
        {
            "src": f"site/icon-{name}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "maskable" if name == "maskable" else "any",
        }
        for name, (size, _) in _ICONS.items()
    ]
    return {
        "name": "Jabuka toolkit",
        "short_name": "Jabuka",
        "description": "Follow a game of Jabuka, get tips, and practise.",
        "lang": "en",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }


def _notices() -> bytes:
    paths = [Path(bundled_path("NOTICES.md")), *sorted((_HERE / "notices").glob("*.txt"))]
    texts = [path.read_text("utf-8") for path in paths] + list(map(_licence, LIBRARIES))
    text = f"\n\n{'=' * 80}\n\n".join(map(str.strip, texts))
    # The mark at its start tells a browser the encoding, where the host does not.
    return f"{text.replace('{version}', VERSION)}\n".encode("utf-8-sig")


def _licence(library: str) -> str:
    """That of the version which is installed, since that is the one in the site."""
    installed = importlib.metadata.distribution(library)
    licence = installed.read_text("licenses/LICENSE") or installed.read_text("LICENSE")
    if not licence:
        raise OptionError(
            f"{library} is installed without its licence, which a site must carry. "
            f'Install it again with "pip install --force-reinstall {library}".'
        )
    return f"{library} {installed.version}\n\n{licence}"


def _service_worker_script() -> str:
    """One plain script, since not every browser lets a service worker be a module."""
    names = ("store.js", "service-worker.js")
    script = "\n".join((_SCRIPTS / name).read_text("utf-8") for name in names)
    return re.sub(r"^(import .*\n|export )", "", script, flags=re.MULTILINE)


def _constants(keyword: str, **values: object) -> str:
    return "".join(f"{keyword} {name} = {json.dumps(value)};\n" for name, value in values.items())


def _listed(files: Mapping[str, bytes]) -> list[dict[str, str]]:
    return [{"path": path, "sha256": checksum(data)} for path, data in files.items()]


def _gzip(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)
