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
from itertools import islice, starmap
from typing import Any, TextIO

from ...analysis.drawing import Picture
from ...analysis.exports import EXPORTS
from ...analysis.families import Families, whole_graph
from ...analysis.neighbourhood import Neighbourhood, explore
from ...analysis.trees import commonest_tree, commonest_words, explore_for_tree
from ...analysis.whole_graph import EDGE_KEYS, edge_line
from ...analysis.word_graph import WordGraph
from ...answers.analysis import stats_answer
from ...errors import LimitError, OptionError, WordListError, counted, quoted
from ...hints.filters import read_add
from ...reasons import in_words
from ...rules.notation import LaidWord
from ...solver import engine_of
from ...support.files import replacing
from .. import options
from ..data_output import write_json
from ..output_files import require_replaceable
from ..text.graph import stats_lines, tree_lines
from ..text.plays import doubles_note
from ..text.terminal import HEIGHT, dimmed, note, progress, show, wrap

_PICTURES = ("svg", "png")
_TREES = ("text", *_PICTURES)  # These formats show each word once.
_FORMATS = (*_TREES, *EXPORTS, "csv")
_USUALLY_DRAWN = 40
_MOST_DRAWN = 1_000
_USUAL_LEADERS = 5
_FOR_MORE = "For more, use --limit N or --all."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", nargs="?", metavar="WORD", help="a laid word to start from")
    parser.add_argument(
        "--depth",
        type=options.number(0),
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
    options.add_solver_options(parser, "full")


def run(args: argparse.Namespace) -> int:
    if [args.word is not None, args.stats, args.edges is not None].count(True) != 1:
        raise OptionError("give one of a word, --stats and --edges FILE. Try: jabuka graph pond")
    if args.word is None:
        unused = ("out", "format", "reverse", "depth", "csv" if args.stats else "json")
        reason = "--stats prints text or --json, and --edges FILE writes CSV. Drop the rest."
        options.refuse(args, unused, f"has no effect here. {reason}")
    for path in (args.out, args.edges):
        if path == "":
            raise OptionError("the output file has no name. Give one, or - for standard output.")
        if path is not None:
            require_replaceable(path, args)
    if args.word is not None:
        args.depth = 1 if args.depth is None else args.depth
        _around_word(args)
        return 0
    words = _word_graph(args)
    if args.stats:
        _stats(args, words)
    else:
        _every_edge(args, words)
    return 0


def _word_graph(args: argparse.Namespace) -> WordGraph:
    return WordGraph(engine_of(options.make_solver(args)), read_add(args.add))


def _stats(args: argparse.Namespace, words: WordGraph) -> None:
    # As with hints, only a full listing has the adult words.
    families = Families(words, volunteering=not (args.json or args.all))
    leaders = _USUAL_LEADERS if args.limit is None else args.limit
    with progress(len(families), "families") as done:
        stats = families.stats(len(families) if args.all else leaders, done)
    answer = stats_answer(words, stats)
    if args.json:
        write_json(answer)
    else:
        show(stats_lines(answer, words.engine.rules.bars_some_takes()))


def _every_edge(args: argparse.Namespace, words: WordGraph) -> None:
    graph = whole_graph(words)
    with _text_file(args.edges) as out, progress(len(graph.rows), "words") as done:
        pieces = graph.edge_lines(done)
        if args.limit is not None:
            lines = (line for piece in pieces for line in piece.splitlines(keepends=True))
            pieces = islice(lines, args.limit)
        _write_edges(pieces, out)


def _around_word(args: argparse.Namespace) -> None:
    form = _format(args)
    words = _word_graph(args)
    root = _read_root(args, words)
    write = _write_tree if form in _TREES else _write_data
    write(args, form, words, root)


def _write_tree(args: argparse.Namespace, form: str, words: WordGraph, root: LaidWord) -> None:
    most = _most_in_tree(args, form)
    around = explore_for_tree(words, root, args.depth, args.reverse, most)
    most_shown = len(around) if most is None else min(most, len(around))
    if form in _PICTURES and most_shown > _MOST_DRAWN:
        raise LimitError(f"a picture holds at most {_MOST_DRAWN:,} words. Use --limit, or GraphML.")
    tree = commonest_tree(around, most_shown, volunteering=args.limit is None and not args.all)
    trimmed = _say_trimmed(around, len(tree))
    title = f"What {root} can {'come from' if args.reverse else 'become'}"
    about = f"Each play adds at most {counted(args.add, 'bean')}. Words: {tree.graph['words']}."
    if form == "text":
        size = f"{title}: {counted(len(tree) - 1, 'laid word')}."
        end = f"{trimmed} {_FOR_MORE}" if trimmed else size
        with _text_file(args.out or "-") as out, contextlib.redirect_stdout(out):
            show(doubles_note([root], words.engine.bean_set))
            show(tree_lines(tree))
            show(dimmed(wrap(f"{end} {about}")))
    else:
        if trimmed:
            note(f"{trimmed} {_FOR_MORE}")
        picture = Picture(tree, title, f"{about} Beans: {tree.graph['set']}. {trimmed}")
        _write_bytes([picture.svg() if form == "svg" else picture.png()], args.out)


def _write_data(args: argparse.Namespace, form: str, words: WordGraph, root: LaidWord) -> None:
    around = explore(words, root, args.depth, args.reverse, every_edge=args.limit is None)
    kept = None if args.limit is None else commonest_words(around, min(args.limit, len(around)))
    subgraph = around.subgraph(kept)
    if kept and (trimmed := _say_trimmed(around, len(kept))):
        note(f"{trimmed} {_FOR_MORE}")
    if form == "csv":
        with _text_file(args.out or "-") as out:
            _write_edges(starmap(edge_line, subgraph.edges), out)
    else:
        _write_bytes(map(str.encode, EXPORTS[form](subgraph)), args.out)


def _read_root(args: argparse.Namespace, words: WordGraph) -> LaidWord:
    root = words.read_node(args.word)
    if not args.reverse and (reason := words.engine.why_unlisted(root.word)):
        if not words.has_taker(root):
            raise WordListError(
                f"{in_words([reason])} No word takes it, either. Check its spelling."
            )
        note(f"{in_words([reason])} It is treated as a word that the table allowed.")
    return root


def _most_in_tree(args: argparse.Namespace, form: str) -> int | None:
    """How many words to show beside the root, or None for all."""
    if args.limit is not None:
        return int(args.limit)
    if args.all:
        return None
    return HEIGHT - 4 if form == "text" else _USUALLY_DRAWN


def _say_trimmed(around: Neighbourhood, kept: int) -> str:
    if kept == len(around):
        return ""
    total = f"{len(around) - 1:,}"
    if around.attributes.get("partial"):
        total = f"at least {total}"
    return f"Trimmed to the commonest {kept - 1:,} of {total} laid words."


def _write_bytes(pieces: Iterable[bytes], path: str | None) -> None:
    if path and path != "-":
        with replacing(path) as file:
            file.writelines(pieces)
    else:
        sys.stdout.buffer.writelines(pieces)


def _format(args: argparse.Namespace) -> str:
    form: str | None = args.format
    if args.json or args.csv:
        form = "json" if args.json else "csv"
    if args.out and args.out != "-":
        _, ending = os.path.splitext(args.out.lower().replace(".csv.gz", ".csv"))
        ending = ending.removeprefix(".")
        named = {"txt": "text", "gv": "dot"}.get(ending, ending)
        if form is None and named not in _FORMATS:
            endings = ", ".join(f".{name}" for name in _FORMATS if name != "text")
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


def _write_edges(lines: Iterable[str], out: TextIO) -> None:
    out.write(f"{','.join(EDGE_KEYS)}\n")
    out.writelines(lines)
