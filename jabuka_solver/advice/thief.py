"""Who can take a word now. Tips, risks, reviews and puzzles all ask here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..hints.reach import Reach
from ..rules.notation import LaidWord, Pool
from ..rules.play import Play
from ..rules.position import MAKE, Position, TableWord, Target
from .open_plays import OpenPlays, PlaySet, Source


class Thief(NamedTuple):
    """A player with a reach and some blanks, who looks at another's word."""

    plays: OpenPlays
    reach: Reach
    blanks: int = 0

    def sets_taking(self, word: Source) -> list[PlaySet]:
        """The takes in bulk, for whoever weighs many plays. Any way to lay one counts."""
        if word.target.action != "take":
            word = word._replace(target=word.target._replace(action="take"))
        return list(self.plays.on(word, self.blanks, self.reach))

    def takes(self, word: TableWord, pool: Sequence[str]) -> "Takes":
        target = Target("take", word.laid, frozenset(word.past))
        source = Source(target, word.owner, len(word.laid), self.plays.engine.bean_set.tally(pool))
        return Takes(self.plays, self.sets_taking(source), Pool(pool, self.blanks))

    def takes_back(self, play: Play, old: TableWord | None) -> "Takes":
        """Of the word that a play lays, from the beans that it leaves. It was played on `old`."""
        return self.takes(new_word(play.laid, old), play.pool_left())


class Takes:
    """The takes of one word."""

    def __init__(self, plays: OpenPlays, sets: list[PlaySet], pool: Pool) -> None:
        self._plays, self._sets, self._pool = plays, sets, pool

    def worst(self) -> Play | None:
        """For the word's owner. It has the most beans, and then the fewest blanks."""
        largest = self._plays.largest(self._sets)
        return self._plays.to_play(*largest, self._pool) if largest else None

    def every_way(self) -> Iterator[Play]:
        for play_set in self._sets:
            for node in self._plays.legal(play_set, play_set.nodes):
                yield self._plays.to_play(play_set, node, self._pool)

    def count_words(self) -> int:
        return len(set().union(*map(self._plays.legal_takes, self._sets)))


def new_word(laid: LaidWord, old: TableWord | None) -> TableWord:
    """It never goes back to a spelling that it has had. Whose it is does not matter to a thief."""
    return TableWord(laid, 0, (*old.past, old.laid.word) if old else ())


def source_of(position: Position, side: int, play: Play) -> Source:
    pool = play.bean_set.tally(position.pool)
    if old := old_word(position, side, play):
        target = Target(play.action, old.laid, frozenset(old.past))
        return Source(target, old.owner, len(old.laid), pool)
    return Source(MAKE, None, 0, pool)


def old_word(position: Position, side: int, play: Play) -> TableWord | None:
    """Of words that are laid alike, the one which the referee would play on."""
    if play.source is None:
        return None
    return next(iter(position.words_to_play_on(side, play.action, play.word, play.source)), None)


def whose(position: Position, side: int, play: Play) -> str | None:
    """With several opponents, the name of the one whose word is taken."""
    if play.action != "take" or len(position.names) == 2:
        return None
    old = old_word(position, side, play)
    return position.names[old.owner] if old else None
