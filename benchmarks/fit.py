"""Fit the advice's weights by self-play, and write jabuka_solver/advice/fitted.py.

./run python -m benchmarks.fit

It uses only seeds from 2**40 on, which nothing else does.
"""

import argparse
import random
import threading
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jabuka_solver import Position, Solver
from jabuka_solver.advice import value
from jabuka_solver.advice.chances import Stage
from jabuka_solver.advice.dice import dice_for
from jabuka_solver.advice.fast.games import CompiledGames, player_records
from jabuka_solver.advice.fast.layout import BLANKS, SCORE, WORTH, Array
from jabuka_solver.advice.fitted import WEIGHTS
from jabuka_solver.advice.play_outs import MADE_ALREADY
from jabuka_solver.advice.players import Player, Seat, player_at
from jabuka_solver.advice.value import Weights
from jabuka_solver.game.deal import Deal
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.rules.position import usual_names
from jabuka_solver.solver import engine_of
from jabuka_solver.support.parallel import map_in_threads

FIRST_SEED = 2**40
FAMILY = REACHES["family"]
GRABBER = Player(FAMILY)

# Each weight's first guess, and the size of a trial step. None steps by a ratio, to stay above 0.
GUESSES: dict[str, tuple[float, float | None]] = {
    "danger": (0.15, None),
    "danger_face_down": (0.15, None),
    "danger_pool": (0.05, None),
    "danger_blank": (0.3, None),
    "exposed_bean": (-0.1, 0.12),
    "blank_times": (4.0, None),
    "blank_plus": (0.2, None),
    "open_own": (0.9, 0.25),
    "open_taker": (0.6, 0.2),
    "open_bean": (0.1, 0.1),
    "open_unseen": (0.3, 0.1),
    "robbed_worth": (0.9, 0.25),
    "robbed_bean": (0.3, 0.15),
    "bystander": (0.6, 0.3),
    "blank_late": (3.0, None),
    "blank_early": (12.0, None),
    "pool_bean": (0.3, 0.12),
    "playing": (0.8, 0.4),
    # Against these, a fit would only make every other weight larger.
    "hard": (0.0, 0.0),
    "too_hard": (0.0, 0.0),
}
SHARES = ("bystander", "open_unseen")  # which cannot pass 1
RATIO_STEP = 0.5  # in the logarithm
TRIALS = 96  # pairs of opposite steps in a round
GAMES = 48  # for each step
SOFT_MARGIN = 15  # A win by so many beans counts three quarters, which is less noisy than wins.
STAGES = (4, 8, 16, 28, 44)  # beans face down


class Spill(NamedTuple):
    position: Position
    face_down: list[str]
    dice: int


class SelfPlay:
    def __init__(self) -> None:
        self._engine = engine_of(Solver(engine="plain"))
        self._seeds = count(FIRST_SEED)
        self._local = threading.local()

    @property
    def games(self) -> CompiledGames:
        """Each thread has a graph of its own."""
        if not hasattr(self._local, "games"):
            self._local.games = CompiledGames(self._engine, self._engine.nodes("common"))
        games: CompiledGames = self._local.games
        return games

    def spill(self, sides: int, blanks: int) -> Spill:
        seed = next(self._seeds)
        deal = Deal(self._engine.bean_set, seed)
        position = deal.spill(usual_names(sides), (blanks,) * sides)
        return Spill(position, deal.face_down, dice_for(seed))

    def result(self, weights: Weights, rival: Weights, spills: Iterable[Spill]) -> float:
        """How well weights do. Grabbers, the rival, and the rival as it misses plays take turns."""
        total, opponents = 0.0, (GRABBER, careful(rival), careful(rival)._replace(misses=True))
        for number, (position, face_down, dice) in enumerate(spills):
            opponent = Seat(opponents[number % 3])
            seats = [Seat(careful(weights)), *[opponent] * (len(position.names) - 1)]
            finished = self.games.play_game(position, face_down, player_records(seats), dice)
            assert finished is not None
            own, *others = finished.scores
            total += np.tanh((own - max(others)) / SOFT_MARGIN)
        return total / GAMES


def careful(weights: Weights) -> Player:
    return GRABBER._replace(careful=True, weights=weights)


def weights_at(steps: Array) -> Weights:
    """The weights that lie so many steps from the guesses."""
    weights = {}
    for (name, (guess, size)), step in zip(GUESSES.items(), steps, strict=True):
        weight = guess * np.exp(RATIO_STEP * step) if size is None else guess + size * step
        weights[name] = round(float(weight), 4)
    return Weights(**weights | {share: min(1.0, weights[share]) for share in SHARES})


