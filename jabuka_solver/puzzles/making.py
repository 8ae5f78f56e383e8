"""Making a puzzle: find a fine play in self-play, and cut its table down until it stands alone."""

import datetime
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import NamedTuple, TypeVar

from ..advice.choosing import lead
from ..advice.dice import SIDES
from ..errors import OptionError, one_of, whole_number
from ..hints.engine import Engine
from ..hints.reach import ANY, REACHES, USUAL_REACH
from ..rules.bean_files import load_bean_set
from ..rules.house import HouseRules
from ..rules.notation import Pool
from ..rules.play import Play
from ..rules.position import Position, TableWord
from .fit_words import is_grim
from .puzzle import KINDS, LEVELS, SOLVER, TITLES, Puzzle, can_open, engine_with, move_of
from .tables import common_plays, fit_plays, open_plays, self_play, takes_back

T = TypeVar("T")

MARGIN = 2  # beans of swing between the answer and any other common word

_MOST_GAMES = 150
_SPARE_WORDS = 3  # that the robots lay beyond those which a puzzle keeps
_PLAYS_TRIED = 12  # in each game
_SAFE_MAKES = 0.3  # the share of games in which a safe make is sought, and not a safe take
_DULL_ENDINGS = ("s", "es", "d", "ed", "r", "er", "rs", "ers", "ds", "ing", "y", "ly", "st", "est")


class Level(NamedTuple):
    reach: str
    familiarity: int  # the least, of the answer
    beans: range  # of the answer
    moved: range  # how many beans of the old word must change places
    twists: int  # at most
    laid: range  # the size of a word on the table
    words: int  # on the table
    pool: int


_LEVELS = {
    "easy": Level("child", 7, range(3, 6), range(1), 1, laid=range(3, 5), words=2, pool=3),
    "medium": Level("family", 7, range(4, 7), range(1, 3), 1, laid=range(3, 6), words=3, pool=4),
    "hard": Level("family", 6, range(6, 9), range(2, 9), 2, laid=range(4, 7), words=4, pool=5),
}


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
    bean_set = standard if can_open(engine, standard) else engine.bean_set
    return new_puzzle(engine_with(engine, bean_set, HouseRules()), date.toordinal(), None, "medium")


def _from(kinds: tuple[str, ...], seed: int) -> list[str]:
    """Seeds that follow each other go round the kinds. The rest serve if one gives no puzzle."""
    first = seed % len(kinds)
    return [*kinds[first:], *kinds[:first]]


