"""The shortcuts that choose a few hints from very many plays, each against its plain twin."""

import random

import pytest

from jabuka_solver import LaidWord, Position, Solver
from jabuka_solver.hints.filters import Filters
from jabuka_solver.hints.ranking import Ranking
from jabuka_solver.hints.results import Plays
from jabuka_solver.rules.house import HouseRules
from jabuka_solver.solver import engine_of, solver_for

SEEDS = range(12)


@pytest.fixture(scope="module", params=["plain", "numba"])
def solver(request):
    return Solver(vocab="full", engine=request.param)


def draw(rng, solver, beans):
    engine = engine_of(solver)
    short_words = [word for word in engine.vocabulary("common").words() if len(word) < 6]
    words = []
    for word in rng.sample(short_words, 2):
        faces = rng.choice(list(engine.bean_set.ways(word)))
        blanks = [i for i, face in enumerate(faces) if len(face) == 1 and rng.random() < 0.2]
        words.append(LaidWord(faces, blanks))
    bag = [kind.faces[0] for kind in engine.bean_set.kinds for _ in range(kind.in_bag)]
    pool = rng.sample(bag, beans)
    return Position.parse(pool, theirs=words[:1], mine=words[1:], blanks=rng.choice([0, 0, 1]))


def ranking_of(solver, position, targets, filters):
    engine = engine_of(solver)
    search, pool = engine.search("full"), position.pool_for(0)
    found = [engine.find(search, target, pool, filters) for target in targets]
    return Ranking(found, engine.lexicon)


@pytest.mark.parametrize("seed", SEEDS)
def test_ranks_past_the_longest_word_hold_no_play(seed, solver, monkeypatch):
    position = draw(random.Random(seed), solver, 50)
    trimmed, whole = (ranking_of(solver, position, position.targets(0), Filters()) for _ in "ab")
    ranks = trimmed.count_ranks()
    monkeypatch.setattr(whole, "_up_to_longest", lambda words, lengths: lengths)
    assert ranks < whole.count_ranks()
    assert sum(map(trimmed.size, range(ranks))) == whole.total
    assert Plays(trimmed)[:300] == Plays(whole)[:300]


@pytest.mark.parametrize("seed", SEEDS)
def test_plays_that_are_read_one_by_one_are_all_of_the_plays(seed, solver):
    position = draw(random.Random(seed), solver, seed // 2)
    every = Solver(vocab="full", engine="plain").solve(position, max_length=6)[:10_000]
    assert list(iter(solver.solve(position, max_length=6))) == every
    assert bool(solver.solve(position, max_length=6)) == bool(every)


def test_no_play_is_false_and_has_no_first(solver):
    assert not solver.solve("x")
    assert next(iter(solver.solve("x")), None) is None


def test_a_word_that_was_met_before_follows_its_new_past_filters_and_rules(engine):
    solver = Solver(["cat", "act", "cats", "casts"], engine=engine)
    position = Position.parse("s s", theirs="cat")
    [word] = position.words

    def takes(asked, position=position, **filters):
        return {play.word for play in asked.solve(position, action="take", **filters)[:9]}

    assert takes(solver) == {"act", "cats", "casts"}
    assert takes(solver, add=1) == takes(solver, max_length=4) == {"act", "cats"}
    was_act = position._replace(words=(word._replace(past=("act",)),))
    assert takes(solver, was_act) == {"cats", "casts"}
    usual = engine_of(solver)
    strict = solver_for(usual.sharing_index(usual.bean_set, HouseRules(no_plurals=True)))
    assert takes(strict) == {"act", "casts"}
