"""A practice game's record tells which moves had help."""

import pytest
from browsing import playing
from playwright.sync_api import expect

from jabuka_solver import Position, Solver
from jabuka_solver.game import Game, save

pytestmark = [pytest.mark.browser, pytest.mark.process]

NOTES = """async () => (await import("./state/held_game.js")).practiceGame.game.notes"""


@pytest.mark.parametrize(
    ("address", "help_shown"), [("?gentle=1", ".clue:visible"), ("", "#practice-tips .list")]
)
def test_help_that_is_put_away_before_a_reload_still_counts(
    browser, server, tmp_path, address, help_shown
):
    start = Position.parse("c a t d o g", their_blanks=0)
    game = Game(Solver(engine="plain"), position=start, names=["you", "greedy"])
    robot = {"name": "greedy", "vocab": "standard", "reaction": 900, "built_in": True}
    game.notes = {"mode": "race", "robots": [robot]}
    save(game, path := tmp_path / "practice.json")

    def call(word):
        player["#my-word"].fill(word)
        player.tap("Call it")
        player.settle()
        return player.page.evaluate(NOTES).get("helped_at")

    with playing(browser, server, "360") as player:
        player.open(address).open_file(path)
        expect(player["#practice-board"]).to_be_visible()
        assert call("cat") is None
        player.tap("Hint")
        expect(player[help_shown]).to_have_attribute("aria-busy", "false")
        player.tap("Hint")
        player.page.evaluate("sessionStorage.clear()")
        player.reload()
        assert call("dog") == [1]
