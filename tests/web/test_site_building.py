"""What `jabuka site` writes, and what it refuses. test_site.py runs the result."""

import gzip
import io
import json
import os
import shutil
import sys

import pytest
from conftest import DATA, ROOT
from PIL import Image
from sites import built_site

from jabuka_solver import OptionError, Solver
from jabuka_solver.lexicon.lexicon import VOCABS
from jabuka_solver.solver import engine_of, solver_for
from jabuka_solver.web.site import runtime
from jabuka_solver.web.site.archives import unzipped
from jabuka_solver.web.site.folder import RECORD, SiteFolder
from jabuka_solver.web.site.packing import pack_engine, unpack_engine

TOY = DATA / "toy.txt"


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def pyodide(tmp_path):
    """A folder for --pyodide. It leaves Pyodide in the cache too."""
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    (folder := tmp_path / "pyodide").mkdir()
    for name, data in zip(runtime.FILE_NAMES, runtime.pinned_pyodide(lambda _: None), strict=True):
        (folder / name).write_bytes(data)
    return folder


@pytest.mark.parametrize("options", [{}, {"vocab": "common", "offensive": True, "ends_only": True}])
def test_a_packed_engine_opens_as_it_was(options):
    solver = Solver(engine="plain", **options)
    engine = engine_of(solver)
    opened = unpack_engine(pack_engine(engine).__getitem__)
    assert opened.setup.offensive == engine.setup.offensive and opened.rules == engine.rules
    assert solver_for(opened).word_list == solver.word_list
    assert opened.index.sections.items() and all(
        section == engine.index.sections[name] for name, section in opened.index.sections.items()
    )
    for vocab in VOCABS:
        assert opened.nodes(vocab).sections == engine.nodes(vocab).sections
    # Past its first few words, installed Python turns to the trie, which is not packed.
    words = [word + ending for word in engine.lexicon.every_word[::200] for ending in ("", "s")]
    assert list(map(opened.lexicon.find, words)) == list(map(engine.lexicon.find, words))


@pytest.mark.process
def test_a_build_is_the_same_from_a_folder_and_from_npm(jabuka, pyodide, tmp_path):
    ran = jabuka("site", tmp_path / "site", "--pyodide", pyodide)
    assert ran.status == 0 and "published" not in ran.err
    built = files_in(tmp_path / "site")
    assert built[RECORD] == (built_site() / RECORD).read_bytes()
    assert any(name.endswith(".pyc") for name in unzipped(part(built, "code")))


def part(files, name):
    [packed] = (data for path, data in files.items() if path.startswith(f"packed/{name}-"))
    return gzip.decompress(packed)


@pytest.mark.process
def test_a_later_build_needs_no_npm_and_an_own_list_is_warned_of(
    jabuka, pyodide, tmp_path, monkeypatch
):
    # Its entries earn a warning, which names the list's path.
    (words := tmp_path / "mine.txt").write_text("cat\nact\n" + "x1\n" * 20)
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = jabuka("site", tmp_path / "site", "--words", words, "--set", DATA / "odd-set.toml")
    assert ran.status == 0 and str(words) in ran.err
    assert 'the words of "mine.txt" are published with the site' in ran.err
    assert "Node.js was not found" in ran.err
    for name, data in files_in(tmp_path / "site").items():
        assert_names_no_folder(name, data, tmp_path)


def assert_names_no_folder(name, data, *others):
    data = gzip.decompress(data) if name.endswith(".bin") else data
    for folder in (ROOT, sys.prefix, os.environ["JABUKA_CACHE_DIR"], *others):
        assert f"{folder}{os.sep}".encode() not in data, name


@pytest.mark.process
def test_a_site_has_its_icons_and_notices_and_names_no_folder():
    files = files_in(built_site())
    icons = json.loads(files["manifest.json"])["icons"]
    for icon in icons:
        assert icon["sizes"] == "{}x{}".format(*Image.open(io.BytesIO(files[icon["src"]])).size)
    kinds = {(icon["sizes"], icon["purpose"]) for icon in icons}
    assert kinds >= {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}
    for notice in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "SCOWL", "WordNet"):
        assert notice.encode() in files["NOTICES.txt"]
    inside = {"mimalloc": "wasm", "MiniLZ4": "glue", "StackFrame": "loader"}
    for name, part in (inside | {"ErrorStackParser": "loader"}).items():
        [packed] = (data for path, data in files.items() if path.startswith(f"packed/{part}-"))
        assert name.encode() in gzip.decompress(packed)
        assert name.lower().encode() in files["NOTICES.txt"].lower().replace(b"-", b"")
    for name, data in files.items():
        assert_names_no_folder(name, data, built_site().parent)


