"""The Review view by touch, on the server and offline in the site."""

import contextlib
import json
import re

import pytest
from asking import table
from browsing import SCREENS, playing
from conftest import DATA
from playwright.sync_api import expect
from reviewed_games import practice_game, thrown_away
from site_browser import visit
from sites import built_site, hosting

from jabuka_solver import Solver

pytestmark = [pytest.mark.browser, pytest.mark.process]

COMPILING = 300_000  # ms


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def saved(held, folder):
    (path := folder / "game.json").write_text(json.dumps(held.answer["game"]))
    return path


def review_file(player, path):
    player.tap("Menu")
    player.tap("Review a game")
    with player.page.expect_file_chooser() as choosing:
        player.tap(player["#sheet .earlier"].filter(has_text="A saved game"))
    choosing.value.set_files(path)


def lose_and_review(player, solver, folder):
    held = practice_game(solver, beans="s l y", mine="cat", theirs="quick", face_down=0)
    player.open_file(saved(held, folder))
    player["#my-word"].fill("cats")
    player.tap("JABUKA!")
    expect(player["#practice-news [data-move='1']"]).to_have_text("You extended cat to cats.")
    expect(player["#final .cards"]).to_contain_text("1 moment will", timeout=COMPILING)
    player.assert_sound("review-final")
    player.tap("See the review")
    expect(player[".moment .better"]).to_have_attribute("data-laid", "quickly")
    expect(player["#review-summary"]).to_contain_text("estimated bean counts")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_lost_game_is_reviewed_and_won_at_a_second_try(browser, server, solver, tmp_path, screen):
    with playing(browser, server, screen) as player:
        lose_and_review(player.open(), solver, tmp_path)
        player.assert_sound("review-summary")
        player.tap_spot(player.middle(player["#review-summary .bad"]))
        expect(player["#review-step .grade"]).to_have_text("Big mistake")
        player.assert_sound("review-step")
        player.tap("Step on")
        player.page.reload()
        expect(player["#review-step .happened"]).to_have_text("Beginner wins!")
        player.page.go_back()

        player.tap("Try it again")
        assert player.words() == [["cat"], ["quick"]]
        player.reload()
        player.tap("Review")
        expect(player["#review-step .happened"]).to_have_text("You extended cat to cats.")
        player.page.go_back()
        player["#my-word"].fill("quickly")
        player.tap("JABUKA!")
        player.tap("See the review")
        expect(player["#review-summary .heading"]).to_contain_text("Well played!")

        player.tap("Menu")
        player.tap("Review a game")
        player.assert_sound("review-choose")
        player.tap(player["#sheet .earlier"].filter(has_text="You 4, Beginner 5"))
        player.tap(player["#review-summary .cards a"])
        expect(player["#view-puzzles"]).to_be_visible()


def test_a_real_game_asks_whose_review_it_is(browser, server, solver, tmp_path):
    held = table(solver, "s l y", mine="cat", theirs="quick")
    held.do("face_down", number=0)
    with playing(browser, server, "360") as player:
        player.open().open_file(saved(held, tmp_path))
        expect(player["#table-board .word"]).to_have_count(2)
        player.call("You", "cats")
        expect(player["#table-news [data-move='2']"]).to_be_visible()
        expect(player[".whose"]).to_be_in_viewport(ratio=1)
        player.assert_sound("review-whose")
        player.tap(player[".whose"].get_by_role("button", name="Opponent"))
        expect(player["#review-summary .heading"]).to_contain_text("no move by Opponent")
        player.page.get_by_label("Whose review", exact=True).select_option("0")
        player.tap("Add it to my puzzles")
        expect(player["#review-summary .cards"]).to_contain_text("1 moment will")
        player.assert_sound("review-real")
        player.page.go_back()
        assert player.words() == [["cats"], ["quick"]]


def test_a_review_shows_how_far_it_is_and_goes_on_where_it_was_left(browser, server):
    numbers = []

    def hold_the_third_once(route):
        numbers.append(route.request.post_data_json["number"])
        if len(numbers) != 3:
            route.continue_()

    with playing(browser, server, "360") as player:
        player.open("#practise").tap("Start")
        player.tap(player["#pass"])
        before = player.board()
        player.page.route("**/api/page/examine", hold_the_third_once)
        review_file(player, DATA / "game-of-three-format-1.json")
        expect(player["#review-summary .working"]).to_contain_text(
            "Checked 2 of", timeout=COMPILING
        )
        player.assert_sound("review-progress")
        player.tap("Step through the game")
        player.tap_spot(player.middle(player.button("Step on")), times=3)
        expect(player["#review-step h3"]).to_have_text("Move 4")
        player.assert_sound("review-step-progress")

        with player.page.expect_event("requestfailed"):
            player.view("Judge")
        assert numbers == [0, 1, 2]
        player.page.go_back()
        expect(player[".stepping .graph"]).to_be_visible()
        assert numbers == [0, 1, 2, *range(2, len(numbers) - 1)]
        expect(player["#review-step h3"]).to_have_text("Move 4")

        examined, graph = len(numbers), player[".stepping .graph"].get_attribute("aria-label")
        player.page.reload()
        expect(player[".graph:visible"]).to_have_attribute("aria-label", graph)
        assert len(numbers) == examined
        expect(player["#review-step h3"]).to_have_text("Move 4")

        player.tap("Play on from here")
        player.tap("Replace it")
        expect(player["#practice-news"]).to_contain_text("before move 4")
        assert sum(map(len, player.words())) == 3
        player.tap("Menu")
        player.tap("Earlier games")
        player.tap(player["#sheet .earlier"])
        player.tap("Replace it")
        expect(player["#practice-board .side"]).to_have_count(2)
        assert player.board() == before


def test_the_review_at_the_end_of_a_game_gives_way_to_a_new_game(browser, server, solver, tmp_path):
    with playing(browser, server, "360") as player:
        player.page.route("**/api/page/examine", lambda _: None)
        player.open().open_file(saved(thrown_away(solver), tmp_path))
        expect(player["#final .working"]).to_have_text("Checked 0 of 1 move…")
        player.assert_sound("review-final-progress")
        with player.page.expect_event("requestfailed"):
            player.tap("New game")
        player.tap("Start")
        assert player.words() == [[], []]


def test_a_side_is_judged_from_its_moves_until_the_menu_names_a_reach(browser, server):
    with playing(browser, server) as player:
        review_file(player.open(), DATA / "game-lost-4-to-97.json")
        summary = player["#review-summary"]
        expect(summary).to_contain_text("You: getting started, judged from", timeout=COMPILING)
        player.assert_sound("review-lessons")
        player.tap(player[".lesson button"].first)
        expect(player["#review-step .move-made"].first).to_be_visible()
        player.page.go_back()
        player.tap("Menu")
        player.page.get_by_label("Your reach").select_option("child")
        expect(summary).to_contain_text("You: child reach, as named", timeout=COMPILING)


def test_the_site_reviews_offline(browser, solver, tmp_path):
    with contextlib.ExitStack() as host:
        url = host.enter_context(hosting(built_site()))
        with playing(browser, url, "360") as player:
            visit(player.page, url)
            host.close()
            player.context.set_offline(True)
            lose_and_review(player.open(), solver, tmp_path)
            review_file(player, DATA / "game-format-1.json")
            expect(player["#review-summary .graph"]).to_have_accessible_name(
                re.compile("side 1 wins")
            )
            expect(player["#review-summary"]).to_contain_text("many times")
            player.assert_sound("review-offline")
