from yubibo_sim import simulate


def test_ten_thousand_games(benchmark):
    report = benchmark.pedantic(simulate, (4,), rounds=1)
    own = report["strategies"]["random"]["from_the_rules"]["own_colour"]
    assert abs(own["value"] - 1 / 4) < 0.005
