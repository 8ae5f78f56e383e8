"""Cards on the player's own calendar: when they fall due, when they rest, and their removal."""

import random
import time
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from asking import ask
from conftest import DATA
from misses import START, in_utc, miss

from jabuka_solver import Solver
from jabuka_solver.answers.card_words import return_in_words
from jabuka_solver.puzzles import progress_file
from jabuka_solver.puzzles.clock import DAY, browser_clock, local_clock
from jabuka_solver.puzzles.progress import (
    Progress,
    card_of,
    counts,
    merged,
    with_attempt,
    with_hint,
    with_misses,
    without_card,
)
from jabuka_solver.puzzles.progress_format import progress_from_text, progress_to_text
from jabuka_solver.puzzles.puzzle import puzzle_to_data
from jabuka_solver.puzzles.schedule import HINTED, MISSED, RESULTS, SOLVED
from jabuka_solver.rules.house import HouseRules

# The clocks of Santiago change at midnight, and those of Lord Howe by half an hour.
ZONES = [
    *("Europe/London", "America/Los_Angeles", "America/Santiago", "Asia/Kathmandu"),
    *("Australia/Lord_Howe", "Pacific/Kiritimati", "Pacific/Pago_Pago"),
]


@pytest.fixture(scope="module")
def solver():
    return Solver(["rain", "train"], engine="plain")


def midnights(now, days=400):
    return [
        datetime(now.year, now.month, now.day, tzinfo=now.tzinfo) - n * DAY for n in range(days)
    ]


def on_the_page(solver, now, progress, **more):
    clock = {"now": now.isoformat(), "today": str(now.date())}
    clock["midnights"] = [at.isoformat() for at in midnights(now)]
    return ask(solver, "progress", progress=progress_to_text(progress), **clock, **more)


def tried(puzzle, *results, apart=DAY):
    progress = Progress()
    for number, result in enumerate(results):
        progress = with_attempt(progress, puzzle, result, START + number * apart)
    return progress


@pytest.mark.parametrize("zone", ZONES)
@pytest.mark.parametrize("day", ["2026-03-08", "2026-03-29", "2026-04-04", "2026-10-25"])
@pytest.mark.parametrize("hour", ["00:10", "19:00", "23:50"])
def test_a_miss_is_due_from_the_start_of_the_players_next_day(solver, zone, day, hour):
    at = datetime.fromisoformat(f"{day}T{hour}").replace(tzinfo=ZoneInfo(zone))
    progress = with_attempt(Progress(), miss(solver), MISSED, at)
    late = on_the_page(solver, at.replace(hour=23, minute=59), progress)
    assert (late["due"], late["about_cards"]) == (
        0,
        "No card is due. The next comes back tomorrow.",
    )
    assert on_the_page(solver, at.replace(hour=0, minute=1) + DAY, progress)["due"] == 1


@pytest.mark.parametrize("hour", ["00:10", "23:50"])
@pytest.mark.parametrize("day", ["2026-03-20", "2026-10-16"])
def test_a_card_comes_on_the_day_that_was_promised_though_the_clocks_change(solver, day, hour):
    at = datetime.fromisoformat(f"{day}T{hour}").replace(tzinfo=ZoneInfo("Europe/London"))
    progress = Progress()
    for ago in range(3):
        progress = with_attempt(progress, miss(solver), MISSED, at - ago * DAY)
    told = [
        on_the_page(solver, at + days * DAY, progress)["about_cards"] for days in (0, 12, 13, 14)
    ]
    for words, text in zip(["in 14 days", "in 2 days", "tomorrow", "1 card is"], told, strict=True):
        assert words in text


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
@pytest.mark.parametrize("zone", ZONES)
def test_the_terminal_and_the_page_give_every_hour_of_a_year_its_day(zone, monkeypatch):
    now = datetime(2027, 1, 1, 12, tzinfo=ZoneInfo(zone))
    hours = [now.astimezone(UTC) - timedelta(hours=ago) for ago in range(24 * 366)]
    page = browser_clock(now, now.date(), [at.astimezone(UTC) for at in midnights(now)])
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        in_terminal = list(map(local_clock().day_of, hours))
    time.tzset()
    days = [at.astimezone(now.tzinfo).date() for at in hours]
    assert in_terminal == list(map(page.day_of, hours)) == days


def test_a_day_before_those_that_a_browser_tells_has_24_hours():
    clock = browser_clock(START, START.date(), midnights(START, 2))
    midnight = datetime(2025, 6, 1, tzinfo=UTC)
    days = [clock.day_of(at) for at in (midnight, midnight - timedelta(minutes=1))]
    assert days == [date(2025, 6, 1), date(2025, 5, 31)]


