"""Show what a word can become, or study the whole word graph.

  jabuka graph pond --depth 2
  jabuka graph random --reverse --out random.svg
  jabuka graph --stats
  jabuka graph --edges edges.csv.gz

A node is a laid word without blanks, and an edge is a take or an extension."""

import argparse
import contextlib
import gzip
import io
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TextIO

import networkx as nx

from ...analysis.drawing import Picture, edge_label
from ...analysis.exports import EXPORTS
from ...analysis.families import Families
from ...analysis.neighbourhood import commonest_tree, neighbourhood
from ...analysis.word_graph import Step
from ...errors import LimitError, OptionError, WordListError, quoted
from ...hints.documents import heading
from ...support.files import replacing
from .. import options
from ..data_output import cell, write_json, write_plain_csv
from ..text.plays import doubles_note
from ..text.terminal import HEIGHT, TIE, counted, note, paint, progress, show, wrap

_PICTURES = ("svg", "png")
_FORMATS = ("text", *_PICTURES, *EXPORTS, "csv")
_DRAWN, _MOST_DRAWN = 40, 1_000
_EDGE_KEYS = ("from", "to", *Step._fields)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", nargs="?", metavar="WORD", help="a laid word to start from")
    parser.add_argument(
        "--depth",
        type=options.number(0),
        default=1,
        metavar="N",
        help="plays to follow (default: 1)",
    )
    options.add_most_added(parser, "the most beans that an edge adds (default: 1)", 1)
    parser.add_argument("--reverse", action="store_true", help="show what it can come from")
    parser.add_argument("--stats", action="store_true", help="describe the whole list's graph")
    parser.add_argument(
        "--edges", metavar="FILE", help="stream every edge of the list as CSV; .gz packs it"
    )
    form = options.add_output(parser)
    form.add_argument("--format", choices=_FORMATS, help="the default goes by the name of --out")
    parser.add_argument(
        "-o", "--out", "--output", metavar="FILE", help="write a word's graph there"
    )
    options.add_table(parser, "full")


def run(args: argparse.Namespace) -> int:
    if [args.word is not None, args.stats, args.edges is not None].count(True) != 1:
        raise OptionError("give one of a word, --stats and --edges FILE. Try: jabuka graph pond")
    if args.word is not None:
        _around_word(args)
        return 0
    for_a_word = args.out or args.format or args.reverse or args.depth != 1
    if for_a_word or (args.csv if args.stats else args.json):
        raise OptionError(
            "--stats prints text or --json, and --edges FILE writes CSV. Drop the rest."
        )
    steps = options.make_solver(args, "numba")._steps(args.add)
    if args.stats:
        families = Families(steps)
        with progress(len(families.heads), "families") as done:
            stats = families.stats(
                len(families.heads) if args.all else 5 if args.limit is None else args.limit, done
            )
        head = heading(steps.table, steps.vocab)
        write_json(head | stats) if args.json else show(_stats_lines(head, stats))
    else:
        nodes = [steps.node(row) for row in steps.every_row()]
        with _text_file(args.edges) as out, progress(len(nodes), "words") as done:
            _write_edges(islice(steps.every_edge(nodes, done), args.limit), out)
    return 0


def _around_word(args: argparse.Namespace) -> None:
    form = _format(args)
    solver = options.make_solver(args, "numba" if args.depth > 2 else "plain")
    steps, root = solver._steps(args.add), solver._node(args.word)
    if not args.reverse and (reason := steps.why_unlisted(root.word)):
        if not steps.after(root):
            raise WordListError(f"{reason} No word takes it, either. Check its spelling.")
        note(f"{reason} It is treated as a word that the table allowed.")
    whole = args.all or (args.limit is None and form not in ("text", *_PICTURES))
    usual = HEIGHT - 4 if form == "text" else _DRAWN
    most = sys.maxsize if whole else usual if args.limit is None else args.limit
    shown = most if form in ("text", *_PICTURES) and not whole else None
    graph = neighbourhood(steps, root, args.depth, args.reverse, shown)
    if form in _PICTURES and min(most, len(graph)) > _MOST_DRAWN:
        raise LimitError(f"a picture holds at most {_MOST_DRAWN:,} words. Use --limit, or GraphML.")
    tree = commonest_tree(graph, most) if form in ("text", *_PICTURES) or not whole else graph
    trimmed = ""
    if len(tree) < len(graph):
        total = f"{'at least ' * graph.graph.get('partial', False)}{len(graph) - 1:,}"
        trimmed = f"Trimmed to the commonest {len(tree) - 1:,} of {total} laid words."
        graph = graph.subgraph(tree)
        if form != "text":
            note(f"{trimmed} For more, use --limit N or --all.")
    title = f"What {graph.graph['root']} can {'come from' if args.reverse else 'become'}"
    about = f"Each play adds at most {counted(args.add, 'bean')}. Words: {graph.graph['words']}."

    if form in ("text", "csv"):
        with _text_file(args.out or "-") as out, contextlib.redirect_stdout(out):
            if form == "csv":
                _write_edges(((a, b, Step(**edge)) for a, b, edge in graph.edges.data()), out)
                return
            show(doubles_note([root], steps.table.bean_set))
            show([paint(tree.graph["root"], "bold"), *_tree_lines(tree, tree.graph["root"], "")])
            end = f"{trimmed} For more, use --limit N or --all." if trimmed else ""
            end = end or f"{title}: {counted(len(tree) - 1, 'laid word')}."
            show(paint(line, "dim") for line in wrap(f"{end} {about}"))
        return
    if form in _PICTURES:
        picture = Picture(tree, title, f"{about} {trimmed}")
        data = picture.svg() if form == "svg" else picture.png()
    else:
        data = EXPORTS[form](graph)
    if args.out and args.out != "-":
        with replacing(args.out) as file:
            file.write(data)
    else:
        sys.stdout.buffer.write(data)


