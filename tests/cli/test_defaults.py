"""What a player meets with no option given."""

import json
import re

import pytest
from asking import Held, play_in_the_terminal
from conftest import TOY
from fastapi.testclient import TestClient
from terminals import needs_a_terminal, on_a_terminal

import yubibo_sim.cli
from jabuka_solver import OptionError, Position, Solver
from jabuka_solver.game import Game, load_game, load_position, save
from jabuka_solver.web.app import create_app


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


@pytest.mark.parametrize(
    ("beans", "theirs", "mine", "held"),
    [
        ("s", "", "", 2),
        ("s ? ?", "", "", 2),
        ("s ? ?", "pon(d)", "", 1),
        ("s", "(p)on(d)", "(s)ad", 1),
        ("s ? ?", "pon(d)", "(s)ad", 0),
        ("s ? ? ? ? ?", "", "", 0),
    ],
)
def test_the_opponent_holds_the_dealt_blanks_that_were_not_typed(beans, theirs, mine, held):
    assert Position.parse(beans, theirs=theirs, mine=mine).blanks[1] == held
    assert Position.parse(beans, theirs=theirs, mine=mine, their_blanks=0).blanks[1] == 0


def test_the_command_the_library_and_the_page_assume_the_same_blanks(jabuka, solver):
    assert "opponents with 2 blanks" in jabuka("solve", "dot").out
    answer = json.loads(jabuka("solve", "dot", "--risk", "--advise", "--json").out)
    assert answer["advice"] == solver.advise("dot").to_dict()["advice"]
    assert answer["advice"] == solver.advise("dot", their_blanks=2).to_dict()["advice"]
    assert answer["advice"][0]["threat"]["blanks"]
    assert answer["plays"] == [solver.risk(play).to_dict() for play in solver.solve("dot")]
    client = TestClient(create_app(solver, ["testserver"]))
    assert client.get("/api/solve?beans=dot&risk=true").json()["plays"] == answer["plays"]
    assert Held(solver, link={"beans": "dot", "theirs": "", "mine": ""}).blanks == [0, 2]


def test_a_word_that_both_sides_have_is_told_apart(jabuka):
    out = jabuka("solve", "l a i m go bo w o", "--theirs", "sun", "--mine", "sun").out
    assert re.search("take (their )?sun ", out) and not re.search("extend (your )?sun", out)


@pytest.mark.parametrize("beans", ["stareln", "p o n d e r s i", "l a i m go bo w o"])
def test_no_hint_names_a_word_that_the_judge_would_refuse(jabuka, beans):
    def vocabs(*options):
        ask = "solve", beans, "--reach", "club", "--advise", "--risk", "--near", "--json", *options
        answer = json.loads(jabuka(*ask).out)
        plays = [*answer["near"], *filter(None, (tip["threat"] for tip in answer["advice"]))]
        worst = {re.sub(r"\W", "", play["worst"] or "") for play in answer["plays"]}
        takes = sum(play["risk"] for play in answer["plays"] if play["vocab"] == "common")
        return {play["word"] for play in plays} | worst - {""}, takes

    common = set(Solver(vocab="common").words())
    (named, takes), (_, wider_takes) = vocabs("--vocab", "common"), vocabs()
    assert named <= common and takes < wider_takes
    advice = Solver(vocab="common").advise(beans, reach="perfect", limit=30)
    assert {tip.threat.word for tip in advice.tips if tip.threat} <= common


def test_the_next_flip_has_only_beans_that_are_face_down_and_the_likeliest_first(jabuka, solver):
    bag = [kind["faces"][0] for kind in solver.beans() for _ in range(kind["count"])]
    for face in "rat" + "sse":
        bag.remove(next(k["faces"][0] for k in solver.beans() if face in k["faces"]))
    words = ["-".join(bag[at::4]) for at in range(4)]
    ran = jabuka("solve", "rat", "--theirs", *words, "--near", "--json")
    assert {row["bean"] for row in json.loads(ran.out)["near"]} == {"s", "e"}
    chances = [
        row["chance"] for row in json.loads(jabuka("solve", "rat", "--near", "--json").out)["near"]
    ]
    assert chances == sorted(chances, reverse=True) and chances[0] > chances[-1] > 0


def test_the_whole_list_leads_with_words_that_are_likely_and_safe(jabuka):
    lead = jabuka("stealable").out.partition("Share of")[0]
    shown = re.findall(r"(\w+) \((\d+)%, (\d+)%\)", lead)
    rows = {row["word"]: row for row in Solver().stealable([w for w, *_ in shown], odds=True)}
    assert len(shown) >= 5
    for word, make, take in shown:
        row = rows[word]
        assert row["make_chance"] >= 0.5 and row["take_chance"] <= 0.1 and row["vocab"] == "common"
        assert (int(make), int(take)) == pytest.approx(
            (100 * row["make_chance"], 100 * row["take_chance"]), abs=0.51
        )


