import pytest

from jabuka_solver.game import simulate


@pytest.mark.parametrize(("robot", "games"), [("greedy", 100), ("expert", 20)])
def test_games_on_one_core(benchmark, solvers, capsys, robot, games):
    robots = [robot, "greedy"]
    first = simulate(solvers["numba"], robots, 1)
    assert first == simulate(solvers["plain"], robots, 1)
    report = benchmark.pedantic(simulate, (solvers["numba"], robots, games), {"cores": 1}, rounds=1)
    assert sum(report["wins"]) + report["draws"] == games
    if benchmark.stats:
        benchmark.extra_info["games_a_second"] = rate = games / benchmark.stats["min"]
        with capsys.disabled():
            print(f"\n{robot} against greedy: {rate:.1f} games a second")
