"""Each round parses and searches 20 pools afresh. The other engine checks the answers."""

import pytest
from pools import SIZES, draw

TWIN = {"plain": "numba", "numba": "plain"}


@pytest.mark.parametrize("engine", TWIN)
@pytest.mark.parametrize(("beans", "blanks"), SIZES)
def test_makes(benchmark, solvers, engine, beans, blanks):
    benchmark.group = f"makes: {beans:2} beans, {blanks} blanks"
    pools = draw(beans, blanks)

    def count(solver):
        return [len(solver.makeable(pool)) for pool in pools]

    solvers[engine].makeable("")
    assert benchmark(count, solvers[engine]) == count(solvers[TWIN[engine]])
