"""The records in nested lists and objects, as JSON and code have them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...errors import LimitError, WordListError
from ...support.files import too_large
from ..sources import EVERY_COLUMN, Column
from .cells import is_word, share
from .columns import (
    Cells,
    OtherColumns,
    ambiguous,
    cell_at,
    headed_column,
    is_other_head,
    no_such_column,
    survey,
)
from .headers import naming_the_words
from .report import NO_WORD, TITLE, ListReport, Record, Skipped
from .text import Text

NO_ITEM = "code, numbers and other values"
BESIDE = "keys beside the list"

# A parser holds the whole document, at up to a hundred bytes a value.
_CHARACTERS = 32 * 2**20
_VALUES = 3_000_000
_SAMPLE = 2000
_MOST_KEYS = 100  # of a record, among which the words are looked for
_FEW_KEYS = 8  # A dictionary may define "words" too, but it has more keys than a wrapper.
_WRAPPERS = ("words", "wordlist", "data", "entries")
_ABOUT = ("name", "title", "version", "format", "language", "license", "licence")


@dataclass(frozen=True, slots=True)
class Code:
    """A name, a number or a string of a program that is no item of a list."""

    text: str

    def __str__(self) -> str:
        return self.text


def whole_text(text: Text) -> str:
    pieces, size, values = [], 0, 0
    for piece in text.pieces():
        pieces.append(piece)
        size += len(piece)
        values += sum(map(piece.count, ",[{"))
        if size > _CHARACTERS:
            raise too_large(f"{text.where}, as JSON or code,", _CHARACTERS)
        if values > _VALUES:
            raise LimitError(
                f"{text.where} is past the limit of {_VALUES:,} values in JSON or code. "
                "Save it with one word a line."
            )
    return "".join(pieces)


def value_records(value: Any, language: str, report: ListReport) -> Iterator[Record]:
    column = report.source.column
    if column == EVERY_COLUMN:
        report.shape = f"every word in {language}, but for the keys"
        for leaf in leaves(value):
            if isinstance(leaf, str) and (words := words_in(leaf)):
                yield from words
            else:
                yield _record(leaf)
        return
    while isinstance(value, dict) and (key := _key_of_the_list(value, column)) is not None:
        for other in value:
            if other != key:
                yield Skipped(BESIDE, other, sure=other.lower() in _ABOUT or is_other_head(other))
        value = value[key]
        if key.lower() == str(column).lower():
            column = None  # The choice is spent, and says nothing of the columns within.
    if isinstance(value, dict):
        yield from _object_records(value, column, language, report)
    else:
        yield from _array_records(value, column, language, report)


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;|]+", text)


def _array_records(
    items: list[Any], column: Column, language: str, report: ListReport
) -> Iterator[Record]:
    if any(isinstance(item, dict | list) for item in items):
        return _row_records(items, column, language, report)
    report.shape = f"an array in {language}"
    if column not in (None, 1):
        raise no_such_column(report.source, _shown(items[:3]))
    return map(_record, items)


def _record(item: Any) -> Record:
    if isinstance(item, str):
        return item
    return Skipped(NO_ITEM, _shown(item), sure=not isinstance(item, Code))


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return " ".join(str(leaf) for leaf, _ in zip(leaves(value), range(5), strict=False))
    return str(value) if isinstance(value, Code) else json.dumps(value)


def leaves(value: Any) -> Iterator[Any]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting.extend(reversed(value.values()))
        elif isinstance(value, list):
            waiting.extend(reversed(value))
        else:
            yield value


def _as_cell(value: Any) -> str:
    if isinstance(value, dict | list):
        return " ".join(leaf for leaf in leaves(value) if isinstance(leaf, str))
    return value if isinstance(value, str) else ""


def _key_of_the_list(value: dict[str, Any], column: Column) -> str | None:
    """The key under which an object wraps the real list."""
    nested = [key for key in value if isinstance(value[key], list | dict)]
    if isinstance(column, str) and (asked := [k for k in nested if k.lower() == column.lower()]):
        return asked[0]
    named = [key for key in nested if key.lower() in _WRAPPERS]
    if len(named) != 1 or len(value) > _FEW_KEYS or len(nested) > 2:
        return None
    others = [value[key] for key in nested if key != named[0]]
    defined_alike = any(
        isinstance(other, dict) and list(other) == list(value[named[0]]) for other in others
    )
    return None if defined_alike else named[0]


def _object_records(
    value: dict[str, Any], column: Column, language: str, report: ListReport
) -> Iterator[Record]:
    """An object is a table of two columns: its keys and its values."""
    source = report.source
    if column == 2:
        report.shape = f"the values of an object in {language}"
        yield from map(_record, leaves(value))
        return
    nested = [item for item in value.values() if isinstance(item, list | dict)]
    by_letter_or_length = nested and all(len(key) < 3 or key.isdigit() for key in value)
    if column is None and by_letter_or_length:
        if not all(isinstance(group, list) for group in value.values()):
            raise _keys_or_values(report)
        items = [item for group in value.values() for item in group]
        yield from _array_records(items, None, language, report)
        return
    if column not in (None, 1):
        raise no_such_column(source, ", ".join(list(value)[:5]))
    if column is None and len(value) <= _FEW_KEYS and any(map(_is_group, nested)):
        raise _keys_or_values(report)
    report.shape = f"the keys of an object in {language}"
    others = OtherColumns(report, 0)
    for key, item in value.items():
        others.watch([key, _as_cell(item)])
        yield key


def _is_group(value: Any) -> bool:
    """Whether a value is itself a list of words, so that its key may be only a group's name."""
    if isinstance(value, dict):
        return len(value) > _FEW_KEYS
    return share(isinstance(item, dict) or is_word(str(item)) for item in value[:_SAMPLE]) > 0.5


