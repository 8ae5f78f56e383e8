"""How much win chance the default tip gives away when the next flip is the final one.

./run python -m benchmarks.endings [--tables 200]

Waiting and the plays within reach are played out: all without a blank, and the 200 largest and 100
random ones with. The one that leads gets 20,000 whole play-outs, and so does the tip. Only close
tables count.
"""

import argparse
import random
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain, count, islice
from statistics import fmean
from time import process_time

from jabuka_solver import Play, Position, Solver
from jabuka_solver.advice.advisor import Question, advise
from jabuka_solver.advice.fast.games import compiled_games
from jabuka_solver.advice.open_plays import OpenPlays
from jabuka_solver.advice.play_outs import MADE_ALREADY, WAIT, PlayOuts
from jabuka_solver.advice.players import Seat, player_at
from jabuka_solver.game import Game, play_out
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.solver import engine_of
from jabuka_solver.support.parallel import map_in_processes

from .tables import head, row

FAMILY = REACHES["family"]
PLAYER = player_at(FAMILY, FAMILY)
ROUNDS = ((24, 30), (200, 5), (1000, 1))  # play-outs for each move, and moves kept
DECIDING = 20_000
CLOSE = 15  # beans between the sides
COSTLY, TARGET = 0.2, 0.02


def endings(solver: Solver, first_seed: int) -> Iterator[Position]:
    """The first such table of each game, where side 0 has a play."""
    for seed in count(first_seed):
        game = Game(solver, 2, seed=seed)
        play_out(game, [("casual", "expert")[seed % 2]] * 2)
        for position in (state.position for state in game.states):
            if 0 < position.face_down <= 3:
                own, other = position.scores
                if abs(own - other) <= CLOSE and every_play(solver, position):
                    yield position
                break


def every_play(solver: Solver, position: Position) -> list[Play]:
    engine = engine_of(solver)
    plays = OpenPlays(engine, engine.nodes(FAMILY.vocab))
    return [
        plays.to_play(play_set, node, position.pool_for(0))
        for play_set in plays.of_side(position, 0, FAMILY)
        for node in plays.legal(play_set, play_set.nodes)
    ]


def win_chance(solver: Solver, position: Position, play: Play | None, play_outs: int) -> float:
    engine = engine_of(solver)
    games, after = compiled_games(engine, PLAYER), position.after(0, play) if play else position
    with games.lock:
        table = PlayOuts(games, engine.bean_set, after, 0, [Seat(PLAYER)] * 2, play_outs, True)
        [results] = table.win_chances([MADE_ALREADY if play else WAIT], range(play_outs), 2**62)
    return fmean(results)


def losses(solver: Solver, position: Position) -> tuple[float, float, float]:
    """Of the default tip, and of the quick value's, and the seconds that the default took."""
    start = process_time()
    tip = solver.advise(position, side=0).best
    seconds = process_time() - start
    quick = advise(engine_of(solver), position, 0, Question(FAMILY, FAMILY, think=0)).best
    every = sorted(every_play(solver, position), key=lambda play: -play.swing)
    spending = [play for play in every if play.blanks]
    some = spending[:200] + random.Random(0).sample(spending[200:], min(100, len(spending[200:])))
    moves = [None, *(play for play in every if not play.blanks), *some]
    for play_outs, kept in ROUNDS:
        moves.sort(key=lambda move: -win_chance(solver, position, move, play_outs))
        del moves[kept:]
    chance = cache(partial(win_chance, solver, position, play_outs=DECIDING))
    lost = [
        max(0.0, chance(moves[0]) - chance(move)) if move != moves[0] else 0.0
        for move in (tip, quick)
    ]
    return lost[0], lost[1], seconds


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.endings", description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seed", type=int, default=30_000_000)
    args, solver = parser.parse_args(), Solver(engine="numba")
    tables = list(islice(endings(solver, args.seed), args.tables))
    *by_advice, seconds = zip(
        *chain(*map_in_processes(partial(losses, solver), tables)), strict=True
    )
    head("Tip", "Tables", "Mean loss", f"Lose {COSTLY:.0%} or more (target {TARGET:.0%})")
    for name, lost in zip(("default", "quick value alone"), by_advice, strict=True):
        row(name, len(lost), f"{fmean(lost):.1%}", f"{fmean(each >= COSTLY for each in lost):.1%}")
    print(f"\nThe default took {fmean(seconds):.2f} s of CPU, and at most {max(seconds):.2f} s.")


if __name__ == "__main__":
    main()
