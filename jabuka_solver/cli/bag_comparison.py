"""`jabuka beans --compare`: its options, and its answer in each form."""

import argparse

from ..answers.listing import Listing
from ..errors import OptionError
from ..game.bags import USUAL_GAMES, USUAL_ROBOTS, compare_bags
from ..rules.bean_files import load_bean_set
from . import options
from .data_output import write_csv, write_json
from .robot_options import add_robots, named_robots
from .text.bags import comparison_lines
from .text.terminal import progress, show

_ROBOTS = ",".join(USUAL_ROBOTS)
_ONLY_FOR_IT = (
    *("games", "cores", "robots", "robot_vocab", "reaction", "seed", "engine"),
    *(keyword for keyword in options.KEYWORDS if keyword != "bean_set"),
)


def add_comparison(parser: argparse.ArgumentParser) -> None:
    """This adds --set and --settings too, among the words' options."""
    group = parser.add_argument_group("two bags")
    job = "how two bean sets differ in play; the options below, except --set, are for this"
    group.add_argument("--compare", nargs=2, metavar=("A", "B"), help=job)
    job = f"the games for each set (default: {USUAL_GAMES})"
    group.add_argument("--games", type=options.number(1), metavar="N", help=job)
    options.add_cores(group)
    add_robots(parser, _ROBOTS)
    options.add_solver_options(parser, "standard")


def refuse_comparison_options(args: argparse.Namespace) -> None:
    cure = "goes with --compare. Give that too, or drop it."
    options.refuse(args, _ONLY_FOR_IT, cure)
    for name in options.KEYWORDS:
        if getattr(args, name) is False:  # the opposite of a switch, such as --plurals
            raise OptionError(f"{options.option_for(name, False)} {cure}")


def run_comparison(args: argparse.Namespace) -> int:
    options.refuse(args, ["bean_set"], "has no effect with --compare, which names both. Drop it.")
    a, b = map(load_bean_set, args.compare)
    robots, games = named_robots(args, _ROBOTS), args.games or USUAL_GAMES
    # The usual bag takes no part, so it may as well be damaged.
    solver = options.make_solver(argparse.Namespace(**vars(args) | {"bean_set": a}))
    with progress(2 * games, "games") as done:
        report = compare_bags(
            a,
            b,
            solver,
            robots=robots,
            games=games,
            seed=args.seed or 0,
            cores=args.cores,
            progress=done,
        )
    if args.csv:
        write_csv(list(report["rows"][0]), report["rows"])
    elif args.json:
        rows = report.pop("rows")
        write_json(Listing(report, "rows", rows))
    else:
        show(comparison_lines(report, same_bag=a.same_beans_as(b)))
    return 0
