"""The text output of `jabuka stealable`."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...analysis.stealable import Stealable, StealableRow, every_way, words_to_ask
from ...analysis.word_graph import added_beans
from ...errors import counted
from ...rules.beans import BeanSet
from ...rules.notation import LaidWord
from .terminal import NO_BREAK, WIDTH, columns, dimmed, paint, wrap

_LONG = 13  # Words of this length and more share a line of the summary.


def _basis(stealable: Stealable) -> list[str]:
    bean_set = stealable.engine.bean_set
    words = stealable.engine.vocabulary(stealable.thief_vocab).identity()
    text = (
        f"Takes are by the {words['count']:,} words of {words['name']}, "
        f"SHA-256 {words['sha256'][:12]}, with the {bean_set.name} beans."
    )
    if bean_set.estimated:
        text += " What the bag can lay rests on estimated counts."
    return dimmed(wrap(text))


def _count_titles(add: int | None) -> list[str]:
    return ["+0", "+1", "+2", "any" if add is None else f"max {add}"]


def _row_lines(rows: Sequence[StealableRow], add: int | None) -> list[str]:
    titles = dimmed(["laid", "beans", "in bag", *_count_titles(add), "cheapest take"])
    cells: list[Sequence[object]] = [titles]
    for row in rows:
        counts = row.takes_0, row.takes_1, row.takes_2, row.takes
        cheapest = f"+{row.fewest_added}{NO_BREAK}{row.example}" if row.takes else "none"
        cells.append((row.laid, row.beans, "yes" if row.in_bag else "no", *counts, cheapest))
    return columns(cells, "<>>>>>><")


def row_by_row(stealable: Stealable, rows: Sequence[StealableRow], most: int) -> Iterator[str]:
    if rows:
        yield paint("Words that can take each, by beans added", "bold")
        yield from _row_lines(rows[:most], stealable.add)
    total = f"{counted(len(rows), 'laid word')}."
    if len(rows) > most:
        total += f" To see the other {len(rows) - most:,}, use --limit N or --all."
    yield total
    yield from _basis(stealable)


def word_by_word(
    stealable: Stealable, words: Sequence[LaidWord], most: int | None
) -> Iterator[str]:
    """Each word's ways side by side, and then up to `most` takes for each number of beans."""
    bean_set = stealable.engine.bean_set
    for laid in words:
        typed = words_to_ask(stealable.engine, [laid])
        rows = list(stealable.rows(list(dict.fromkeys(typed + every_way(typed, bean_set)))))
        yield from wrap(f"{paint(laid.word, 'bold')}: words that can take it, by beans added")
        yield from _row_lines(rows, stealable.add)
        add = max(2, rows[0].fewest_added or 0) if stealable.add is None else stealable.add
        for beans, alike in groupby(stealable.takers(laid, add), len):
            takes = list(alike)
            text = "  ".join(_take(laid, new, bean_set) for new in takes[:most])
            if most is not None and len(takes) > most:
                text += "  " + paint(f"and {len(takes) - most:,} more (--all)", "dim")
            yield from wrap(f"Takes of {laid} with {counted(beans - len(laid), 'bean')} added:")
            yield from wrap(text.strip(), "  ", gap="  ")
        yield ""
    yield from _basis(stealable)


def _take(old: LaidWord, new: LaidWord, bean_set: BeanSet) -> str:
    added, _ = added_beans(old.lettered, new.faces, bean_set)
    # The old word's blanks can stand for any of the singles, so they take the last ones.
    blanks = [i for i, face in enumerate(added) if len(face) == 1][::-1][: len(old.blanks)]
    beans = [face for i, face in enumerate(added) if i not in blanks]
    return f"{new} {paint('+' + ','.join(beans), 'yellow')}" if beans else str(new)


def summary(stealable: Stealable, rows: Sequence[StealableRow]) -> Iterator[str]:
    add = stealable.add
    by_length: dict[int, list[StealableRow]] = {}
    for row in rows:
        by_length.setdefault(min(len(row.word), _LONG), []).append(row)

    yield paint("Safest common words that the bag can lay (takes within two added beans)", "bold")
    for length, alike in sorted(by_length.items()):
        playable = [row for row in alike if row.vocab == "common" and row.in_bag]
        safest = heapq.nsmallest(12, playable, lambda row: (row.close_takes, row.takes, row.word))
        if safest:
            yield _one_line(f"{_length(length):>5}  ", safest)

    yield paint("Share of words that can be taken, by the most beans added", "bold")
    titles = ["letters", "words", *_count_titles(add)]
    shares = [(_length(length), *_shares(alike)) for length, alike in sorted(by_length.items())]
    if rows:
        shares.append(("all", *_shares(rows)))
    yield from columns([dimmed(titles), *shares], ">>>>>>")

    yield paint("Most exposed (takes within two added beans)", "bold")
    yield _one_line("  ", heapq.nlargest(12, rows, lambda row: row.close_takes))
    within = "" if add is None else f" with at most {counted(add, 'bean')} added"
    yield f"{sum(not row.takes for row in rows):,} of {len(rows):,} words cannot be taken{within}."
    yield from _basis(stealable)


def _length(length: int) -> str:
    return f"{length}+" if length == _LONG else str(length)


def _shares(rows: Sequence[StealableRow]) -> tuple[object, ...]:
    counts = (
        sum(row.takes_0 > 0 for row in rows),
        sum(row.takes_0 + row.takes_1 > 0 for row in rows),
        sum(row.close_takes > 0 for row in rows),
        sum(row.takes > 0 for row in rows),
    )
    return len(rows), *(f"{count / len(rows):.1%}" for count in counts)


def _one_line(start: str, rows: Sequence[StealableRow]) -> str:
    items = [f"{row.word} ({row.close_takes:,})" for row in rows]
    while len(items) > 1 and len(start + "  ".join(items)) > WIDTH:
        items.pop()
    return start + "  ".join(items)