def test_a_day_that_is_nowhere_today_is_refused(solver):
    refusal = ask(solver, "progress", status=400, now=START.isoformat(), today="0001-01-01")
    assert "Reload the page" in refusal["error"]


def test_an_answer_at_breakfast_is_worth_as_much_as_one_in_the_evening(solver):
    puzzle, clock = miss(solver), in_utc(START + 2 * DAY)
    early = with_attempt(tried(puzzle, HINTED, SOLVED), puzzle, SOLVED, START + 1.5 * DAY)
    late = tried(puzzle, HINTED, SOLVED, SOLVED)
    assert card_of(early, puzzle).due(clock) == card_of(late, puzzle).due(clock)


@pytest.mark.parametrize(
    ("results", "apart", "rests"),
    [
        ([MISSED] * 2, DAY, False),
        ([MISSED] * 3, DAY, True),
        ([MISSED] * 4, 14 * DAY, True),
        ([MISSED] * 5, timedelta(minutes=10), False),
        ([MISSED, MISSED, HINTED, MISSED], DAY, False),
        ([MISSED, MISSED, MISSED, SOLVED], 14 * DAY, False),
    ],
)
def test_a_card_rests_when_it_is_missed_on_three_days_in_a_row(solver, results, apart, rests):
    card = card_of(tried(miss(solver), *results, apart=apart), miss(solver))
    last = card.attempts[-1].at
    assert return_in_words(card, in_utc(last)) == (
        "This is a tricky one, so it will have a rest. It comes back in 14 days."
        if rests
        else "This one comes back tomorrow."
    )
    assert not card.rests(in_utc(last + 14 * DAY))


def test_a_skipped_card_makes_way_and_stays_due(solver):
    progress, skipped = with_misses(Progress(), [miss(solver, n) for n in range(3)], START), []
    while first := (stands := on_the_page(solver, START, progress, skipped=skipped))["first_due"]:
        skipped.append(ask(solver, "puzzle", puzzle=first)["mark"])
    assert (len(set(skipped)), stands["due"], stands["progress"]) == (3, 3, None)


def test_a_removal_outlasts_every_merge(solver):
    rng, puzzles = random.Random(3), [miss(solver, number) for number in range(5)]
    for _ in range(30):
        copies, gone = [], rng.sample(puzzles, 3)
        for puzzle in gone:
            copy = with_misses(Progress(), puzzles, START)
            copy = with_attempt(copy, rng.choice(puzzles), rng.choice(RESULTS), START + DAY)
            copies.append(progress_from_text(progress_to_text(without_card(copy, puzzle)), "it"))
        a, b, c = copies
        whole = merged(merged(a, b), c)
        assert whole == merged(c, merged(b, a)) == merged(a, whole)
        assert {card.puzzle for card in whole.cards.values()} == set(puzzles) - set(gone)


def test_a_removed_card_is_not_made_again_and_leaves_the_level_alone(solver):
    puzzle = miss(solver)
    before = with_attempt(Progress(), puzzle, MISSED, START, difficulty=12)
    after, later = without_card(before, puzzle), START + DAY
    twisted = puzzle._replace(position=puzzle.position._replace(pool=("o", "x")))
    assert (after.cards, after.samples) == ({}, before.samples)
    assert with_misses(after, [puzzle, twisted], later) == with_hint(after, puzzle, later) == after
    assert with_attempt(after, puzzle, MISSED, later) == after
    assert not counts(after, puzzle, in_utc(later))
    assert with_misses(after, [puzzle._replace(rules=HouseRules(ends_only=True))], later).cards


@pytest.mark.parametrize("number", [1, 2])
def test_a_removal_from_an_older_format_makes_format_3_and_loses_nothing_else(solver, number):
    sample = DATA / f"progress-format-{number}.json"
    older = progress_file.load(sample)
    gone, *kept = older.cards.values()
    change = {"cards": [puzzle_to_data(gone.puzzle)], "at": START.isoformat(), "remove": True}
    now = datetime(2200, 1, 1, tzinfo=UTC)
    stands = on_the_page(solver, now, older, changes=[change] * 2, hex=sample.read_bytes().hex())
    after = progress_from_text(stands["progress"], "it")
    assert stands["progress"].startswith('{"format":3,') and stands["opened"] == 0
    assert list(after.cards.values()) == kept
    assert after._replace(cards=older.cards, removed=frozenset()) == older


def test_the_removal_in_the_third_format_still_names_its_card(solver):
    progress = progress_file.load(DATA / "progress-format-3.json")
    assert with_misses(progress, [miss(solver)], START) == progress
