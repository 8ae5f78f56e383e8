"""List every word that can be made, taken or extended, best first.

  solve --beans "a o nd r m"
  solve --beans "s t _" --theirs po-nd cat --mine sad

Any face names its bean, and two letters together are a double bean. In a laid
word, brackets or hyphens mark a double, as in po[nd] or p-o-nd, and a blank is
written pon(d) or p-o-n-_d."""

import argparse
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

from ...errors import OptionError, one_of
from ...hints.documents import heading
from ...hints.filters import View, read_filters, read_view
from ...hints.results import Plays
from ...hints.risk import Thief
from ...rules.play import ACTIONS, Play
from ...solver import Solver
from .. import options
from ..data_output import write_csv, write_json
from ..text.hints import Screen, Wins
from ..text.terminal import show

KEYS = ("action", "word", "laid", "from", "beans", "blanks", "swing", "vocab", "added", "twists")
RISK_KEYS = ("risk", "worst", "worst_swing", "net")
_WORTH_NUMBA = 5_000  # Each play's risk is a search, and so many repay numba's start.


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
    options.add_table(parser, "standard")


def run(args: argparse.Namespace) -> int:
    if args.batch is not None:
        from .batch import run_batch

        return run_batch(args)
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
    wins, their_blanks = None, 0
    if args.position is None:
        beans = args.beans or args.pool
        view = read_view(solver._table.bean_set, beans, args.blanks, args.theirs, args.mine)
    else:
        solver, view, their_blanks, wins = _stored(args, solver)
    table, vocab = solver._table, solver._hint_vocab
    filters = read_filters(args.action, args.max_length, args.add)
    plays = Plays(view.find(table, table.search(vocab), filters), table.lexicon)
    if args.count and not args.json:
        print(len(plays))
        return 0
    args.limit = 0 if args.count else args.limit
    machine, safe = args.json or args.csv, args.sort == "safe"
    asked = len(plays) if args.limit is None else min(args.limit, len(plays))
    in_order = machine or args.all or args.limit is not None

    thief = None
    if args.risk or safe or args.their_blanks is not None or args.thief_vocab:
        if args.engine is None and in_order and asked > _WORTH_NUMBA:
            solver = solver._with(engine="numba")
        thief = solver._thief(
            their_blanks if args.their_blanks is None else args.their_blanks,
            args.thief_vocab,
            view.past,
        )
    chosen = (risk.play for risk in thief.safest(plays)) if thief and safe else iter(plays)
    chosen = islice(chosen, asked)
    opened = None
    if args.near:
        from ...hints.near import near

        opened = near(table, view, filters)

    if machine:
        head = heading(table, vocab) | {"total": len(plays)}
        _write(args, head, chosen, opened, thief, wins)
        return 0
    screen = Screen(table, vocab, view, filters, plays, thief, wins)
    if opened is not None:
        show(screen.next_flip(opened, chosen if in_order else None))
    elif in_order:
        show(screen.in_order(chosen))
    else:
        show(screen.first_screenful(chosen) if safe else screen.at_a_glance())
    return 0


def _stored(args: argparse.Namespace, solver: Solver) -> tuple[Solver, View, int, Wins | None]:
    """A side's view of a stored position, the most blanks against it, and its test for a win."""
    from ...game import load_position

    position, solver = load_position(args.position, solver)
    sides = {name.lower(): side for side, name in enumerate(position.names)}
    sides |= {str(side + 1): side for side in range(len(position.names))}
    side = sides[one_of("--side", (args.side or "1").lower(), sides)]
    blanks = max(n for other, n in enumerate(position.blanks) if other != side)
    wins = None if position.face_down else partial(position.wins, side)
    return solver, position._view(side), blanks, wins


def _write(
    args: argparse.Namespace,
    head: dict[str, Any],
    plays: Iterable[Play],
    opened: dict[str, Play] | None,
    thief: Thief | None,
    wins: Wins | None,
) -> None:
    def row(play: Play) -> dict[str, Any]:
        known = thief.risk(play).to_dict() if thief else play.to_dict()
        return known | {"wins": wins(play)} if wins else known

    near = [{"bean": bean} | row(play) for bean, play in (opened or {}).items()]
    keys: tuple[str, ...] = (*KEYS, *RISK_KEYS) if thief else KEYS
    keys = (*keys, "wins") if wins else keys
    if args.json:
        write_json(head if opened is None else head | {"near": near}, "plays", map(row, plays))
    elif opened is None:
        write_csv(keys, map(row, plays))
    else:
        write_csv(("bean", *keys), near[: args.limit])
