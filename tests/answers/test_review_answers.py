"""The page's review, the numbers of plays, and playing on from a move."""

import json
from functools import partial

import pytest
from asking import Held, ask, in_pieces, table
from conftest import DATA
from reviewed_games import as_the_page_has_it, as_the_terminal_has_it, practice_game, thrown_away

from jabuka_solver import Solver
from jabuka_solver.answers.views.examining import examine, read_findings, read_reviewer
from jabuka_solver.game.shapes import parse_json
from jabuka_solver.solver import engine_of


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def stored(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def reviewed(solver, game, side=0):
    return in_pieces(partial(ask, solver), game=game, side=side)


def words(view):
    return [[word["laid"] for word in side["words"]] for side in view["sides"]]


def test_a_moment_has_the_table_before_it_and_both_plays(solver):
    review = reviewed(solver, thrown_away(solver).answer["game"])
    step, end = review["steps"]
    played, better = step["moment"]["played"], step["moment"]["better"]
    assert (review["worst"], words(step["table"])) == ([1], [["cat"], ["quick"]])
    assert (played["play"]["word"], played["percent"]) == ("cats", "0%")
    assert (better["play"]["word"], better["percent"]) == ("quickly", "100%")
    assert (end["text"], end["chance"]) == ("Beginner wins!", 0)
    assert review["own"] and len(review["cards"]) == 1


def test_the_steps_come_before_any_move_is_examined(solver):
    review = ask(solver, "review", game=thrown_away(solver).answer["game"], side=0)
    step, _ = review["steps"]
    assert (review["graded"], review["moves"]) == (False, 1)
    assert (step["play"]["word"], step["moment"]) == ("cats", None)


@pytest.mark.parametrize("name", ["game-last-move", "real-game-format-2"])
def test_the_review_in_pieces_is_the_terminals(solver, jabuka, name):
    in_terminal = json.loads(jabuka("review", DATA / f"{name}.json", "--json").out)
    assert as_the_page_has_it(reviewed(solver, stored(name))) == as_the_terminal_has_it(in_terminal)
    assert in_terminal["moves"]


def test_a_finding_comes_back_as_it_was_in_any_order(solver):
    game = parse_json((DATA / "game-of-three-format-1.json").read_text("utf-8"))
    engine, asked = engine_of(solver), {"game": game, "side": 1}
    _, reviewer = read_reviewer(engine, asked)
    numbers = reversed(range(len(reviewer.moves)))
    sent = [examine(engine, asked | {"number": number}) for number in numbers]
    assert read_findings(reviewer, sent[::-1]) == list(map(reviewer.examine, reviewer.moves))


def test_levels_that_are_handed_back_give_the_same_finding(solver):
    asked = {"game": stored("game-lost-4-to-97"), "side": 0}
    levels = ask(solver, "review", **asked)["levels"]
    assert levels["relaxed"] and levels["sides"][0]["reach"] == "child"
    examined = partial(ask, solver, "examine", number=3, **asked)
    assert examined(levels=levels) == examined()


def test_nobody_asks_for_a_flip_when_none_is_left(solver):
    *_, last, _ = ask(solver, "review", game=stored("game-last-move"), side=0)["steps"]
    assert last["text"].startswith("You saw no play, but then Casual took")


def test_a_game_with_no_bad_move_is_praised(solver):
    held = practice_game(solver, beans="s l y", mine="cat", theirs="quick", face_down=0)
    review = reviewed(solver, held.do("call", text="quickly")["game"])
    assert review["headline"].startswith("Well played!")
    assert (review["cards"], review["steps"][-1]["chance"]) == ([], 1)


def test_a_win_that_lay_open_for_the_slower_side_is_no_mistake(solver):
    held = table(solver, "s l y", mine="cat", theirs="quick")
    held.do("face_down", number=0)
    held.call(1, "cats")
    review = reviewed(solver, held.answer["game"])
    assert (review["worst"], review["own"]) == ([], False)
    assert review["open_win"]["text"].endswith("would have won the game. They were just quicker.")


@pytest.mark.parametrize("name", ["game-format-1", "game-of-three-format-1", "real-game-format-2"])
def test_the_steps_of_a_stored_game_have_each_move_once(solver, name):
    game = stored(name)
    *steps, _ = ask(solver, "review", game=game, side=1)["steps"]
    moves = [move for step in steps for move in range(step["first"], step["last"] + 1)]
    events = [event for event in game["events"] if event["action"] != "tie_word"]
    assert moves == list(range(1, len(events) + 1))


def test_a_play_has_one_number_in_the_game_and_in_its_review(solver):
    practice, real = Held(solver, "practice", seed=1), Held(solver)
    numbered = {practice: [], real: []}
    for _ in range(12):
        numbered[practice] += practice.do("pass")["view"]["numbered"]
    real.do("type_beans", text="c a t s")
    for side, word in enumerate(["cat", "cats"]):
        real.call(side, word)
        numbered[real] += real.view["numbered"]
    for held, told in numbered.items():
        steps = ask(solver, "review", game=held.answer["game"], side=1)["steps"]
        plays = [(step["first"], step["play"]["word"]) for step in steps if step.get("play")]
        assert [(t["move"], t["text"].split()[-1][:-1]) for t in told if t["move"]] == plays != []
    assert [told["move"] for told in real.do("undo")["view"]["numbered"]] == [None]


def test_playing_on_keeps_the_robots_and_the_numbers(solver):
    held = Held(solver, "practice", seed=1, robot="greedy")
    games = [held.do("pass")["game"] for _ in range(4)]
    play_on = {"game": games[-1], "side": 0, "move": len(games[1]["events"]) + 1}
    game = Held(solver, "practice", play_on=play_on).answer["game"]
    assert game["notes"].pop("played_on") == len(game["events"]) and game == games[1]


def test_the_person_is_you_whichever_side_they_play_on_with(solver):
    real = table(solver, "s l y", mine="cat", theirs="quick")
    real.call(1, "cats")
    held = Held(solver, "practice", play_on={"game": real.answer["game"], "side": 1, "move": 1})
    assert [side["name"] for side in held.view["sides"]] == ["You", "Opponent"]
    assert held.words == [["quick"], ["cat"]]


def test_what_cannot_be_reviewed_or_played_on_is_refused(solver):
    game, long = thrown_away(solver).answer["game"], Held(solver)
    long.send(*[{"action": "blanks", "side": 0, "number": n % 2} for n in range(501)])
    found = ask(solver, "examine", game=game, side=0, number=0)
    no_beans = found | {"better": {"side": 0, "action": "make", "laid": "zoo"}}
    no_play = found | {"better": {"action": "end"}}
    for question, details, error in [
        ("examine", {"game": game, "side": 0, "number": 1}, "only 1 move"),
        ("review", {"game": game, "side": 0, "findings": [found, found]}, "another game"),
        ("review", {"game": game, "side": 0, "findings": [no_beans]}, "another game"),
        ("review", {"game": game, "side": 0, "findings": [no_play]}, "another game"),
        ("review", {"game": game, "side": 0, "levels": {"sides": [], "relaxed": True}}, "another"),
        ("review", {"game": game, "side": 0, "reach": "best"}, "must be one of"),
        ("review", {"game": stored("position-format-1"), "side": 0}, "has no moves"),
        ("review", {"game": game, "side": 2}, "side"),
        ("review", {"game": long.answer["game"], "side": 0}, "limit of 500 steps"),
        ("practice", {"play_on": {"game": game, "side": 0, "move": 9}}, "no 9"),
        ("practice", {"play_on": {"game": game, "side": 2, "move": 1}}, "side"),
    ]:
        assert error in ask(solver, question, 400, **details)["error"]
