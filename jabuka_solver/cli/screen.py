"""The text output of `solve`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from ..choice import choose
from ..position import Filters, View
from ..results import Plays
from ..rules.play import Play
from ..table import Table
from .play_text import column_for, doubles_note, play_lines, pool_lines
from .terminal import HEIGHT, counted, paint, wrap

_BIGGEST = 3
_GRABBABLE = 8  # More plays of this many added beans are worth their lines.
_ALIGNED_TOGETHER = 200


class Screen:
    def __init__(self, table: Table, vocab: str, view: View, filters: Filters, plays: Plays):
        self._table, self._vocab = table, vocab
        self._view, self._filters, self._plays = view, filters, plays
        self._top = pool_lines(view.pool, table.bean_set)
        self._top += doubles_note(view.theirs + view.mine, table.bean_set)

    def in_order(self, plays: Iterable[Play]) -> Iterator[str]:
        yield from self._top
        rest, shown = iter(plays), 0
        while batch := list(islice(rest, _ALIGNED_TOGETHER)):
            yield from self._lines(batch)
            shown += len(batch)
        yield from self._foot(shown)

    def at_a_glance(self) -> list[str]:
        """Every play if they fit a screen, and otherwise a useful choice."""
        if len(self._plays) < HEIGHT:
            lines = list(self.in_order(self._plays))
            if len(lines) <= HEIGHT:
                return lines
        biggest = self._plays[:_BIGGEST]
        choice = choose(self._table, self._view, self._filters, makes=HEIGHT)
        easy = [play for play in choice.easy if play not in biggest]
        middle = self._section("Easy plays on laid words", easy)
        if choice.no_easy:
            words = " ".join(map(str, choice.no_easy))
            middle += [paint(line, "dim") for line in wrap(words, "      no easy play on: ", 8)]

        def compose(big: list[Play], makes: list[Play]) -> list[str]:
            return [
                *self._top,
                *self._section("Biggest", big, brief=True),
                *middle,
                *self._section("Short common makes", makes),
                *self._foot(len({*big, *easy, *makes})),
            ]

        def makes_beside(big: list[Play], most: int) -> list[Play]:
            return [play for play in choice.makes if play not in big][:most]

        room = HEIGHT - len(compose(biggest, []))
        if room < 3 and (makes := makes_beside(biggest, 6)):
            # Words alone, on one line, when the laid words have taken the screen.
            words = "  ".join(paint(play.laid, "bold", "green") for play in makes)
            line = wrap(words, f"{paint('Short common makes', 'bold')}  ", gap="  ")
            lines = compose(biggest, [])
            foot = len(self._foot(len(biggest) + len(easy)))
            return [*lines[:-foot], *line, *self._foot(len(biggest) + len(easy) + len(makes))]
        if len(biggest[0].added) <= _GRABBABLE:
            more = [play for play in self._plays[_BIGGEST:HEIGHT] if play not in easy]
            biggest += more[: max(0, room - 1) // 2 if choice.makes else max(0, room)]
        makes = makes_beside(biggest, HEIGHT)
        while len(lines := compose(biggest, makes)) > HEIGHT:
            if len(makes) > 2:
                makes.pop()
            elif len(biggest) > _BIGGEST:
                biggest.pop()
            else:
                break
        return lines

    def _lines(self, plays: list[Play], brief: bool = False) -> list[str]:
        column = column_for(plays)
        return [line for play in plays for line in play_lines(play, column, brief)]

    def _section(self, title: str, plays: list[Play], brief: bool = False) -> list[str]:
        return [paint(title, "bold"), *self._lines(plays, brief)] if plays else []

    def _foot(self, shown: int) -> list[str]:
        total = len(self._plays)
        if shown < total:
            lines = [f"{counted(total, 'play')}, {total - shown:,} more than shown. "]
            lines[0] += "For more, use --limit N or --all."
        else:
            lines = [f"{counted(total, 'play')}." if total else "No play."]
        if self._rarer:
            lines.append(f"{counted(self._rarer, 'rarer word')} left out. Use --vocab full.")
        return [paint(line, "dim") for line in lines]

    @cached_property
    def _rarer(self) -> int:
        table = self._table
        mask = table.vocabulary("full").mask & ~table.vocabulary(self._vocab).mask
        if not mask:
            return 0
        found = self._view.find(table, table.search_over(mask), self._filters)
        return Plays(found, table.lexicon)._count_words()
