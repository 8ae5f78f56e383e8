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


def save_everything(player):
    player.settle()
    player.tap("Menu")
    player.tap("Keep everything safe")
    with player.page.expect_download() as saving:
        player.tap("Save everything")
    player.tap("Close")
    return saving.value.path()


def told_on_opening(player, path):
    """What the page says of the file's games."""
    open_everything(player, path)
    expect(player["#sheet h2"]).to_have_text("The file is opened")
    told = player["#sheet p"].first.text_content()
    player.tap("Close")
    player.settle()
    return told


def games_in(backup):
    return [[each["game"]["events"] for each in backup[key]] for key in ("current", "earlier")]


def test_an_iphone_is_led_to_the_app_and_everything_comes_along(browser, site):
    with (
        visiting(browser, site, user_agent=IPHONE) as safari,
        visiting(browser, site, INSTALLED, user_agent=IPHONE) as app,
    ):
        safari.flip("cat")
        safari.call("You", "cat")
        assert safari.words() == [["cat"], []]
        assert times_asked(safari) == 0
        end_a_puzzle(safari)
        expect(safari["#solution"]).to_contain_text("After a week away")
        safari.assert_sound("lasting-notice")
        safari.assert_legible("lasting-notice")
        safari.tap("Keep them")
        expect(safari["#sheet"]).to_contain_text("Add to Home Screen")
        safari.assert_sound("lasting-steps")
        safari.assert_legible("lasting-steps")
        with safari.page.expect_download() as saving:
            safari.tap("Save everything")
        expect(safari["#sheet [role=status]"]).to_contain_text(saving.value.suggested_filename)
        safari.assert_sound("lasting-saved")
        safari.reload()
        saved = safari.page.evaluate(EVERYTHING)
        assert times_asked(safari) == 1
        expect(safari[".keeping *"]).to_have_count(0)

        expect(app.button("Learn to play")).to_have_count(0)  # There is room for one offer.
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
        expect(app[".keeping *"]).to_have_count(0)


def test_the_warning_stays_out_of_play_and_stands_until_it_is_declined(browser, server):
    with visiting(browser, server, user_agent=IPHONE) as player:
        offer = player.button("Keep them")
        end_a_puzzle(player)
        player.tap(offer)
        player.tap("Close")  # To look is not yet to act.
        player.reload()
        expect(offer).to_be_visible()
        expect(player["#notice *"]).to_have_count(0)
        player.view("Table")
        expect(offer).to_be_visible()
        player.assert_sound("lasting-table")
        player.assert_legible("lasting-table")
        player.flip("a")
        expect(offer).to_have_count(0)
        player.view("Practise")
        player.assert_sound("lasting-practise")
        player.tap("No, thanks")
        player.reload()
        expect(player[".keeping *"]).to_have_count(0)
        assert times_asked(player) == 1


def test_the_apps_offer_outlasts_a_damaged_file_and_a_first_game(browser, server, tmp_path):
    (cut := tmp_path / "cut.json").write_text(SAMPLE.read_text()[:500])
    with visiting(browser, server, INSTALLED, user_agent=IPHONE) as app:
        app.tap("Bring them here")
        choose(app, "Open the file", cut)
        expect(app["#sheet .problem"]).to_contain_text("is damaged")
        app.tap("Close")
        expect(app.button("Bring them here")).to_be_visible()
        app.flip("a")
        expect(app.button("Bring them here")).to_have_count(0)
        app.reload()
        app.view("Puzzles")
        expect(app.button("Bring them here")).to_be_visible()


def test_settings_come_along_where_none_are_chosen_and_the_page_has_them(browser, server, tmp_path):
    theirs = json.loads(SAMPLE.read_text())["settings"]
    theirs["race"] = True
    odd = {"robot": "unheard of", "their_reach": 7, "colour": "red"}
    with visiting(browser, server) as player:
        player.tap("Menu")
        player.page.get_by_label("Your reach").select_option(index=2)
        reach = player.page.get_by_label("Your reach").input_value()
        player.tap("Close")
        told_on_opening(player, changed_sample(tmp_path, current=[], settings=theirs | odd))
        ours = player.page.evaluate(EVERYTHING)["settings"]
        assert ours == theirs | {"reach": reach, "robot": None, "side": 0}
        player.tap("Menu")
        expect(player.page.get_by_label("The shortest word")).to_have_value("4")
        expect(player["#practice-start [value=race]"]).to_be_checked()
        expect(player["#puzzle-start select"].first).to_have_value("easy")


def test_a_later_copy_of_a_game_takes_its_place_and_an_older_one_is_skipped(browser, server):
    with visiting(browser, server) as safari, visiting(browser, server) as app:
        safari.flip("cat")
        older = save_everything(safari)
        safari.call("You", "cat")
        later = save_everything(safari)
        assert told_on_opening(app, older) == "It added 1 game. Look under Table."
        assert told_on_opening(app, later) == "It brought 1 game up to date. Look under Table."
        assert told_on_opening(app, older) == "It added 0 games."
        assert app.words() == [["cat"], []]
        assert app.page.evaluate(EVERYTHING)["earlier"] == []


def test_a_game_with_no_moves_yet_is_not_replaced(browser, server, tmp_path):
    sample = json.loads(SAMPLE.read_text())
    table, _ = json.loads(SAMPLE.read_text())["current"]
    del table["game"]["events"][-1]
    place = "Look under Earlier games in the menu."
    with visiting(browser, server) as player:
        player.new_game(["Di", "Ed"])
        player.view("Practise")
        player.tap("Start")
        dealt = player.board()
        older = changed_sample(tmp_path, current=[table], earlier=[])
        assert told_on_opening(player, older) == f"It added 1 game. {place}"
        told = told_on_opening(player, SAMPLE)
        assert told == f"It added 2 games. It brought 1 game up to date. {place}"
        assert player.board() == dealt
        earlier = [*games_in(sample)[0], *games_in(sample)[1]]
        assert games_in(player.page.evaluate(EVERYTHING)) == [[[], []], earlier]


def test_a_page_that_lacks_a_script_says_to_reload(browser, server):
    with playing(browser, server, "360") as player:
        player.page.route("**/widgets/board.js", lambda route: route.abort(), times=1)
        player.page.goto(f"{server}#puzzles")
        player.assert_sound("unloaded")
        with player.page.expect_navigation():
            player.tap(player.page.get_by_role("link", name="reload the page"))
        player.settle()
        expect(player["#loading"]).to_have_count(0)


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
            assert ours["settings"] == sample["settings"]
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
        assert_refused(changed_sample(tmp_path, settings=None), "is damaged")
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


def test_a_file_opens_with_its_keys_in_any_order(browser, server, tmp_path):
    text = json.dumps(json.loads(SAMPLE.read_text()), sort_keys=True)
    (path := tmp_path / "sorted.json").write_text(text)
    with visiting(browser, server) as player:
        open_everything(player, path)
        expect(player["#sheet"]).to_contain_text("It added 3 games.")
