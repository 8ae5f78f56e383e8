"""Each round parses and searches its pools afresh, and the other engine checks the answers."""

import pytest

from .draws import SIZES, draw, laid_words

TWIN = {"plain": "numba", "numba": "plain"}

pytestmark = [
    pytest.mark.parametrize("engine", TWIN),
    pytest.mark.parametrize(("beans", "blanks"), SIZES),
]


@pytest.fixture
def race(benchmark, solvers, engine, beans, blanks):
    def run(job, ask, pools):
        benchmark.group = f"{job}: {pools} pools of {beans:2} beans and {blanks} blanks"
        drawn = draw(beans, blanks, pools)

        def answers(solver):
            return [ask(solver, pool) for pool in drawn]

        expected = answers(solvers[TWIN[engine]])
        ask(solvers[engine], drawn[0])
        for found, twin in zip(benchmark(answers, solvers[engine]), expected, strict=True):
            step = len(twin) // 50 + 1
            assert (len(found), found[::step]) == (len(twin), twin[::step])

    return run


def test_makes(race):
    race("makes", lambda solver, pool: solver.makeable(pool), 20)


def test_takes(race, words):
    theirs = laid_words(words, 5)
    race("takes", lambda solver, pool: solver.solve(pool, theirs=theirs, action="take"), 4)


def test_extensions(race, words):
    mine = laid_words(words, 5)
    race("extensions", lambda solver, pool: solver.solve(pool, mine=mine, action="extend"), 4)


def test_position(race, words):
    laid = laid_words(words, 20)

    def best(solver, pool):
        plays = solver.solve(pool, theirs=laid[:10], mine=laid[10:])
        return len(plays), [play.to_dict() for play in plays[:20]]

    race("position", best, 2)


def test_advice(race, words):
    laid = laid_words(words, 12)

    def tips(solver, pool):
        advice = solver.advise(pool, theirs=laid[:6], mine=laid[6:], face_down=20)
        return [tip.to_dict() for tip in advice.tips]

    race("advice", tips, 2)
