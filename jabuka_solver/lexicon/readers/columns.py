"""Which column of a table holds the words. A table may be text or JSON."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ...errors import WordListError, quoted
from ..sources import WordSource
from .cells import LIKE_A_WORD, is_number, is_phrase, is_word, most, share, unmarked
from .report import ListReport, shortened

Cells: TypeAlias = Sequence[str]

# In order of preference.
WORD_HEADS = (
    *("word", "words", "headword", "spelling", "spellings", "token", "term", "entry", "lemma"),
    *("wort", "mot"),
)
_OTHER_HEADS = re.compile(
    r"(count|freq|frequency|rank|def|definition|meaning|pos|part.of.speech|score|id|length|note|"
    r"comment|level|type|category|description|gloss|index|source|point|share|reason|example)s?"
)
_LABEL = re.compile(r"n|v|adj|adv|noun|verb|adjective|adverb|yes|no|true|false", re.I)
_WIDEST = 50  # Columns beyond these are read only by name or number.


class Survey(NamedTuple):
    """What some rows hold, column by column."""

    words: list[int]  # the columns that could be the words
    fit: float  # the share of the rows that have a word in the best of those
    numbers: list[int]
    phrases: list[int]
    labels: list[int]  # a few tags that repeat, such as parts of speech


def cell_at(row: Cells, column: int) -> str:
    return row[column] if column < len(row) else ""


def usual_width(rows: Sequence[Cells]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def word_share(rows: Sequence[Cells], column: int) -> float:
    return share(is_word(cell_at(row, column)) for row in rows)


def survey(rows: Sequence[Cells]) -> Survey:
    widths = sorted(map(len, rows)) or [0]
    width = min(widths[len(widths) // 2], _WIDEST)
    columns = [[cell_at(row, i) for row in rows] for i in range(width)]
    fits = {i: fit for i in range(width) if (fit := word_share(rows, i)) >= 0.5}
    labels = [i for i in fits if _are_labels(columns[i])]
    words = [i for i in fits if i not in labels] or list(fits)[:1]
    # A column of hooks or of short notes has gaps and single letters, where the words have none.
    long = {i: share(is_word(cell, 3) for cell in columns[i]) for i in words}
    words = [i for i in words if long[i] >= 0.8 * max(long.values())]
    return Survey(
        words=words,
        fit=max((fits[i] for i in words), default=0),
        numbers=[i for i, cells in enumerate(columns) if most(map(is_number, cells))],
        phrases=[i for i, cells in enumerate(columns) if most(map(is_phrase, cells))],
        labels=[i for i in labels if i not in words],
    )


def _are_labels(cells: list[str]) -> bool:
    return len(cells) > 1 and (
        all(_LABEL.fullmatch(unmarked(cell)) for cell in cells) or 2 * len(set(cells)) <= len(cells)
    )


def as_head(cell: str) -> str:
    return unmarked(cell).lower()


def is_other_head(cell: str) -> bool:
    """Whether a head says that its column holds something other than the words."""
    return _OTHER_HEADS.fullmatch(as_head(cell)) is not None


def headed_column(heads: Cells, name: str | None = None) -> int | None:
    """The column with this name, or else with a name for words."""
    names = list(map(as_head, heads[:1000]))
    wanted = WORD_HEADS if name is None else (as_head(name),)
    return next((names.index(head) for head in wanted if head in names), None)


class OtherColumns:
    """Watches the cells that are not read, and tells of any that could be a word."""

    def __init__(self, report: ListReport, column: int, heads: Cells = ()) -> None:
        self._report = report
        self._passed = {column, *(i for i, head in enumerate(heads) if is_other_head(head))}
        self._watching = report.source.column is None

    def watch(self, row: Cells) -> None:
        if not self._watching:
            return
        for column, cell in enumerate(row):
            if column not in self._passed and LIKE_A_WORD.search(cell):
                self._watching = False
                source = self._report.source
                self._report.doubts.append(
                    f"Read {source.where} as {self._report.shape}, and left out the rest, such as "
                    f'"{shortened(cell.strip())}". {column_cure(source)}'
                )
                return


def column_cure(source: WordSource) -> str:
    if not (option := source.column_option):
        return (
            'If that is wrong, put one word on each line, or add a header such as "word,meaning".'
        )
    return f"To settle it, use {option} with a column's number or name, or {option} all."


def ambiguous(source: WordSource, example: str) -> WordListError:
    cure = 'Put one word on each line, or add a header such as "word,meaning".'
    if option := source.column_option:
        cure = f"Use {option} 1 for the first column, or {option} all for every word."
        cure += " Or put one word on each line."
    return WordListError(
        f"{source.where} is ambiguous: in records such as {quoted(example)}, it is not clear which "
        f"parts are the words. {cure}"
    )


def no_such_column(source: WordSource, example: str) -> WordListError:
    return WordListError(
        f"{source.where} has no column {quoted(source.column)}. It begins with {quoted(example)}. "
        f"Give {source.column_option} a name from its header, a number from 1, or all."
    )
