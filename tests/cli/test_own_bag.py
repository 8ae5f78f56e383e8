"""`jabuka beans --count`, `--use` and `--reset`, and the commands that follow the bag."""

import io
import json
import shlex
import shutil

import pandas
import pytest
from asking import Held
from bags import SIX, bag_with, counts_of, every_bean
from conftest import DATA, TOY
from piped import typing

from jabuka_solver import Solver
from jabuka_solver.support.folders import counted_bag_path

ESTIMATE = counts_of(bag_with({}))
TWISTS = ["", "", ""]


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def count(jabuka):
    def run(lines, *options):
        with typing(lines):
            return jabuka("beans", "--count", *options)

    return run


def answers(changes=SIX):
    return [*TWISTS, *(changes.get(bean, "") for bean in ESTIMATE), "", "yes"]


def in_use(jabuka, *options):
    return json.loads(jabuka("beans", "--json", *options).out)


def test_a_count_shows_its_running_total_and_its_changes(count, jabuka):
    ran = count(answers())
    assert ran.status == 0
    assert "  8 of 100 so far.  How many of i? [7]" in ran.out
    assert "100 lettered beans and 8 blanks.\nChanges: 6 of a (not 8), 2 of f (not 1)," in ran.out
    assert in_use(jabuka) == bag_with()


def test_hints_odds_games_and_puzzles_use_the_bag(count, jabuka, tmp_path):
    def odds():
        ran = jabuka("stealable", "fuzz", "--odds", "--json")
        return json.loads(ran.out)["rows"][0]["make_chance"]

    assert odds() == 0 and "estimated" in jabuka("solve", "c a t").out
    count(answers())
    assert odds() == pytest.approx((1 - 0.5**2) * (1 - 0.5**11) * 11 / 16, abs=1e-3)
    for argv in ("solve c a t", "solve c a t --near", "stealable fuzz --odds", "beans"):
        ran = jabuka(*argv.split())
        assert ran.status == 0 and "estimate" not in ran.out + ran.err
    assert json.loads(jabuka("solve", "cat", "--json").out)["set"] == "my bag"
    report = json.loads(jabuka("simulate", "--games", 1, "--robots", "sleepy,sleepy", "--json").out)
    assert (report["set"], report["counts_estimated"]) == ("my bag", False)
    assert json.loads(jabuka("puzzle", "--json", "--seed", 1).out)["set"] == "my bag"
    with typing(["/quit"]):
        assert "estimate" not in jabuka("play", "--seed", 1, "--save", "game.json").out
    assert json.loads((tmp_path / "game.json").read_text())["bean_set"] == bag_with()


def test_the_daily_puzzle_is_the_same_with_any_bag(count, jabuka):
    def dailies():
        days = (f"2031-01-0{day}" for day in range(1, 6))
        return [
            json.loads(jabuka("puzzle", "--daily", day, "--json").out)["puzzles"] for day in days
        ]

    before = dailies()
    count(answers({"e/m/w": 2, "s": 20}))
    assert dailies() == before


def test_an_older_game_opens_with_its_own_beans(count, jabuka, tmp_path):
    game = shutil.copy(DATA / "game-last-move.json", tmp_path)
    (tmp_path / "usual.toml").write_text('vocab = "full"')
    before = jabuka("solve", "--position", game, "--json").out
    count(["no", "no", "no", *[""] * 7, "3", *[""] * 21, "yes"])
    assert len(in_use(jabuka)["kinds"]) == 28
    assert jabuka("solve", "--position", game, "--json").out == before
    with typing(["/quit"]):
        ran = jabuka("play", "--resume", game, "--settings", "usual.toml")
    assert ran.status == 0, ran.err


def test_a_struck_twist_is_gone(count, jabuka):
    assert jabuka("check", "vat", "--beans", "l a t").status == 0
    count(["", "No", "", *[""] * 14, "4", "2", *[""] * 10, "", ""])
    counts = counts_of(in_use(jabuka))
    assert (counts["l"], counts["v"], sum(counts.values())) == (4, 2, 100)
    assert jabuka("check", "vat", "--beans", "l a t").status == 1


def test_slips_are_asked_again_and_can_be_corrected(count, jabuka):
    slips = ["back", "maybe", *TWISTS, "eight", "-1", "100", "9", "back", "7", *[""] * 24, "9", "6"]
    ran = count([*slips, "", "th 2", "M = 16", "yes"])
    assert "Type yes or no." in ran.out and "Type a number from 0 to 8" in ran.out
    assert "1 fewer than a full box" in ran.out and '"th 2" is not a bean' in ran.out
    assert in_use(jabuka) == bag_with({"a": 7, "e/m/w": 16}) | {"blanks": 6}


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ([*TWISTS, "3"], 2),
        ([*TWISTS, "quit"], 0),
        ([*answers()[:-1], "no"], 0),
        ([*answers({"a": 9})[:-1], ""], 2),
        ([*answers(dict.fromkeys(ESTIMATE, 0))], 2),
        ([*answers(dict.fromkeys(ESTIMATE, 99))], 2),
    ],
)
def test_a_count_that_is_not_confirmed_changes_nothing(count, jabuka, lines, status):
    assert count(lines).status == status
    assert in_use(jabuka)["name"] == "standard"


