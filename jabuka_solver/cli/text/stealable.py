"""The text output of `jabuka stealable`."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from statistics import fmean

from ...analysis.stealable import USUAL_POOL, AskedWords, Stealable, StealableRow, words_to_ask
from ...analysis.word_graph import added_beans
from ...errors import counted
from ...hints.engine import Engine
from ...rules.beans import BeanSet
from ...rules.notation import LaidWord
from .terminal import NO_BREAK, WIDTH, columns, dimmed, paint, percent, wrap

_LONG = 13  # Words of this length and more share a line of the summary.
_LIKELY, _SAFE = 0.5, 0.1  # the least make and the most take, as in docs/findings.md
_MOST_LETTERS = 8  # of the words that the plain summary weighs. A family makes none longer.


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


def _cheapest(stealable: Stealable, row: StealableRow, every_word: bool) -> str:
    """Adult words are counted, but only a full listing names them."""
    engine = stealable.engine
    if row.example and not (every_word or engine.volunteers(row.example)):
        others = Stealable(engine, stealable.thief_vocab, stealable.add, volunteering=True)
        if not (row := others.row(LaidWord.parse(row.laid, engine.bean_set))).takes:
            return "see --all"
    return f"+{row.fewest_added}{NO_BREAK}{row.example}" if row.takes else "none"


def _row_lines(stealable: Stealable, rows: Sequence[StealableRow], every_word: bool) -> list[str]:
    odds = [] if stealable.pool is None else ["make", "take"]
    titles = ["laid", "beans", "in bag", *odds, *_count_titles(stealable.add), "cheapest take"]
    cells: list[Sequence[object]] = [dimmed(titles)]
    for row in rows:
        counts = row.takes_0, row.takes_1, row.takes_2, row.takes
        cheapest = _cheapest(stealable, row, every_word)
        chances = map(percent, (row.make_chance, row.take_chance) if odds else ())
        in_bag = "yes" if row.in_bag else "no"
        cells.append((row.laid, row.beans, in_bag, *chances, *counts, cheapest))
    return columns(cells, "<" + ">" * (len(titles) - 2) + "<")


def row_by_row(
    stealable: Stealable, rows: Sequence[StealableRow], most: int | None, named: Iterable[LaidWord]
) -> Iterator[str]:
    """With no `most`, every row. Otherwise an adult word has one only if it was `named`."""
    shown, volunteers, typed = rows, stealable.engine.volunteers, {laid.word for laid in named}
    if most is not None:
        shown = list(islice((r for r in rows if r.word in typed or volunteers(r.word)), most))
    if rows:
        yield paint("Words that can take each, by beans added", "bold")
        yield from _row_lines(stealable, shown, every_word=most is None)
    total = f"{counted(len(rows), 'laid word')}."
    if len(shown) < len(rows):
        more = "--limit N or --all" if len(shown) == most else "--all"
        total += f" To see the other {len(rows) - len(shown):,}, use {more}."
    yield total
    yield from _basis(stealable)


def word_by_word(
    stealable: Stealable, words: Sequence[LaidWord], most: int | None
) -> Iterator[str]:
    """Each word's ways side by side, and then up to `most` takes for each number of beans."""
    bean_set, volunteers = stealable.engine.bean_set, stealable.engine.volunteers
    for laid in words:
        ways = dict.fromkeys([laid, *map(LaidWord, bean_set.ways(laid.word))])
        rows = list(stealable.rows(words_to_ask(stealable.engine, ways)))
        yield from wrap(f"{paint(laid.word, 'bold')}: words that can take it, by beans added")
        yield from _row_lines(stealable, rows, every_word=most is None)
        add = max(2, rows[0].fewest_added or 0) if stealable.add is None else stealable.add
        for beans, alike in groupby(stealable.takers(laid, add), len):
            takes = list(alike)
            shown = takes if most is None else [new for new in takes if volunteers(new.word)][:most]
            text = "  ".join(_take(laid, new, bean_set) for new in shown)
            if left := len(takes) - len(shown):
                rest = f"and {left:,} more" if shown else counted(left, "word")
                text += "  " + paint(f"{rest} (--all)", "dim")
            yield from wrap(f"Takes of {laid} with {counted(beans - len(laid), 'bean')} added:")
            yield from wrap(text.strip(), "  ", gap="  ")
        yield ""
    yield from _basis(stealable)


def _take(old: LaidWord, new: LaidWord, bean_set: BeanSet) -> str:
    added, _ = added_beans(old.lettered, new.faces, bean_set)
    # The old word's blanks keep their letters if they can, and otherwise take the last singles.
    letters = [old.faces[place] for place in old.blanks]
    places: list[int] = []
    while len(places) < len(old.blanks):
        singles = [face for face in reversed(added) if len(face) == 1]
        letter = next((face for face in singles if face in letters), singles[0])
        if letter in letters:
            letters.remove(letter)
        added.remove(letter)
        places.append(max(i for i, f in enumerate(new.faces) if f == letter and i not in places))
    laid = LaidWord(new.faces, places)
    return f"{laid} {paint('+' + ','.join(added), 'yellow')}" if added else str(laid)


def summary(stealable: Stealable, asked: AskedWords, rows: Sequence[StealableRow]) -> Iterator[str]:
    """A word with few takes is no use if no spill can make it, so the odds choose the first."""
    engine, add, by_length = stealable.engine, stealable.add, _by_length(rows)
    odds = Stealable(engine, stealable.thief_vocab, add, USUAL_POOL)
    short = {row.word for row in rows if len(row.word) <= _MOST_LETTERS and _to_learn(engine, row)}
    yield from _likely_and_safe(engine, list(odds.rows(asked.where(short.__contains__))))

    yield paint("Share of words that can be taken, by the most beans added", "bold")
    titles = ["letters", "words", *_count_titles(add)]
    shares = [(_length(length), *_shares(alike)) for length, alike in by_length.items()]
    if rows:
        shares.append(("all", *_shares(rows)))
    yield from columns([dimmed(titles), *shares], ">>>>>>")

    yield paint("Most exposed (takes within two added beans)", "bold")
    fit = (row for row in rows if engine.volunteers(row.word))
    exposed = heapq.nlargest(12, fit, lambda row: row.close_takes)
    yield _one_line("  ", map(_with_close_takes, exposed))
    within = "" if add is None else f" with at most {counted(add, 'bean')} added"
    yield f"{sum(not row.takes for row in rows):,} of {len(rows):,} words cannot be taken{within}."
    yield from _basis(odds)


def _to_learn(engine: Engine, row: StealableRow) -> bool:
    return row.vocab == "common" and row.in_bag and engine.volunteers(row.word)


def _likely_and_safe(engine: Engine, rows: Sequence[StealableRow]) -> Iterator[str]:
    limits = f"make at least {_LIKELY:.0%}, take at most {_SAFE:.0%}"
    yield paint(f"Common words that are likely and safe ({limits})", "bold")
    both = [
        row
        for row in rows
        if _to_learn(engine, row)
        and (row.make_chance or 0) >= _LIKELY
        and (row.take_chance or 0) <= _SAFE
    ]
    for length, alike in _by_length(both).items():
        best = heapq.nlargest(5, alike, lambda row: row.likely_and_safe)
        yield _one_line(f"{_length(length):>5}  ", map(_with_odds, best))
    if not both:
        yield "  No word is both. --sort odds lists the nearest."


def odds_summary(stealable: Stealable, rows: Sequence[StealableRow]) -> Iterator[str]:
    playable = [row for row in rows if row.in_bag]
    by_length = _by_length(playable)
    yield from _likely_and_safe(stealable.engine, playable)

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
