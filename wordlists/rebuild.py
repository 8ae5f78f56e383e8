"""Rebuild english.tsv.gz from SCOWL, WordNet and the correction files beside this script.

Exit status: 0 on success, 1 if --check finds a difference, 2 if an input is missing or wrong.
"""

from __future__ import annotations

import argparse
import gzip
import io
import sys
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from errors import BuildError
from familiarity import LABELS, Evidence, rate
from scowl import DEBIAN_SCOWL, WORD, Scowl, read_scowl
from widening import widen
from wordnet import DEBIAN_WORDNET, WordNet, read_wordnet

HERE = Path(__file__).resolve().parent
OUTPUT = HERE / "english.tsv.gz"

# For the usual spellings. Any other word is only in `full`, unless added.txt moves it.
VOCAB_OF_LEVEL = {
    10: "common",
    20: "common",
    35: "common",
    40: "standard",
    50: "standard",
    55: "full",
    60: "full",
    70: "full",
}
VOCABS = ("common", "standard", "full")


@dataclass(frozen=True)
class Correction:
    """One word of a correction file."""

    word: str
    place: str  # "file:line"
    heading: str  # the [heading] it is under; empty in a file without headings


@dataclass(frozen=True)
class Corrections:
    """The correction files, each keyed by word."""

    removed: dict[str, Correction]
    added: dict[str, Correction]
    offensive: dict[str, Correction]
    adult: dict[str, Correction]
    labelled: dict[str, Correction]

    def flag(self, word: str) -> str:
        """Give the word's flag, which may be empty."""
        if word in self.offensive:
            return "offensive"
        return "adult" if word in self.adult else ""


def read_text(path: Path) -> str:
    """Read a correction file."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BuildError(
            f"cannot read {path}: {error.strerror}. Restore it with git restore."
        ) from error
    except UnicodeDecodeError as error:
        raise BuildError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def read_corrections(path: Path, allowed_headings: Iterable[str] = ()) -> dict[str, Correction]:
    """Read words separated by white space, with # comments and perhaps [heading] lines."""
    text = read_text(path)
    headings = {f"[{heading}]": heading for heading in allowed_headings}
    corrections: dict[str, Correction] = {}
    heading = ""
    for number, line in enumerate(text.split("\n"), start=1):
        place = f"{path.name}:{number}"
        content = line.partition("#")[0].strip()
        if content in headings:
            heading = headings[content]
            continue
        if headings and content and (not heading or content.startswith("[")):
            raise BuildError(f"{place}: expected a line that is one of {', '.join(headings)}.")
        for word in content.split():
            if not WORD.fullmatch(word):
                raise BuildError(f"{place}: {word!r} is not three or more of the letters a-z.")
            if word in corrections:
                raise BuildError(
                    f"{place}: {word!r} is already at {corrections[word].place}. Keep one of them."
                )
            corrections[word] = Correction(word, place, heading)
    return corrections


def find_faults(
    sourced: dict[str, str], vocabs: dict[str, str], corrections: Corrections
) -> Iterator[str]:
    """Describe each correction that has no effect or contradicts another."""
    others = (corrections.added, corrections.offensive, corrections.adult, corrections.labelled)
    for word, entry in corrections.removed.items():
        for other in others:
            if word in other:
                yield f"{other[word].place}: {word!r} contradicts its removal at {entry.place}."
        if word not in sourced:
            yield f"{entry.place}: removing {word!r} has no effect: it is not in the list."
    for word, entry in corrections.added.items():
        if sourced.get(word) == entry.heading:
            yield f"{entry.place}: adding {word!r} has no effect: it is already {entry.heading}."
    for word, entry in (corrections.offensive | corrections.adult).items():
        if word not in sourced and word not in corrections.added:
            yield f"{entry.place}: flagging {word!r} has no effect: it is not in the list."
    for word, entry in corrections.adult.items():
        if offensive := corrections.offensive.get(word):
            yield f"{entry.place}: {word!r} contradicts its other flag at {offensive.place}."
    for word, entry in corrections.labelled.items():
        if vocabs.get(word) != "common":
            yield f"{entry.place}: labelling {word!r} has no effect: it is not a common word."


