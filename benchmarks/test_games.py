import pytest

from jabuka_solver.game import simulate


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
