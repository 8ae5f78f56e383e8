"""The findings on games can be repeated with the public library alone.

The longest matches are left to the notebook, and the page is held to what that printed.
"""

import json
import re
from collections import Counter
from functools import cache
from statistics import fmean, median, stdev

import pytest
from conftest import ROOT

from jabuka_solver import Solver
from jabuka_solver.game import ROBOTS, Game, game_row, play_out, play_rows, simulate_rows

TEXT = (ROOT / "docs" / "findings.md").read_text(encoding="utf-8")
PAGE = " ".join(TEXT.split())
CASUAL = ROBOTS["casual"]
CHILDREN = ROBOTS["beginner"], CASUAL._replace(reach="child", reaction=40)
FIGURE = r"-?[\d.]+ ±[\d.]+"


def cells(title):
    """The rest of the table's row that begins so."""
    return re.search(rf"^\| {title} \| (.*) \|$", TEXT, re.M)[1].split(" | ")


def edge_said(title, name):
    return cells(title)[:2] if name == "casual" else cells(title)[2:]


@cache
def solver():
    return Solver(engine="numba")


def result(row, side=1):
    return 100 * (row["winner"] == side), row[f"score_{side}"] - row[f"score_{3 - side}"]


def match(robots, games, blanks=None, seed=1):
    rows = simulate_rows(solver(), robots, games, seed=seed, blanks=blanks, cores=1)
    return list(map(result, rows))


def figure(values):
    """Near an even chance, the notebook's Wilson interval rounds to the same."""
    return f"{fmean(values):.1f} ±{1.96 * stdev(values) / len(values) ** 0.5:.1f}"


def assert_edge(title, name, results):
    assert list(map(figure, zip(*results, strict=True))) == edge_said(title, name)


def deciding_beans(game):
    """Those added by the play that gave the winner the lead for good."""
    sign, added = {1: 1, 2: -1}.get(game_row(game)["winner"], 0), []
    for play in reversed(play_rows(game)):
        if sign * (play["score_1"] - play["score_2"]) <= 0:
            break
        added = play["added"]
    return added


def test_the_first_word_and_the_bean_that_decides():
    experts, results, decided = ["expert"] * 2, [], []
    kind = {face: row["bean"] for row in solver().beans() for face in row["faces"]}
    for seed in range(int(re.search(r"each of \S+ and (\d+) deals", PAGE)[1])):
        game, again = Game(solver(), seed=seed), Game(solver(), seed=seed)
        play_out(game, experts)
        again.call(1 - game.events[0].side, str(game.events[0].laid))
        play_out(again, experts)
        both = [result(row, row["first"]) for row in map(game_row, (game, again))]
        results.append(list(map(fmean, zip(*both, strict=True))))
        added = map(deciding_beans, (game, again))
        decided.append(Counter(kind.get(beans[0], "?") for beans in added if len(beans) == 1))
    assert_edge("The first word", "expert", results)
    assert sum(decided, Counter()).most_common(1)[0][0] == "?"
    assert f"just a blank in {figure([50 * deal['?'] for deal in decided])}%" in PAGE


@pytest.mark.parametrize(
    ("title", "name", "games", "ratio", "blanks"),
    [
        ("4% quicker", "casual", 10_000, 24 / 25, None),
        ("8% quicker", "expert", 2000, 11 / 12, None),
        ("One blank to none", "expert", 2000, 1, [1, 0]),
        ("Three blanks to two", "casual", 40_000, 1, [3, 2]),
    ],
)
def test_an_edge(title, name, games, ratio, blanks):
    robot = ROBOTS[name]
    robots = [robot._replace(reaction=robot.reaction * ratio), robot]
    assert_edge(title, name, match(robots, games, blanks))


def test_the_page_says_what_the_notebook_printed():
    notebook = json.loads((ROOT / "notebooks" / "strategy.ipynb").read_text(encoding="utf-8"))
    outputs = [each for cell in notebook["cells"] for each in cell.get("outputs", [])]
    printed = "\n".join("".join(each.get("data", {}).get("text/plain", [])) for each in outputs)
    # A row has the wins in four bags and then the margins, with the standard bag first.
    rows = [re.findall(FIGURE, line)[::4] for line in printed.splitlines() if line.count("±") == 8]
    said = re.findall(rf"({FIGURE}) \| ({FIGURE})", PAGE)
    assert list(map(tuple, rows)) == said != []
    assert f"just an s in {re.search(f'casual Standard +[0-9]+ +({FIGURE})', printed)[1]}%" in PAGE
    safe = float(re.search(r"expert against greedy +(\S+)", printed)[1])
    assert f"wins {safe:.0f}% for `expert` against `greedy`" in PAGE


@pytest.mark.parametrize(
    ("title", "adult", "blanks"),
    [
        ("None", {}, None),
        ("The child has 8 blanks, and the adult none", {}, [8, 0]),
        ("The adult takes 125 seconds", {"reaction": 125}, None),
        ("Both of those", {"reaction": 125}, [8, 0]),
        ("The adult keeps to the child's reach", {"reach": "child"}, None),
        ("That reach, and 40 seconds", {"reach": "child", "reaction": 40}, None),
        ("That reach, and 47 seconds", {"reach": "child", "reaction": 47}, None),
    ],
)
def test_a_handicap(title, adult, blanks):
    children = CHILDREN[1:] if blanks else CHILDREN  # The young one would spend none.
    results = [match([child, CASUAL._replace(**adult)], 2000, blanks, seed=2) for child in children]
    rates = [f"{fmean(won for won, _ in each):.0f}" for each in results]
    assert rates == [cell for cell in cells(title) if cell != "-"]
    if title == "None":
        young, older = (-median(margin for _, margin in each) for each in results)
        assert f"{young:.0f} beans for the young child, and {older:.0f} for the older" in PAGE
