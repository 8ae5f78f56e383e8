"""Advice with play-outs."""

import json
import random
from functools import partial

import pytest

from jabuka_solver import LaidWord, OptionError, Position, Solver, TableWord
from jabuka_solver.advice.advisor import Question, advise
from jabuka_solver.advice.choosing import choose
from jabuka_solver.advice.dice import player_dice, roll, seconds_to_call, side_dice
from jabuka_solver.advice.fast import graph
from jabuka_solver.advice.fast.games import CompiledGames, compiled_games, player_records
from jabuka_solver.advice.fast.layout import NONE
from jabuka_solver.advice.pausing import PausedError, Pausing
from jabuka_solver.advice.play_outs import work_for
from jabuka_solver.advice.players import Player, Seat
from jabuka_solver.game import ROBOTS, Game, Turn, play_out
from jabuka_solver.game.match import Match
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.review import measuring
from jabuka_solver.solver import engine_of


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def game_after(solver, seed, moves, sides=2):
    game = Game(solver, sides, seed=seed)
    match = Match(game, dict.fromkeys(range(sides), ROBOTS["casual"]))
    for _ in range(moves):
        list(match.robots_go())
    return game


@pytest.mark.parametrize("seed", range(4))
def test_advice_never_uses_the_order_of_the_face_down_beans(solver, seed):
    game = game_after(solver, seed, 12 + seed)

    def advice():
        turn = Turn.in_game(game, 0, "common", dice=7)
        return turn.advise().to_dict(), turn.advise(think=200).to_dict()

    before, order = advice(), list(game.deal.face_down)
    random.Random(seed).shuffle(game.deal.face_down)
    assert game.deal.face_down != order and advice() == before


def test_a_seed_repeats_its_answer_and_another_does_not(solver):
    ask = {"beans": "s u l e", "theirs": "po[nd] dot", "mine": "sad", "think": 300}
    first = solver.advise(**ask, seed=1)
    assert first == Solver().advise(**ask, seed=1) != solver.advise(**ask, seed=2)
    assert solver.advise(**ask, seed=1, limit=1).tips == first.tips[:1]
    chances = [tip.win_chance for tip in first.tips]
    assert chances == sorted(chances, reverse=True) and 0 < chances[-1] < chances[0] < 1
    assert first.wait == (first.wait_win_chance > chances[0])


@pytest.fixture
def played(monkeypatch):
    """The standings of each call of the kernel."""
    calls, real = [], CompiledGames.play_outs

    def keeping(*arguments, **named):
        calls.append(real(*arguments, **named))
        return calls[-1]

    monkeypatch.setattr(CompiledGames, "play_outs", keeping)
    return calls


