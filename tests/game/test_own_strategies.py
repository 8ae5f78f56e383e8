"""A user's own strategy against the built-in robots, whose choices may then be compiled."""

import random

import pytest
from conftest import TOY

from jabuka_solver import Position, Solver
from jabuka_solver.advice.fast.games import CompiledGames
from jabuka_solver.game import Game, IllegalMove, Robot, play_out, simulate, simulation


def thief(turn):
    return next(iter(turn.plays(action="take") or turn.plays(blanks=0)), None)


def whim(turn):
    return turn.random.choice([*turn.plays(max_length=5)[:3], None])


@pytest.mark.parametrize("seed", range(8))
def test_a_game_has_the_same_moves_on_both_engines(seed):
    built_in = random.Random(seed).sample(["beginner", "casual", "greedy", "expert"], 1 + seed % 2)
    robots = [Robot("mine", thief if seed < 4 else whim, reaction=25), *built_in]
    plain, fast = (Game(Solver(engine=name), len(robots), seed=seed) for name in ("plain", "numba"))
    assert play_out(plain, robots) == play_out(fast, robots)
    assert plain.events == fast.events


def test_only_a_series_that_repays_the_kernels_has_its_choices_compiled(monkeypatch):
    class Compiled(Exception):
        pass

    def stop(*_):
        raise Compiled

    robots = [Robot("mine", thief), "casual"]
    monkeypatch.setattr(CompiledGames, "choose", stop)
    assert simulate(Solver(TOY), robots, 1, cores=1)["games"] == 1
    monkeypatch.delattr(simulation, "choose")
    with pytest.raises(Compiled):
        simulate(Solver(TOY), robots, 100_000, cores=1)


def test_the_referee_refuses_a_play_from_another_table(toy):
    elsewhere = toy.solve("s a n d")[0]
    game = Game(toy, position=Position.parse("s a d", face_down=4))
    with pytest.raises(IllegalMove) as refused:
        play_out(game, [Robot("cheat", lambda _: elsewhere, reaction=1), "casual"])
    assert refused.value.reason_code == "bean_missing" and not game.events
