"""The text output of `jabuka stealable`."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean

from ...analysis.asked import words_to_ask
from ...analysis.stealable import Stealable, StealableRow
from ...analysis.word_graph import added_beans
from ...errors import counted
from ...rules.beans import BeanSet
from ...rules.notation import LaidWord
from .odds import percent
from .terminal import NO_BREAK, WIDTH, columns, dimmed, paint, wrap

_LONG = 13  # Words of this length and more share a line of the summary.


def _basis(stealable: Stealable) -> list[str]:
    bean_set = stealable.engine.bean_set
    words = stealable.engine.vocabulary(stealable.thief_vocab).identity()
    text = (
        f"Takes are by the {words['count']:,} words of {words['name']}, "
        f"SHA-256 {words['sha256'][:12]}, with the {bean_set.name} beans."
    )
    if stealable.pool is None:
        if bean_set.estimated:
            text += " What the bag can lay rests on estimated counts."
        return dimmed(wrap(text))
    counts = "estimated counts" if bean_set.estimated else "its counts"
    text += f" The odds, and what the bag can lay, rest on {counts}."
    pool = f"a pool of {counted(stealable.pool, 'other bean')}"
    take = f"that {pool} holds a take that adds at most {stealable.odds_add}."
    make = "make: the chance that a game begins with beans to lay the word without blanks."
    return dimmed([make, *wrap(take, "take: the chance ", 6), *wrap(text)])


def _count_titles(add: int | None) -> list[str]:
    return ["+0", "+1", "+2", "any" if add is None else f"max {add}"]


def _row_lines(stealable: Stealable, rows: Sequence[StealableRow]) -> list[str]:
    odds = [] if stealable.pool is None else ["make", "take"]
    titles = ["laid", "beans", "in bag", *odds, *_count_titles(stealable.add), "cheapest take"]
    cells: list[Sequence[object]] = [dimmed(titles)]
    for row in rows:
        counts = row.takes_0, row.takes_1, row.takes_2, row.takes
        cheapest = f"+{row.fewest_added}{NO_BREAK}{row.example}" if row.takes else "none"
        chances = map(percent, (row.make_chance, row.take_chance) if odds else ())
        in_bag = "yes" if row.in_bag else "no"
        cells.append((row.laid, row.beans, in_bag, *chances, *counts, cheapest))
    return columns(cells, "<" + ">" * (len(titles) - 2) + "<")


def row_by_row(stealable: Stealable, rows: Sequence[StealableRow], most: int) -> Iterator[str]:
    if rows:
        yield paint("Words that can take each, by beans added", "bold")
        yield from _row_lines(stealable, rows[:most])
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
        ways = dict.fromkeys([laid, *map(LaidWord, bean_set.ways(laid.word))])
        rows = list(stealable.rows(words_to_ask(stealable.engine, ways)))
        yield from wrap(f"{paint(laid.word, 'bold')}: words that can take it, by beans added")
        yield from _row_lines(stealable, rows)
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
    add, by_length = stealable.add, _by_length(rows)
    yield paint("Safest common words that the bag can lay (takes within two added beans)", "bold")
    for length, alike in by_length.items():
        playable = [row for row in alike if row.vocab == "common" and row.in_bag]
        safest = heapq.nsmallest(12, playable, lambda row: (row.close_takes, row.takes, row.word))
        if safest:
            yield _one_line(f"{_length(length):>5}  ", map(_with_close_takes, safest))

    yield paint("Share of words that can be taken, by the most beans added", "bold")
    titles = ["letters", "words", *_count_titles(add)]
    shares = [(_length(length), *_shares(alike)) for length, alike in by_length.items()]
    if rows:
        shares.append(("all", *_shares(rows)))
    yield from columns([dimmed(titles), *shares], ">>>>>>")

    yield paint("Most exposed (takes within two added beans)", "bold")
    exposed = heapq.nlargest(12, rows, lambda row: row.close_takes)
    yield _one_line("  ", map(_with_close_takes, exposed))
    within = "" if add is None else f" with at most {counted(add, 'bean')} added"
    yield f"{sum(not row.takes for row in rows):,} of {len(rows):,} words cannot be taken{within}."
    yield from _basis(stealable)


def odds_summary(stealable: Stealable, rows: Sequence[StealableRow]) -> Iterator[str]:
    playable = [row for row in rows if row.in_bag]
    by_length, volunteers = _by_length(playable), stealable.engine.volunteers
    yield paint("The likeliest and safest common words (make, take)", "bold")
    for length, alike in by_length.items():
        common = (row for row in alike if row.vocab == "common" and volunteers(row.word))
        hopeful = (row for row in common if row.likely_and_safe)
        if best := heapq.nlargest(5, hopeful, lambda row: row.likely_and_safe):
            yield _one_line(f"{_length(length):>5}  ", map(_with_odds, best))

    yield paint("Mean odds of the laid words that are in the bag", "bold")
    means = [(_length(length), *_mean_odds(alike)) for length, alike in by_length.items()]
    if playable:
        means.append(("all", *_mean_odds(playable)))
    yield from columns([dimmed(["letters", "words", "make", "take"]), *means], ">>>>")
    yield from _basis(stealable)


def _by_length(rows: Sequence[StealableRow]) -> dict[int, list[StealableRow]]:
    by_length: dict[int, list[StealableRow]] = {}
    for row in rows:
        by_length.setdefault(min(len(row.word), _LONG), []).append(row)
    return dict(sorted(by_length.items()))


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


def _mean_odds(rows: Sequence[StealableRow]) -> tuple[object, ...]:
    make = fmean(row.make_chance or 0.0 for row in rows)
    return len(rows), percent(make), percent(fmean(row.take_chance or 0.0 for row in rows))


def _with_close_takes(row: StealableRow) -> str:
    return f"{row.word} ({row.close_takes:,})"


def _with_odds(row: StealableRow) -> str:
    return f"{row.word} ({percent(row.make_chance)}, {percent(row.take_chance)})"


def _one_line(start: str, every_item: Iterable[str]) -> str:
    items = list(every_item)
    while len(items) > 1 and len(start + "  ".join(items)) > WIDTH:
        items.pop()
    return start + "  ".join(items)
