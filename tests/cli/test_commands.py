import hashlib
import json
import os
import random
import re
import shlex
import subprocess
import sys

import brute
import pytest
from conftest import DATA

from jabuka_solver import Solver

TOY_LIST = ("--words", DATA / "toy.txt")


def test_json_has_the_documented_shape(jabuka):
    answer = json.loads(jabuka("solve", "--beans", "a o nd r m", "--json", "--limit", 1).out)
    assert (answer["format"], answer["set"]) == (1, "standard")
    assert answer["total"] > 1 and set(answer["words"]) == {"name", "count", "sha256"}
    assert answer["plays"] == [
        {"action": "make", "word": "random", "laid": "ra[nd]om", "from": None}
        | {"beans": 5, "blanks": 0, "swing": 5, "vocab": "common"}
        | {"added": ["r", "a", "nd", "o", "m"], "twists": []}
    ]


def test_csv_has_the_same_keys_with_spaces_inside_lists(jabuka):
    out = jabuka("solve", "u ?", "--theirs", "dod", "--csv", *TOY_LIST).out
    assert out.splitlines()[:2] == [
        "action,word,laid,from,beans,blanks,swing,vocab,added,twists",
        "take,ponds,pond(s),dod,5,1,8,common,u ?,d>p u>n",
    ]


def test_options_take_several_arguments_and_repeat(jabuka):
    spread = ("--beans", "s", "n", "--beans", "l", "--theirs", "cat", "dot", "--theirs", "sad")
    joined = ("--beans", "s,n,l", "--theirs", "cat dot,sad")
    assert jabuka("solve", *spread, *TOY_LIST).out == jabuka("solve", *joined, *TOY_LIST).out


def test_text_says_whose_word_which_beans_which_twists_and_where_a_blank_goes(jabuka):
    out = jabuka("solve", "c", "_", "--theirs", "dod", "--mine", "pond", "--all", *TOY_LIST).out
    assert out.startswith("Beans: c/n/u  + 1 blank\n")
    assert re.search(r"take their dod → pou\(n\)d +add c, twist d→p c→u, your blank as n", out)
    assert re.search(r"extend your pond → pound +add c, twist c→u", out)
    assert "[po]nd" in out  # how to type the double that it could hold


@pytest.mark.parametrize("seed", range(10))
def test_a_full_table_fits_one_screen_and_names_each_word_that_is_open(jabuka, seed):
    rng = random.Random(seed)
    bag = brute.random_bag(rng, brute.STANDARD)
    theirs, mine = "pond cat quiz ra[nd]om s(a)cral thanks", "sad funky [ho]rse ton jazz rice"
    pool = rng.sample(bag, 50 if seed % 2 else 9)
    out = jabuka("solve", *pool, "--blanks", seed % 3, "--theirs", theirs, "--mine", mine).out
    lines = out.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80
    solver, blanks = Solver(engine="plain"), seed % 3
    within = Solver(vocab="common", engine="plain").solve(
        pool, theirs=theirs, mine=mine, blanks=blanks, action=["take", "extend"], add=2
    )
    shown = " ".join(out.partition(" reach")[2].split())
    for action, old in {(play.action, str(play.source)) for play in within}:
        assert re.search(rf"{action} (their |your )?{re.escape(old)} ", shown)
    advice = solver.advise(pool, theirs=theirs, mine=mine, blanks=blanks)
    assert f"{advice.best.laid} " in lines[lines.index("Best within family reach") + 1]


def test_limit_and_all_keep_the_plain_order(jabuka):
    plays = json.loads(jabuka("solve", "stare", "--json").out)["plays"]
    for option, count in (("--all", len(plays)), ("--limit=30", 30)):
        shown = re.findall(r"make (\S+)", jabuka("solve", "stare", option).out)
        assert shown == [play["laid"] for play in plays[:count]]


def test_hints_count_the_rarer_words_that_they_left_out(jabuka):
    def words(vocab):
        out = jabuka("solve", "stare", "--theirs", "cat", "--json", "--vocab", vocab).out
        return {play["word"] for play in json.loads(out)["plays"]}

    rarer = len(words("full") - words("standard"))
    assert f"{rarer} rarer words left out" in jabuka("solve", "stare", "--theirs", "cat").out


def test_no_play_is_a_success(jabuka):
    assert jabuka("solve", "q", *TOY_LIST)[:2] == (0, "Beans: q\nNo play.\n")


def test_check_exits_0_if_legal_and_1_if_not(jabuka):
    legal = jabuka("check", "ponds", "--beans", "s", "--take", "po[nd]", "--json")
    assert (legal.status, json.loads(legal.out)["laid"]) == (0, "po[nd]s")
    illegal = jabuka("check", "pod", "--take", "pond", "--json")
    assert (illegal.status, json.loads(illegal.out)["reason_code"]) == (1, "bean_left_over")
    assert (jabuka("check", "zen").status, jabuka("check", "zzq").status) == (0, 1)


def test_words_lists_what_its_checksum_covers(jabuka):
    listed = jabuka("words", "--list", "--vocab", "common").out
    assert listed.split() == sorted(listed.split())
    assert hashlib.sha256(listed.encode()).hexdigest() in jabuka("words", "--vocab", "common").out


def test_the_chart_calls_the_counts_an_estimate(jabuka):
    out = jabuka("beans").out
    assert "e/m/w×15" in out and "estimate" in out


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("solve --beans 'a 3'", "on no bean"),
        ("solve --beans th", "not a double bean"),
        ("solve --theirs 'po[nd'", "never closed"),
        ("solve a --words nowhere.txt", "does not exist"),
        ("solve a --words .", "is a folder"),
        ("solve a --set nowhere", "does not exist"),
        ("solve a --beans b", "both alone and with --beans"),
        ("solve a --limit -1", "whole number"),
        ("solve a --blanks 9", "limit of 8"),
        ("solve a --deny x --deny y", "twice"),
        ("solve", "no beans"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(jabuka, argv, cause):
    ran = jabuka(*shlex.split(argv))
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.process
def test_a_hint_imports_nothing_heavy(jabuka):
    jabuka("solve", "stare")
    program = (
        "import sys; from jabuka_solver.cli import solve; solve(['stare?', '--theirs', 'cat']);"
        "sys.exit(sorted({'numpy', 'numba', 'networkx'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


@pytest.mark.process
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_no_color_is_set(no_color, coloured):
    screen, terminal = os.openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    argv = [sys.executable, "-m", "jabuka_solver", "solve", "s a nd", *TOY_LIST]
    subprocess.run(argv, stdout=terminal, env=env, check=True)
    assert (b"\x1b[" in os.read(screen, 9999)) == coloured
    os.close(screen), os.close(terminal)
