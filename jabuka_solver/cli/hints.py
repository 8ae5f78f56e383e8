"""List every word that can be made, taken or extended, best first.

  solve --beans "a o nd r m"
  solve --beans "s t _" --theirs po-nd cat --mine sad

Any face names its bean, and two letters together are a double bean. In a laid
word, brackets or hyphens mark a double, as in po[nd] or p-o-nd, and a blank is
written pon(d) or p-o-n-_d."""

import argparse
from collections.abc import Iterator
from itertools import islice

from ..documents import heading
from ..errors import OptionError
from ..position import read_filters, read_view
from ..results import Plays
from ..rules.play import ACTIONS, Play
from . import options
from .machine import write_csv, write_json
from .screen import Screen
from .terminal import show

KEYS = ("action", "word", "laid", "from", "beans", "blanks", "swing", "vocab", "added", "twists")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pool", nargs="*", metavar="BEAN", help="the beans, in place of --beans")
    group = parser.add_argument_group("the position")
    options.add_pool(group)
    options.add_many(group, "--theirs", "WORD", "the opponents' words, which you may take")
    options.add_many(group, "--mine", "WORD", "your own words, which you may extend")
    group = parser.add_argument_group("filters")
    group.add_argument("--action", choices=ACTIONS, action="append", help="only such plays")
    group.add_argument("--max-length", type=options.number(3), metavar="N", help="the most letters")
    group.add_argument(
        "--add", type=options.number(0), metavar="N", help="the most beans added to a laid word"
    )
    options.add_output(parser)
    options.add_table(parser, "standard")


def run(args: argparse.Namespace) -> int:
    if args.pool and args.beans is not None:
        raise OptionError(
            "beans are given both alone and with --beans. Put them all after --beans."
        )
    if not (args.pool or args.beans or args.theirs or args.mine or args.blanks):
        raise OptionError('there are no beans to solve. Try: solve --beans "a o nd r m"')
    solver = options.make_solver(args)
    table, vocab = solver._table, solver._hint_vocab
    beans = args.beans or args.pool
    view = read_view(table.bean_set, beans, args.blanks, args.theirs or (), args.mine or ())
    filters = read_filters(args.action, args.max_length, args.add)
    plays = Plays(view.find(table, table.search(vocab), filters), table.lexicon)
    if args.json or args.csv:
        rows = map(Play.to_dict, _first(plays, args.limit))
        if args.csv:
            write_csv(KEYS, rows)
        else:
            write_json(heading(table, vocab) | {"total": len(plays)}, "plays", rows)
        return 0
    screen = Screen(table, vocab, view, filters, plays)
    in_order = args.all or args.limit is not None
    show(screen.in_order(_first(plays, args.limit)) if in_order else screen.at_a_glance())
    return 0


def _first(plays: Plays, limit: int | None) -> Iterator[Play]:
    return islice(plays, len(plays) if limit is None else min(limit, len(plays)))
