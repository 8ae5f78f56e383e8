import time
from statistics import median

import pytest

from jabuka_solver.game import simulate, simulate_rows


@pytest.mark.parametrize(
    ("robots", "games"),
    [("casual casual", 10_000), ("greedy greedy", 2000), ("expert greedy", 1000)],
)
def test_games_on_one_core(benchmark, solvers, capsys, robots, games):
    robots, games = robots.split(), 50 if benchmark.disabled else games
    assert simulate(solvers["numba"], robots, 50) == simulate(solvers["plain"], robots, 50)
    report = benchmark.pedantic(simulate, (solvers["numba"], robots, games), {"cores": 1}, rounds=1)
    assert sum(report["wins"]) + report["draws"] == games
    if benchmark.stats:
        benchmark.extra_info["games_a_second"] = rate = games / benchmark.stats["min"]
        with capsys.disabled():
            print(f"\n{' against '.join(robots)}: {rate:.1f} games a second")


def test_rows_against_totals(benchmark, solvers, capsys):
    """The target is that rows take at most 1.2 times as long. The two take turns, on one core."""
    ask = solvers["numba"], ["casual", "casual"], 50 if benchmark.disabled else 10_000
    simulate(*ask[:2], 50, cores=1)

    def timed(play):
        start = time.process_time()
        return play(*ask, cores=1), time.process_time() - start

    def ratio():
        (report, for_totals), (rows, for_rows) = timed(simulate), timed(simulate_rows)
        assert [sum(row["winner"] == side for row in rows) for side in (1, 2)] == report["wins"]
        ratios.append(for_rows / for_totals)

    ratios = []
    benchmark.pedantic(ratio, rounds=5)
    if benchmark.stats:
        benchmark.extra_info["rows_over_totals"] = median(ratios)
        with capsys.disabled():
            each = ", ".join(f"{each:.2f}" for each in ratios)
            print(f"\nrows take {median(ratios):.2f} times as long as totals ({each})")
