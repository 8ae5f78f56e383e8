"""Finding the header of a table in plain text."""

import re
from typing import NamedTuple

from .cells import is_number, is_word, most, share
from .columns import (
    WORD_HEADS,
    Cells,
    Survey,
    as_head,
    cell_at,
    headed_column,
    is_other_head,
    survey,
    usual_width,
)

TOP = 8  # the rows among which a header may stand
_LIKELY_HEADS = re.compile(
    "english|french|german|spanish|translation|front|back|question|answer|singular|plural|name"
)
_TOO_WORDY_FOR_A_HEAD = re.compile(r"\s*(an?|the|to) |\s*(\S+\s+){3}\S", re.I)


class Header(NamedTuple):
    rows: int = 0  # before the words, with the header as the last
    heads: Cells = ()
    sure: bool = False  # If not, it may be a row of words, so skipping it needs a note.


def naming_the_words(rows: list[Cells], name: str | None = None) -> tuple[Header, int] | None:
    """A header that tells which column has the words, and that column."""
    for place, row in enumerate(rows[:TOP]):
        if (column := headed_column(row, name)) is None:
            continue
        above, below = rows[:place], rows[place + 1 :]
        if name is not None:
            return Header(place + 1, row, sure=len(row) > 1 or name in WORD_HEADS), column
        words_above = any(len(_filled(it)) > 1 and is_word(cell_at(it, column)) for it in above)
        if _is_surely_a_header(row, [] if words_above else below):
            return Header(place + 1, row, sure=True), column
        if not words_above and _may_be_a_header(row, below):
            return Header(place + 1, row), column
    return None


def above_the_column(rows: list[Cells], column: int, spaced: bool) -> Header:
    """A header in words that we do not know, which shows by being unlike the rows below."""
    found = survey(rows[1:])
    for place, row in enumerate(rows[:TOP]):
        if any(is_number(cell_at(row, number)) for number in found.numbers):
            break
        lettered = [i for i in found.numbers if any(map(str.isalpha, cell_at(row, i)))]
        if lettered or (place == 0 and not spaced and _is_unlike(row, rows[1:], found, column)):
            return Header(place + 1, row, sure=as_head(cell_at(row, column)) in WORD_HEADS)
    return Header()


def _is_unlike(row: Cells, below: list[Cells], found: Survey, column: int) -> bool:
    heads = _filled(row)
    if any(is_other_head(cell_at(row, i)) for i in found.phrases + found.labels):
        return True
    if len(heads) < 2 or any(map(_TOO_WORDY_FOR_A_HEAD.match, heads)):
        return False
    if all(_LIKELY_HEADS.fullmatch(as_head(head)) for head in heads):
        return True
    in_capitals = all(head.strip()[0].isupper() for head in heads)
    return in_capitals and most(cell_at(other, column).islower() for other in below)


def _filled(row: Cells) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _is_surely_a_header(row: Cells, below: list[Cells]) -> bool:
    heads = _filled(row)
    if not any(map(is_other_head, heads)):
        return False
    if all(is_other_head(head) or as_head(head) in WORD_HEADS for head in heads):
        return True
    return bool(below) and not _is_all_words(below)


def _may_be_a_header(row: Cells, below: list[Cells]) -> bool:
    heads = _filled(row)
    return (
        (len(heads) > 1 or bool(survey(below).numbers))  # pandas leaves its index without a head.
        and not any(is_number(head) or _TOO_WORDY_FOR_A_HEAD.match(head) for head in heads)
        and usual_width(below) == len(row)
        and not _is_all_words(below)
    )


def _is_all_words(rows: list[Cells]) -> bool:
    """Whether these are long lines of a list that merely begins with "word"."""
    found = survey(rows)
    wide = usual_width(rows) > 3 or share(len(row) == len(rows[0]) for row in rows) < 0.8
    return wide and len(found.words) > 1 and not (found.numbers or found.phrases or found.labels)