def fit_weights(play: SelfPlay, rounds: int) -> Weights:
    """An evolution strategy: try random steps both ways, and move toward those that win more."""
    roll, steps, visited = random.Random(0), np.zeros(len(GUESSES)), []
    for number in range(rounds):

        def trials() -> Iterator[tuple[Array, list[Spill]]]:
            for _ in range(TRIALS):
                # A quarter of the games have three sides, and a quarter no blanks.
                spills = [play.spill(2 + (i % 4 == 0), 2 * (i % 4 != 1)) for i in range(GAMES)]
                yield np.array([roll.gauss(0, 1) for _ in GUESSES]), spills

        def slope(trial: tuple[Array, list[Spill]], here: Array = steps) -> Array:
            step, spills = trial
            forth, back = (
                play.result(weights_at(here + way * step), weights_at(here), spills)
                for way in (1, -1)
            )
            return step * (forth - back) / 2

        steps = steps + 25 * np.mean(list(map_in_threads(slope, trials())), axis=0)
        visited.append(steps)
        print(f"round {number + 1}: {weights_at(steps)}", flush=True)
    # The last rounds wander about the best weights, so their mean lies nearer than any one.
    return weights_at(np.mean(visited[-max(1, rounds // 3) :], axis=0))


def fit_stages(play: SelfPlay, weights: Weights, spills: int) -> list[Stage]:
    """Stop games at each stage, finish them too, and fit who wins by logistic regression."""
    players = [player_at(reach, reach) for reach in (REACHES["child"], FAMILY, FAMILY)]
    records = [player_records([Seat(each._replace(weights=weights))] * 2) for each in players]
    turns = [0] * 4

    def standings(numbered: tuple[int, Spill]) -> Array:
        """[stage, game, side, column], with the end of the game as the last stage."""
        number, (position, face_down, dice) = numbered
        # Unless some are dealt fewer, a side with fewer blanks is just one that had a good play.
        position = position._replace(blanks=(number // 3 % 3, number // 9 % 3))
        unseen = sorted(map(play.games.nodes.index.bean_set.kind, face_down))
        start = play.games.start(position, unseen)
        every = range(dice, dice + len(turns))
        stood = [
            play.games.play_outs(start, records[number % 3], every, turns, 0, [MADE_ALREADY], stop)
            for stop in (*STAGES, 0)
        ]
        columns = [np.column_stack([each.scores, each.worths, each.blanks]) for each in stood]
        return np.reshape(columns, (len(stood), len(turns), 2, -1))

    dealt = ((n, play.spill(2, 0)) for n in range(spills))
    stood = np.concatenate(list(map_in_threads(standings, dealt)), axis=1)
    lead = stood[:, :, 0] - stood[:, :, 1]
    won = (np.sign(lead[-1, :, SCORE]) + 1) / 2
    stages = []
    for face_down, leads in zip(STAGES, lead, strict=False):
        features = leads[:, [SCORE, WORTH, BLANKS]]
        # The games stop with up to three beans fewer than the stage allows.
        stages.append(Stage(face_down - 2, *logistic(features, won).round(4).tolist()))
    return stages


def logistic(features: Array, outcomes: Array) -> Array:
    """The coefficients of a logistic regression, by Newton's method."""
    coefficients = np.zeros(features.shape[1])
    for _ in range(12):
        chance = 1 / (1 + np.exp(-features @ coefficients))
        curvature = features.T * (chance * (1 - chance)) @ features + np.eye(len(coefficients))
        coefficients += np.linalg.solve(curvature, features.T @ (outcomes - chance) - coefficients)
    return coefficients


def source_of(weights: Weights, stages: list[Stage]) -> str:
    lines = [
        '"""Written by `python -m benchmarks.fit`. They rest on the estimated bean counts."""\n',
        "from .chances import Stage\nfrom .value import Weights\n",
        "WEIGHTS = Weights(",
        *(f"    {name}={weight}," for name, weight in weights._asdict().items()),
        ")\nSTAGES = (",
        *(f"    {stage}," for stage in stages),
        ")\n",
    ]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.fit", description=__doc__)
    parser.add_argument("--rounds", type=int, default=45, help="of about 9,000 games each")
    parser.add_argument("--spills", type=int, default=6000, help="for the win chances")
    parser.add_argument("--out", type=Path, default=Path(value.__file__).with_name("fitted.py"))
    args = parser.parse_args()
    play = SelfPlay()
    weights = fit_weights(play, args.rounds)._replace(hard=WEIGHTS.hard, too_hard=WEIGHTS.too_hard)
    stages = fit_stages(play, weights, args.spills)
    args.out.write_text(source_of(weights, stages))
    print(f"Wrote {args.out}")


if __name__ == "__main__":
    main()
