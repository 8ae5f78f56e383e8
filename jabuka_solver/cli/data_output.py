"""Output for programs: JSON and CSV, written as the rows come."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

from ..answers.listing import Json, Listing

TRUTH = {False: "false", True: "true"}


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
    write_plain_csv(keys, ([_cell(row[key]) for key in keys] for row in rows))


def write_plain_csv(
    keys: Sequence[str], rows: Iterable[Iterable[Any]], out: TextIO | None = None
) -> None:
    """Rows that hold only numbers, notation and `TRUTH`, so that no cell needs a look."""
    import csv

    writer = csv.writer(out or sys.stdout, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows(rows)


def _cell(value: Any) -> Any:
    """Lists have spaces inside, and a twist is written "d>p"."""
    if isinstance(value, list):
        return " ".join(item if isinstance(item, str) else ">".join(item) for item in value)
    if isinstance(value, bool):
        return TRUTH[value]
    # A spreadsheet would run such text as a formula.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"
    return value
