"""The expert, which values a word by the beans that its owner can expect to keep."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from ..analysis.stealable import Stealable, StealableRow
from ..hints.engine import Engine
from ..hints.risk import Thief
from ..hints.swings import best_swings
from ..rules.notation import LaidWord
from ..rules.play import Play
from ..solver import engine_of
from .turn import Turn

_WEIGHED = 12  # plays for each number of blanks
_FINALISTS = 6
_TAKES_IN_A_ROW = 3


class _Valued(NamedTuple):
    value: float  # in beans
    play: Play


_VALUE = attrgetter("value")


@dataclass(frozen=True)
class Expert:
    """Its weights were tuned against the greedy robot, on seed 1 of `jabuka simulate`."""

    blank: float = 2.0  # what a blank in hand is worth, in beans, while many flips remain
    reply: float = 0.85  # the chance that a take which is open now will be made
    one_away: float = 1.0  # how much each take that lacks one bean loosens a word
    two_away: float = 0.25
    threat: float = 0.2  # the weight of the takes that a play leaves open on other words
    least: float = -1.0  # below this gain, it would rather agree to a flip

    def __call__(self, turn: Turn) -> Play | None:
        if not turn.position.face_down:
            # The next play ends the game, so only a winning one is worth making.
            best_few = islice(turn.plays(), 50)
            return next((play for play in best_few if turn.position.wins(turn.side, play)), None)
        finalists = sorted(self._worth_making(turn), key=_VALUE, reverse=True)[:_FINALISTS]
        if len(finalists) > 1:
            finalists = [
                _Valued(gain + self.threat * _open_takes(turn, play), play)
                for gain, play in finalists
            ]
        return max(finalists, key=_VALUE).play if finalists else None

    def _worth_making(self, turn: Turn) -> Iterator[_Valued]:
        """Plays, each laid in its best way, with what they gain."""
        for blanks in range(min(2, turn.position.blanks[turn.side]) + 1):
            for play in turn.plays(blanks=blanks)[:_WEIGHED]:
                if play.blanks < blanks:
                    continue  # It has been weighed already.
                gain = -self.blank * _flips_left(turn) * blanks
                if play.source:
                    kept = self._kept(turn, play.source)
                    gain += kept if play.action == "take" else -kept
                ways = (_Valued(self._held(turn, way), way) for way in play.every_way())
                held, way = max(ways, key=_VALUE)
                if gain + held > self.least:
                    yield _Valued(gain + held, way)

    def _kept(self, turn: Turn, laid: LaidWord) -> float:
        """A word's beans, less for each word that a flip could let take it."""
        takes = _close_takes(engine_of(turn.solver), turn.vocab, laid)
        after_a_flip = self.one_away * takes.takes_1 + self.two_away * takes.takes_2
        return len(laid) / (1 + takes.takes_0 + _flips_left(turn) * after_a_flip)

    def _held(
        self, turn: Turn, play: Play, takes: int = _TAKES_IN_A_ROW, mine: bool = True
    ) -> float:
        """What a new word is worth to its owner, once the sides have taken it in turn."""
        kept = self._kept(turn, play.laid)
        if not takes:
            return kept
        if mine:
            worst = turn.risk(play).worst
        else:
            worst = Thief(engine_of(turn.solver), turn.vocab, blanks=0).risk(play).worst
        if worst is None:
            return kept
        return (1 - self.reply) * kept - self.reply * self._held(turn, worst, takes - 1, not mine)


def _open_takes(turn: Turn, play: Play) -> int:
    """After a play, its own best take of an older word, less the strongest opponent's."""
    scores, after = turn.position.scores, turn.position.after(turn.side, play)
    rival = max((side for side in range(len(scores)) if side != turn.side), key=scores.__getitem__)

    def best_take(side: int) -> int:
        older = [
            each for each in after.targets(side) if each.action == "take" and each.laid != play.laid
        ]
        swings = best_swings(engine_of(turn.solver), turn.vocab, older, after.pool_for(side))
        return max(swings.values(), default=0)

    return best_take(turn.side) - best_take(rival)


@functools.lru_cache(maxsize=50_000)
def _close_takes(engine: Engine, vocab: str, laid: LaidWord) -> StealableRow:
    return Stealable(engine, vocab, add=2).row(laid)


def _flips_left(turn: Turn) -> float:
    """From 1 while many beans are face down, to 0 at the final flip."""
    return min(1.0, turn.position.face_down / 20)