class _Maker:
    def __init__(self, engine: Engine, kind: str, level: str, seed: int) -> None:
        self._engine, self._kind, self._name = engine, kind, level
        self._level = _LEVELS[level]
        # A longer shortest word leaves no room for the short words of a level.
        longer = engine.rules.min_length - HouseRules().min_length
        self._beans, self._laid = (
            range(sizes.start, sizes.stop + longer)
            for sizes in (self._level.beans, self._level.laid)
        )
        shape = len(KINDS) * LEVELS.index(level) + KINDS.index(kind)
        # Of Python's random methods, only this one is promised never to change.
        self._random = random.Random(seed * len(KINDS) * len(LEVELS) + shape).random

    def make(self) -> Puzzle | None:
        engine, level = self._engine, self._level
        for _ in range(_MOST_GAMES):
            table = self_play(engine, self._dice(), level.words + _SPARE_WORDS, self._laid)
            for play in islice(filter(self._suits, self._plays(table)), _PLAYS_TRIED):
                if cut := self._cut(table, play):
                    return Puzzle(
                        kind=self._kind,
                        level=self._name,
                        position=cut,
                        reach=level.reach,
                        their_reach=USUAL_REACH,
                        answer=move_of(play),
                        missed=None,
                        bean_set=engine.bean_set,
                        rules=engine.rules,
                    )
        return None

    def _dice(self) -> int:
        return int(self._random() * SIDES)

    def _mixed(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def _plays(self, table: Position) -> Iterator[Play]:
        # A take with a double is too hard for a beginner, and a make offers most ways to lay.
        makes = {"double": self._name == "easy", "safe": self._random() < _SAFE_MAKES}
        actions = ["make" if makes.get(self._kind) else "take"]
        reach = REACHES[self._level.reach]._replace(actions=actions)
        plays = open_plays(self._engine)
        every = plays.of_side(table, SOLVER, reach)
        every = [alike for alike in every if alike.same_beans.beans in self._beans]
        if self._kind == "double" or actions == ["make"]:
            every = [
                alike._replace(nodes=alike.nodes & alike.same_beans.within(0, 1, ANY))
                for alike in every
            ]
        return fit_plays(plays, every, Pool(table.pool), self._level.familiarity, self._dice())

    def _suits(self, play: Play) -> bool:
        """Whether a play is of the kind and the level, and worth finding."""
        level, old = self._level, play.source
        twists_old = bool(old and Counter(old.faces) - Counter(play.laid.faces))
        may_twist = self._name != "easy" or (self._kind == "twist" and twists_old)
        if len(play.twists) > (level.twists if may_twist else 0):
            return False
        doubles = sum(len(face) == 2 for face in play.added)
        if old is None:
            return doubles == 1
        of_its_kind = {
            "take": not play.twists and not doubles,
            "twist": twists_old and not doubles,
            "double": doubles > 0,
        }
        # These ask for more than the word, so it may be a step easier to see.
        eased = self._kind in ("double", "safe")
        return (
            of_its_kind.get(self._kind, True)
            and not _only_an_ending(old.word, play.word)
            and level.moved.start - eased <= self._moved(play) < level.moved.stop
        )

    def _moved(self, play: Play) -> int:
        """How many of the old beans are outside the longest run that keeps its order."""
        assert play.source is not None
        kind_of, new = self._engine.bean_set.kind, play.laid.faces
        kept = [0] * (len(new) + 1)
        for old_face in play.source.faces:
            before = kept[:]
            for place, face in enumerate(new):
                same = kind_of(face) == kind_of(old_face)
                kept[place + 1] = max(before[place] + same, before[place + 1], kept[place])
        return len(play.source) - kept[-1]

    def _cut(self, table: Position, play: Play) -> Position | None:
        """The play's own word and beans, and then others of the table that do not spoil it."""
        level, final = self._level, self._kind == "final"
        spare = list(dict.fromkeys(self._mixed(play.pool_left())))
        cut = self._core(table, play, spare)
        if cut is None:
            return None
        for word in self._mixed(table.words if play.source else ()):
            more = cut._replace(words=(*cut.words, word))
            wanted = final or len(cut.words) < level.words
            if wanted and word not in cut.words and self._stands_alone(more, play):
                cut = more
        beans = max(level.pool, len(play.added) + 1)
        for face in spare:
            more = cut._replace(pool=(*cut.pool, face))
            if len(cut.pool) < beans and face not in cut.pool and self._stands_alone(more, play):
                cut = more
        words = self._close_game(cut, play) if final else cut.words
        if len(cut.pool) < beans or (play.source and len(words) < level.words):
            return None
        return cut._replace(pool=tuple(self._mixed(cut.pool)), words=tuple(self._mixed(words)))

    def _core(self, table: Position, play: Play, spare: list[str]) -> Position | None:
        """The least table for the play. Two kinds need a bean more, for a play that misleads."""
        words = (TableWord(play.source, 1),) if play.source else ()
        face_down = 0 if self._kind == "final" else table.face_down
        core = Position(("you", "them"), play.added, words, (0, 0), face_down)
        if self._kind == "safe" and not play.source:
            # With single beans for its double, the word has a second way to be laid.
            singles = tuple("".join(face for face in play.laid.faces if len(face) == 2))
            if Counter(singles) - Counter(play.pool_left()):
                return None
            core = core._replace(pool=core.pool + singles)
        elif not self._stands_alone(core, play):
            return None
        if self._kind not in ("safe", "final"):
            return core
        for more in ((), *zip(spare)):
            cut = core._replace(pool=core.pool + more)
            if self._misleads(cut, play) and self._stands_alone(cut, play):
                return cut
        return None

    def _misleads(self, table: Position, answer: Play) -> bool:
        least = answer.swing if self._kind == "safe" else answer.beans
        return any(
            play.swing >= least and self._known(play) for play in self._others(table, answer)
        )

    def _close_game(self, table: Position, answer: Play) -> tuple[TableWord, ...]:
        """Words for both sides, such that the answer wins, and all other plays lose."""
        taken, *others = table.words
        for more in (self._level.words, self._level.words - 1):
            for rest in combinations(others, more):
                close = table._replace(words=(taken, *rest))
                ahead = lead(close.scores, SOLVER)
                if not (-answer.swing < ahead < 0 and close.scores[SOLVER]):
                    continue
                if all(ahead + play.swing < 0 for play in self._others(close, answer)):
                    return close.words
        return ()

    def _others(self, table: Position, answer: Play) -> list[Play]:
        every = common_plays(self._engine, table, SOLVER)
        return [play for play in every if move_of(play) != move_of(answer)]

    def _stands_alone(self, table: Position, answer: Play) -> bool:
        engine = self._engine
        if table.face_down and takes_back(engine, table, answer):
            return False
        others = self._others(table, answer)
        if any(is_grim(play.word) for play in others):
            return False  # It could be a child's answer, or be named as a threat.
        if self._kind == "safe":
            as_big = (play for play in others if play.swing >= answer.swing)
            return all(any(map(self._known, takes_back(engine, table, play))) for play in as_big)
        return all(
            play.swing <= answer.swing - MARGIN and play.beans <= answer.beans for play in others
        )

    def _known(self, play: Play) -> bool:
        lexicon = self._engine.lexicon
        return lexicon.familiarity[lexicon.find(play.word) or 0] >= self._level.familiarity


def _only_an_ending(old: str, new: str) -> bool:
    stems = (old, old.removesuffix("e"), old + old[-1])
    return any(new == stem + ending for stem in stems for ending in _DULL_ENDINGS)