def _format(args: argparse.Namespace) -> str:
    form: str | None = "json" if args.json else "csv" if args.csv else args.format
    if args.out and args.out != "-":
        ending = os.path.splitext(args.out.lower().replace(".csv.gz", ".csv"))[1][1:]
        named = {"txt": "text", "gv": "dot"}.get(ending, ending)
        if form is None and named not in _FORMATS:
            endings = ", ".join(f".{name}" for name in _FORMATS[1:])
            raise OptionError(f"{quoted(args.out)} names no format. End it in one of {endings}.")
        if form and named in _FORMATS and named != form:
            raise OptionError(f"{quoted(args.out)} would hold {form}. Change one or the other.")
        form = form or named
    if form == "png" and args.out in (None, "-") and sys.stdout.isatty():
        raise OptionError("a PNG cannot go to a terminal. Add --out FILE.")
    return form or "text"


@contextlib.contextmanager
def _text_file(path: str) -> Iterator[TextIO]:
    if path == "-":
        yield sys.stdout
        return
    with contextlib.ExitStack() as stack:
        file: Any = stack.enter_context(replacing(path))
        if path.endswith(".gz"):
            file = stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0))
        text = io.TextIOWrapper(file, "utf-8", newline="")
        try:
            yield text
        finally:
            text.detach()


def _write_edges(edges: Iterable[tuple[object, object, Step]], out: TextIO) -> None:
    truth = [cell(False), cell(True)]
    rows = ((old, new, s.added, s.how, truth[s.take], truth[s.extend]) for old, new, s in edges)
    write_plain_csv(_EDGE_KEYS, rows, out)


def _tree_lines(tree: nx.DiGraph, node: str, margin: str) -> Iterator[str]:
    for place, (child, edge) in enumerate(tree[node].items(), 1):
        last = place == len(tree[node])
        start = f"{margin}{'└' if last else '├'}{'←' if tree.graph['reverse'] else '─'} "
        vocab = tree.nodes[child]["vocab"]
        label = edge_label(edge) + f" ({vocab})" * (vocab != "common")
        yield from wrap(f"{paint(child, 'bold')}  {paint(label, 'dim')}", start, gap="  ")
        yield from _tree_lines(tree, child, margin + ("   " if last else "│  "))


def _stats_lines(head: dict[str, Any], stats: dict[str, Any]) -> Iterator[str]:
    def section(title: str, text: str) -> list[str]:
        return [paint(title, "bold"), *(wrap(text, "  ") if text else [])]

    def hubs(key: str) -> str:
        return ", ".join(f"{hub['laid']}{TIE}{hub['edges']:,}" for hub in stats[key])

    words = head["words"]
    yield from wrap(f"{words['name']}, SHA-256 {words['sha256'][:12]}, {head['set']} beans")
    yield from wrap(
        f"{stats['laid_words']:,} laid words fall into {stats['families']:,} families with the "
        f"same beans. {stats['edges']:,} edges join them, each adding at most "
        f"{counted(stats['add'], 'bean')}."
    )
    sizes = ", ".join(f"{size:,}" for size in stats["largest_components"])
    yield from section(
        f"Components: {stats['components']:,}",
        f"Families in the largest: {sizes}. " * bool(sizes)
        + f"One family alone: {stats['isolated']:,}.",
    )
    yield paint("Largest families", "bold")
    for family in stats["largest_families"]:
        more = " ..." * (len(family["laid"]) > 7)
        yield from wrap(
            " ".join(family["laid"][:7]) + more, f"{counted(family['size'], 'word'):>11}: "
        )
    yield from section("Hubs that can become the most families", hubs("hubs_out"))
    yield from section("Hubs that can come from the most families", hubs("hubs_in"))
    yield from section(f"Dead ends: {stats['dead_ends']:,}", " ".join(stats["short_dead_ends"]))
    chain = stats["longest_chain"]
    title = f"Longest chain of takes that add one bean each: {max(0, len(chain) - 1)}"
    yield from section(title, f"{TIE}→ ".join(chain))
