"""A child alone with a robot: the rules, gentle clues, a tip that fails, and the end of a game."""

import pytest
from browsing import playing
from playwright.sync_api import expect

from jabuka_solver import Position, Solver
from jabuka_solver.game import Game, save

pytestmark = [pytest.mark.browser, pytest.mark.process]

CLUE = ".clue:visible"
SPILL = "stare the dog cat quick brown fox jumps over lazy nd go a i e"


@pytest.fixture
def player(browser, server):
    with playing(browser, server, "360") as player:
        yield player


def practise_from(player, folder, mode="relaxed", address="?gentle=1", **position):
    start = Position.parse(their_blanks=0, **position)
    game = Game(Solver(engine="plain"), position=start, names=["you", "greedy"])
    robot = {"name": "greedy", "vocab": "standard", "reaction": 900, "built_in": True}
    game.notes = {"mode": mode, "robots": [robot]}
    save(game, folder / "practice.json")
    player.open(address).open_file(folder / "practice.json")
    expect(player["#practice-board"]).to_be_visible()


def settled_clue(player):
    player.settle()
    expect(player[CLUE]).to_have_attribute("aria-busy", "false")
    return player[CLUE].inner_text()


def assert_in_view(player):
    for part in (CLUE, ".typing:visible input", ".typing:visible .keys"):
        expect(player[part]).to_be_in_viewport(ratio=0.99)
    clue, field = (player[part].bounding_box() for part in (CLUE, ".typing:visible input"))
    assert clue["y"] + clue["height"] <= field["y"]
    assert player[".keys:visible button"].first.bounding_box()["height"] >= 30


def test_how_to_play_has_blanks_past_spellings_and_the_tie_break(player):
    player.open("#practise").tap("How to play")
    for text in (
        "A blank is any one letter",
        "Our ruling: Your blanks may help in any play",
        "Our ruling: A word never goes back to a spelling",
        "draws ten face-down beans",
    ):
        expect(player[".guide"]).to_contain_text(text)
    player[".guide .small"].scroll_into_view_if_needed()
    player.assert_sound("rules")


def test_a_clue_in_a_practice_game_stays_beside_the_keys(player, tmp_path):
    practise_from(player, tmp_path, beans=SPILL)
    key = player["#move"].get_by_role("button", name="q", exact=True)
    spot = player.middle(key)
    player.tap("Hint")
    expect(player[CLUE]).to_contain_text("There is a word to make.")
    player.tap("Other help")
    player.tap("Another word")
    player.tap("Tell me more")
    assert "begins with" in (clue := settled_clue(player))
    assert_in_view(player)
    assert player.middle(key) == spot
    player.assert_sound("clue")
    player.assert_legible("clue")
    player.tap(key)
    player.tap("Call it")
    expect(player["#view-practise .refused"]).to_be_visible()
    assert settled_clue(player) == clue
    player.tap("Hint")
    expect(player[CLUE]).to_have_count(0)
    expect(player["#view-practise .refused"]).to_have_count(0)
    player.tap("Hint")
    assert settled_clue(player) == clue
    player.view("Judge")
    player.view("Practise")
    assert settled_clue(player) == clue
    player.reload()
    assert settled_clue(player) == clue
    player.tap("Show the answer")
    player.assert_sound("clue-answer")
    player.assert_legible("clue-answer")
    player.tap(player[f"{CLUE} .play"])
    player.settle()
    expect(player["#practice-news"]).to_contain_text("You made")
    expect(player[CLUE]).to_have_count(0)
    expect(player["#hint"]).to_have_attribute("aria-pressed", "false")


def test_a_refusal_goes_when_the_next_clue_comes(player, tmp_path):
    practise_from(player, tmp_path, beans="i", theirs="under")
    player.tap("Hint")
    settled_clue(player)
    player["#my-word"].fill("to")
    player.tap("Call it")
    expect(player["#view-practise .refused"]).to_contain_text("fewer than 3 letters")
    settled_clue(player)
    player.tap("Tell me more")
    expect(player["#view-practise .refused"]).to_have_count(0)
    player.assert_sound("clue-second")
    player.tap("Show the answer")
    player.assert_sound("clue-long-answer")


def test_a_refusal_at_the_table_goes_when_the_next_clue_comes(player):
    player.open("?beans=s&theirs=cat&gentle=1").call("You", "two words")
    expect(player["#view-table .refused"]).to_be_visible()
    player.panel("Tips")
    player.settle()
    player.tap("Tell me more")
    expect(player["#view-table .refused"]).to_have_count(0)


def test_after_the_final_flip_the_clue_names_the_button_that_ends_the_game(player, tmp_path):
    practise_from(player, tmp_path, mine="quiz jazz", theirs="fizz", face_down=0)
    expect(player.button("JABUKA!")).to_be_visible()
    player.tap("Hint")
    assert 'Tap "No play left" to end the game.' in settled_clue(player)
    player.assert_sound("clue-to-end")
    player.tap("No play left")
    player.tap("End the game")
    expect(player["#final h2"]).to_have_text("You win!")