def test_a_bag_is_shared_reset_and_brought_back(count, jabuka, tmp_path):
    count(answers())
    (tmp_path / "shared.toml").write_text(jabuka("beans", "--toml").out)
    assert in_use(jabuka, "--no-settings")["name"] == "standard"
    assert in_use(jabuka, "--set", "printed")["name"] == "printed"
    back = jabuka("beans", "--reset").out.partition(": jabuka ")[2]
    assert in_use(jabuka)["name"] == "standard"
    assert "no counted bag" in jabuka("beans", "--reset").out
    for argv in (shlex.split(back), ["beans", "--use", "shared.toml"]):
        jabuka("beans", "--use", "printed")
        assert jabuka(*argv).status == 0
        assert in_use(jabuka) == bag_with()


def test_the_library_has_the_standard_set_unless_it_is_asked(count):
    count(answers())
    assert Solver(TOY).beans()[0]["count"] == ESTIMATE["a"]


def test_a_count_that_settings_would_overrule_is_refused_before_it_begins(count, tmp_path):
    (tmp_path / "jabuka.toml").write_text('set = "printed"')
    ran = count(answers())
    assert ran.status == 2 and "Remove its line for set" in ran.err and not ran.out


def test_a_damaged_bag_can_be_counted_again_and_is_not_thrown_away(count, jabuka, tmp_path):
    count(answers({}))
    with open(counted_bag_path(), "w") as file:
        file.write("kinds = [")
    ran = jabuka("solve", "cat")
    assert ran.status == 2 and "bag.toml" in ran.err and "--reset" in ran.err
    assert count(answers()).status == 0 and in_use(jabuka) == bag_with()
    assert (tmp_path / "config/jabuka/earlier-bag-1.toml").read_text() == "kinds = ["


def test_a_bag_that_is_read_or_that_settings_name_stays(count, jabuka, tmp_path):
    count(answers())
    bag = tmp_path / "config/jabuka/bag.toml"
    bag.write_text(text := f"# Counted twice\n{bag.read_text()}")
    assert jabuka("beans", "--use", bag).status == 0
    assert jabuka("beans", "--use", "printed", "--no-settings").status == 2
    bag.with_name("settings.toml").write_text('set = "bag.toml"')
    assert jabuka("beans", "--reset").status == 2
    assert bag.read_text() == text


def test_the_csv_of_a_bag_is_rows_for_a_solver(jabuka):
    frame = pandas.read_csv(io.StringIO(jabuka("beans", "--csv").out))
    assert Solver(TOY, bean_set=frame.to_dict("records")).beans() == Solver(TOY).beans()


def test_no_output_replaces_the_bag(count, jabuka):
    count(answers())
    ran = jabuka("puzzle", "--export", counted_bag_path())
    assert ran.status == 2 and in_use(jabuka) == bag_with()


@pytest.mark.parametrize(
    "argv", ["--count --json", "--reset --toml", "--reset --set printed", "--use printed --count"]
)
def test_options_with_no_effect_are_refused(jabuka, argv):
    assert jabuka("beans", *argv.split()).status == 2


def followed(tmp_path, beans):
    held = Held(Solver())
    held.do("type_beans", text=" ".join(beans))
    held.call(0, "sad")
    (tmp_path / "real.json").write_text(json.dumps(held.answer["game"]))
    return tmp_path / "real.json"


def test_a_followed_game_counts_the_bag(jabuka, tmp_path):
    review = ("review", followed(tmp_path, every_bean(bag_with())), "--think", 0)
    offer = jabuka(*review).out.partition("To make it your bag: jabuka ")[2].splitlines()[0]
    assert jabuka(*shlex.split(offer)).status == 0
    assert in_use(jabuka) == bag_with()
    assert "your bag" not in jabuka(*review).out


def test_a_followed_game_brings_back_no_twist_that_was_struck(jabuka, tmp_path):
    struck = bag_with({"t": 4, "x": 2}, "printed")
    jabuka("beans", "--use", "printed")
    jabuka("beans", "--use", followed(tmp_path, every_bean(struck)))
    assert in_use(jabuka) == struck


def test_a_game_that_has_not_shown_the_bag_is_refused(jabuka, tmp_path):
    half = followed(tmp_path, every_bean(bag_with())[:60])
    for game, said in ((half, "final flip"), (DATA / "game-format-1.json", "real table")):
        ran = jabuka("beans", "--use", game)
        assert ran.status == 2 and said in ran.err
    assert in_use(jabuka)["name"] == "standard"


def test_a_table_that_the_bag_cannot_hold_says_so_until_it_is_counted(count, jabuka):
    line = "The table has 4 of z. We estimated 1. To correct that: jabuka beans --count"
    assert line in jabuka("solve", "z z z z a p").out
    count(answers())
    assert "The table has" not in jabuka("solve", "z z z z a p").out
