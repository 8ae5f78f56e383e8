"""How long thinking takes on the tables of whole games, against a table without blanks.

./run python -m benchmarks.thinking
"""

import argparse
import time
from collections.abc import Iterator
from statistics import median

from jabuka_solver import Position, Solver
from jabuka_solver.advice.tips import USUAL_PLAY_OUTS
from jabuka_solver.game import Game, play_out
from jabuka_solver.hints.reach import REACHES

from .tables import head, row

TARGET = 3
# The beginner and the expert keep their blanks to the end, and the others lay theirs early.
PAIRS = (("beginner", "expert"), ("casual", "greedy"), ("expert", "expert", "casual"))


def tables_of_games(solver: Solver, games: int, every: int) -> Iterator[Position]:
    """One in so many of the tables before the final flip, with the first and the last."""
    for seed in range(games):
        robots = PAIRS[seed % len(PAIRS)]
        game = Game(solver, len(robots), seed=seed)
        play_out(game, robots)
        tables = dict.fromkeys(state.position for state in game.states if state.position.face_down)
        yield from dict.fromkeys([game.start, *list(tables)[::-every]])


def without_blanks(solver: Solver, games: int) -> Iterator[Position]:
    """The middle of games that were dealt none."""
    for seed in range(games):
        game = Game(solver, 2, seed=seed)
        game.position = game.position._replace(blanks=(0, 0))
        play_out(game, PAIRS[0][::-1])
        yield next(state.position for state in game.states if state.position.face_down <= 25)


def hard_tables() -> list[Position]:
    ending = {"theirs": "thinker storm", "mine": "planet house", "face_down": 3}
    return [
        Position.parse("s t a r e l i n ? ?", their_blanks=2, **ending),
        Position.parse("s t a r e ?", theirs="(c)(a)(t)", their_blanks=0),
        Position.parse("s t a r e l i n o d", theirs="(c)(a)(t)(s)", their_blanks=0, face_down=3),
    ]


def seconds(solver: Solver, table: Position, reach: str) -> float:
    start = time.process_time()
    solver.advise(table, side=0, reach=reach, think=USUAL_PLAY_OUTS)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.thinking", description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--every", type=int, default=12, help="use one table in so many")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--reach", nargs="+", choices=REACHES, default=["family", "perfect"])
    args = parser.parse_args()
    solver = Solver(quiet=True)
    plain = list(without_blanks(solver, 5))
    sorts = {"of games": list(tables_of_games(solver, args.games, args.every))}
    sorts["with many blanks"] = hard_tables()
    for reach in ("family", *args.reach):
        solver.advise(plain[0], side=0, reach=reach, think=1)  # It loads the kernel and the graph.
    head("Reach", "Tables", "Without blanks, at family", "Slowest", f"Ratio (target {TARGET})")
    for reach in args.reach:
        for sort, tables in sorts.items():
            runs = []
            for _ in range(args.runs):
                usual = median(seconds(solver, table, "family") for table in plain)
                slowest = max(seconds(solver, table, reach) for table in tables)
                runs.append((slowest / usual, usual, slowest))
            ratio, usual, slowest = sorted(runs)[len(runs) // 2]
            row(
                reach, f"{len(tables)} {sort}", f"{usual:.2f} s", f"{slowest:.2f} s", f"{ratio:.1f}"
            )


if __name__ == "__main__":
    main()
