"""Fit the review's curve by self-play, and write jabuka_solver/review/fitted.py.

./run python -m benchmarks.fit_curve

On each table, the best move and one other are played out to the end. It uses only seeds from 2**41
on, which nothing else does.
"""

import argparse
import random
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from jabuka_solver import Solver
from jabuka_solver.advice.advisor import Question, advise
from jabuka_solver.game import ROBOTS, Game
from jabuka_solver.game.match import Match
from jabuka_solver.review import curve
from jabuka_solver.review.signs import Signs, shares
from jabuka_solver.solver import engine_of
from jabuka_solver.support.parallel import map_in_processes

from .fit import logistic
from .planting import CAREFUL, QUICK, win_chance

FIRST_SEED = 2**41
STAGES = [2, 8, 20, 45]  # beans face down
PLAY_OUTS = 12  # for each move
TABLES, LAST_TABLES = 6, 3  # of each game. Games are decided on their last ones.
# People leave far more open than the advice does, and the curve must know such tables too.
PLAYERS = [QUICK, ROBOTS["casual"], ROBOTS["casual"], ROBOTS["beginner"]]
QUESTION = Question(CAREFUL.reach, CAREFUL.reach, limit=30)


def cases(solver: Solver, seed: int) -> list[list[float]]:
    """Rows of the signs at each stage, and last the share of play-outs that were won."""
    engine, roll, tables, rows = engine_of(solver), random.Random(seed), [], []
    game = Game(solver, 2, seed=seed)
    match = Match(game, {side: roll.choice(PLAYERS) for side in (0, 1)})
    while game.position.face_down:
        tables.append(game.position)
        list(match.robots_go())
    for position in [*roll.sample(tables[:-LAST_TABLES], TABLES), *tables[-LAST_TABLES:]]:
        side = roll.randrange(2)
        advice = advise(engine, position, side, QUESTION)
        plays = [tip.play for tip in advice.tips]
        largest = max(plays, key=lambda play: play.swing, default=None)
        played = roll.choice([None, largest, roll.choice(plays or [None])])
        dice = np.array([roll.getrandbits(32) for _ in range(PLAY_OUTS)])
        for play in (played, advice.best):
            after = position.after(side, play) if play else None
            [signs] = curve.signs_after(engine, position, side, QUESTION, after)
            at_each_stage = np.outer(shares(STAGES, position.face_down), signs).ravel()
            rows.append([*at_each_stage, win_chance(solver, position, side, play, dice)])
    return rows


def source_of(weights: np.ndarray) -> str:
    lines = [
        '"""Written by `python -m benchmarks.fit_curve`, on the estimated bean counts."""\n',
        "from .signs import Signs\n",
        "CURVE = {",
    ]
    for face_down, row in zip(STAGES, weights.reshape(len(STAGES), -1).tolist(), strict=True):
        fields = (f"        {name}={weight:.4f}," for name, weight in Signs(*row)._asdict().items())
        lines += [f"    {face_down}: Signs(", *fields, "    ),"]
    return "\n".join([*lines, "}\n"])


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.fit_curve", description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--out", type=Path, default=Path(curve.__file__).with_name("fitted.py"))
    args = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + args.games)
    games = chain.from_iterable(map_in_processes(partial(cases, Solver()), seeds))
    rows = np.array(list(chain.from_iterable(games)))
    args.out.write_text(source_of(logistic(rows[:, :-1], rows[:, -1])))
    print(f"Wrote {args.out}")


if __name__ == "__main__":
    main()
