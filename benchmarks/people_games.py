"""How scripted people fare against the robots, and how true the review's chances are for them.

./run python -m benchmarks.people_games [--only wins review] [--share 0.1]

people.py has the people. Their numbers are assumed, so these are no measurements of real players.
"""

import argparse
import contextlib
import io
import json
import random
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, product
from pathlib import Path
from statistics import mean
from typing import NamedTuple, TypeVar

from jabuka_solver import Solver, cli
from jabuka_solver.game import ROBOTS, Game, Turn, save
from jabuka_solver.game.intervals import share
from jabuka_solver.game.match import RACE, RELAXED, YOU, Match, News, set_mode
from jabuka_solver.game.robots import robots_to_notes
from jabuka_solver.support.parallel import map_in_processes

from .people import ADULT, CHILD, CLUB, PEOPLE, Person
from .strength import rate
from .tables import head, row

R = TypeVar("R")

GAMES, REVIEWED_GAMES = 400, 20  # in a cell
OPPONENTS = {
    CHILD: ("sleepy", "beginner"),
    ADULT: ("learner", "casual"),
    CLUB: ("greedy",),
}
TARGETS = {(CHILD, "beginner"): (0.4, 0.7), (ADULT, "casual"): (0.3, 0.7)}
MOST_GAP = 0.12  # between the chances in a fifth and the share of them that were won


class Cell(NamedTuple):
    person: str
    robot: str
    mode: str


CELLS = [
    Cell(name, robot, mode)
    for name, person in PEOPLE.items()
    for robot in OPPONENTS[person.level]
    for mode in (RELAXED, RACE)
]


def one_game(solver: Solver, cell: Cell, seed: int) -> Game:
    """The game that `jabuka play` would save."""
    game, robot = Game(solver, 2, names=["you", cell.robot], seed=seed), ROBOTS[cell.robot]
    set_mode(game, cell.mode == RACE)
    game.notes["robots"] = robots_to_notes([robot])
    match = Match(game, {YOU + 1: robot}, race=cell.mode == RACE)
    dice, memory = random.Random(f"person {seed}"), {}
    while game.phase != "over":
        list(move(match, PEOPLE[cell.person], dice, memory))  # Robots move as their news is read.
    return game


def move(
    match: Match, person: Person, dice: random.Random, memory: dict[object, float]
) -> Iterator[News]:
    """A person who sees nothing asks for a flip. One who is too slow in a race passes likewise."""
    game = match.game
    if game.phase == "tie_break":
        beans = game.position._replace(pool=game.tie_beans[YOU], words=(), blanks=(0, 0))
        call = person.look(Turn(game.solver, beans, YOU, rng=dice), {})
        return match.move(YOU, call.play.word if call else None)
    call = person.look(Turn(game.solver, game.position, YOU, rng=dice), memory)
    rival = match.quickest_call() if match.race else None
    if call is None or (rival and rival.seconds <= call.seconds):
        return match.move(YOU, None)
    source = call.play.source
    return match.move(YOU, str(call.play.laid), str(source) if source else None)


def in_each_cell(
    work: Callable[[tuple[Cell, int]], R], games: int, args: argparse.Namespace
) -> dict[Cell, list[R]]:
    """No two games share a deal."""
    games = max(1, round(games * args.share))
    jobs = [
        (cell, args.seed + 10_000 * number + game)
        for number, cell in enumerate(CELLS)
        for game in range(games)
    ]
    results: dict[Cell, list[R]] = {cell: [] for cell in CELLS}
    done = chain.from_iterable(map_in_processes(work, jobs, args.cores))
    for (cell, _), result in zip(jobs, done, strict=True):
        results[cell].append(result)
    return results


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def result_of(solver: Solver, job: tuple[Cell, int]) -> tuple[bool, int, int]:
    game = one_game(solver, *job)
    own, theirs = game.position.scores
    return game.winners == (YOU,), own, theirs


