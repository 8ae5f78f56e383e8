"""Nothing is lost: with slow or dropped answers, a closed tab, or a server that restarts."""

import json
from urllib.parse import urlsplit

import pytest
from browsing import playing
from conftest import DATA
from playwright.sync_api import expect
from serving import serving


@pytest.fixture(scope="module")
def url():
    with serving() as url:
        yield url


@pytest.fixture
def player(browser, url):
    with playing(browser, url) as player:
        yield player


def delay(player, milliseconds):
    session = player.context.new_cdp_session(player.page)
    session.send("Network.enable")
    slow = {"latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", {"offline": False, **slow})


def lose_answers(player, question):
    """The server gets each question and answers it, but the page hears nothing."""
    lost = []

    def lose(route):
        lost.append(route.fetch().status)
        route.abort()

    player.page.route(f"**/api/page/{question}", lose)
    return lost


def test_every_tap_counts_while_answers_are_slow(player):
    player.open("?beans=a+b+c+d+e+f+g+h")
    delay(player, 400)
    for spot in [player.middle(player.button(f"Remove {face}")) for face in "aceg"]:
        player.page.touchscreen.tap(*spot)
    player.flip("xyz")
    player.tap("Undo")
    assert player.pool() == "b d f h x y"


@pytest.mark.parametrize("question", ["table", "tips"])
@pytest.mark.parametrize("status", [None, 500, 503])
def test_the_page_recovers_from_a_failed_request(player, question, status):
    player.open("?beans=s+q&theirs=quiz+cat")
    expect(player[".list[aria-busy=false] .tip"].first).to_be_visible()
    fail = (lambda route: route.fulfill(status=status)) if status else (lambda route: route.abort())
    player.page.route(f"**/api/page/{question}", fail, times=1)
    player.tap("Remove q")
    player.tap(player[".list[aria-busy=false] [data-laid=cats]"])
    assert (player.pool(), player.words()) == ("", [["cats"], ["quiz"]])


def test_a_move_that_always_fails_is_told_of_and_holds_up_no_other(player):
    player.open("?beans=a+b")
    player.page.route("**/api/page/table", lambda route: route.fulfill(status=500), times=3)
    player.tap("Remove a")
    expect(player["#table-news"]).to_contain_text("that was not done")
    assert player.pool() == "a b"
    player.tap("Remove b")
    assert player.pool() == "a"


def test_an_old_answer_never_replaces_newer_tips(player):
    player.open("?beans=s+q&theirs=cat")
    expect(player[".list[aria-busy=false] .tip"].first).to_be_visible()
    held = []
    player.page.route("**/api/page/tips", lambda route: held.append(route), times=1)
    with player.page.expect_request("**/tips"):
        player.tap("Remove q")
    player.tap("Remove s")
    expect(player[".list[aria-busy=false]"]).not_to_contain_text("add s")
    with player.page.expect_request_finished():
        held[0].continue_()
    player.page.wait_for_timeout(200)
    expect(player["#table-tips .list"]).not_to_contain_text("add s", timeout=1)


def test_a_call_whose_answer_is_lost_is_played_once(player):
    player.open("?beans=c+a+t+c+a+t")
    lost = lose_answers(player, "table")
    player.call("You", "cat")
    expect(player["#notice"]).to_contain_text("Your taps are kept")
    player.call("You", "cat")
    player.page.unroute_all(behavior="wait")
    assert player.words() == [["cat"], []] and set(lost) == {200}
    expect(player["#notice"]).to_be_empty()


def test_a_practice_call_whose_answer_is_lost_is_played_once(player):
    player.page.add_init_script("Math.random = () => 0.000001")  # seed 1
    player.open("#practise").tap(player.page.get_by_label("Race"))
    player.tap("Start")
    player.settle()
    lost = lose_answers(player, "practice")
    for _ in range(2):
        player["#my-word"].fill("tea")
        player.tap("Call it")
        expect(player["#notice"]).to_contain_text("Your taps are kept")
    player.page.unroute_all(behavior="wait")
    assert player.words()[0] == ["tea"] and set(lost) == {200}


def test_games_and_waiting_taps_outlive_the_tab_and_the_server(browser):
    with serving() as url:
        port = str(urlsplit(url).port)
    with playing(browser, url) as player:
        with serving("--port", port):
            player.open("#practise").tap("Start")
            player.tap("Flip")
            practice = player.board()
            player.view("Table")
            player.flip("catsq")
            player.call("You", "cat")
            player.tap("Undo")
            player.settle()
        player.tap("Redo")
        player.flip("z")
        expect(player["#notice"]).to_contain_text("does not answer")
        expect(player.button("Remove z")).to_be_visible()
        player.page.close()
        player.page = player.context.new_page()
        with serving("--port", port):
            assert (player.open().pool(), player.words()) == ("q s z", [["cat"], []])
            player.view("Practise")
            assert player.board() == practice


def test_two_tabs_follow_one_game(player):
    first = player.open().page
    player.flip("ab")
    player.page = player.context.new_page()
    player.open().flip("c")
    player.settle()
    player.page = first
    expect(player.button("Remove c")).to_be_visible()
    player.flip("d")
    assert player.pool() == "a b c d"


def test_a_game_that_is_replaced_can_be_brought_back(player):
    board = player.open("?beans=s&theirs=cat").board()
    assert player.open("?beans=q").pool() == "q"
    expect(player["#notice"]).to_contain_text("Earlier games")
    player.tap("Menu")
    player.tap("Earlier games")
    player.tap(player[".earlier"])
    player.tap("Replace it")
    assert player.board() == board


def store(player, stored):
    player.page.goto(f"{player.url}icon.svg")
    player.page.evaluate("(stored) => Object.assign(localStorage, stored) && 0", stored)


def test_what_a_browser_stored_in_format_1_opens_whole(player):
    stored = json.loads((DATA / "browser-format-1.json").read_text())
    store(player, {key: json.dumps(value) for key, value in stored.items()})
    assert (player.open().pool(), player.words()) == ("s z", [["cat"], [], []])
    expect(player["#tips-for"]).to_have_value("1")
    player.tap("Menu")
    expect(player.page.get_by_label("Your reach")).to_have_value("club")
    player.tap("Earlier games")
    expect(player[".earlier"]).to_have_count(1)
    player.tap("Close")
    player.view("Practise")
    player.tap("Undo")
    assert player.words() == [[], []]


@pytest.mark.parametrize("text", ['{"format": 2, "game": "newer"}', "{broken", "null"])
def test_what_cannot_be_read_is_set_aside_and_told_of(player, text):
    store(player, {"jabuka / table": text})
    player.open().flip("a")
    expect(player["#notice"]).to_contain_text("set aside")
    assert player.pool() == "a"
    assert player.page.evaluate("localStorage['jabuka / table set aside']") == text


def test_a_browser_that_keeps_nothing_says_so_and_plays_on(player):
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    player.open().flip("ab")
    expect(player["#notice"]).to_contain_text("will not keep the game")
    assert player.pool() == "a b"
