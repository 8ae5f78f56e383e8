"""Tell what a word list holds, how it was read, and what was skipped.

jabuka words
jabuka words --words club.csv
jabuka words --vocab common --list"""

import argparse
from collections.abc import Iterator

from ...answers.listing import Json, Listing
from ...answers.lists import word_rows, words_answer
from ...errors import counted
from ...solver import engine_of
from .. import options
from ..data_output import write_csv, write_json
from ..text.terminal import columns, paint, show, wrap

_ROLES = {"words": "The list", "allow": "The allow list", "deny": "The deny list"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--list", action="store_true", help="print the words, sorted, one a line")
    options.add_output(parser)
    options.add_solver_options(parser, "full", rules=False)


def run(args: argparse.Namespace) -> int:
    engine = engine_of(options.make_solver(args))
    listed = args.list or args.all or args.limit is not None or args.csv
    words = engine.vocabulary(engine.judge_vocab).words()[: args.limit] if listed else []
    answer = words_answer(engine)
    if args.csv:
        write_csv(("word", "vocab"), word_rows(engine, words))
    elif args.json:
        write_json(Listing(answer, "list", words) if listed else answer)
    else:
        show(words if listed else _lines(answer))
    return 0


def _lines(facts: Json) -> Iterator[str]:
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
        if report["how"] or report["skipped"]:
            yield from _account(report)


def _account(report: Json) -> Iterator[str]:
    skipped = sum(tally["count"] for tally in report["skipped"].values())
    kept = f"Of {counted(report['records'], 'record')}, {report['kept']:,} kept"
    yield f"{kept} and {skipped:,} skipped:" if skipped else f"{kept}. Nothing was skipped."
    yield from _tallies(report["skipped"])
    if report["changed"]:
        yield "Changed:"
        yield from _tallies(report["changed"])


def _tallies(by_reason: Json) -> Iterator[str]:
    rows = [
        (tally["count"], reason, ", ".join(f'"{example}"' for example in tally["examples"]))
        for reason, tally in by_reason.items()
    ]
    yield from columns(rows, "><<")
