"""Whether plain text is a table or a run of words, judged by its first lines.

The choice may be wrong, so the table and the items tell of what they leave out or split.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from ..sources import EVERY_COLUMN, WordSource
from .cells import is_word, most, share, unbulleted, uncommented
from .columns import (
    Cells,
    Survey,
    ambiguous,
    cell_at,
    no_such_column,
    survey,
    usual_width,
    word_share,
)
from .headers import Header, above_the_column, naming_the_words
from .items import LAST_AND, Items
from .rows import COMMENT_LINE, DASH, SPACE, Dialect, dialects, split_line, split_rows
from .tables import Table
from .titles import SEPARATORS, has_content, has_signs, is_lone

_BEFORE_A_MEANING = (":", "=", DASH)
_COMMENTED_WORD = re.compile(r"\s*[^\W\d]+ +#")
_TAGGED = re.compile(r"\s*\w+\s+(\([\w. ]+\)|\[[\w. ]+\])(\s|$)")  # "pond (n) a lake"
_LIKE_A_MEANING = re.compile(r"\s(?:a|an|of|to|or|in|is|the|with|that)\s|\s[(\[\"']")


class _Rows(NamedTuple):
    """The first rows that have some content, as one dialect splits them."""

    dialect: Dialect
    rows: list[Cells]
    others: int  # how many comments and empty rows it finds

    def evenness(self) -> float:
        width = usual_width(self.rows)
        return share(len(row) == width for row in self.rows)

    def tidiness(self) -> tuple[bool, int]:
        """Settles a tie between dialects. An apostrophe is seldom a quote."""
        return self.dialect.quote == '"', -self.others

    def has_columns(self) -> bool:
        return self.dialect.markdown or share(len(row) > 1 for row in self.rows) >= 0.5

    def first_with_letters(self) -> int:
        for column in range(usual_width(self.rows)):
            if share(any(map(str.isalpha, cell_at(row, column))) for row in self.rows) >= 0.5:
                return column
        return 0


def choose_layout(lines: list[str], source: WordSource) -> Table | Items:
    content = list(filter(has_content, lines))
    if source.column == EVERY_COLUMN or not content:
        return Items(every_word=True)
    splits = [_split(lines, dialect) for dialect in dialects(lines)]
    if source.column is not None:
        return _as_asked(splits, _split(lines, Dialect("\t")), content, source)
    if table := _by_header(splits):
        return table
    if not most(map(_COMMENTED_WORD.match, content)) and (best := _best_split(splits)):
        return _delimited(*best, source)
    return _spaced(splits, content, source)


def _split(lines: list[str], dialect: Dialect) -> _Rows:
    every = list(split_rows(lines, dialect))
    rows: list[Cells] = [
        row.cells
        for row in every
        if any(map(has_signs, row.lines)) and not COMMENT_LINE.match(row.lines[0])
    ]
    return _Rows(dialect, rows, len(every) - len(rows))


def _table(split: _Rows, column: int, header: Header | None = None) -> Table:
    spaced = split.dialect.delimiter == SPACE
    if header is None and split.dialect.markdown and len(split.rows) > 1:
        header = Header(1, split.rows[0])
    header = header or above_the_column(split.rows, column, spaced)
    table = Table(split.dialect, column, header)
    if not spaced:
        return table._replace(text_first=split.first_with_letters() < column)
    body = split._replace(rows=split.rows[header.rows :])
    width, numbers = usual_width(body.rows), survey(body.rows).numbers
    ends_are_known = numbers and width - 1 in (column, *numbers) and body.evenness() >= 0.6
    return table._replace(
        width=width if ends_are_known else None,
        unlettered=tuple(range(min(column, body.first_with_letters()))),
    )


def _fit(split: _Rows, column: int, header: Header) -> tuple[float, ...]:
    """How well a dialect explains the rows. Spaces part the words of any meaning, so come last."""
    body = split._replace(rows=split.rows[header.rows :])
    words = word_share(body.rows, column)
    delimited = split.dialect.delimiter != SPACE and split.has_columns() and words >= 0.5
    return delimited, words + body.evenness() / 10, *split.tidiness()


def _by_header(splits: list[_Rows], name: str | None = None) -> Table | None:
    headed = []
    for split in splits:
        if found := naming_the_words(split.rows, name):
            header, column = found
            # Between spaces, a meaning such as "word for a type of bird" looks like a header.
            short = (
                header.rows == 1 and header.sure and len(header.heads) <= usual_width(split.rows)
            )
            if split.dialect.delimiter != SPACE or name or (short and len(header.heads) <= 4):
                headed.append((split, column, header))
    return _table(*max(headed, key=lambda found: _fit(*found))) if headed else None


def _as_asked(splits: list[_Rows], unsplit: _Rows, content: list[str], source: WordSource) -> Table:
    if isinstance(source.column, str):
        if table := _by_header([*splits, unsplit], source.column):
            return table
        raise no_such_column(source, content[0])
    assert source.column is not None
    column = source.column - 1
    tables = [split for split in splits if split.has_columns()]
    if column == 0 and (not tables or share(map(is_lone, content)) >= 0.25):
        tables = [split for split in tables if split.dialect.delimiter != SPACE]
        if not tables:
            return Table(unsplit.dialect, column, whole_lines=True)
    tables = [split for split in tables if any(len(row) > column for row in split.rows)]
    if not tables:
        raise no_such_column(source, content[0])
    best = max(tables, key=lambda split: _fit(split, column, Header()))
    named = naming_the_words(best.rows)
    return _table(best, column, named[0] if named else None)


def _best_split(splits: list[_Rows]) -> tuple[_Rows, Survey] | None:
    """The delimiter, other than spaces, that leaves the clearest column of words."""
    found = []
    for split in splits:
        if split.dialect.delimiter != SPACE and split.has_columns():
            columns = survey(split.rows)
            if columns.words and not _is_punctuation(split, columns):
                found.append((split, columns))

    def clarity(candidate: tuple[_Rows, Survey]) -> tuple[float, ...]:
        split, columns = candidate
        return columns.fit, -columns.words[0], split.evenness(), *split.tidiness()

    return max(found, key=clarity, default=None)


def _is_punctuation(split: _Rows, columns: Survey) -> bool:
    """Whether a delimiter only stands within the meanings, as in "pond a lake, small"."""
    first, column = split.first_with_letters(), columns.words[0]
    if first == column or split.dialect.delimiter in "\t|":
        return False
    if split.dialect.delimiter in _BEFORE_A_MEANING:
        return True
    after_a_space = most(cell_at(row, column).startswith(" ") for row in split.rows)
    return first in columns.phrases and (after_a_space or min(columns.fit, split.evenness()) < 0.8)


def _delimited(split: _Rows, columns: Survey, source: WordSource) -> Table | Items:
    rows, delimiter = split.rows, split.dialect.delimiter
    if delimiter in (*_BEFORE_A_MEANING, "\xd7"):
        return _table(split, columns.words[0])
    if len(rows) == 1:
        # One typed line may mix its separators. It is a table if a single word stands out.
        cells = SEPARATORS.split(LAST_AND.sub(",", delimiter.join(rows[0])))
        words = sum(map(is_word, cells))
        if words > 2 or (words == 2 and not columns.numbers and delimiter != "\t"):
            return Items()
        return _table(split, columns.words[0])
    cells = [cell for row in rows for cell in row if cell.strip()]
    other_columns = columns.numbers or columns.phrases or columns.labels
    only_words = not other_columns and share(is_word(cell, 3) for cell in cells) >= 0.7
    if only_words and split.evenness() < 0.9 and len(set(cells)) > 0.7 * len(cells):
        return Items()  # It was typed by hand, in ragged lines.
    if len(columns.words) == 1:
        return _table(split, columns.words[0])
    ends_in_comma = delimiter == "," and most(not row[-1].strip() for row in rows)
    if only_words and (ends_in_comma or _is_sorted(cells)):
        return Items()
    if only_words and len(columns.words) > 2:
        return Items(guessed=True)
    raise ambiguous(source, delimiter.join(rows[0]))


def _spaced(splits: list[_Rows], content: list[str], source: WordSource) -> Table | Items:
    spaced = [split for split in splits if split.dialect.delimiter == SPACE]
    if not spaced:
        return Items(one_a_line=most(map(is_lone, content)))
    split = max(
        spaced, key=lambda it: (word_share(it.rows, it.first_with_letters()), it.evenness())
    )
    bare = list(map(uncommented, content))
    columns = survey([split_line(line, split.dialect) for line in bare])
    if columns.numbers and columns.words and (len(content) > 1 or len(columns.words) < 3):
        return _table(split, columns.words[0])
    if share(map(is_lone, content)) > 0.5:
        return Items(one_a_line=True)
    return _words_or_meanings(split, list(map(unbulleted, bare)), source)


def _words_or_meanings(split: _Rows, lines: list[str], source: WordSource) -> Table | Items:
    """Lines of several words with only spaces between: all of them, or the first of each?"""
    rows = [row for line in lines if (row := split_line(line, split.dialect))]
    long = [row for row in rows if len(row) > 1]
    firsts, rest = [row[0] for row in rows], [cell for row in long for cell in row[1:]]
    in_capitals = most(row[0].isupper() and not " ".join(row[1:]).isupper() for row in long)
    if in_capitals or most(map(_TAGGED.match, lines)):
        return _table(split, split.first_with_letters())
    if len(rows) == 1 or _is_sorted([cell for row in rows for cell in row]):
        return Items()
    varied = len(set(rest)) > 0.9 * len(rest)
    if share(map(_LIKE_A_MEANING.search, lines)) >= 0.4 or not varied:
        # Running text has the same small words, but its lines start in no order.
        if _is_sorted(firsts) or len(set(firsts)) > 0.9 * len(firsts):
            return _table(split, split.first_with_letters())
    elif any(len(row) != 2 for row in rows):
        return Items(guessed=True)
    raise ambiguous(source, lines[0])


def _is_sorted(cells: list[str]) -> bool:
    return share(a <= b for a, b in pairwise(cell.strip().lower() for cell in cells)) >= 0.9
