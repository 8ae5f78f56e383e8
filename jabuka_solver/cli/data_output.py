"""Output for programs: JSON and CSV, written as the rows come."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..answers.listing import Json, Listing


def write_json(answer: Json | Listing) -> None:
    """An object with one key on each line, and one row of a listing on each line."""
    out = sys.stdout
    head = answer.head if isinstance(answer, Listing) else answer
    out.write("{\n" + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in head.items()))
    if isinstance(answer, Listing):
        out.write(f",\n  {json.dumps(answer.key)}: [")
        comma = ""
        for row in answer.rows:
            out.write(f"{comma}\n    {json.dumps(row)}")
            comma = ","
        out.write("\n  ]")
    out.write("\n}\n")


def write_csv(keys: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    import csv

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows([_cell(row[key]) for key in keys] for row in rows)


def write_csv_columns(keys: Sequence[str], parts: Iterable[Iterable[Sequence[Any]]]) -> None:
    """Rows that come some at a time, as a list for each key. No cell may need quotes.

    It is twice as quick as the `csv` module, which looks at every character.
    """
    sys.stdout.write(",".join(keys) + "\n")
    for columns in parts:
        lines = map(",".join, zip(*map(_as_text, columns), strict=True))
        sys.stdout.write("\n".join([*lines, ""]))


def _as_text(column: Sequence[Any]) -> Iterable[str]:
    """A column's cells are of one type, or None."""
    if isinstance(next((cell for cell in column if cell is not None), None), str):
        return [cell or "" for cell in column]
    # Few numbers differ, so each is written out once.
    texts = {cell: "" if cell is None else str(_cell(cell)) for cell in set(column)}
    return map(texts.__getitem__, column)


def _cell(value: Any) -> Any:
    """Lists have spaces inside, and a twist is written "d>p"."""
    if isinstance(value, list):
        return " ".join(item if isinstance(item, str) else ">".join(item) for item in value)
    if isinstance(value, bool):
        return "true" if value else "false"
    # A spreadsheet would run such text as a formula.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"
    return value