def build(scowl: Scowl, wordnet: WordNet, folder: Path) -> bytes:
    """Apply the correction files in `folder`, and return the uncompressed list."""
    corrections = Corrections(
        removed=read_corrections(folder / "removed.txt"),
        added=read_corrections(folder / "added.txt", VOCABS),
        offensive=read_corrections(folder / "offensive.txt"),
        adult=read_corrections(folder / "adult.txt"),
        labelled=read_corrections(folder / "familiarity.txt", LABELS),
    )
    levels = {word: level for word, level in scowl.usual.items() if level in VOCAB_OF_LEVEL}
    widened = widen(scowl, wordnet, corrections.added.keys(), corrections.removed.keys())
    sourced = dict.fromkeys(widened, "full")
    sourced.update((word, VOCAB_OF_LEVEL[level]) for word, level in levels.items())
    vocabs = {word: vocab for word, vocab in sourced.items() if word not in corrections.removed}
    vocabs.update((word, entry.heading) for word, entry in corrections.added.items())
    faults = list(find_faults(sourced, vocabs, corrections))
    if faults:
        raise BuildError("\n  ".join(["change or delete these corrections:", *faults]))
    labels = {word: int(entry.heading) for word, entry in corrections.labelled.items()}
    familiarity = rate(Evidence(vocabs, levels, labels, wordnet))
    return "".join(
        f"{word}\t{vocab}\t{corrections.flag(word)}\t{familiarity[word]}\n"
        for word, vocab in sorted(vocabs.items())
    ).encode("ascii")


def compress(table: bytes, name: str = "") -> bytes:
    """Gzip with a header that holds no time or operating system, and only the name given."""
    buffer = io.BytesIO()
    # gzip.compress() is no substitute: its operating-system byte varies with Python's version.
    with gzip.GzipFile(filename=name, mode="wb", compresslevel=9, fileobj=buffer, mtime=0) as file:
        file.write(table)
    return buffer.getvalue()


def summarise(table: bytes) -> str:
    """Count the words of each vocabulary, with those of the smaller ones, and each familiarity."""
    rows = [line.split("\t") for line in table.decode("ascii").splitlines()]
    lines = []
    flags: Counter[str] = Counter()
    for name in VOCABS:
        flags.update(flag for _, vocab, flag, _ in rows if vocab == name)
        lines.append(
            f"{name}: {flags.total():,} words, "
            f"{flags['offensive']:,} offensive, {flags['adult']:,} adult"
        )
    digits = Counter(digit for _, _, _, digit in rows)
    lines += [f"familiarity {digit}: {size:,} words" for digit, size in sorted(digits.items())]
    return "\n".join(lines)


def find_difference(table: bytes, packed: bytes, path: Path) -> str | None:
    """Say how the file at `path` differs from `packed`, which is `table` compressed, if it does."""
    try:
        stored = path.read_bytes()
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    if stored == packed:
        return None
    try:
        stored_table = gzip.decompress(stored)
    except (OSError, EOFError, zlib.error):
        return "is not a valid gzip file"
    if stored_table == table:
        return "has the right words, but other compressed bytes than this Python's zlib gives"
    changed = set(stored_table.splitlines()) ^ set(table.splitlines())
    words = sorted({line.partition(b"\t")[0].decode("ascii", "replace") for line in changed})
    if not words:
        return "has the right words, but not the right order or line ends"
    return f"differs in {len(words):,} word(s), starting with {', '.join(words[:10])}"


def write(data: bytes, path: Path) -> None:
    """Replace `path` in one step, so that a failure cannot leave half a list."""
    partial = path.with_name(path.name + ".partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise BuildError(
            f"cannot write {path}: {error.strerror}. Check the folder's permissions and free space."
        ) from error


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wordnet",
        type=Path,
        default=DEBIAN_WORDNET,
        metavar="DIR",
        help="the folder of WordNet's database files (default: %(default)s)",
    )
    parser.add_argument(
        "--check", action="store_true", help="compare with the committed file, and write nothing"
    )


def write_or_check(table: bytes, packed: bytes, path: Path, summary: str, check: bool) -> int:
    """Write a built file, or only compare it with the committed one. Return the exit status."""
    if not check:
        write(packed, path)
        print(f"Wrote {path}\n{summary}")
    elif difference := find_difference(table, packed, path):
        print(f"{path} {difference}. Run without --check to rebuild it.", file=sys.stderr)
        return 1
    else:
        print(f"{path} is up to date.\n{summary}")
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--scowl",
        type=Path,
        default=DEBIAN_SCOWL,
        metavar="DIR",
        help="the folder of SCOWL's word files (default: %(default)s)",
    )
    add_shared_options(parser)
    args = parser.parse_args(argv)
    try:
        table = build(read_scowl(args.scowl), read_wordnet(args.wordnet), HERE)
        return write_or_check(table, compress(table), OUTPUT, summarise(table), args.check)
    except BuildError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
