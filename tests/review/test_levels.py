"""Judging a side's level from its moves."""

from statistics import median

import pytest
from conftest import DATA

from jabuka_solver import JabukaError, Solver
from jabuka_solver.advice.players import Player
from jabuka_solver.game import ROBOTS, Game, Robot, play_out
from jabuka_solver.game.match import Match
from jabuka_solver.game.robots import Style, robots_to_notes
from jabuka_solver.game.storage import load_any_game
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.review.history import history_of
from jabuka_solver.review.judging import judge_levels, skill_shown
from jabuka_solver.review.levels import levels_from_data, levels_to_data
from jabuka_solver.review.reviewing import Reviewer, ReviewOptions
from jabuka_solver.solver import engine_of


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


@pytest.mark.parametrize(
    ("reach", "skill", "careful", "slower"),
    [("child", 8, False, 1), ("family", 18, False, 2), ("family", 18, True, 0.7)],
)
def test_a_player_of_the_model_is_recognised(solver, reach, skill, careful, slower):
    engine, robot = engine_of(solver), ROBOTS["beginner" if reach == "child" else "casual"]
    player = Player(REACHES[reach]._replace(skill=skill), careful, misses=True, blank_cost=1000)
    levels = []
    for seed in range(15):
        game = Game(solver, seed=seed)
        play_out(game, [Robot("child", Style(player), "common", slower * robot.reaction), robot])
        game.notes["robots"] = robots_to_notes([robot])
        levels.append(judge_levels(engine, history_of(engine, game)).sides[0])
    usual = {key: median(getattr(each, key) for each in levels) for key in levels[0]._fields[:5]}
    assert (usual["reach"], usual["careful"]) == (reach, careful)
    assert usual["skill"] == pytest.approx(skill, abs=5)
    assert usual["reaction_ms"] == pytest.approx(1000 * slower * robot.reaction, rel=0.25)
    assert careful or usual["blanks"] == "never"


def test_a_side_that_follows_the_tips_is_taken_to_overlook_none(solver):
    follower = Robot("follower", lambda turn: turn.advise(limit=1).best, "common")
    game, engine = Game(solver, seed=1), engine_of(solver)
    play_out(game, [follower, ROBOTS["keen"]])
    own, other = judge_levels(engine, history_of(engine, game)).sides
    assert (own.basis, own.player.misses, other.basis) == ("tips", False, "moves")


def test_a_game_without_moves_shows_no_skill_and_gets_the_usual_one(solver):
    engine = engine_of(solver)
    history = history_of(engine, Game(solver))
    assert skill_shown(engine, history, 0) is None
    assert {level[:2] for level in judge_levels(engine, history).sides} == {("family", 18)}


@pytest.mark.parametrize(
    ("named", "expected"),
    [
        ((None, None), [("child", "moves"), ("family", "robot")]),
        (("club", None), [("club", "named"), ("family", "robot")]),
        ((None, "club"), [("child", "moves"), ("club", "named")]),
    ],
)
def test_a_named_reach_counts_before_a_robots_name_and_the_moves(solver, named, expected):
    game, engine = Game(solver), engine_of(solver)
    game.notes = {"mode": "relaxed", "robots": robots_to_notes([ROBOTS["casual"]])}
    match = Match(game, {1: ROBOTS["casual"]})
    while game.phase == "playing":
        list(match.move(0, None))
    levels = Reviewer(engine, history_of(engine, game), 0, ReviewOptions(*named)).levels
    assert [(level.reach, level.basis) for level in levels.sides] == expected and levels.relaxed


def test_a_robot_of_an_earlier_release_that_saw_more_is_judged_from_its_moves(solver):
    game, engine = load_any_game(DATA / "game-last-move.json", solver)
    person, robot = judge_levels(engine, history_of(engine, game)).sides
    assert not person.careful and person.skill + 4 < robot.skill
    assert robot.basis == "moves" and robot.skill > ROBOTS["casual"].strategy.player.reach.skill


@pytest.mark.parametrize("name", list(ROBOTS)[:-1])
def test_a_robot_of_today_is_known_by_its_name(solver, name):
    game, engine = Game(solver, seed=2), engine_of(solver)
    play_out(game, [name, name])
    game.notes["robots"] = robots_to_notes([ROBOTS[name]] * 2)
    assert {level.robot for level in judge_levels(engine, history_of(engine, game)).sides} == {name}


def test_notes_that_name_no_robot_of_ours_are_passed_over(solver):
    game = Game(solver)
    game.notes["robots"] = [{"name": "casual", "vocab": "odd", "reaction": 0, "built_in": True}]
    assert history_of(engine_of(solver), game).robots == {}


def test_levels_come_back_from_their_data_and_bad_ones_are_refused(solver):
    game, engine = load_any_game(DATA / "game-lost-4-to-97.json", solver)
    levels = judge_levels(engine, history_of(engine, game))
    data = levels_to_data(levels)
    assert levels_from_data(data, 2) == levels
    skills = [{"skill": skill} for skill in (10**30, -99, "9", 1.5, None)]
    for slip in ({"reach": "best"}, {"blanks": "often"}, {"reaction_ms": 0}, *skills):
        with pytest.raises(JabukaError):
            levels_from_data(data | {"sides": [data["sides"][0] | slip] * 2}, 2)
