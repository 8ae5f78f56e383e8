"""What a programmer sees of the library: sentences, reprs, types and help."""

import doctest
import inspect
import pickle
import pydoc
import re
import subprocess
import sys
from typing import get_args

import pytest
from conftest import ROOT, TOY

import jabuka_solver
from jabuka_solver import LaidWord, Position, Solver, TableWord
from jabuka_solver.game import Game, Turn, save
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.index.searches import SEARCHES
from jabuka_solver.lexicon.lexicon import VOCABS
from jabuka_solver.lexicon.sources import ACCENTS, CAPITALS
from jabuka_solver.rules.play import ACTIONS

THREE = Position(
    names=("Ann", "<b>Bo</b>", "$Cy$"),
    pool=("s", "nd", "e"),
    words=(TableWord(LaidWord(["c", "a", "t"], [2]), 1), TableWord(LaidWord(["po", "n", "d"]), 2)),
    blanks=(1, 0, 2),
    face_down=40,
)


@pytest.fixture(scope="module")
def solver():
    return Solver()


def unspaced(text):
    return " ".join(text.split())


def test_a_play_gives_the_line_that_the_terminal_prints(solver, jabuka):
    plays = solver.solve("s d m _ _", theirs="ca(t)", mine="po[nd]", max_length=5)
    argv = "--beans s d m _ _ --theirs ca(t) --mine po[nd] --max-length 5 --all".split()  # noqa: SIM905
    sentences = unspaced(" ".join(play.sentence for play in plays))
    assert sentences in unspaced(jabuka("solve", *argv).out)
    for part in ("make", "extend your", "twist", "your blanks as", "old blank as", "rearrange"):
        assert part in sentences


@pytest.mark.parametrize(
    ("face_down", "think", "sign"), [(40, 0, "'s "), (40, 200, "\nWins "), (0, 0, "'s ")]
)
def test_a_tip_gives_the_lines_that_the_terminal_prints(
    solver, jabuka, tmp_path, face_down, think, sign
):
    position = THREE._replace(face_down=face_down)
    save(Game(solver, position=position), tmp_path / "p.json", position_only=True)
    argv = "--position", tmp_path / "p.json", "--advise", "--think", think, "--limit", 0
    screen = unspaced(jabuka("solve", *argv).out)
    tips = solver.advise(position, think=think).tips
    assert sign in tips[0].sentence
    for tip in tips:
        assert unspaced(tip.sentence) in screen and tip.sentence.endswith(tip.reason)
        assert pickle.loads(pickle.dumps(tip)).sentence == tip.sentence


def test_a_position_prints_as_a_table():
    assert str(THREE).splitlines() == [
        "side       beans  blanks  words",
        "Ann            0       1",
        "<b>Bo</b>      3       0  ca(t)",
        "$Cy$           3       2  [po]nd",
        "Pool: s nd e",
        "Face down: 40",
    ]
    assert "\x1b" not in str(THREE._replace(names=("\x1b[2J", "b", "c")))


def test_a_notebook_shows_the_same_table_with_its_names_escaped():
    html = THREE._repr_html_()
    cells = re.findall(r"<t[hd] [^>]*>(.*?)</t[hd]>", html)
    assert cells[8:12] == ["&lt;b&gt;Bo&lt;/b&gt;", "3", "0", "ca(t)"]
    assert cells[-2:] == ["Pool: s nd e", "Face down: 40"] and "$Cy$" not in html


@pytest.mark.parametrize(
    "slip", [{"pool": "s e"}, {"pool": (1,)}, {"words": ("cat",)}, {"blanks": (0,)}, {"names": 2}]
)
def test_a_position_that_was_built_wrongly_shows_its_fields(slip):
    position = THREE._replace(**slip)
    assert str(position) == repr(position) == f"Position{tuple(position)}"
    assert position._repr_html_() is None


def test_a_repr_is_one_short_line():
    position = Position.parse("s nd", theirs="cat", face_down=9)
    assert repr(position) == "<Position 'side 1' 0, 'side 2' 3; 1 word, 2 in the pool, 9 face down>"
    turn = Turn(Solver(TOY), position, 1, reach="child")
    assert repr(turn) == f"<Turn of 'side 2', common words, child reach, at {position!r}>"


def test_each_literal_type_has_the_values_that_are_accepted():
    names = [name for name in jabuka_solver.__all__ if name.endswith("Name")]
    assert {name: get_args(getattr(jabuka_solver, name)) for name in names} == {
        "AccentsName": ACCENTS,
        "ActionName": ACTIONS,
        "CapitalsName": CAPITALS,
        "EngineName": SEARCHES,
        "ReachName": tuple(REACHES),
        "VocabName": VOCABS,
    }


PROGRAM = """
from jabuka_solver import Position, ReachName, Solver
from jabuka_solver.game import ROBOTS, Robot, Turn

solver = Solver()
advice, play = solver.advise("cat"), solver.solve("cat")[0]
text: str = advice.reach + play.action + play.vocab
solver.advise("cat", reach=advice.reach, their_reach=advice.their_reach, action=[play.action])
solver.solve("cat", action=solver.check("cat", "cat").action)
solver.risk(play, thief_vocab=play.vocab)
turn = Turn(Solver(vocab=play.vocab), Position.parse("cat"), vocab=ROBOTS["casual"].vocab)
Robot("mine", Turn.best, turn.vocab, reach=turn.reach)
reaches: list[ReachName] = ["child", advice.reach]
solver.advise("cat", reach="kid")  # wrong
Solver(engine="c")  # wrong
turn.plays(action="steal")  # wrong
Robot("mine", Turn.best, "huge")  # wrong
"""


@pytest.mark.process
def test_a_checker_passes_our_attributes_back_and_finds_a_misspelt_name(pytestconfig):
    pytest.importorskip("mypy")
    cache = pytestconfig.cache.mkdir("mypy")
    argv = [sys.executable, "-m", "mypy", f"--cache-dir={cache}", "--config-file=", "-c", PROGRAM]
    out = subprocess.run(argv, cwd=ROOT, capture_output=True, text=True).stdout
    wrong = [str(n) for n, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# wrong")]
    assert re.findall(r"^<string>:(\d+): error", out, re.M) == wrong


def test_help_stands_alone():
    text = pydoc.render_doc(Solver, renderer=pydoc.plaintext)
    assert not re.search(r"\.md\b|docs/|collections\.abc|jabuka_solver\.(?!solver)", text)
    for name, method in inspect.getmembers(Solver, inspect.isroutine):
        if name == "__init__" or not name.startswith("_"):
            words = set(re.findall(r"\w+", f"{Solver.__doc__} {method.__doc__}".lower()))
            assert set(inspect.signature(method).parameters) - {"self"} <= words, name


def test_the_examples_in_help_are_true():
    examples = doctest.DocTestParser().get_doctest(Solver.__doc__, {"Solver": Solver}, "", "", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed
