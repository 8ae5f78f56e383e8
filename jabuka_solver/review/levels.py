"""How each side of a game plays: what a review plays on with, and what a card keeps of it."""

from typing import Any, NamedTuple

from ..advice.players import FORM, Player, Seat
from ..advice.value import NEXT_TO_NOTHING
from ..errors import RecordError, one_of
from ..game.robots import ROBOTS, Style
from ..game.shapes import Keys, ListOf
from ..hints.difficulty import LUCK, SELDOM_FOUND
from ..hints.reach import FINDS_ALL, REACHES, Reach

# What a blank costs a side that goes by the swing. One that costs more than any is never spent.
BLANK_COSTS = {"freely": NEXT_TO_NOTHING, "sparingly": 3.5, "never": 1000}
# What a level rests on. A side whose moves are those of the tips overlooks nothing that they show.
MOVES, TIPS, NAMED, ROBOT = "moves", "tips", "named", "robot"
USUAL_REACTION = 20_000
SLOWEST = 10**9
FINDS_NOTHING = -LUCK // 2 - FORM  # A skill of 0 still finds the easiest makes half of the time.
_PLAINEST_TAKES = 12  # Up to this difficulty, as with cat → cats, anybody can learn to see a play.

_LEVEL = Keys(
    {"reach": str, "careful": bool, "blanks": str, "reaction_ms": int, "basis": str}
    | {"skill": object},  # The shape `int` allows nothing below 0.
    {"robot": str},
    '{"reach": "child", "skill": 9, ...}',
)
LEVELS = Keys({"sides": ListOf(_LEVEL), "relaxed": bool}, {}, '{"sides": [...], "relaxed": true}')


class Level(NamedTuple):
    reach: str
    skill: int
    careful: bool = False  # whether it goes by the value, and not by the swing
    blanks: str = "sparingly"
    reaction_ms: int = USUAL_REACTION  # Only its ratio to the other sides' counts.
    basis: str = MOVES
    robot: str | None = None  # a built-in one, which is then known exactly

    @property
    def player(self) -> Player:
        if (robot := ROBOTS.get(self.robot or "")) and isinstance(robot.strategy, Style):
            return robot.strategy.knowing(robot.vocab)
        if self.basis == TIPS:
            return Player(REACHES[self.reach], careful=True)
        reach = REACHES[self.reach]._replace(skill=self.skill)
        player = Player(reach, self.careful, self.skill < FINDS_ALL, BLANK_COSTS[self.blanks])
        # A careful player goes by the value, in which a blank has a cost of its own.
        keeps_blanks = self.careful and self.blanks == "never"
        return player._replace(ignores_blanks_above=0) if keeps_blanks else player

    @property
    def hardest(self) -> int:
        """The difficulty up to which a play is fair to ask for: it is found in one look of four."""
        if self.basis == TIPS:
            return FINDS_ALL
        return max(self.skill + SELDOM_FOUND, _PLAINEST_TAKES)


class Levels(NamedTuple):
    sides: tuple[Level, ...]
    relaxed: bool = False  # whether the others wait for side 0

    def strongest_against(self, side: int) -> Level:
        others = (level for each, level in enumerate(self.sides) if each != side)
        return max(others, key=lambda level: (level.skill, level.careful))

    def reaches(self, side: int, vocab: str) -> tuple[Reach, Reach]:
        """For advice: a side's and its opponents', with no word that the judge refuses."""
        own, theirs = self.sides[side].player.reach, self.strongest_against(side).player.reach
        # With a lower skill, the advice would shun the plainest takes as too hard.
        own = own._replace(skill=max(own.skill, _PLAINEST_TAKES - SELDOM_FOUND))
        return own.narrowed(vocab), theirs.narrowed(vocab)

    def seats(self, vocab: str) -> tuple[Seat, ...]:
        seats = []
        for side, level in enumerate(self.sides):
            own, theirs = level.player.reach.narrowed(vocab), self.reaches(side, vocab)[1]
            # A robot fears its own like, whomever it plays.
            player = level.player._replace(reach=own, their_reach=None if level.robot else theirs)
            seats.append(Seat(player, level.reaction_ms / 1000))
        return tuple(seats)

    def as_seen_by(self, side: int) -> "Levels":
        """For a position in which that side comes first."""
        others = self.sides[:side] + self.sides[side + 1 :]
        return Levels((self.sides[side], *others), self.relaxed and side == 0)


def named_levels(reach: str, their_reach: str, sides: int) -> Levels:
    """For side 0 of a table, when only the reaches are known."""
    own, theirs = (
        Level(name, REACHES[name].skill, careful=True, basis=NAMED) for name in (reach, their_reach)
    )
    return Levels((own, *[theirs] * (sides - 1)))


def levels_to_data(levels: Levels) -> dict[str, Any]:
    return {"sides": [level._asdict() for level in levels.sides], "relaxed": levels.relaxed}


def levels_from_data(data: dict[str, Any], sides: int) -> Levels:
    """The data has the shape `LEVELS`."""
    levels = tuple(Level(*map(each.get, Level._fields)) for each in data["sides"])
    if len(levels) != sides:
        raise RecordError(f"it has {sides} sides, and the levels of {len(levels)}")
    for level in levels:
        one_of("a side's reach", level.reach, REACHES)
        one_of("a side's use of blanks", level.blanks, BLANK_COSTS)
        known = type(level.skill) is int and FINDS_NOTHING <= level.skill <= FINDS_ALL
        if not known or not 0 < level.reaction_ms <= SLOWEST:
            raise RecordError("a side's skill or reaction is out of range")
    return Levels(levels, data["relaxed"])
