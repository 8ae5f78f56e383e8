"""What only the numba search offers equals the long way round."""

import copy
import json
import pickle
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import brute
import numpy as np
import pytest
from conftest import TOY
from test_search import random_case

from jabuka_solver import JabukaError, LimitError, NotationError, OptionError, Pool, Solver
from jabuka_solver.cli.commands.serve import prepare
from jabuka_solver.hints import counting
from jabuka_solver.index.fast.search import FastSearch
from jabuka_solver.index.kernels import loaded
from jabuka_solver.rules.notation import to_pool
from jabuka_solver.solver import engine_of

TOKENS = [
    *"aonrmsdptuv",
    *("nd", "PU", "Go", "?", "_", "stare", "sa[nd]?", "[OB]", "a?", "?a", "??", "[po][nd]", "A"),
]
ODD_TOKENS = [
    *("th", "[th]", "[n]", "[nd", "nd]", "[]", "[?a]", "[a?]", "[1a]", "[[nd]]", "[n d]", "a1"),
    *("d/p", "a*2", "é", "“a”", "'a'", "a;b", "-", "@", "`", "{", "a{", "\0", "\x0b", "\ud800"),
]


def typed_pool(rng, tokens):
    gaps = [" ", " ", ",", ", ", "\t", "\r\n", "  "]
    parts = [rng.choice(tokens) + rng.choice(gaps) for _ in range(rng.randrange(7))]
    return rng.choice(["", " "]) + "".join(parts) + rng.choice(["", *tokens])


def outcome(work, *arguments):
    try:
        return work(*arguments)
    except JabukaError as error:
        return type(error), str(error)


@pytest.mark.parametrize("seed", range(6))
def test_the_compiled_parser_reads_the_usual_notation_as_the_full_one_does(seed):
    rng, bean_set = random.Random(seed), brute.SETS[seed % 3].option
    engine = engine_of(Solver(TOY, bean_set=bean_set, engine="numba"))
    fast, read = engine.searches.fast_index, 0
    for _ in range(1500):
        text = typed_pool(rng, TOKENS)
        pool = outcome(Pool.parse, text, bean_set)
        found = engine.fast_hints().makeable_typed(f"{text} ", 0, 3)
        assert (found is not None) == isinstance(pool, Pool), text
        if found is not None:
            read += 1
            assert fast.space.scratch.have.tolist() == engine.bean_set.tally(pool.faces)
            assert found.count(0, 10**6) == len(engine.makeable(pool))
    assert read > 20


@pytest.mark.parametrize("seed", range(6))
def test_any_text_gives_the_same_words_or_the_same_error_on_both_searches(seed):
    rng, bean_set = random.Random(seed), brute.SETS[seed % 3].option
    plain, fast = (Solver(TOY, bean_set=bean_set, engine=name) for name in ("plain", "numba"))
    for _ in range(600):
        text, blanks = (
            typed_pool(rng, TOKENS * 4 + ODD_TOKENS),
            rng.choice([0, 0, 0, 0, 1, 7, -1, True]),
        )

        def words(solver, text=text, blanks=blanks):
            return list(solver.makeable(text, blanks=blanks))

        assert outcome(words, fast) == outcome(words, plain)
        counts = [
            outcome(solver.count_makeable, ["s a d", text, "a nd"]) for solver in (fast, plain)
        ]
        assert list(counts[0]) == list(counts[1])


@pytest.mark.parametrize("seed", range(30))
def test_count_makeable_equals_brute_force(seed):
    words, bean_set, rules, _, _ = random_case(seed)
    rng = random.Random(seed)
    pools = [
        (brute.random_pool(rng, words, bean_set), rng.choice([0, 0, 0, 1, 3])) for _ in range(8)
    ]
    expected = [len(brute.plays(words, bean_set, pool, blanks=n, **rules)) for pool, n in pools]
    texts = [" ".join([*pool, *"?" * blanks]) for pool, blanks in pools]
    for engine in ("plain", "numba"):
        solver = Solver(words, bean_set=bean_set.option, engine=engine, **rules)
        assert solver.count_makeable(texts).tolist() == expected


def test_a_small_pool_finds_a_family_of_more_than_eight_words():
    words = [a + b + c for a in "cnu" for b in "emw" for c in "dp"]
    solver = Solver(words, engine="numba")
    assert list(solver.makeable("c e d s")) == words
    assert solver.count_makeable(["c e d s", "c e"]).tolist() == [18, 0]


@pytest.mark.parametrize("engine", ["plain", "numba"])
def test_count_makeable_takes_every_form_of_pool_and_of_list(engine, monkeypatch):
    monkeypatch.setattr(counting, "POOLS_AT_ONCE", 3)
    solver = Solver(TOY, engine=engine)
    pools = ["s a nd", "", ["s", "a", "d"], Pool.parse("s a ?"), "d/p a s", "random", "à n d"] * 3
    expected = [len(solver.makeable(pool)) for pool in pools]
    assert len(set(expected)) > 2
    for given in (pools, tuple(pools), iter(pools)):
        counts = solver.count_makeable(given)
        assert (counts.dtype, counts.tolist()) == (np.int64, expected)
    assert solver.count_makeable(np.array(["s a nd", "t"])).tolist() == [2, 0]
    assert (solver.count_makeable([]).shape, solver.count_makeable([]).dtype) == ((0,), np.int64)


