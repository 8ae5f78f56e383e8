"""What a practice game tells a child: its robot, a tie-break's rounds, and why no flip came."""

import pytest
from asking import Held

from jabuka_solver import Position, Solver
from jabuka_solver.answers.views.practice import shown_names
from jabuka_solver.game import Game
from jabuka_solver.game.records import game_record


@pytest.fixture(scope="module")
def solver():
    return Solver(["cat", "cats", "dog"], engine="plain")


def practice_from(solver, mode="relaxed", **position):
    start = Position.parse(their_blanks=0, **position)
    game = Game(solver, position=start, names=["you", "greedy"])
    robot = {"name": "greedy", "vocab": "standard", "reaction": 12, "built_in": True}
    game.notes = {"mode": mode, "robots": [robot]}
    return Held(solver, "practice", game=game_record(game))


def test_a_game_names_its_robot(solver):
    view = Held(solver, "practice", robot="sleepy").view
    assert [side["name"] for side in view["sides"]] == ["You", "Sleepy"]
    assert "You play the robot Sleepy." in view["news"]


def test_only_the_names_that_we_gave_get_a_capital():
    position = Position.parse()._replace(names=("you", "keen 1", "keen 2", "de Vries"))
    assert shown_names(position) == ("You", "Keen 1", "Keen 2", "de Vries")


def test_playing_on_from_a_real_table_names_the_robot_that_steps_in(solver):
    real = Held(solver, names=["Ann", "Bo"])
    real.do("type_beans", text="c a t")
    real.call(0, "cat")
    play_on = {"game": real.answer["game"], "side": 0, "move": 4}
    assert "You play the robot Casual." in Held(solver, "practice", play_on=play_on).view["news"]


@pytest.mark.parametrize(
    ("face_down", "why"), [(20, "No flip: Greedy saw a play."), (0, "A play was left!")]
)
def test_a_race_says_why_the_robot_did_not_agree(solver, face_down, why):
    played = "Greedy took cat from you, and made cats."
    for action, news in [("pass", f"{why} {played}"), ("time_up", played)]:
        held = practice_from(solver, "race", beans="s", mine="cat", face_down=face_down)
        assert held.do(action)["view"]["news"] == news


def test_a_flip_that_comes_in_a_race_needs_no_reason(solver):
    held = practice_from(solver, "race", beans="q", face_down=20)
    assert held.do("pass")["view"]["news"].startswith("Flipped")


def test_a_tie_break_shows_its_rounds(solver, monkeypatch):
    beans = dict.fromkeys((0, 1), (*"catsdog", "q", "z", "k"))
    monkeypatch.setattr(
        "jabuka_solver.game.deal.Deal.tie_beans",
        lambda _, tie: {side: beans[side] for side in beans if side not in dict(tie.given)},
    )
    held = practice_from(solver, mine="quiz", theirs="jazz", face_down=0)
    view = held.do("pass")["view"]
    assert (view["tie_round"], view["tie_rounds"]) == (1, ['Round 1 so far: Greedy "cats".'])
    view = held.do("call", text="cats")["view"]
    assert view["news"] == "You called cats. Round 1 was level. Greedy called cats."
    assert view["tie_round"] == 2
    held.do("call", text="dog")
    view = held.do("pass")["view"]
    assert view["result"] == "Greedy wins!"
    assert view["tie_rounds"] == [
        'Round 1 was level: Greedy "cats", You "cats".',
        'Round 2 went to Greedy: Greedy "cats", You "dog".',
        'Round 3 went to Greedy: Greedy "cats", You no word.',
    ]
