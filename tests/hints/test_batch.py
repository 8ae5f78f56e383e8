import io
import json
import os
import pickle
import random
import subprocess
import sys
import threading

import brute
import pytest
from conftest import DATA, TOY

from jabuka_solver import JabukaError, Solver
from jabuka_solver.support import parallel

TOY_LIST = ("--words", DATA / "toy.txt")


@pytest.fixture
def eager_processes(monkeypatch):
    """Start the worker processes even for a short job."""
    monkeypatch.setattr(parallel, "WORTH_PROCESSES", 1e-9)
    monkeypatch.setattr(parallel, "CHUNK_SECONDS", 0.002)


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.process)])
def test_a_batch_equals_its_pools_solved_one_by_one(eager_processes, workers):
    rng, solver = random.Random(0), Solver(TOY, engine="plain")
    pools = [" ".join(brute.random_pool(rng, TOY, brute.SETS[0])) for _ in range(200)]
    answers = list(solver.batch(pools, limit=3, cores=workers, theirs=["dot"], blanks=1))
    assert [answer["line"] for answer in answers] == list(range(1, 201))
    for pool, answer in zip(pools, answers, strict=True):
        plays = solver.solve(pool, theirs="dot", blanks=1)
        assert answer["total"] == len(plays)
        assert answer["plays"] == [play.to_dict() for play in plays[:3]]


@pytest.mark.process
def test_a_long_job_moves_to_other_processes_and_survives_pauses(eager_processes):
    items = [None if i % 7 == 6 else i for i in range(60)]
    chunks = parallel.map_in_processes(lambda item: (item, os.getpid()), items, 2)
    results = [result for chunk in chunks for result in chunk]
    assert [item for item, _ in results] == [item for item in items if item is not None]
    assert results[-1][1] != os.getpid()


def test_a_bad_line_is_reported_by_number_and_the_rest_are_answered(jabuka, tmp_path):
    (tmp_path / "pools").write_bytes("s a nd\r\n\r\nth\r\n# note\r\npond".encode("utf-16"))
    ran = jabuka("solve", "--batch", tmp_path / "pools", "--count", *TOY_LIST)
    answers = [json.loads(line) for line in ran.out.splitlines()]
    assert [(a["line"], a.get("total"), "error" in a, "plays" in a) for a in answers] == [
        (1, 2, False, False),
        (3, None, True, False),
        (5, 2, False, False),
    ]
    assert ran.status == 2 and "line 3" in ran.err


@pytest.mark.process
def test_each_answer_comes_before_the_next_line_is_sent():
    argv = [sys.executable, "-m", "jabuka_solver", "solve", "--batch", "-", "--engine", "plain"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*argv, *TOY_LIST], **pipes) as process:
        for pool, word in [("s a nd", "sand"), ("d o t", "dot"), ("n u n", "nun")]:
            print(pool, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["plays"][0]["word"] == word
        print("s a nd\n" * 2000, end="", file=process.stdin, flush=True)
        assert [json.loads(process.stdout.readline())["line"] for _ in range(2000)][-1] == 2003
        process.stdin.close()
    assert process.returncode == 0


@pytest.mark.parametrize("options", [{"limit": -1}, {"cores": 0}, {"theirs": "[th]e"}, {"x": 1}])
def test_a_fault_in_the_options_raises_at_the_call(options):
    with pytest.raises(JabukaError):
        Solver(TOY).batch(["cat"], **options)


def test_the_library_reads_a_file_as_the_command_does():
    answers = Solver(TOY, engine="plain").batch(io.StringIO("cat\n\n# note\ndog\n"))
    assert [answer["line"] for answer in answers] == [1, 4]


def test_a_solver_can_be_pickled_with_its_options():
    solver = pickle.loads(pickle.dumps(Solver(TOY, deny=["sand"], bean_set="printed")))
    assert list(solver.makeable("s a n d t")) == ["and", "pan", "put", "sad", "sap", "spa"]


COMMENTED = "# Zoë’s pools\n“s a nd” # Monday’s\n,,,\nd\xa0o\xa0t#é\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_file_may_have_trailing_comments_in_any_encoding(jabuka, tmp_path, encoding):
    (tmp_path / "pools").write_text(COMMENTED, encoding)
    ran = jabuka("solve", "--batch", tmp_path / "pools", "--engine", "plain", *TOY_LIST)
    answers = [json.loads(line) for line in ran.out.splitlines()]
    assert [(a["line"], a.get("beans")) for a in answers] == [(2, "s a nd"), (3, ""), (4, "d o t")]
    with open(tmp_path / "pools", encoding=encoding.removesuffix("-sig")) as file:
        assert list(Solver(DATA / "toy.txt", engine="plain").batch(file)) == answers


def test_windows_1252_may_begin_late_and_a_comment_may_be_long(jabuka, tmp_path):
    (tmp_path / "pools").write_text(f"cat # {'long ' * 50_000}\ncafé\n", "cp1252")
    ran = jabuka("solve", "--batch", tmp_path / "pools", "--engine", "plain", *TOY_LIST)
    assert [json.loads(line)["beans"] for line in ran.out.splitlines()] == ["c a t", "c a f e"]


def test_a_file_that_is_open_in_the_wrong_encoding_gets_our_error():
    file = io.TextIOWrapper(io.BytesIO(COMMENTED.encode("cp1252")), "utf-8")
    with pytest.raises(JabukaError, match="cp1252"):
        list(Solver(TOY, engine="plain").batch(file))


def test_work_that_cannot_be_sent_to_a_worker_is_done_here(eager_processes):
    lock = threading.Lock()
    chunks = parallel.map_in_processes(lambda item: (item, lock.locked()), range(50), 2)
    assert [item for chunk in chunks for item, _ in chunk] == list(range(50))


@pytest.mark.process
def test_an_error_in_a_worker_is_raised_with_its_place(eager_processes):
    with pytest.raises(ZeroDivisionError) as error:
        list(parallel.map_in_processes(lambda item: 1 / (item - 40), range(50), 2))
    assert "in <lambda>" in str(error.value.__cause__)


@pytest.mark.process
def test_a_worker_that_dies_is_our_own_error(eager_processes):
    parent = os.getpid()
    with pytest.raises(JabukaError, match="worker process was killed"):
        list(parallel.map_in_processes(lambda _: os.getpid() == parent or os._exit(9), range(9), 2))
