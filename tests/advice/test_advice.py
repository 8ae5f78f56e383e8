"""Quick advice, the exact ending, and the nodes behind them, against brute force and by eye."""

import json
import math
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import combinations, pairwise

import brute
import pytest
from conftest import DATA, TOY

from jabuka_solver import LaidWord, LimitError, OptionError, Position, Solver, TableWord
from jabuka_solver.game import ROBOTS, Game, IllegalMove, Turn, play_out, save, simulate
from jabuka_solver.index import nodes
from jabuka_solver.solver import engine_of

TOY_LIST = ("--words", DATA / "toy.txt")
# The most letters of a make, beans added, beans twisted, and letters of a word that is rearranged
LIMITS = {
    "child": (5, 1, 1, 6),
    "family": (8, 2, 2, 9),
    "club": (12, 3, 4, 64),
    "perfect": (64, 64, 64, 64),
}


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def table(pool, words, sides=2, blanks=0, face_down=0):
    laid = tuple(TableWord(LaidWord.parse(text), owner) for text, owner in words)
    names = ("Ann", "Bo", "Cy", "Di")[:sides]
    return Position(names, tuple(pool.split()), laid, (blanks,) * sides, face_down)


def within_reach(reach, old, faces, bean_set):
    letters, add, twists, rearranged = LIMITS[reach]
    if old is None:
        return len("".join(faces)) <= letters
    twisted = (Counter(old.lettered) - Counter(faces)).total()
    in_order = any(
        all(
            len(new) == 1 if bean in old.blanks else bean_set.kind(new) == bean_set.kind(face)
            for bean, (face, new) in enumerate(zip(old.faces, kept, strict=True))
        )
        for kept in combinations(faces, len(old))
    )
    short = len("".join(faces)) <= rearranged
    return len(faces) - len(old) <= add and twisted <= twists and (in_order or short)


def every_play(solver, words, position, side, reach):
    """By the judge alone: for each play within reach, the most beans of any way to lay it."""
    bean_set, best = engine_of(solver).bean_set, {}
    olds = [("make", None), *(("extend" if w.owner == side else "take", w) for w in position.words)]
    held = position.blanks[side]
    for action, old in olds:
        on = {action: old.laid} if old else {}
        for word in set(words) - set(old.past if old else ()):
            if not solver.check(word, position.pool, blanks=held, **on):
                continue
            for faces in bean_set.ways(word):
                within = within_reach(reach, old and old.laid, faces, bean_set)
                layings = (LaidWord(faces, places) for places in blank_places(faces, old, held))
                if within and any(
                    solver.check(laid, position.pool, blanks=held, **on) for laid in layings
                ):
                    key = action, old and old.laid, word
                    best[key] = max(best.get(key, 0), len(faces))
    return best


def blank_places(faces, old, held):
    singles = [place for place, face in enumerate(faces) if len(face) == 1]
    fewest = len(old.laid.blanks) if old else 0
    for count in range(fewest, fewest + held + 1):
        yield from combinations(singles, count)


def small_case(seed):
    rng, bean_set = random.Random(seed), brute.SETS[seed % 3]
    words = brute.random_words(rng, 50, longest=7)
    words += [word + "s" for word in words[:10]]
    rules = {
        "ends_only": seed % 5 == 0,
        "no_plurals": seed % 4 == 0,
        "min_length": 3 + seed % 7 // 6,
    }
    solver = Solver(words, bean_set=bean_set.option, engine="plain", **rules)
    laid = tuple(
        TableWord(
            LaidWord.parse(brute.random_laid(rng, words, bean_set), bean_set.option),
            owner,
            tuple(rng.sample(words, 4)),
        )
        for owner in (0, 1, 2)
    )
    pool = tuple(brute.random_pool(rng, words, bean_set, 8))
    blanks = seed % 2, seed // 2 % 2, 0
    return solver, words, Position(("a", "b", "c"), pool, laid, blanks, face_down=20)


