"""The site in Chromium: its first download, its start, its advice, and a review's memory."""

import json
import re
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import pytest

from jabuka_solver import Position, Solver
from jabuka_solver.answers.questions import reply
from jabuka_solver.game import Game, play_out
from jabuka_solver.game.records import game_record, position_to_data
from jabuka_solver.rules.house import HouseRules
from tests.helpers.asking import in_pieces
from tests.helpers.browsing import chromium
from tests.helpers.site_browser import ask, send_all, visit
from tests.helpers.sites import built_site, hosting

from .draws import draw, laid_words
from .thinking import hard_tables, tables_of_games

_TIMED = """async (text) => {
  const { send } = await import("./site/python.js");
  const start = performance.now();
  await send("tips", text);
  return (performance.now() - start) / 1000;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def own_list(request):
    return request.config.getoption("--words")


@pytest.fixture
def site(own_list):
    return built_site("--no-settings", *(["--words", own_list] if own_list else []))


def tips_for(pool, laid=(), reach="family"):
    position = position_to_data(Position.parse(pool, theirs=laid[:3], mine=laid[3:]))
    return {"position": position, "rules": HouseRules()._asdict(), "side": 0, "reach": reach}


def test_the_first_download_and_the_start(benchmark, page, site, capsys):
    def start():
        page.goto(url)
        assert ask(page, "tips", **question)["plays"]
        return page.evaluate("performance.now()") / 1000

    sent, question, later = [], tips_for(draw(15, 0)[0]), []
    with hosting(site, sent=sent) as url:
        first = start()
        visit(page, url)
    megabytes = sum(size for _, size in sent) / 1e6
    benchmark.pedantic(lambda: later.append(start()), rounds=5)
    benchmark.extra_info.update(megabytes=megabytes, first_s=first, later_s=median(later))
    with capsys.disabled():
        print(f"\nFirst download: {megabytes:.2f} MB, from a host that compresses nothing")
        print(f"First tips: {first:.1f} s on the first visit, {median(later):.1f} s offline")


@pytest.mark.parametrize(
    ("blanks", "table_words", "reach"), [(0, 0, "family"), (2, 6, "family"), (2, 6, "perfect")]
)
def test_advice_for_50_beans(
    benchmark, page, site, own_list, words, capsys, blanks, table_words, reach
):
    """The two take turns at each pool, so a busy moment falls on both. The best times count."""
    solver, laid = Solver(own_list, engine="plain"), laid_words(words, table_words)
    asked = [tips_for(pool, laid, reach) for pool in draw(50, blanks, 10)]
    texts = list(map(json.dumps, asked))
    in_site, in_cpython = {text: [] for text in texts}, {text: [] for text in texts}

    def take_turns():
        for text in texts:
            in_site[text].append(page.evaluate(_TIMED, text))
            start = time.perf_counter()
            reply(solver, "tips", text)
            in_cpython[text].append(time.perf_counter() - start)

    with hosting(site) as url:
        visit(page, url)
        answers = send_all(page, [("tips", details) for details in asked])
        assert answers == [(200, reply(solver, "tips", text).text) for text in texts]
        benchmark.pedantic(take_turns, rounds=5)
    site_ms, cpython_ms = (
        1000 * sum(map(min, times.values())) / len(texts) for times in (in_site, in_cpython)
    )
    benchmark.extra_info.update(site_ms=site_ms, cpython_ms=cpython_ms)
    with capsys.disabled():
        print(
            f"\n{blanks} blanks, {table_words} words, {reach}: {site_ms:.1f} ms in the site, "
            f"{cpython_ms:.1f} ms in CPython, {site_ms / cpython_ms:.2f} times (target: 3)"
        )


def test_play_outs(benchmark, page, site, own_list, capsys):
    """Think for tables of whole games, with the Python around the kernel. The two take turns."""
    solver, ratios = Solver(own_list), []
    tables = [*tables_of_games(solver, 3, 30), *hard_tables()]
    asked = [{"position": position_to_data(table), "rules": {}, "side": 0} for table in tables]
    texts = [
        json.dumps(each | {"think": True}) for each in asked[: 2 if benchmark.disabled else None]
    ]

    def take_turns():
        in_site = native = 0.0
        for text in texts:
            in_site += page.evaluate(_TIMED, text)
            start = time.perf_counter()
            reply(solver, "tips", text)
            native += time.perf_counter() - start
        ratios.append((in_site / native, in_site / len(texts), native / len(texts)))

    with hosting(site) as url:
        visit(page, url)
        assert ask(page, "tips", **json.loads(texts[0])) == json.loads(
            reply(solver, "tips", texts[0]).text
        )
        benchmark.pedantic(take_turns, rounds=3)
    ratio, in_site, native = sorted(ratios)[len(ratios) // 2]
    benchmark.extra_info.update(ratio=ratio, site_s=in_site, native_s=native)
    with capsys.disabled():
        print(
            f"\nThink on {len(texts)} tables: {in_site:.2f} s in the site, {native:.2f} s here, "
            f"{ratio:.2f} times (target: 2)"
        )


def _megabytes(status, name):
    return int(re.search(rf"{name}:\s*(\d+)", status)[1]) * 1024 / 1e6


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("reach", ["family", "perfect"])
def test_the_memory_of_a_review(benchmark, browser, page, site, own_list, capsys, reach):
    """The most that was ever resident in the page's process, which has the worker too.

    Chromium's own program is mapped from its file, and all tabs share it.
    """
    if benchmark.disabled and reach == "perfect":
        pytest.skip("it checks no other answer")
    game = Game(Solver(own_list), 2, seed=0)
    play_out(game, ["casual", "expert"])
    details = {"game": game_record(game), "side": 0, "reach": reach}
    with hosting(site) as url:
        visit(page, url)
        start = time.perf_counter()
        review = benchmark.pedantic(lambda: in_pieces(partial(ask, page), **details), rounds=1)
        seconds = time.perf_counter() - start
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        statuses = [
            Path(f"/proc/{process['id']}/status").read_text()
            for process in processes["processInfo"]
            if process["type"] == "renderer"
        ]
    peak, program = max((_megabytes(s, "VmHWM"), _megabytes(s, "RssFile")) for s in statuses)
    assert review["graded"]
    benchmark.extra_info.update(megabytes=peak - program, with_chromium=peak)
    with capsys.disabled():
        print(
            f"\nA review of {review['moves']} moves at {reach} reach: {seconds:.1f} s, "
            f"{peak - program:.0f} MB (target: 300), or {peak:.0f} with Chromium's own program"
        )
