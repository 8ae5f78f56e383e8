"""Play a game against robots. Type a word, and the referee finds how to lay it.

  jabuka play
  jabuka play --robots greedy,casual --race
  jabuka play --resume

The game is saved after every move."""

import argparse
import glob
import os
import random
import sys
import time

from ...errors import OptionError, RecordError, quoted
from ...game import ROBOTS, Game, Robot, load_game, save
from ...game.simulation import within_vocab
from .. import options
from ..robot_options import add_robots, seat_robots, with_options
from ..terminal_game import Sitting
from ..text.terminal import note

_DEFAULT = "casual"


def configure(parser: argparse.ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--mode", choices=("relaxed", "race"), help="relaxed robots wait (the default)"
    )
    mode.add_argument("--race", dest="mode", action="store_const", const="race", help="they do not")
    parser.add_argument("--save", metavar="FILE", help="a new file to save the game in")
    parser.add_argument(
        "--resume", nargs="?", const="", metavar="FILE", help="go on with a game, or the latest"
    )
    add_robots(parser, _DEFAULT)
    options.add_table(parser, "full")


def run(args: argparse.Namespace) -> int:
    if "-" in (args.words, args.allow, args.deny):
        raise OptionError("standard input is for your words in the game. Name the list's file.")
    if args.save and os.path.isfile(os.path.expanduser(args.save)):
        raise OptionError(f"{quoted(args.save)} exists. Use --resume for it, or another name.")
    solver = options.make_solver(args)
    if args.resume is None:
        robots = seat_robots(args, _DEFAULT)
        names = [robot.name for robot in robots]
        names = [f"{n[:27]} {i}" if names.count(n) > 1 else n for i, n in enumerate(names, 1)]
        seed = random.randrange(1_000_000) if args.seed is None else args.seed
        game = Game(solver, 1 + len(robots), names=["you", *names], seed=seed)
        path = args.save or _new_path(seed)
    else:
        if args.seed is not None:
            raise OptionError("a resumed game has its seed already. Drop --seed.")
        game = load_game(resumed := args.resume or _latest(), solver)
        if args.bean_set or args.min_length or args.ends_only or args.no_plurals:
            note("a resumed game keeps its own beans and house rules.")
        robots, path = _stored_robots(args, game), args.save or resumed
    mode = args.mode or ("race" if game._notes.get("mode") == "race" else "relaxed")
    stored = [
        {"name": r.name, "vocab": r.vocab, "reaction": r.reaction, "built_in": _is_built_in(r)}
        for r in robots
    ]
    game._notes |= {"mode": mode, "robots": stored}
    seated = {side: within_vocab(game.solver, robot) for side, robot in enumerate(robots, 1)}
    if args.save:
        save(game, path)  # A file that was asked for and cannot be written is an error at once.
    Sitting(game, seated, mode == "race", path).run()
    return 0


def _is_built_in(robot: Robot) -> bool:
    return robot.name in ROBOTS and ROBOTS[robot.name].strategy is robot.strategy


def _stored_robots(args: argparse.Namespace, game: Game) -> list[Robot]:
    """A file can name only our own robots, so opening one never runs anybody's code."""
    try:
        stored = [] if args.robots else game._notes["robots"]
        if not all(robot["built_in"] for robot in stored):
            raise KeyError("built_in")
        robots = [
            ROBOTS[r["name"]]._replace(vocab=r["vocab"], reaction=r["reaction"]) for r in stored
        ]
    except (KeyError, TypeError):
        raise RecordError("that game names no built-in robots. Name them with --robots.") from None
    robots = with_options(robots, args) or seat_robots(args, _DEFAULT)
    if len(robots) != len(game.teams) - 1:
        raise OptionError(f"that game has {len(game.teams) - 1} robots. Name so many.")
    return robots


def _folder() -> str:
    variable = "APPDATA" if sys.platform == "win32" else "XDG_DATA_HOME"
    return os.path.join(os.environ.get(variable) or os.path.expanduser("~/.local/share"), "jabuka")


def _new_path(seed: int) -> str:
    name = f"game-{time.strftime('%Y%m%d-%H%M%S')}-{seed}-{os.getpid()}.json"
    try:
        os.makedirs(_folder(), exist_ok=True)
    except OSError:
        return name  # With no home, the current folder must do.
    return os.path.join(_folder(), name)


def _latest() -> str:
    if not (games := glob.glob(os.path.join(glob.escape(_folder()), "game-*.json"))):
        raise RecordError("there is no saved game to resume. Name its file, or start a new one.")
    return max(games, key=os.path.getmtime)
