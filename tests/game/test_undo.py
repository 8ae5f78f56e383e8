"""The log of events, and undo in the relaxed mode."""

import copy
import json
import random
import subprocess
import sys

import pytest
from conftest import DATA, TOY

from jabuka_solver import LaidWord, OptionError, Position, Solver
from jabuka_solver.game import ROBOTS, Event, Game, Turn, load_game, save
from jabuka_solver.game.match import Match
from jabuka_solver.game.real_game import RealGame
from jabuka_solver.rules.bean_files import load_bean_set


def state(game):
    return (
        *(game.events, game.position, game.phase, game.agreed, game.tie_beans, game.winners),
        *(game.deal.face_down, game.notes),
    )


def play(*options, typed):
    argv = [sys.executable, "-m", "jabuka_solver", "play", "--words", DATA / "toy.txt", *options]
    ran = subprocess.run(list(map(str, argv)), input=typed, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def any_word(game, rng):
    if game.phase == "tie_break":
        words = list(game.solver.makeable(game.tie_beans[0]))
    else:
        words = [play.word for play in Turn(game.solver, game.position).plays()]
    return rng.choice(words) if words and rng.random() < 0.5 else None


@pytest.fixture(params=["seeded", "real"])
def either_game(request):
    start = Position.parse("c a t s")
    if request.param == "real":
        return RealGame(load_bean_set("standard"), start)
    return Game(Solver(TOY, engine="plain"), position=start)


CAT = Event(0, "make", LaidWord.parse("cat"))
CATS = Event(1, "take", LaidWord.parse("cats"), CAT.laid, 0)


def test_a_log_keeps_the_table_before_each_event_and_undoes_several_at_once(either_game):
    game = either_game
    game.record(CAT), game.record(CATS)
    assert [each.position.scores for each in game.states] == [[0, 0], [3, 0], [0, 4]]
    assert game.undo(2) == [CAT, CATS] and game.position == game.start


def test_a_tie_break_that_is_undone_draws_the_same_beans_again():
    game = Game(Solver(TOY, engine="plain"), position=Position.parse("q", face_down=0))
    game.agree(0), game.agree(1)
    first = game.tie_beans
    game.tie_word(0, None), game.tie_word(1, None)
    second = game.tie_beans
    undone = game.undo(2)
    assert game.tie_beans == first != second
    for event in undone:
        game.record(event)
    assert game.tie_beans == second


@pytest.mark.parametrize("sides", [2, 3])
def test_undo_arrives_where_a_copy_made_before_each_move_stands(tmp_path, sides):
    solver, names = Solver(TOY, engine="plain"), ("you", "one", "two")[:sides]
    robots = dict.fromkeys(range(1, sides), ROBOTS["beginner"])
    undone_moves = set()
    for seed in range(40):
        rng = random.Random(seed)
        pool = tuple(rng.choice(["q", "d o t s c a t p o n"]).split())
        start = Position(names, pool, (), (0,) * sides, face_down=rng.choice([0, 1, 7, 13]))
        match = Match(Game(solver, position=start, seed=seed), robots)
        match.game.notes["mode"] = "relaxed"
        copies = []
        for _ in range(30):
            if copies and (match.game.phase == "over" or rng.random() < 0.35):
                if rng.random() < 0.3:
                    save(match.game, tmp_path / "g.json")
                    match = Match(load_game(tmp_path / "g.json", solver), robots)
                undone = match.undo(0)
                assert state(match.game) == state(copies.pop())
                undone_moves.add(
                    " ".join(
                        f"{'robot' if event.side else 'you'}:"
                        + (event.action if event.action in ("agree", "tie_word") else "play")
                        for event in undone[:2]
                    )
                )
            else:
                twin = Match(copy.deepcopy(match.game), robots)
                copies.append(copy.deepcopy(match.game))
                word = any_word(match.game, rng)
                list(match.move(0, word)), list(twin.move(0, word))
                assert state(match.game) == state(twin.game)
    assert undone_moves >= {
        *("you:play", "you:play robot:play", "robot:play", "robot:agree"),
        "you:tie_word robot:tie_word",
    }


def test_the_robots_think_again_after_an_undo():
    solver = Solver(["cat", "cats", "dot", "dots"], engine="plain")
    match = Match(Game(solver, position=Position.parse("c a d o t s")), {1: ROBOTS["greedy"]})
    for word in ("cat", "dot"):
        list(match.move(0, word))
        assert [event.laid.word for event in match.undo(0)] == [word, f"{word}s"]
    with pytest.raises(OptionError, match="nothing to undo"):
        match.undo(0)


@pytest.mark.process
def test_a_resumed_game_is_undone_to_the_same_file_as_if_the_moves_were_never_made(tmp_path):
    straight, undone = tmp_path / "straight.json", tmp_path / "undone.json"
    play("--seed", 1, "--save", straight, typed="sand\n")
    play("--seed", 1, "--save", undone, typed="sand\n" + "\n" * 4)
    assert load_game(undone, Solver(TOY)).position.face_down < 50
    out = play("--resume", undone, typed="/undo\n" * 3 + "/U\n")
    assert out.count("Undone: your Enter") == 4
    assert undone.read_text() == straight.read_text()
    assert json.loads(undone.read_text())["format"] == 1

    out = play("--resume", undone, typed="/undo\n/undo\n")
    assert "Undone: your sand" in out and "No: there is nothing to undo." in out
    assert load_game(undone, Solver(TOY)).events == []


@pytest.mark.process
def test_a_race_has_no_undo(tmp_path):
    path = tmp_path / "g.json"
    out = play("--race", "--reaction", 1000, "--seed", 1, "--save", path, typed="sand\n/undo\n")
    assert "No: a race has no undo" in out and "/undo goes" not in out
    assert len(load_game(path, Solver(TOY)).events) == 1
