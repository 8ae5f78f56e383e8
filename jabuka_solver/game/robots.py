"""Robots: a strategy, a vocabulary, a reaction time and a reach."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple

from ..advice.advisor import Question, advise_player
from ..advice.choosing import choose
from ..advice.dice import roll
from ..advice.open_plays import OpenPlays, Source
from ..advice.players import Player, hardest_seen
from ..errors import OptionError, one_of, quoted
from ..hints.engine import Engine
from ..hints.reach import REACHES, Reach, narrower, smaller_vocab
from ..lexicon.lexicon import VOCABS
from ..names import ReachName, VocabName
from ..rules.play import Play
from ..rules.position import MAKE, Position
from ..solver import Solver, engine_of
from .turn import Turn

Strategy = Callable[[Turn], Play | None]
Chooser = Callable[[Position, int, Player, int], Play | None]


class Robot(NamedTuple):
    """A strategy returns a play, or None to agree to a flip. `reaction` is its mean, in seconds.

    A `reach` bounds its plays, in place of a built-in robot's own. It then knows only the words
    that both `vocab` and the reach have.
    """

    name: str
    strategy: Strategy
    vocab: VocabName = "standard"
    reaction: float = 12.0
    reach: ReachName | None = None


@dataclass(frozen=True)
class Style:
    """The strategy of a built-in robot. Without play-outs, whole games of these are compiled."""

    player: Player
    think: int = 0
    chooser: Chooser | None = None  # in place of the plain `choose`, and with the same choices

    def __call__(self, turn: Turn) -> Play | None:
        if (reach := narrower(self.player.reach, turn.reach)) is not self.player.reach:
            return self.at(reach)(turn)  # A user's strategy may ask a built-in one.
        engine, player = engine_of(turn.solver), self.knowing(turn.vocab)
        if not self.think:
            chooser = self.chooser or partial(choose, engine)
            return chooser(turn.position, turn.side, player, turn.player_dice())
        question = Question(player.reach, player.reach, self.think, turn.dice(), limit=1)
        dice = turn.player_dice()
        return advise_player(engine, turn.position, turn.side, player, question, dice).best

    def __repr__(self) -> str:
        return f"<built-in, {self.player.reach.name} reach, skill {self.player.reach.skill}>"

    def knowing(self, vocab: str) -> Player:
        """If the robot has another vocabulary than its reach, that replaces the reach's words."""
        reach = self.player.reach
        return self.player._replace(reach=reach if vocab == reach.vocab else reach.knowing(vocab))

    def at(self, reach: Reach) -> "Style":
        """It keeps its skill."""
        skill = self.player.reach.skill
        return Style(self.player._replace(reach=reach._replace(skill=skill)), self.think)


def _built_in(
    name: str, reach: str, skill: int, reaction: float, think: int = 0, **habits: Any
) -> Robot:
    player = Player(REACHES[reach]._replace(skill=skill), misses=True, **habits)
    return Robot(name, Style(player, think), player.reach.vocab, reaction)


_NEVER = 1000  # A blank that costs more than any swing is never spent.
USUAL_ROBOT = "casual"
# From the weakest up. At an equal reaction, each beats the one before in about five games of six.
ROBOTS = {
    robot.name: robot
    for robot in (
        _built_in("sleepy", "child", skill=5, reaction=60.0, blank_cost=_NEVER),
        _built_in("beginner", "child", skill=9, reaction=40.0, blank_cost=_NEVER),
        _built_in("learner", "family", skill=8, reaction=30.0, blank_cost=_NEVER),
        _built_in("casual", "family", skill=12, reaction=25.0, blank_cost=3.5),
        _built_in("keen", "family", skill=18, reaction=18.0, blank_cost=3.5),
        _built_in("greedy", "club", skill=23, reaction=12.0),
        _built_in("expert", "club", skill=23, reaction=12.0, careful=True),
        _built_in("master", "club", skill=28, reaction=12.0, careful=True, think=500),
    )
}


def with_reach(robot: Robot, reach: Reach) -> Robot:
    """With the reach's words too. A built-in robot may then be given more, as its own reach may."""
    if isinstance(style := robot.strategy, Style):
        return robot._replace(strategy=style.at(reach), vocab=reach.vocab, reach=None)
    return robot._replace(vocab=reach.vocab, reach=reach.name)


def reach_of(robot: Robot) -> ReachName:
    """A user's strategy that is held to none may play anything."""
    style = robot.strategy
    return robot.reach or (style.player.reach.name if isinstance(style, Style) else "perfect")


def never_spends_a_blank(robot: Robot) -> bool:
    return isinstance(robot.strategy, Style) and robot.strategy.player.blank_cost == _NEVER


def require_within_reach(engine: Engine, robot: Robot, play: Play) -> None:
    if robot.reach and not REACHES[robot.reach].holds(
        play, engine.lexicon, engine.rules.min_length
    ):
        raise OptionError(
            f"the robot {quoted(robot.name)} called {quoted(play)}, which is beyond its "
            f"{robot.reach} reach. Return one of turn.plays(), or widen its reach."
        )


