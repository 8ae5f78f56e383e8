"""The records of a list that is no table: each item of each line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from .cells import LIKE_A_WORD, SEPARATING, is_number, unbulleted, uncommented, unmarked
from .columns import column_cure
from .report import COMMENT, EMPTY, EXPLAINED, PHRASE, SPLIT, TITLE, ListReport, Record, Skipped
from .rows import COMMENT_LINE, RULE
from .titles import SEPARATORS, has_content, has_signs

_CELL = re.compile(rf"[^\s{SEPARATING}][^{SEPARATING}]*")
_TOKEN = re.compile(rf"[^\s{SEPARATING}]+")
_EXPLAINED = re.compile(
    r"([^\s:=]+)(?:\s+\([^()]*\)|\s+\[[^][]*\]|\s+[-\u2013\u2014]\s.*|\s*[:=] .*)"
)
_HEADING = re.compile(r"[A-Z][^:]*:|[A-Z][a-z]+(\s+[a-zA-Z]+){0,3}\s+\d+(\s+of\s+\d+)?")  # "Week 2"
_IN_BRACKETS = re.compile(r"[\[({]([^][(){},]*,[^][(){}]*)[\])}]")
LAST_AND = re.compile(r" (?:and|or|&) (?=[^\W\d_]+\W*+$)")  # "pond, newt and sand."
_SENTENCE = re.compile(r"[A-Z]\S*\s+[^A-Z\s]+\s.*[.!?:]")


class Items(NamedTuple):
    one_a_line: bool = False  # So are most lines, and the others deserve a note.
    every_word: bool = False  # The user asked for it, so phrases are split too.
    guessed: bool = False

    def records(self, lines: Iterable[str], report: ListReport) -> Iterator[Record]:
        report.shape = "one word a line" if self.one_a_line else "many words a line"
        if self.guessed:
            report.doubts.append(
                f"Read {report.source.where} as {report.shape}, though it may be a table. "
                f"{column_cure(report.source)}"
            )
        for before, line, after in _with_neighbours(lines):
            if not before and line[:1].isupper() and RULE.fullmatch(after) and not self.every_word:
                yield Skipped(TITLE, line)
            elif line.isalpha():
                yield line
            elif COMMENT_LINE.match(line):
                yield Skipped(COMMENT, line, sure=True)
            elif has_content(bare := _bare(line)):
                yield from self._items(bare, report)
            elif has_content(line):
                yield line
            else:
                yield Skipped(EMPTY, "")

    def _items(self, line: str, report: ListReport) -> Iterator[Record]:
        if self.every_word:
            yield from (match[0].strip('"') for match in _TOKEN.finditer(line))
            return
        # Where commas part the items, "ice cream" is one item and not two words.
        by_commas = SEPARATORS.search(line) is not None
        start = line[:1024]
        if not by_commas and _HEADING.fullmatch(start):
            yield Skipped(TITLE, line)
            return
        if not by_commas and _EXPLAINED.fullmatch(start):
            items: Iterable[str] = [line]
        elif self.one_a_line and (
            _SENTENCE.fullmatch(start) or (not by_commas and _is_phrase(start))
        ):
            yield Skipped(PHRASE, line)
            return
        else:
            if by_commas:
                line = LAST_AND.sub(", ", line)
            items = (match[0] for match in (_CELL if by_commas else _TOKEN).finditer(line))
        count = 0
        for item in items:
            item = item.strip().strip('"')
            if explained := _EXPLAINED.fullmatch(item[:1024]):
                report.changed.add(EXPLAINED, item)
                item = explained[1]
            count += has_signs(item)
            yield item
        if self.one_a_line and count > 1:
            report.changed.add(SPLIT, line)


def _with_neighbours(lines: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """Each line with those around it. The first has itself before it, as titles.py judges it."""
    before = None
    for line, after in pairwise(chain(lines, [""])):
        yield line if before is None else before.strip(), line, after
        before = line


def _is_phrase(line: str) -> bool:
    """Whether a line is such as "give up", with one long word at most. "pond 12" is a word."""
    first, *rest = unmarked(line).split() or [line]
    long = sum(LIKE_A_WORD.search(part) is not None for part in (first, *rest))
    return long < 2 and not all(map(is_number, rest))


def _bare(line: str) -> str:
    line = unbulleted(uncommented(line))
    if listed := _IN_BRACKETS.fullmatch(line.strip()):
        line = listed[1]
    return line.strip().strip(f"{SEPARATING} ")
