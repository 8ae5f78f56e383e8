"""List every word that can be made, taken or extended, best first.

  solve --beans "a o nd r m"
  solve --beans "s t _" --theirs po-nd cat --mine sad

Any face names its bean, and two letters together are a double bean. In a laid
word, brackets or hyphens mark a double, as in po[nd] or p-o-nd, and a blank is
written pon(d) or p-o-n-_d."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import islice

from ...answers.plays import Extras, near_rows, solve_answer
from ...errors import OptionError, one_of
from ...hints.choice import Hints
from ...hints.engine import Engine
from ...hints.filters import read_filters
from ...hints.risk import Thief
from ...index.searches import Work
from ...rules.notation import read_blanks
from ...rules.play import ACTIONS, Play
from ...rules.position import Position
from ...solver import engine_of
from .. import options
from ..data_output import write_csv, write_json
from ..text.hints import Screen
from ..text.terminal import show


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pool", nargs="*", metavar="BEAN", help="the beans, in place of --beans")
    group = parser.add_argument_group("the position")
    options.add_pool(group)
    options.add_many(group, "--theirs", "WORD", "the opponents' words, which you may take")
    options.add_many(group, "--mine", "WORD", "your own words, which you may extend")
    group.add_argument(
        "--position", metavar="FILE", help="a saved position or game, in their place"
    )
    group.add_argument("--side", help="whose hints: a name, or a number from 1 (default: 1)")
    group = parser.add_argument_group("filters")
    group.add_argument("--action", choices=ACTIONS, action="append", help="only such plays")
    group.add_argument("--max-length", type=options.number(3), metavar="N", help="the most letters")
    options.add_most_added(group, "the most beans added to a laid word")
    group = parser.add_argument_group("safety")
    group.add_argument("--risk", action="store_true", help="show what could take each play back")
    group.add_argument(
        "--their-blanks", type=options.number(0), metavar="N", help="blanks that the opponent holds"
    )
    options.add_thief_vocab(group, "as --vocab")
    group.add_argument(
        "--sort", choices=("swing", "safe"), help="safe: best swing after the worst take first"
    )
    group.add_argument("--near", action="store_true", help="show what the next flip could open")
    group = parser.add_argument_group("many pools")
    group.add_argument(
        "--batch", metavar="FILE", help="a pool on each line, answered as JSON Lines"
    )
    group.add_argument("--count", action="store_true", help="only count the plays")
    options.add_cores(group)
    options.add_output(parser)
    options.add_solver_options(parser, "standard")


def run(args: argparse.Namespace) -> int:
    if args.batch is not None:
        from .batch import run_batch

        return run_batch(args)
    engine, position, side = _read_position(args)
    hints = Hints(engine, position, side, read_filters(args.action, args.max_length, args.add))
    if args.count:
        if not args.json:
            print(len(hints.plays))
            return 0
        args.limit = 0

    wanted = len(hints.plays) if args.limit is None else min(args.limit, len(hints.plays))
    # Only a stored position knows that no bean is left face down.
    ends_next = args.position is not None and not position.face_down
    extras = Extras(
        _thief(args, hints, wanted), partial(position.wins, side) if ends_next else None
    )
    plays: Iterator[Play] = iter(hints.plays)
    if extras.thief and args.sort == "safe":
        plays = (risk.play for risk in extras.thief.safest(plays))
    plays = islice(plays, wanted)
    opened = None
    if args.near:
        from ...hints.near import near

        opened = near(engine, position, side, hints.filters)

    if args.json:
        write_json(solve_answer(engine, len(hints.plays), plays, extras, opened))
    elif args.csv and opened is not None:
        write_csv(["bean", *extras.columns()], near_rows(opened, extras)[: args.limit])
    elif args.csv:
        write_csv(extras.columns(), map(extras.row, plays))
    else:
        _show_text(args, Screen(hints, extras, typed=args.position is None), plays, opened)
    return 0


def _read_position(args: argparse.Namespace) -> tuple[Engine, Position, int]:
    """The engine, the position and the side that asks. A stored position has its own rules."""
    if args.pool and args.beans is not None:
        raise OptionError(
            "beans are given both alone and with --beans. Put them all after --beans."
        )
    typed = args.pool or args.beans or args.theirs or args.mine or args.blanks
    if (typed and args.position is not None) or (args.side and args.position is None):
        raise OptionError("--position replaces the beans and the words, and --side goes with it.")
    if not typed and args.position is None:
        raise OptionError('there are no beans to solve. Try: solve --beans "a o nd r m"')
    solver = options.make_solver(args)
    if typed:
        engine = engine_of(solver)
        position = Position.parse(
            args.beans or args.pool,
            theirs=args.theirs,
            mine=args.mine,
            blanks=args.blanks,
            bean_set=engine.bean_set,
        )
        return engine, position, 0

    from ...game import load_position

    position, solver = load_position(args.position, solver)
    sides = {name.lower(): side for side, name in enumerate(position.names)}
    sides |= {str(side + 1): side for side in range(len(position.names))}
    return engine_of(solver), position, sides[one_of("--side", (args.side or "1").lower(), sides)]


def _lists_in_order(args: argparse.Namespace) -> bool:
    """Whether the plays are listed, and not chosen to fit a screen."""
    return bool(args.json or args.csv or args.all or args.limit is not None)


def _thief(args: argparse.Namespace, hints: Hints, wanted: int) -> Thief | None:
    """The opponent, if any option asks for risks."""
    if not (args.risk or args.sort == "safe" or args.their_blanks is not None or args.thief_vocab):
        return None
    work = Work(risks=wanted if _lists_in_order(args) else 0)
    engine = options.engine_for(args, hints.engine, work)
    blanks = None if args.their_blanks is None else read_blanks("their_blanks", args.their_blanks)
    vocab = args.thief_vocab or engine.hint_vocab
    return Thief.facing(engine, hints.position, hints.side, vocab, blanks)


def _show_text(
    args: argparse.Namespace, screen: Screen, plays: Iterator[Play], opened: dict[str, Play] | None
) -> None:
    if opened is not None:
        show(screen.next_flip(opened, plays if _lists_in_order(args) else None))
    elif _lists_in_order(args):
        show(screen.in_order(plays))
    elif args.sort == "safe":
        show(screen.first_screenful(plays))
    else:
        show(screen.at_a_glance())
