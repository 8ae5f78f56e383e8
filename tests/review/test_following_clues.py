"""A child who does as a gentle clue says is not told off for it."""

import pytest

from jabuka_solver import Position, Solver
from jabuka_solver.advice.gentle import advise_gently
from jabuka_solver.game.robots import ROBOTS
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.review.grading import grade_move
from jabuka_solver.review.judging import robot_level
from jabuka_solver.review.levels import Level, Levels
from jabuka_solver.solver import engine_of

CHILD = REACHES["child"]


@pytest.fixture(scope="module")
def engine():
    return engine_of(Solver())


@pytest.fixture(scope="module")
def table():
    """Far ahead. "aiming" is better than the clue's "men", but too hard to be a clue."""
    mine, theirs = "looks crazy folder [go]tta mamma nails", "phones new under magic"
    return Position.parse("om op i ho i i", mine=mine, theirs=theirs, face_down=45, their_blanks=2)


def graded(engine, table, played, reach="child"):
    levels = Levels((Level(reach, 20, careful=True), robot_level(ROBOTS["beginner"])), relaxed=True)
    return grade_move(engine, table, 0, played, levels)


def test_the_clues_answer_is_no_miss_though_the_child_seems_able_to_find_a_better(engine, table):
    clue = advise_gently(engine, table, 0, CHILD, CHILD).best
    assert clue.word == "men"
    assert not graded(engine, table, clue).is_miss


def test_more_is_asked_of_a_wider_reach_and_of_any_other_move(engine, table):
    clue = advise_gently(engine, table, 0, CHILD, CHILD).best
    assert graded(engine, table, clue, "family").is_miss
    assert graded(engine, table, None).is_miss
