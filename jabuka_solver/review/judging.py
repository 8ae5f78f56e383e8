"""Judging each side's level from its moves.

Its skill is that at which a player of the model would have gained as much swing, on the tables
where it moved. For a careful side, the quick value stands in for the swing. No game of people has
been measured, so every weight here is assumed, or checked only on players of the model.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import prod
from statistics import fmean
from typing import NamedTuple

from ..advice.advisor import Question, advise
from ..advice.players import FORM
from ..game.match import YOU
from ..game.robots import ROBOTS, Robot, Style
from ..hints.difficulty import LUCK, chance_to_find, difficulty_of
from ..hints.engine import Engine
from ..hints.reach import REACHES, Reach
from ..rules.notation import LaidWord
from ..rules.position import Position
from .choices import Choices, Ladder
from .history import History
from .levels import (
    BLANK_COSTS,
    FINDS_NOTHING,
    MOVES,
    NAMED,
    ROBOT,
    SLOWEST,
    TIPS,
    USUAL_REACTION,
    Level,
    Levels,
)

_SKILLS = range(FINDS_NOTHING, 46)
_USUAL_SKILLS = {"child": 10, "family": 18, "club": 24}  # of those who keep to each reach
_CARE = 4  # more points. Whoever weighs their plays has played before.
_PULL = 0.3  # beans of swing that it takes to move a skill by one point from the usual
_FEW_MOVES = 6  # Fewer show neither a narrow reach nor a dislike of blanks.
# Help is asked for where no play is seen, so the moves without it flatter a side that had much.
_MOST_HELPED = 0.25  # of its moves
_BEYOND_REACH = 0.12  # the share of a side's plays that may pass the limits of its reach
_AS_GOOD = 0.5  # beans. A play that gains so little more may have been seen, and left.
_AS_THE_TIPS = 0.8  # A side follows the tips if this share of its plays are the first one.
_WITH_CARE = 0.8  # of what care could win. A careful side plays on without one lapse.
_EARLY = 0.25  # of a game's steps. Whoever has spent a blank by then spends them freely.
# A side is taken to have won and lost so many races already. Those who play together are often
# alike, so without a robot it is more, and a small gap in skill is put down to luck.
_EVEN_RACES = 1.0
_LUCKY_GAP = 2  # points, of each side from their mean
_ROUNDS = 4  # In a race, skills and paces each rest on the other.


def judge_levels(engine: Engine, history: History, named: Sequence[str | None] = ()) -> Levels:
    """A reach that is `named` for a side counts before all else, and then a robot's name."""
    named = named or [None] * len(history.position.names)
    sides = [_Side(engine, history, side, reach) for side, reach in enumerate(named)]
    for _ in range(_ROUNDS if any(not step.relaxed for step in history.steps) else 1):
        for side in sides:
            side.fit([other for other in sides if other is not side])
    robots = [robot.reaction * 1000 for robot in history.robots.values()]
    levels = [side.level_among(min(robots) if robots else None) for side in sides]
    relaxed = 2 * sum(step.relaxed for step in history.steps) > len(history.steps)
    if not history.robots:
        levels = list(_drawn_together(levels))
    levels = [
        level._replace(basis=TIPS) if side.follows_the_tips() else level
        for side, level in zip(sides, levels, strict=True)
    ]
    return Levels(tuple(levels), relaxed)


def _drawn_together(levels: list[Level]) -> Iterator[Level]:
    judged = [level.skill for level in levels if level.basis == MOVES]
    for level in levels:
        gap = int(fmean(judged) - level.skill) if level.basis == MOVES else 0
        yield level._replace(skill=level.skill + max(-_LUCKY_GAP, min(_LUCKY_GAP, gap)))


def skill_shown(engine: Engine, history: History, side: int) -> int | None:
    """By its moves without help, whatever reach was named. None if those are too few to tell.

    People see this number, so it is 1 at least.
    """
    moves = len(history.moves_of(side))
    if side == YOU:
        history = history._replace(steps=[step for step in history.steps if not step.helped])
    if len(history.moves_of(side)) < max(_FEW_MOVES, (1 - _MOST_HELPED) * moves):
        return None
    return max(1, judge_levels(engine, history).sides[side].skill)


class _Sight(NamedTuple):
    """The plays on one word, or the makes, that spend no blank."""

    easiest: Ladder
    missed: int | None  # Since the last flip, the side has overlooked a play so easy.

    def chance(self, skill: int, least: float) -> float:
        """That the side sees a play that gains so much. What it has missed stays missed."""
        points = next((d for gain, d in self.easiest.items() if gain >= least), None)
        if points is None or (self.missed is not None and points >= self.missed):
            return 0.0
        ruled_out = 0.0 if self.missed is None else chance_to_find(skill, self.missed)
        if ruled_out == 1:
            return 1.0
        return (chance_to_find(skill, points) - ruled_out) / (1 - ruled_out)


