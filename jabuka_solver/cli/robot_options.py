"""Robots, as the command line names them."""

import argparse
import os
import pkgutil
import runpy
import sys
from typing import Any

from ..errors import OptionError, printable, quoted
from ..game.robots import ROBOTS, Robot, to_robot
from ..hints.reach import REACHES
from ..lexicon.lexicon import VOCABS
from . import options
from .own_strategy import watched


def add_robots(parser: argparse.ArgumentParser, default: str) -> Any:
    group = parser.add_argument_group("robots")
    job = f"{', '.join(ROBOTS)}, or your own FILE.py:NAME or MODULE:NAME (default: {default})"
    options.add_many(group, "--robots", "ROBOT", job)
    group.add_argument("--robot-vocab", choices=VOCABS, help="the words that every robot knows")
    group.add_argument("--reaction", type=float, metavar="SECONDS", help="every robot's mean time")
    group.add_argument(
        "--seed", type=options.number(0), metavar="N", help="the same seed, the same game"
    )
    return group


def named_robots(args: argparse.Namespace, default: str) -> list[Robot]:
    names = [n.strip() for text in args.robots or [default] for n in text.split(",") if n.strip()]
    return with_options([_named_robot(name) for name in names], args)


def _named_robot(name: str) -> Robot:
    if name.lower().endswith(".py"):
        raise OptionError(f"{quoted(name)} is a file. Name the strategy in it, as FILE.py:NAME.")
    return watched(to_robot(_own_robot(name))) if ":" in name else to_robot(name.lower())


def with_options(robots: list[Robot], args: argparse.Namespace) -> list[Robot]:
    """The robots, with any --robot-vocab and --reaction."""
    given = {"vocab": args.robot_vocab, "reaction": args.reaction}
    changes = {key: value for key, value in given.items() if value is not None}
    robots = [to_robot(robot._replace(**changes)) for robot in robots]
    for robot in robots:
        if robot.reach and REACHES[robot.reach].rarity < VOCABS.index(robot.vocab):
            held = f"{quoted(robot.name)} is held to {robot.reach} reach"
            options.refuse(args, ["robot_vocab"], f"cannot add words, since {held}. Drop it.")
    return robots


def _own_robot(spec: str) -> Robot:
    place, _, name = spec.rpartition(":")
    try:
        if place.endswith(".py"):
            found = runpy.run_path(place).get(name)
        else:
            sys.path.append(os.getcwd())
            found = pkgutil.resolve_name(spec)
    except Exception as cause:  # It is the user's code, which may raise anything.
        raise OptionError(
            f"the robot {quoted(spec)} cannot be loaded: {printable(repr(cause))}. Check its name."
        ) from None
    if found is None:
        raise OptionError(f"{quoted(place, 300)} defines no {quoted(name)}. Check its name.")
    if not (isinstance(found, Robot) or callable(found)):
        raise OptionError(f"{quoted(spec)} must name a Robot, or a function that takes a Turn.")
    return found if isinstance(found, Robot) else Robot(printable(name)[:28], found)