@pytest.mark.parametrize("seed", range(36))
def test_the_tips_are_exactly_the_plays_within_reach_and_each_names_its_worst_take(seed):
    solver, words, position = small_case(seed)
    reach, their_reach = random.Random(seed).choices(list(LIMITS), k=2)
    tips = solver.advise(position, reach=reach, their_reach=their_reach, limit=None).tips
    found = [(tip.play.action, tip.play.source, tip.play.word) for tip in tips]
    assert Counter(found) == Counter(every_play(solver, words, position, 0, reach).keys())
    assert [tip.gain for tip in tips] == sorted((tip.gain for tip in tips), reverse=True)
    for tip in tips[:6]:
        play = tip.play
        old = {play.action: play.source} if play.source else {}
        verdict = solver.check(play.laid, position.pool, blanks=play.blanks, **old)
        assert verdict and (verdict.added, verdict.twists) == (play.added, play.twists)
        twisted = Counter(play.source.lettered if play.source else ()) - Counter(play.laid.lettered)
        assert twisted.total() <= LIMITS[reach][2]
        after = position.after(0, play)
        only_it = after._replace(words=after.words[-1:], blanks=(0, max(after.blanks[1:]), 0))
        replies = every_play(solver, words, only_it, 1, their_reach)
        takes = [beans for (action, _, _), beans in replies.items() if action == "take"]
        assert (tip.threat and tip.threat.beans) == max(takes, default=None)
        assert solver.risk(play, position, their_reach=their_reach).takes == len(takes)
        if tip.threat:
            assert only_it.after(1, tip.threat).scores[0] == 0


@pytest.mark.parametrize("seed", range(24))
def test_a_turn_lists_the_plays_within_a_reach(seed):
    solver, _, position = small_case(seed)
    turn, bean_set = Turn(solver, position), engine_of(solver).bean_set
    for reach, (_, add, *_) in LIMITS.items():
        every = turn.plays(add=add)
        held = [
            play for play in every if within_reach(reach, play.source, play.laid.faces, bean_set)
        ]
        plays = turn.plays(reach=reach)
        assert (plays[:1], list(plays), len(plays)) == (held[:1], held, len(held))


def test_a_child_is_told_only_words_that_a_child_knows(solver):
    def words(reach):
        tips = solver.advise("t a c i t", reach=reach, limit=None).tips
        turn = Turn(solver, Position.parse("t a c i t"))
        assert {play.word for play in turn.plays(reach=reach)} == {tip.play.word for tip in tips}
        return {tip.play.word for tip in tips}

    assert {"cat", "tacit"} <= words("family") and {"cat", "tacit"} & words("child") == {"cat"}
    assert Solver(["tacit"]).advise("t a c i t", reach="child").tips  # A short list is theirs.


def test_a_threat_costs_as_much_as_they_are_likely_to_find_it():
    def gain(take, their_reach):
        ask = {"max_length": 4, "their_blanks": 0, "their_reach": their_reach, "face_down": 20}
        [tip] = Solver(["pond", take], engine="plain").advise("p o n d s", **ask).tips
        assert tip.threat.word == take
        return tip.gain

    assert gain("ponds", "child") > gain("ponds", "family")
    assert gain("sudop", "family") > gain("ponds", "family")
    assert gain("sudop", "perfect") == gain("ponds", "perfect")


@pytest.mark.parametrize("seed", range(12))
def test_a_few_tips_are_the_best_of_them_all(seed):
    solver, _, position = small_case(seed)
    every = solver.advise(position, limit=None).tips
    assert [tip.gain for tip in solver.advise(position, limit=3).tips] == [
        tip.gain for tip in every[:3]
    ]


