"""Tell which words can be taken, and into what.

  jabuka stealable pond "ra[nd]om"
  jabuka stealable                       a summary of the whole list
  jabuka stealable --length 4-5 --vocab common --in-bag --sort safe
  jabuka stealable --csv > stealable.csv

A take may add any beans of the set. Only in_bag rests on the bean counts."""

import argparse
import fnmatch
import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from ... import limits
from ...analysis import stealable
from ...analysis.stealable import Asked, Row
from ...errors import JabukaError, OptionError, quoted
from ...hints.documents import heading
from ...hints.engine import Table
from ...hints.filters import read_add
from ...lexicon.compiling import no_usable_word
from ...lexicon.readers.reading import read_words
from ...lexicon.sources import open_source
from ...rules.notation import LaidWord, to_laid_words
from ...support.files import fold
from .. import options
from ..data_output import cell, write_json, write_plain_csv
from ..text import stealable as steal_text
from ..text.plays import doubles_note
from ..text.terminal import HEIGHT, note, progress, show

_ORDERS: dict[str, Callable[[Row], Any]] = {
    "word": lambda row: row.word,
    "safe": lambda row: (row.close_takes, row.takes, row.word),
    "exposed": lambda row: (-row.close_takes, -row.takes, row.word),
}
_WORTH_NUMBA = 30  # So many words repay numba's start.


def _lengths(text: str) -> range:
    if not (match := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text)):
        raise argparse.ArgumentTypeError(f"give a length such as 5 or 4-6, not {quoted(text)}")
    low, high = sorted((int(match[1]), int(match[2] or match[1])))
    return range(low, high + 1)


def _pattern(text: str) -> re.Pattern[str]:
    if not re.fullmatch(r"[a-z?_.*]+", fold(text)):
        raise argparse.ArgumentTypeError(
            f"give letters, ? for any letter and * for any run, not {quoted(text)}"
        )
    return re.compile(fnmatch.translate(re.sub("[_.]", "?", fold(text))))


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("laid", nargs="*", metavar="WORD", help="laid words to ask about")
    parser.add_argument("--file", action=options.Once, help="a list of words to ask about")
    options.add_most_added(parser, "count in takes only those that add at most N beans")
    options.add_thief_vocab(parser, "full")
    parser.add_argument("--layouts", action="store_true", help="a row for each way to lay a word")
    group = parser.add_argument_group("filters")
    group.add_argument("--length", type=_lengths, metavar="N[-M]", help="letters in the word")
    group.add_argument("--max-length", type=options.number(3), metavar="N", help="the most letters")
    group.add_argument("--pattern", type=_pattern, help='such as "qu*" or "?a??"')
    group.add_argument("--unstealable", action="store_true", help="only words with no take")
    group.add_argument("--in-bag", action="store_true", help="only words that the bag can lay")
    group.add_argument("--sort", choices=_ORDERS, help="safe: fewest takes within two beans first")
    options.add_output(parser)
    options.add_table(parser, "full")


def run(args: argparse.Namespace) -> int:
    solver = options.make_solver(args)
    table, vocab, thief_vocab = solver._table, solver._judge_vocab, args.thief_vocab or "full"
    add = None if args.add is None else read_add(args.add)
    words = _named_words(args, table, vocab)
    asked = stealable.whole_list(table, vocab) if words is None else stealable.named(words)
    asked = _filtered(args, asked)
    if args.layouts:
        asked = stealable.every_layout(table, asked)
    if args.engine is None and len(asked) > _WORTH_NUMBA:
        table = solver._with(engine="numba")._table

    filtered = args.length or args.max_length or args.pattern or args.unstealable or args.in_bag
    as_rows = args.json or args.csv or filtered or args.sort or args.layouts
    if words is not None and not as_rows:
        most = None if args.all else 12 if args.limit is None else args.limit
        show(steal_text.word_by_word(table, words, thief_vocab, add, most))
        return 0

    with progress(len(asked), "words") as done:
        rows: Iterable[Row] = (
            row
            for row in stealable.rows(table, asked, thief_vocab, add, done)
            if (row.in_bag or not args.in_bag) and not (row.takes and args.unstealable)
        )
        if args.csv and not args.sort:
            _write_csv(rows, args.limit)
            return 0
        rows = sorted(rows, key=_ORDERS[args.sort]) if args.sort else list(rows)
    if args.csv:
        _write_csv(rows, args.limit)
    elif args.json:
        head = heading(table, vocab) | {
            "thief_words": table.vocabulary(thief_vocab).identity(),
            "add": add,
            "in_bag_estimated": table.bean_set.estimated,
            "total": len(rows),
        }
        write_json(head, "rows", (row._asdict() for row in rows[: args.limit]))
    elif as_rows or args.all or args.limit is not None:
        most = len(rows) if args.all else HEIGHT - 6 if args.limit is None else args.limit
        show([] if args.layouts else doubles_note(words or (), table.bean_set))
        show(steal_text.row_by_row(table, rows, most, thief_vocab, add))
    else:
        show(steal_text.summary(table, rows, thief_vocab, add))
    return 0


def _named_words(args: argparse.Namespace, table: Table, vocab: str) -> list[LaidWord] | None:
    if not args.laid and args.file is None:
        return None
    typed = list(args.laid)
    if args.file is not None:
        typed += _file_words(args.file, table)
    words = to_laid_words(typed, table.bean_set)
    if not words:
        raise OptionError("there is no word to ask about. Name one, or none for the whole list.")
    reasons = list(filter(None, (table.vocabulary(vocab).why_unlisted(w.word) for w in words)))
    if reasons:
        others = f" Nor are {len(reasons) - 1:,} more." if len(reasons) > 1 else ""
        note(f"{reasons[0]}{others} A table may allow any word, so it is answered.")
    return words


def _file_words(path: str, table: Table) -> list[str]:
    """The words of any list, which here may also be laid words such as po[nd]."""
    source = open_source(path, "the file of words")

    def as_laid(entry: str) -> str | None:
        try:
            return str(LaidWord.parse(entry, table.bean_set))
        except JabukaError:
            return None

    reading = read_words(source, as_laid)
    for word in [word for word in reading.words if word.isalpha()]:
        if table.bean_set.count_ways(word) > limits.WORD_WAYS:
            reading.words.remove(word)
            reading.skip(f"over {limits.WORD_WAYS} ways to lay", word)
    if not reading.words:
        raise no_usable_word(source, reading)
    for warning in reading.warnings:
        note(warning)
    if skipped := sum(tally["count"] for tally in reading.skipped.values()):
        note(
            f'Entries skipped in {source.name}: {skipped:,}. "jabuka words --words FILE" says why.'
        )
    return sorted(reading.words)


def _filtered(args: argparse.Namespace, asked: list[Asked]) -> list[Asked]:
    def wanted(word: str) -> bool:
        return (
            (args.length is None or len(word) in args.length)
            and (args.max_length is None or len(word) <= args.max_length)
            and (args.pattern is None or args.pattern.match(word))
        )

    return [laid for laid in asked if wanted("".join(laid[0]))]


def _write_csv(rows: Iterable[Row], limit: int | None) -> None:
    truth = [cell(False), cell(True)]
    cells = ((*row[:4], truth[row.in_bag], *row[5:]) for row in islice(rows, limit))
    write_plain_csv(Row._fields, cells)
