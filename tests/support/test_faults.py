"""A damaged cache, a hostile environment, and manners in a pipeline. Most need a real process."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import DATA

from jabuka_solver import Solver
from jabuka_solver.support import cache
from jabuka_solver.support.files import replacing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

JABUKA = [sys.executable, "-m", "jabuka_solver"]
HINT = [*JABUKA, "solve", "s a nd q q q q q q q", "--csv", "--words", str(DATA / "toy.txt")]
RIGHT = ["word", "sand", "and"]
QUICK_COMPILE = {"NUMBA_OPT": "0"}  # These tests are of the cache, and not of speed.
DAMAGES = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "lengthened": lambda data: data + b"\0",
    "first byte": lambda data: b"X" + data[1:],
    "contents": lambda data: data[:20] + bytes([data[20] ^ 1]) + data[21:],
    "last bit": lambda data: data[:-1] + bytes([data[-1] ^ 1]),
}


def start(argv, folder=None, limits=(), stdout=subprocess.PIPE, **env):
    import resource

    def restrict():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        for name, most in limits:
            resource.setrlimit(getattr(resource, name), (most, most))

    env = os.environ | ({"JABUKA_CACHE_DIR": str(folder)} if folder else {}) | env
    env = {name: value for name, value in env.items() if value is not None}
    pipes = {"stdout": stdout, "stderr": subprocess.PIPE, "encoding": "cp1252"}
    return subprocess.Popen(argv, env=env, preexec_fn=restrict, **pipes)


def answer(process):
    out, err = process.communicate()
    assert process.returncode == 0, err
    return [line.split(",")[1] for line in out.splitlines()], err


@pytest.mark.parametrize("damage", DAMAGES)
def test_each_damaged_cache_file_heals(tmp_path, damage):
    answer(start(HINT, tmp_path))
    files = sorted(tmp_path.iterdir())
    assert [file.name.split("-")[0] for file in files] == ["beans", "index"]
    for file in files:
        whole = file.read_bytes()
        file.write_bytes(DAMAGES[damage](whole))
        assert answer(start(HINT, tmp_path))[0] == RIGHT
        assert file.read_bytes() == whole


def test_damaged_machine_code_heals(tmp_path):
    numba = [*HINT, "--engine", "numba"]
    answer(start(numba))  # It is compiled once for all the tests.
    shutil.copytree(os.environ["JABUKA_CACHE_DIR"], tmp_path, dirs_exist_ok=True)
    assert answer(start(numba, tmp_path)) == (RIGHT, "")
    for file in tmp_path.glob("kernels-*"):
        file.write_bytes(DAMAGES["cut short"](file.read_bytes()))
    # Not a quick compile, since numba keeps only the machine code that it has optimised.
    words, notes = answer(start(numba, tmp_path))
    assert words == RIGHT and notes.count("Compiling") == 1
    healed = {file: file.read_bytes() for file in tmp_path.glob("kernels-*")}
    assert answer(start(numba, tmp_path)) == (RIGHT, "")
    assert {file: file.read_bytes() for file in tmp_path.glob("kernels-*")} == healed


def test_an_entry_under_another_name_or_from_other_code_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path))
    one, two = cache.key("index", "one"), cache.key("index", "two")
    cache.store(one, {"words": 1}, {"text": b"cat"})
    shutil.copy(tmp_path / f"{one}.bin", tmp_path / f"{two}.bin")
    assert (bytes(cache.load(one).sections["text"]), cache.load(two)) == (b"cat", None)
    monkeypatch.setattr(cache, "code_digest", lambda kind: b"another version")
    assert cache.load(cache.key("index", "one")) is None


def test_eight_first_runs_at_once_all_succeed(tmp_path):
    processes = [start(HINT, tmp_path / "new") for _ in range(8)]
    assert [answer(process)[0] for process in processes] == [RIGHT] * 8
    assert [file.suffix for file in (tmp_path / "new").iterdir()] == [".bin"] * 2


@pytest.mark.parametrize(
    ("options", "environment"),
    [
        ([], {"folder": "/proc/jabuka"}),  # Even root cannot write there.
        ([], {"JABUKA_CACHE_DIR": None, "XDG_CACHE_HOME": None, "HOME": "/proc/nobody"}),
        (
            ["--engine", "numba"],
            {"folder": "full", "limits": [("RLIMIT_FSIZE", 100)]} | QUICK_COMPILE,
        ),
        (["--engine", "numba"], {"NUMBA_DISABLE_JIT": "1"}),
    ],
    ids=["read-only", "no home", "full disk", "no JIT"],
)
def test_everything_works_without_a_cache(options, environment):
    assert answer(start(HINT + options, PYTHONDONTWRITEBYTECODE="1", **environment))[0] == RIGHT
    assert not list(Path().glob("full/*"))


def test_old_entries_are_pruned_and_other_files_are_not(tmp_path, monkeypatch):
    monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path))
    stale, foreign = tmp_path / f"{cache.key('index', 'old')}.bin", tmp_path / "notes.bin"
    for file in (stale, foreign):
        file.touch()
        os.utime(file, (0, 0))
    cache.store(cache.key("index", "new"), {}, {})
    assert (stale.exists(), foreign.exists()) == (False, True)
    cache.store(machine_code := cache.key("kernels", "kept"), {}, {})
    for number in range(40):
        cache.store(cache.key("index", str(number)), {}, {})
    assert len(list(tmp_path.glob("index-*"))) == cache.MOST_ENTRIES
    assert cache.load(machine_code)


@pytest.mark.parametrize("ending", ["pipe", "interrupt"])
def test_a_closed_pipe_and_ctrl_c_end_quietly(ending):
    Solver(quiet=True)
    process = start([*JABUKA, "solve", "abcdefghijklmnopqrstuvwxyz", "--json"])
    process.stdout.readline()
    process.stdout.close() if ending == "pipe" else process.send_signal(signal.SIGINT)
    assert process.stderr.read() == ""
    assert process.wait() == (0 if ending == "pipe" else 130)


def test_a_full_disk_for_the_output_is_an_error():
    with open("/dev/full", "w") as full:
        process = start(HINT, stdout=full)
    assert "No space left" in process.communicate()[1] and process.returncode == 2


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("argv", ["solve s --theirs dot", "graph dot", "beans"])
def test_a_terminal_without_unicode_works(jabuka, encoding, argv):
    process = start([*JABUKA, *argv.split()], PYTHONIOENCODING=encoding)
    out, _ = process.communicate()
    assert process.returncode == 0 and "\\" not in out and len(out) > 100
    signs = {"→": ">", "├": "+", "└": "`", "─": "-", "×": "x" if encoding == "ascii" else "×"}
    assert out == jabuka(*argv.split()).out.translate(str.maketrans(signs))


def test_an_output_file_is_replaced_only_when_whole(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out", "old")]


def test_users_text_is_no_formula_and_no_control_code(jabuka, tmp_path):
    path = tmp_path / "\x1b[2J.toml"
    path.write_text('kinds = [{faces = ["a"], count = 1, source = "=1+1\\u001b[2J"}]')
    assert ",'=1+1" in jabuka("beans", "--set", path, "--csv").out
    (tmp_path / "\x1b]0;x").write_text("cat\n\x1b[2J\ndog\npig\n")
    for ran in (
        jabuka("beans", "--set", path),
        jabuka("words", "--words", tmp_path / "\x1b]0;x"),
        jabuka("solve", "--\x1b[2J"),
        jabuka("check", "\x1b[2J"),
    ):
        assert "\\x1b" in ran.out + ran.err and "\x1b" not in ran.out + ran.err


def test_a_word_with_too_many_ways_is_skipped_without_listing_them(jabuka, tmp_path):
    (tmp_path / "words.txt").write_text(f"cat\n{'do' * 32}\n")
    ran = jabuka("words", "--list", "--words", tmp_path / "words.txt")
    assert ran.out == "cat\n" and "256 ways" in ran.err


def test_a_list_with_too_many_ways_is_refused_in_little_memory(tmp_path):
    ends = itertools.islice(itertools.product("aefiklqstvxz", repeat=5), 80_000)
    (tmp_path / "w.txt").write_text("".join(f"{'nda' * 8}{''.join(end)}\n" for end in ends))
    process = start(
        [*JABUKA, "words", "--words", tmp_path / "w.txt"], limits=[("RLIMIT_AS", 10**9)]
    )
    assert "20,000,000 ways" in process.communicate()[1] and process.returncode == 2


def crowd(kind="index", count=40, size=0):
    for number in range(count):
        cache.store(cache.key(kind, f"filler {number}"), {}, {"bytes": bytes(size)})
        yield


def test_an_entry_that_is_used_between_edits_outlasts_them(tmp_path, monkeypatch):
    monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path))
    cache.store(used := cache.key("index", "used"), {}, {})
    assert all(cache.load(used) for _ in crowd())


@pytest.mark.parametrize("how", ["stored", "loaded"])
def test_an_entry_is_not_pruned_while_it_is_held(tmp_path, monkeypatch, how):
    monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path))
    held = cache.store(name := cache.key("index", "held"), {}, {"text": b"cat"})
    if how == "loaded":
        held = cache.load(name)
    os.utime(path := tmp_path / f"{name}.bin", (0, 0))
    list(crowd())
    assert path.exists()
    del held
    list(crowd(count=1))
    assert not path.exists()


def test_tiny_lists_push_out_no_large_one_and_large_ones_no_machine_code(tmp_path, monkeypatch):
    monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_BYTES", 5 * 2**20)
    code, large = cache.key("kernels", "kept"), cache.key("index", "large")
    for name in (code, large):
        cache.store(name, {}, {"bytes": bytes(2**20)})
    list(crowd())
    assert (tmp_path / f"{large}.bin").exists()
    list(crowd(count=9, size=2**20))
    assert (cache.load(code) is None, cache.load(large) is None) == (False, True)


def in_shell(argv, redirections):
    script = f'exec "$@" {redirections}'
    return subprocess.run(["sh", "-c", script, "sh", *map(str, argv)], capture_output=True)


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-", "2>&- <&-", "2</dev/null"])
def test_a_standard_error_that_fails_changes_no_answer_and_no_status(tmp_path, redirection):
    (tmp_path / "words").write_text(f"sand\nand\n{'do' * 32}\n")  # It is worth a note.
    (tmp_path / "pools").write_text("th\ns a nd\n")
    words = ["--words", tmp_path / "words", "--engine", "plain"]
    for argv, status in [
        (["solve", "s a nd", *words], 0),
        (["check", "pond", *words], 1),
        (["solve", "--batch", tmp_path / "pools", *words], 2),
        (["solve", "th"], 2),
        (["no-such-command"], 2),
    ]:
        usual, ran = in_shell([*JABUKA, *argv], ""), in_shell([*JABUKA, *argv], redirection)
        assert usual.stderr and (ran.returncode, ran.stdout) == (status, usual.stdout)


def test_a_standard_error_whose_reader_has_gone_does_not_end_the_answer(tmp_path):
    process = start(HINT, tmp_path)  # With an empty cache, it has a note to give.
    process.stderr.close()
    assert "sand" in process.stdout.read() and process.wait() == 0


def test_workers_run_without_a_standard_error(tmp_path):
    (tmp_path / "pools").write_text("s a nd\n" * 50)
    eager = "import sys, jabuka_solver.support.parallel as p; p.WORTH_PROCESSES = 1e-9"
    program = f"{eager}; from jabuka_solver import cli; sys.exit(cli.solve())"
    options = ["--batch", tmp_path / "pools", "--cores", 2, "--engine", "plain", *HINT[-2:]]
    ran = in_shell([sys.executable, "-c", program, *options], "2>&-")
    assert [json.loads(line)["total"] for line in ran.stdout.splitlines()] == [2] * 50


@pytest.mark.parametrize("argv", [[], ["--help"], ["--version"], ["solve", "--help"]])
def test_help_to_a_full_disk_is_an_error_too(argv):
    ran = in_shell([*JABUKA, *argv], ">/dev/full")
    assert ran.returncode == 2 and b"No space left" in ran.stderr


def test_a_fault_of_ours_never_looks_like_an_illegal_word(jabuka, monkeypatch):
    monkeypatch.setattr(Solver, "check", lambda *_, **__: 1 / 0)
    ran = jabuka("check", "cat", *HINT[-2:])
    assert ran.status == 70 and "ZeroDivisionError" in ran.err


def test_a_closed_pipe_is_no_fault_of_a_strategy_that_prints(tmp_path):
    (tmp_path / "mine.py").write_text("def chatty(turn):\n    print('x' * 99_999)\n")
    robots = ["--robots", f"{tmp_path}/mine.py:chatty,beginner", "--cores", "1"]
    process = start([*JABUKA, "simulate", *robots, "--words", DATA / "toy.txt"])
    process.stdout.readline()
    process.stdout.close()
    assert "raised" not in process.stderr.read() and process.wait() == 0
