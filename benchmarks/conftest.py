import pytest

from jabuka_solver import Solver
from jabuka_solver.solver import engine_of


def pytest_addoption(parser):
    parser.addoption("--words", help="the word list to benchmark on (default: the bundled one)")


@pytest.fixture(scope="session")
def solvers(request):
    words = request.config.getoption("--words")
    return {engine: Solver(words, vocab="full", engine=engine) for engine in ("plain", "numba")}


@pytest.fixture(scope="session")
def words(solvers):
    return engine_of(solvers["plain"]).vocabulary("full").words()
