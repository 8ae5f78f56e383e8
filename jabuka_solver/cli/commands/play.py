"""Play a game against robots. Type a word, and the referee finds how to lay it.

  jabuka play
  jabuka play --robots greedy,casual --race
  jabuka play --resume

The game is saved after every move. In the relaxed mode, /undo goes back a move.
It ends with a review of your moves, for which --think 0 means the fewest play-outs."""

import argparse
import os
import random

from ...errors import OptionError, RecordError, counted, quoted
from ...game import Game, Robot, save
from ...game.match import RACE, YOU, Match, is_race, set_mode
from ...game.real_game import RealGame
from ...game.robots import USUAL_ROBOT, opponents_from_notes, robots_from_notes, robots_to_notes
from ...game.storage import has_waiting_moves, last_position
from ...review.grading import USUAL_PLAY_OUTS
from ...review.reviewing import ReviewOptions
from ...solver import Solver, solver_for
from ...support.files import is_protected
from .. import options
from ..advice_options import add_advice, question_for
from ..robot_options import add_robots, named_robots, with_options
from ..saved_games import SaveFile, latest_path, new_path, open_game
from ..terminal_game import TerminalGame
from ..terminal_level import suggest_robot
from ..text.terminal import note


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
    add_advice(parser, "your hints")
    add_robots(parser, USUAL_ROBOT)
    options.add_solver_options(parser, "full")


def run(args: argparse.Namespace) -> int:
    if "-" in (args.words, args.allow, args.deny):
        raise OptionError("standard input is for your words in the game. Name the list's file.")
    if args.save == "":
        raise OptionError("give --save a file's name.")
    if args.save and os.path.isfile(os.path.expanduser(args.save)):
        raise OptionError(f"{quoted(args.save)} exists. Use --resume for it, or another name.")
    if args.resume is None:
        robots = named_robots(args, USUAL_ROBOT)
        game, same_file = _new_game(args, options.make_solver(args), robots), None
    else:
        game, robots, same_file = _resumed(args, args.resume or latest_path())

    set_mode(game, args.mode == RACE if args.mode else is_race(game))
    if args.robots or robots_from_notes(game.notes) != robots:
        game.notes["robots"] = robots_to_notes(robots)
    if args.save:
        # A file that was asked for and cannot be written is an error at once.
        save(game, args.save)
    path = args.save or same_file
    file = SaveFile(path or new_path(game.seed), holds_the_game=path is not None)
    match = Match(game, dict(enumerate(robots, YOU + 1)), race=is_race(game))
    if args.resume is None and not args.robots:
        suggest_robot(USUAL_ROBOT)
    # With no seed of its own, it is the review that `jabuka review` gives later.
    review = ReviewOptions(args.reach, args.their_reach, 0 if args.think == 0 else USUAL_PLAY_OUTS)
    TerminalGame(match, file, question_for(args), review).run()
    return 0


def _new_game(args: argparse.Namespace, solver: Solver, robots: list[Robot]) -> Game:
    plain = [robot.name for robot in robots]
    names = [
        f"{name[:27]} {number}" if plain.count(name) > 1 else name
        for number, name in enumerate(plain, 1)
    ]
    return Game(solver, 1 + len(robots), names=["you", *names], seed=_seed(args))


def _resumed(args: argparse.Namespace, path: str) -> tuple[Game, list[Robot], str | None]:
    """The game, its robots, and its file if it goes on there."""
    game, engine = open_game(args, path)
    same_file = None
    if isinstance(game, RealGame):
        position = last_position(game, engine)
        robots = named_robots(args, ",".join([USUAL_ROBOT] * (len(position.names) - 1)))
        game = Game(solver_for(engine), position=position, seed=_seed(args))
        note(f"that game is from a real table. You go on as {position.names[YOU]}, in a new file.")
    else:
        options.refuse(args, ["seed"], "is for a new game. A resumed one has its seed already.")
        robots = _stored_robots(args, game)
        if args.save is None and is_protected(path) and game.phase != "over":
            note("that file is write-protected, so the game goes on in a new one.")
        elif args.save is None and os.path.isfile(path) and has_waiting_moves(path):
            note("that file keeps its waiting moves, so the game goes on in a new one.")
        else:
            same_file = path
    if len(robots) != len(game.teams) - 1:
        raise OptionError(f"that game has {counted(len(game.teams) - 1, 'robot')}. Name so many.")
    return game, robots, same_file


def _seed(args: argparse.Namespace) -> int:
    return random.randrange(1_000_000) if args.seed is None else int(args.seed)


def _stored_robots(args: argparse.Namespace, game: Game) -> list[Robot]:
    robots = [] if args.robots else opponents_from_notes(game.notes, len(game.teams) - 1)
    if robots is None:
        raise RecordError("that game names no built-in robots. Name them with --robots.")
    return with_options(robots, args) or named_robots(args, USUAL_ROBOT)
