"""Find a shortest chain of takes from one word to another.

  jabuka path cat scatter
  jabuka path "a[nd]" random --add 2

TO may be laid in any way, unless its beans are spelled out. The exit status is
1 if there is no chain."""

import argparse
from itertools import pairwise
from typing import Any

from ...analysis.drawing import edge_label
from ...analysis.word_graph import Step, Wholes
from ...hints.documents import heading
from .. import options
from ..data_output import write_csv, write_json
from ..text.plays import doubles_note
from ..text.terminal import columns, counted, note, paint, show, wrap


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("start", metavar="FROM", help="a laid word")
    parser.add_argument("goal", metavar="TO", help="a word in the list")
    options.add_most_added(parser, "the most beans that a take adds (default: 1)", 1)
    options.add_output(parser, limit=False)
    options.add_table(parser, "full")


def run(args: argparse.Namespace) -> int:
    solver = options.make_solver(args)
    steps, start = solver._steps(args.add), solver._node(args.start)
    chain = solver.path(args.start, args.goal, add=args.add)
    if reason := steps.why_unlisted(start.word):
        note(f"{reason} It is treated as a word that the table allowed.")
    words = [solver._node(laid) for laid in chain or ()]
    wholes = Wholes(words)
    rows: list[dict[str, Any]] = [
        {"from": str(old), "to": str(new)} | step._asdict()
        for old, new in pairwise(words)
        if (step := steps.label(old, new, old.faces in wholes.inside(new)))
    ]
    if args.json:
        write_json(
            heading(steps.table, steps.vocab) | {"add": args.add, "path": chain}, "steps", rows
        )
    elif args.csv:
        write_csv(("from", "to", *Step._fields), rows)
    else:
        show(doubles_note([start], steps.table.bean_set))
        adding = f"adding at most {counted(args.add, 'bean')}"
        if chain is None:
            goal, tally = solver._node(args.goal), steps.table.bean_set.tally
            show(wrap(f"No chain of takes leads from {start} to {goal}, each {adding}."))
            ways = steps.table.bean_set.ways(goal.word)
            if any(all(map(int.__le__, tally(start.faces), tally(way))) for way in ways):
                print("A larger --add may find one.")
            else:
                show(wrap(f"Beans never leave a word, and {goal} lacks some of those in {start}."))
        else:
            print(paint(start, "bold"))
            show(columns([(f"→ {paint(r['to'], 'bold')}", edge_label(r)) for r in rows], "<<", ""))
            print(paint(f"{counted(len(rows), 'take')}, each {adding}.", "dim"))
    return 1 if chain is None else 0
