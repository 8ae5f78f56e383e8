"""The text output of `solve`."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice

from ...hints.choice import Choice, choose
from ...hints.engine import Table
from ...hints.filters import Filters, View
from ...hints.results import Plays
from ...hints.risk import Thief
from ...rules.play import Play
from .plays import column_for, doubles_note, play_lines, pool_lines, risk_lines
from .terminal import HEIGHT, TIE, counted, paint, wrap

Wins = Callable[[Play], bool]

_BIGGEST = 3
_MORE_BIGGEST = 8
_GRABBABLE = 8  # If the best play adds no more beans than this, its rivals are worth their lines.
_MOST_MAKES = 12
_ALIGNED_TOGETHER = 200


class Screen:
    def __init__(
        self,
        table: Table,
        vocab: str,
        view: View,
        filters: Filters,
        plays: Plays,
        thief: Thief | None,
        wins: Wins | None,
    ):
        self._table, self._vocab, self._thief = table, vocab, thief
        self._view, self._filters, self._plays = view, filters, plays
        self._top = pool_lines(view.pool, table.bean_set)
        if not view.past:  # A stored position has pasts, and its beans are exact.
            self._top += doubles_note(view.theirs + view.mine, table.bean_set)
        self._wins = wins
        if wins:
            self._top.append('The next play ends the game. Those marked "wins" win it.')

    def in_order(self, plays: Iterable[Play]) -> Iterator[str]:
        yield from self._top
        rest, shown = iter(plays), 0
        while batch := list(islice(rest, _ALIGNED_TOGETHER)):
            yield from self._lines(batch)
            shown += len(batch)
        yield from self._foot(shown)

    def first_screenful(self, plays: Iterable[Play]) -> list[str]:
        shown = list(islice(plays, HEIGHT // 2))
        while len(lines := list(self.in_order(shown))) > HEIGHT and len(shown) > 1:
            shown.pop()
        return lines

    def next_flip(self, opened: dict[str, Play], plays: Iterable[Play] | None) -> Iterator[str]:
        """What each bean would open, after the plays if some were asked for."""
        yield from self._top if plays is None else self.in_order(plays)
        if not opened:
            yield "No one bean would open a new easy play."
            return
        yield paint("If the next flip turns up", "bold")
        column = column_for(list(opened.values()))
        for bean, play in opened.items():
            label = paint(f"{self._table.bean_set.describe(bean):>7}", "bold", "yellow")
            yield from play_lines(play, column, label=label)
            if self._thief:
                yield from risk_lines(self._thief.risk(play), 13)
        if plays is None:
            yield paint(f"{counted(len(self._plays), 'play')} now, shown without --near.", "dim")

    def at_a_glance(self) -> list[str]:
        """Every play if they fit a screen, and otherwise a useful choice."""
        if len(self._plays) < HEIGHT and len(lines := list(self.in_order(self._plays))) <= HEIGHT:
            return lines
        choice = choose(self._table, self._view, self._filters, makes=HEIGHT)
        grabbable = len(self._plays[0].added) <= _GRABBABLE
        biggest = self._plays[: _MORE_BIGGEST if grabbable else _BIGGEST]
        makes = _MOST_MAKES
        while len(lines := self._compose(biggest, choice, makes)) > HEIGHT:
            if len(biggest) > max(_BIGGEST, makes):
                biggest.pop()
            elif makes:
                makes = makes - 1 if makes > _BIGGEST else 0  # At 0, they share one line.
            else:
                break  # Every laid word keeps its line, even if that overflows.
        return lines

    def _compose(self, biggest: list[Play], choice: Choice, spelled_makes: int) -> list[str]:
        easy = [play for play in choice.easy if play not in biggest]
        makes = [play for play in choice.makes if play not in biggest][: spelled_makes or 6]
        makes.sort(key=lambda play: (-play.swing, play.word))
        lines = self._top + self._section("Biggest", biggest, brief=True)
        lines += self._section("Easy plays on laid words", easy)
        if choice.no_easy:
            words = " ".join(map(str, choice.no_easy))
            lines += [paint(line, "dim") for line in wrap(words, "No easy play on: ", 6)]
        if spelled_makes:
            lines += self._section("Short common makes", makes)
        elif makes:
            words = "  ".join(paint(play.laid, "bold", "green") for play in makes)
            lines += wrap(words, f"{paint('Short common makes', 'bold')}  ", gap="  ")
        return lines + self._foot(len(biggest) + len(easy) + len(makes))

    def _lines(self, plays: list[Play], brief: bool = False) -> list[str]:
        column = column_for(plays)
        lines = []
        for play in plays:
            label = (
                "" if self._wins is None else paint("wins", "green") if self._wins(play) else "    "
            )
            lines += play_lines(play, column, brief, label)
            if self._thief:
                lines += risk_lines(self._thief.risk(play))
        return lines

    def _section(self, title: str, plays: list[Play], brief: bool = False) -> list[str]:
        return [paint(title, "bold"), *self._lines(plays, brief)] if plays else []

    def _foot(self, shown: int) -> list[str]:
        total = len(self._plays)
        notes = [f"{counted(total, 'play')}." if total else "No play."]
        if shown < total:
            notes.append(f"To see the other {total - shown:,}, use --limit N or --all.")
        if self._rarer:
            notes.append(f"{counted(self._rarer, 'rarer word')} left out: use --vocab full.")
        text = " ".join(note.replace(" ", TIE) for note in notes)
        return [paint(line, "dim") for line in wrap(text)]

    @cached_property
    def _rarer(self) -> int:
        table = self._table
        mask = table.vocabulary("full").mask & ~table.vocabulary(self._vocab).mask
        if not mask:
            return 0
        found = self._view.find(table, table.search_over(mask), self._filters)
        return Plays(found, table.lexicon)._count_words()
