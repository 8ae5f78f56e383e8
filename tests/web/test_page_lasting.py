"""Asking for lasting storage, leading to the installed app, and the file with everything."""

import contextlib
import json

import pytest
from browsing import playing
from conftest import DATA
from engines import IPHONE
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.process]

SAMPLE = DATA / "backup-format-1.json"
EVERYTHING = """async () => JSON.parse(await (await import("./state/backup.js")).backupText())"""
_STORAGE = """if (navigator.storage) navigator.storage.persist = async () => {
    sessionStorage.asked = Number(sessionStorage.asked ?? 0) + 1;
    return %s;
}"""
INSTALLED = "navigator.standalone = true"


@contextlib.contextmanager
def visiting(browser, url, *scripts, granted=False, **options):
    with playing(browser, url, "360", **options) as player:
        for script in (_STORAGE % json.dumps(granted), *scripts):
            player.context.add_init_script(script)
        yield player.open()


def times_asked(player):
    return player.page.evaluate("Number(sessionStorage.asked ?? 0)")


def end_a_puzzle(player):
    player.view("Puzzles")
    player.tap("Start")
    player.tap("Give up")
    expect(player["#solution"]).to_contain_text("comes back")


def choose(player, name, path):
    with player.page.expect_file_chooser() as choosing:
        player.tap(name)
    choosing.value.set_files(path)


def open_everything(player, path):
    player.tap("Menu")
    player.tap("Keep everything safe")
    choose(player, "Open everything", path)


def changed_sample(folder, **changes):
    (path := folder / "changed.json").write_text(
        json.dumps(json.loads(SAMPLE.read_text()) | changes)
    )
    return path


def games_in(backup):
    return [[each["game"]["events"] for each in backup[key]] for key in ("current", "earlier")]


def test_an_iphone_is_led_to_the_app_once_and_everything_comes_along(browser, site):
    with (
        visiting(browser, site, user_agent=IPHONE) as safari,
        visiting(browser, site, INSTALLED, user_agent=IPHONE) as app,
    ):
        safari.flip("cat")
        safari.call("You", "cat")
        assert safari.words() == [["cat"], []]
        assert times_asked(safari) == 0
        end_a_puzzle(safari)
        expect(safari["#notice"]).to_contain_text("After a week away")
        safari.assert_sound("lasting-notice")
        safari.assert_legible("lasting-notice")
        safari.tap("Keep them")
        expect(safari["#sheet"]).to_contain_text("Add to Home Screen")
        safari.assert_sound("lasting-steps")
        safari.assert_legible("lasting-steps")
        with safari.page.expect_download() as saving:
            safari.tap("Save everything")
        safari.reload()
        saved = safari.page.evaluate(EVERYTHING)
        assert times_asked(safari) == 1
        expect(safari.button("Keep them")).to_have_count(0)

        app.assert_sound("lasting-empty-app")
        app.assert_legible("lasting-empty-app")
        app.tap("Bring them here")
        app.assert_sound("lasting-bring")
        choose(app, "Open the file", saving.value.path())
        expect(app["#sheet"]).to_contain_text("It added 1 game.")
        app.assert_sound("lasting-brought")
        app.reload()
        brought = app.page.evaluate(EVERYTHING)
        assert app.words() == [["cat"], []]
        assert (games_in(brought), brought["progress"]) == (games_in(saved), saved["progress"])
        expect(app["#notice button"]).to_have_count(0)


def test_a_browser_that_grants_it_hears_no_more(browser, site):
    with visiting(browser, site, granted=True) as player:
        end_a_puzzle(player)
        assert times_asked(player) == 1
        expect(player.button("Keep them")).to_have_count(0)


def test_games_of_an_earlier_visit_are_something_to_lose(browser, server):
    with visiting(browser, server) as player:
        player.flip("c")
        player.settle()
        assert times_asked(player) == 0
        player.reload()
        player.page.wait_for_function("sessionStorage.asked")
        expect(player.button("Keep them")).to_have_count(0)  # There is nothing to install.


def test_on_plain_http_an_iphone_is_told_to_save_a_copy(browser, site):
    with visiting(browser, site.replace("127.0.0.1", "table.test"), user_agent=IPHONE) as player:
        end_a_puzzle(player)
        player.tap("Keep them")
        expect(player["#sheet"]).to_contain_text("Save everything now and then")
        expect(player["#sheet"]).not_to_contain_text("Home Screen")


def test_format_1_opens_whole_by_any_button_and_only_once(browser, server):
    sample = json.loads(SAMPLE.read_text())
    with visiting(browser, server) as player:
        for added in (3, 0):
            player.open_file(SAMPLE)
            expect(player["#sheet"]).to_contain_text(f"It added {added} games.")
            player.tap("Close")
            player.settle()
            ours = player.page.evaluate(EVERYTHING)
            assert games_in(ours) == games_in(sample)
            assert json.loads(ours["progress"]) == json.loads(sample["progress"])


def test_a_file_pushes_out_no_game_and_says_what_did_not_fit(browser, server, tmp_path):
    [one] = json.loads(SAMPLE.read_text())["earlier"]
    many = [one | {"game": one["game"] | {"seed": number}, "time": number} for number in range(19)]
    with visiting(browser, server) as player:
        player.flip("z")
        open_everything(player, changed_sample(tmp_path, current=[], earlier=many, progress="{"))
        expect(player["#sheet"]).to_contain_text("It added 19 games.")
        expect(player["#sheet"]).to_contain_text("Its progress was not added.")
        player.tap("Close")
        open_everything(player, SAMPLE)
        expect(player["#sheet"]).to_contain_text("no room here for 1 more game")
        player.tap("Close")
        assert player.pool() == "z"
        assert player.page.evaluate(EVERYTHING)["earlier"][1:] == many[::-1]


def test_a_file_that_cannot_be_used_is_refused_and_changes_nothing(browser, server, tmp_path):
    (cut := tmp_path / "cut.json").write_text(SAMPLE.read_text()[:500])
    with visiting(browser, server) as player:

        def assert_refused(path, reason):
            open_everything(player, path)
            expect(player["#sheet .problem"]).to_contain_text(reason)
            player.tap("Close")

        assert_refused(cut, "is damaged")
        assert_refused(changed_sample(tmp_path, earlier=[{"kind": "table"}]), "is damaged")
        assert_refused(changed_sample(tmp_path, format=2), "newer version")
        assert_refused(DATA / "game-format-1.json", "another kind of file")
        ours = player.page.evaluate(EVERYTHING)
        assert (games_in(ours), ours["progress"]) == ([[], []], None)


def test_everything_is_saved_while_the_server_is_away(browser, server):
    with visiting(browser, server) as player:
        end_a_puzzle(player)
        player.page.route("**/api/page/**", lambda route: route.abort())
        player.view("Table")
        player.flip("a")
        backup = player.page.evaluate(EVERYTHING)
        assert backup["current"][0]["moves"] and json.loads(backup["progress"])["cards"]


def test_a_game_of_the_file_that_does_not_open_here_is_kept_as_an_earlier_one(
    browser, server, tmp_path
):
    [game, *_] = json.loads(SAMPLE.read_text())["current"]
    game["game"]["format"] = 99
    with visiting(browser, server) as player:
        open_everything(player, changed_sample(tmp_path, current=[game], earlier=[]))
        expect(player["#sheet"]).to_contain_text("1 game")
        player.settle()
        assert [each["game"] for each in player.page.evaluate(EVERYTHING)["earlier"]] == [
            game["game"]
        ]
