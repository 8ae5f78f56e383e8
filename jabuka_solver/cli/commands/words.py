"""Tell what a word list holds, how it was read, and what was skipped.

jabuka words
jabuka words --words club.csv
jabuka words --vocab common --list"""

import argparse
from collections.abc import Iterator
from typing import Any

from ...hints.documents import heading
from ...hints.engine import Table
from ...lexicon.lexicon import DENIED, OFFENSIVE, VOCABS
from .. import options
from ..data_output import write_csv, write_json
from ..text.terminal import columns, counted, paint, show, wrap

_ROLES = {"words": "The list", "allow": "The allow list", "deny": "The deny list"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--list", action="store_true", help="print the words, sorted, one a line")
    options.add_output(parser)
    options.add_table(parser, "full", rules=False)


def run(args: argparse.Namespace) -> int:
    solver = options.make_solver(args)
    table, vocab = solver._table, solver._judge_vocab
    args.list = args.list or args.all or args.limit is not None
    words = table.vocabulary(vocab).words()[: args.limit] if args.list or args.csv else []
    facts = heading(table, vocab) | _facts(table)
    if args.csv:
        vocab_of = dict(zip(table.lexicon.every_word, range(table.lexicon.size), strict=True))
        rows = ({"word": word, "vocab": table.lexicon.vocab(vocab_of[word])} for word in words)
        write_csv(("word", "vocab"), rows)
    elif args.json:
        write_json(facts, "list" if args.list else None, words)
    else:
        show(words if args.list else _lines(facts))
    return 0


def _facts(table: Table) -> dict[str, Any]:
    grades = table.lexicon.grades
    return {
        "vocabularies": {vocab: table.vocabulary(vocab).identity()["count"] for vocab in VOCABS},
        "offensive": sum(grades.count(level | OFFENSIVE) for level in range(len(VOCABS))),
        "denied": grades.count(DENIED),
        "ways": table.index.ways,
        "reading": table.lexicon.reports,
    }


def _lines(facts: dict[str, Any]) -> Iterator[str]:
    words = facts["words"]
    yield from wrap(f"{paint(words['name'], 'bold')}: {counted(words['count'], 'word')}")
    yield f"SHA-256: {words['sha256']}"
    if len(set(facts["vocabularies"].values())) > 1:
        sizes = ", ".join(f"{vocab} {count:,}" for vocab, count in facts["vocabularies"].items())
        yield f"Vocabularies: {sizes}"
    if facts["offensive"]:
        yield f"Flagged, and counted above only with --offensive: {facts['offensive']:,}"
    if facts["denied"]:
        yield f"Banned by the deny list: {facts['denied']:,}"
    for role, report in facts["reading"].items():
        if report["how"]:
            yield from wrap(f"{_ROLES[role]} was read as: {'; '.join(report['how'])}.", indent=2)
            yield "Skipped:" if report["skipped"] else "Nothing was skipped."
        rows = [
            (tally["count"], reason, ", ".join(tally["examples"]))
            for reason, tally in report["skipped"].items()
        ]
        yield from columns(rows, "><<")