@pytest.mark.parametrize(
    ("pools", "error", "message"),
    [
        ("s a nd", OptionError, "a list of pools"),
        ({"one": "s a nd"}, OptionError, "a list of pools"),
        (None, OptionError, "a list of pools"),
        (["a"] * 5000 + ["th"], NotationError, 'pool 5000, counting from 0: "th" is not a double'),
        (["a", float("nan")], NotationError, "pool 1, .* a value is missing"),
        (["a " * 1001], LimitError, "1,000 beans"),
        (["?" * 9], LimitError, "9 blanks"),
    ],
)
def test_count_makeable_names_the_pool_that_is_wrong(pools, error, message):
    with pytest.raises(error, match=message):
        Solver(TOY, engine="numba").count_makeable(pools)


def test_a_batch_of_counts_parses_and_searches_in_compiled_code(monkeypatch):
    pools = ["s a nd", "th", "RANDOM", "d/p a s", "?" * 8, ""]
    expected = json.dumps(list(Solver(TOY, engine="plain").batch(pools, count=True, blanks=1)))
    counted, count = [], FastSearch.count_makeable

    def spy(self, texts, shortest):
        counted.extend(texts)
        return count(self, texts, shortest)

    monkeypatch.setattr(FastSearch, "count_makeable", spy)
    assert (
        json.dumps(list(Solver(TOY, engine="numba").batch(pools, count=True, blanks=1))) == expected
    )
    assert counted[-4:] == ["s a nd ?", "r a n d o m ?", "d a s ?", "?"]


def as_rows(plays):
    return [play.to_dict() for play in plays]


@pytest.mark.parametrize("seed", range(120))
def test_the_best_plays_are_the_first_of_all_plays(seed):
    words, bean_set, rules, pool, position = random_case(seed)
    rng = random.Random(seed)
    position |= {
        "action": rng.choice([None, None, None, "make", ["take", "extend"]]),
        "max_length": rng.choice([None, None, 4, 6]),
        "add": rng.choice([None, None, 0, 1, 2]),
        "pattern": rng.choice([None, None, None, "*o*"]),
    }
    plain = Solver(words, bean_set=bean_set.option, engine="plain", **rules)
    fast = Solver(words, bean_set=bean_set.option, engine="numba", **rules)
    every = as_rows(plain.solve(pool, **position))
    for count in (0, 1, 2, 7, 30, 200, 201):
        assert as_rows(fast.solve(pool, **position)[:count]) == every[:count]


@pytest.mark.parametrize("seed", range(12))
def test_the_best_plays_follow_the_vocabularies_of_the_bundled_list(seed):
    rng, solver = random.Random(seed), Solver(vocab="full", engine="numba")
    bean_set = engine_of(solver).bean_set
    bag = [kind.faces[0] for kind in bean_set.kinds for _ in range(kind.in_bag)]
    pool = to_pool(rng.sample(bag, rng.choice([4, 9, 20, 50])), bean_set, seed % 3)
    laid = rng.sample(["po[nd]", "stare", "tears", "c(a)t", "[go]ld", "ring", "si[ng]", "one"], 6)
    every, best = (solver.solve(pool, theirs=laid[:4], mine=laid[2:]) for _ in range(2))
    assert len(every) > 0  # Once they are counted, all have been searched for.
    assert as_rows(best[:150]) == as_rows(every[:150])


def test_the_best_plays_need_no_search_for_the_rest(monkeypatch):
    solver = Solver(TOY, engine="numba")
    every = list(solver.solve("pondsat?", theirs="dot"))
    plays = solver.solve("pondsat?", theirs="dot")
    with monkeypatch.context() as patch:
        patch.delattr(FastSearch, "tiers")
        assert (plays[0], plays[:5], plays[:2]) == (every[0], every[:5], every[:2])
        plays[:5].clear()
        assert copy.copy(plays)[:5] == every[:5]
    assert plays == every == pickle.loads(pickle.dumps(solver.solve("pondsat?", theirs="dot")))
    with pytest.raises(IndexError):
        solver.solve("")[0]


def test_each_thread_has_a_workspace_of_its_own():
    solver, rng, start = Solver(engine="numba"), random.Random(0), threading.Barrier(4)
    pools = [" ".join(rng.choices("aeistnodlr", k=rng.randrange(5, 20))) for _ in range(300)]

    def answers(_=None):
        return [(len(solver.makeable(pool)), as_rows(solver.solve(pool)[:2])) for pool in pools]

    expected = answers()
    with ThreadPoolExecutor(4, initializer=start.wait) as threads:
        assert list(threads.map(answers, range(4))) == [expected] * 4


def test_a_server_loads_its_kernels_before_the_first_question():
    solver = Solver(TOY, engine="numba")
    prepare(solver)
    assert {"hint_kernels", "play_kernels", "best_kernels", "row_kernels"} <= loaded
    assert solver.solve("s a nd")[0].word == "sand" and len(solver.solve("s a nd")) == 2
    assert "ponds" in solver.graph("pond")


def test_reading_ever_more_of_the_best_plays_takes_few_searches(monkeypatch):
    asked, best_plays = [], FastSearch.best_plays

    def spy(self, pool, blanks, targets, count):
        asked.append(count)
        return best_plays(self, pool, blanks, targets, count)

    monkeypatch.setattr(FastSearch, "best_plays", spy)
    plays = Solver(engine="numba").solve("s t a r e nd o")
    assert [len(plays[:count]) for count in range(100)] == list(range(100))
    assert asked == [1, 2, 4, 8, 16, 32, 64, 128]
