"""The text output of `jabuka stealable`."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...analysis import stealable
from ...analysis.stealable import Row
from ...analysis.word_graph import added_beans
from ...hints.engine import Table
from ...rules.notation import LaidWord
from .terminal import TIE, WIDTH, columns, counted, paint, wrap

_LONG = 13  # Words of this length and more share a line of the summary.


def _basis(table: Table, thief_vocab: str) -> list[str]:
    words = table.vocabulary(thief_vocab).identity()
    text = (
        f"Takes are by the {words['count']:,} words of {words['name']}, "
        f"SHA-256 {words['sha256'][:12]}, with the {table.bean_set.name} beans."
    )
    if table.bean_set.estimated:
        text += " What the bag can lay rests on estimated counts."
    return [paint(line, "dim") for line in wrap(text)]


def _table(rows: Sequence[Row], add: int | None) -> list[str]:
    titles = ("laid", "beans", "in bag", "+0", "+1", "+2", "any" if add is None else f"max {add}")
    cells: list[Sequence[object]] = [[paint(title, "dim") for title in (*titles, "cheapest take")]]
    for row in rows:
        cheapest = f"+{row.fewest_added}{TIE}{row.example}" if row.takes else "none"
        cells.append((row.laid, row.beans, "yes" if row.in_bag else "no", *row[5:9], cheapest))
    return columns(cells, "<>>>>>><")


def row_by_row(
    table: Table, rows: Sequence[Row], most: int, thief_vocab: str, add: int | None
) -> Iterator[str]:
    if rows:
        yield paint("Words that can take each, by beans added", "bold")
        yield from _table(rows[:most], add)
    more = f" To see the other {len(rows) - most:,}, use --limit N or --all."
    yield f"{counted(len(rows), 'laid word')}.{more * (len(rows) > most)}"
    yield from _basis(table, thief_vocab)


def word_by_word(
    table: Table, words: Sequence[LaidWord], thief_vocab: str, add: int | None, most: int | None
) -> Iterator[str]:
    """Each word's ways side by side, and then up to `most` takes for each number of beans."""
    for laid in words:
        typed = stealable.named([laid])
        ways = list(dict.fromkeys(typed + stealable.every_layout(table, typed)))
        rows = list(stealable.rows(table, ways, thief_vocab, add))
        yield from wrap(f"{paint(laid.word, 'bold')}: words that can take it, by beans added")
        yield from _table(rows, add)
        reach = max(2, rows[0].fewest_added or 0) if add is None else add
        for beans, alike in groupby(stealable.takers(table, laid, thief_vocab, reach), len):
            takes = list(alike)
            text = "  ".join(_take(table, laid, new) for new in takes[:most])
            if most is not None and len(takes) > most:
                text += "  " + paint(f"and {len(takes) - most:,} more (--all)", "dim")
            yield from wrap(f"Takes of {laid} with {counted(beans - len(laid), 'bean')} added:")
            yield from wrap(text.strip(), "  ", gap="  ")
        yield ""
    yield from _basis(table, thief_vocab)


def _take(table: Table, old: LaidWord, new: LaidWord) -> str:
    added = added_beans(old.lettered, new.faces, table.bean_set)[0]
    # The old word's blanks can stand for any of the singles, so they take the last ones.
    blanks = [i for i, face in enumerate(added) if len(face) == 1][::-1][: len(old.blanks)]
    beans = [face for i, face in enumerate(added) if i not in blanks]
    return f"{new} {paint('+' + ','.join(beans), 'yellow')}" if beans else str(new)


def summary(table: Table, rows: Sequence[Row], thief_vocab: str, add: int | None) -> Iterator[str]:
    by_length: dict[int, list[Row]] = {}
    for row in rows:
        by_length.setdefault(min(len(row.word), _LONG), []).append(row)

    yield paint("Safest common words that the bag can lay (takes within two added beans)", "bold")
    for length, alike in sorted(by_length.items()):
        playable = [row for row in alike if row.vocab == "common" and row.in_bag]
        safest = heapq.nsmallest(12, playable, lambda row: (row.close_takes, row.takes, row.word))
        if safest:
            yield _one_line(f"{_length(length):>5}  ", safest)

    yield paint("Share of words that can be taken, by the most beans added", "bold")
    titles = ("letters", "words", "+0", "+1", "+2", "any" if add is None else f"max {add}")
    shares = [(_length(length), *_shares(alike)) for length, alike in sorted(by_length.items())]
    shares += [("all", *_shares(rows))] if rows else []
    yield from columns([[paint(title, "dim") for title in titles], *shares], ">>>>>>")

    yield paint("Most exposed (takes within two added beans)", "bold")
    yield _one_line("  ", heapq.nlargest(12, rows, lambda row: row.close_takes))
    within = "" if add is None else f" with at most {counted(add, 'bean')} added"
    yield f"{sum(not row.takes for row in rows):,} of {len(rows):,} words cannot be taken{within}."
    yield from _basis(table, thief_vocab)


def _length(length: int) -> str:
    return f"{length}+" if length == _LONG else str(length)


def _shares(rows: Sequence[Row]) -> tuple[object, ...]:
    counts = (
        sum(row.takes_0 > 0 for row in rows),
        sum(row.takes_0 + row.takes_1 > 0 for row in rows),
        sum(row.close_takes > 0 for row in rows),
        sum(row.takes > 0 for row in rows),
    )
    return len(rows), *(f"{count / len(rows):.1%}" for count in counts)


def _one_line(start: str, rows: Sequence[Row]) -> str:
    items = [f"{row.word} ({row.close_takes:,})" for row in rows]
    while len(items) > 1 and len(start + "  ".join(items)) > WIDTH:
        items.pop()
    return start + "  ".join(items)
