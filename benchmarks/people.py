"""Scripted people at three levels, by whom the robots and the review are judged.

Every number here is assumed, since no game of people has been measured. They share no code and no
number with the product's model of what people see. Tune neither of the two to the other.

Each level has two people. A `Scanner` looks over the whole table and overlooks plays by chance.
A `Glancer` tries a few beans on a few words, and misses whatever it did not try.
"""

import gzip
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jabuka_solver import Play, Solver
from jabuka_solver.game import TableWord, Turn

WORD_LIST = Path(__file__).parent.parent / "wordlists" / "english.tsv.gz"


class Level(NamedTuple):
    name: str
    vocab: str
    knows: int  # the least familiarity of a word that they know
    recalls: int  # and of one that comes to mind with no effort
    longest: int  # in letters
    adds: int  # the most beans that they add to a word
    shortest_make: int  # in letters, before the final flip
    blank_swing: int  # the least swing that is worth a blank, before the final flip


CHILD = Level("child", "common", 7, 7, longest=6, adds=2, shortest_make=3, blank_swing=4)
ADULT = Level("adult", "common", 4, 6, longest=8, adds=2, shortest_make=3, blank_swing=8)
CLUB = Level("club player", "standard", 1, 4, longest=11, adds=3, shortest_make=4, blank_swing=11)


class Call(NamedTuple):
    play: Play
    seconds: float


@cache
def familiarity() -> dict[str, int]:
    rows = (
        line.split("\t") for line in gzip.decompress(WORD_LIST.read_bytes()).decode().split("\n")
    )
    return {row[0]: int(row[3]) for row in rows if row[0]}


@cache
def kinds(solver: Solver) -> dict[str, str]:
    return {face: bean["bean"] for bean in solver.beans() for face in bean["faces"]}


def twisted(play: Play, pool: Sequence[str], kind: dict[str, str]) -> int:
    """An old bean that must turn may well supply a face that nothing shows, so those count once."""
    new, old = Counter(play.laid.lettered), Counter(play.source.lettered if play.source else ())
    must_turn = Counter(kind[face] for face in (old - new).elements())
    not_showing = Counter(kind[face] for face in (new - old - Counter(pool)).elements())
    return (must_turn | not_showing).total()


def moved(play: Play, kind: dict[str, str]) -> int:
    """The fewest old beans that must leave their order."""
    old, new = (
        ["?" if at in laid.blanks else kind[face] for at, face in enumerate(laid.faces)]
        for laid in (play.source, play.laid)
    )
    in_order = [0] * (len(new) + 1)
    for bean in old:
        before = in_order.copy()
        for at, other in enumerate(new):
            in_order[at + 1] = (
                before[at] + 1 if bean == other else max(before[at + 1], in_order[at])
            )
    return len(old) - in_order[-1]


def plain_steps(level: Level, play: Play) -> int:
    """A step for a blank, a rarer word, and each bean past three in a make or one in a take."""
    free = len(play.source) + 1 if play.source else 3
    return max(0, play.beans - free) + play.blanks + (familiarity()[play.word] < level.recalls)


def steps(level: Level, play: Play, turn: Turn) -> int:
    """The steps of thought that a play takes. With none, it is as easy as cat to cats."""
    kind = kinds(turn.solver)
    handling = twisted(play, turn.position.pool, kind) + (moved(play, kind) if play.source else 0)
    return plain_steps(level, play) + handling


def plays_with(
    level: Level, turn: Turn, beans: Sequence[str], words: Sequence[TableWord], makes: bool
) -> Iterator[Play]:
    """The plays in a part of the table that a person knows and would make, largest first."""
    part = turn.position._replace(pool=tuple(beans), words=tuple(words))
    plays = Turn(turn.solver, part, turn.side, level.vocab, turn.random).plays(
        blanks=1,
        action=None if makes else ("take", "extend"),
        max_length=level.longest,
        add=level.adds,
    )
    known = familiarity()
    for play in plays:
        wasteful = play.blanks and play.swing < level.blank_swing
        too_short = not play.source and len(play.word) < level.shortest_make
        if known[play.word] >= level.knows and not (part.face_down and (wasteful or too_short)):
            yield play


