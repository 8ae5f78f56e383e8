import pytest

from jabuka_solver import Solver


def pytest_addoption(parser):
    parser.addoption("--words", help="the word list to benchmark on (default: the bundled one)")


@pytest.fixture(scope="session")
def solvers(request):
    words = request.config.getoption("--words")
    return {engine: Solver(words, vocab="full", engine=engine) for engine in ("plain", "numba")}


@pytest.fixture(scope="session")
def words(solvers):
    return solvers["plain"]._table.vocabulary("full").words()
