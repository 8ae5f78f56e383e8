"""Killed workers, a user's strategy that raises, and Ctrl-C. Each needs a real process."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import DATA

pytestmark = [
    pytest.mark.process,
    pytest.mark.skipif(sys.platform != "linux", reason="reads /proc"),
]

JABUKA = [sys.executable, "-m", "jabuka_solver"]
TOY_LIST = ["--words", str(DATA / "toy.txt")]
ON_TWO_CORES = [*TOY_LIST, "--engine", "plain", "--cores", "2"]
PATIENCE = 120  # seconds, after which a process has hung


@contextlib.contextmanager
def running(argv, stdout=subprocess.PIPE, **env):
    """A process in a group of its own, as a terminal would start it."""
    process = subprocess.Popen(
        argv,
        env=os.environ | env,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def ending(process):
    out, err = process.communicate(timeout=PATIENCE)
    return process.returncode, out, err


def run_python(program, **env):
    with running([sys.executable, "-c", program], **env) as process:
        return ending(process)


def first_worker(process):
    while process.poll() is None:
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                parent = int(stat.read_text().rpartition(")")[2].split()[1])
                if parent == process.pid and "popen_loky" in stat.with_name("cmdline").read_text():
                    return int(stat.parent.name)
        time.sleep(0.002)
    pytest.fail("the command ended without a worker")


@pytest.fixture(params=["batch", "simulate"])
def long_job(request, tmp_path):
    if request.param == "simulate":
        return [*JABUKA, "simulate", "--games", "1000000", *ON_TWO_CORES]
    (tmp_path / "pools").write_text("s a nd t o p ? ?\n" * 500_000)
    return [*JABUKA, "solve", "--batch", tmp_path / "pools", *ON_TWO_CORES]


@pytest.mark.parametrize("delay", [0, 1])
def test_a_killed_worker_is_a_message_and_status_2(long_job, delay):
    with running(long_job, subprocess.DEVNULL) as process:
        worker = first_worker(process)
        time.sleep(delay)
        os.kill(worker, signal.SIGKILL)
        status, _, err = ending(process)
    assert status == 2 and "worker process was killed" in err and "Traceback" not in err


def test_a_worker_that_is_killed_before_its_long_answer_is_read_is_noticed():
    status, out, err = run_python("""if True:
        import os, signal, threading
        from jabuka_solver import JabukaError
        from jabuka_solver.support import parallel
        parallel.WORTH_PROCESSES, parent = 1e-9, os.getpid()

        def die():
            os.system(f"(sleep 0.2; kill -CONT {parent}) & kill -KILL {os.getpid()}")

        def work(item):
            if item == 9 and os.getpid() != parent:
                os.kill(parent, signal.SIGSTOP)  # A pipe could not hold the whole answer.
                threading.Timer(1, die).start()
                return bytes(10**7)

        try:
            list(parallel.map_in_processes(work, range(10**7), 2))
        except JabukaError as error:
            print(error)
    """)
    assert (status, err) == (0, "") and "was killed" in out


@pytest.mark.parametrize("delay", [0, 0.03, 0.1, 1])
def test_ctrl_c_is_quiet_while_the_workers_start(long_job, delay):
    with running(long_job, subprocess.DEVNULL) as process:
        first_worker(process)
        time.sleep(delay)
        os.killpg(process.pid, signal.SIGINT)
        status, _, err = ending(process)  # It waits for all that share the pipe.
    assert status == 130 and [line for line in err.splitlines() if "reuse it" not in line] == []


def test_a_parent_that_is_killed_leaves_no_worker_and_no_file(tmp_path):
    argv = [*JABUKA, "simulate", "--games", "1000000", *ON_TWO_CORES]
    with running(argv, TMPDIR=str(tmp_path)) as process:
        first_worker(process)
        process.kill()
        status, _, err = ending(process)  # It waits for all that share the pipe.
    assert status == -signal.SIGKILL and "Warning" not in err and not list(tmp_path.iterdir())


def test_a_program_that_leaves_a_batch_unread_still_ends():
    assert run_python("""if True:
        from jabuka_solver.support import parallel
        parallel.WORTH_PROCESSES = 1e-9
        chunks = parallel.map_in_processes(abs, range(10**9), 2)
        print(len([next(chunks) for _ in range(6)]))
    """) == (0, "6\n", "")


def test_a_batch_works_inside_a_worker_of_the_users_own_pool():
    assert run_python("""if True:
        import multiprocessing
        from jabuka_solver.support import parallel
        parallel.WORTH_PROCESSES = 1e-9

        def total(count):
            return sum(map(sum, parallel.map_in_processes(abs, range(count), 2)))

        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply(total, [101]))
    """) == (0, "5050\n", "")


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("sys.exit(1)", "SystemExit: 1"),
        ("open('absent')", "FileNotFoundError"),
        ("raise BrokenPipeError", "BrokenPipeError"),
        (f"os.getppid() == {os.getpid()} or [][0]", "IndexError"),
    ],
    ids=["error", "exit", "file", "pipe", "in a worker"],
)
def test_a_users_strategy_that_raises_is_named_with_its_line(tmp_path, fault, named):
    (tmp_path / "mine.py").write_text(f"import os, sys\ndef bad(turn):\n    {fault}\n")
    robots = ["--robots", f"{tmp_path}/mine.py:bad,greedy"]
    with running([*JABUKA, "simulate", "--games", "100000", *robots, *ON_TWO_CORES]) as process:
        status, _, err = ending(process)
    assert status == 2 and f'"bad" raised {named}' in err and "line 3" in err
    assert "Traceback" not in err


def test_a_users_strategy_that_raises_in_a_game_is_status_2(tmp_path):
    (tmp_path / "mine.py").write_text("def bad(turn):\n    1 / 0\n")
    argv = [*JABUKA, "play", "--robots", f"{tmp_path}/mine.py:bad", *TOY_LIST]
    ran = subprocess.run(argv, input="\n", capture_output=True, text=True, timeout=PATIENCE)
    assert ran.returncode == 2 and '"bad" raised ZeroDivisionError' in ran.stderr


def test_a_note_that_cannot_be_written_does_not_stop_the_library():
    _, out, _ = run_python("""if True:
        import os
        from jabuka_solver import Solver
        os.dup2(os.open("/dev/full", os.O_WRONLY), 2)
        print(*Solver(["sand", "do" * 32], engine="plain").makeable("sand"))
    """)
    assert out == "sand\n"


IN_WORKERS = """
import os, beside
from jabuka_solver.support import parallel
parallel.WORTH_PROCESSES = 1e-9
here = beside.where(0)
there = {each for chunk in parallel.map_in_processes(beside.where, range(50), 2) for each in chunk}
print(len(there) > 1, {each[1:] for each in there} == {here[1:]}, beside.where(0) == here)
"""
BESIDE = """
import os
def where(_):
    return os.getpid(), os.getcwd(), os.environ.get("PYTHONSAFEPATH")