@pytest.mark.parametrize("seed", range(24))
def test_after_the_final_flip_each_chance_is_what_the_referee_makes_of_it(seed):
    solver, words, position = small_case(seed)
    position = position._replace(face_down=0)
    advice = solver.advise(position, limit=None)
    assert {(t.play.action, t.play.source, t.play.word): t.play.beans for t in advice.tips} == (
        every_play(solver, words, position, 0, "family")
    )
    for tip in advice.tips:
        game = Game(solver, position=position)
        game.call(0, tip.play)
        leaders = game.winners or tuple(game.tie_beans)
        assert tip.win_chance == (0 in leaders) / len(leaders) and tip.threat is None
        assert tip.owner == game.events[0].owner
    chances = [tip.win_chance for tip in advice.tips]
    assert chances == sorted(chances, reverse=True)
    if 1 in chances:
        assert advice.best is advice.tips[0].play
    elif not any(chances):
        assert advice.best is None


@pytest.mark.parametrize("seed", range(6))
def test_a_nodes_exposure_counts_the_takes_that_six_random_beans_would_open(seed):
    rng, option = random.Random(seed), brute.SETS[seed % 3].option
    words = sorted(set(brute.random_words(rng, 150, longest=6)))
    engine = engine_of(Solver(words, bean_set=option, engine="plain", offensive=True))
    bean_set, built = engine.bean_set, engine.nodes("common")
    ways = {faces: Counter(map(bean_set.kind, faces)) for w in words for faces in bean_set.ways(w)}

    def drawn(kind, held):
        return 1 - (1 - max(0, bean_set.bag[kind] - held) / sum(bean_set.bag)) ** 6

    levels = set()
    for faces, beans in ways.items():
        anagrams = {"".join(other) for other, its in ways.items() if its == beans}
        exposure = min(2, len(anagrams) - 1)
        for added in {
            tuple(sorted((its - beans).elements())) for its in ways.values() if its > beans
        }:
            if len(added) == 1 or (len(added) == 2 and added[0] != added[1]):
                exposure += math.prod(drawn(kind, beans[kind]) for kind in added)
            elif len(added) == 2:
                exposure += (
                    drawn(added[0], beans[added[0]]) * drawn(added[0], beans[added[0]] + 1) / 2
                )
        steps = math.log(max(1, exposure / nodes.LEAST_EXPOSURE), nodes.LEVEL_RATIO)
        levels.add(level := built.exposure(0)[built.find(faces)])
        assert level == (min(int(steps) + 1, nodes.LEVELS - 1) if exposure else 0)
    assert len(levels) > 3


def test_it_lays_a_word_with_a_double_when_that_guards_it():
    solver = Solver(["sand", "spank"], engine="plain")
    [tip] = solver.advise("s a n d nd k", max_length=4).tips
    assert (str(tip.play.laid), tip.threat) == ("sa[nd]", None) and "double" in tip.reason
    assert str(solver.solve("s a n d nd k", max_length=4)[0].laid) == "sand"


def test_it_waits_rather_than_lay_a_gift():
    advice = Solver(["pond", "ponder"], engine="plain").advise("p o n d e r", max_length=4)
    [tip] = advice.tips
    assert (advice.best, advice.wait, tip.threat.word) == (None, True, "ponder") and tip.gain < 0
    assert (tip.win_chance, advice.wait_win_chance) == (None, None)


def test_a_threat_is_only_what_their_reach_holds():
    solver = Solver(["pond", "ponder"], engine="plain")
    advice = solver.advise("p o n d e r", max_length=4, their_reach="child")
    assert advice.best.word == "pond" and advice.tips[0].threat is None
    assert solver.advise("p o n d e", their_blanks=1).tips[0].threat.blanks == 1


def test_it_spends_a_blank_only_when_that_pays():
    solver = Solver(["cat", "elephant", "elephants"], engine="plain")
    assert solver.advise("c a ?").best is None
    assert solver.advise("?", theirs="elephant", face_down=8).best.word == "elephants"


