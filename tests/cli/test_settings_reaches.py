"""The reaches of a settings file, in the commands and in the library."""

import json
import os
import pickle

import pytest
from conftest import DATA, TOY
from piped import typing

from jabuka_solver import OptionError, Solver
from jabuka_solver.game import load_position
from jabuka_solver.support.folders import counted_bag_path

FILE = DATA / "settings-format-2.toml"
SETTINGS, TYPED = ("--settings", FILE), ("--reach", "child", "--their-reach", "club")
SOLVE = ("solve", "s", "t", "r", "e", "i", "--theirs", "cat")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))


@pytest.mark.parametrize(
    ("form", "typed"),
    [
        ("", TYPED),
        ("--advise --json", TYPED),
        ("--advise --csv", TYPED),
        ("--risk --csv", TYPED[2:]),
        ("--sort safe --json", TYPED[2:]),
        ("--near --json", TYPED[:2]),
    ],
)
def test_the_settings_are_the_defaults_of_the_options(jabuka, form, typed):
    ask = *SOLVE, *form.split()
    assert jabuka(*ask, *SETTINGS) == jabuka(*ask, *typed) != jabuka(*ask)


@pytest.mark.parametrize(
    "command",
    [
        *(" ".join((*SOLVE, form)) for form in ("--json", "--csv", "--count", "--limit 5")),
        "solve --batch pools.txt",
        "simulate --games 2 --robots casual,mine.py:asks --cores 1 --json",
        "review game.json --think 0 --json",
    ],
)
def test_they_change_nothing_else(jabuka, tmp_path, command):
    (tmp_path / "pools.txt").write_text("stare\n")
    (tmp_path / "game.json").write_bytes((DATA / "real-game-format-2.json").read_bytes())
    (tmp_path / "mine.py").write_text("asks = lambda t: t.solver.advise(t.position, side=1).best")
    plain, set_up = (jabuka(*command.split(), *more) for more in ((), SETTINGS))
    assert (set_up.status, set_up.out) == (0, plain.out)


def test_an_option_overrules_only_its_own_setting(jabuka):
    def reaches(*options):
        answer = json.loads(jabuka(*SOLVE, "--json", *SETTINGS, *options).out)
        return answer["reach"], answer["their_reach"]

    assert reaches("--reach", "family") == ("family", "club")
    assert reaches("--their-reach", "family") == ("child", "family")


def test_a_reach_that_the_settings_leave_idle_gets_a_note(jabuka):
    ran = jabuka(*SOLVE, "--risk", "--csv", "--reach", "family", *SETTINGS)
    assert ran.status == 0 and "Use --their-reach" in ran.err


@pytest.mark.parametrize(
    "command", [("play", "--seed", 1), ("review", DATA / "game-format-1.json", "--play-from", 1)]
)
def test_the_hints_of_a_game_follow_them(jabuka, command):
    with typing(["/hint", "/quit"]):
        assert "within child reach" in jabuka(*command, *SETTINGS).out


def test_the_library_loads_them_only_when_asked(tmp_path):
    (tmp_path / "jabuka.toml").write_bytes(FILE.read_bytes())
    plain, loaded = Solver(), pickle.loads(pickle.dumps(Solver.from_settings()))
    table = {"beans": "s t r e i", "theirs": "cat"}
    plays = plain.solve(**table, add=1)[:5]
    for ask, reaches in (
        (lambda s, **k: s.advise(**table, **k), {"reach": "child", "their_reach": "club"}),
        (lambda s, **k: s.near(**table, **k), {"reach": "child"}),
        (lambda s, **k: s.risk(plays[0], **k).to_dict(), {"their_reach": "club"}),
        (lambda s, **k: [r.to_dict() for r in s.safest(plays, **k)], {"their_reach": "club"}),
    ):
        assert ask(loaded) == ask(plain, **reaches) != ask(plain)
        assert ask(loaded, **dict.fromkeys(reaches, "family")) == ask(plain)


def test_the_solver_of_a_stored_position_keeps_the_reaches():
    position, solver = load_position(DATA / "position-format-1.json", Solver.from_settings(FILE))
    advice = solver.advise(position)
    assert (advice.reach, advice.their_reach) == ("child", "club")


def test_the_opponents_have_the_solvers_reach_unless_they_have_their_own():
    plain, child = Solver(), Solver(reach="child")
    play = plain.solve("s t r e i", theirs="cat", add=1)[0]
    assert child.advise("stare").their_reach == "child"
    takes = child.risk(play).takes
    assert takes == plain.risk(play, their_reach="child").takes < plain.risk(play).takes


def test_the_library_loads_the_counted_bag_unless_a_set_is_named():
    os.mkdir(os.path.dirname(counted_bag_path()))
    with open(counted_bag_path(), "wb") as file:
        file.write((DATA / "odd-set.toml").read_bytes())
    odd, printed = (Solver(TOY, bean_set=name).beans() for name in (counted_bag_path(), "printed"))
    assert Solver.from_settings(words=TOY).beans() == odd != Solver(TOY).beans()
    assert Solver.from_settings(DATA / "settings-format-1.toml").beans() == printed
    assert Solver.from_settings(words=TOY, bean_set="printed").beans() == printed


def test_another_list_is_not_read_as_the_usual_one_is(tmp_path):
    (tmp_path / "two.csv").write_text("cat,dog\nrat,hog\n")
    (tmp_path / "jabuka.toml").write_text('words = "two.csv"\ncolumn = 2')
    assert Solver.from_settings().words() == ["dog", "hog"]
    assert Solver.from_settings(words=["ant"]).words() == ["ant"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: Solver.from_settings("gone.toml"),
        lambda: Solver.from_settings(3),
        lambda: Solver(reach="kid"),
        lambda: Solver(their_reach=""),
    ],
)
def test_bad_input_raises_our_error(call):
    with pytest.raises(OptionError):
        call()
