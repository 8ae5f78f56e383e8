"""Play many games between robots, on all cores.

jabuka simulate --games 1000 --robots expert,greedy --seed 1
jabuka simulate --robots mine.py:strategy,greedy --json
jabuka simulate --games 10000 --csv > games.csv
jabuka simulate --robots casual,keen --blanks 4 0 --games 10 --save games"""

import argparse
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from ...errors import OptionError, counted, printable
from ...game.games_folder import file_name
from ...game.robots import never_spends_a_blank, with_reach
from ...game.rows import row_keys
from ...game.simulation import SEEDS_APART, Series
from ...hints.reach import REACHES
from .. import options
from ..data_output import write_csv, write_json
from ..robot_options import add_robots, named_robots, with_options
from ..text.terminal import NO_BREAK, columns, dimmed, note, progress, show, wrap

_DEFAULT = "expert,greedy"
_SPREADSHEET_ROUNDS = 10**15


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=options.number(1), default=100, metavar="N")
    group = add_robots(parser, _DEFAULT)
    group.add_argument("--reach", choices=REACHES, help="every robot's, with its words")
    group.add_argument(
        "--teams", type=options.number(1), nargs="+", metavar="N", help="the players on each side"
    )
    job = "the blanks that each side is dealt, as a handicap"
    blanks = options.number(0, ". Put spaces between the sides, as in --blanks 4 0")
    group.add_argument("--blanks", type=blanks, nargs="+", metavar="N", help=job)
    options.add_cores(parser)
    options.add_output(parser, limit=False)
    parser.add_argument("--save", metavar="FOLDER", help="store each game there, for jabuka review")
    options.add_solver_options(parser, "full")


def run(args: argparse.Namespace) -> int:
    robots = named_robots(args, _DEFAULT)
    if args.reach:
        robots = with_options([with_reach(robot, REACHES[args.reach]) for robot in robots], args)
    if args.blanks and len(args.blanks) != len(robots):
        raise OptionError(f"give --blanks a number for each of the {len(robots)} robots.")
    solver = options.make_solver(args)
    seed = args.seed or 0
    series = Series(solver, robots, args.games, seed, args.teams, args.blanks, args.save)
    if args.blanks:
        dealt = (robot for robot, blanks in zip(robots, args.blanks, strict=True) if blanks)
        for name in dict.fromkeys(robot.name for robot in dealt if never_spends_a_blank(robot)):
            note(f"{printable(name)} never spends a blank, so it gains nothing by --blanks.")
    if args.csv:
        _write_rows(series, args.cores)
    else:
        with progress(args.games, "games") as done:
            report = series.report(args.cores, done)
        if args.json:
            write_json(report)
        else:
            show(_lines(report, with_blanks=args.blanks is not None))
    if args.save is not None:
        first = os.path.join(args.save, file_name(series.seeds[0]))
        note(f"each game is saved by its seed. Try: jabuka review {printable(shlex.quote(first))}")
    return 0


def _write_rows(series: Series, cores: int | None) -> None:
    if series.seeds[-1] >= _SPREADSHEET_ROUNDS:
        note(
            "a spreadsheet would round these games' seeds, which have over 15 digits. "
            f"To avoid that, give a --seed under {_SPREADSHEET_ROUNDS // SEEDS_APART}."
        )
    # A bar would be drawn through the rows on the same screen, and they show the progress anyway.
    bar = nullcontext(int) if sys.stdout.isatty() else progress(len(series.seeds), "games")
    with bar as done:
        write_csv(row_keys(len(series.robots)), series.rows(cores, done))


def _lines(report: dict[str, Any], with_blanks: bool) -> Iterator[str]:
    dealt = f", blanks {' to '.join(map(str, report['blanks']))}" if with_blanks else ""
    yield f"{counted(report['games'], 'game')}, seed {report['seed']}{dealt}"
    rows: list[Any] = [dimmed(("robot", "reach", "wins", "rate", "95% interval", "beans"))]
    for robot, wins, rate, score in zip(
        *(report[key] for key in ("robots", "wins", "win_rates", "mean_scores")), strict=True
    ):
        name = f"{robot['name']} ({robot['vocab']}, {robot['reaction']:g} s)"
        interval = f"{rate['low']:.1%}-{rate['high']:.1%}"
        rows.append((name, robot["reach"], wins, f"{rate['rate']:.1%}", interval, f"{score:.1f}"))
    yield from columns(rows, "<<>>>>")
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