@pytest.mark.parametrize("think", [1, 2, 7, 500, 1234])
def test_think_is_the_number_of_play_outs_over_all_candidates(solver, played, think):
    advice = solver.advise("s t a r e", theirs="cat", think=think)
    assert 0.9 * think - 2 < sum(len(call.scores) // 2 for call in played) <= think
    assert all(0 <= tip.win_chance <= 1 for tip in advice.tips)


COSTLY = [
    {"beans": "s t a r e ?", "theirs": "(c)(a)(t)"},
    {"beans": "s t a r e l i n ? ? ? ?", "theirs": "thinker st(o)(r)m", "face_down": 3},
    {"beans": "stareinodl????????", "theirs": "(c)(a)(t)(s)(u)(p)", "reach": "perfect"},
]


@pytest.mark.parametrize("table", COSTLY)
def test_costly_play_outs_are_fewer_and_a_seed_still_repeats(played, monkeypatch, table):
    """The count must not depend on which edges the graph has kept."""
    solver = Solver()
    first = solver.advise(**table, think=2000)
    assert first.tips and sum(len(call.scores) // 2 for call in played) < 1500
    assert work_for(2000) / 2 < sum(call.work for call in played) < 1.6 * work_for(2000)
    calls = list(played)
    monkeypatch.setattr(graph, "MOST_EDGES", 50_000)
    for again in (solver, Solver()):
        played.clear()
        assert again.advise(**table, think=2000) == first and played == calls


def test_a_play_out_that_is_cut_short_is_not_judged_by_who_holds_the_blanks(solver):
    """Played to their ends, they give stare 0.67."""
    advice = solver.advise(
        "s t a r e ?", theirs="(c)(a)(t)", mine="thinker", face_down=10, think=2000
    )
    assert all(0.3 < tip.win_chance < 0.9 for tip in advice.tips)


def test_thinking_that_pauses_plays_nothing_twice_and_gives_the_same(solver, played):
    ask = partial(solver.advise, **COSTLY[1], think=4000)
    whole, calls, pausing = ask(), list(played), Pausing(1)
    played.clear()
    for _ in calls[1:]:
        with pytest.raises(PausedError):
            pausing.run(ask)
    assert pausing.run(ask) == whole and played == calls and len(calls) > 4


def test_a_review_of_few_play_outs_blames_no_move_on_their_luck(solver, monkeypatch):
    monkeypatch.setattr(measuring, "work_for", lambda _: 1)
    position = Position.parse("l y", theirs="quick", their_blanks=0, face_down=1)
    seats = [Seat(Player(REACHES["family"], careful=True))] * 2
    best = position.after(0, solver.advise(position).best)
    chances = measuring.Measurer(engine_of(solver), position, 0, seats, False, 2000, 0).chances(
        None, best, 0
    )
    assert 0.2 < chances.best - chances.played < chances.noise


@pytest.mark.parametrize("relaxed", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_a_play_out_is_what_the_plain_players_would_do(solver, seed, relaxed):
    """From mid-game, with past spellings and a word that the list lacks. Side 0 waits first."""
    engine, sides, turn = engine_of(solver), 2 + seed % 2, seed % 3
    position = game_after(solver, seed, 14, sides).position
    unlisted = TableWord(LaidWord.parse("t[or](x)e"), 1, ("store", "zzz"))
    position = position._replace(words=(*position.words, unlisted), face_down=9 + seed)
    players = [
        Player(REACHES["family"], (seed + side) % 3 > 0, misses=seed > 2, ignores_blanks_above=8)
        for side in range(sides)
    ]
    games, unseen = compiled_games(engine, *players), list(range(20))
    records, start = player_records(list(map(Seat, players))), games.start(position, unseen)
    stood = games.play_outs(start, records, [seed], [turn], 0, [(NONE, NONE)], 4, relaxed)

    for bean in range(position.face_down):
        other = bean + roll(seed, bean) % (len(unseen) - bean)
        unseen[bean], unseen[other] = unseen[other], unseen[bean]
    face_down = [engine.bean_set.kinds[kind].faces[0] for kind in unseen[: position.face_down]]
    plays, idle, robots = 0, 0, set(range(1, sides))

    def quickest_plays(among):
        """Gives the side that played, if any."""
        nonlocal position, plays, idle
        seats = {side: (side + turn) % sides for side in among if idle <= 10 + seed % 2}
        dice = {side: side_dice(seed, plays, position.face_down, seats[side]) for side in seats}
        for side in sorted(seats, key=lambda side: seconds_to_call(dice[side], 1.0, 1)):
            if play := choose(
                engine, position, side, players[side], player_dice(seed, seats[side])
            ):
                idle = idle + 1 if len(play.pool_left()) == len(position.pool) else 0
                position, plays = position.after(side, play), plays + 1
                return side
        return None

    def until_all_agree(waits):
        if not relaxed:
            among = robots if waits else range(sides)
            while quickest_plays(among) is not None:
                among = range(sides)
            return
        while not waits and quickest_plays([0]) is not None:
            quickest_plays(robots)
        may_play = set(robots)
        while (side := quickest_plays(may_play)) is not None:
            may_play.remove(side)

    until_all_agree(waits=True)
    while position.face_down > 4:
        turned = [face_down.pop() for _ in range(min(2 * sides, len(face_down)))]
        position = position._replace(pool=(*position.pool, *turned), face_down=len(face_down))
        idle = 0
        if position.face_down:
            until_all_agree(waits=False)
        elif not relaxed or quickest_plays([0]) is None:
            quickest_plays(robots if relaxed else range(sides))
    assert plays and stood.scores == position.scores
    assert tuple(stood.blanks) == position.blanks


def test_it_sees_a_sure_win_and_a_sure_loss_one_flip_ahead():
    solver = Solver(["fizz", "cat", "zzz"], engine="plain")
    ahead = solver.advise("q", mine="abcdefghij", face_down=2, think=100)
    behind = solver.advise("q", theirs="abcdefghij", face_down=2, think=100)
    assert (ahead.wait, ahead.wait_win_chance, behind.wait_win_chance) == (True, 1, 0)


def test_it_finds_what_the_quick_value_misses():
    # Making fizz looks best, but then they take sad with the n. Making fin leaves them nothing.
    solver = Solver(["fizz", "fin", "sad", "snap"], engine="plain")
    ask = {"beans": "f i z z n", "mine": "sad", "theirs": "quq", "their_blanks": 0, "face_down": 1}
    family, perfect, table = REACHES["family"], REACHES["perfect"], Position.parse(**ask)
    assert (
        advise(engine_of(solver), table, 0, Question(family, perfect, think=0)).best.word == "fizz"
    )
    advice = solver.advise(**ask, their_reach="perfect")  # The next flip is the last.
    assert advice.best.word == "fin" and advice.tips[0].win_chance > advice.tips[1].win_chance + 0.3


def test_a_table_that_the_bag_cannot_hold_still_gets_advice(solver):
    advice = solver.advise("z z z z q q f i", theirs="jazz", face_down=500, think=60)
    assert advice.tips and 0 < advice.wait_win_chance < 1
    eight = Position(tuple("abcdefgh"), tuple("stare"), (), (1,) * 8, 10**30)
    assert 0 < solver.advise(eight, side=7, think=60).wait_win_chance < 0.6


@pytest.mark.parametrize("reach", ["child", "family"])
@pytest.mark.parametrize("face_down", [3, 12, 45])
def test_the_chances_of_all_sides_add_up_to_one(solver, reach, face_down):
    def chance(mine, theirs):
        ask = {"blanks": 0, "their_blanks": 0, "face_down": face_down, "reach": reach, "think": 500}
        return solver.advise("q", mine=mine, theirs=theirs, **ask).wait_win_chance

    ahead, behind = chance("fizzy quickly", "quack"), chance("quack", "fizzy quickly")
    assert ahead > behind and abs(ahead + behind - 1) < 0.05
    assert abs(chance("fizzy", "fizzy") - 0.5) < 0.025


def test_each_side_plays_on_at_its_own_level(solver):
    def chance(reach, their_reach):
        ask = {"reach": reach, "their_reach": their_reach, "their_blanks": 0, "think": 500}
        advice = solver.advise("c a t", **ask)
        return advice.tips[0].win_chance

    assert chance("child", "club") < 0.05 and chance("club", "child") > 0.95
    assert 0.35 < chance("child", "child") < 0.65


@pytest.mark.parametrize("seed", range(3))
def test_an_ending_drops_no_play_and_keeps_its_chances_in_order(solver, seed):
    theirs, mine = "teatime wagon axis", "cloudy readable smoked"
    table = Position.parse("i e i ob v w t", theirs=theirs, mine=mine, their_blanks=0, face_down=3)
    tips = solver.advise(table, limit=None, seed=seed).tips
    chances = [tip.win_chance for tip in tips]
    assert chances == sorted(chances, reverse=True)
    assert len(tips) == len(solver.advise(table._replace(face_down=30), limit=None).tips)


def test_without_the_compiler_an_ending_gets_quick_advice(solver, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    advice = solver.advise("s", theirs="cat", face_down=3)
    assert advice.tips and advice.wait_win_chance is None


def test_the_command_gives_win_chances_and_says_whether_to_flip(jabuka):
    ask = ("solve", "l y", "--theirs", "quick", "--think", 300)
    answer, out = json.loads(jabuka(*ask, "--json").out), jabuka(*ask).out
    assert f"Wins {answer['advice'][0]['win_chance']:.0%}" in out and not answer["wait"]
    assert f"Do not agree to a flip ({answer['wait_win_chance']:.0%} to win" in out
    assert "Agree to a flip (" in jabuka("solve", "q", "--think", 50).out


def test_thinking_without_the_compiler_is_refused_with_the_cure(solver, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    with pytest.raises(OptionError, match="Unset NUMBA_DISABLE_JIT"):
        solver.advise("stare", think=5)
    with pytest.raises(OptionError, match="Unset NUMBA_DISABLE_JIT"):
        ROBOTS["master"].strategy(Turn(solver, Position.parse("stare")))


def test_the_master_plays_a_whole_game(solver):
    game = Game(solver, seed=1)
    play_out(game, [ROBOTS["master"]._replace(vocab="common"), "casual"])
    assert game.winners == (0,)
