"""The records of a list that is no table: each item of each line."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .cells import BULLET, INLINE_COMMENT, LIKE_A_WORD
from .columns import column_cure
from .report import COMMENT, EMPTY, EXPLAINED, PHRASE, SPLIT, ListReport, Record, Skipped
from .rows import COMMENT_LINE
from .titles import SEPARATORS, has_content

_CELL = re.compile(r"[^\s,;|\uff0c\uff1b\u3001][^\t,;|\uff0c\uff1b\u3001]*")
_TOKEN = re.compile(r"[^\s,;|\uff0c\uff1b\u3001]+")
_EXPLAINED = re.compile(
    r"([^\s:=]+)(?:\s+\([^()]*\)|\s+\[[^][]*\]|\s+[-\u2013\u2014]\s.*|\s*[:=] .*)"
)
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
        for line in lines:
            if line.isalpha():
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
        if self.one_a_line and _SENTENCE.fullmatch(line[:1024]):
            yield Skipped(PHRASE, line)
            return
        # Where commas part the items, "ice cream" is one item and not two words.
        by_commas = SEPARATORS.search(line) and not self.every_word
        whole_line = not self.every_word and _EXPLAINED.fullmatch(line[:1024]) and not by_commas
        if whole_line:
            items: Iterable[str] = [line]
        else:
            items = (match[0] for match in (_CELL if by_commas else _TOKEN).finditer(line))
        words = 0
        for item in items:
            item = item.strip().strip('"')
            if explained := _EXPLAINED.fullmatch(item[:1024]):
                report.changed.add(EXPLAINED, item)
                item = explained[1]
            words += LIKE_A_WORD.search(item) is not None
            yield item
        if self.one_a_line and words > 1:
            report.changed.add(SPLIT, line)


def _bare(line: str) -> str:
    if "#" in line:
        line = INLINE_COMMENT.sub("", line)
    if bullet := BULLET.match(line):
        line = line[bullet.end() :]
    return line.strip().strip("\t,;|\uff0c\uff1b\u3001 ")
