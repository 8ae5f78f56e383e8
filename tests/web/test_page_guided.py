"""The guided game, and its offer on a first visit."""

import pytest
from browsing import playing
from conftest import DATA
from playwright.sync_api import expect
from serving import serving

pytestmark = [pytest.mark.browser, pytest.mark.process]

OFFER = ".offer:visible"
COLOUR = "(node) => getComputedStyle(node).color"
PROGRESS = "import('./state/progress.js').then((progress) => progress.storedText())"


@pytest.fixture
def player(browser, server):
    with playing(browser, server, "360") as player:
        yield player


def hears(player, text):
    expect(player[".speech"]).to_contain_text(text)
    expect(player[".speech"]).to_be_in_viewport(ratio=1)


def tap_beans(player, *faces):
    for face in faces:
        player[f"#guided-board .pool [data-face={face}]"].first.tap()


def press(player, letters):
    for letter in letters:
        player["#view-guided .keys"].get_by_role("button", name=letter, exact=True).tap()


def test_a_child_plays_it_through_by_touch_and_goes_on_to_a_robot(player):
    player.open().assert_sound("offer")
    player.tap("Learn to play")
    player.assert_sound("guided-make")
    tap_beans(player, *"cat")
    player.tap("Call it")
    hears(player, "is a point")
    player.tap("Next")
    hears(player, "can twist")
    player.assert_sound("guided-twist")
    player.tap("Next")
    hears(player, '"pig"')
    tap_beans(player, *"dig")
    player.tap("Call it")
    hears(player, '"dig" works too')
    not_praise = player[".speech p"].first.evaluate(COLOUR)
    player.assert_sound("guided-other-word")
    player.assert_legible("guided-other-word")
    press(player, "pig")
    player.tap("Call it")
    hears(player, "the robot made")
    assert player[".speech p"].first.evaluate(COLOUR) != not_praise
    player.tap("Next")
    hears(player, '"farm"')
    player.reload()
    hears(player, '"farm"')
    tap_beans(player, "f")
    player.tap(player["#guided-board .word[data-laid=arm]"])
    player.tap("Call it")
    hears(player, "double")
    tap_beans(player, "h", "a", "nd")
    player.tap("Call it")
    hears(player, "blank")
    player.assert_sound("guided-blank")
    press(player, "zoo")
    player.tap("Call it")
    player.tap("Flip")
    player.tap("Next")
    hears(player, "shout")
    tap_beans(player, *"sun")
    player.tap("JABUKA!")
    hears(player, "you win")
    player.assert_sound("guided-end")
    player.tap("Play a robot")
    expect(player["#practice-news"]).to_contain_text("The beans are spilled")
    player.view("Puzzles")
    expect(player["#puzzle-start"]).to_be_visible()
    assert not player.page.evaluate(PROGRESS)
    player.view("Table")
    expect(player[OFFER]).to_have_count(0)


def test_the_offer_gives_way_to_a_game_at_the_table(player):
    expect(player.open()[OFFER]).to_be_in_viewport(ratio=1)
    player.flip("c")
    expect(player[OFFER]).to_have_count(0)
    player.new_game(["You", "Opponent"])
    player.reload()
    expect(player[OFFER]).to_have_count(0)


def test_the_offer_gives_way_to_named_players(player):
    player.open().new_game(["Ann", "Bo"])
    expect(player[OFFER]).to_have_count(0)


def test_a_shared_link_gets_no_offer(player):
    assert player.open("?beans=c+a+t").pool() == "a c t"
    expect(player[OFFER]).to_have_count(0)


def test_whoever_has_progress_gets_no_offer(player):
    player.open().tap("Menu")
    with player.page.expect_file_chooser() as choosing:
        player.tap("Open progress")
    choosing.value.set_files(DATA / "progress-format-3.json")
    expect(player["#sheet"]).to_contain_text("The progress is added")
    expect(player[OFFER]).to_have_count(0)
    player.reload()
    expect(player[OFFER]).to_have_count(0)


def test_an_offer_that_is_declined_stays_away(player):
    player.open("#practise").tap("No, thanks")
    expect(player["#practice-start"]).to_be_visible()
    player.open()
    expect(player[OFFER]).to_have_count(0)


def test_whoever_leaves_early_keeps_the_offer_and_the_step_until_the_end(player):
    player.open("#guided/2").tap("Next")
    hears(player, '"pig"')
    player.tap("Leave")
    expect(player[OFFER]).to_be_visible()
    player.reload()
    player.tap("Learn to play")
    hears(player, '"pig"')
    player.open("#guided/11")
    hears(player, "you win")
    player.tap("Leave")
    expect(player["#practice-start"]).to_be_visible()
    expect(player[OFFER]).to_have_count(0)
    player.tap("Menu")
    player.tap("Learn to play")
    hears(player, '"cat"')


def test_the_menu_starts_it_again_and_no_game_is_replaced(player):
    table = player.open("?beans=q+s&mine=cat").board()
    player.view("Practise")
    player.tap("Start")
    practice = player.board()
    player.tap("Menu")
    player.tap("Learn to play")
    hears(player, '"cat"')
    player.open("#guided/11").tap("Go to Practise")
    expect(player["#practice-board"]).to_be_visible()
    assert player.board() == practice
    player.view("Table")
    assert player.board() == table


def test_a_page_with_other_beans_has_none(browser):
    options = ("--words", str(DATA / "toy.txt"), "--set", str(DATA / "odd-set.toml"))
    with serving(*options) as url, playing(browser, url) as player:
        player.page.goto(f"{url}#guided")
        expect(player["#practice-start"]).to_be_visible()
        player.tap("Menu")
        expect(player.button("Learn to play")).to_have_count(0)
