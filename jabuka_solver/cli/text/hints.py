"""The text output of `solve`."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, islice
from typing import TYPE_CHECKING

from ...advice.chances import final_chance
from ...advice.other_words import OtherWord, other_words
from ...advice.thief import whose
from ...advice.tips import Advice, Tip, tips_that_matter
from ...errors import counted
from ...hints.engine import Engine
from ...hints.filters import Filters
from ...hints.reach import Reach
from ...hints.results import Plays
from ...rules.owners_bag import beyond_the_bag
from ...rules.play import Play
from ...rules.position import Position
from .advice import advice_lines, basis
from .plays import column_for, doubles_note, pattern_note, play_lines, pool_lines, risk_lines
from .terminal import HEIGHT, NO_BREAK, WIDTH, dimmed, pad, paint, percent, width, wrap

if TYPE_CHECKING:
    from ...advice.risk import Risks
    from ...hints.near import Opening

_TIPS = 3
_WORDS_RUN_ON = 3  # for each laid word. More would be a wall of text.
_WIDEST_LABEL = 24
_ALIGNED_TOGETHER = 200


class Screen:
    """`typed` says that the laid words were typed, and so may lack their doubles."""

    def __init__(
        self,
        engine: Engine,
        position: Position,
        side: int,
        filters: Filters,
        plays: Plays,
        risks: "Risks | None",
        *,
        typed: bool,
        told_face_down: bool,
    ) -> None:
        self._engine, self._position, self._side = engine, position, side
        self._filters, self._plays = filters, plays
        self._risks = risks if position.face_down else None
        self._bean_set = engine.bean_set
        self._top = pool_lines(position.pool_for(side), self._bean_set)
        if position.words:
            names = ("you", "them") if typed else position.names
            scores = (f"{name} {score}" for name, score in zip(names, position.scores, strict=True))
            self._top += wrap(", ".join(scores), "Score: ")
        if typed:
            self._top += doubles_note((word.laid for word in position.words), self._bean_set)
        self._top += pattern_note(filters.pattern)
        if not position.face_down:
            self._top.append("No bean is face down, so the next play ends the game.")
        if not (position.face_down or told_face_down):
            self._top.append("You typed a whole bag. If beans are face down, use --face-down N.")

    def in_order(self, plays: Iterable[Play], advice: Advice | None = None) -> Iterator[str]:
        yield from self._top
        if advice:
            yield from self._advice_lines(advice, advice.tips)
            yield paint("Plays in order", "bold")
        rest, shown = iter(plays), 0
        while batch := list(islice(rest, _ALIGNED_TOGETHER)):
            yield from self._lines(batch)
            shown += len(batch)
        yield from self._foot(shown, advice)

    def first_screenful(self, plays: Iterable[Play], advice: Advice | None) -> list[str]:
        fit = (play for play in plays if self._engine.volunteers(play.word))
        shown = list(islice(fit, HEIGHT // 2))
        if advice:
            advice = advice._replace(tips=tips_that_matter(advice, _TIPS))
        while len(lines := list(self.in_order(shown, advice))) > HEIGHT and len(shown) > 1:
            shown.pop()
        return lines

    def next_flip(
        self, opened: "list[Opening]", plays: Iterable[Play] | None, advice: Advice | None
    ) -> Iterator[str]:
        """What each bean would open, after the plays and the advice if they were asked for."""
        from ...rules.odds import flip_size  # The first screen has no use for it.

        if plays is not None:
            yield from self.in_order(plays, advice)
        else:
            yield from self._top
            if advice:
                tips = tips_that_matter(advice, _TIPS)
                yield from self._advice_lines(advice, tips)
        if not self._position.face_down:
            yield "No flip is left."
        elif not opened:
            yield "No one bean that is face down would open a new play within reach."
        else:
            counts = "estimated counts" if self._bean_set.estimated else "the bag's counts"
            chance_of = f"its chance in {counted(flip_size(self._position), 'bean')}, by {counts}"
            yield paint("If the next flip turns up", "bold") + f" ({chance_of})"
        owners = [whose(self._position, self._side, each.play) for each in opened]
        column = column_for([each.play for each in opened], owners)
        for (bean, chance, play), owner in zip(opened, owners, strict=True):
            label = paint(f"{self._bean_set.describe(bean):>7}", "bold", "yellow")
            label += f" {percent(chance):>4}"
            yield from play_lines(play, column, label=label, owner=owner)
            if self._risks:
                yield from risk_lines(self._risks, play, 18)
        if plays is None:
            yield paint(f"{counted(len(self._plays), 'play')} now, shown without --near.", "dim")

    def at_a_glance(self, advice: Advice, reach: Reach) -> list[str]:
        """The tips that matter, and then as many of the other words as fit the screen."""
        if not (self._plays or advice.tips) and advice.wait_win_chance is None:
            return self._top + self._foot(0)
        tips = tips_that_matter(advice, _TIPS)
        lines = self._top + self._advice_lines(advice, tips)
        room = max(0, HEIGHT - len(lines) - 1)  # The last line is for the next prompt.
        table = self._engine, self._position, self._side
        shown, others = [tip.play for tip in tips], []
        columns = (room - len(self._foot(0, advice)) - 1) * (WIDTH - len("  make  "))
        for word in other_words(*table, reach, self._filters, self._plays, shown):
            if (columns := columns - len(word.laid.word) - 1) < -WIDTH:
                break
            others.append(word)

        paragraphs = len({(word.action, word.source) for word in others if word.within_reach})
        run_on = paragraphs >= room - len(self._foot(0, advice))
        if run_on:
            del others[_WORDS_RUN_ON * paragraphs :]

        def rest(count: int) -> list[str]:
            lines = []
            for title, within in (("Other words", True), (f"Beyond {reach.name} reach", False)):
                if words := [word for word in others[:count] if word.within_reach == within]:
                    lines += [paint(title, "bold"), *self._word_lines(words, run_on)]
            return lines + self._foot(len(tips) + count, advice)

        if len(every := rest(len(others))) <= room:
            return lines + every
        fitting = bisect_right(range(1, len(others)), room, key=lambda count: len(rest(count)))
        return lines + rest(fitting)

    def _advice_lines(self, advice: Advice, tips: list[Tip]) -> list[str]:
        searched = self._filters.pattern is not None
        return advice_lines(advice, tips, self._position, self._side, searched)

    def _lines(self, plays: list[Play]) -> list[str]:
        owners = [whose(self._position, self._side, play) for play in plays]
        column, lines = column_for(plays, owners), []
        for play, owner in zip(plays, owners, strict=True):
            lines += play_lines(play, column, self._ending(play), owner)
            if self._risks:
                lines += risk_lines(self._risks, play)
        return lines

    def _ending(self, play: Play) -> str:
        if self._position.face_down:
            return ""
        outcome = _outcome(self._position.scores_after(self._side, play), self._side)
        return " " * (len("loses") - width(outcome)) + outcome

    def _foot(self, shown: int, advice: Advice | None = None) -> list[str]:
        total = len(self._plays)
        notes = [f"{counted(total, 'play')}." if total or shown else "No play."]
        if shown < total:
            notes.append(f"To see the other {total - shown:,}, use --limit N or --all.")
        if self._rarer:
            notes.append(f"{counted(self._rarer, 'rarer word')} left out: use --vocab full.")
        lines = wrap(" ".join(note.replace(" ", NO_BREAK) for note in notes))
        if advice and self._position.face_down:
            lines += wrap(basis(advice, self._position, self._side))
            if beyond := beyond_the_bag(self._position, self._bean_set):
                lines += wrap(f"{beyond} To correct that: jabuka beans --count")
        return dimmed(lines)

    @cached_property
    def _rarer(self) -> int:
        return self._engine.count_rarer_words(self._position, self._side, self._filters)

    def _word_lines(self, words: list[OtherWord], run_on: bool) -> list[str]:
        """A paragraph for the makes and for each laid word, or on a full table, one for all."""
        by_label: dict[str, list[OtherWord]] = {}
        for word in sorted(words, key=lambda word: (-word.swing, word.laid.word)):
            by_label.setdefault(f"{word.action} {word.source or ''}".rstrip(), []).append(word)
        texts = {label: self._by_swing(each) for label, each in by_label.items()}
        if run_on:
            parts = [f"{label} {text}" for label, text in texts.items()]
            return wrap("; ".join(map(_unbroken, parts)), "  ")
        column, lines = min(_WIDEST_LABEL, max(map(len, texts))), []
        for label, text in texts.items():
            lines += wrap(text, f"  {pad(label, column)}  ", column + 4)
        return lines

    def _by_swing(self, words: list[OtherWord]) -> str:
        """A swing stands before the words that have it, and after the final flip, how they end."""
        runs = []
        for swing, same in groupby(words, lambda word: word.swing):
            first, *others = same
            head = paint(f"{swing:+}", "bold")
            if not self._position.face_down:
                head += f"{NO_BREAK}{_outcome(self._scores_after(first), self._side)}:"
            runs.append(head + NO_BREAK + " ".join(str(word.laid) for word in (first, *others)))
        return f"{NO_BREAK} ".join(runs)

    def _scores_after(self, word: OtherWord) -> list[int]:
        position, side, scores = self._position, self._side, self._position.scores
        scores[side] += len(word.laid)
        if word.source:
            [old, *_] = position.words_to_play_on(side, word.action, word.laid.word, word.source)
            scores[old.owner] -= len(old.laid)
        return scores


def _unbroken(text: str) -> str:
    return text.replace(" ", NO_BREAK) if width(f"  {text};") <= WIDTH else text


def _outcome(scores: list[int], side: int) -> str:
    chance = final_chance(scores, side)
    return paint("wins", "green") if chance == 1 else "ties" if chance else paint("loses", "red")
