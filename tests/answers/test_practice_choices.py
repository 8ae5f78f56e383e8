"""A practice game asks which play was meant only where the choice matters."""

import pytest
from asking import Held

from jabuka_solver import Position, Solver
from jabuka_solver.game import Game
from jabuka_solver.game.records import game_record


def called(word, **position):
    solver = Solver(["house", "cats"], engine="plain")
    game = Game(solver, position=Position.parse(their_blanks=0, **position))
    return Held(solver, "practice", game=game_record(game)).do("call", text=word)


@pytest.mark.parametrize(
    ("word", "position", "play"),
    [
        ("house", {"beans": "h o u s e ho"}, ("make", "house")),
        ("cats", {"beans": "s", "mine": "cat", "theirs": "cat"}, ("take", "cats")),
    ],
)
def test_it_makes_the_better_play(word, position, play):
    answer = called(word, **position)
    event = answer["game"]["events"][0]
    assert answer["question"] is None and (event["action"], event["laid"]) == play


@pytest.mark.parametrize("position", [{"beans": "c a t ?"}, {"beans": "c a t s", "theirs": "cat"}])
def test_it_asks_about_a_blank_and_about_a_make_against_a_take(position):
    answer = called("cats", **position)
    assert answer["question"]["plays"] and not answer["game"]["events"]
