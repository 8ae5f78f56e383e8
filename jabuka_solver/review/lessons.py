"""What cost a side over a whole game, which no one move shows."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ..game.match import YOU
from ..hints.engine import Engine
from ..hints.reach import REACHES
from ..rules.play import Play
from ..rules.position import MAKE, Position
from .choices import Choices
from .grades import WORTH_LEARNING, Lesson, Moment, Review
from .history import Step

MISSED_TAKES = "missed_takes"  # words that it could have taken and never did, and their beans
MISSED_MAKES = "missed_makes"  # words that it left in the pool, and their beans
TAKEN_BACK = "taken_back"  # its words that were taken before the next flip, and their beans
SLOWER = "slower"  # the others' calls that came while it had a play too, and what those won
KEPT_BLANKS = "kept_blanks"
STRONGER = "stronger"

_MOST_LESSONS = 3
_OFTEN = 3  # times
_LONG = 6  # moves. One play that is missed on so many is a lesson in itself.
_SLOWER_BY = 1.25  # times the reaction
_STRONGER_BY = 4  # points of skill, unless their reach is wider
_OUTSIDER = 0.3  # a win chance at the start

_Found = tuple[int, Play]  # a play, and the move on whose table it lay


def lessons_of(engine: Engine, review: Review) -> list[Lesson]:
    """The costliest first. A game that was lost has one at least, if any can be found."""
    teacher = _Teacher(engine, review)
    if not review.lost:
        return [lesson for lesson in [teacher.missed_takes()] if _is_a_habit(lesson)]
    every = [teacher.missed_takes(), teacher.missed_makes()]
    # Whoever is told to hurry must not be told to look longer before each call.
    hurry = (slower := teacher.slower()).times >= _OFTEN
    every.append(slower if hurry else teacher.taken_back())
    every.sort(key=lambda lesson: (lesson.kind != SLOWER, lesson.open_for < _LONG, -lesson.beans))
    lessons = list(filter(_is_a_habit, every))
    if not (lessons or review.worst):
        blanks = Lesson(KEPT_BLANKS, review.history.position.blanks[review.side])
        lessons = [lesson for lesson in (*every, blanks) if lesson.times][:1]
    if teacher.met_a_stronger_side():
        return [*lessons[: _MOST_LESSONS - 1], Lesson(STRONGER)]
    return lessons[:_MOST_LESSONS]


def _is_a_habit(lesson: Lesson) -> bool:
    return lesson.times >= _OFTEN or lesson.open_for >= _LONG


class _Teacher:
    def __init__(self, engine: Engine, review: Review) -> None:
        self._engine, self._review, self._side = engine, review, review.side
        self._level = review.levels.sides[review.side]
        first = review.history.first_new
        self._steps = [step for step in review.history.steps if step.moves[0] >= first]
        # What a side passed over on a hint's advice is no habit of its own.
        self._helped = {move for step in self._steps if step.helped for move in step.moves}
        self._moments = list(filter(self._could_miss, review.new_moments))

    def _could_miss(self, moment: Moment) -> bool:
        helped = self._side == YOU and moment.move in self._helped
        return moment.position.face_down > 0 and not helped

    def missed_takes(self) -> Lesson:
        """A word counts once, however it changed."""
        missed: dict[str, list[_Found]] = {}
        for moment in self._review.new_moments:
            choices, played = self._choices(moment.position), moment.played
            if played and played.action == "take":
                missed.pop(choices.first_spelling(played), None)
            if not self._could_miss(moment):
                continue
            least = choices.gain_of(played) + WORTH_LEARNING
            takes = [t for t in choices.takes(self._level.hardest) if choices.gain_of(t) >= least]
            if moment.is_miss and moment.best and moment.best.action == "take":
                takes.append(moment.best)
            for word, take in {choices.first_spelling(take): take for take in takes}.items():
                if not (played and played.source == take.source):
                    missed.setdefault(word, []).append((moment.move, take))
        plays, open_for = self._examples(missed.values())
        beans = sum(len(take.source or ()) for _, take in plays)
        return Lesson(MISSED_TAKES, len(plays), beans, plays, open_for)

    def missed_makes(self) -> Lesson:
        missed: dict[str, list[_Found]] = {}
        for moment in self._moments:
            if not moment.played:
                choices = self._choices(moment.position)
                make = choices.best(MAKE, self._level.hardest)
                if moment.is_miss and moment.best and moment.best.action == "make":
                    make = moment.best
                if make and choices.gain_of(make) >= WORTH_LEARNING:
                    missed.setdefault(make.word, []).append((moment.move, make))
        plays, _ = self._examples(missed.values())
        return Lesson(MISSED_MAKES, len(plays), sum(make.beans for _, make in plays), plays)

    def _examples(self, missed: Iterable[list[_Found]]) -> tuple[tuple[_Found, ...], int]:
        """One from the misses of each word, and how many the first of those words has.

        Those that their move offers come first, so that whoever looks it up sees the same play.
        """

        def rank(found: _Found) -> tuple[bool, bool, int]:
            return not self._review.offers(*found), bool(found[1].blanks), -found[1].swing

        def order(found: _Found, times: int) -> tuple[bool, int]:
            return not self._review.offers(*found), -times * found[1].swing

        examples = [(min(misses, key=rank), len(misses)) for misses in missed]
        examples.sort(key=lambda each: order(*each))
        return tuple(found for found, _ in examples), examples[0][1] if examples else 0

    def taken_back(self) -> Lesson:
        takes = [
            (answer.moves[0], answer.play)
            for step, answer in pairwise(self._steps)
            if step.play and answer.play and self._is_own(step) and not self._is_own(answer)
            if answer.play.action == "take" and answer.play.source == step.play.laid
        ]
        return _lesson(TAKEN_BACK, takes, sum(len(take.source or ()) for _, take in takes))

    def slower(self) -> Lesson:
        levels = self._review.levels
        others = [level for side, level in enumerate(levels.sides) if side != self._side]
        quickest = min(level.reaction_ms for level in others)
        if levels.relaxed or self._level.reaction_ms < _SLOWER_BY * quickest:
            return Lesson(SLOWER)
        beaten = list(self._beaten())
        # One play may lie open through several of their calls, and is named once.
        named = {play.word: (step.moves[0], play) for step, play in reversed(beaten)}
        beans = sum(step.play.swing for step, _ in beaten if step.play)
        return _lesson(SLOWER, list(named.values()), beans)._replace(times=len(beaten))

    def met_a_stronger_side(self) -> bool:
        moments, theirs = self._review.moments, self._review.levels.strongest_against(self._side)
        outsider = not moments or moments[0].chances.best < _OUTSIDER
        wider = REACHES[theirs.reach].add > REACHES[self._level.reach].add
        return outsider and theirs.skill >= self._level.skill + (0 if wider else _STRONGER_BY)

    def _beaten(self) -> Iterator[tuple[Step, Play]]:
        for step in self._steps:
            if step.play and step.before.face_down and not (step.relaxed or self._is_own(step)):
                choices = self._choices(step.before)
                open_plays = (choices.best(each, self._level.skill) for each in choices.by_source)
                if best := max(filter(None, open_plays), key=choices.gain_of, default=None):
                    yield step, best

    def _is_own(self, step: Step) -> bool:
        return step.event is not None and step.event.side == self._side

    def _choices(self, position: Position) -> Choices:
        reaches = self._review.levels.reaches(self._side, self._engine.judge_vocab)
        return Choices(self._engine, position, self._side, *reaches)


def _lesson(kind: str, plays: list[_Found], beans: int) -> Lesson:
    return Lesson(kind, len(plays), beans, tuple(sorted(plays, key=lambda each: -each[1].swing)))
