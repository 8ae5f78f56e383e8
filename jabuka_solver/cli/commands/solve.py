"""Advise which play wins, and list every word that can be made, taken or extended.

  solve --beans "a o nd r m"
  solve --beans "s t _" --theirs po-nd cat --mine sad

Any face names its bean, and two letters together are a double bean. In a laid
word, brackets or hyphens mark a double, as in po[nd] or p-o-nd, and a blank is
written pon(d) or p-o-n-_d."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from ...advice.advisor import advise
from ...errors import OptionError
from ...hints.engine import Engine
from ...hints.filters import read_filters
from ...rules.house import HouseRules
from ...rules.notation import read_blanks
from ...rules.play import ACTIONS, Play
from ...rules.position import Position, read_position
from ...solver import engine_of
from .. import options
from ..advice_options import add_advice, question_for
from ..settings import usual_reaches
from ..text.hints import Screen
from ..text.terminal import note, show

if TYPE_CHECKING:
    import argparse

_SORTED_BEFORE_WRITING = 1_000
_MAKES_WEIGHED = 4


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
    group.add_argument(
        "--their-blanks",
        type=options.number(0),
        metavar="N",
        help="blanks that the opponent holds (default: the dealt ones not typed, up to 2)",
    )
    job = "beans still face down (default: the rest of the bag)"
    group.add_argument("--face-down", type=options.number(0), metavar="N", help=job)
    group = add_advice(parser, "advice")
    group.add_argument("--advise", action="store_true", help="add it to --json, --limit or --all")
    group.add_argument("--seed", type=options.number(0), metavar="N", help="for other play-outs")
    group = parser.add_argument_group("filters")
    group.add_argument("--action", choices=ACTIONS, action="append", help="only such plays")
    group.add_argument("--max-length", type=options.number(3), metavar="N", help="the most letters")
    options.add_pattern(group)
    options.add_most_added(group, "the most beans added to a laid word")
    group = parser.add_argument_group("safety")
    group.add_argument("--risk", action="store_true", help="show what could take each play back")
    options.add_thief_vocab(group, "those of their reach")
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
    _refuse_idle_options(args)
    engine, position, side = _read_position(args)
    filters = read_filters(
        args.action, args.max_length, args.add, args.pattern, args.length, engine.bean_set
    )
    question = question_for(args, filters)._replace(thief_vocab=args.thief_vocab)
    question = question.within(engine.judge_vocab)
    if args.reach and not (_advises(args) or args.near) and usual_reaches(args)[1]:
        note("risks follow their_reach in the settings, and not --reach. Use --their-reach.")
    listed = engine.plays(position, side, filters)
    if args.count:
        if not args.json:
            print(len(listed))
            return 0
        args.limit = 0

    plays: Iterator[Play] = iter(listed)
    risks = opened = advice = None
    if _shows_risks(args):
        from ...advice.risk import Risks

        risks = Risks(engine, question.their_reach, position, side)
    if risks and args.sort == "safe":
        plays = (risk.play for risk in risks.safest(plays))
    if args.limit is not None:
        plays = islice(plays, min(args.limit, len(listed)))
    if args.sort == "safe" and _lists_in_order(args):
        # A refusal must not leave half an answer.
        plays = chain(list(islice(plays, _SORTED_BEFORE_WRITING)), plays)
    if args.near:
        from ...hints.near import near

        opened = near(engine, position, side, question.reach, filters)
    if _advises(args):
        if args.csv and args.limit is not None:  # There, the tips are the rows.
            question = question._replace(limit=args.limit)
        elif not (_lists_in_order(args) or position.words):  # A screen shows few makes.
            question = question._replace(limit=_MAKES_WEIGHED)
        question = question._replace(with_take=not _lists_in_order(args))
        advice = advise(engine, position, side, question)

    typed = args.position is None
    told_face_down = not typed or args.face_down is not None
    if not (args.json or args.csv):
        table = engine, position, side
        screen = Screen(*table, filters, listed, risks, typed=typed, told_face_down=told_face_down)
        if opened is not None:
            show(screen.next_flip(opened, plays if _lists_in_order(args) else None, advice))
        elif _lists_in_order(args):
            show(screen.in_order(plays, advice))
        elif risks or advice is None:
            show(screen.first_screenful(plays, advice))
        else:
            show(screen.at_a_glance(advice, question.reach))
        return 0

    # A screen has no use for these, and should not wait for them.
    from ...answers.plays import TIP_KEYS, Extras, extras_for, near_rows, solve_answer, tip_rows
    from ..data_output import write_csv, write_json

    extras = extras_for(position, side, risks, told_face_down)
    if args.json:
        write_json(solve_answer(engine, len(listed), plays, extras, opened, advice))
    elif advice is not None:
        write_csv([*Extras().columns(), *TIP_KEYS], tip_rows(advice))
    elif opened is not None:
        if opened and engine.bean_set.estimated:
            note("chance rests on estimated bean counts.")
        write_csv(["bean", *extras.columns(), "chance"], near_rows(opened, extras)[: args.limit])
    else:
        write_csv(extras.columns(), map(extras.row, plays))
    return 0


def _lists_in_order(args: argparse.Namespace) -> bool:
    """Whether the plays are listed, and not chosen to fit a screen."""
    return bool(args.json or args.csv or args.all or args.limit is not None)


def _at_a_glance(args: argparse.Namespace) -> bool:
    return not (_lists_in_order(args) or args.count or args.near or args.sort)


def _advises(args: argparse.Namespace) -> bool:
    if _at_a_glance(args) or args.advise or args.think is not None:
        return True
    return not (args.csv or args.count) and bool(_only_for_advice(args))


def _only_for_advice(args: argparse.Namespace) -> list[str]:
    """The options given that would have no effect without it."""
    risks = _asks_for_risks(args) or (args.their_blanks is not None and (args.json or args.csv))
    names = ["seed"] if risks else ["seed", "their_reach"]
    if not (args.near or (risks and args.their_reach is None)):
        names.append("reach")
    return [name for name in names if getattr(args, name) is not None]


def _asks_for_risks(args: argparse.Namespace) -> bool:
    return bool(args.risk or args.sort == "safe" or args.thief_vocab)


def _shows_risks(args: argparse.Namespace) -> bool:
    # Where tips are all that is asked for, they have already weighed the opponent's blanks.
    only_tips = _advises(args) and (args.csv or not _lists_in_order(args))
    return _asks_for_risks(args) or (args.their_blanks is not None and not only_tips)


def _refuse_idle_options(args: argparse.Namespace) -> None:
    """Each of these would change nothing in this form of output."""
    refuse, advises = partial(options.refuse, args), _advises(args)
    refuse(["cores"], "goes with --batch. One pool needs one core.")
    if args.count:
        idle = ["csv", "limit", "all", "sort"]
        if not args.json:
            idle += ["near", "advise", "think", "reach", "their_reach", "seed"]
        if not args.near:
            idle += ["risk"] if advises else ["risk", "their_blanks", "thief_vocab"]
        refuse(idle, "has no effect with --count. Drop one of them.")
    if args.csv and advises:
        refuse(["near", "risk", "sort"], "cannot join the tips in one CSV table. Use --json.")
    if args.near and (args.csv or not _lists_in_order(args)):
        refuse(["sort"], "orders the plays, and --near shows none of those here. Drop one of them.")
    if not advises:
        refuse(_only_for_advice(args), "is for advice, and this output has none. Add --advise.")


def _read_position(args: argparse.Namespace) -> tuple[Engine, Position, int]:
    """The engine, the position and the side that asks. Options overrule what a file stores."""
    if args.pool and args.beans is not None:
        raise OptionError(
            "beans are given both alone and with --beans. Put them all after --beans."
        )
    typed = args.pool or args.beans or args.theirs or args.mine or args.blanks
    if args.position is not None:
        options.refuse(args, ["blanks"], "cannot be used with --position, which has the blanks.")
    if (typed and args.position is not None) or (args.side is not None and args.position is None):
        raise OptionError("--position replaces the beans and the words, and --side goes with it.")
    if not typed and args.position is None:
        raise OptionError('there are no beans to solve. Try: solve --beans "a o nd r m"')
    if args.position is not None and args.face_down is not None:
        raise OptionError("a stored position knows how many beans are face down. Drop --face-down.")
    solver = options.make_solver(args)
    if typed:
        engine = engine_of(solver)
        position = Position.parse(
            args.beans or args.pool,
            theirs=args.theirs,
            mine=args.mine,
            blanks=args.blanks or 0,
            their_blanks=args.their_blanks,
            face_down=args.face_down,
            bean_set=engine.bean_set,
        )
        return engine, position, 0

    from ...game.storage import load_any_position

    given = options.chosen(args)
    position, engine = load_any_position(args.position, solver, given)
    asked = engine_of(solver)
    rules = {name: getattr(asked.rules, name) for name in HouseRules._fields if name in given}
    if rules or "bean_set" in given:
        bean_set = asked.bean_set if "bean_set" in given else engine.bean_set
        engine = engine.with_rules(bean_set, engine.rules._replace(**rules))
        position = read_position(position, bean_set)
    side = options.read_side(args.side, position.names)
    if args.their_blanks is not None:
        blanks = [read_blanks("their_blanks", args.their_blanks)] * len(position.names)
        blanks[side] = position.blanks[side]
        position = position._replace(blanks=tuple(blanks))
    return engine, position, side
