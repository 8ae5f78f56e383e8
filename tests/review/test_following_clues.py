"""A child who does as a gentle clue says is not told off for it."""

import pytest

from jabuka_solver import Position, Solver
from jabuka_solver.advice.gentle import advise_gently
from jabuka_solver.game import Game
from jabuka_solver.game.match import mark_helped
from jabuka_solver.game.robots import ROBOTS
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.review.grading import grade_move
from jabuka_solver.review.history import history_of
from jabuka_solver.review.judging import robot_level
from jabuka_solver.review.levels import Level, Levels
from jabuka_solver.review.reviewing import Reviewer, ReviewOptions
from jabuka_solver.solver import engine_of, solver_for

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


@pytest.mark.parametrize("helped", [True, False])
def test_after_a_hint_another_word_of_the_clues_is_no_miss_at_any_reach(engine, table, helped):
    other = advise_gently(engine, table, 0, CHILD, CHILD).tips[1].play
    game = Game(solver_for(engine), position=table)
    if helped:
        mark_helped(game)
    game.call(0, other.word)
    reviewer = Reviewer(engine, history_of(engine, game), 0, ReviewOptions("family", "child"))
    review = reviewer.review(map(reviewer.examine, reviewer.moves))
    assert bool(review.worst) != helped


def test_more_is_asked_of_a_wider_reach_and_of_any_other_move(engine, table):
    clue = advise_gently(engine, table, 0, CHILD, CHILD).best
    assert graded(engine, table, clue, "family").is_miss
    assert graded(engine, table, None).is_miss
