"""The records of a list written as JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...errors import WordListError, printable
from .code_lists import parse_program
from .report import ListReport, Record
from .text import Text
from .values import value_records, whole_text

_START = re.compile(r'\s*(\{\s*["}]|\[\s*(["{\[\]]|[\d.-]+\s*,|(null|true|false)\s*,))')


def fits(text: Text) -> bool:
    return bool(_START.match(text.start))


def records(text: Text, report: ListReport) -> Iterator[Record]:
    whole = whole_text(text)
    try:
        return value_records(_parse(whole), "JSON", report)
    except (ValueError, RecursionError) as cause:
        # A list from a program may begin like JSON, and then have a comment or a last comma.
        if (program := parse_program(whole)) is not None:
            return program.records(report)
        raise WordListError(
            f"{text.where} is not valid JSON: {printable(str(cause))}. "
            "Mend it, or save it with one word a line."
        ) from None


def _parse(whole: str) -> Any:
    """The file's one value, or a list of the values on its lines."""
    try:
        return json.loads(whole)
    except json.JSONDecodeError as cause:
        if cause.msg != "Extra data":
            raise
        return [json.loads(line) for line in whole.split("\n") if line.strip()]
