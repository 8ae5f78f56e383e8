import os
import random
import subprocess
import sys
from itertools import groupby
from string import ascii_lowercase

import pytest

from jabuka_solver import LaidWord, LimitError, Pool, Position, Solver, limits
from jabuka_solver.advice import choosing, risk
from jabuka_solver.hints import ranking
from jabuka_solver.hints.difficulty import difficulty_of
from jabuka_solver.hints.engine import Engine
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.index import plain
from jabuka_solver.index.format import Index
from jabuka_solver.rules.odds import flip_chance
from jabuka_solver.rules.play import Play
from jabuka_solver.solver import engine_of


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


@pytest.fixture(scope="module")
def bag(solver):
    return [kind.faces[0] for kind in engine_of(solver).bean_set.kinds for _ in range(kind.in_bag)]


@pytest.fixture(scope="module")
def of_blanks(solver):
    words = [word for word in engine_of(solver).vocabulary("common").words() if len(word) == 3]
    return [LaidWord(tuple(word), range(3)) for word in words[:200]]


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(None) or real(*args))
    return calls


def draw(seed, solver, bag, sizes=(2, 6, 15, 40), **options):
    rng, engine = random.Random(seed), engine_of(solver)
    words = []
    for word in rng.sample([w for w in engine.vocabulary("common").words() if len(w) < 6], 4):
        faces = rng.choice(list(engine.bean_set.ways(word)))
        blanks = [i for i, face in enumerate(faces) if len(face) == 1 and rng.random() < 0.25]
        words.append(LaidWord(faces, blanks))
    pool = rng.sample(bag * 2, rng.choice(sizes))
    return Position.parse(pool, theirs=words[:2], mine=words[2:], **options)


def test_the_best_plays_of_the_worst_position_cost_no_work_for_each_play(
    solver, bag, of_blanks, monkeypatch
):
    rows_read = counting(monkeypatch, Index, "word_id")
    plays_made = counting(monkeypatch, Play, "__init__")
    plays = solver.solve(bag * 10, blanks=8, theirs=of_blanks, max_length=8)
    assert len(plays) > 5_000_000 and plays[0] == plays[:3][0] and plays[0].swing == 11
    assert len(rows_read) < 1_000 and len(plays_made) < 2_000


@pytest.mark.parametrize("seed", range(8))
def test_merged_ranks_equal_listed_ranks(seed, solver, bag, monkeypatch):
    position = draw(seed, solver, bag, (6, 9), blanks=1)
    listed = list(solver.solve(position))
    monkeypatch.setattr(ranking, "_MOST_LISTED", 0)
    monkeypatch.setattr(ranking, "_IDS_AT_ONCE", 300)
    merged = solver.solve(position)
    assert list(merged) == listed and merged[3::7] == listed[3::7]


