"""A child's cards on the page, over several days, and taps that come twice."""

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from browsing import LARGE_TEXT, playing
from misses import miss
from playwright.sync_api import expect

from jabuka_solver import Position, Solver
from jabuka_solver.game import Game, save
from jabuka_solver.puzzles.puzzle import puzzle_to_data, review_puzzle

pytestmark = [pytest.mark.browser, pytest.mark.process]

ZONE = "America/Los_Angeles"
# It is the next day in UTC already, and the clocks go forward in the night.
EVENING = datetime(2026, 3, 7, 19, tzinfo=ZoneInfo(ZONE))
ADD = """async (cards) => (await import("./state/progress.js")).addMisses(cards)"""
STORED = """async () => {
    const { standing, storedText } = await import("./state/progress.js");
    await standing();
    return await storedText() ?? "{}";
}"""


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


@pytest.fixture
def player(browser, server, request):
    with playing(browser, server, getattr(request, "param", "360"), timezone_id=ZONE) as player:
        player.context.clock.set_system_time(EVENING)
        yield player.open("#puzzles")


def add(player, *puzzles):
    return player.page.evaluate(ADD, list(map(puzzle_to_data, puzzles)))["new"]


def stored(player):
    return json.loads(player.page.evaluate(STORED))


def idle(player):
    expect(player["#view-puzzles"]).to_have_attribute("aria-busy", "false")


def tap(player, *names):
    for name in names:
        player.tap(name)
        idle(player)


def come_back(player, days, hour=7):
    player.context.clock.set_system_time(EVENING.replace(hour=hour) + timedelta(days=days))
    player.reload()


def test_an_evenings_miss_is_there_at_breakfast_and_rests_if_it_keeps_failing(player, solver):
    add(player, miss(solver))
    tap(player, "Try my cards")
    for day in (1, 2):
        tap(player, "Give up")
        expect(player["#solution"]).to_contain_text("This one comes back tomorrow.")
        come_back(player, day - 1, hour=23)
        tap(player, "More")
        expect(player["#sheet"]).to_contain_text("No card is due. The next comes back tomorrow.")
        come_back(player, day)
        expect(player["#task"]).to_contain_text("1 card due")
        expect(player["#solution"]).not_to_contain_text("tomorrow")
        tap(player, "Next")
        expect(player["#task"]).to_contain_text("Your card")
    tap(player, "Give up")
    expect(player["#solution"]).to_contain_text("it will have a rest. It comes back in 14 days.")
    player.assert_sound("card-rests")
    come_back(player, 15)
    tap(player, "More")
    expect(player["#sheet"]).to_contain_text("tomorrow. 1 tricky card is having a rest.")
    player.assert_sound("card-resting")
    come_back(player, 16)
    expect(player["#task"]).to_contain_text("1 card due")


def test_no_card_comes_before_the_puzzle_that_was_chosen(player, solver):
    add(player, miss(solver), miss(solver, 1))
    expect(player["#puzzle-start"]).to_contain_text("2 cards are due.")
    player.assert_sound("cards-due")
    player.page.get_by_label("How hard").select_option("medium")
    player.page.get_by_label("Kind").select_option("twist")
    for taps in (["Start"], ["Skip"], ["Give up", "Next"]):
        tap(player, *taps)
        expect(player["#task"]).to_contain_text("Medium · Twist to take · 2 cards due")
    tap(player, "More", "Daily puzzle")
    expect(player["#task"]).to_contain_text("Daily puzzle")


def test_a_child_who_chooses_nothing_meets_the_cards_by_going_on(player, solver):
    add(player, miss(solver))
    tap(player, "Start")
    expect(player["#task"]).to_contain_text("Easy")
    tap(player, "Give up", "Next")
    expect(player["#task"]).to_contain_text("Your card")
    tap(player, "Give up", "Next")
    expect(player["#puzzle-news"]).to_have_text("No more cards for now. Here is a new puzzle.")


def test_the_daily_puzzle_shows_the_date_that_it_is_for(player):
    tap(player, "Daily puzzle")
    expect(player["#task"]).to_contain_text("Daily puzzle, 7 March")
    player.assert_sound("daily-date")
    come_back(player, 1)
    expect(player["#task"]).to_contain_text("Daily puzzle, 7 March")
    tap(player, "Give up", "More", "Daily puzzle")
    expect(player["#task"]).to_contain_text("Daily puzzle, 8 March")
    assert stored(player)["dailies"] == ["2026-03-07"]


@pytest.mark.parametrize("player", ["360", "390"], indirect=True)
def test_a_skipped_card_stays_due(player, solver):
    add(player, miss(solver))
    add(player, miss(solver, beans="s r", theirs="soda", word="roads"))
    before, word = stored(player), player["#puzzle .word"]
    tap(player, "Try my cards")
    first = word.get_attribute("data-laid")
    player.assert_sound("card")
    tap(player, "Skip")
    expect(player["#task"]).to_contain_text("Your card")
    expect(word).not_to_have_attribute("data-laid", first)
    tap(player, "Skip")
    expect(player["#puzzle-news"]).to_have_text(
        "You can try that card later. Here is a new puzzle."
    )
    player.assert_sound("card-skipped")
    tap(player, "More", "Try my cards")
    expect(word).to_have_attribute("data-laid", first)
    assert stored(player) == before


def test_a_skipped_card_is_not_forgotten_when_the_others_are_done(player, solver):
    add(player, miss(solver), miss(solver, 1))
    tap(player, "Try my cards", "Skip", "Give up", "Next")
    expect(player["#task"]).to_contain_text("1 card due")
    expect(player["#puzzle-news"]).to_have_text(
        "Your skipped card is still due. Here is a new puzzle."
    )
    player.assert_sound("card-still-due")


