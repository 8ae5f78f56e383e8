"""The numba search, the plain search, brute force and the judge all agree."""

import json
import random
from collections import Counter
from itertools import combinations, permutations

import brute
import pytest
from conftest import DATA

from jabuka_solver import LaidWord, Solver


def random_case(seed):
    rng = random.Random(seed)
    bean_set, words = brute.SETS[seed % 3], brute.random_words(rng, 90)
    rules = {
        "ends_only": rng.random() < 0.3,
        "no_plurals": rng.random() < 0.3,
        "min_length": rng.choice([3, 3, 3, 5]),
    }
    position = {
        "blanks": rng.choice([0, 0, 1, 2, 3, 4]),
        "theirs": [brute.random_laid(rng, words, bean_set) for _ in range(2)],
        "mine": [brute.random_laid(rng, words, bean_set) for _ in range(2)],
    }
    pool = brute.random_pool(rng, words, bean_set)
    if rules["no_plurals"]:  # Random words are seldom plurals, and the rule would bar nothing.
        olds = [brute.Laid(old).word for old in position["theirs"] + position["mine"]]
        words = sorted({*words, *(old + ending for old in olds for ending in ("s", "es"))})
        pool += [face for face in "es" if face in bean_set.kind_of]
    return words, bean_set, rules, pool, position


@pytest.mark.parametrize("seed", range(90))
def test_both_searches_equal_brute_force(seed):
    words, bean_set, rules, pool, position = random_case(seed)
    expected = brute.plays(words, bean_set, pool, **position, **rules)
    makes = sorted((play[2] for play in expected if play[0] == "make"), key=lambda w: (len(w), w))
    for engine in ("plain", "numba"):
        solver = Solver(words, bean_set=bean_set.option, engine=engine, **rules)
        plays = solver.solve(pool, **position)
        assert brute.summary(plays) == expected
        assert len(plays) == len(expected)
        assert list(solver.makeable(pool, blanks=position["blanks"])) == makes


@pytest.mark.parametrize("seed", range(100, 160))
def test_the_judge_accepts_exactly_the_plays_listed(seed):
    words, bean_set, rules, pool, position = random_case(seed)
    solver = Solver(words, bean_set=bean_set.option, engine="numba", **rules)
    listed = {
        (play.action, play.to_dict()["from"], play.word): play
        for play in solver.solve(pool, **position)
    }
    sources = [("make", None)] + [("take", old) for old in position["theirs"]]
    for action, old in sources + [("extend", old) for old in position["mine"]]:
        given = {"blanks": position["blanks"]} | ({action: old} if old else {})
        for word in words:
            verdict, play = solver.check(word, pool, **given), listed.get((action, old, word))
            assert verdict.legal == (play is not None), verdict
            if play:
                assert solver.check(play.laid, pool, **given).legal
                assert solver.check(verdict.laid, pool, **given).legal
                assert (len(verdict.laid), verdict.added.count("?")) == (play.beans, play.blanks)
                assert len(verdict.twists) == len(play.twists)
                assert LaidWord.parse(str(play.laid), bean_set.option) == play.laid


def fewest_twists(play, pool, bean_set):
    """Try every way to put the beans in the places."""
    old = brute.Laid(str(play.source or ""))
    beans = [*old.lettered, *pool]
    fewest = 99
    for faces in (way for way in brute.ways(play.word, bean_set) if len(way) == play.beans):
        for lettered in brute.with_blanks(faces, range(len(faces)), len(play.laid.blanks)):
            for chosen in combinations(
                beans[len(old.lettered) :], len(lettered) - len(old.lettered)
            ):
                used = [*old.lettered, *chosen]
                if brute.kinds(used, bean_set) == brute.kinds(lettered, bean_set):
                    fewest = min(fewest, (Counter(used) - Counter(lettered)).total())
    return fewest


@pytest.mark.parametrize("seed", range(200, 240))
def test_added_beans_and_the_fewest_twists_give_the_laid_word(seed):
    words, bean_set, rules, pool, position = random_case(seed)
    for play in Solver(words, bean_set=bean_set.option, engine="numba", **rules).solve(
        pool, **position
    ):
        added = Counter(play.added)
        assert added.pop("?", 0) == play.blanks
        assert added <= Counter(pool)
        showing = added + Counter(play.source.lettered if play.source else ())
        showing.subtract(old for old, _ in play.twists)
        showing.update(new for _, new in play.twists)
        assert showing == Counter(play.laid.lettered)
        assert all(bean_set.kind_of[old] == bean_set.kind_of[new] for old, new in play.twists)
        if play.action != "extend":
            assert len(play.twists) == fewest_twists(play, pool, bean_set)


@pytest.mark.parametrize("seed", range(300, 315))
def test_filters_keep_a_subset_of_the_plays(seed, engine):
    words, bean_set, _, pool, position = random_case(seed)
    solver = Solver(words, bean_set=bean_set.option, engine=engine)
    every = list(solver.solve(pool, **position))
    for add, longest, action in [(0, 9, "take"), (1, 5, "extend"), (2, 6, "take"), (1, 4, "make")]:
        assert solver.solve(pool, **position, add=add, max_length=longest, action=action) == [
            play
            for play in every
            if play.action == action and len(play.word) <= longest
            if action == "make" or len(play.added) <= add
        ]


@pytest.mark.parametrize("seed", range(12))
def test_the_searches_agree_across_many_lanes_of_the_bundled_list(seed):
    rng, bean_set = random.Random(seed), brute.SETS[0]
    bag = brute.random_bag(rng, bean_set)
    pool, blanks = rng.sample(bag, [5, 9, 15, 50][seed % 4]), [0, 1, 2, 5][seed // 3]
    position = {"theirs": "(s)a[nd] [go]at", "mine": "t[op] ra(t)", "blanks": blanks}
    plain, fast = Solver(engine="plain"), Solver(engine="numba")
    assert list(plain.makeable(pool, blanks=blanks)) == list(fast.makeable(pool, blanks=blanks))
    slow, quick = plain.solve(pool, **position), fast.solve(pool, **position)
    assert len(slow) == len(quick)
    assert slow[::97] == quick[::97]


def test_the_longest_words_and_the_most_blanks(engine):
    words = ["a" * 64, "a" * 56 + "bcdefghi", "z" * 64]
    solver = Solver(words, engine=engine)
    assert list(solver.makeable("a" * 56, blanks=8)) == words[:2]
    assert [play.word for play in solver.solve(theirs="(q)" * 64)] == words


def test_every_order_of_one_set_of_letters_is_found(engine):
    words = sorted(map("".join, permutations("aifkos")))  # more than one vector of rows
    assert list(Solver(words, engine=engine).makeable("aifkos")) == words


@pytest.fixture(scope="module", params=["plain", "numba"])
def enable_solver(enable, request):
    return Solver(enable, engine=request.param)


@pytest.mark.parametrize("known", json.loads((DATA / "enable-counts.json").read_text()))
def test_known_counts_on_enable(enable_solver, known):
    plays = list(enable_solver.solve(known["beans"], theirs=known["theirs"], mine=known["mine"]))
    counts = Counter(play.action for play in plays)
    assert counts == Counter({action: known[action] for action in ("make", "take", "extend")})
    assert sum(play.swing for play in plays) == known["swing_sum"]
    assert sum(play.blanks for play in plays) == known["blanks_sum"]
