"""The screen that compares two bean sets."""

from collections.abc import Iterator
from typing import Any

from ...errors import counted
from ...game.bags import POOL
from ...game.rows import Row
from .terminal import columns, dimmed, paint, wrap

_TITLES = {
    "spill": "A spill",
    "takes": "Takes",
    "games": "Games",
    "beans": "Words gained by a bean",
}
_COUNTS = {
    "words": "words it makes",
    "takes": "in a game",
    "plays": "plays",
    "beans_in_words": "beans in words",
    "margin": "winning margin",
    "blanks_spent": "blanks spent",
}
_SHARES = {
    "words_taken": "words taken",
    "robot_1_wins": "robot 1 wins",
    "first_word_wins": "winner went first",
    "last_word_wins": "winner went last",
    "jabuka_endings": "end with Jabuka",
    "tie_breaks": "tie-breaks",
}
_STYLES = {"real": "bold", "maybe": "yellow", "noise": "dim"}


def comparison_lines(report: dict[str, Any], same_bag: bool) -> Iterator[str]:
    for letter, each in zip("AB", report["sets"], strict=True):
        counts = ", with estimated counts" if each["estimated"] else ""
        beans = f"{counted(each['beans'], 'bean')} and {counted(each['blanks'], 'blank')}"
        yield from wrap(f"{paint(each['name'], 'bold')}: {beans}{counts}", f"{letter} is ")
    if same_bag:
        yield "They hold the same beans, so nothing differs."
    table: list[Any] = [dimmed(("", "A", "B", "B - A", ""))]
    for topic, title in _TITLES.items():
        rows = [row for row in report["rows"] if row["topic"] == topic]
        if topic == "beans":
            rows.sort(key=lambda row: -(row["b"] if row["a"] is None else row["a"]))
        table += [(paint(title, "bold"), "", "", "", ""), *map(_cells, rows)]
    yield from (line.rstrip() for line in columns(table, "<>>>>", margin=""))
    robots = " against ".join(robot["name"] for robot in report["robots"])
    yield from wrap(
        f"A bean's row counts the new words when it joins a pool of {POOL}. ×3 is how many the bag "
        "has, and → leads from A's bean to B's."
    )
    yield from wrap(
        "± gives a 95% interval. Both bags are dealt the same seeds, which can narrow that of "
        "B - A. In a % row, B - A is in points. A real difference is too large for chance, even "
        "among so many rows. One that says maybe needs more --games, since chance gives that to 1 "
        "row in 20. Noise is too small to tell from none."
    )
    words = report["words"]
    yield from dimmed(
        wrap(
            f"Each set played {counted(report['games'], 'game')} of {robots}, with seed "
            f"{report['seed']}. Words counted: {words['name']}, SHA-256 {words['sha256'][:12]}."
        )
    )


def _cells(row: Row) -> tuple[str, ...]:
    verdict = paint(row["verdict"], _STYLES[row["verdict"]]) if row["verdict"] else ""
    return f"  {_label(row)}", *(_figure(row, key) for key in ("a", "b", "difference")), verdict


def _label(row: Row) -> str:
    if row["measure"] in _SHARES:
        return f"{_SHARES[row['measure']]}, %"
    if row["topic"] != "beans":
        return _COUNTS[row["measure"]]
    a, b = (f"{row[f'{n}_bean']}×{row[f'{n}_count']}" if row[f"{n}_bean"] else "none" for n in "ab")
    label = a if a == b else f"{a} → {b}"
    return label if len(label) <= 20 else f"{label[:17]}..."


def _figure(row: Row, key: str) -> str:
    if (value := row[key]) is None:
        return "-"
    half = max(row[f"{key}_high"] - value, value - row[f"{key}_low"])
    sign = "+" if key == "difference" else ""
    if row["measure"] in _SHARES:
        value, half = 100 * value, 100 * half
    places = 0 if row["topic"] == "spill" else 1  # Its thousands leave no room for tenths.
    half = half and max(half, 10**-places)  # Only what is exact may show as ±0.
    return f"{value:{sign}z,.{places}f} ±{half:,.{places}f}"
