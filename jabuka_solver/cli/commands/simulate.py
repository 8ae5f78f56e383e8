"""Play many games between robots, on all cores.

jabuka simulate --games 1000 --robots expert,greedy --seed 1
jabuka simulate --robots mine.py:strategy,greedy --json"""

import argparse
from collections.abc import Iterator
from typing import Any

from ...errors import counted
from ...game import simulate
from ...game.robots import Style, with_reach
from ...hints.reach import REACHES
from .. import options
from ..data_output import write_json
from ..robot_options import add_robots, named_robots, with_options
from ..text.terminal import NO_BREAK, columns, dimmed, progress, show, wrap

_DEFAULT = "expert,greedy"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=options.number(1), default=100, metavar="N")
    group = add_robots(parser, _DEFAULT)
    group.add_argument("--reach", choices=REACHES, help="every built-in robot's, with its words")
    group.add_argument(
        "--teams", type=options.number(1), nargs="+", metavar="N", help="the players on each side"
    )
    options.add_cores(parser)
    options.add_output(parser, csv=False, limit=False)
    options.add_solver_options(parser, "full")


def run(args: argparse.Namespace) -> int:
    robots = named_robots(args, _DEFAULT)
    if not any(isinstance(robot.strategy, Style) for robot in robots):
        options.refuse(args, ["reach"], "is for built-in robots, and none plays. Drop it.")
    if args.reach:
        robots = with_options([with_reach(robot, REACHES[args.reach]) for robot in robots], args)
    solver = options.make_solver(args)
    with progress(args.games, "games") as done:
        report = simulate(
            solver,
            robots,
            args.games,
            seed=args.seed or 0,
            teams=args.teams,
            cores=args.cores,
            progress=done,
        )
    if args.json:
        write_json(report)
    else:
        show(_lines(report))
    return 0


def _lines(report: dict[str, Any]) -> Iterator[str]:
    yield f"{counted(report['games'], 'game')}, seed {report['seed']}"
    rows: list[Any] = [dimmed(("robot", "wins", "rate", "95% interval", "beans"))]
    for robot, wins, rate, score in zip(
        *(report[key] for key in ("robots", "wins", "win_rates", "mean_scores")), strict=True
    ):
        name = f"{robot['name']} ({robot['vocab']}, {robot['reaction']:g} s)"
        interval = f"{rate['low']:.1%}-{rate['high']:.1%}"
        rows.append((name, wins, f"{rate['rate']:.1%}", interval, f"{score:.1f}"))
    yield from columns(rows, "<>>>>")
    yield from wrap(
        f"A game has {report['plays_per_game']:.1f} plays, of which {report['takes_per_game']:.1f} "
        f"are takes. Tie-breaks: {report['tie_breaks']:,}."
    )
    for title, key in (("Most played: ", "most_played"), ("Most stolen: ", "most_stolen")):
        words = ", ".join(f"{entry['word']}{NO_BREAK}{entry['count']}" for entry in report[key])
        yield from wrap(words or "none", title)
    basis = f"Words: {report['words']['name']}, SHA-256 {report['words']['sha256'][:12]}."
    if report["counts_estimated"]:
        basis += " Every figure rests on estimated bean counts."
    yield from dimmed(wrap(basis))
