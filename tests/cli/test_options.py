"""An option takes effect or is refused. Each is tried in each mode that only prints an answer."""

import importlib
import json
import os
import re
import shlex
import subprocess
import sys

import pytest

import yubibo_sim.cli
from jabuka_solver import Position, Solver
from jabuka_solver.cli.parsers import command_parser
from jabuka_solver.game import Game, save

WORDS = """art bar bars cart cast cat cats coat coats cot dot dots opt petal petals plate plates
pond ponder ponds pot pots pound pox rat rats sat slate spot star stop tap tar top updo xis
pastoral pleats staple pastel overpast overtaps overpats"""
LAID = "--theirs pond bar --mine cat"
TABLE = f"--beans 's t o p l e r a' {LAID}"
# Each is chosen to change an answer. An option that is missing here takes no value.
VALUES = {
    "--action": "extend",
    "--add": "0",
    "--allow": "more.txt",
    "--allow-column": "2",
    "--batch": "pools.txt",
    "--beans": "n",
    "--blanks": "1",
    "--capitals": "names",
    "--column": "2",
    "--cores": "1",
    "--deny": "bans.txt",
    "--deny-column": "2",
    "--depth": "0",
    "--edges": "-",
    "--extend": "pond",
    "--face-down": "0",
    "--file": "more.txt",
    "--file-column": "2",
    "--format": "dot",
    "--games": "3",
    "--length": "5",
    "--limit": "0",
    "--max-length": "3",
    "--min-length": "6",
    "--mine": "rat",
    "--out": "out.json",
    "--pattern": "s*",
    "--pool": "3",
    "--position": "position.json",
    "--reach": "child",
    "--reaction": "3",
    "--robot-vocab": "full",
    "--robots": "casual,casual",
    "--seed": "6",
    "--set": "printed",
    "--side": "2",
    "--take": "pond",
    "--teams": "1 3",
    "--their-blanks": "0",
    "--their-reach": "child",
    "--theirs": "dot",
    "--think": "0",
    "--thief-vocab": "full",
    "--twists": "pot",
    "--sort": "safe",
    "--progress": "p.json",
}
# These never change an answer, or change none on a list of the user's. Tests below cover some.
ALWAYS_THE_SAME = {
    *("--help", "--version", "--engine", "--settings", "--no-settings", "--vocab"),
    *("--thief-vocab", "--offensive", "--accents"),
}
# For each mode, the options that its answer obeys already. Any other must show, or be refused.
MODES = {
    f"solve {TABLE}": "--advise --think --seed",
    f"solve {TABLE} --all": "",
    f"solve {TABLE} --json": "--all",
    f"solve {TABLE} --csv": "--all",
    f"solve {TABLE} --count": "--face-down",
    f"solve {TABLE} --count --json": "--face-down",
    f"solve {TABLE} --near": "",
    f"solve {TABLE} --near --json": "--all",
    f"solve {TABLE} --sort safe": "--risk",
    f"solve {TABLE} --risk --json": "--all",
    f"solve {TABLE} --advise --csv": "--all --think --blanks",
    f"solve {TABLE} --advise --json": "--all --think",
    "solve --position position.json": "--advise --think --seed",
    "solve --position position.json --json": "--all",
    f"solve --batch pools.txt {LAID}": "--all --json --cores",
    f"solve --batch pools.txt {LAID} --count": "--json --cores",
    "check ponds --beans s --take pond --json": "--blanks --ends-only",
    "stealable": "",
    "stealable pond cat": "--all",
    "stealable --csv": "--all --in-bag",
    "graph cat": "--all --ends-only --set",
    "graph cat --json": "--all",
    "graph --stats --engine plain": "--ends-only",
    "graph --edges - --engine plain": "--all --csv",
    "path cat coats --json": "--no-plurals",
    "words": "--set",
    "words --list": "--all --set",
    "words --twists dot --json": "--all",
    "simulate --games 2 --engine plain --json": "--cores --ends-only",
    "review game.json --think 0 --json": "--no-cards --seed",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {
        "words.txt": "\n".join(WORDS.split()).replace("pots", "Pots").replace("coat\n", "Coat\n"),
        "more.txt": "catsr\npondsr\nsptolera\nctaos\ndox\n",
        "bans.txt": "ponder\nponds\ncats\npot\n",
        "pools.txt": "s t o p l e r a\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    solver = Solver("words.txt", engine="plain", quiet=True)
    position = Position.parse("s t o p l e r a", theirs="pond bar", mine="cat")
    save(game := Game(solver, position=position), "position.json", position_only=True)
    game.call(0, "tap")
    save(game, "game.json")


def options_of(command):
    parser = command_parser(command, "", None)
    importlib.import_module(f"jabuka_solver.cli.commands.{command}").configure(parser)
    return set(re.findall(r"^  (?:-\w \w+, |-\w, )?(--[a-z-]+)", parser.format_help(), re.M))


@pytest.mark.parametrize("mode", MODES)
def test_an_option_changes_the_answer_or_is_refused(jabuka, mode):
    argv = [*shlex.split(mode), "--words", "words.txt"]
    usual, same = jabuka(*argv), set()
    assert usual.status == 0
    for option in options_of(argv[0]) - ALWAYS_THE_SAME - set(argv):
        ran = jabuka(*argv, option, *VALUES.get(option, "").split())
        assert ran.status in (0, 1) or (ran.status == 2 and "--" in ran.err and not ran.out), option
        if ran[:2] == usual[:2]:
            same.add(option)
    assert same <= set(MODES[mode].split())


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("solve --batch pools.txt --side 2", "--side"),
        ("solve --batch pools.txt --seed 0", "--seed"),
        ("solve --batch pools.txt --their-blanks 0", "--their-blanks"),
        ("solve stare --csv --reach child", "--advise"),
        ("solve stare --vocab common --vocab full", "twice"),
        ("solve stare --offensive --no-offensive", "--offensive"),
        ("stealable --length 4 --length 5", "twice"),
        ("stealable pond --vocab common", "--thief-vocab"),
        ("solve --position position.json --blanks 0", "--blanks"),
        ("graph --stats --depth 1", "--depth"),
        ("play --resume game.json --min-length 5", "--min-length"),
        ("play --resume game.json --set printed", "--set"),
        ("play --resume game.json --seed 0", "--seed"),
        ("review game.json --no-plurals", "--no-plurals"),
        ("puzzle --export copy.json --words words.txt", "--words"),
        ("puzzle --import copy.json --new", "--new"),
        ("puzzle --daily --min-length 5", "--min-length"),
        ("puzzle --daily --set printed", "--set"),
        ("puzzle --json --progress p.json", "--progress"),
        ("simulate --blanks 4", "--blanks"),
    ],
)
def test_a_refusal_names_the_option_or_the_cure(jabuka, line, option):
    ran = jabuka(*line.split())
    assert (ran.status, ran.out) == (2, "") and option in ran.err


