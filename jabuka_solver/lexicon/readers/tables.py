"""The records of a table: each row gives the cell in one column."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .cells import is_word, uncommented, unwrapped
from .columns import Cells, OtherColumns, cell_at
from .headers import Header
from .report import COMMENT, EMPTY, NO_WORD, TITLE, ListReport, Record, Skipped, shortened
from .rows import COMMENT_LINE, DELIMITERS, SPACE, Dialect, Row, split_line, split_rows
from .titles import has_signs


class Table(NamedTuple):
    dialect: Dialect
    column: int
    header: Header = Header()
    whole_lines: bool = False  # The user named the first column of a list that has no other.
    text_first: bool = False  # The first column holds free text, such as meanings.
    # These two are for columns between spaces, where a phrase or a sentence would shift the cells.
    width: int | None = None  # A row with more cells than this has a phrase in the column.
    unlettered: tuple[int, ...] = ()  # A row with letters in these columns is no row of the table.

    def records(self, lines: Iterable[str], report: ListReport) -> Iterator[Record]:
        report.shape = f"column {self.column + 1}, between {DELIMITERS[self.dialect.delimiter]}"
        if self.whole_lines:
            report.shape = "one word a line"
        others = OtherColumns(report, self.column, self.header.heads)
        rows_above, swallowed = self.header.rows, None
        for row in self._rows(lines):
            text = row.lines[0]
            if COMMENT_LINE.match(text) and (rows_above or not self._is_a_row(row.cells)):
                like_a_row = self.column > 0 and not rows_above and self._has_word(row.cells)
                yield Skipped(COMMENT, text, sure=not like_a_row)
            elif not any(map(has_signs, row.lines)):
                yield Skipped(EMPTY, "")
            elif rows_above:
                rows_above -= 1
                yield Skipped(TITLE, text, sure=self.header.sure and not rows_above)
            elif len(row.cells) > 1 and row.cells == self.header.heads:
                yield Skipped(TITLE, text, sure=self.header.sure)  # Tables were joined.
            else:
                cells = self._aligned(row)
                if unwrapped(entry := cell_at(cells, self.column)):
                    others.watch(cells)
                    yield entry
                else:
                    yield Skipped(NO_WORD, text)
            if len(row.lines) > 1:
                swallowed = swallowed or self._swallowed(row)
        if swallowed:
            report.doubts.append(
                f"A quoted cell in {report.source.where} runs over a line that looks like a row, "
                f'"{shortened(swallowed)}". If it is one, close the quote before it.'
            )

    def _rows(self, lines: Iterable[str]) -> Iterator[Row]:
        for row in split_rows(lines, self.dialect):
            # No word runs over rows. A table of a text's tokens has rows for the quote itself.
            if "\n" in cell_at(row.cells, self.column) and self._swallowed(row):
                yield from (Row(split_line(line, self.dialect), [line]) for line in row.lines)
            else:
                yield row

    def _is_a_row(self, cells: Cells) -> bool:
        """Whether a line that begins with # is a row, with a first cell such as "#1 pet"."""
        return self.text_first and self._has_word(cells)

    def _has_word(self, cells: Cells) -> bool:
        return len(cells) > 1 and is_word(cell_at(cells, self.column), 3)

    def _swallowed(self, row: Row) -> str | None:
        """A line within a quoted cell that would be a sound row by itself."""
        for line in row.lines[1:]:
            cells = split_line(line, self.dialect)
            own_word = cell_at(cells, self.column) == cell_at(row.cells, self.column)
            if len(cells) >= len(row.cells) and self._has_word(cells) and not own_word:
                return line
        return None

    def _aligned(self, row: Row) -> Cells:
        cells = row.cells
        if self.dialect.delimiter != SPACE:
            return cells
        if "#" in row.lines[0] and self.dialect.quote not in row.lines[0]:
            cells = split_line(uncommented(row.lines[0]), self.dialect)
        if any(sign.isalpha() for i in self.unlettered for sign in cell_at(cells, i)):
            return []
        if self.width is not None and (extra := len(cells) - self.width) > 0:
            start, end = self.column, self.column + extra + 1
            return [*cells[:start], " ".join(cells[start:end]), *cells[end:]]
        return cells