def tie_word(engine: Engine, robot: Robot, beans: Sequence[str], dice: int) -> str | None:
    """The longest word that a robot finds in a tie-break. A user's own finds all that it knows."""
    if not isinstance(style := robot.strategy, Style):
        style = Style(Player(REACHES[reach_of(robot)]))
    player = style.knowing(robot.vocab)
    plays, tally = OpenPlays(engine, engine.nodes(robot.vocab)), engine.bean_set.tally(beans)
    makes = [
        (plays.difficulty(play_set, node), engine.lexicon.word(plays.word_id(node)))
        for play_set in plays.on(Source(MAKE, None, 0, tally), 0, player.reach)
        for node in plays.legal(play_set, play_set.nodes)
    ]
    if player.misses and makes:
        hardest = hardest_seen(dice, player.reach.skill, 0, reduce(roll, tally))
        # Nobody races it here, so it looks until it has the easiest word at least.
        hardest = max(hardest, min(makes)[0])
        makes = [(difficulty, word) for difficulty, word in makes if difficulty <= hardest]
    return max(sorted(makes), key=lambda make: len(make[1]))[1] if makes else None


def to_robot(robot: str | Robot) -> Robot:
    """A built-in robot by its name, or a user's own, checked."""
    if callable(robot):
        raise OptionError('a strategy needs a robot around it, as in Robot("mine", strategy).')
    if not isinstance(robot, Robot):
        return ROBOTS[one_of("a robot", robot, ROBOTS)]
    if not callable(robot.strategy):
        raise OptionError(
            f"a robot's strategy must be a function, not {quoted(robot.strategy)}. "
            'The name comes first, as in Robot("mine", strategy).'
        )
    one_of("a robot's vocab", robot.vocab, VOCABS)
    if robot.reach is not None:
        one_of("a robot's reach", robot.reach, REACHES)
    if not (isinstance(robot.reaction, int | float) and 0 < robot.reaction < 1e6):
        raise OptionError(f"a reaction is some seconds above 0, not {quoted(robot.reaction)}.")
    return robot


def to_robots(robots: Iterable[str | Robot]) -> list[Robot]:
    if isinstance(robots, str | Robot) or not isinstance(robots, Iterable):
        raise OptionError(
            f'give a list of robots, as in ["greedy", "casual"], not {quoted(robots)}.'
        )
    return [to_robot(robot) for robot in robots]


def robots_to_notes(robots: Iterable[Robot]) -> list[dict[str, Any]]:
    """For a stored game's notes."""
    return [_noted(robot) for robot in robots]


def _noted(robot: Robot) -> dict[str, Any]:
    """Only a built-in robot at another reach than its own has a `reach`.

    It is not marked `built_in`, or a release that lacks that key would seat the ordinary one.
    """
    robot, usual = _at_its_reach(robot), ROBOTS.get(robot.name)
    note = {"name": robot.name, "vocab": robot.vocab, "reaction": robot.reaction, "built_in": False}
    if usual and robot.strategy == usual.strategy:
        note["built_in"] = True
    elif usual and robot.strategy == with_reach(usual, REACHES[reach_of(robot)]).strategy:
        note["reach"] = reach_of(robot)
    return note


def opponents_from_notes(notes: Mapping[str, Any], count: int) -> list[Robot] | None:
    """A simulation's notes have a robot for every side, and a person replaces the first."""
    robots = robots_from_notes(notes)
    return robots[1:] if robots and len(robots) == count + 1 else robots


def robots_or_usual(notes: Mapping[str, Any], count: int) -> list[Robot]:
    """A game's own robots, if its notes name so many."""
    robots = opponents_from_notes(notes, count)
    return robots if robots and len(robots) == count else [ROBOTS[USUAL_ROBOT]] * count


def robots_from_notes(notes: Mapping[str, Any]) -> list[Robot] | None:
    """A file can name only our own robots, so opening one never runs anybody's code."""
    try:
        robots = []
        for note in notes["robots"]:
            robot = ROBOTS[note["name"]]
            if not note["built_in"]:
                robot = with_reach(robot, REACHES[note["reach"]])  # A user's own has no such key.
            robots.append(robot._replace(vocab=note["vocab"], reaction=note["reaction"]))
    except (KeyError, TypeError):
        return None
    return to_robots(robots)


def within_vocab(solver: Solver, robot: Robot) -> Robot:
    """A robot as it plays: at its reach, and with no word that the referee would refuse."""
    robot = _at_its_reach(robot)
    return robot._replace(vocab=smaller_vocab(robot.vocab, engine_of(solver).judge_vocab))


def _at_its_reach(robot: Robot) -> Robot:
    if not robot.reach:
        return robot
    reach, style = REACHES[robot.reach], robot.strategy
    if isinstance(style, Style) and style.player.reach.name != reach.name:
        style = style.at(reach)
    return robot._replace(strategy=style, vocab=smaller_vocab(robot.vocab, reach.vocab))
