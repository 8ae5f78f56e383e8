"""Rebuild definitions.tsv.gz from WordNet, english.tsv.gz and senses.txt.

Exit status: 0 on success, 1 if --check finds a difference, 2 if an input is missing or wrong.
"""

from __future__ import annotations

import argparse
import gzip
import itertools
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from choices import read_choices
from choosing import Chooser
from errors import BuildError
from rebuild import HERE, VOCABS, add_shared_options, compress, write_or_check
from senses import read_meanings
from wordnet import read_wordnet

OUTPUT = HERE / "definitions.tsv.gz"


class Listed(NamedTuple):
    """A line of english.tsv.gz."""

    word: str
    vocab: str
    flag: str
    familiarity: str


def read_list(path: Path) -> list[Listed]:
    try:
        lines = gzip.decompress(path.read_bytes()).decode("ascii").splitlines()
    except (OSError, EOFError, zlib.error) as error:
        raise BuildError(f"cannot read {path}: {error}. Run rebuild.py first.") from error
    return [Listed(*line.split("\t")) for line in lines]


def make_chooser(listed: list[Listed], folder: Path) -> Chooser:
    bases = read_wordnet(folder).bases()
    meanings = read_meanings(folder)
    familiarity = {row.word: int(row.familiarity) for row in listed}
    flagged = {row.word for row in listed if row.flag}
    choices = read_choices(HERE / "senses.txt", meanings, familiarity.keys(), flagged)
    return Chooser(meanings, bases, familiarity, flagged, choices)


def build(listed: list[Listed], chooser: Chooser) -> bytes:
    """Return the uncompressed file."""
    definitions = ((row.word, chooser.define(row.word)) for row in listed)
    return "".join(f"{word}\t{found}\n" for word, found in definitions if found).encode("ascii")


def compress_in_members(table: bytes) -> bytes:
    """Make a gzip member for each two first letters, named by them, for a look-up to unpack."""
    groups = itertools.groupby(table.splitlines(keepends=True), key=lambda line: line[:2].decode())
    return b"".join(compress(b"".join(lines), name=start) for start, lines in groups)


def summarise(listed: list[Listed], table: bytes) -> str:
    """Count the defined words of each vocabulary, with those of the smaller ones."""
    defined = {line.partition("\t")[0] for line in table.decode("ascii").splitlines()}
    lines = []
    for rank, name in enumerate(VOCABS, start=1):
        words = {row.word for row in listed if row.vocab in VOCABS[:rank]}
        count = len(words & defined)
        lines.append(f"{name}: {count:,} of {len(words):,} words, {count / len(words):.1%}")
    return "\n".join(lines)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    add_shared_options(parser)
    args = parser.parse_args(argv)
    try:
        listed = read_list(HERE / "english.tsv.gz")
        table = build(listed, make_chooser(listed, args.wordnet))
        packed = compress_in_members(table)
        return write_or_check(table, packed, OUTPUT, summarise(listed, table), args.check)
    except BuildError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
