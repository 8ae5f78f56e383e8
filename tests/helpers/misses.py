"""Small puzzles that can be checked by eye, for the tests of progress."""

from datetime import UTC, datetime

from jabuka_solver import Position
from jabuka_solver.puzzles.clock import Clock
from jabuka_solver.puzzles.puzzle import review_puzzle
from jabuka_solver.solver import engine_of

START = datetime(2026, 1, 5, 18, 30, tzinfo=UTC)


def in_utc(now):
    return Clock(now, datetime.date)


def miss(solver, number=0, *, beans="t o", theirs="rain", word="train"):
    """The player waited, and could have taken a word. Each `number` is another table."""
    engine = engine_of(solver)
    position = Position.parse(
        beans, theirs=theirs, their_blanks=0, face_down=number + 1, bean_set=engine.bean_set
    )
    best = solver.check(word, beans, take=theirs)
    assert best.legal
    return review_puzzle(position, 0, "family", "family", best, None, engine)
