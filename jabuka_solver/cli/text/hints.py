"""The text output of `solve`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from ...advice.chances import final_chance
from ...advice.tips import Advice, Tip, tips_to_show
from ...errors import counted
from ...hints.choice import Hints
from ...rules.play import Play
from ...rules.position import Target
from .advice import advice_lines, basis, whose
from .plays import column_for, doubles_note, pattern_note, play_lines, pool_lines, risk_lines
from .terminal import HEIGHT, NO_BREAK, dimmed, paint, wrap

if TYPE_CHECKING:
    from ...advice.threats import ThiefInReach
    from ...hints.near import Opening

MOST_TIPS = 5
_FEWEST_TIPS = 3
_MOST_BIGGEST = 8
_GRABBABLE = 8  # If the biggest play adds more beans than this, one such is enough to show.
_ALIGNED_TOGETHER = 200


class Screen:
    """`typed` says that the laid words were typed, and so may lack their doubles."""

    def __init__(
        self, hints: Hints, thief: "ThiefInReach | None", typed: bool, told_face_down: bool
    ) -> None:
        self._hints, self._plays = hints, hints.plays
        self._position, self._side = position, side = hints.position, hints.side
        self._thief = thief if position.face_down else None
        self._bean_set = hints.engine.bean_set
        self._top = pool_lines(position.pool_for(side), self._bean_set)
        if typed:
            self._top += doubles_note((word.laid for word in position.words), self._bean_set)
        self._top += pattern_note(hints.filters.pattern)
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
        fit = (play for play in plays if self._hints.engine.volunteers(play.word))
        shown = list(islice(fit, HEIGHT // 2))
        if advice:
            advice = advice._replace(tips=tips_to_show(advice, _FEWEST_TIPS))
        while len(lines := list(self.in_order(shown, advice))) > HEIGHT and len(shown) > 1:
            shown.pop()
        return lines

    def next_flip(
        self, opened: "list[Opening]", plays: Iterable[Play] | None, advice: Advice | None
    ) -> Iterator[str]:
        """What each bean would open, after the plays and the advice if they were asked for."""
        from ...rules.odds import flip_size  # The first screen has no use for these.
        from .odds import percent

        if plays is not None:
            yield from self.in_order(plays, advice)
        else:
            yield from self._top
            if advice:
                tips = tips_to_show(advice, _FEWEST_TIPS)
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
            if self._thief:
                yield from risk_lines(self._thief, play, 18)
        if plays is None:
            yield paint(f"{counted(len(self._plays), 'play')} now, shown without --near.", "dim")

    def at_a_glance(self, advice: Advice) -> list[str]:
        """The advice, and then every other play if they fit a screen, or else a choice."""
        if not (self._plays or advice.tips) and advice.wait_win_chance is None:
            return self._top + self._foot(0)
        for most in range(MOST_TIPS, _FEWEST_TIPS - 1, -1):
            tips = tips_to_show(advice, most)
            lines = self._top + self._advice_lines(advice, tips)
            lines += self._beside_tips([tip.play for tip in tips], HEIGHT - len(lines), advice)
            if len(lines) <= HEIGHT:
                break
        return lines

    def _advice_lines(self, advice: Advice, tips: list[Tip]) -> list[str]:
        searched = self._hints.filters.pattern is not None
        return advice_lines(advice, tips, self._position, self._side, searched)

    def _beside_tips(self, tips: list[Play], room: int, advice: Advice) -> list[str]:
        # A tip may be laid in another way than the listed play.
        shown = set(map(_without_laying, tips))
        if len(self._plays) < HEIGHT:
            rest = [p for p in self._hints.biggest(HEIGHT) if _without_laying(p) not in shown]
            lines = self._section("Other plays", rest) + self._foot(len(tips + rest), advice)
            if len(lines) <= room:
                return lines

        played_on = {(play.action, play.source) for play in tips}
        others = {
            target: play
            for target, play in self._hints.easiest.items()
            if (target.action, target.laid) not in played_on
        }
        easy = sorted(filter(None, others.values()), key=lambda play: -play.swing)
        shown.update(map(_without_laying, easy))
        lines = []
        if easy:
            pairs = (
                f"{self._named(Target(play.action, play.source))}→{paint(play.laid, 'green')}"
                for play in easy
            )
            lines += wrap("  ".join(pairs), f"{paint('Also open', 'bold')}  ", 6, gap="  ")
        if closed := [self._named(target) for target, play in others.items() if play is None]:
            lines += dimmed(wrap(" ".join(closed), "No easy play on: ", 6))

        biggest = self._hints.biggest(_MOST_BIGGEST)
        if biggest and len(biggest[0].added) > _GRABBABLE:
            del biggest[1:]
        biggest = [play for play in biggest if _without_laying(play) not in shown]
        while True:
            section = self._section("Biggest, whatever the reach or the risk", biggest, brief=True)
            section += self._foot(len(shown) + len(biggest), advice)
            if len(lines + section) <= room or len(biggest) <= 1:
                return lines + section
            biggest.pop()

    def _named(self, target: Target) -> str:
        """A laid word, and whose it is if both sides have one that is laid so."""
        position, side, laid = self._position, self._side, target.laid
        if laid in position.words_of(side) and laid in position.their_words(side):
            return f"{'their' if target.action == 'take' else 'your'}{NO_BREAK}{laid}"
        return str(laid)

    def _lines(self, plays: list[Play], brief: bool = False) -> list[str]:
        owners = [whose(self._position, self._side, play) for play in plays]
        column, lines = column_for(plays, owners), []
        for play, owner in zip(plays, owners, strict=True):
            lines += play_lines(play, column, brief, self._ending(play), owner)
            if self._thief:
                lines += risk_lines(self._thief, play)
        return lines

    def _ending(self, play: Play) -> str:
        if self._position.face_down:
            return ""
        chance = final_chance(self._position.scores_after(self._side, play), self._side)
        if chance == 1:
            return paint(" wins", "green")
        return " ties" if chance else paint("loses", "red")

    def _section(self, title: str, plays: list[Play], brief: bool = False) -> list[str]:
        return [paint(title, "bold"), *self._lines(plays, brief)] if plays else []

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
        return dimmed(lines)

    @cached_property
    def _rarer(self) -> int:
        hints = self._hints
        return hints.engine.count_rarer_words(hints.position, hints.side, hints.filters)


def _without_laying(play: Play) -> object:
    return play.action, play.source, play.word
