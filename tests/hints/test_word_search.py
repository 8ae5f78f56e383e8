"""Patterns, lengths and twists, each held to a plain filter or to brute force."""

import json
import random
import re
import shlex
from itertools import product
from string import ascii_lowercase

import brute
import pytest
from conftest import DATA, TOY

from jabuka_solver import JabukaError, OptionError, Solver
from jabuka_solver.lexicon.patterns import read_pattern

TOY_LIST = ("--words", DATA / "toy.txt")
SEEDS = range(40)


def random_search(rng, words):
    """Keywords, and a test for a word that shares no code with the product."""
    signs = [rng.choice([letter, letter, "?", "*", "*", ""]) for letter in rng.choice(words)]
    pattern = rng.choice([None, *["".join(signs) or "*"] * 3])
    least = rng.randint(3, 5)
    lengths = range(least, least + rng.randint(1, 3)) if rng.random() < 0.5 else None
    regex = (pattern or "*").replace("?", ".").replace("*", ".*")

    def matches(word):
        return bool(re.fullmatch(regex, word)) and (lengths is None or len(word) in lengths)

    return {"pattern": pattern, "length": lengths}, matches


def random_case(seed, engine):
    rng = random.Random(seed)
    beans, words = rng.choice(brute.SETS), brute.random_words(rng, 400, 6)
    table = {
        "beans": brute.random_pool(rng, words, beans),
        "theirs": [brute.random_laid(rng, words, beans)],
        "mine": [brute.random_laid(rng, words, beans)],
    }
    solver = Solver(words, bean_set=beans.option, engine=engine, quiet=True)
    return solver, words, table, *random_search(rng, words)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_words_that_match_are_those_of_a_regular_expression(seed):
    rng = random.Random(seed)
    words = brute.random_words(rng, 300, 9)
    solver = Solver(words, engine="plain", quiet=True)
    for _ in range(30):
        search, matches = random_search(rng, words)
        expected = list(filter(matches, words))
        assert solver.words(**search) == expected
        if twin := read_pattern(search["pattern"], search["length"]):
            assert list(filter(twin.matches, words)) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_a_search_only_drops_plays(seed, engine):
    solver, _, table, search, matches = random_case(seed, engine)
    expected = [play for play in solver.solve(**table, blanks=1) if matches(play.word)]
    plays = solver.solve(**table, blanks=1, **search)
    assert (len(plays), plays[:3], list(plays)) == (len(expected), expected[:3], expected)
    [answer] = solver.batch([table.pop("beans")], **table, blanks=1, **search, cores=1)
    assert answer["plays"] == [play.to_dict() for play in expected]


@pytest.mark.parametrize("face_down", [0, 20])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_search_only_drops_tips_and_hides_no_threat(seed, face_down):
    solver, _, table, search, matches = random_case(seed, "plain")

    def tips(**search):
        advice = solver.advise(**table, blanks=1, face_down=face_down, limit=None, **search)
        return {(t.play.action, t.play.word): (t.gain, t.threat is None) for t in advice.tips}

    assert tips(**search) == {key: tip for key, tip in tips().items() if matches(key[1])}


@pytest.mark.parametrize("seed", SEEDS)
def test_near_opens_what_a_list_of_the_matching_words_would(seed, engine):
    solver, words, table, search, matches = random_case(seed, engine)
    opened = solver.near(**table, **search)
    if matching := list(filter(matches, words)):
        bean_set = random.Random(seed).choice(brute.SETS).option
        assert opened == Solver(matching, bean_set=bean_set, engine="plain").near(**table)
    else:
        assert opened == {}


@pytest.mark.parametrize(
    "search", ["--pattern S*", "--pattern ?a_.", "--length 4", "--length 5-4 --pattern *nd*"]
)
def test_every_command_means_the_same(jabuka, search):
    def words_of(*argv, key):
        rows = json.loads(jabuka(*argv, *TOY_LIST, *search.split(), "--json").out)[key]
        return sorted(row["word"] for row in rows)

    listed = jabuka("words", *TOY_LIST, *search.split()).out.split()
    assert 0 < len(listed) < len(TOY)
    assert words_of("stealable", key="rows") == listed
    assert words_of("solve", ascii_lowercase * 3, key="plays") == listed


@pytest.mark.parametrize("view", ["", "--all", "--sort safe", "--near", "--advise --limit 9"])
def test_every_screen_shows_only_plays_that_match(jabuka, engine, view):
    table = ["lyesrat", "--theirs", "quick", "dot", "--mine", "sad", "--engine", engine]
    out = jabuka("solve", *table, "--pattern", "s*", "--length", "5-6", *view.split()).out
    shown = re.findall(r"(?:make |[a-z]{3} → |[a-z]{3}→)(\S+)", out)
    assert "Only words of 5 to 6 letters that match s* are shown." in out
    assert shown and all(re.fullmatch("s.{4,5}", re.sub(r"\W", "", laid)) for laid in shown)


def test_the_counts_are_of_the_words_that_match(jabuka, engine, tmp_path):
    def count(vocab):
        return sum(word.endswith("s") for word in Solver(vocab=vocab).makeable("stare?"))

    usual, rarer = count("standard"), count("full") - count("standard")
    search = ("--pattern", "*s", "--engine", engine)
    out = jabuka("solve", "stare?", *search).out
    assert f"{usual:,} plays." in out and f"{rarer:,} rarer words" in out
    assert jabuka("solve", "stare?", *search, "--count").out == f"{usual}\n"
    (tmp_path / "pools").write_text("stare?\n")
    answer = jabuka("solve", "--batch", tmp_path / "pools", *search, "--count").out
    assert json.loads(answer)["total"] == usual