def test_it_extends_a_word_that_could_be_taken():
    solver = Solver(["pond", "ponds", "fizz"], engine="plain")
    tip = solver.advise("s f i z z", mine="pond").tips[0]
    assert (tip.play.word, tip.owner) == ("ponds", 0) and tip.reason_code == "saves"


def test_with_three_sides_it_robs_the_leader_and_says_so(jabuka, tmp_path):
    solver = Solver(TOY, engine="plain")
    position = table("s", [("dot", 1), ("cat", 1), ("po[nd]", 2), ("fizz", 0)], sides=3)
    first, *others = solver.advise(position).tips
    assert (first.owner, first.win_chance) == (1, 1)
    # Robbing Cy swings as much, and wins too, but by less.
    assert all(tip.gain < first.gain for tip in others if tip.owner == 2)
    save(Game(solver, position=position), tmp_path / "p.json", position_only=True)
    assert "take Bo's " in jabuka("solve", "--position", tmp_path / "p.json", *TOY_LIST).out


def test_after_the_final_flip_a_small_win_comes_before_a_large_loss():
    solver = Solver(["cats", "frogs"], engine="plain")
    # Ann has 10 and Cy 15. Robbing Bo swings more, but only robbing Cy gets her ahead.
    words = [("everything", 0), ("frog", 1), ("cat", 2), ("nevertheless", 2)]
    position = table("s", words, sides=3)
    tips = solver.advise(position).tips
    assert [(tip.play.word, tip.win_chance) for tip in tips] == [("cats", 1), ("frogs", 0.5)]
    plays = solver.solve(position)
    assert [play.word for play in plays] == ["frogs", "cats"]
    assert [risk.play.word for risk in solver.safest(plays, position)] == ["cats", "frogs"]


def test_a_tie_of_two_comes_before_a_tie_of_three():
    words = [("abcdef", 0), ("cat", 1), ("qqqqqqq", 1), ("qqqqqqqqqq", 2), ("dot", 3)]
    position = table("s", words, sides=4)
    for seed in range(4):
        tips = Solver(["cats", "dots"], engine="plain").advise(position, seed=seed).tips
        assert [(tip.play.word, tip.win_chance) for tip in tips] == [("cats", 0.5), ("dots", 1 / 3)]


def test_of_equal_tips_the_plainest_comes_first(solver):
    assert solver.advise("s", theirs="cat", face_down=0).best.word == "cats"


def test_a_long_shortest_word_stays_within_reach():
    solver = Solver(["streaming", "streamings"], min_length=9, engine="plain")
    assert [tip.play.word for tip in solver.advise("streamings").tips] == ["streaming"]


def test_a_wide_reach_is_advised_where_the_listed_words_have_no_play(jabuka):
    out = jabuka("solve", "z o a", "--reach", "perfect").out
    assert "make zoa" in out or "make azo" in out


def test_waiting_after_the_final_flip_goes_by_what_they_would_find():
    solver = Solver(["cat", "cats", "fizz"], engine="plain")

    def waiting(pool, words, their_reach="perfect"):
        advice = solver.advise(table(pool, words), their_reach=their_reach)
        return advice.wait, advice.wait_win_chance

    assert waiting("q", [("cat", 0)]) == (True, 1)
    assert waiting("q", [("cat", 0), ("dot", 1)]) == (True, 0.5)
    assert waiting("s", [("cat", 0)]) == (False, 0)  # They would take it, so extend it first.
    assert waiting("c a t", [("fizz", 1)]) == (True, 0)  # Making cat would end it, and lose.
    by_reach = [waiting("s", [("cat", 0)], reach)[1] for reach in ("child", "family", "club")]
    assert 0.6 > by_reach[0] > by_reach[1] > by_reach[2] == 0