def _keys_or_values(report: ListReport) -> WordListError:
    source = report.source
    cure = 'Give an array of words, or put them under the key "words".'
    if option := source.column_option:
        cure = f"Use {option} 1 for the keys, {option} 2 for the values, or {option} with a key."
    return WordListError(
        f"{source.where} is ambiguous: the words may be its keys or its values. {cure}"
    )


def _row_records(
    items: list[Any], asked: Column, language: str, report: ListReport
) -> Iterator[Record]:
    """An array of objects or of arrays is a table, with a row for each."""
    objects = (item for item in items[:_SAMPLE] if isinstance(item, dict))
    heads = list(dict.fromkeys(key for item in objects for key in item))[:_MOST_KEYS]
    rows = [_as_row(item, heads) for item in items[:_SAMPLE] if isinstance(item, dict | list)]
    name = asked if isinstance(asked, str) else None
    column, skipped = headed_column(heads, name), 0
    if not heads and (named := naming_the_words(rows[:1], name)):
        heads, column, skipped = list(rows[0]), named[1], 1
        yield Skipped(TITLE, ",".join(heads), sure=True)
    column = _column(rows, asked, column, report)
    where = f'the key "{heads[column]}"' if column < len(heads) else f"column {column + 1}"
    report.shape = f"{where} of records in {language}"
    others = OtherColumns(report, column, heads)
    for item in items[skipped:]:
        if not isinstance(item, dict | list):
            yield _record(item)
        elif entry := cell_at(row := _as_row(item, heads), column):
            others.watch(row)
            yield entry
        else:
            yield Skipped(NO_WORD, _shown(item))


def _as_row(item: dict[str, Any] | list[Any], heads: Cells) -> Cells:
    if isinstance(item, list):
        return list(map(_as_cell, item))
    keys = dict.fromkeys([*heads, *item])
    return [_as_cell(item.get(key)) for key in keys]


def _column(rows: list[Cells], asked: Column, headed: int | None, report: ListReport) -> int:
    source = report.source
    example = ", ".join(rows[0][:5]) if rows else ""
    if isinstance(asked, int):
        if all(len(row) < asked for row in rows):
            raise no_such_column(source, example)
        return asked - 1
    if headed is not None:
        return headed
    if asked is not None:
        raise no_such_column(source, example)
    if len(words := survey(rows).words) != 1:
        raise ambiguous(source, example)
    return words[0]
