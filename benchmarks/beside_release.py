"""Race this checkout's first answers and games against those of the release cbf402a.

./run python -m benchmarks.beside_release ../old/.venv/bin/python
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .tables import head, row

FIRST_ANSWERS = """
from jabuka_solver import Solver
solver = Solver(quiet=True)
assert list(solver.makeable("a o nd r m s t e"))
plays = solver.solve("a o nd r m s t e", theirs=["po[nd]"], mine=["sad"])
assert [play.to_dict() for play in plays[:10]]
"""
TABLE = ["--beans", "s u l e t r a", "--theirs", "po[nd]", "cat", "--mine", "sad"]

# It prints the games a second. The first few load the kernels, and the timed ones have other deals.
GAMES = """
import sys, time
from jabuka_solver import Solver
from jabuka_solver.game import Robot, simulate
def best(turn):
    return turn.best()
def thief(turn):
    return next(iter(turn.plays(action="take") or turn.plays()), None)
name, games = sys.argv[1], int(sys.argv[2])
robots = [Robot(name, globals()[name]) if name in globals() else name, "casual"]
solver = Solver(engine="numba", quiet=True)
simulate(solver, robots, 50, seed=1, cores=1)
start = time.process_time()
simulate(solver, robots, games, seed=2, cores=1)
print(games / (time.process_time() - start))
"""


class Side(NamedTuple):
    python: str
    folder: str  # for its caches
    path: str = ""  # where to import the package from, before any that is installed

    def output(self, cache: str, *arguments: str) -> str:
        environment = os.environ | {"JABUKA_CACHE_DIR": cache, "PYTHONPATH": self.path}
        # In its own folder, so that each Python imports its own package.
        done = subprocess.run(
            [self.python, *arguments],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            raise SystemExit(f"{self.python} failed:\n{done.stderr}")
        return done.stdout


def cpu_from_empty_cache(arguments: list[str], side: Side) -> float:
    with tempfile.TemporaryDirectory(dir=side.folder) as cache:
        before = os.times()
        side.output(cache, *arguments)
        after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def games_a_second(robot: str, games: int, side: Side) -> float:
    return float(side.output(os.path.join(side.folder, "games"), "-c", GAMES, robot, str(games)))


class Race(NamedTuple):
    job: str
    measure: Callable[[Side], float]
    target: float  # for ours over theirs: at most this if it is below 1, and else at least


RACES = {
    "first": Race(
        "`makeable` and `solve` from an empty cache, CPU seconds",
        partial(cpu_from_empty_cache, ["-c", FIRST_ANSWERS]),
        0.2,
    ),
    "think": Race(
        "`solve --think` from an empty cache, CPU seconds",
        partial(cpu_from_empty_cache, ["-m", "jabuka_solver", "solve", *TABLE, "--think"]),
        0.4,
    ),
    "casual": Race(
        "casual against casual, games a second", partial(games_a_second, "casual", 5000), 2
    ),
    "best": Race(
        "`turn.best()` against casual, games a second", partial(games_a_second, "best", 100), 5
    ),
    "thief": Race(
        "the docs' thief against casual, games a second", partial(games_a_second, "thief", 100), 5
    ),
}


def report(race: Race, theirs: Side, ours: Side, runs: int) -> None:
    """The sides take turns, and the run with the median ratio is shown."""
    turns = [(race.measure(theirs), race.measure(ours)) for _ in range(runs)]
    old, new = sorted(turns, key=lambda turn: turn[1] / turn[0])[(runs - 1) // 2]
    ratio, target = new / old, race.target
    met, bound = (ratio <= target, "less") if target < 1 else (ratio >= target, "more")
    verdict = "met" if met else "missed"
    row(race.job, f"{old:,.1f}", f"{new:,.1f}", f"{ratio:.2f}", f"{target} or {bound}, {verdict}")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.beside_release", description=__doc__)
    parser.add_argument("python", help="the Python that has the release installed")
    parser.add_argument("--only", nargs="+", choices=RACES, default=list(RACES), help="these races")
    parser.add_argument("--runs", type=int, default=3, help="of each race (default: 3)")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be 1 or more.")
    if not os.path.isfile(args.python):
        parser.error(f"{args.python} is no file. Name a Python, such as ../old/.venv/bin/python.")
    head("Job", "cbf402a", "Ours", "Ratio", "Target")
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as new:
        theirs = Side(os.path.abspath(args.python), old)
        ours = Side(sys.executable, new, str(Path(__file__).resolve().parents[1]))
        for name in args.only:
            report(RACES[name], theirs, ours, args.runs)


if __name__ == "__main__":
    main()
