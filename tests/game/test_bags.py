"""Comparing two bean sets, and the intervals that it rests on."""

import io
import json
import random
import re
from statistics import fmean

import pandas
import pytest
from conftest import TOY

from jabuka_solver import JabukaError, Solver
from jabuka_solver.game import Game, compare_bags, simulate, simulate_rows
from jabuka_solver.game.intervals import Sample, compared, surely_at

CASUAL = ["casual", "casual"]
ASK = ("beans", "--compare", "standard", "printed", "--games", 200, "--seed", 5, "--cores", 1)


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="numba")


@pytest.fixture(scope="module")
def report(solver):
    return compare_bags("standard", "printed", solver, games=200, seed=5, cores=1)


def by_measure(report):
    return {row["measure"]: row for row in report["rows"]}


@pytest.mark.parametrize(("column", "name"), [("a", "standard"), ("b", "printed")])
def test_the_figures_are_those_of_the_simulations_games(report, column, name):
    solver, rows = Solver(bean_set=name, engine="numba"), by_measure(report)
    totals = simulate(solver, CASUAL, 200, seed=5, cores=1)
    games = pandas.DataFrame(simulate_rows(solver, CASUAL, 200, seed=5, cores=1))
    spills = [Game(solver, seed=seed).position.pool for seed in games.seed]
    expected = {
        "words": fmean(len(solver.makeable(spill)) for spill in spills),
        "takes": totals["takes_per_game"],
        "words_taken": totals["takes_per_game"] / totals["plays_per_game"],
        "beans_in_words": sum(totals["mean_scores"]),
        "margin": (games.score_1 - games.score_2).abs().mean(),
        "first_word_wins": (games.winner == games["first"]).mean(),
        "last_word_wins": (games.winner == games["last"]).mean(),
        "tie_breaks": totals["tie_breaks"] / 200,
    }
    assert {key: rows[key][column] for key in expected} == pytest.approx(expected, abs=1e-4)
    wins = [rows["robot_1_wins"][column + end] for end in ("", "_low", "_high")]
    assert wins == list(totals["win_rates"][0].values())
    [s] = [row for row in report["rows"] if row["a_bean"] == "s"]
    tens = [spill[:10] for spill in spills]
    more = [len(solver.makeable([*ten, "s"])) - len(solver.makeable(ten)) for ten in tens]
    assert s[column] == pytest.approx(fmean(more))


def test_kinds_that_share_a_face_are_compared_and_any_other_stands_alone(report):
    pairs = [(row["a_bean"], row["b_bean"]) for row in report["rows"] if row["topic"] == "beans"]
    assert {("c/n/u", "c"), ("c/n/u", "n/u"), ("s", "s")} < set(pairs) and len(pairs) == 28
    a, b = ([{"faces": [face], "count": 4} for face in faces] for faces in ("sad", "sadn"))
    n = compare_bags(a, b, Solver(TOY), games=100, cores=1)["rows"][-1]
    assert (n["b_bean"], n["a"], n["difference"], n["verdict"]) == ("n", None, None, None)


def test_the_same_beans_do_not_differ_and_fewer_twists_do(report, solver):
    same = compare_bags("standard", solver.beans(), solver, games=100, cores=1)
    assert {(row["difference"], row["verdict"]) for row in same["rows"]} == {(0, "noise")}
    words = by_measure(report)["words"]
    assert words["verdict"] == "real" and words["difference_high"] < 0


def test_intervals_hold_the_truth_19_times_in_20_and_chance_is_seldom_called_real():
    rng, held, verdicts = random.Random(0), [], []

    def ratio():
        plays = [rng.randrange(1, 60) for _ in range(100)]
        return Sample([rng.randrange(count + 1) for count in plays], per=plays)

    for _ in range(1000):
        row = compared(ratio(), ratio(), surely_at(40))
        held.append(row["a_low"] <= 0.5 <= row["a_high"])
        verdicts.append(row["verdict"])
    assert 0.93 < fmean(held) < 0.97
    assert 30 < verdicts.count("maybe") < 70 and verdicts.count("real") < 5


def test_text_json_csv_and_the_library_agree(jabuka, report):
    assert json.loads(jabuka(*ASK, "--json").out) == report
    rows = pandas.read_csv(io.StringIO(jabuka(*ASK, "--csv").out))
    assert rows.difference.tolist() == [row["difference"] for row in report["rows"]]
    lines = jabuka(*ASK).out.splitlines()
    [line] = [line for line in lines if "words it makes" in line]
    assert f"{report['rows'][0]['difference']:,.0f}" in line and line.endswith("real")
    assert max(map(len, lines)) <= 80
    [line] = [line for line in lines if "winner went first, %" in line]
    assert f" {100 * by_measure(report)['first_word_wins']['difference']:+z.1f} ±" in line
    figures = re.findall(r"(\S+\d) ±(\S+)", "\n".join(lines))
    assert {len(number.partition(".")[2]) for pair in figures[3:] for number in pair} == {1}
    assert "same beans" not in " ".join(lines)


def test_the_text_says_when_the_bags_are_the_same(jabuka):
    ran = jabuka("beans", "--compare", "printed", "printed", "--games", 100, "--cores", 1)
    assert "They hold the same beans" in ran.out


def test_the_words_and_house_rules_apply_and_an_empty_bag_is_no_fault(jabuka, tmp_path):
    (words := tmp_path / "words.txt").write_text("\n".join(TOY))
    (empty := tmp_path / "empty.toml").write_text('kinds = [{ faces = ["a"], count = 0 }]')
    ask = ("beans", "--compare", "standard", empty, "--games", 100, "--words", words, "--cores", 1)
    spills = [json.loads(jabuka(*ask, "--min-length", n, "--json").out)["rows"][0] for n in (3, 5)]
    assert len(TOY) >= spills[0]["a"] > spills[1]["a"] > spills[1]["b"] == 0
    assert jabuka(*ask).status == 0


@pytest.mark.parametrize(
    ("argv", "named"),
    [
        ("--games 200", "--compare"),
        ("--seed 0", "--compare"),
        ("--reset --plurals", "--plurals"),
        ("--compare standard printed --set printed", "--set"),
        ("--compare standard printed --toml", "--toml"),
        ("--compare standard printed --count", "--count"),
        ("--compare standard printed --games 99", "100"),
        ("--compare standard printed --games 100001", "100,000"),
        ("--compare standard gone.toml", "gone.toml"),
    ],
)
def test_what_cannot_take_effect_is_refused(jabuka, argv, named):
    ran = jabuka("beans", *argv.split())
    assert (ran.status, ran.out) == (2, "") and named in ran.err


def test_two_solvers_are_refused_with_the_cure(solver):
    with pytest.raises(JabukaError, match=r"solver\.beans\(\)"):
        compare_bags(solver, solver)
