"""Settle a dispute: legal and how, or illegal and why.

  jabuka check ponds --beans s --take "po[nd]"
  jabuka check sand --beans n --extend sad
  jabuka check zen

A plain word may be laid in any way. A word with its beans spelled out, such as
po[nd]s, is judged as spelled. The exit status is 0 if legal and 1 if not."""

import argparse

from ...answers.plays import check_answer
from ...errors import OptionError, printable
from ...rules.notation import to_pool
from ...rules.verdict import Verdict
from ...solver import engine_of
from .. import options
from ..data_output import write_json
from ..text.plays import doubles_note, how, pool_lines, what
from ..text.terminal import paint, show, wrap


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", nargs="?", metavar="WORD", help="the word that was called")
    group = parser.add_argument_group("the play")
    options.add_pool(group)
    old = group.add_mutually_exclusive_group()
    old.add_argument("--take", metavar="OLD", help="the opponent's word")
    old.add_argument("--extend", metavar="OLD", help="the player's own word")
    options.add_output(parser, csv=False, limit=False)
    options.add_solver_options(parser, "full")


def run(args: argparse.Namespace) -> int:
    if args.word is None:
        raise OptionError("there is no word to check. Put it first: jabuka check sand --beans sand")
    solver = options.make_solver(args)
    engine = engine_of(solver)
    bean_set, blanks = engine.bean_set, args.blanks or 0
    verdict = solver.check(args.word, args.beans, take=args.take, extend=args.extend, blanks=blanks)
    if args.json:
        write_json(check_answer(engine, verdict))
    else:
        if verdict.action:
            show(pool_lines(to_pool(args.beans or "", bean_set, blanks), bean_set))
        if verdict.source:
            show(doubles_note([verdict.source], bean_set))
        show(_verdict_lines(verdict))
        if definition := engine.define(verdict.word):
            show(wrap(printable(definition), indent=2))
    return 0 if verdict else 1


def _verdict_lines(verdict: Verdict) -> list[str]:
    if not verdict:
        return wrap(verdict.reason or "", f"{paint('Illegal:', 'bold', 'red')} ")
    legal = f"{paint('Legal:', 'bold', 'green')} "
    if verdict.play is None:
        return wrap(f'"{verdict.word}" is in the word list.', legal)
    return wrap(what(verdict.play), legal) + wrap(how(verdict.play), " " * 7)
