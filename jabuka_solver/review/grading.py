"""Grading one move against the best that its player had a fair chance to find.

A grade rests only on the table, the move and the levels, so a card can repeat it. Help
can only excuse a move, which then makes no card. A card for one of a review's `worst` moments
keeps `review.levels.as_seen_by(side)`, by `levels_to_data`.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .. import limits
from ..advice.advisor import Question, advise
from ..advice.chances import final_chance
from ..advice.comparing import compare
from ..advice.dice import dice_for, roll
from ..advice.gentle import advise_gently
from ..advice.spotting import next_flip_is_final
from ..hints.engine import Engine
from ..hints.reach import REACHES
from ..reasons import Reason, because
from ..rules.play import Play
from ..rules.position import Position
from .choices import Choices
from .grades import GOOD, WORTH_LEARNING, Chances, Moment
from .levels import Levels

# The most for one move. It is a number so that a seed repeats its review.
USUAL_PLAY_OUTS = 2000
LEAST_PLAY_OUTS = 480  # Fewer would not give two moves their first look.
_MANY_TAKES = 3
_FEW_BEANS = 3  # of the quick value


class Finding(NamedTuple):
    """All that is slow to find out about a move."""

    best: Play | None
    chances: Chances


def grade_move(
    engine: Engine, position: Position, side: int, played: Play | None, levels: Levels
) -> Moment:
    """As a review with the usual play-outs grades it. None is waiting. See `Moment.is_miss`."""
    grader = Grader(engine, position, side, levels)
    return grader.moment(played, grader.examine(played))


class Grader:
    """For a side's moves on one table. Every table gets the same dice, so like ones fare alike."""

    def __init__(
        self,
        engine: Engine,
        position: Position,
        side: int,
        levels: Levels,
        think: int = USUAL_PLAY_OUTS,
        seed: int = 0,
    ) -> None:
        self._engine, self._side, self._levels, self._think = engine, side, levels, think
        self._as_given = position
        self._position = position._replace(face_down=min(position.face_down, limits.POOL_BEANS))
        self._reaches = levels.reaches(side, engine.judge_vocab)
        self.question = Question(
            *self._reaches,
            think=0,
            seed=seed,
            limit=1,
            seats=levels.seats(engine.judge_vocab),
            relaxed=levels.relaxed,
            hardest=levels.sides[side].hardest,
        )

    def examine(
        self,
        played: Play | None,
        owner: int | None = None,
        last_to_agree: bool = False,
        helped: bool = False,
    ) -> Finding:
        """`owner` is whose word was played on, where several are laid alike.

        A side that was `helped` has seen a tip or a clue.
        """
        after = self._position.after(self._side, played, owner=owner) if played else None
        if self._position.face_down:
            best, chances = self._by_play_outs(played, after)
        else:
            best, chances = self._at_the_end(after, last_to_agree)
        found = Finding(best, Chances(*(round(chance, 4) for chance in chances)))
        if self._weighed(played, found).is_miss and self._follows_a_clue(played, helped):
            return Finding(played, Chances(found.chances.played, found.chances.played))
        return found

    def moment(self, played: Play | None, found: Finding) -> Moment:
        moment = self._weighed(played, found)
        return moment._replace(reasons=tuple(self._reasons(moment))) if moment.is_miss else moment

    def _weighed(self, played: Play | None, found: Finding) -> Moment:
        best, chances = found
        moment = Moment(0, self._as_given, played, best, chances, self._beans(played, best))
        if chances.best < chances.played:
            moment = moment._replace(chances=chances._replace(best=chances.played))
            if not moment.is_one_sided:  # There, so small a difference is only luck.
                moment = moment._replace(best=played, beans=0.0)
        return moment

    def _follows_a_clue(self, played: Play | None, helped: bool) -> bool:
        """A child may have had the first gentle clue, and whoever was helped, any of them."""
        child = REACHES["child"]
        if not (helped or self._reaches[0].name == child.name):
            return False
        tips = advise_gently(self._engine, self._position, self._side, child, child).tips
        if not (tips and played):
            return not (tips or played)
        clues = [tip.play for tip in (tips if helped else tips[:1])]
        return _as_typed(played) in map(_as_typed, clues)

    @cached_property
    def _choices(self) -> Choices:
        return Choices(self._engine, self._position, self._side, *self._reaches)

    def _reasons(self, moment: Moment) -> Iterator[Reason]:
        engine, position, side, played = self._engine, self._position, self._side, moment.played
        reach, theirs = self._reaches
        yield from compare(engine, position, side, theirs, played, moment.best, reach).reasons
        if not position.face_down:
            return
        takes = self._choices.takes(self.question.hardest)
        if len(takes) >= _MANY_TAKES and _is_take(moment.best) and not _is_take(played):
            yield because("many_takes", count=len(takes))
        # Before the last flip, a hint is no longer quick.
        if moment.grade != GOOD and not next_flip_is_final(position):
            usual = Question(REACHES[reach.name], REACHES[reach.name], limit=1)
            if _as_called(advise(engine, position, side, usual).best) == _as_called(played):
                yield because("hint_agreed")

    def _at_the_end(self, after: Position | None, last_to_agree: bool) -> Finding:
        """After the final flip, nothing is played out."""
        side, advice = self._side, advise(self._engine, self._position, self._side, self.question)
        waiting = advice.wait_win_chance or 0.0
        if last_to_agree:
            waiting = final_chance(self._position.scores, side)
        playing = (advice.tips[0].win_chance or 0.0) if advice.tips else 0.0
        best = advice.tips[0].play if playing > waiting else advice.best
        played = final_chance(after.scores, side) if after else waiting
        return Finding(None if waiting > playing else best, Chances(played, max(playing, waiting)))

    def _by_play_outs(self, played: Play | None, left_by_it: Position | None) -> Finding:
        """The loss is measured on new dice, or the luck that chose the best would add to it."""
        from .measuring import Measurer  # The page must not wait for its imports.

        engine, position, side, question = self._engine, self._position, self._side, self.question
        left, share = self._think, self._think // 8

        def after(play: Play | None) -> Position | None:
            return position.after(side, play) if play else None

        def measurer(think: int, number: int) -> Measurer:
            dice = roll(dice_for(question.seed), number)
            return Measurer(engine, position, side, question.seats, question.relaxed, think, dice)

        quick = advise(engine, position, side, question)
        best = rival = quick.best
        if quick.tips:
            rival = advise(engine, position, side, question._replace(think=share)).best
            left -= share
        take = None if _is_take(best) and _is_take(rival) else self._take_in_place_of(played)
        contested = after(rival) != after(best)
        each = share if contested and take else 2 * share
        # The advice's play-outs are few and short, and can misjudge what the quick value does not.
        if contested:
            if measurer(each, 1).beats(after(rival), after(best)):
                best = rival
            left -= each
        # A take often keeps for a move, so play-outs are in no hurry. But it is the one to learn.
        if take and not _is_take(best) and after(best) != left_by_it:
            behind = self._beans(take, best)
            # Far behind or ahead, play-outs find every move as good.
            if behind <= _FEW_BEANS or (best and take.swing >= best.swing):
                if measurer(each, 2).about_as_good(after(take), after(best), behind):
                    best = take
                left -= each
        beans = self._beans(played, best)
        return Finding(best, measurer(left, 0).chances(left_by_it, after(best), beans))

    def _take_in_place_of(self, played: Play | None) -> Play | None:
        """The best that is fair to ask for, if the quick value puts it well ahead of the move."""
        choices = self._choices
        take = max(choices.takes(self.question.hardest), key=choices.gain_of, default=None)
        return take if choices.gain_of(take) >= choices.gain_of(played) + WORTH_LEARNING else None

    def _beans(self, played: Play | None, best: Play | None) -> float:
        """By which the quick value puts the best move ahead."""
        if best == played or not self._position.face_down:
            return 0.0
        return round(self._choices.gain_of(best) - self._choices.gain_of(played), 1)


def _is_take(play: Play | None) -> bool:
    return play is not None and play.action == "take"


def _as_typed(play: Play) -> object:
    """Whoever types a clue's word may get it in other beans."""
    return play.word, play.source, play.blanks


def _as_called(play: Play | None) -> object:
    return (play.action, play.source, play.laid) if play else None
