"""Back closes a sheet, and a sheet that is gone leaves no step in the browser's history."""

import pytest
from browsing import playing
from engines import ENGINES, phone
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.process]

TABLE = "?beans=s+u+l+%3F&theirs=po[nd]+dot&mine=sad"
IN_A_SCRIPT = """async () => {{
    const {{ closeSheet }} = await import("./widgets/sheet.js");
    {}
}}"""


@pytest.fixture
def player(browser, server):
    """On the Table, with the Judge one step back."""
    with playing(browser, server) as player:
        player.open(TABLE)
        player.view("Judge")
        player.view("Table")
        yield player


def assert_at(player, view):
    expect(player[f"#view-{view}"]).to_be_visible()
    expect(player["#sheet"]).to_be_hidden()
    player.settle()


def step(player, count):
    """As the browser's own buttons do. It returns once the history has moved."""
    player.page.evaluate(
        "(count) => new Promise((done) => { onpopstate = () => done(); history.go(count); })", count
    )


def assert_back_leads_to(player, *views):
    for view in views:
        step(player, -1)
        assert_at(player, view)


def test_back_closes_a_sheet_and_stays(player):
    player.tap("Menu")
    assert_back_leads_to(player, "table", "judge")


def test_a_sheet_that_opens_another_is_one_step(player):
    player.tap("Menu")
    player.tap("Earlier games")
    assert_back_leads_to(player, "table", "judge")


@pytest.mark.parametrize("way", ["button", "escape", "backdrop", "reload", "picker", "download"])
def test_a_closed_sheet_leaves_no_step(player, way):
    for _ in range(2):
        player.tap("Menu")
        if way == "button":
            player.tap("Close")
        elif way == "escape":
            player.page.keyboard.press("Escape")
        elif way == "backdrop":
            player.tap_spot((5, 5))
        elif way == "reload":
            player.reload()
        elif way == "picker":
            with player.page.expect_file_chooser():
                player.tap("Open a game")
        else:
            with player.page.expect_download():
                player.tap("Save this game")
        assert_at(player, "table")
    assert_back_leads_to(player, "judge")


def test_back_answers_the_referee_as_close_does(player):
    player.call("You", "zebra")
    expect(player["#sheet"]).to_be_visible()
    assert_back_leads_to(player, "table")
    expect(player["#word"]).to_have_value("zebra")
    assert_back_leads_to(player, "judge")


def test_a_sheet_that_leads_to_another_view_is_stepped_over_both_ways(player):
    player.tap(player['#table-board [data-laid="dot"]'])
    player.tap(player["#sheet"].get_by_role("button", name="Explore"))
    assert_at(player, "explore")
    assert_back_leads_to(player, "table", "judge")
    for view in ("table", "explore"):
        step(player, 1)
        assert_at(player, view)


def test_forward_does_not_stay_where_a_sheet_was(player):
    player.tap("Menu")
    assert_back_leads_to(player, "table")
    step(player, 1)
    assert_at(player, "table")
    assert_back_leads_to(player, "judge")


def test_a_view_that_is_chosen_just_after_a_sheet_closes_stays(player):
    player.tap("Menu")
    script = 'closeSheet(); await new Promise((go) => setTimeout(go)); location.hash = "#explore";'
    player.page.evaluate(IN_A_SCRIPT.format(script))
    player.page.wait_for_function("navigation.entries().at(-2).url.endsWith('#hints')")
    player.page.wait_for_function("location.hash === '#explore' && !navigation.canGoForward")
    assert_at(player, "explore")
    assert_back_leads_to(player, "table", "judge")


def test_an_address_that_is_replaced_under_a_sheet_stays_so(player):
    player.tap("Menu")
    script = 'history.replaceState(null, "", "?kept#hints"); closeSheet();'
    player.page.evaluate(IN_A_SCRIPT.format(script))
    assert_at(player, "table")
    assert player.page.url.endswith("?kept#hints")
    step(player, -1)
    assert player.page.url.endswith("#judge")


@pytest.mark.parametrize("engine", ENGINES)
def test_back_in_each_engine(server, tmp_path, engine):
    with phone(engine, tmp_path) as player:

        def step_to(count, view):
            player.run("history.go(arguments[0])", count)
            player.see(f"#view-{view}")  # It is not seen behind a sheet.
            player.until(lambda: player.run("return history.state === null"), "the step")

        player.open(server + TABLE)
        player.tap("Judge")
        player.tap("Table")
        player.menu()
        step_to(-1, "table")
        player.tap(selector=".word[data-laid=dot]")
        player.tap("Explore it")
        for count, view in [(-1, "table"), (-1, "judge"), (1, "table"), (1, "explore")]:
            step_to(count, view)


def test_an_address_that_is_replaced_while_a_sheet_steps_back_stays_so(player):
    player.tap("Menu")
    script = """const back = history.back.bind(history);
        history.back = () => {
            history.replaceState(null, "", "?kept#hints");
            dispatchEvent(new Event("address"));
            back();
        };
        closeSheet();"""
    player.page.evaluate(IN_A_SCRIPT.format(script))
    expect(player.page).to_have_url(f"{player.url}?kept#hints")
    player.settle()
    assert player.page.url.endswith("?kept#hints")
