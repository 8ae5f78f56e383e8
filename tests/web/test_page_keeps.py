"""Nothing is lost: with slow or dropped answers, a closed tab, or a server that restarts."""

import json
from urllib.parse import urlsplit

import pytest
from browsing import SCREENS, playing
from conftest import DATA
from playwright.sync_api import expect
from serving import serving

pytestmark = [pytest.mark.browser, pytest.mark.process]


@pytest.fixture
def player(browser, server, request):
    with playing(browser, server, getattr(request, "param", "390")) as player:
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


@pytest.mark.parametrize("player", SCREENS, indirect=True)
def test_every_tap_counts_while_answers_are_slow(player):
    player.open("?beans=a+b+c+d+e+f+g+h")
    delay(player, 400)
    for spot in [player.middle(player.button(f"Remove {face}")) for face in "aceg"]:
        player.page.touchscreen.tap(*spot)
    player.flip("xyz")
    player.tap("Undo")
    assert player.pool() == "b d f h x y"


@pytest.mark.parametrize("question", ["table", "tips"])
@pytest.mark.parametrize("status", [None, 404, 500])
def test_the_page_recovers_from_a_failed_request(player, question, status):
    player.open("?beans=s+q&theirs=quiz+cat")
    expect(player[".list[aria-busy=false] .tip"].first).to_be_visible()
    fail = (lambda route: route.fulfill(status=status)) if status else (lambda route: route.abort())
    player.page.route(f"**/api/page/{question}", fail, times=1)
    player.tap("Remove q")
    player.tap(player[".list[aria-busy=false] [data-laid=cats]"])
    assert (player.pool(), player.words()) == ("", [["cats"], ["quiz"]])


def test_a_move_that_always_fails_is_told_of_and_takes_no_other_with_it(player):
    def fail_on_a(route):
        failing = '"bean":"a"' in route.request.post_data
        route.fulfill(status=500) if failing else route.continue_()

    player.open("?beans=a+b+c")
    player.page.route("**/api/page/table", lambda route: route.abort())
    for face in "bac":
        player.tap(f"Remove {face}")
    player.page.route("**/api/page/table", fail_on_a)
    expect(player["#table-news"]).to_contain_text("that was not done")
    assert player.pool() == "a"


def test_an_undo_of_a_call_that_is_then_refused_undoes_nothing_else(player):
    player.open("?beans=c+a+t+s").call("You", "cat")
    player.settle()
    player.page.route("**/api/page/table", lambda route: route.abort())
    player.call("Opponent", "catz")
    player.tap("Undo")
    player.page.unroute_all(behavior="wait")
    assert player.words() == [["cat"], []]
    expect(player["#sheet"]).to_be_hidden()


def test_a_ruling_that_is_played_again_for_want_of_an_answer_is_played_once(player):
    player.open("?beans=c+a+t+c+a+t")
    lose_answers(player, "table")
    for _ in range(2):
        player.view("Judge")
        player["#called"].fill("cat")
        player.tap("You")
        player.tap(player["#verdict .play"])
    player.page.unroute_all(behavior="wait")
    assert player.words() == [["cat"], []]


def test_taps_wait_while_the_server_has_other_beans(player):
    def refuse(route):
        is_of_the_game = "game" in route.request.post_data_json
        route.fulfill(
            status=400, json={"error": "Other beans."}
        ) if is_of_the_game else route.continue_()

    player.open("?beans=a")
    player.page.route("**/api/page/table", refuse)
    player.flip("xy")
    expect(player["#table-news"]).to_have_text("Other beans.")
    player.new_game(["A", "B"])
    assert player.pool() == ""
    player.page.unroute_all(behavior="wait")
    player.tap("Menu")
    player.tap("Earlier games")
    player.tap(player[".earlier"])
    assert player.pool() == "a x y"


def test_tips_for_an_older_table_are_given_up(player):
    player.open("?beans=s+q&theirs=cat")
    expect(player[".list[aria-busy=false] .tip"].first).to_be_visible()
    player.page.route("**/api/page/tips", lambda _: None, times=1)
    with player.page.expect_request("**/tips"):
        player.tap("Remove q")
    with player.page.expect_event("requestfailed"):
        player.tap("Remove s")
    expect(player[".list[aria-busy=false]"]).not_to_contain_text('add "s"')


@pytest.mark.parametrize("player", SCREENS, indirect=True)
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
    player.open("?beans=q").tap("Open it")
    assert player.pool() == "q"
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


@pytest.mark.parametrize("text", ['{"format": 1, "view": {}}', "{broken", "null"])
def test_what_cannot_be_read_is_set_aside_and_told_of(player, text):
    store(player, {"jabuka / table": text})
    player.open().flip("a")
    expect(player["#notice"]).to_contain_text("set aside")
    assert player.pool() == "a"
    assert player.page.evaluate("localStorage['jabuka / table set aside']") == text


def test_what_a_newer_version_stored_is_left_alone(player):
    store(player, {"jabuka / table": (text := '{"format": 2}')})
    player.open().flip("a")
    expect(player["#notice"]).to_contain_text("newer version")
    assert player.pool() == "a" and player.page.evaluate("localStorage['jabuka / table']") == text


def test_a_browser_that_keeps_nothing_says_so_and_plays_on(player):
    full = "new DOMException('full', 'QuotaExceededError')"
    player.page.add_init_script(f"Storage.prototype.setItem = () => {{ throw {full} }}")
    player.open().flip("ab")
    expect(player["#notice"]).to_contain_text("will not keep the game")
    assert player.pool() == "a b"