def test_a_search_with_no_tip_does_not_say_to_agree_to_a_flip(jabuka):
    out = jabuka("solve", "quizzicalstare", "--length", "9").out
    assert "No such play within family reach." in out and "Agree" not in out


def test_a_search_that_finds_nothing_says_so_beside_the_list(jabuka):
    assert jabuka("words", "--pattern", "zq*", *TOY_LIST)[:2] == (0, "")
    assert "no word" in jabuka("words", "--pattern", "zq*", *TOY_LIST).err


def test_a_pattern_of_many_runs_does_not_backtrack():
    solver = Solver(["a" * 64, "a" * 63 + "b"], engine="plain")
    assert solver.words(pattern="*a" * 30 + "*b") == ["a" * 63 + "b"]
    assert solver.words(pattern="*a" * 5000) == []


def test_the_list_follows_the_vocabulary_and_the_bans(jabuka):
    solver = Solver(vocab="common", deny=["quiz"], allow=["quzz"], engine="plain")
    assert solver.words(pattern="qu?z") == ["quzz"]
    assert Solver(engine="plain").words() == jabuka("words", "--list").out.split()


@pytest.mark.parametrize(
    "bad",
    [{"pattern": value} for value in ("", "[ab]*", "a b", 3, re.compile("a"))]
    + [{"length": value} for value in ("4-", -1, 4.5, True, (4, 6))],
)
def test_a_bad_search_raises_at_the_call(bad):
    solver = Solver(TOY, engine="plain")
    for call in (solver.words, solver.word_rows, solver.solve, solver.advise, solver.near):
        with pytest.raises(OptionError, match=next(iter(bad))):
            call(**bad)
    with pytest.raises(OptionError):
        solver.batch([], **bad)


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("solve stare --pattern a1", "? for any letter"),
        ("words --length five", "such as 5 or 4-6"),
        ("words --pattern a* --pattern *b", "twice"),
        ("words --twists 'dot cat'", "not one word"),
        ("words --twists [th]e", "not a double"),
    ],
)
def test_a_bad_option_gets_its_cure(jabuka, argv, cause):
    ran = jabuka(*shlex.split(argv))
    assert (ran.status, ran.out) == (2, "") and cause in ran.err


def twisted(solver, word):
    return [(str(play.laid), play.twists) for play in solver.twists(word)]


def test_twisting_leaves_each_bean_in_its_place():
    solver = Solver(["dip", "did", "pid", "idp", "dips"], engine="plain")
    assert twisted(solver, "dip") == [("did", (("p", "d"),)), ("pid", (("d", "p"), ("p", "d")))]


def test_a_double_twists_as_a_whole():
    solver = Solver(["dot", "opt", "pot"], engine="plain")
    assert twisted(solver, "[do]t") == [("[op]t", (("do", "op"),))]
    assert twisted(solver, "dot") == [("pot", (("d", "p"),))]


def test_a_blank_may_change_its_letter_but_is_no_twist():
    solver = Solver(["cat", "hat", "hax", "hot"], engine="plain")
    assert twisted(solver, "(c)at") == [("(h)at", ()), ("(h)ax", (("t", "x"),))]
    assert twisted(solver, "unlisted") == twisted(Solver(["pot"], min_length=4), "dot") == []
    with pytest.raises(JabukaError):
        solver.twists("")


@pytest.mark.parametrize("seed", SEEDS)
def test_twists_are_every_choice_of_faces_and_the_judge_allows_each(seed):
    rng = random.Random(seed)
    beans, words = rng.choice(brute.SETS), brute.random_words(rng, 1500, 4)
    solver = Solver(words, bean_set=beans.option, engine="plain", quiet=True)
    for _ in range(10):
        old = brute.random_laid(rng, words, beans)
        choices = [
            ascii_lowercase if bean[0] == "(" else beans.kind_of[bean.strip("[]")].split("/")
            for bean in re.findall(r"\[..\]|\(.\)|.", old)
        ]
        spelled = set(map("".join, product(*choices))) - {brute.Laid(old).word}
        plays = solver.twists(old)
        assert [play.word for play in plays] == sorted(spelled.intersection(words))
        assert all(solver.check(play.laid, "", take=old) for play in plays)


def test_twists_come_in_every_form(jabuka):
    def ask(*options):
        return jabuka("words", "--twists", "dot", *options).out

    assert ask("--list") == "pot\npox\n"
    assert ask("--list", "--pattern", "*x") == "pox\n"
    assert ask("--csv").splitlines()[2] == "take,pox,pox,dot,3,0,6,common,,d>p t>x"
    answer = json.loads(ask("--json", "--limit", 1))
    assert (answer["from"], answer["total"], len(answer["plays"])) == ("dot", 2, 1)
    assert "To see the other 1, use --all." in ask("--limit", 1)


@pytest.mark.parametrize(
    ("command", "adult"), [(["words", "--twists", "set"], "sex"), (["graph", "pens"], "penis")]
)
def test_a_first_screen_brings_up_no_adult_word(jabuka, command, adult):
    def shown(*more):
        return adult in jabuka(*command, "--vocab", "common", *more).out.split()

    assert not shown() and shown("--all") and shown("--offensive")


def test_a_slip_in_a_search_is_told_its_cure(jabuka, tmp_path):
    assert '"*qu*"' in jabuka("words", "--pattern", "qu").err
    assert "--thief-vocab common" in jabuka("stealable", "spotty", "--vocab", "common").err
    beans = tmp_path / "beans.toml"
    beans.write_text(
        'kinds = [{faces = ["t"], count = 1}, {faces = ["e"], count = 1},'
        ' {faces = ["th"], count = 1}]'
    )
    with pytest.raises(JabukaError, match=r"With a double, it is \[th\]e"):
        Solver(["the"], bean_set=beans, engine="plain").twists("the")
