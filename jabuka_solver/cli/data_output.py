"""Output for programs: JSON and CSV, written as the rows come."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO


def write_json(head: Mapping[str, Any], key: str | None = None, rows: Iterable[Any] = ()) -> None:
    """An object with one key on each line. `rows` stream under `key`, one on each line."""
    out = sys.stdout
    out.write("{\n" + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in head.items()))
    if key is not None:
        out.write(f",\n  {json.dumps(key)}: [")
        out.writelines(f"{',' * (i > 0)}\n    {json.dumps(row)}" for i, row in enumerate(rows))
        out.write("\n  ]")
    out.write("\n}\n")


def write_csv(keys: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    write_plain_csv(keys, ([cell(row[key]) for key in keys] for row in rows))


def write_plain_csv(
    keys: Sequence[str], rows: Iterable[Iterable[Any]], out: TextIO | None = None
) -> None:
    """Rows that need no `cell`, since they hold only numbers and notation."""
    import csv

    writer = csv.writer(out or sys.stdout, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows(rows)


def cell(value: Any) -> Any:
    """Lists have spaces inside, and a twist is written "d>p"."""
    if isinstance(value, list):
        return " ".join(item if isinstance(item, str) else ">".join(item) for item in value)
    if isinstance(value, bool):
        return "true" if value else "false"
    # A spreadsheet would run such text as a formula.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"
    return value