@pytest.mark.parametrize("name", ["position.json", "game.json"])
def test_options_overrule_the_rules_and_beans_of_a_stored_table(jabuka, tmp_path, name):
    def solved(*options):
        return json.loads(jabuka("solve", "--position", name, "--json", *options).out)

    assert min(len(play["word"]) for play in solved()["plays"]) < 5
    assert min(len(play["word"]) for play in solved("--min-length", 5)["plays"]) == 5
    assert solved("--set", "printed")["set"] == "printed"
    (tmp_path / "club.toml").write_text("min_length = 5")
    assert solved("--settings", "club.toml") == solved("--min-length", 5)
    (tmp_path / "club.toml").rename("jabuka.toml")  # A mere habit gives way to the file.
    assert solved() == solved("--no-settings")


@pytest.mark.parametrize("option", [("--vocab", "common"), ("--offensive",)])
@pytest.mark.parametrize(
    "line",
    [
        *("solve stare", "solve --batch pools.txt --count", "check cat", "stealable --pattern cat"),
        *("graph cat", "path cat cats", "words", "simulate --games 1 --engine plain"),
    ],
)
def test_the_choice_of_bundled_words_reaches_every_command(jabuka, line, option):
    usual, chosen = (jabuka(*line.split(), "--json", *more) for more in ((), option))
    assert (usual.status, chosen.status) == (0, 0) and usual.out != chosen.out


def test_yubibo_drops_no_option_either(capsys):
    with pytest.raises(SystemExit, match="2"):
        yubibo_sim.cli.main(["simulate", "--players", "3", "--players", "4"])
    assert "twice" in capsys.readouterr().err


@pytest.mark.parametrize("form", [("--all",), ("--limit", 3, "--their-blanks", 0), ("--json",)])
def test_a_reach_brings_the_advice_that_it_is_for(jabuka, form):
    ask = "solve", "stare", "--reach", "child", *form
    assert "child" in jabuka(*ask).out and jabuka(*ask).out == jabuka(*ask, "--advise").out


def test_a_stored_game_accepts_its_own_rules_again(jabuka):
    ran = jabuka("review", "game.json", "--think", 0, "--json", "--min-length", 3, "--plurals")
    assert ran.status == 0


def test_the_thiefs_words_are_those_of_the_advice_too(jabuka):
    def threats(*options):
        ask = "solve", "t a x e s", "--length", 3, "--their-blanks", 2, "--advise", "--json"
        advice = json.loads(jabuka(*ask, "--pattern", "?ax", *options).out)["advice"]
        return [(tip["word"], tip["gain"], tip["threat"]) for tip in advice]

    assert threats("--thief-vocab", "common") == threats() != threats("--thief-vocab", "full")


@pytest.mark.parametrize(
    ("option", "kept"),
    [([], "usual"), (["--progress", "p.json"], "p.json"), (["--no-cards"], None)],
)
def test_a_game_that_is_played_on_puts_its_cards_where_it_is_told(tmp_path, option, kept):
    position = Position.parse("s a t", theirs="pond cat", mine="bar", face_down=0)
    game = Game(Solver("words.txt", quiet=True), position=position)
    game.call(0, "sat")
    save(game, "lost.json")
    argv = [sys.executable, "-m", "jabuka_solver", "review", "lost.json", "--think", "0"]
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([*argv, "--play-from", "1", *option], input=b"sat\n", env=env, check=True)
    places = {"usual": "jabuka/progress.json", "p.json": "p.json"}
    assert {place for place in places if os.path.exists(places[place])} == {kept} - {None}
