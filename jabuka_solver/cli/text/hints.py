"""The text output of `solve`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from ...answers.plays import Extras
from ...hints.choice import FEW_BIGGEST, Hints
from ...rules.play import Play
from .plays import column_for, doubles_note, play_lines, pool_lines, risk_lines
from .terminal import HEIGHT, NO_BREAK, counted, dimmed, paint, wrap

_MOST_MAKES = 12  # with a line each
_FEWEST_MAKES = 3
_MAKES_ON_ONE_LINE = 6
_ALIGNED_TOGETHER = 200


class Screen:
    """`typed` says that the laid words were typed, and so may lack their doubles."""

    def __init__(self, hints: Hints, extras: Extras, typed: bool) -> None:
        self._hints, self._extras, self._plays = hints, extras, hints.plays
        position, self._bean_set = hints.position, hints.engine.bean_set
        self._top = pool_lines(position.pool_for(hints.side), self._bean_set)
        if typed:
            self._top += doubles_note((word.laid for word in position.words), self._bean_set)
        if extras.wins:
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
            label = paint(f"{self._bean_set.describe(bean):>7}", "bold", "yellow")
            yield from play_lines(play, column, label=label)
            if self._extras.thief:
                yield from risk_lines(self._extras.thief.risk(play), 13)
        if plays is None:
            yield paint(f"{counted(len(self._plays), 'play')} now, shown without --near.", "dim")

    def at_a_glance(self) -> list[str]:
        """Every play if they fit a screen, and otherwise the largest choice that does."""
        if len(self._plays) < HEIGHT and len(lines := list(self.in_order(self._plays))) <= HEIGHT:
            return lines
        biggest, make_lines = self._hints.biggest_worth_showing(), _MOST_MAKES
        while len(lines := self._choice(biggest, make_lines)) > HEIGHT:
            if biggest > max(FEW_BIGGEST, make_lines):
                biggest -= 1
            elif make_lines > _FEWEST_MAKES:
                make_lines -= 1
            elif make_lines:
                make_lines = 0
            else:
                break  # Every laid word keeps its line, even if that overflows.
        return lines

    def _choice(self, biggest: int, make_lines: int) -> list[str]:
        """With no `make_lines`, some makes share one line."""
        choice = self._hints.biggest_first(biggest=biggest, makes=make_lines or _MAKES_ON_ONE_LINE)
        lines = self._top + self._section("Biggest", choice.biggest, brief=True)
        lines += self._section("Easy plays on laid words", choice.on_words)
        if hard := self._hints.words_without_easy_play():
            lines += dimmed(wrap(" ".join(map(str, hard)), "No easy play on: ", 6))
        if make_lines:
            lines += self._section("Short common makes", choice.makes)
        elif choice.makes:
            words = "  ".join(paint(play.laid, "bold", "green") for play in choice.makes)
            lines += wrap(words, f"{paint('Short common makes', 'bold')}  ", gap="  ")
        return lines + self._foot(sum(map(len, choice)))

    def _lines(self, plays: list[Play], brief: bool = False) -> list[str]:
        column = column_for(plays)
        lines = []
        for play in plays:
            lines += play_lines(play, column, brief, self._win_mark(play))
            if self._extras.thief:
                lines += risk_lines(self._extras.thief.risk(play))
        return lines

    def _win_mark(self, play: Play) -> str:
        if self._extras.wins is None:
            return ""
        return paint("wins", "green") if self._extras.wins(play) else "    "

    def _section(self, title: str, plays: list[Play], brief: bool = False) -> list[str]:
        return [paint(title, "bold"), *self._lines(plays, brief)] if plays else []

    def _foot(self, shown: int) -> list[str]:
        total = len(self._plays)
        notes = [f"{counted(total, 'play')}." if total else "No play."]
        if shown < total:
            notes.append(f"To see the other {total - shown:,}, use --limit N or --all.")
        if self._rarer:
            notes.append(f"{counted(self._rarer, 'rarer word')} left out: use --vocab full.")
        return dimmed(wrap(" ".join(note.replace(" ", NO_BREAK) for note in notes)))

    @cached_property
    def _rarer(self) -> int:
        hints = self._hints
        return hints.engine.count_rarer_words(hints.position, hints.side, hints.filters)
