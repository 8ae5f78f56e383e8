"""`jabuka review`, as a player and as a program use it."""

import json
import os
import re
import subprocess
import sys

import pytest
from conftest import DATA
from piped import typing

from jabuka_solver import Position, Solver
from jabuka_solver.game import Game, load_game, save
from jabuka_solver.puzzles import progress_file

QUICK = ("--think", 0)


@pytest.fixture(autouse=True)
def own_data(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lost(tmp_path):
    """A game whose last move loses, though taking frog would win."""
    position = Position.parse(
        "s a t", theirs="quick frog", mine="jump", their_blanks=0, face_down=0
    )
    game = Game(Solver(engine="plain"), position=position, names=["you", "casual"])
    game.call(0, "sat")
    save(game, tmp_path / "game.json")
    return "game.json"


@pytest.fixture
def sitting(jabuka):
    def run(typed, *argv):
        with typing(typed.splitlines()):
            ran = jabuka("review", *argv)
        assert ran.status == 0, ran.err
        return ran.out

    return run


def test_the_json(jabuka, lost):
    answer = json.loads(jabuka("review", lost, "--json").out)
    [move] = answer["moves"]
    assert (move["move"], move["loss"], move["grade"]) == (1, 1, "blunder")
    assert (move["played"]["word"], move["best"]["from"]) == ("sat", "frog")
    assert (answer["side"], answer["deciding"], answer["passes"]) == (1, [1], [])
    for side in ("2", "Casual"):
        assert json.loads(jabuka("review", lost, "--side", side, "--json").out)["moves"] == []
    assert not progress_file.load().cards


@pytest.mark.parametrize("name", ["game-format-1", "game-of-three-format-1", "real-game-format-2"])
def test_stored_games_fit_the_screen_and_are_left_as_they_are(jabuka, name):
    path = DATA / f"{name}.json"
    before, ran = path.read_bytes(), jabuka("review", path, "--all", *QUICK)
    assert ran.status == 0 and "up to 480 play-outs" in ran.out and "Every move" in ran.out
    assert max(map(len, ran.out.splitlines()[:-1])) <= 80 and path.read_bytes() == before


def test_a_miss_becomes_a_card_once(jabuka, lost):
    assert "card" not in jabuka("review", lost, "--no-cards").out
    assert "1 new card" in jabuka("review", lost).out
    assert "card" not in jabuka("review", lost).out
    assert len(progress_file.load().cards) == 1


def test_damaged_progress_spoils_no_review_and_is_left_as_it_is(jabuka, lost, tmp_path):
    (tmp_path / "p.json").write_text("{")
    ran = jabuka("review", lost, "--progress", "p.json")
    assert ran.status == 0 and "blunder" in ran.out and "not kept as cards" in ran.err
    assert (tmp_path / "p.json").read_text() == "{"


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ([], "no saved game"),
        (["gone.json"], "does not exist"),
        ([DATA / "position-format-1.json"], "holds a position"),
        (["game.json", "--side", "3"], "--side"),
        (["game.json", "--step", "2"], "moves 1 to 1"),
        (["game.json", "--play-from", "2"], "moves 1 to 1"),
        (["game.json", "--think", "99999999999"], "limit"),
    ],
)
def test_bad_input(jabuka, lost, argv, cause):
    ran = jabuka("review", *argv)
    assert (ran.status, ran.out) == (2, "") and cause in ran.err


def test_stepping_through_a_game(sitting):
    shown = sitting("\n\nb\n9\nwhat\nq\n", DATA / "game-format-1.json", "--step", *QUICK)
    assert re.findall(r"^Moves? (\d+)", shown, re.M)[:4] == ["1", "2", "3", "2"]
    assert "No: Enter goes on" in shown


@pytest.mark.parametrize(("how", "typed"), [("--step", "p\n"), ("--play-from", "")])
def test_playing_on_wins_the_game_in_a_new_file(sitting, lost, tmp_path, how, typed):
    shown = sitting(f"{typed}frogs\n", lost, how, 1, *QUICK)
    assert "You win!" in shown and "1 good move" in shown
    [new] = (tmp_path / "data" / "jabuka").glob("game-*.json")
    assert (load_game(new).winners, load_game(lost).winners) == ((0,), (1,))


def test_whoever_plays_on_as_the_robots_side_is_called_you(sitting, lost):
    shown = sitting("/quit\n", lost, "--side", 2, "--play-from", 1)
    assert "you (9 beans, 0 blanks): quick frog" in shown and "opponent (4 beans" in shown


@pytest.mark.process
def test_a_game_that_cannot_be_reviewed_is_saved_and_ends_cleanly():
    position = Position.parse("c a t", theirs="quick", face_down=2)
    save(Game(Solver(engine="plain"), position=position), "game.json")
    ran = subprocess.run(
        [sys.executable, "-m", "jabuka_solver", "play", "--resume", "game.json", "--robots=casual"],
        input="\n" * 20,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0 and "Unset NUMBA_DISABLE_JIT" in ran.stderr
    assert "To review it: jabuka review game.json" in ran.stdout
    assert load_game("game.json").phase == "over"


def test_stepping_makes_no_cards(sitting, lost):
    sitting("q\n", lost, "--step", *QUICK)
    assert not progress_file.load().cards
