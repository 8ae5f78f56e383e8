"""The entries of a list written as JSON."""

import json
import re
from typing import Any

from ...errors import LimitError, WordListError, printable
from ...support.files import too_large
from .lines import WORD_HEADS
from .report import ListReport
from .text import Text

# The parser holds the whole document, at up to a hundred bytes a value.
_CHARACTERS = 32 * 2**20
_VALUES = 3_000_000
_START = re.compile(r'\s*(\{\s*["}]|\[\s*(["{\[\]]|[\d.-]+\s*,|(null|true|false)\s*,))')


def fits(text: Text) -> bool:
    return bool(_START.match(text.start))


def entries(text: Text, report: ListReport) -> list[str]:
    value = _unwrapped(_parse(text), text)
    if isinstance(value, dict):
        report.shape = "the keys of a JSON object"
        return list(value)
    report.shape = "a JSON array"
    return [_entry(item, text) for item in value]


def _parse(text: Text) -> Any:
    """The file's one value, or a list of the values on its lines."""
    pieces, size, values = [], 0, 0
    for piece in text.pieces():
        pieces.append(piece)
        size += len(piece)
        values += sum(map(piece.count, ",[{"))
        if size > _CHARACTERS:
            raise too_large(f"{text.where}, as JSON,", _CHARACTERS)
        if values > _VALUES:
            raise LimitError(
                f"{text.where} is past the limit of {_VALUES:,} JSON values. "
                "Save it with one word a line."
            )
    whole = "".join(pieces)
    try:
        try:
            return json.loads(whole)
        except json.JSONDecodeError as cause:
            if cause.msg != "Extra data":
                raise
            return [json.loads(line) for line in whole.split("\n") if line.strip()]
    except (ValueError, RecursionError) as cause:
        raise WordListError(
            f"{text.where} is not valid JSON: {printable(str(cause))}. "
            "Mend it, or save it with one word a line."
        ) from None


def _unwrapped(value: Any, text: Text) -> Any:
    """The array of entries, or the object whose keys they are."""
    while isinstance(value, dict):
        nested = [key for key in value if isinstance(value[key], list | dict)]
        named = [key for key in nested if key.lower() in ("words", "wordlist", "data", "entries")]
        # A dictionary may define "words" too, but it has more keys than a wrapper.
        if len(named) == 1 and len(value) <= 8 and len(nested) <= 2:
            value = value[named[0]]
        elif len(nested) == 1 and len(value) <= 8:
            raise _unclear(text)
        elif nested and all(len(key) < 3 or key.isdigit() for key in value):
            # Grouped by first letter or by length.
            if not all(isinstance(group, list) for group in value.values()):
                raise _unclear(text)
            value = [item for group in value.values() for item in group]
        elif value and len(value) <= 8 and all(map(_is_word_group, value.values())):
            raise _unclear(text)  # The keys may be words, or only the names of groups.
        else:
            break
    return value


def _is_word_group(group: Any) -> bool:
    return isinstance(group, list) and bool(group) and all(str(word).isalpha() for word in group)


def _entry(item: Any, text: Text) -> str:
    if isinstance(item, dict | list):
        if isinstance(item, dict):
            item = [item[key] for key in item if key.lower() in WORD_HEADS] or item.values()
        strings = [part for part in item if isinstance(part, str)]
        if len(strings) != 1:
            raise _unclear(text)
        return strings[0]
    # The brackets keep a bare null or true from passing as a word.
    return item if isinstance(item, str) else f"<{json.dumps(item)}>"


def _unclear(text: Text) -> WordListError:
    return WordListError(
        f"{text.where} is JSON in which it is not clear which strings are the words. "
        'Give an array of words, or put them under the key "words".'
    )