@pytest.mark.parametrize(
    "line",
    [
        "stealable spine",
        "stealable spine --limit 99",
        "stealable --pattern pen??",
        "stealable --pattern pen?? --sort exposed",
        "stealable pens --layouts",
        "path pens spines",
        "graph pens",
        "words --twists denis",
        "solve p e n i s",
    ],
)
def test_an_adult_word_is_on_no_first_screen(jabuka, tmp_path, line):
    (tmp_path / "w.txt").write_text("pens\npenis\nspines\npenal\n")
    argv = *line.split(), "--words", tmp_path / "w.txt"
    ran = jabuka(*argv)
    assert ran.status == 0 and "penis" not in ran.out
    assert "penis" in jabuka(*argv, "--offensive").out


def test_the_summary_names_no_adult_word_but_a_full_listing_does(jabuka, tmp_path):
    (tmp_path / "w.txt").write_text("penis\nspine\nspines\nsexes\n")
    words = "--words", tmp_path / "w.txt"
    assert not re.search("penis|sexes", jabuka("stealable", *words).out)
    assert "+1 spines" in jabuka("stealable", "spine", *words).out
    assert "+0 penis" in jabuka("stealable", "spine", "--all", *words).out
    assert "penis" in jabuka("stealable", "--csv", *words).out


def test_a_chain_goes_round_an_adult_word_if_another_is_as_short():
    for other in ("pines", "pesni"):
        assert Solver(["pens", "penis", other, "spines"]).path("pens", "spines")[1] == other


def test_the_chart_says_what_rests_on_the_counts(jabuka):
    assert "Advice, odds and games rest on them" in jabuka("beans").out


@pytest.fixture
def game(tmp_path, solver):
    """Each command's name can be laid here, most of them with a blank."""
    position = Position.parse("h i n t q u e l o ? ?", face_down=9)
    save(Game(solver, position=position), path := tmp_path / "game.json")
    return path


def played(game, typed):
    out = play_in_the_terminal(typed, "--resume", game, "--robots", "beginner")
    return out, [event.laid.word for event in load_game(game).events if event.side == 0]


@pytest.mark.parametrize("word", ["hint", "hints", "Help", "quit", "exit", "undo"])
def test_a_command_without_its_slash_lays_nothing(game, word):
    out, words = played(game, f"{word}\n")
    assert words == [] and f'"{word.lower()}!"' in " ".join(out.split())
    assert ("Best within" in out) == word.startswith("hint")
    assert played(game, f"{word}!\n")[1] == [word.lower()]


def test_quit_leaves_at_once_where_it_is_no_play(tmp_path, solver):
    save(Game(solver, position=Position.parse("c a t")), game := tmp_path / "game.json")
    assert played(game, "quit\ncat\n")[1] == []


@needs_a_terminal
def test_a_terminal_asks_before_a_blank_is_spent(game):
    with on_a_terminal("jabuka_solver", "play", "--resume", game, "--robots", "beginner") as screen:
        screen.until(">")
        screen.type("quilts\r")
        screen.until("spends 1 blank")
        assert load_game(game).events == []
        screen.type("quilts!\r")
        screen.until("make quilt(s)")
        screen.type("/quit\r")
        screen.until("Saved")
        assert screen.status() == 0


NAMES = [
    "Chefs 👩\u200d🍳",
    "Ann\xa0Lee",
    "\u0639\u200c\u0631",
    "\U0001fae9",
    "🏴\U000e0067\U000e007f",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_may_be_anything_that_a_phone_types(jabuka, tmp_path, solver, name):
    game = Game(solver, position=Position.parse("s", mine="cat"), names=["Blue", name])
    save(game, path := tmp_path / "p.json", position_only=True)
    assert load_position(path)[0].names[1] == name
    typed = name.replace("\xa0", " ")
    assert "take their cat" in jabuka("solve", "--position", path, "--side", typed).out
    assert Held(solver, names=["Blue", name]).view["sides"][1]["name"] == name


@pytest.mark.parametrize("name", ["a\x1b[2J", "a\nb", "a\x85", "a\u202eb", "a\u2028", "\ud800"])
def test_a_name_may_hold_no_control_code(name):
    with pytest.raises(OptionError, match="control code"):
        Game(Solver(TOY), names=["Blue", name])
    assert yubibo_sim.cli.main(["play", "--names", "Blue", name]) == 2
