"""Whether the review finds a planted bad move, and spares a player who follows the advice.

./run python -m benchmarks.review [--only planted followers again] [--share 0.1] [--keep DIR]

Every figure rests on the estimated bean counts.
"""

import argparse
import time
from collections import Counter
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from jabuka_solver import Play, Solver
from jabuka_solver.advice.advisor import Question, advise
from jabuka_solver.advice.players import Seat
from jabuka_solver.game import ROBOTS, Game, Robot, Turn, load_game, play_out, save
from jabuka_solver.game.robots import Style
from jabuka_solver.review.grades import GOOD, GRADES, Review
from jabuka_solver.review.grading import USUAL_PLAY_OUTS
from jabuka_solver.review.history import history_of
from jabuka_solver.review.reviewing import Reviewer, ReviewOptions
from jabuka_solver.solver import engine_of
from jabuka_solver.support.parallel import map_in_processes

from .planting import CAREFUL, QUICK, Planted, plant
from .strength import THINK, rate
from .tables import head, row


def follow_the_tip(turn: Turn) -> Play | None:
    """It knows how both sides play. In an ending it thinks as long as the default tip does."""
    think = THINK if turn.position.face_down > 4 else None
    seats = (Seat(CAREFUL),) * 2
    question = Question(CAREFUL.reach, CAREFUL.reach, think, turn.dice(), limit=1, seats=seats)
    return advise(engine_of(turn.solver), turn.position, turn.side, question).best


THINKER = Robot("think advice", follow_the_tip, "common")
GRABBER = Robot("grabber", Style(CAREFUL._replace(careful=False)), "common")
PLANTED_GAMES, FOLLOWED_GAMES, WEAK_GAMES = 200, 100, 100
FIRST_SEED = 30_000_000
METHODS = {"the default": USUAL_PLAY_OUTS, "`--think 0`": 0}


def reviewed(game: Game, think: int, seed: int = 0) -> Review:
    engine = engine_of(game.solver)
    reviewer = Reviewer(engine, history_of(engine, game), 0, ReviewOptions(think=think, seed=seed))
    return reviewer.review(map(reviewer.examine, reviewer.moves))


def planted_game(solver: Solver, folder: Path | None, seed: int) -> Planted | None:
    """Played to its end. That takes most of the time, and does not depend on the review."""
    path = folder and folder / f"{seed}.json"
    if path and path.exists():
        game = load_game(path, solver)
    elif planted := plant(solver, seed):
        game = planted.game
        game.notes = {"planted": {"move": planted.move, "cost": planted.cost}}
    else:
        game = Game(solver)
    if game.notes and game.phase != "over":
        # The side now thinks, so that it seldom errs as much again.
        play_out(game, [THINKER, QUICK])
    if path:
        save(game, path)
    return Planted(game, **game.notes["planted"]) if game.notes else None


class Found(NamedTuple):
    leads: bool
    deciding: bool
    error: float  # of its loss, against its known cost
    seconds: float


def find(solver: Solver, folder: Path | None, seed: int) -> list[Found] | None:
    """By each method."""
    if not (planted := planted_game(solver, folder, seed)):
        return None
    found = []
    for think in METHODS.values():
        start = time.process_time()
        graded = reviewed(planted.game, think)
        seconds, deciding = time.process_time() - start, [each.move for each in graded.deciding]
        [loss] = [each.loss for each in graded.moments if each.move == planted.move]
        leads = deciding[:1] == [planted.move]
        found.append(Found(leads, planted.move in deciding, abs(loss - planted.cost), seconds))
    return found


def planted_moves(solver: Solver, args: argparse.Namespace) -> None:
    games, wanted, seeds = [], max(1, round(PLANTED_GAMES * args.share)), count(FIRST_SEED)
    while len(games) < wanted:
        some = list(islice(seeds, wanted - len(games)))
        found = map_in_processes(partial(find, solver, args.keep), some)
        games += filter(None, chain.from_iterable(found))
    head("By", "Games", "It leads", "It is a deciding moment", "Mean error", "Median time")
    for method, found in zip(METHODS, zip(*games, strict=True), strict=True):
        leads, deciding, errors, seconds = zip(*found, strict=True)
        shares = rate(sum(leads), wanted), rate(sum(deciding), wanted)
        row(
            method, wanted, *shares, f"{100 * fmean(errors):.1f} points", f"{median(seconds):.1f} s"
        )


def follow(solver: Solver, seed: int) -> list[Counter[str]]:
    game = Game(solver, 2, seed=seed)
    play_out(game, [THINKER, QUICK if seed % 2 else GRABBER])
    reviews = (reviewed(game, think) for think in METHODS.values())
    return [Counter(moment.grade for moment in each.moments) for each in reviews]


def followers(solver: Solver, args: argparse.Namespace) -> None:
    first = FIRST_SEED + 1_000_000
    seeds = range(first, first + max(1, round(FOLLOWED_GAMES * args.share)))
    games = list(chain.from_iterable(map_in_processes(partial(follow, solver), seeds)))
    grades = GOOD, *reversed(GRADES)
    head("By", "Games", "Good moves", "Slips", "Mistakes", "Blunders")
    for method, counts in zip(METHODS, zip(*games, strict=True), strict=True):
        row(method, len(seeds), *(f"{sum(each[grade] for each in counts):,}" for grade in grades))


class Agreement(NamedTuple):
    """Of a second review of a game with the first, which is by the default."""

    leads: bool  # with the same move
    deciding: bool  # The move that leads the first is among its three.
    upheld: list[bool]  # whether the first calls each of its three a miss


def agreements(solver: Solver, seed: int) -> list[Agreement] | None:
    """By each method, for a side that errs often."""
    game = Game(solver, 2, seed=seed)
    play_out(game, [ROBOTS["casual" if seed % 2 else "beginner"], ROBOTS["casual"]])
    first = reviewed(game, USUAL_PLAY_OUTS)
    if not first.deciding:
        return None
    move, misses = first.deciding[0].move, {m.move for m in first.moments if m.grade != GOOD}
    found = []
    for think in METHODS.values():
        deciding = [each.move for each in reviewed(game, think, seed=1).deciding]
        upheld = [each in misses for each in deciding]
        found.append(Agreement(deciding[:1] == [move], move in deciding, upheld))
    return found


def second_reviews(solver: Solver, args: argparse.Namespace) -> None:
    first = FIRST_SEED + 2_000_000
    seeds = range(first, first + max(1, round(WEAK_GAMES * args.share)))
    games = filter(None, chain.from_iterable(map_in_processes(partial(agreements, solver), seeds)))
    head("Again by", "Games", "The same move leads", "It is a deciding moment", "Misses upheld")
    for method, found in zip(METHODS, zip(*games, strict=True), strict=False):
        leads, deciding, upheld = zip(*found, strict=True)
        columns = leads, deciding, list(chain.from_iterable(upheld))
        row(method, len(found), *(rate(sum(each), max(1, len(each))) for each in columns))


def main() -> None:
    parts = {"planted": planted_moves, "followers": followers, "again": second_reviews}
    parser = argparse.ArgumentParser("python -m benchmarks.review", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--share", type=float, default=1.0, help="of the usual numbers of games")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the planted games")
    args = parser.parse_args()
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
    for part in args.only:
        parts[part](Solver(), args)


if __name__ == "__main__":
    main()
