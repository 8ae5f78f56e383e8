"""Find a shortest chain of takes from one word to another.

  jabuka path cat scatter
  jabuka path "a[nd]" random --add 2

TO may be laid in any way, unless its beans are spelled out. The exit status is
1 if there is no chain."""

import argparse
from collections.abc import Iterator

from ...analysis.paths import holds_the_beans
from ...analysis.word_graph import WITHHELD, Edge, WordGraph, edge_label
from ...answers.analysis import path_answer
from ...answers.listing import Json
from ...errors import counted
from ...hints.filters import read_add
from ...reasons import in_words
from ...rules.notation import LaidWord
from ...solver import engine_of
from .. import options
from ..data_output import write_csv, write_json
from ..text.plays import doubles_note
from ..text.terminal import columns, note, paint, show, wrap


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("start", metavar="FROM", help="a laid word")
    parser.add_argument("goal", metavar="TO", help="a word in the list")
    options.add_most_added(parser, "the most beans that a take adds (default: 1)", 1)
    options.add_output(parser, limit=False)
    options.add_solver_options(parser, "full")


def run(args: argparse.Namespace) -> int:
    solver = options.make_solver(args)
    graph = WordGraph(engine_of(solver), read_add(args.add))
    start = graph.read_node(args.start)
    chain = solver.path(args.start, args.goal, add=args.add)
    if reason := graph.engine.why_unlisted(start.word):
        note(f"{in_words([reason])} It is treated as a word that the table allowed.")
    answer = path_answer(graph, chain, args.add)
    if args.json:
        write_json(answer)
    elif args.csv:
        write_csv(("from", "to", *Edge._fields), answer.rows)
    else:
        show(doubles_note([start], graph.engine.bean_set))
        adding = f"each adding at most {counted(args.add, 'bean')}"
        if chain is None:
            show(_no_chain_lines(graph, start, graph.read_node(args.goal), adding))
        else:
            show(_chain_lines(graph, start, list(answer.rows), adding))
    return 1 if chain is None else 0


def _chain_lines(
    graph: WordGraph, start: LaidWord, steps: list[Json], adding: str
) -> Iterator[str]:
    yield paint(start, "bold")
    rows = [(f"→ {paint(step['to'], 'bold')}", edge_label(step)) for step in steps]
    for place, step in enumerate(steps[:-1]):
        if not graph.engine.volunteers(graph.read_node(step["to"]).word):
            rows[place] = f"→ {WITHHELD}", "--offensive shows it"
    yield from columns(rows, "<<", "")
    yield paint(f"{counted(len(steps), 'take')}, {adding}.", "dim")


def _no_chain_lines(
    graph: WordGraph, start: LaidWord, goal: LaidWord, adding: str
) -> Iterator[str]:
    yield from wrap(f"No chain of takes leads from {start} to {goal}, {adding}.")
    if holds_the_beans(graph, start, goal.word):
        yield "A larger --add may find one."
    else:
        yield from wrap(f"Beans never leave a word, and {goal} lacks some of those in {start}.")