def test_a_right_answer_after_a_weaker_one_solves_the_puzzle_once(player, solver):
    puzzle = miss(solver, beans="z x p", theirs="lots", word="plots")
    words = Position.parse("z x p", theirs="[jo]in lots", their_blanks=0)
    add(player, puzzle._replace(kind="take", position=words))
    tap(player, "Try my cards")
    for word in ("joint", "plots"):
        before = stored(player)
        player["#puzzle-word"].fill(word)
        tap(player, "Call it")
        player.reload()
    expect(player["#solution"]).to_contain_text("comes back tomorrow")
    tap(player, "More")
    expect(player["#sheet"]).to_contain_text("1 puzzle solved")
    assert stored(player) | {"solved": []} == before


def test_a_card_is_removed_only_after_a_question_and_stays_removed(player, solver, tmp_path):
    add(player, miss(solver), miss(solver, 1))
    (older := tmp_path / "older.json").write_text(json.dumps(before := stored(player)))
    tap(player, "Try my cards", "More")
    player.assert_sound("card-more")
    tap(player, "Remove this card")
    player.assert_sound("card-remove")
    tap(player, "Keep it")
    assert stored(player) == before
    tap(player, "More", "Remove this card", "Remove it")
    expect(player["#puzzle-news"]).to_have_text("That card is gone.")
    tap(player, "Give up", "Remove card", "Remove it")
    expect(player["#puzzle-news"]).to_have_text("That card is gone. Here is a new puzzle.")
    player.tap("Menu")
    with player.page.expect_file_chooser() as choosing:
        player.tap("Open progress")
    choosing.value.set_files(older)
    expect(player["#sheet"]).to_contain_text("You now have 0 cards")
    assert add(player, miss(solver)) == 0


def test_a_game_that_is_not_over_adds_its_moments_only_if_asked(player, solver, tmp_path):
    position = Position.parse(
        "s a t", mine="jump", theirs="quick frog", their_blanks=0, face_down=2
    )
    game = Game(solver, position=position, names=["you", "casual"])
    game.call(0, "sat")
    save(game, path := tmp_path / "game.json")
    tap(player, "Menu", "Review a game")
    with player.page.expect_file_chooser() as choosing:
        player.tap(player["#sheet"].get_by_role("button", name="A saved game"))
    choosing.value.set_files(path)
    expect(player.button("Add it to my puzzles")).to_be_visible()
    assert stored(player) == {}
    player.tap("Add it to my puzzles")
    expect(player["#review-summary .cards"]).to_contain_text("1 moment will come back")
    player.open("#puzzles")
    tap(player, "Try my cards", "More", "Remove this card", "Remove it")
    player.reload()
    player.page.goto(player.url + "#review")
    player.tap("Add it to my puzzles")
    expect(player["#review-summary .cards"]).to_contain_text("none will come back")
    player.assert_sound("cards-removed")


def tap_slowly(player, name, across, times):
    """On one spot of a button, and each time only when the page has answered."""
    player.middle(button := player.button(name))
    box = button.bounding_box()
    for _ in range(times):
        player.tap_spot((box["x"] + across * box["width"], box["y"] + box["height"] / 2))
        idle(player)
    if player["#sheet"].is_visible():
        player.page.keyboard.press("Escape")


@pytest.mark.parametrize("player", ["360", "laptop"], indirect=True)
@pytest.mark.parametrize("across", [0.1, 0.9])
def test_slow_taps_on_one_spot_lose_nothing(player, solver, across):
    add(player, *(miss(solver, number) for number in range(3)))
    tap(player, "Try my cards")
    tap_slowly(player, "Give up", across, 2)
    expect(player["#solution"]).to_contain_text("comes back")
    before = stored(player)
    tap_slowly(player, "Remove card", across, 3)
    tap_slowly(player, "Next", across, 3)
    tap_slowly(player, "Skip", across, 4)
    expect(player.button("Give up")).to_be_visible()
    assert stored(player) == before


@pytest.mark.parametrize("size", ["150", "200", "sideways-200"])
def test_slow_taps_remove_no_card_with_large_text(player, solver, size):
    add(player, miss(solver))
    tap(player, "Try my cards", "Give up")
    expect(player["#solution"]).to_contain_text("comes back")
    before, (width, height, text) = stored(player), LARGE_TEXT[size]
    player.page.set_viewport_size({"width": width, "height": height})
    player.page.evaluate("(size) => document.documentElement.style.fontSize = size", text)
    for across in (0.1, 0.9):
        tap_slowly(player, "Remove card", across, 4)
        assert stored(player) == before


def test_a_card_can_be_read_with_large_text(player, solver):
    add(player, miss(solver))
    tap(player, "Try my cards")
    player.assert_legible("card")
    tap(player, "Give up")
    expect(player["#solution"]).to_contain_text("comes back")
    player.assert_legible("card-solution")
    tap(player, "Remove card")
    player.assert_legible("card-remove")


def test_a_final_button_that_comes_under_the_finger_asks_for_another_tap(player, solver):
    beans = "p o n d nd po"
    best, played = (solver.check(laid, beans) for laid in ("pond", "po[nd]"))
    add(player, review_puzzle(Position.parse(beans), 0, "family", "family", best, played))
    before = stored(player)
    tap(player, "Try my cards")
    player["#puzzle-word"].fill("pond")
    call_it = player.middle(player.button("Call it"))
    for _ in range(2):
        player.tap_spot(call_it)
        expect(player["#sheet"]).to_contain_text("How will you lay")
    expect(player["#sheet .play[data-asking]"]).to_be_visible()
    player.assert_sound("tap-again")
    assert stored(player) == before
    player.tap_spot(call_it)
    expect(player["#solution .ruling"]).to_be_visible()
