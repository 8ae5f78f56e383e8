"""Counting a bag by touch, on a server and on a site."""

import json
from pathlib import Path

import pytest
from bags import SIX, bag_with, counts_of, every_bean
from browsing import playing
from conftest import DATA
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.process]

ESTIMATE = counts_of(bag_with({}))
SLOW = {"timeout": 60_000}  # for Python to start, or to build an index


@pytest.fixture
def player(browser, request):
    address = request.getfixturevalue(getattr(request, "param", "server"))
    with playing(browser, address, "360") as player:
        yield player.open()


def stored(player, name):
    return player.page.evaluate(f"JSON.parse(localStorage[`jabuka ${{location.pathname}} {name}`])")


def look(player, name):
    player.assert_sound(f"bag-{name}")
    player.assert_legible(f"bag-{name}")


def open_bag(player, then=None):
    player.tap("Menu")
    player.tap("Your bag")
    if then:
        player.tap(then)


def tap_counts(player, counts):
    for bean, count in counts.items():
        more = count - ESTIMATE[bean]
        key = player.button(f"One {'more' if more > 0 else 'fewer'} of {bean}")
        key.scroll_into_view_if_needed()
        player.tap_spot(player.middle(key), abs(more))


def finish(player):
    player.button("Use this bag").scroll_into_view_if_needed()
    player.tap("Use this bag")


def use_it(player):
    finish(player)
    expect(player["#sheet-title"]).to_have_text("Your bag is in use", **SLOW)


def count_six(player):
    open_bag(player, "Count my bag")
    tap_counts(player, SIX)
    use_it(player)


def show_tips(player):
    player.panel("Tips")
    player.tap("Show the tips")
    expect(player["#table-tips .play"].first).to_be_visible(**SLOW)


@pytest.mark.parametrize("player", ["server", "site"], indirect=True)
def test_a_counted_bag_is_used_everywhere_after_a_reload(player):
    player.flip("cats")
    show_tips(player)
    expect(player["#table-tips"]).to_contain_text("estimated")
    count_six(player)
    player.reload()
    player.settle()
    expect(player["#table-tips .play"].first).to_be_visible(**SLOW)
    expect(player["#table-tips"]).not_to_contain_text("estimated")
    assert stored(player, "table")["game"]["bean_set"] == bag_with()
    player.tap("Menu")
    expect(player["#sheet"]).not_to_contain_text("estimated")
    player.tap("Close")
    player.view("Practise")
    player.tap("Start")
    player.settle()
    assert stored(player, "practice")["game"]["bean_set"] == bag_with()
    player.view("Puzzles")
    player.tap("Start")
    expect(player["#task"]).not_to_be_empty(**SLOW)
    assert stored(player, "puzzle")["puzzle"]["bean_set"] == bag_with()


def test_a_count_shows_its_total_outlasts_a_reload_and_asks_if_beans_are_missing(player):
    open_bag(player)
    look(player, "none")
    player.tap("Count my bag")
    look(player, "start")
    tap_counts(player, {"a": 6})
    player.page.get_by_label("om/wo", exact=True).fill("0")
    expect(player[".total"]).to_have_text("97 of 100 3 too few")
    expect(player[".total"]).to_be_in_viewport()
    look(player, "counting")
    player.reload()
    open_bag(player, "Go on counting")
    finish(player)
    player.tap("Count again")
    expect(player[".total"]).to_contain_text("97 of 100")
    finish(player)
    player.tap("Use it")
    expect(player["#sheet"]).to_contain_text("6 of a (not 8) and 0 of om/wo (not 1).")
    look(player, "in-use")
    player.settle()
    assert stored(player, "table")["view"]["face_down"] == 97


@pytest.mark.parametrize("player", ["server", "site"], indirect=True)
def test_a_struck_twist_is_gone_or_the_site_says_why_not(player, request):
    on_a_site = request.node.callspec.params["player"] == "site"
    open_bag(player, "Count my bag")
    player.tap(player.page.get_by_role("radiogroup", name="l twist into v").get_by_text("No"))
    player.tap("One more of v")
    player.tap("One fewer of l")
    use_it(player)
    expect(player["#sheet .problem"]).to_have_count(int(on_a_site))
    counts = counts_of(stored(player, "bag")["counted"]["bean_set"])
    assert (counts["l"], counts["v"]) == (4, 2)
    player.tap("Close")
    colour = "yellow" if on_a_site else "white"
    expect(player['#keypad [data-face="v"]']).to_have_class(f"bean {colour}", **SLOW)


def test_a_bag_is_saved_shared_and_reset(player, jabuka):
    count_six(player)
    with player.page.expect_download() as saving:
        player.tap("Save it as a file")
    saved = Path(saving.value.path())
    assert json.loads(jabuka("beans", "--set", saved, "--json").out) == bag_with()
    player.tap("Share a link")
    address = player.page.get_by_label("The address").input_value()
    player.tap("Close")

    def open_file():
        open_bag(player)
        with player.page.expect_file_chooser() as choosing:
            player.tap("Open a bag")
        choosing.value.set_files(saved)

    for bring_back in (open_file, lambda: player.open(address.removeprefix(player.url))):
        open_bag(player, "Reset")
        player.tap("Reset it")
        player.tap("Close")
        player.settle()
        assert stored(player, "table")["game"]["set"] == "standard"
        bring_back()
        expect(player["#sheet"]).to_contain_text("4 of z (not 1)")
        assert stored(player, "bag")["counted"] is None
        use_it(player)
        player.tap("Close")
        assert stored(player, "bag")["counted"]["bean_set"] == bag_with()


