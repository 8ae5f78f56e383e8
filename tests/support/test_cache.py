"""The cache: damaged, full, crowded, and shared. Our own entries, and numba's machine code."""

import os
import shutil
import subprocess
import sys

import pytest
from conftest import DATA

from jabuka_solver.support import cache

DAMAGES = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "lengthened": lambda data: data + b"\0",
    "first byte": lambda data: b"X" + data[1:],
    "contents": lambda data: data[:20] + bytes([data[20] ^ 1]) + data[21:],
    "last bit": lambda data: data[:-1] + bytes([data[-1] ^ 1]),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize("damage", DAMAGES)
def test_each_damaged_entry_heals(jabuka, folder, tmp_path, damage):
    # A built-in set would be read only once in a process.
    (tmp_path / "set.toml").write_text(jabuka("beans", "--toml").out)
    shutil.rmtree(folder, ignore_errors=True)
    hint = ["solve", "s a nd", "--csv", "--words", DATA / "toy.txt", "--set", tmp_path / "set.toml"]
    right = jabuka(*hint).out
    assert [line.split(",")[1] for line in right.splitlines()] == ["word", "sand", "and"]
    files = sorted(folder.iterdir())
    assert [file.name.split("-")[0] for file in files] == ["beans", "index"]
    for file in files:
        whole = file.read_bytes()
        file.write_bytes(DAMAGES[damage](whole))
        assert jabuka(*hint).out == right
        assert file.read_bytes() == whole


def test_an_entry_under_another_name_or_from_other_code_is_not_used(folder, monkeypatch):
    one, two = cache.key("index", "one"), cache.key("index", "two")
    cache.store(one, {"words": 1}, {"text": b"cat"})
    shutil.copy(folder / f"{one}.bin", folder / f"{two}.bin")
    assert (bytes(cache.load(one).sections["text"]), cache.load(two)) == (b"cat", None)
    monkeypatch.setattr(cache, "code_digest", lambda: b"another!")
    assert cache.load(cache.key("index", "one")) is None


def test_what_was_used_longest_ago_is_pruned_and_other_files_are_not(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    used, unused, recent, new = (cache.key("index", name) for name in "abcd")
    machine_code, foreign = folder / cache.key("kernels", "old"), folder / "notes.bin"
    entries = [cache.store(name, {}, {"text": b"a" * 1000}) for name in (used, unused, recent)]
    (machine_code / "fast").mkdir(parents=True)
    for file in (machine_code / "fast" / "code.nbc", foreign):
        file.write_bytes(bytes(1000))
    for path in (machine_code, foreign, folder / f"{used}.bin", folder / f"{unused}.bin"):
        os.utime(path, (0, 0))
    cache.load(used)
    cache.store(new, {}, {})
    assert {path.stem for path in folder.iterdir()} == {used, recent, new, "notes"}
    assert entries[1].sections["text"] == b"a" * 1000  # Whoever holds it can still read it.


NUMBER = 0x1122334455667788  # It can be found in the machine code.
KERNELS = f"""
from numba import int64
from jabuka_solver.index.fast.compiler import kernel

@kernel(int64)
def add(number):
    return number + {NUMBER}
"""
PROGRAM = """
from jabuka_solver.index.fast.compiler import machine_code
from jabuka_solver.index.kernels import KERNELS, Kernels
KERNELS["tiny"] = Kernels("index", "sum", 1)
with machine_code("tiny", lambda note: None):
    from tiny import add
print(add(0), "loaded" if add.stats.cache_hits else "compiled")
"""
COMPILED, LOADED = f"{NUMBER} compiled\n", f"{NUMBER} loaded\n"


@pytest.fixture
def start(tmp_path, folder):
    """Starts a process that uses one tiny kernel."""
    (tmp_path / "tiny.py").write_text(KERNELS)

    def started(before=""):
        argv = [sys.executable, "-B", "-c", before + PROGRAM]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(argv, cwd=tmp_path, **pipes)

    return started


def said(process):
    return process.communicate()[0]


@pytest.mark.process
def test_damaged_machine_code_heals(start, folder):
    def flipped(data):
        number = NUMBER.to_bytes(8, sys.byteorder)
        return data.replace(number, DAMAGES["last bit"](number)) + b"\0" * (number not in data)

    assert said(start()) == COMPILED
    cut = DAMAGES["cut short"]
    for name, damage in [("*.nbc", flipped), ("*.nbc", cut), ("*.nbi", cut), ("checksum", cut)]:
        [file] = folder.rglob(name)
        file.write_bytes(damage(file.read_bytes()))
        assert said(start()) == COMPILED
    assert said(start()) == LOADED


@pytest.mark.process
def test_a_read_only_cache_supplies_its_machine_code(start):
    # Root can write whatever the modes say, so the child refuses its own writes.
    read_only = """
import os, sys
def refuse(event, args):
    if event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR) or event == "os.utime":
        raise PermissionError
sys.addaudithook(refuse)
"""
    assert said(start()) == COMPILED
    assert said(start(read_only)) == LOADED


@pytest.mark.process
def test_of_several_first_runs_at_once_only_one_compiles(start):
    processes = [start() for _ in range(3)]
    assert sorted(map(said, processes)) == [COMPILED, LOADED, LOADED]


@pytest.mark.process
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize(
    "before",
    [
        "import os; os.environ['JABUKA_CACHE_DIR'] = '/proc/jabuka'",  # Even root cannot write.
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))",
    ],
    ids=["read-only", "full disk"],
)
def test_kernels_work_without_a_cache_and_keep_none_elsewhere(start, tmp_path, before):
    assert said(start(before)) == COMPILED
    assert not list(tmp_path.rglob("*.nb?"))