def test_a_rebuild_removes_only_its_own_stale_files(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    SiteFolder(str(tmp_path)).write({"a": b"1", "old/b": b"1", "both/c": b"1", "edited": b"1"})
    (tmp_path / "both" / "mine").write_bytes(b"mine")
    (tmp_path / "edited").write_bytes(b"mine")
    SiteFolder(str(tmp_path)).write({"a": b"2"})
    left = files_in(tmp_path)
    del left[RECORD]
    assert left == {"a": b"2", "CNAME": b"mine", "both/mine": b"mine", "edited": b"mine"}
    assert not (tmp_path / "old").exists()


@pytest.mark.parametrize("in_the_way", ["file", "edit", "folder", "file for a folder", "link"])
def test_nothing_of_the_users_is_overwritten(tmp_path, in_the_way):
    (folder := tmp_path / "site").mkdir()
    SiteFolder(str(folder)).write({"first": b"1"})
    if in_the_way == "folder":
        (folder / "index.html").mkdir()
    elif in_the_way == "link":
        (folder / "site").symlink_to(tmp_path)
    else:
        name = {"file": "index.html", "edit": "first", "file for a folder": "site"}[in_the_way]
        (folder / name).write_bytes(b"mine")
    before = files_in(tmp_path)
    with pytest.raises(OptionError, match="no earlier build wrote, so nothing was changed"):
        SiteFolder(str(folder)).write(dict.fromkeys(["new", "first", "index.html", "site/a"], b"2"))
    assert files_in(tmp_path) == before


def test_a_build_that_was_cut_short_can_be_run_again(tmp_path, monkeypatch):
    SiteFolder(str(tmp_path)).write({"a": b"1", "b": b"1"})
    replace = os.replace

    def until_b(draft, target):
        if os.path.basename(target) == "b":
            raise KeyboardInterrupt
        replace(draft, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", until_b)
        SiteFolder(str(tmp_path)).write({"a": b"2", "c": b"2", "b": b"2"})
    SiteFolder(str(tmp_path)).write({"a": b"3", "b": b"3"})
    assert files_in(tmp_path).keys() == {"a", "b", RECORD}


@pytest.mark.parametrize("record", ["", "[]", '{"files": 3}', '{"files": {"../other": []}}'])
def test_a_damaged_record_is_refused(jabuka, tmp_path, record):
    (tmp_path / RECORD).write_text(record)
    ran = jabuka("site", tmp_path)
    assert ran.status == 2 and f"has a damaged {RECORD}" in ran.err


@pytest.mark.parametrize(
    ("argv", "said"),
    [
        ([], "required: DIR"),
        ([""], "the folder has no name"),
        ([TOY], "is a file. Name a folder"),
        (["out", "--engine", "numba"], "only the plain search"),
        (["out", "--words", "none.txt"], "does not exist"),
        (["out", "--words", TOY, "--pyodide", "nowhere"], "is not a folder that exists"),
        (["out", "--words", TOY, "--pyodide", DATA], "has no pyodide.mjs"),
    ],
)
def test_bad_input_is_refused(jabuka, argv, said):
    ran = jabuka("site", *argv)
    assert ran.status == 2 and said in ran.err
    assert not os.path.exists("out")


@pytest.mark.parametrize(
    ("name", "said"), [("pyodide.mjs", "does not hold version"), ("python_stdlib.zip", "damaged")]
)
@pytest.mark.process
def test_another_or_a_damaged_pyodide_is_refused(jabuka, pyodide, name, said):
    (pyodide / name).write_text("0.27.0")
    ran = jabuka("site", "out", "--words", TOY, "--pyodide", pyodide)
    assert ran.status == 2 and said in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="its stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("npm", "said"),
    [
        (None, "npm was not found"),
        ("echo no network >&2; exit 1", "no network\nCheck the network"),
        (f"echo other >pyodide-{runtime.VERSION}.tgz", "does not have the pinned checksum"),
    ],
)
@pytest.mark.process
def test_trouble_with_npm_is_explained(jabuka, tmp_path, monkeypatch, npm, said):
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "npm").chmod(0o755)
    (tmp_path / f"pyodide-{runtime.VERSION}.tgz").write_text("damaged in the cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path))
    ran = jabuka("site", "out", "--words", TOY)
    assert ran.status == 2 and said in ran.err and "--pyodide" in ran.err
