"""Lists in lines of text. The first lines decide the layout for all."""

import re
from collections.abc import Iterator
from itertools import chain

from ... import limits
from ...errors import WordListError
from ..sources import too_many_words
from .layout import choose_layout
from .report import COMMENT, EMPTY, TITLE, ListReport, Record, Skipped
from .rows import COMMENT_LINE
from .text import Text
from .titles import count_title_lines, has_content, names_the_separator

_SAMPLE_LINES = 2000  # with some content
_SAMPLE_CHARACTERS = 2**18
_WIDEST = 4096
_QUOTED = re.compile(r'"[^"]*"')
_RECORD_LINE = re.compile(r"\n[ \t]*\w")
_DOCUMENT = re.compile(r"\s*(<\?xml|<!|<[a-zA-Z][^>]*>.*</\w|\{\\rtf|%PDF)", re.S)


def fits(text: Text) -> bool:
    return True


def records(text: Text, report: ListReport) -> Iterator[Record]:
    source, report.in_lines = report.source, True
    if _DOCUMENT.match(text.start) and source.column is None:
        raise WordListError(f"{text.where} is a web page or a document. Save it as plain text.")
    if text.line_breaks > limits.LIST_WORDS and _fewest_records(text) > limits.LIST_WORDS:
        raise too_many_words(text.where)
    lines = text.lines()
    sample = _sample(lines)
    while sample and not any(map(has_content, sample)):  # Any amount of comments may come first.
        yield from map(_not_a_word, sample)
        sample = _sample(lines)
    cut = [line[:_WIDEST] for line in sample]
    # With "all" nothing is a title, and with a column's name all above its header is.
    titles = 0 if isinstance(source.column, str) else count_title_lines(cut)
    layout = choose_layout(cut[titles:], source)
    yield from map(_not_a_word, sample[:titles])
    yield from layout.records(chain(sample[titles:], lines), report)


def _fewest_records(text: Text) -> int:
    """A quick count, so that too long a table is refused before its rows are split."""
    # A piece may begin within a quoted cell, so its first line is left out.
    pieces = (piece.partition("\n")[2] for piece in text.pieces())
    return sum(len(_RECORD_LINE.findall(_QUOTED.sub("x", piece))) for piece in pieces)


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size, count = [], 0, 0
    for line in lines:
        sample.append(line)
        size += min(len(line), _WIDEST) + 1
        count += has_content(line)
        if count == _SAMPLE_LINES or size > _SAMPLE_CHARACTERS:
            break
    return sample


def _not_a_word(line: str) -> Skipped:
    if COMMENT_LINE.match(line):
        return Skipped(COMMENT, line, sure=True)
    if has_content(line):
        return Skipped(TITLE, line, sure=names_the_separator(line))
    return Skipped(EMPTY, "")
