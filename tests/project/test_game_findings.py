"""The findings on games can be repeated with the public library alone."""

import re
from collections import Counter
from functools import cache
from statistics import fmean, median, stdev

import pytest
from conftest import ROOT

from jabuka_solver import Solver
from jabuka_solver.game import ROBOTS, Game, game_row, play_out, play_rows, simulate_rows

PAGE = " ".join((ROOT / "docs" / "findings.md").read_text(encoding="utf-8").split())
CASUAL = ROBOTS["casual"]
CHILDREN = ROBOTS["beginner"], CASUAL._replace(reach="child", reaction=40)


def cells(title):
    """The rest of the table's row that begins so."""
    return re.search(rf"\| {title} \| ([\d.± |]+?) \| (?![\d.])", PAGE)[1].split(" | ")


def for_robot(name, pair):
    return pair[["casual", "expert"].index(name)]


def games_said(name, sentence):
    return int(for_robot(name, re.search(sentence, PAGE).groups()).replace(",", ""))


@cache
def solver():
    return Solver(engine="numba")


def result(row, side=1):
    return 100 * (row["winner"] == side), row[f"score_{side}"] - row[f"score_{3 - side}"]


def match(robots, games, blanks=None):
    return list(map(result, simulate_rows(solver(), robots, games, seed=1, blanks=blanks, cores=1)))


def assert_edge(title, name, results):
    won, margins = zip(*results, strict=True)
    half, said = 1.96 * stdev(won) / len(won) ** 0.5, cells(title)
    found = [f"{fmean(won):.1f} ±{half:.1f}", f"{fmean(margins):.1f}"]
    assert found == for_robot(name, (said[:2], said[2:]))


def deciding_beans(game):
    """Those added by the play that gave the winner the lead for good."""
    sign, added = {1: 1, 2: -1}.get(game_row(game)["winner"], 0), []
    for play in reversed(play_rows(game)):
        if sign * (play["score_1"] - play["score_2"]) <= 0:
            break
        added = play["added"]
    return added


@pytest.mark.parametrize(("name", "bean"), [("casual", "s"), ("expert", "?")])
def test_the_first_word_and_the_bean_that_decides(name, bean):
    deals, results, decided = games_said(name, r"each of (\S+) and (\S+) deals"), [], Counter()
    kind = {face: row["bean"] for row in solver().beans() for face in row["faces"]}
    for seed in range(deals):
        game, again = Game(solver(), seed=seed), Game(solver(), seed=seed)
        play_out(game, [name, name])
        again.call(1 - game.events[0].side, str(game.events[0].laid))
        play_out(again, [name, name])
        both = [result(row, row["first"]) for row in map(game_row, (game, again))]
        results.append(list(map(fmean, zip(*both, strict=True))))
        for added in map(deciding_beans, (game, again)):
            if len(added) == 1:
                decided[kind.get(added[0], "?")] += 1
    assert_edge("The first word", name, results)
    [(first, count)] = decided.most_common(1)
    said = games_said(name, r"players, (\d+)% of them. Between experts the blank does, with (\d+)%")
    assert (first, round(50 * count / deals)) == (bean, said)


@pytest.mark.parametrize("name", ["casual", "expert"])
@pytest.mark.parametrize(
    ("title", "quicker", "blanks"),
    [
        ("A second quicker", 1, None),
        ("Two blanks to none", 0, [2, 0]),
        ("A third blank", 0, [3, 2]),
    ],
)
def test_an_edge(name, title, quicker, blanks):
    games, robot = games_said(name, r"in (\S+) games of `casual` and (\S+) of"), ROBOTS[name]
    robots = [robot._replace(reaction=robot.reaction - quicker), robot]
    assert_edge(title, name, match(robots, games, blanks))


@pytest.mark.parametrize(
    ("title", "adult", "blanks"),
    [
        ("None", {}, None),
        ("The child has all 8 blanks", {}, [8, 0]),
        ("The adult keeps to the child's reach", {"reach": "child"}, None),
        ("The adult calls only when the child has no play", {"reaction": 125}, None),
        ("The adult keeps .{,30} takes 47 seconds", {"reach": "child", "reaction": 47}, None),
    ],
)
def test_a_handicap(title, adult, blanks):
    results = [match([child, CASUAL._replace(**adult)], 1000, blanks) for child in CHILDREN]
    assert [f"{fmean(won for won, _ in each):.0f}" for each in results] == cells(title)
    if title == "None":
        young, older = (-median(margin for _, margin in each) for each in results)
        assert f"{young:.0f} beans for the young child, and {older:.0f} for the older" in PAGE
