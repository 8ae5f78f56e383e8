"""Race this checkout's games and advice against another's, such as that of commit c8c5d2f.

./run python -m benchmarks.beside_release ../old/.venv/bin/python
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from statistics import median

from jabuka_solver import Solver

from .draws import draw, laid_words
from .tables import head, row

ROUNDS = 3
# It prints the median, over the pools, of the best of five calls.
TIMER = """
import json, statistics, sys, time
from jabuka_solver import Solver
solver, (job, pools, words) = Solver(quiet=True), json.loads(sys.argv[1])
laid = {"theirs": words[:6], "mine": words[6:]}
def ask(pool):
    if job == "advice":
        held = pool.count("?")
        tips = solver.advise(pool, **laid, their_blanks=held, face_down=20).tips
        return [tip.to_dict() for tip in tips]
    return [play.to_dict() for play in solver.solve(pool, **laid)[:20]]
def seconds(pool):
    start = time.perf_counter()
    assert ask(pool)
    return time.perf_counter() - start
print(statistics.median(min(seconds(pool) for _ in range(5)) for pool in pools))
"""


def output(python: str, *arguments: str) -> str:
    # Elsewhere, so that each Python imports its own package.
    return subprocess.check_output([python, *arguments], cwd=tempfile.gettempdir(), text=True)


def games_a_second(python: str, games: int) -> float:
    command = ["-m", "jabuka_solver", "simulate", "--robots", "casual,casual", "--cores", "1"]
    output(python, *command, "--games", "50")  # It may have to compile first.
    start = time.perf_counter()
    output(python, *command, "--games", str(games))
    return games / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.beside_release", description=__doc__)
    parser.add_argument("python", help="the whole path of the other checkout's Python")
    parser.add_argument("--their-games", type=int, default=500, help="against our 10,000")
    args = parser.parse_args()
    head("Job", "Theirs", "Ours", "Ratio")
    theirs, ours = (
        games_a_second(args.python, args.their_games),
        games_a_second(sys.executable, 10_000),
    )
    row("games a second", f"{theirs:.1f}", f"{ours:.0f}", f"{ours / theirs:.0f}")
    words = laid_words(list(Solver(vocab="common").makeable(draw(100, 0, 1)[0])), 12)
    for blanks in (0, 2):
        sides = (args.python, "plays"), (sys.executable, "advice")
        questions = [
            (python, json.dumps([job, draw(50, blanks, 20), words])) for python, job in sides
        ]
        turns = [[float(output(p, "-c", TIMER, q)) for p, q in questions] for _ in range(ROUNDS)]
        theirs, ours = (1e3 * median(times) for times in zip(*turns, strict=True))
        job = f"their best 20 plays, our advice; {blanks} blanks"
        row(job, f"{theirs:.2f} ms", f"{ours:.2f} ms", f"{theirs / ours:.2f}")


if __name__ == "__main__":
    main()
