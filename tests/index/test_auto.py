"""`engine="auto"`. The plain time is set or announced, so that nothing here rests on a clock."""

import pickle
import subprocess
import sys
import threading

import pytest
from conftest import DATA, TOY

from jabuka_solver import Solver
from jabuka_solver.cli.commands.serve import prepare
from jabuka_solver.index import kernels, searches
from jabuka_solver.index.fast import compiler
from jabuka_solver.index.kernels import KERNELS, LOAD_SECONDS, NUMBA_SECONDS
from jabuka_solver.solver import engine_of, solver_for

AN_HOUR = 3600.0


@pytest.fixture
def loads(monkeypatch, tmp_path):
    """The modules that are loaded, as if by a new process with an empty cache."""
    names, loaded = [], set()
    monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(kernels, "loaded", loaded)
    monkeypatch.setattr(searches, "loaded", loaded)
    monkeypatch.setattr(compiler, "load_kernels", lambda name, _: names.append(name))
    return names


def searches_of(engine="auto"):
    return engine_of(Solver(TOY, engine=engine)).searches


def test_a_compile_waits_for_more_work_than_a_load(loads, tmp_path):
    load = NUMBA_SECONDS + LOAD_SECONDS
    assert not searches_of().use_kernels("row_kernels", load) and not loads
    assert searches_of().use_kernels("row_kernels", load + KERNELS["row_kernels"].compile_seconds)
    folder = tmp_path / kernels.machine_code_folder("row_kernels")
    folder.mkdir()
    (folder / kernels.CHECKSUM).touch()
    assert not searches_of().use_kernels("row_kernels", load / 2)
    assert searches_of().use_kernels("row_kernels", load)


def test_time_spent_and_time_expected_add_up_and_the_move_is_for_good(loads):
    auto, half = searches_of(), kernels.seconds_to_start(("game_kernels",)) / 2
    auto.spent["game_kernels"] = half
    assert not auto.use_kernels("game_kernels")
    assert auto.use_kernels("game_kernels", half) and auto.use_kernels("game_kernels")
    assert loads == ["game_kernels"] and not auto.use_kernels("hint_kernels")


def test_a_search_that_is_asked_for_runs_whatever_the_work(loads, monkeypatch):
    assert not searches_of("plain").use_kernels("hint_kernels", AN_HOUR)
    assert searches_of("numba").use_kernels("hint_kernels")
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert not searches_of().use_kernels("hint_kernels", AN_HOUR)


@pytest.mark.parametrize("vocab", [None, "common"])
def test_a_server_answers_plainly_while_it_compiles(loads, monkeypatch, vocab):
    """A stored game may have a smaller vocabulary, and so an engine of its own."""
    solver, compiled, before = Solver(TOY), threading.Event(), set(threading.enumerate())
    monkeypatch.setattr(compiler, "load_kernels", lambda *_: compiled.wait())
    prepare(solver)
    served = engine_of(solver)
    engine = served.with_words(served.setup.lists, vocab, False)
    engine.searches.spent["play_kernels"] = AN_HOUR
    assert solver_for(engine).solve("s a nd")[0].word == "sand"
    [compiling] = set(threading.enumerate()) - before
    assert not engine.searches.use_kernels("play_kernels")
    compiled.set()
    compiling.join()
    assert served.searches.use_kernels("play_kernels") and served.searches.use_kernels(
        "game_kernels"
    )


QUESTIONS = {
    "hint_kernels": lambda solver: list(solver.makeable("s a nd o ?")),
    "count_kernels": lambda solver: solver.count_makeable(["s a nd", "dot?"]).tolist(),
    "play_kernels": lambda solver: [p.to_dict() for p in solver.solve("s a ?", theirs="pond")],
    "row_kernels": lambda solver: list(solver.graph("pond").edges),
    "take_kernels": lambda solver: solver.stealable(["pond"]),
    "odds_kernels": lambda solver: solver.stealable(["pond"], odds=True),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_question_counts_its_plain_time_and_keeps_its_answer_after_the_move(name, monkeypatch):
    solver, ask, ticks = Solver(TOY), QUESTIONS[name], iter(range(10**6))
    monkeypatch.setattr(searches.time, "thread_time", lambda: next(ticks) * 1e-9)
    spent, plainly = engine_of(solver).searches.spent, ask(solver)
    assert spent[name] > 0
    spent[name] = AN_HOUR
    assert ask(solver) == plainly and spent[name] == AN_HOUR
    copy = pickle.loads(pickle.dumps(solver))
    assert ask(copy) == plainly and engine_of(copy).searches.spent[name] == AN_HOUR


def test_the_note_on_a_compile_says_how_long_it_takes(monkeypatch, tmp_path):
    monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(compiler, "loaded", set())
    notes = []
    with compiler.machine_code("game_kernels", notes.append):
        [note] = notes
    assert f"about {KERNELS['game_kernels'].compile_seconds:.0f} seconds" in note


@pytest.mark.process
def test_a_first_few_questions_never_import_numba():
    program = f"""
import sys
from jabuka_solver import Solver
solver = Solver({str(DATA / "toy.txt")!r})
list(solver.makeable("s a nd")), solver.solve("s", theirs="pond")[:3], solver.stealable(["pond"])
list(solver.batch(["s a nd", "dot"], count=True)), solver.count_makeable(["s a nd", "dot"])
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