def some_beans(turn: Turn, count: int) -> list[str]:
    pool = turn.position.pool
    return turn.random.sample(pool, min(count, len(pool)))


class Scanner(NamedTuple):
    """Rolls once for each play, so what it has missed stays missed unless it becomes easier."""

    level: Level
    span: int  # the most beans of the pool that it takes in
    sees: float  # the chance of seeing a play of no steps
    per_step: float  # what each step leaves of that chance
    most_steps: int
    seconds: float  # the median time to call a play of no steps. Each step adds a fifth.

    def look(self, turn: Turn, memory: dict[object, float]) -> Call | None:
        level, beans = self.level, some_beans(turn, self.span)
        for play in plays_with(level, turn, beans, turn.position.words, makes=True):
            roll = memory.setdefault((play.source, play.word), turn.random.random())
            if roll >= self.chance(plain_steps(level, play)):
                continue  # Most plays end here, before the slow work of laying their beans.
            if roll < self.chance(count := steps(level, play, turn)):
                luck = turn.random.lognormvariate(0, 0.5)
                return Call(play, self.seconds * (1 + count / 5) * luck)
        return None

    def chance(self, count: int) -> float:
        return self.sees * self.per_step**count if count <= self.most_steps else 0.0


class Glancer(NamedTuple):
    """Glances at the pool, their newest word and some others, in any order. It forgets all."""

    level: Level
    glances: int  # before it gives up
    handful: int  # the beans that it tries on a word. For a make it tries three more.
    most_steps: int
    compares: int  # the plays that it finds before it calls the largest
    seconds: float  # the mean time of a glance. The call takes as long as two more.

    def look(self, turn: Turn, memory: dict[object, float]) -> Call | None:
        words, dice = turn.position.words, turn.random
        theirs = [word for word in words if word.owner != turn.side]
        others = [word for word in words if word not in theirs[-1:]]
        places = [[], *([word] for word in dice.sample(others, len(others)))]
        places = [*places[: self.glances - 1], theirs[-1:]]
        places += [[]] * (self.glances - len(places))  # With few words, it tries the pool again.
        dice.shuffle(places)
        found, seconds = [], 2 * self.seconds
        for place in places:
            seconds += self.seconds * dice.uniform(0.5, 1.5)
            if play := self.glance(turn, place):
                found.append(play)
            if len(found) == self.compares:
                break
        return Call(max(found, key=lambda play: play.swing), seconds) if found else None

    def glance(self, turn: Turn, words: Sequence[TableWord]) -> Play | None:
        """Whichever play comes to mind first."""
        level, beans = self.level, some_beans(turn, self.handful + (0 if words else 3))
        plays = list(plays_with(level, turn, beans, words, makes=not words))
        plays = [play for play in plays if plain_steps(level, play) <= self.most_steps]
        turn.random.shuffle(plays)
        return next((play for play in plays if steps(level, play, turn) <= self.most_steps), None)


Person = Scanner | Glancer

PEOPLE: dict[str, Person] = {
    "child who scans": Scanner(CHILD, span=10, sees=0.5, per_step=0.25, most_steps=2, seconds=25),
    "child who glances": Glancer(CHILD, glances=5, handful=4, most_steps=1, compares=1, seconds=7),
    "adult who scans": Scanner(ADULT, span=14, sees=0.8, per_step=0.35, most_steps=3, seconds=14),
    "adult who glances": Glancer(ADULT, glances=9, handful=5, most_steps=2, compares=2, seconds=3),
    "club player who scans": Scanner(
        CLUB, span=18, sees=0.95, per_step=0.55, most_steps=5, seconds=6
    ),
    "club player who glances": Glancer(
        CLUB, glances=16, handful=7, most_steps=4, compares=4, seconds=1.2
    ),
}
