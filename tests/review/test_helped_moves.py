"""Moves that follow a tip or a clue show nothing of a player's skill."""

import json

import pytest
from asking import Held
from piped import typing

from jabuka_solver import Position, Solver
from jabuka_solver.game import Game, save
from jabuka_solver.game.match import YOU, Match, mark_helped, set_mode
from jabuka_solver.game.records import replay
from jabuka_solver.game.robots import ROBOTS, robots_to_notes
from jabuka_solver.review.history import history_of
from jabuka_solver.review.judging import skill_shown
from jabuka_solver.solver import engine_of

EASY = ["cat", "dog", "fox", "jam", "hen", "bus", "zip"]
HARD = ["wheelbarrow", "mightily", "quickness"]


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def helped(solver, record):
    engine = engine_of(solver)
    moves = history_of(engine, replay(record, engine)).moves_of(YOU)
    return [move.step.helped for move in moves]


def shown(solver, own, told, marked=True):
    position = Position.parse(" ".join("".join(own + told)), face_down=1, their_blanks=0)
    game, engine = Game(solver, position=position), engine_of(solver)
    for word in own + told:
        if marked and word in told:
            mark_helped(game)
        game.call(YOU, word)
    return skill_shown(engine, history_of(engine, game), YOU)


def test_helped_moves_are_left_out_and_a_game_with_many_shows_nothing():
    solver = Solver(EASY + HARD, engine="plain")
    assert shown(solver, EASY, HARD[:2]) < shown(solver, EASY, HARD[:2], marked=False)
    assert shown(solver, EASY, HARD) is None
    assert shown(solver, EASY[:5], HARD[:1]) is None


@pytest.fixture
def saved(tmp_path):
    """A list without other words leaves the robot nothing to take."""
    (words := tmp_path / "words.txt").write_text("\n".join(EASY))
    solver = Solver(words, engine="plain")
    game = Game(solver, position=Position.parse("c a t", face_down=40, their_blanks=0))
    game.notes["robots"] = robots_to_notes([ROBOTS["sleepy"]])
    set_mode(game, race=False)
    save(game, path := tmp_path / "game.json")
    return solver, path


def test_the_pages_help_outlasts_an_undo_and_a_slip_and_ends_with_the_flip(saved):
    solver, path = saved
    game = Held(solver, "practice", game=json.loads(path.read_text()))
    assert game.do("call", text="cta", helped=True)["error"]
    game.do("call", text="cat")
    game.do("undo")
    for move in ({"action": "call", "text": "cat"}, {"action": "pass"}, {"action": "pass"}):
        game.send(move)
    assert helped(solver, game.answer["game"]) == [True, True, False]


def test_help_for_a_later_table_counts_where_an_undo_goes_back_to(saved):
    solver, path = saved
    game = Held(solver, "practice", game=json.loads(path.read_text()))
    game.do("call", text="cat")
    game.do("undo", helped=True)
    assert helped(solver, game.do("call", text="cat")["game"]) == [True]


def test_a_hint_in_the_terminal_is_saved_with_the_next_move(saved, jabuka):
    solver, path = saved
    for lines in (["/hint", "cat", "/quit"], ["", "", "/quit"]):
        with typing(lines):
            assert jabuka("play", "--resume", path).status == 0
    assert helped(solver, json.loads(path.read_text())) == [True, True, False]


@pytest.mark.parametrize("note", [3, "all", None, [-9, "x", [0], 10**30]])
def test_any_other_note_of_that_name_does_no_harm(solver, note):
    game = Game(solver, seed=1)
    game.notes["helped_at"] = note
    match = Match(game, {1: ROBOTS["sleepy"]})
    list(match.move(YOU, None))
    assert {step.helped for step in history_of(engine_of(solver), game).steps} == {False}
    assert match.undo(YOU)