def test_a_clue_outlasts_a_robots_move_that_leaves_its_play_open(player, tmp_path):
    # The robot's biggest play is to take "quick", which leaves the child's beans in the pool.
    practise_from(player, tmp_path, "race", beans="l y z o o", mine="quick")
    player.tap("Hint")
    player.tap("Tell me more")
    for _ in range(5):
        if 'begins with "z"' in (clue := settled_clue(player)):
            break
        for name in ("Other help", "Another word", "Tell me more"):
            player.tap(name)
    player["#my-word"].fill("zo")
    player.tap("Flip")
    expect(player["#practice-news"]).to_contain_text("No flip: Greedy saw a play. Greedy took")
    assert settled_clue(player) == clue
    expect(player["#my-word"]).to_have_value("zo")
    player.assert_sound("no-flip")


def test_a_clue_turns_into_the_tips_and_back(player, tmp_path):
    practise_from(player, tmp_path, beans="c a t")
    player.tap("Hint")
    settled_clue(player)
    player.reload()
    settled_clue(player)
    player.tap("Other help")
    player.tap("Show the tips, in place of clues")
    expect(player["#practice-tips .tip"].first).to_be_visible()
    player.tap(player["#practice-tips"].get_by_role("checkbox", name="Gentle"))
    expect(player[CLUE]).to_contain_text("There is a word to make.")
    assert_in_view(player)


def test_a_clue_at_the_table_follows_the_child_to_the_keys(player):
    player.open("?beans=s+z+i+p&theirs=cat&gentle=1")
    player.tap("Tell me more")
    second = player["#table-tips [role=status] p"].last.inner_text()
    player.panel("Call a word")
    expect(player[CLUE]).to_contain_text(second)
    assert_in_view(player)
    player.assert_sound("clue-at-table")
    player.assert_legible("clue-at-table")
    player.flip("q")
    player.panel("Call a word")
    assert second in settled_clue(player)
    player.panel("Tips")
    expect(player["#table-tips .list"]).to_contain_text(second)
    player.tap("Show the answer")
    word = player["#table-tips .play"].get_attribute("data-laid")
    player.call("You", word)
    expect(player["#table-news"]).to_contain_text(word)
    expect(player[CLUE]).to_have_count(0)


def test_a_laptop_shows_the_whole_of_a_clue_beside_the_keys(browser, server, tmp_path):
    with playing(browser, server, "laptop") as player:
        practise_from(player, tmp_path, beans="c a t")
        player.tap("Hint")
        player.tap("Tell me more")
        expect(player["#practice-tips"].get_by_text("It has 3 letters")).to_be_in_viewport()
        expect(player["#move .keys"]).to_be_in_viewport(ratio=0.99)
        player.assert_sound("clue")


def fail_tips(player):
    player.page.route("**/api/page/tips", lambda route: route.fulfill(status=500))


def test_a_tip_that_fails_can_be_asked_for_again(player):
    fail_tips(player)
    player.open("?beans=s&theirs=cat")
    expect(player["#table-tips .problem"]).to_be_visible()
    player.assert_sound("failed-tip")
    player.page.unroute_all(behavior="wait")
    player.tap("Try again")
    expect(player[".tip"].first).to_be_visible()


def test_a_clue_that_fails_can_be_asked_for_again(player, tmp_path):
    practise_from(player, tmp_path, beans="c a t")
    fail_tips(player)
    player.tap("Hint")
    expect(player.button("Try again")).to_be_visible()
    player.page.unroute_all(behavior="wait")
    player.tap("Try again")
    expect(player[CLUE]).to_contain_text("There is a word to make.")


@pytest.mark.parametrize("mode", ["relaxed", "race"])
def test_no_play_left_asks_before_it_ends_the_game(player, tmp_path, mode):
    practise_from(player, tmp_path, mode, mine="quiz jazz", theirs="fizz", face_down=0)
    spot = player.middle(player.button("No play left"))
    player.tap_spot(spot)
    expect(player.button("Keep looking")).to_be_visible()
    player.assert_sound("end-the-game")
    player.tap_spot(spot)
    expect(player["#sheet"]).to_be_hidden()
    player.settle()
    expect(player["#final"]).to_be_hidden()
    player.tap("No play left")
    player.tap("End the game")
    expect(player["#final h2"]).to_have_text("You win!")


def test_a_tie_break_shows_its_rounds_and_asks_before_one_is_given_up(player, tmp_path):
    practise_from(player, tmp_path, mine="quiz", theirs="jazz", face_down=0)
    player.tap("No play left")
    player.tap("End the game")
    expect(player["#practice-board .tie-rounds"]).to_contain_text("Round 1 so far: Greedy")
    expect(player["#practice-board h2"]).to_contain_text("Round 1")
    player.assert_sound("tie-break")
    player.assert_legible("tie-break")
    player.tap("No word")
    player.tap("I have no word")
    expect(player["#final .tie-rounds"]).to_contain_text("Round 1 went to Greedy")
    player.assert_sound("tie-break-end")
