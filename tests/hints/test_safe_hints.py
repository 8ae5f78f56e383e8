import json
import random
from collections import Counter

import brute
import pytest
from conftest import DATA, TOY

from jabuka_solver import Position, Solver
from jabuka_solver.game import Turn


def small_case(seed):
    rng = random.Random(seed)
    bean_set, words = brute.SETS[seed % 3], brute.random_words(rng, 40, longest=6)
    theirs, mine = ([brute.random_laid(rng, words, bean_set)] for _ in range(2))
    return bean_set, words, brute.random_pool(rng, words, bean_set, 8), theirs, mine


@pytest.mark.parametrize("seed", range(18))
def test_risk_equals_brute_force_and_safe_order_follows_it(seed, engine):
    bean_set, words, pool, theirs, mine = small_case(seed)
    solver, blanks = Solver(words, bean_set=bean_set.option, engine=engine), seed % 2
    plays = solver.solve(pool, theirs=theirs, mine=mine, blanks=seed // 9)
    thief = {"their_blanks": blanks, "their_reach": "perfect"}
    safest = list(solver.safest(plays, **thief))
    as_listed = [solver.risk(play, **thief) for play in plays]
    for risk in as_listed + safest:
        play = risk.play
        left = list((Counter(pool) - Counter(play.added)).elements())
        others = set(words) - {play.source.word if play.source else ""}
        replies = [r for r in brute.plays(others, bean_set, left, blanks, [str(play.laid)]) if r[1]]
        assert risk.takes == len(replies)
        worst = [reply for reply in replies if reply[3:] == replies[0][3:]]
        assert brute.summary([risk.worst])[0] in worst if replies else risk.worst is None
        assert risk.net == play.swing - (replies[0][5] if replies else 0)
        old = {play.action: play.source} if play.source else {}
        assert solver.check(play.laid, pool, blanks=play.blanks, **old).legal
    assert [risk.net for risk in safest] == sorted((risk.net for risk in safest), reverse=True)
    backwards = solver.safest(plays[::-1], **thief)
    assert [risk.net for risk in backwards] == [risk.net for risk in safest]
    best = {(r.play.action, r.play.source, r.play.word): r.net for r in safest}
    assert len(best) == len(plays)
    assert all(best[r.play.action, r.play.source, r.play.word] >= r.net for r in as_listed)


def test_safe_order_lays_a_word_with_a_double_when_that_protects_it():
    solver = Solver(["sand", "spank"])
    plays = solver.solve("s a n d nd k", max_length=4)
    assert (str(plays[0].laid), solver.risk(plays[0]).net) == ("sand", -5)
    assert [(str(risk.play.laid), risk.net) for risk in solver.safest(plays)] == [("sa[nd]", 3)]


@pytest.mark.parametrize("seed", range(12))
def test_near_names_exactly_the_beans_that_open_a_play_within_reach(seed, engine):
    bean_set, words, pool, theirs, mine = small_case(seed)

    def playable(faces):
        return {play[:3]: play for play in brute.plays(words, bean_set, faces, 0, theirs, mine)}

    def easy(play):
        old = {laid: len(brute.Laid(laid).faces) for laid in theirs + mine}
        return play[1] is None or play[3] - old[play[1]] <= 2

    solver = Solver(words, bean_set=bean_set.option, engine=engine)
    near = solver.near(pool, theirs=theirs, mine=mine)
    table = Position.parse(pool, theirs=theirs, mine=mine, bean_set=bean_set.option)
    shown = [*table.pool, *(face for word in table.words for face in word.laid.lettered)]
    left = {
        kind["faces"][0]: kind["count"] - sum(face in kind["faces"] for face in shown)
        for kind in solver.beans()
    }
    assert [left[face] for face in near] == sorted((left[face] for face in near), reverse=True)
    now = playable(pool)
    for face in bean_set.first_faces:
        opened = [p for key, p in playable([*pool, face]).items() if key not in now and easy(p)]
        assert (face in near) == (bool(opened) and left[face] > 0)
        assert face not in near or brute.summary([near[face]])[0] in opened


def test_the_commands_show_risk_and_the_next_flip(jabuka):
    toy = ("--words", DATA / "toy.txt")
    ask = ("solve", "p o n d s", "--max-length", 4, "--risk", *toy)
    assert json.loads(jabuka(*ask, "--json").out)["plays"][0]["risk"] == 2
    ask += ("--their-blanks", 0)
    first = json.loads(jabuka(*ask, "--json").out)["plays"][0]
    assert [first[key] for key in ("word", "risk", "worst", "net")] == ["pond", 1, "ponds", -5]
    assert "1 common word could take it; worst ponds -9, net -5" in jabuka(*ask, "--all").out
    near = json.loads(jabuka("solve", "p o n", "--near", "--json", *toy).out)["near"]
    assert {("d", "pond"), ("a", "and")} < {(play["bean"], play["word"]) for play in near}
    assert list(Solver(TOY).near("p o n")) == [play["bean"] for play in near]
    assert Solver(TOY).near("f i z") == {}  # The only z is showing.


def test_a_turn_weighs_any_play_as_the_solver_does():
    solver, position = Solver(engine="plain"), Position.parse("e s t a", theirs="milk")
    [play] = solver.solve(position, pattern="milks")
    for thief in ({}, {"their_reach": "perfect", "thief_vocab": "standard"}):
        expected = solver.risk(play, position, **thief).to_dict()
        assert Turn(solver, position).risk(play, **thief).to_dict() == expected
    elsewhere = solver.solve("s", theirs="cat")[0]
    assert Turn(solver, position).risk(elsewhere).takes == solver.risk(elsewhere).takes > 0