def test_the_bag_goes_with_everything_to_another_browser(player):
    count_six(player)
    player.tap("Close")
    player.tap("Menu")
    player.tap("Keep everything safe")
    with player.page.expect_download() as saving:
        player.tap("Save everything")
    saved = saving.value.path()
    player.page.evaluate("localStorage.clear()")
    player.reload()
    player.open_file(saved)
    expect(player["#sheet"]).to_contain_text("Its counted bag came too.")
    assert stored(player, "bag")["counted"]["bean_set"] == bag_with()


def test_the_keypad_has_a_key_for_every_face(player):
    faces = player["#keypad [data-face]"].all_text_contents()
    assert "".join(faces[:26]) == "abcdefghijklmnopqrstuvwxyz" and len(faces) == 26 + 18


def test_four_of_z_are_told_of_and_offer_the_count(player):
    player.flip("zzzz")
    expect(player["#table-news"]).to_have_text("The table has 4 of z. We estimated 1.")
    look(player, "beyond")
    player.tap("Count")
    tap_counts(player, SIX)
    use_it(player)
    player.tap("Close")
    assert player.pool() == "z z z z"
    expect(player["#count"]).to_be_hidden()
    expect(player["#table-news"]).not_to_contain_text("estimated")


def test_a_finished_game_offers_the_beans_that_it_showed(player):
    player.open(f"?beans={'+'.join(every_bean(bag_with()))}")
    player.tap(player["#table-tips .play"].first)
    expect(player["#table-tips"]).to_contain_text("JABUKA!")
    player.button("Make it my bag").scroll_into_view_if_needed()
    look(player, "offer")
    player.button("Make it my bag").scroll_into_view_if_needed()
    player.tap("Make it my bag")
    use_it(player)
    player.tap("Close")
    expect(player.button("Make it my bag")).to_have_count(0)
    assert stored(player, "bag")["counted"]["bean_set"] == bag_with()


@pytest.mark.parametrize("player", ["site"], indirect=True)
def test_a_game_replaces_a_bag_only_when_asked_and_keeps_how_a_struck_twist_divides(player):
    open_bag(player, "Count my bag")
    player.tap(player.page.get_by_role("radiogroup", name="l twist into v").get_by_text("No"))
    for face, count in (("l", "2"), ("v", "4")):
        player.page.get_by_label(face, exact=True).fill(count)
    use_it(player)
    player.open(f"?beans={'+'.join(every_bean(bag_with()))}")
    open_bag(player)
    player.tap(player["#sheet"].get_by_role("button", name="Make it my bag"))
    finish(player)
    player.tap("Replace it")
    expect(player["#sheet-title"]).to_have_text("Your bag is in use", **SLOW)
    counts = counts_of(stored(player, "bag")["counted"]["bean_set"])
    assert (counts["l"], counts["v"], counts["z"]) == (2, 4, 4)


def test_the_twists_of_a_puzzle_are_its_own(player):
    open_bag(player, "Count my bag")
    player.tap(player.page.get_by_role("radiogroup", name="t twist into x").get_by_text("No"))
    use_it(player)
    player.tap("Close")
    player.view("Puzzles")
    player.tap(player.page.get_by_role("button", name="Daily puzzle"))
    expect(player["#task"]).not_to_be_empty(**SLOW)
    player.tap("Twists")
    expect(player.page.get_by_role("img", name="t or x")).to_have_count(1)


def test_a_shared_bag_asks_before_it_drops_a_count_that_was_left(player):
    open_bag(player, "Count my bag")
    tap_counts(player, {"q": 3})
    link = ".".join(f"{bean.replace('/', '-')}{count}" for bean, count in ESTIMATE.items())
    player.open(f"?bag={link}._8")
    finish(player)
    expect(player["#sheet-title"]).to_have_text("Replace your bag?")


def test_a_shared_bag_is_set_beside_the_owners(player):
    count_six(player)
    link = ".".join(f"{bean.replace('/', '-')}{count}" for bean, count in ESTIMATE.items())
    player.open(f"?bag={link}._8")
    expect(player["#sheet"]).to_contain_text("1 of z (not 4)")
    finish(player)
    expect(player["#sheet-title"]).to_have_text("Replace your bag?")
    assert stored(player, "bag")["counted"]["bean_set"] == bag_with()


def test_a_bag_that_a_browser_stored_in_format_1_opens_whole(player):
    text = (DATA / "bag-format-1.json").read_text()
    player.page.evaluate("(text) => (localStorage['jabuka / bag'] = text)", text)
    player.reload()
    assert stored(player, "table")["game"]["bean_set"] == bag_with()
    open_bag(player, "Go on counting")
    expect(player[".total"]).to_contain_text("101 of 100")