@pytest.mark.parametrize("ends_only", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_the_pattern_for_extensions_equals_the_plain_test(seed, ends_only, bag, monkeypatch):
    solver = Solver(engine="plain", ends_only=ends_only)
    position, found = draw(seed, solver, bag, (40,), blanks=2), []
    for many in (0, 10**9):
        monkeypatch.setattr(plain, "_MANY_WORDS", many)
        found.append([(p.word, p.source) for p in solver.solve(position, action="extend")])
    assert found[0] == found[1] != []


def plain_near(engine, position, reach):
    search, pool, best = engine.volunteering(reach.vocab), Pool(position.pool), {}
    for target in position.targets(0):
        easy = reach.filters(target.action, engine.rules.min_length)
        now = engine.find(search, target, pool, easy._replace(add=None))
        open_now = {i for tier in now.tiers for i in tier.words.ids(0, engine.lexicon.size)}
        for face in (kind.faces[0] for kind in engine.bean_set.kinds):
            plays = engine.ranked([engine.find(search, target, Pool((*pool.faces, face)), easy)])
            new = [play for play in plays if engine.lexicon.find(play.word) not in open_now]
            best.setdefault(face, []).extend(
                p for p in new[:200] if reach.holds(p, engine.lexicon, 3)
            )
    return {
        face: max(plays, key=lambda play: play.swing - difficulty_of(play, engine.lexicon) / 4)
        for face, plays in best.items()
        if plays and flip_chance(face, position, engine.bean_set)
    }


@pytest.mark.parametrize("seed", range(9))
def test_near_equals_its_plain_twin(seed, solver, bag, engine):
    position, reach = draw(seed, solver, bag, (2, 6, 20), face_down=9), [None, "club"][seed % 2]
    expected = plain_near(engine_of(solver), position, REACHES[reach or "family"])
    assert Solver(engine=engine).near(position, reach=reach) == expected


def test_near_does_not_search_for_beans_that_the_pool_has_enough_of(solver, bag, monkeypatch):
    searches = counting(monkeypatch, Engine, "find")
    assert solver.near(bag * 10, theirs=["cat", "dog"]) == {} and not searches


def test_final_advice_reads_only_the_easiest_of_equal_plays(solver, bag, of_blanks, monkeypatch):
    ties_broken = counting(monkeypatch, choosing, "word_dice")
    tips = solver.advise(bag * 10, blanks=8, theirs=of_blanks).tips
    assert len(tips) == 10 and len(ties_broken) < 60_000  # of half a million


@pytest.mark.parametrize("seed", range(6))
def test_equal_final_tips_are_the_easiest(seed, solver, bag):
    position, lexicon = draw(seed, solver, bag, (9, 15), face_down=0), engine_of(solver).lexicon

    def first_level(limit):
        tips = solver.advise(position, limit=limit).tips
        _, level = next(groupby(tips, lambda tip: tip.gain))
        return sorted(difficulty_of(tip.play, lexicon) for tip in level)

    assert first_level(10) == first_level(None)[:10]


def test_a_sort_by_safety_is_refused_if_too_many_plays_are_left_to_weigh(
    solver, jabuka, monkeypatch
):
    plays = solver.solve("p o n d nd s e", max_length=4)
    expected = [each.play for each in solver.safest(plays)]
    monkeypatch.setattr(risk, "_PATIENCE", 25)
    assert [each.play for each in solver.safest(plays)] == expected
    monkeypatch.setattr(limits, "SAFE_SORT_PLAYS", 50)
    weighed = counting(monkeypatch, Play, "every_way")
    with pytest.raises(LimitError, match="50 plays"):
        next(solver.safest(plays))
    assert len(weighed) < 5
    ran = jabuka("solve", "pond", "nd", "s", "e", "--max-length", 4, "--sort", "safe", "--json")
    assert (ran.status, ran.out) == (2, "")
    assert next(solver.safest(solver.solve("p o n d nd s e"), their_blanks=0)).net > 0


def test_a_sort_by_safety_goes_on_through_a_long_run_of_unsafe_plays(solver, monkeypatch):
    monkeypatch.setattr(limits, "SAFE_SORT_PLAYS", 50)
    plays = solver.solve("aeiostrnld" * 3, max_length=4)
    weighed = counting(monkeypatch, Play, "every_way")
    assert next(solver.safest(plays)).play in plays and len(weighed) > 1000


def bean_set_with(doubles, folder):
    pairs = [a + b for a in ascii_lowercase for b in ascii_lowercase]
    faces = [*ascii_lowercase, *random.Random(1).sample(pairs, doubles)]
    kinds = ", ".join(f'{{faces = ["{face}"], count = 1}}' for face in faces)
    (folder / "set.toml").write_text(f"kinds = [{kinds}]")
    return folder / "set.toml", faces


def test_a_set_of_every_double_is_refused_for_the_bundled_list(jabuka, tmp_path):
    ran = jabuka("solve", "cat", "--set", bean_set_with(676, tmp_path)[0])
    assert ran.status == 2 and "250,000 different choices of double beans" in ran.err


def test_both_searches_agree_on_a_set_of_hundreds_of_doubles(solver, tmp_path):
    rng, (path, faces) = random.Random(2), bean_set_with(400, tmp_path)
    words = rng.sample(engine_of(solver).vocabulary("common").words(), 1500)
    solvers = [Solver(words, bean_set=path, engine=engine) for engine in ("plain", "numba")]
    for size in (60, 200, 426):
        table = {"theirs": ["(a)(b)e"], "mine": ["ins"], "blanks": size % 3}
        pool = rng.sample(faces, size)
        plays, twin = (each.solve(pool, **table) for each in solvers)
        assert plays == twin and any(play.beans < len(play.word) for play in plays)


@pytest.mark.process
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("fault", ["full", "closed"])
def test_a_note_that_cannot_be_written_does_not_cost_the_answer(fault, tmp_path):
    (tmp_path / "words.txt").write_text(f"cat\n{fault}\n")  # A new list gets a note.
    close = "sys.stderr.close()" if fault == "closed" else "pass"
    solve = "print(*Solver(sys.argv[1], engine='plain').makeable('cat'))"
    script = f"import sys; from jabuka_solver import Solver; {close}; {solve}"
    with open("/dev/full", "w") as full:
        ran = subprocess.run(
            [sys.executable, "-c", script, tmp_path / "words.txt"],
            stdout=subprocess.PIPE,
            stderr=full,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
        )
    # Python itself ends with 120 if it cannot flush standard error.
    assert (ran.returncode, ran.stdout) == (120 if fault == "full" else 0, b"cat\n")