class _Look(NamedTuple):
    """A side's look at a table."""

    sights: list[_Sight]
    gained: float | None  # None if another side called first
    called: bool

    def chance(self, skill: int, least: float = 0) -> float:
        return 1 - prod(1 - sight.chance(skill, least) for sight in self.sights)

    def expected_gain(self, skill: int) -> float:
        gains = sorted({0, *(gain for sight in self.sights for gain in sight.easiest)})
        steps = pairwise(gains)
        return sum((high - low) * self.chance(skill, high) for low, high in steps)


class _Side:
    def __init__(self, engine: Engine, history: History, side: int, named: str | None) -> None:
        self._engine, self._history, self._side = engine, history, side
        self._moves, self._robot = history.moves_of(side), history.robots.get(side)
        if self._robot and not named and self._could_be(robot_level(self._robot)):
            self.level = robot_level(self._robot)
        else:
            reach = REACHES[named or self._reach_that_fits()]
            skill, basis = (reach.skill, NAMED) if named else (_USUAL_SKILLS[reach.name], MOVES)
            careful = self._is_careful(reach.narrowed(engine.judge_vocab))
            self.level = Level(reach.name, skill, careful, self._use_of_blanks(), basis=basis)
        self._quicker = 0.5  # its chance to call first, when it and another side both have a play
        self._raced = {step.moves[0] for step in history.steps if not step.relaxed}
        self._looks = dict(self._look_back())  # by move

    def fit(self, others: Sequence["_Side"]) -> None:
        """Bring the skill and the pace closer, given those of the other sides."""
        rivals = {
            move: 1 - prod(1 - other.has_a_play(move) for other in others) for move in self._raced
        }
        if self.level.basis == MOVES:
            above = bisect_left(_SKILLS, 0.0, key=lambda skill: -self._surplus(skill, rivals))
            nearest = _SKILLS[max(0, above - 1) : above + 1]
            skill = min(nearest, key=lambda skill: abs(self._surplus(skill, rivals)))
            self.level = self.level._replace(skill=skill)
        won = lost = _EVEN_RACES if self._history.robots else 3 * _EVEN_RACES
        for move, look in self._looks.items():
            if move in rivals and look.gained is None:
                lost += _had_one(look.chance(self.level.skill), 1 - self._quicker)
            elif move in rivals and look.called:
                won += _had_one(rivals[move], self._quicker)
        self._quicker = won / (won + lost)

    def follows_the_tips(self) -> bool:
        if self.level.basis != MOVES or not self.level.careful:
            return False
        reach, same = REACHES[self.level.reach], []
        for _, step, played, *_ in self._moves:
            # In the ending, the tips think, which would take too long here.
            if played and step.before.face_down > 2 * len(step.before.names):
                question = Question(reach, reach, think=0, limit=1)
                tips = advise(self._engine, step.before, self._side, question).tips
                same.append(bool(tips) and tips[0].play.word == played.word)
        return len(same) >= _FEW_MOVES and fmean(same) >= _AS_THE_TIPS

    def has_a_play(self, move: int) -> float:
        return self._looks[move].chance(self.level.skill) if move in self._looks else 0.0

    def level_among(self, quickest_robot: float | None) -> Level:
        """Where no side's reaction is known, each accounts for half of the difference."""
        ratio = _times_as_slow(self._quicker)
        reaction = quickest_robot * ratio if quickest_robot else USUAL_REACTION * ratio**0.5
        if self._robot:
            reaction = self._robot.reaction * 1000
        return self.level._replace(reaction_ms=min(SLOWEST, max(1, round(reaction))))

    def _surplus(self, skill: int, rivals: Mapping[int, float]) -> float:
        """The swing that the side gained, past what that skill would have. It falls with skill."""
        surpluses = []
        for move, look in self._looks.items():
            if look.gained is None:
                continue
            # In a race the side got to move, so it was first with a play, or nobody had one.
            rival, own = rivals.get(move, 0.0), look.chance(skill)
            first = 1 - rival * (1 - self._quicker)
            moved = own * first + (1 - own) * (1 - rival)
            # A play that the skill could not have found counts too, as a reason to raise it.
            if moved and look.chance(_SKILLS[-1]):
                surpluses.append(look.gained - look.expected_gain(skill) * first / moved)
        usual = _USUAL_SKILLS[self.level.reach] + _CARE * self.level.careful
        # One lapse, or one flash, is not a level.
        return sum(sorted(surpluses)[1:-1]) + _PULL * (usual - skill)

    def _look_back(self) -> Iterator[tuple[int, _Look]]:
        """Not in the ending, when a play that is seen may be better left."""
        if self.level.basis != MOVES and not self._raced:
            return
        engine, reach = self._engine, self.level.player.reach.narrowed(self._engine.judge_vocab)
        own = {move.step.moves[0]: move for move in self._moves}
        ending = 2 * len(self._history.position.names) if self.level.careful else 0
        missed: dict[object, int] = {}
        seen = {
            _look_at(step.before, played.source): difficulty_of(played, engine.lexicon)
            for _, step, played, *_ in self._moves
            if played
        }
        for step in self._history.steps:
            position, move = step.before, own.get(step.moves[0])
            beaten = step.play and not (move or step.relaxed)
            if position.face_down <= ending or not (move or beaten):
                continue
            choices = Choices(engine, position, self._side, reach, reach)
            # Where another side called first, it only counts whether this one had a play.
            played, careful = move.played if move else None, self.level.careful and bool(move)
            if played and played.blanks:
                continue
            ladders = {
                _look_at(position, target.laid): (
                    choices.gains(target, _SKILLS[-1]) if careful else choices.swings(target)
                )
                for target in choices.by_source
            }
            most = max((gain for ladder in ladders.values() for gain in ladder), default=0)
            gain: float = played.swing if played else 0
            if careful:
                # It may know better than the quick value, so it has credit for all that it saw.
                credits = [0.0, choices.gain_of(played)]
                for key, ladder in ladders.items():
                    credits += [more for more, d in ladder.items() if d <= seen.get(key, -1)]
                gain = max(credits)
            sights = [_Sight(ladder, missed.get(key)) for key, ladder in ladders.items() if ladder]
            yield step.moves[0], _Look(sights, min(most, gain) if move else None, bool(played))
            for key, ladder in ladders.items() if move else ():
                if larger := [points for more, points in ladder.items() if more > gain + _AS_GOOD]:
                    missed[key] = min(*larger, missed.get(key, larger[0]))

    def _could_be(self, level: Level) -> bool:
        """A robot of an earlier release has the same name, but found plays that this one cannot."""
        engine, reach = self._engine, level.player.reach
        return all(
            reach.holds(played, engine.lexicon, engine.rules.min_length)
            and difficulty_of(played, engine.lexicon) <= reach.skill + FORM + LUCK // 2
            for _, _, played, *_ in self._moves
            if played
        )

    def _reach_that_fits(self) -> str:
        lexicon, shortest = self._engine.lexicon, self._engine.rules.min_length
        made = [move.played for move in self._moves if move.played]

        def beyond(name: str) -> int:
            return sum(not REACHES[name].holds(play, lexicon, shortest) for play in made)

        if len(self._moves) >= _FEW_MOVES and beyond("child") <= _BEYOND_REACH * len(made):
            return "child"
        return "family" if beyond("family") <= max(1, _BEYOND_REACH * len(made)) else "club"

    def _use_of_blanks(self) -> str:
        steps = self._history.steps
        spent = [move.step for move in self._moves if move.played and move.played.blanks]
        if not spent:
            had_time = self._history.ended and len(self._moves) >= _FEW_MOVES
            return "never" if had_time else "sparingly"
        early = self._history.ended and steps.index(spent[0]) < _EARLY * len(steps)
        return "freely" if early else "sparingly"

    def _is_careful(self, reach: Reach) -> bool:
        """Whether, of the plays that it surely saw, it won nearly all that a grab would lose."""
        won, at_stake, held_back = 0.0, 0.0, False
        for _, step, played, *_ in self._moves:
            if played and not played.blanks and step.before.face_down:
                choices = Choices(self._engine, step.before, self._side, reach, reach)
                beans, grabs = choices.grabs(played, difficulty_of(played, self._engine.lexicon))
                if grabs:
                    own, held_back = choices.gain_of(played), held_back or beans > played.beans
                    won += own - fmean(grabs)
                    at_stake += max(own, *grabs) - fmean(grabs)
        # One that never left a larger play may be a grabber with luck, so it must show more.
        return won > _WITH_CARE * at_stake + (0.5 if held_back else 1.5)


def robot_level(robot: Robot) -> Level:
    assert isinstance(robot.strategy, Style)
    player = robot.strategy.player
    blanks = min(BLANK_COSTS, key=lambda use: abs(BLANK_COSTS[use] - player.blank_cost))
    reach = player.reach
    # A level that names a robot plays at that robot's own reach.
    name = robot.name if robot.strategy == ROBOTS[robot.name].strategy else None
    return Level(reach.name, reach.skill, player.careful, blanks, basis=ROBOT, robot=name)


def _look_at(position: Position, laid: LaidWord | None) -> object:
    """Each word gets one look until the next flip, and so does each pool."""
    return position.face_down, laid or len(position.pool)


def _had_one(chance: float, slower: float) -> float:
    """That a side had a play too, given that another called first."""
    return chance * slower / (chance * slower + 1 - chance)


def _times_as_slow(quicker: float) -> float:
    """The ratio of two reactions at which the first side calls first with that chance."""
    if quicker > 0.5:
        return 1 / _times_as_slow(1 - quicker)
    # Each call comes evenly between half and one and a half reactions, so (3 - r)² = 8 r quicker.
    half_sum = 3 + 4 * quicker
    return float(half_sum - (half_sum**2 - 9) ** 0.5)