"""


@pytest.fixture
def littered(tmp_path):
    """A folder with modules that are named like those which a new Python imports."""
    (folder := tmp_path / "littered").mkdir()
    for name in ("random", "signal", "loky", "multiprocessing"):
        (folder / f"{name}.py").write_text(f"print('{name}.py was run')")
    return folder


@pytest.mark.parametrize("flags", [[], ["-E"]])
def test_workers_import_from_beside_a_script_and_not_from_the_current_folder(
    tmp_path, littered, flags
):
    (tmp_path / "beside.py").write_text(BESIDE)
    (tmp_path / "script.py").write_text(IN_WORKERS)
    argv = [sys.executable, *flags, tmp_path / "script.py"]
    ran = subprocess.run(argv, cwd=littered, capture_output=True, text=True, timeout=PATIENCE)
    assert (ran.stdout, ran.stderr) == ("True True True\n", "")


@pytest.mark.parametrize("robot", ["mine:waits", "mine.py:waits"])
def test_a_strategy_in_the_current_folder_reaches_the_workers_and_nothing_else_does(
    littered, robot
):
    (littered / "mine.py").write_text(
        "import os, time\ndef waits(turn):\n"
        "    open(f'{os.getpid()}.pid', 'w').close()\n    time.sleep(0.001)\n"
    )
    argv = [Path(sys.executable).with_name("jabuka"), "simulate", "--games", "40", "--json"]
    argv += ["--robots", f"{robot},greedy", *ON_TWO_CORES]
    ran = subprocess.run(argv, cwd=littered, capture_output=True, text=True, timeout=PATIENCE)
    assert ran.returncode == 0 and "was run" not in ran.stdout + ran.stderr
    assert len(list(littered.glob("*.pid"))) > 1
