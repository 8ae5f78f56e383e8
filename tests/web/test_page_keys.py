"""The page's own letter keys."""

import pytest
from browsing import playing
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.process]


@pytest.fixture
def player(browser, server):
    with playing(browser, server) as player:
        player.open("?beans=c+a+t").panel("Call a word")
        yield player


def press(player, keys):
    """A minus is Erase."""
    for key in keys:
        name = "Erase a letter" if key == "-" else key
        player["#call .keys"].get_by_role("button", name=name, exact=True).tap()


def select(player, start, end):
    player["#word"].evaluate("(field, ends) => field.setSelectionRange(...ends)", [start, end])


def test_keys_act_at_the_caret_or_on_the_selection(player):
    for start, end, keys, word in [
        (4, 4, "s", "ponds"),
        (1, 1, "la", "plaond"),
        (3, 3, "--e", "ped"),
        (0, 0, "-s", "spond"),
        (1, 3, "a", "pad"),
        (1, 3, "-o", "pod"),
        (0, 4, "-", ""),
    ]:
        player["#word"].fill("pond")
        select(player, start, end)
        press(player, keys)
        expect(player["#word"]).to_have_value(word)


def test_erase_mends_a_refused_word_and_a_letter_replaces_it(player):
    for place, keys, word in [(None, "-t", "cat"), (None, "to", "to"), (1, "-b", "bab")]:
        player.call("You", "cab")
        player.tap("Close")
        expect(player["#word"]).to_have_value("cab")
        if place:
            select(player, place, place)
        press(player, keys)
        expect(player["#word"]).to_have_value(word)
