"""Every screen with large text, zoomed, and on its side."""

import pytest
from browsing import playing
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.process]

MID_GAME = "?beans=s+u+l+e+r+ng+%3F&theirs=dot+po[nd]+quick+cat&mine=sad+ring&their_blanks=1"
EIGHT = [
    "Grandmother",
    "Christopher",
    "Alexandra",
    "Uncle Bob",
    "Maximilian",
    "Jo",
    "Wilhelmina",
    "Dad",
]


@pytest.fixture
def player(browser, server):
    with playing(browser, server, "360") as player:
        yield player


def look_at_sheet(player, name, target, ready="h2"):
    player.tap(target)
    expect(player[f"#sheet {ready}"].first).to_be_visible()
    player.assert_legible(name)
    player.page.keyboard.press("Escape")


def test_the_check_finds_what_is_hard_to_read(player):
    player.open(MID_GAME)["header nav"].evaluate("(tabs) => { tabs.style.flexWrap = 'nowrap'; }")
    player["#panels button"].last.evaluate(
        "(tab) => { tab.style.cssText = 'flex: 0 0 9px; min-width: 0; overflow-wrap: anywhere'; }"
    )
    with pytest.raises(AssertionError, match=r"broken: Call.*overlap: Table, Judge.*out of reach"):
        player.assert_legible("spoilt")


def test_a_key_stays_under_the_finger(player):
    player.open().page.evaluate("document.documentElement.style.fontSize = '200%'")
    player.flip("a")
    player.settle()
    player.tap_spot(player.middle(player.button("Flip s")), times=4, pause=0.1)
    player.settle()
    spot = player.middle(player.button("Flip e"))
    player.tap_spot(spot, times=5, pause=0.1)
    assert player.pool() == "a e e e e e s s s s"


def test_the_table(player):
    player.open().assert_legible("first-visit")
    look_at_sheet(player, "type", "Type")
    player.open(MID_GAME)
    expect(player[".tip"].first).to_be_visible()
    player.assert_legible("tips")
    look_at_sheet(player, "more", "More", ".play")
    look_at_sheet(player, "word", player[".word[data-laid=dot]"], ".ways")
    look_at_sheet(player, "side", player["button.who"].first)
    look_at_sheet(player, "face-down", player["#table-board .face-down"])
    player.call("You", "zzz")
    look_at_sheet(player, "refusal", "Allow it anyway")
    player.call("You", "ponds")
    player.settle()
    player.assert_legible("call")
    look_at_sheet(player, "change", "Change")


def test_eight_sides(player):
    player.open().new_game(EIGHT)
    player.flip("catdog")
    player.call("Grandmother", "cat")
    player.settle()
    player.assert_legible("eight")
    expect(player["#call .names button"].last).to_be_in_viewport(ratio=0.99)
    player.view("Judge")
    player.assert_legible("eight-judge")


def test_the_menu_and_its_sheets(player):
    player.open(MID_GAME)
    look_at_sheet(player, "menu", "Menu")
    for name in ("New game", "How to play", "Earlier games", "Review a game", "Share a link"):
        player.tap("Menu")
        look_at_sheet(player, name.split()[0].lower(), name)


def test_judge_and_explore(player):
    player.open(MID_GAME).view("Judge")
    player["#called"].fill("spot")
    player.tap("You")
    expect(player[".ruling"]).to_be_visible()
    player.assert_legible("judge")
    player.open("#explore/pond")
    expect(player["#takes .play"].first).to_be_visible()
    player.assert_legible("explore")


def test_practice_and_puzzles(player):
    player.open("#practise").assert_legible("practice-start")
    player.tap("Start")
    player.board()
    player.assert_legible("practice")
    player.tap("Hint")
    expect(player["#practice-tips .tip"].first).to_be_visible()
    player.assert_legible("hints")
    player.view("Puzzles")
    player.assert_legible("puzzles-start")
    player.tap(player["#puzzle-start"].get_by_role("button", name="Daily puzzle"))
    expect(player["#task"]).to_be_visible()
    player.assert_legible("puzzle")
    player.tap("Give up")
    expect(player["#solution"]).to_be_visible()
    player.assert_legible("solution")


def test_the_guided_game(player):
    player.open("#guided").assert_legible("guided")
    player.open("#guided/1")
    expect(player[".telling button"]).to_be_visible()
    player.assert_legible("guided-twist")