def test_the_last_screen_marks_what_loses_and_shows_no_risk_and_no_flip(jabuka):
    ask = ("solve", "c a t s", "--theirs", "sad dot", "--face-down", 0, *TOY_LIST)
    for options in ((), ("--risk",), ("--sort", "safe"), ("--all", "--risk")):
        out = jabuka(*ask, *options).out
        assert "risk:" not in out and "safe" not in out and "They can" not in out
        assert 0 < out.index("dot → ") < out.index("lose")
    assert "No flip is left." in jabuka(*ask, "--near").out
    answer = json.loads(jabuka(*ask, "--near", "--sort", "safe", "--json").out)
    wins = [play["wins"] for play in answer["plays"]]
    assert answer["near"] == [] and wins == sorted(wins, reverse=True) and len(set(wins)) == 2


def test_a_word_is_called_safe_only_within_a_reach(jabuka, tmp_path):
    def risk_of(word, *ask):
        lines = jabuka("solve", *ask, "--their-blanks", 0, "--all").out.splitlines()
        return next(b for a, b in pairwise(lines) if f"make {word} " in a)

    assert "worst heroines" in risk_of("heroine", "h e r o i n e s", "--max-length", 7)
    assert "no take within family reach" in risk_of("quickly", "q u i c k l y")
    (tmp_path / "w.txt").write_text("pond\nponders\n")
    said = risk_of("pond", "p o n d e r s", "--words", tmp_path / "w.txt")
    assert "safe" not in said and "no take within family reach" in said
    assert "worst ponders" in risk_of(
        "pond", "p o n d e r s", "--words", tmp_path / "w.txt", "--their-reach", "club", "--risk"
    )


def test_calling_a_word_without_its_last_bean_is_told_so(solver):
    game = Game(solver, position=Position.parse("q", theirs="c[ho]irs"))
    with pytest.raises(IllegalMove, match=r"The bean s of .c\[ho\]irs. would be left over"):
        game.call(0, "choir")
    with pytest.raises(IllegalMove, match="missing"):
        game.call(0, "cat")


def test_an_adult_word_is_legal_and_listed_but_never_brought_up(solver, jabuka):
    assert solver.check("penis") and "penis" in jabuka("solve", "s i n e p", "--all").out
    for options in ((), ("--sort", "safe"), ("--risk",), ("--reach", "perfect")):
        assert "penis" not in jabuka("solve", "i", "--theirs", "pens", "--advise", *options).out
        assert "penis" not in jabuka("solve", "s i n e p", *options).out

    def advised(solver):
        return {tip.play.word for tip in solver.advise("s i n e p", limit=None).tips}

    assert "penis" not in advised(solver) and "spine" in advised(solver)
    assert "penis" in advised(Solver(offensive=True, engine="plain"))
    assert advised(Solver(["penis", "spine"], engine="plain")) == {"spine"}
    assert "penis" in advised(Solver(["spine"], allow=["penis"], engine="plain"))
    only = Solver(["pens", "penis"], engine="plain")
    assert only.advise("p e n s i").tips[0].threat is None and only.near("p e n s") == {}
    turn = Turn(only, Position.parse("i", theirs="pens"))
    assert turn.best().word == "penis" and ROBOTS["greedy"].strategy(turn) is None


def test_openings_are_varied_familiar_and_hard_to_take(solver):
    lexicon, firsts = engine_of(solver).lexicon, Counter()
    for seed in range(40):
        tips = solver.advise(Game(solver, seed=seed).position._replace(blanks=(0, 0))).tips
        firsts[tips[0].play.word] += 1
        assert all(tip.threat is None and tip.play.beans >= 7 for tip in tips)
        assert lexicon.familiarity[lexicon.find(tips[0].play.word)] >= 7
    assert len(firsts) >= 20


def test_robots_vary_their_play(solver):
    report = simulate(solver, ["casual", "casual"], 20, cores=1)
    assert report["most_played"][0]["count"] <= 8


