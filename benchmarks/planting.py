"""Games with one planted bad move, whose cost is known from play-outs to the end of the game.

Both sides follow the quick advice within the `family` reach, in the games and in these play-outs.
Unlike the review's own, they use blanks throughout, and a word may change hands at will.
"""

import copy
import random
from statistics import fmean
from typing import NamedTuple

from jabuka_solver import Play, Position, Solver
from jabuka_solver.advice.chances import final_chance
from jabuka_solver.advice.fast.games import MOST_MOVES, compiled_games, player_records
from jabuka_solver.advice.play_outs import MADE_ALREADY, WAIT, unseen_beans
from jabuka_solver.advice.players import Player, Seat
from jabuka_solver.game import Game, Robot
from jabuka_solver.game.match import Match
from jabuka_solver.game.robots import Style
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.solver import engine_of

CAREFUL = Player(REACHES["family"], careful=True)
QUICK = Robot("quick advice", Style(CAREFUL), "common")
LEAST_COST = 0.2
# The play-outs for each of the two moves, and the cost that they must show. Each round has new
# dice. The first two only spare the last, which decides.
ROUNDS = ((60, 0.15), (500, 0.2), (10_000, LEAST_COST))
_TRIES = 12  # moments of one game
# In the kernel's steps, of about a nanosecond. A word of blanks can take far more, and such a
# moment is left out, since a play-out that is cut short would not tell its cost.
_WORK_FOR_EACH = 700_000  # play-out, on average


class Planted(NamedTuple):
    game: Game  # up to the bad move, and after a wait, the answer to it
    move: int  # its place in the events, from 1
    cost: float  # in win chance


def win_chance(
    solver: Solver, position: Position, side: int, play: Play | None, dice: list[int]
) -> float | None:
    """That a side of two wins after a play or a wait, with a tie as half. None if too much work."""
    engine = engine_of(solver)
    games = compiled_games(engine, CAREFUL)
    players = player_records([Seat(CAREFUL)] * 2)
    with games.lock:
        after = position.after(side, play) if play else position
        start = games.start(after, unseen_beans(engine.bean_set, position))
        first = MADE_ALREADY if play else WAIT
        most = _WORK_FOR_EACH * len(dice)
        stood = games.play_outs(
            *(start, players, dice, [0] * len(dice), side, [first], 0),
            most_work=most,
            most_work_each=most,
            most_idle=MOST_MOVES,
        )
    if stood.work >= most:
        return None
    scores = stood.scores
    return fmean(final_chance(scores[at : at + 2], side) for at in range(0, len(scores), 2))


def moments_of(solver: Solver, seed: int) -> list[Game]:
    """A game as it stood before each play of side 0, up to the final flip."""
    game, moments = Game(solver, 2, seed=seed), []
    match = Match(game, {0: QUICK, 1: QUICK})
    while game.position.face_down:
        if (call := match.quickest_call()) and call.side == 0:
            moments.append(copy.deepcopy(game))
        list(match.robots_go())
    return moments


def plant(solver: Solver, seed: int) -> Planted | None:
    """The first bad move of a random search, and not the worst, so that some only just count."""
    roll, moments = random.Random(seed), moments_of(solver, seed)
    for game in roll.sample(moments, min(_TRIES, len(moments))):
        tips = solver.advise(game.position, side=0, limit=30).tips
        best, bad = tips[0].play, roll.choice([None, *(tip.play for tip in tips[1:])])
        costs = (_cost(solver, game.position, best, bad, roll, count) for count, _ in ROUNDS)
        if all(next(costs) >= least for _, least in ROUNDS[:-1]):
            cost = next(costs)  # The last round is slow, so a game gets only one.
            return _planted(game, bad, cost) if cost >= LEAST_COST else None
    return None


def _cost(
    solver: Solver,
    position: Position,
    best: Play,
    bad: Play | None,
    roll: random.Random,
    count: int,
) -> float:
    """It is 0 where it would take too much work to tell."""
    dice = [roll.getrandbits(32) for _ in range(count)]
    good = win_chance(solver, position, 0, best, dice)
    poor = None if good is None else win_chance(solver, position, 0, bad, dice)
    return 0.0 if good is None or poor is None else good - poor


def _planted(game: Game, bad: Play | None, cost: float) -> Planted:
    move = len(game.events) + 1
    if bad:
        game.call(0, bad)
    elif not game.agree(0):
        list(Match(game, {1: QUICK}).robots_go())
    return Planted(game, move, cost)
