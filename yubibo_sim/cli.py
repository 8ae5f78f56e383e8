"""Deal for YUBIBO at a real table, or simulate it."""

import argparse
import contextlib
import errno
import io
import json
import os
import random
import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, TextIO

from . import __version__
from .box import MODES, YubiboError
from .game import State, new_game
from .simulation import DROP, simulate

# `str.isprintable` would also bar joined emoji and a non-breaking space.
_CONTROL_CODE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_FROM_THE_RULES = {
    "busiest_finger": "Sticks on the busiest finger",
    "busiest_player": "Sticks on the busiest player",
    "own_colour": "Cards of the player's own colour",
    "deck_runs_out": "The deck runs out",
}


class _Once(argparse.Action):
    """Stores a value. argparse's own action would let a second use drop the first in silence."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option: Any = None) -> None:
        given = vars(namespace).setdefault("given", set())
        if option in given and getattr(namespace, self.dest) != values:
            parser.error(f"{option} is given twice. Give it once.")
        given.add(option)
        setattr(namespace, self.dest, values)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("yubibo", description=__doc__, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"yubibo {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    play = commands.add_parser("play", help="stand in for the cards", allow_abbrev=False)
    study = commands.add_parser("simulate", help="play many games", allow_abbrev=False)
    for command in (play, study):
        command.register("action", None, _Once)
        command.add_argument("--players", type=int, metavar="N", help="2 to 8")
        command.add_argument("--mode", choices=MODES, default="normal", type=str.lower)
        command.add_argument("--easy", action="store_true", help="two sticks fewer")
        command.add_argument("--hard", action="store_true", help="no elbows on the table")
        command.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same")
    many: dict[str, Any] = {"nargs": "+", "action": "extend"}
    play.add_argument("--names", metavar="NAME", help="clockwise from the first player", **many)
    play.add_argument("--colours", "--colors", metavar="COLOUR", help="in that order", **many)
    study.add_argument("--games", type=int, default=10_000, metavar="N")
    study.add_argument(
        "--drop", type=float, default=DROP, metavar="P", help=f"an assumed chance (default: {DROP})"
    )
    study.add_argument("--json", action="store_true", help="print JSON")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """The `yubibo` command."""
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    try:
        _run(argv)
        sys.stdout.flush()
    except YubiboError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Windows calls a write to a closed pipe an invalid argument.
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return 0  # The reader has all that it wanted.
        return _fail(f"reading or writing failed: {error.strerror or error}.")
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            _flush_or_drop(stream)
    return 0


def _run(argv: Sequence[str] | None) -> None:
    if sys.stdout is None:
        raise YubiboError("standard output is closed. Send it to a terminal, a file or a pipe.")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", write_through=False)
    try:
        args = _parser().parse_args(argv)
    finally:
        sys.stdout.flush()  # argparse hides a failed write of its help.
    if args.command == "play":
        _play(args)
    else:
        _simulate(args)


def _fail(message: str) -> int:
    with contextlib.suppress(OSError):  # Then the exit status must tell alone.
        print(f"yubibo: {message}", file=sys.stderr)
    return 2


def _flush_or_drop(stream: TextIO) -> None:
    """Python flushes again at exit, where a failure would change the exit status."""
    try:
        stream.flush()
    except OSError:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def _listed(given: list[str] | None) -> list[str] | None:
    return given and [item.strip() for text in given for item in text.split(",") if item.strip()]


def _players(args: argparse.Namespace, named: list[str] | None = None) -> int:
    if args.players is None and not named:
        raise YubiboError("say how many play, as in --players 4.")
    return len(named or ()) if args.players is None else int(args.players)


def _play(args: argparse.Namespace) -> None:
    from .console import Console  # prompt_toolkit is slow to import.
    from .dealer import deal_games

    names, colours = _listed(args.names), _listed(args.colours)
    if args.colours:
        colours = re.split(r"[\s,]+", re.sub(r"(?i)sky\s+", "sky", " ".join(colours or ())))
    players = _players(args, names or colours)
    seed = random.randrange(100_000) if args.seed is None else args.seed

    def new_state(seed: int) -> State:
        easy, hard = args.easy, args.hard
        return new_game(players, args.mode, easy=easy, hard=hard, colours=colours, seed=seed)

    setup = new_state(seed).setup
    if names is None:
        names = [colour.title() for colour in setup.colours]
    if len(names) != players or len({name.casefold() for name in names}) != players:
        raise YubiboError(f"{players} players need {players} different names.")
    if any(len(name) > 30 or re.search(_CONTROL_CODE, name) for name in names):
        raise YubiboError("a name is up to 30 characters, with no control code. Retype it.")
    deal_games(new_state, names, seed, Console())


def _simulate(args: argparse.Namespace) -> None:
    if args.hard:
        raise YubiboError("the hard game changes only the chance of a drop. Raise --drop instead.")
    report = simulate(
        _players(args),
        args.mode,
        games=args.games,
        seed=args.seed or 0,
        easy=args.easy,
        drop=args.drop,
    )
    if args.json:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="\n")  # The same bytes on Windows.
        print(json.dumps(report, indent=2))
    else:
        print("\n".join(_lines(report)))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    def row(title: str, figures: list[dict[str, float]], form: str) -> str:
        cells = (f"{f['value']:{form}} ({f['low']:{form}}-{f['high']:{form}})" for f in figures)
        return f"  {title:<33}" + "".join(f"{cell:<23}" for cell in cells).rstrip()

    rules, assumed = (
        [figures[part] for figures in report["strategies"].values()]
        for part in ("from_the_rules", "from_the_assumption")
    )
    mode = report["mode"].title()
    if report["easy"]:
        mode += ", easy,"
    yield (
        f"{mode} for {report['players']} players: "
        f"{report['games']:,} games, seed {report['seed']}, 95% intervals"
    )
    yield f"{'From the rules alone':<35}{'Fingers at random':<23}Least loaded"
    for key, title in _FROM_THE_RULES.items():
        if rules[0][key]:
            yield row(title, [r[key] for r in rules], ".2f" if "busiest" in key else ".1%")
    yield f"From an assumption, not a measurement: drop = {report['assumption']['drop']}"
    yield row("Won", [figures["won"] for figures in assumed], ".1%")
    for grade in assumed[0]["grades"] or ():
        yield row(grade, [figures["grades"][grade] for figures in assumed], ".1%")
    if report["players"] == 2:
        yield "With two players the cards choose both fingers, so the columns agree."
    if report["games"] < 30:
        yield "With so few games, the intervals on the means cannot be trusted."
    yield from textwrap.wrap(report["assumption"]["model"].replace("`", '"'), 80)