def wins(solver: Solver, args: argparse.Namespace) -> None:
    head("Person", "Against", "Pace", "Games", "Mean score", "Won (95% interval)", "Target")
    for cell, results in in_each_cell(partial(result_of, solver), GAMES, args).items():
        (won, own, theirs), target = zip(*results, strict=True), ""
        if bounds := TARGETS.get((PEOPLE[cell.person].level, cell.robot)):
            low, high = bounds
            target = f"{100 * low:.0f} to {high:.0%}, {verdict(low <= mean(won) <= high)}"
        score = f"{mean(own):.0f} to {mean(theirs):.0f}"
        row(*cell, len(won), score, rate(sum(won), len(won)), target)


class Reviewed(NamedTuple):
    won: bool
    chances: list[float]  # after each of the person's moves before the final flip
    reach: str
    skill: float


def reviewed(solver: Solver, think: int | None, job: tuple[Cell, int]) -> Reviewed:
    """What `jabuka review GAME --json` says of the saved game."""
    game, options = one_game(solver, *job), [] if think is None else ["--think", str(think)]
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as out:
        path = str(Path(folder) / "game.json")
        save(game, path)
        if cli.main(["review", path, "--json", "--no-settings", *options]):
            raise RuntimeError(f"The review failed for {job}.")
    answer = json.loads(out.getvalue())
    chances = [
        moment["win_chance"]
        for moment in answer["moves"] + answer["passes"]
        if game.states[moment["move"] - 1].position.face_down
    ]
    level = answer["levels"][YOU]
    return Reviewed(game.winners == (YOU,), chances, level["reach"], level["skill"])


def fifths(pace: str, games: list[Reviewed]) -> None:
    """The moves of one game share its result, so the interval counts games and not moves."""
    for fifth in range(5):
        cases = [
            (chance, game.won, number)
            for number, game in enumerate(games)
            for chance in game.chances
            if min(int(5 * chance), 4) == fifth
        ]
        if not cases:
            continue
        chances, results, numbers = zip(*cases, strict=True)
        said, won, count = mean(chances), mean(results), len(set(numbers))
        interval = "{rate:.0%} ({low:.0%} to {high:.0%})".format(**share(won * count, count))
        target = f"within {100 * MOST_GAP:.0f}, {verdict(abs(said - won) <= MOST_GAP)}"
        span = f"{20 * fifth} to {20 * fifth + 20}%"
        row(pace, span, f"{len(cases):,}", count, f"{said:.0%}", interval, target)


def review(solver: Solver, args: argparse.Namespace) -> None:
    results = in_each_cell(partial(reviewed, solver, args.think), REVIEWED_GAMES, args)

    def games_of(*wanted: str) -> list[Reviewed]:
        return [game for cell in CELLS if set(wanted) <= set(cell) for game in results[cell]]

    head("Pace", "Chance", "Moves", "Games", "Said", "Won (95% interval)", "Target")
    fifths("both", games_of())
    for mode in (RELAXED, RACE):
        fifths(mode, games_of(mode))
    head("Person", "Pace", "Judged reach, in games", "Judged skill: mean (least to most)")
    for name, mode in product(PEOPLE, (RELAXED, RACE)):
        reaches = Counter(game.reach for game in games_of(name, mode)).most_common()
        skills = [game.skill for game in games_of(name, mode)]
        skill = f"{mean(skills):.0f} ({min(skills):.0f} to {max(skills):.0f})"
        row(name, mode, ", ".join(f"{reach} {count}" for reach, count in reaches), skill)


def main() -> None:
    parts = {"wins": wins, "review": review}
    parser = argparse.ArgumentParser("python -m benchmarks.people_games", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--share", type=float, default=1.0, help="of the usual numbers of games")
    parser.add_argument("--seed", type=int, default=30_000_000)
    parser.add_argument("--think", type=int, metavar="N", help="as for jabuka review")
    parser.add_argument("--cores", type=int, metavar="N", help="default: all")
    args, solver = parser.parse_args(), Solver(engine="numba")
    print("Every figure rests on the estimated bean counts, and on assumed people.")
    for part in args.only:
        parts[part](solver, args)


if __name__ == "__main__":
    main()
