"""Making a puzzle from a seed: find a fine play in self-play, and have its table cut down."""

import datetime
import random
from collections.abc import Iterator
from itertools import islice

from ..advice.dice import SIDES
from ..errors import OptionError, one_of, whole_number
from ..hints.difficulty import change_in, make_points
from ..hints.engine import Engine
from ..hints.reach import ANY
from ..lexicon.lexicon import MOST_FAMILIAR
from ..rules.bean_files import load_bean_set
from ..rules.house import HouseRules
from ..rules.notation import Pool
from ..rules.play import Play
from ..rules.position import Position
from .cutting import SHAPES, Cutter, is_dull, kind_of, table_for
from .puzzle import BANDS, KINDS, LEVELS, SOLVER, TITLES, Puzzle, engine_with
from .tables import fit_plays, open_plays

_MOST_GAMES = 200
_PLAYS_TRIED = 12  # on each table
_ONLY_LAYING = 0.2  # the share of easy safe puzzles that name the word, and ask how to lay it


def new_puzzle(
    engine: Engine, seed: int, kind: str | None = None, level: str | None = None
) -> Puzzle:
    """The same on every platform. The seed chooses any kind or level that is not given."""
    seed = whole_number("seed", seed)
    kinds = [one_of("kind", kind, KINDS)] if kind else _from(KINDS, seed)
    level = one_of("level", level, LEVELS) if level else LEVELS[seed % len(LEVELS)]
    for each in kinds:
        if puzzle := _Maker(engine, each, level, seed).make():
            return puzzle
    wanted = f'{level} puzzle of the kind "{TITLES[kind].lower()}"' if kind else f"{level} puzzle"
    raise OptionError(
        f"these words, beans and house rules gave no {wanted} in {_MOST_GAMES} games. "
        "Try another kind or level, or a larger word list."
    )


def daily_puzzle(engine: Engine, date: datetime.date) -> Puzzle:
    """It has the standard beans and no house rules, so it depends on the list and the day alone."""
    standard = load_bean_set("standard")
    bean_set = standard if engine.can_use(standard) else engine.bean_set
    return new_puzzle(engine_with(engine, bean_set, HouseRules()), date.toordinal(), None, "medium")


def _from(kinds: tuple[str, ...], seed: int) -> list[str]:
    """Seeds that follow each other go round the kinds. The rest serve if one gives no puzzle."""
    first = seed % len(kinds)
    return [*kinds[first:], *kinds[:first]]


class _Maker:
    def __init__(self, engine: Engine, kind: str, level: str, seed: int) -> None:
        self._engine, self._kind, self._level = engine, kind, level
        shape = len(KINDS) * LEVELS.index(level) + KINDS.index(kind)
        # Of Python's random methods, only this one is promised never to change.
        self._random = random.Random(seed * len(KINDS) * len(LEVELS) + shape).random
        # A beginner meets the doubles in makes, since few short words can be taken with one.
        only_laying = kind == "safe" and self._random() < _ONLY_LAYING
        self._makes = level == "easy" and (kind == "double" or only_laying)
        # A longer shortest word makes every make harder too.
        harder = make_points(engine.rules.min_length, 0) if self._makes else 0
        self._band = range(BANDS[level].start, BANDS[level].stop + harder)

    def make(self) -> Puzzle | None:
        cutter = Cutter(self._engine, self._kind, self._level, self._band, self._random)
        for table in self._tables():
            for play in islice(filter(self._suits, self._plays(table)), _PLAYS_TRIED):
                if puzzle := cutter.puzzle(table, play):
                    return puzzle
        return None

    def _tables(self) -> Iterator[Position]:
        """Each game's table, as one side sees it and then the other."""
        for _ in range(_MOST_GAMES):
            table = table_for(self._engine, self._level, self._dice())
            yield table
            yield table._replace(words=tuple(w._replace(owner=1 - w.owner) for w in table.words))

    def _dice(self) -> int:
        return int(self._random() * SIDES)

    def _plays(self, table: Position) -> Iterator[Play]:
        """Those of the level's reach and band."""
        reach = SHAPES[self._level].reach._replace(actions=["make" if self._makes else "take"])
        plays = open_plays(self._engine)
        every = [each.easier_than(self._band.stop) for each in plays.of_side(table, SOLVER, reach)]
        if self._makes or self._kind == "double":
            every = [
                play_set._replace(
                    nodes=play_set.nodes & play_set.layer.within(0, MOST_FAMILIAR, 1, ANY)
                )
                for play_set in every
            ]
        return fit_plays(plays, every, Pool(table.pool), self._dice(), self._band)

    def _suits(self, play: Play) -> bool:
        """Whether a play is of the kind, and worth finding."""
        # A difficulty counts no twist of the pool's beans, but a puzzle shows each at one angle.
        if len(play.twists) > change_in(play).twisted:
            return False
        if play.source is None:
            return sum(len(face) == 2 for face in play.added) == 1
        lexicon = self._engine.lexicon
        return (
            self._kind in (kind_of(play), "safe", "final")
            and not is_dull(lexicon, play.source.word, play.word)
            # Nobody looks for "iciest".
            and not (lexicon.is_english and play.word.endswith(("est", "ier")))
        )
