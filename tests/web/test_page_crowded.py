"""A small phone with much to show: a spill, eight sides, a notice, a review."""

import json
from urllib.parse import urlencode

import pytest
from browsing import LARGE_TEXT, playing
from playwright.sync_api import expect
from reviewed_games import thrown_away

from jabuka_solver import Solver

pytestmark = [pytest.mark.browser, pytest.mark.process]

SPILL = [*"aaaabddddeeeeeeeeeegghiiiilllmnnnnoooooqrrrrssttttuyz"]
SPILL += ["ng", "ob", "od", "og", "om", "op", "or", "oy"]
THREE = {"Mum": "pond milks fish waters", "Tom": "cat jug", "Grandma Josephine": "vex"}
EIGHT = dict.fromkeys(
    ["Grandmother", "Christopher", "Alexandra", "Uncle Bob", "Maximilian", "Jo", "Ann", "Dad"], ""
)
IS_ON_TOP = """(node) => [...node.getClientRects()].every(({ x, y, width, height }) =>
    node.contains(document.elementFromPoint(x + width / 2, y + height / 2)))"""


@pytest.fixture
def player(browser, server):
    with playing(browser, server, "360") as player:
        yield player


def link(sides, beans, face_down=20, **more):
    keys = [("beans", " ".join(beans)), ("face_down", face_down), *more.items()]
    for name, words in sides.items():
        keys += [("side", name), ("words", words), ("blanks", 1)]
    return f"?{urlencode(keys)}"


def assert_all_in_view(targets):
    assert targets.count()
    for target in targets.all():
        expect(target).to_be_in_viewport(ratio=0.95, timeout=5000)


def widths(buttons):
    return {round(button.bounding_box()["width"]) for button in buttons.all()}


@pytest.mark.parametrize("beans", [54, 61])
def test_a_spill_leaves_room_for_the_words(player, beans):
    player.open(link(THREE, SPILL[:beans], face_down=0)).panel("Flip beans")
    expect(player["#table-board .face-down"]).to_have_text("Next play ends the game")
    assert_all_in_view(player["#table-board :is(.who, .word, .pool .bean)"])
    player.assert_sound("spill")
    player.assert_legible("spill")


def test_words_that_must_scroll_keep_half_of_the_board(player):
    player.open(link(EIGHT | {"Jo": "pond milks fish waters"}, SPILL, face_down=0))
    expect(player["#table-board.scrolls"]).to_be_visible()
    sides, head, pool = (
        player[f"#table-board .{part}"].bounding_box() for part in ("sides", "pool-head", "pool")
    )
    assert sides["height"] + head["height"] >= pool["height"] - 1
    assert head["height"] < 30
    assert_all_in_view(player["#table-board .who"].first)
    player.assert_sound("spill-eight")
    player.assert_legible("spill-eight")


def test_the_pool_gives_way_to_the_words_when_the_game_is_over(player):
    player.open(link(THREE, SPILL, face_down=0))
    player.call("Tom", "quiz")
    expect(player["#table-board h2"]).to_have_text("Left in the pool · 57")
    expect(player["#table-board .pool"]).to_be_hidden()
    assert_all_in_view(player["#table-board .word"])
    player.assert_sound("ended")
    player.tap("Undo")
    expect(player["#table-board .pool"]).to_be_visible()


@pytest.mark.parametrize("size", ["150", "200", "zoomed-twice", "sideways-200"])
def test_the_news_of_a_call_is_in_sight_with_large_text(player, size):
    player.open(link(EIGHT, "bun"))
    player.set_text(*LARGE_TEXT[size])
    player.call("Dad", "bun")
    expect(news := player["#table-news"]).to_have_text("Dad made bun.")
    assert_all_in_view(player["#table-news, #change, #undo"])
    assert news.evaluate(IS_ON_TOP) and player["#word"].evaluate(IS_ON_TOP)
    assert player["#view-table .news"].bounding_box()["height"] < LARGE_TEXT[size][1] / 5


@pytest.mark.parametrize("size", [None, "200"])
def test_the_notice_of_a_lost_server_hides_nothing_and_moves_no_key(player, size):
    player.open(link(THREE, "bun"))
    if size:
        player.set_text(*LARGE_TEXT[size])
    player.page.route("**/api/page/table", lambda route: route.abort())
    player.panel("Flip beans")
    spot, key = player.middle(player.button("Flip a")), player.button("Flip a")
    before = key.bounding_box()
    player.tap_spot(spot)
    expect(player["#notice"]).to_contain_text("does not answer")
    notice = player["#notice"].bounding_box()
    assert notice["y"] + notice["height"] <= player["#view-table"].bounding_box()["y"]
    assert key.bounding_box() == pytest.approx(before, abs=1)
    if not size:
        player.assert_sound("server-away")
    player.page.unroute_all(behavior="wait")
    expect(player["#notice"]).to_be_empty()
    assert key.bounding_box() == pytest.approx(before, abs=1)
    assert player.pool() == "a b n u"


def test_eight_sides_have_their_blanks_in_words(player):
    player.open(link(EIGHT | {"Jo": "cat"}, "bun"))
    expect(player["#table-board.tight"]).to_be_visible()
    expect(blanks := player["#table-board .blanks"]).to_have_text(["1 blank"] * 8)
    assert_all_in_view(blanks)
    assert min(widths(blanks)) > 30
    player.assert_sound("eight-blanks")


def test_only_a_word_that_was_just_played_glows(player):
    player.open(link(THREE, "bun"))
    expect(player[".word"]).to_have_count(7)
    expect(player[".word.new"]).to_have_count(0)
    player.call("Tom", "bun")
    expect(player[".word.new"]).to_have_attribute("data-laid", "bun")


def test_buttons_in_a_row_are_equally_wide(player):
    player.open("?beans=b+u+n").panel("Call a word")
    assert len(widths(player["#panels button"])) == len(widths(player["#call .names button"])) == 1
    player.view("Judge")
    assert len(widths(player["#callers button"])) == 1
    player.view("Puzzles")
    player.tap(player["#puzzle-start"].get_by_role("button", name="Daily puzzle"))
    expect(player["#give-up"]).to_be_visible()
    assert len(widths(player["#puzzle-hint, #give-up"])) == 1


def test_a_review_sets_its_counts_apart_and_its_graphs_labels_grow(player, tmp_path):
    game = thrown_away(Solver(engine="plain")).answer["game"]
    (path := tmp_path / "game.json").write_text(json.dumps(game))
    player.open().open_file(path)
    player.tap("See the review")
    label = player[".graph:visible text"].filter(has_text="Chance to win")
    expect(label).to_be_visible(timeout=300_000)
    expect(player["#review-summary .scores"]).to_have_text("You: 4, Beginner: 5")
    expect(player["#review-summary .counts"]).to_have_text("1 big mistake.")
    player.assert_sound("review-counts")
    usual = label.bounding_box()["height"]
    player.set_text(*LARGE_TEXT["200"])
    player.tap("Step through the game")
    expect(player[".stepping .graph"]).to_be_visible()
    assert label.bounding_box()["height"] > 1.7 * usual
    start, middle, end = (each.bounding_box() for each in player[".stepping text"].all()[-3:])
    assert start["x"] + start["width"] < middle["x"] < end["x"] - middle["width"]