def test_options_narrow_only_the_players_own_reach(jabuka):
    def advice(*options):
        ask = ("solve", "s t a r e l i n", "--theirs", "cat", "--advise", "--json", "--limit", 0)
        return json.loads(jabuka(*ask, "--reach", "perfect", *options).out)["advice"]

    assert {tip["vocab"] for tip in advice("--vocab", "common")} == {"common"}
    short = advice("--max-length", 4, "--vocab", "common")
    assert {len(tip["word"]) for tip in short} <= {3, 4}
    assert any(tip["threat"] and len(tip["threat"]["word"]) > 4 for tip in short)
    [tip] = Solver().advise("heroinsa", their_reach="perfect", max_length=3).tips[:1]
    assert tip.threat == Solver().risk(tip.play, their_reach="perfect").worst
    assert all(len(t["added"]) <= 1 for t in advice("--add", 1, "--action", "take"))


def test_json_gains_advice_and_keeps_its_plays(jabuka, solver):
    ask = ("solve", "s u l", "--theirs", "po[nd]", "--mine", "sad", "--risk", "--json")
    plain, advised = (json.loads(jabuka(*ask, *more).out) for more in ((), ("--advise",)))
    advice = solver.advise("s u l", theirs=["po[nd]"], mine=["sad"])
    assert "advice" not in plain and advised == plain | advice.to_dict()
    assert {"owner", "gain", "threat", "win_chance"} < set(advised["advice"][0])
    assert pickle.loads(pickle.dumps(advice)) == advice
    within = json.loads(jabuka(*ask, "--reach", "child").out)["plays"]
    assert [p["laid"] for p in within] == [p["laid"] for p in plain["plays"]]
    assert sum(p["risk"] for p in within) < sum(p["risk"] for p in plain["plays"])
    rows = jabuka(*ask[:-2], "--advise", "--csv").out.splitlines()
    assert rows[0].endswith("threat,win_chance,reason,wait,reason_code") and len(rows) == 1 + len(
        advice.tips
    )


def test_near_keeps_to_a_reach(solver):
    assert max(len(play.word) for play in solver.near("e l e p h a n", reach="child").values()) == 5
    assert solver.near("e l e p h a n")["t"].word == "elephant"
    assert solver.near(table("c a", [])) == {}


def test_quick_advice_needs_no_numba_even_with_the_numba_search(solver):
    solver.advise("stare")
    program = (
        "import sys; from jabuka_solver import Solver; Solver().advise('stare?', theirs='cat');"
        "sys.exit(sorted({'numpy', 'numba'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


def test_a_strategy_can_follow_the_advice_through_a_game(solver):
    game = Game(solver, seed=4)
    follower = ROBOTS["casual"]._replace(strategy=lambda turn: turn.advise().best)
    play_out(game, [follower, "beginner"])
    assert game.winners == (0,)


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"reach": "adult"}, OptionError, "child, family, club, perfect"),
        ({"their_reach": 3}, OptionError, "their_reach"),
        ({"think": 0.5}, OptionError, "whole number"),
        ({"think": 10**9}, LimitError, "play-outs"),
        ({"face_down": -1}, OptionError, "face_down"),
        ({"their_blanks": 9}, LimitError, "limit of 8"),
        ({"limit": -1}, OptionError, "limit"),
        ({"seed": "x"}, OptionError, "seed"),
        ({"beans": table("a", []), "face_down": 3}, OptionError, "Drop them"),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else "",
)
def test_bad_input_names_its_cause(solver, keywords, error, cause):
    with pytest.raises(error, match=cause):
        solver.advise(**{"beans": "stare"} | keywords)


def test_the_trie_and_bisection_find_the_same_words(solver):
    lexicon, rng = engine_of(solver).lexicon, random.Random(1)
    for word_id in [0, lexicon.size - 1, *rng.sample(range(lexicon.size), 500)]:
        word = lexicon.word(word_id)
        assert lexicon.find(word) == lexicon.find_by_bisection(word) == word_id
        for other in (word + "q", word[::-1], word * 9):
            assert lexicon.find(other) == lexicon.find_by_bisection(other)
