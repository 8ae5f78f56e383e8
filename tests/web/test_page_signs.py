"""Small signs that come and go: a notice, and a button that ignores a tap."""

import pytest
from browsing import playing
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.process]

DOUBLE_TAP = """(flip) => {
    const tap = () => new MouseEvent("click", { bubbles: true, detail: 1 });
    let acts = 0;
    flip.onclick = () => acts++;
    for (const event of [tap(), tap()]) flip.dispatchEvent(event);
    return [acts, getComputedStyle(flip).opacity];
}"""
NOTICES = """async () => {
    const { notice } = await import("./state/notice.js");
    notice.tell("A warning.");
    notice.mention("A note.");
}"""


@pytest.fixture
def player(browser, server):
    with playing(browser, server) as player:
        yield player


def test_a_note_goes_by_itself_and_a_warning_stays(player):
    player.page.clock.install()
    player.open().page.evaluate(NOTICES)
    player.page.clock.fast_forward("01:00")
    expect(player["#notice"]).to_have_text("A warning.")


def test_flip_shows_that_it_ignores_the_second_tap_of_a_double_tap(player):
    player.open("#practise").tap("Start")
    player.board()
    assert player["#pass"].evaluate(DOUBLE_TAP) == [1, "0.4"]
