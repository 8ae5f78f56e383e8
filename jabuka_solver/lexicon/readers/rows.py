"""Splitting lines into rows of cells, with the csv module. Every line ends up in one row."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

DASH, SPACE = " - ", " "
# In order of preference, with their names.
DELIMITERS = {
    "\t": "tabs",
    "|": "bars",
    ";": "semicolons",
    ",": "commas",
    "\uff0c": "commas",
    "\xd7": "crosses",
    ":": "colons",
    "=": "equals signs",
    DASH: "dashes",
    SPACE: "spaces",
}
# "#,word" is a header and "#1,pond" is a row.
COMMENT_LINE = re.compile(r"\s*#(?![,;|\t]\S|\d+[,;|\t.)]|\d+ \S+$)")
RULE = re.compile(r"[\s|:]*[-=_~*]{3}[-=_~*\s|:+]*")

_DASHES = re.compile(r"\s[-\u2013\u2014]{1,2}\s")
_MOST_LINES = 1000  # in one row
_MOST_CELLS = 1000  # The rest of a longer row stays in its last cell.


class Dialect(NamedTuple):
    delimiter: str
    quote: str = '"'
    escape: str | None = None
    markdown: bool = False  # A bar stands at each end of a row.


class Row(NamedTuple):
    cells: list[str]
    lines: list[str]  # several, if a quoted cell holds a line break


def dialects(lines: list[str]) -> Iterator[Dialect]:
    """Each way in which these lines may have been written."""
    text = "\n".join(lines)
    for delimiter in DELIMITERS:
        if not (_DASHES.search(text) if delimiter == DASH else delimiter in text):
            continue
        if delimiter == "|" and any(RULE.fullmatch(x) for x in lines if x.strip()[:1] == "|"):
            yield Dialect(delimiter, escape="\\", markdown=True)
            continue
        single_quotes = f"'{delimiter}" in text or f"{delimiter}'" in text
        for quote in "\"'" if single_quotes else '"':
            yield Dialect(delimiter, quote)
            if "\\" in text:
                yield Dialect(delimiter, quote, "\\")


def split_rows(lines: Iterable[str], dialect: Dialect) -> Iterator[Row]:
    """A quote that is never properly closed is only a sign, so it cannot swallow later rows."""
    rest = iter(lines)
    line = next(rest, None)
    while line is not None:
        taken = [line]
        if not _may_go_on(line, dialect):
            yield Row(split_line(line, dialect), taken)
        elif (cells := _strict_cells(taken, rest, dialect)) is not None:
            yield Row(cells, taken)
        else:
            yield from (Row(split_line(alone, dialect), [alone]) for alone in taken[:-1] or taken)
            if len(taken) > 1:
                line = taken[-1]  # It may begin a sound row of its own.
                continue
        line = next(rest, None)


def split_line(line: str, dialect: Dialect) -> list[str]:
    """The cells of a line that stands alone."""
    delimiter = dialect.delimiter
    if delimiter == DASH:
        return _DASHES.split(line, _MOST_CELLS)
    if dialect.markdown:
        if not (line := line.strip()).startswith("|"):
            return []
        line = line[1:].removesuffix("|")
    if _has_quoting(line, dialect) and (cells := _strict_cells([line], (), dialect)) is not None:
        return cells
    return line.split(None if delimiter == SPACE else delimiter, _MOST_CELLS)


def _has_quoting(line: str, dialect: Dialect) -> bool:
    return dialect.quote in line or (dialect.escape is not None and dialect.escape in line)


def _may_go_on(line: str, dialect: Dialect) -> bool:
    return _has_quoting(line, dialect) and dialect.delimiter != DASH and not dialect.markdown


def _trimmed(line: str, dialect: Dialect) -> str:
    """A space after the last quote is no fault, and a row of millions of cells is cut short."""
    line = line[: 2**20]
    return line if dialect.escape else line.rstrip(" ")


def _strict_cells(taken: list[str], rest: Iterable[str], dialect: Dialect) -> list[str] | None:
    """The row that begins with `taken[0]`, if it is sound. Further lines are added to `taken`."""

    def feed() -> Iterator[str]:
        yield taken[0]
        for line in islice(rest, _MOST_LINES):
            taken.append(line)
            yield line

    reader = csv.reader(
        (f"{_trimmed(line, dialect)}\n" for line in feed()),
        delimiter=dialect.delimiter,
        quotechar=dialect.quote,
        escapechar=dialect.escape,
        skipinitialspace=True,
        strict=True,
    )
    try:
        return next(reader)
    except csv.Error:
        return None
