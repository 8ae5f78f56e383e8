"""Robots: a strategy, a vocabulary and a reaction time."""

import functools
import random
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from ..analysis.risk import Risk, Thief
from ..index.index import Targets
from ..position import read_filters
from ..results import Plays
from ..rules.notation import LaidWord
from ..rules.play import Play
from ..table import Table
from .position import Position


class Turn:
    """What a strategy is shown: the open table, and the plays that its robot knows."""

    def __init__(
        self, table: Table, position: Position, side: int, vocab: str, rng: random.Random
    ) -> None:
        self.position, self.side, self.random = position, side, rng
        self._table, self._vocab, self._view = table, vocab, position._view(side)

    def plays(
        self,
        *,
        blanks: int | None = None,
        action: str | None = None,
        max_length: int | None = None,
        add: int | None = None,
    ) -> Plays:
        """The legal plays, best first, that spend at most so many blanks."""
        view, table = self._view, self._table
        if blanks is not None and blanks < view.pool.blanks:
            view = view._replace(pool=view.pool._unchecked(view.pool.faces, max(0, blanks)))
        filters = read_filters(action, max_length, add)
        return Plays(view.find(table, table.search(self._vocab), filters), table.lexicon)

    def risk(self, play: Play) -> Risk:
        """How the opponent with the most blanks could take a play straight back."""
        blanks = max(n for side, n in enumerate(self.position.blanks) if side != self.side)
        return Thief(self._table, self._vocab, blanks, self._view.past).risk(play)

    def _exposure(self, laid: LaidWord) -> tuple[int, int, int]:
        """The words that could take a laid word with 0, 1 and 2 added beans of any kind."""
        return _exposure(self._table, self._vocab, laid)


@functools.lru_cache(maxsize=50_000)
def _exposure(table: Table, vocab: str, laid: LaidWord) -> tuple[int, int, int]:
    kinds = "".join(chr(table.bean_set.kind(face)) for face in laid.lettered)
    barred = [[word_id] for word_id in table.barred("take", laid.word) or [-1]]
    targets = Targets([kinds], [len(laid.blanks)], barred, table.rules.min_length, 2)
    found = table.search(vocab).exposures(targets)
    return found.takes_0[0], found.takes_1[0], found.takes_2[0]


Strategy = Callable[[Turn], Play | None]


class Robot(NamedTuple):
    """A strategy returns a play, or None to agree to a flip. `reaction` is its mean, in seconds."""

    name: str
    strategy: Strategy
    vocab: str = "standard"
    reaction: float = 12.0


def beginner(turn: Turn) -> Play | None:
    """Sees only short makes and one added bean, forgets its blanks, and misses half of it all."""
    plays = turn.plays(blanks=0, max_length=4, add=1)
    if not plays or turn.random.random() < 0.5:
        return None
    return plays[int(turn.random.random() * len(plays))]


def casual(turn: Turn) -> Play | None:
    """Plays the best of the short words that add at most two beans."""
    return next(iter(turn.plays(blanks=0, max_length=7, add=2)), None)


def greedy(turn: Turn) -> Play | None:
    """Plays the largest swing."""
    return next(iter(turn.plays()), None)


class Expert(NamedTuple):
    """Values a word by the beans that its owner can expect to keep.

    It keeps its blanks until they pay, and agrees to a flip when every play would give away more
    than it gains. The weights were tuned on seed 1 of `jabuka simulate`.
    """

    blank: float = 4.0  # what a blank in hand is worth, in beans, while many flips remain
    reply: float = 0.8  # the share of a take that is open now which the opponent will get
    one_away: float = 0.1  # how much each take that lacks one bean loosens a word
    two_away: float = 0.02
    weighed: int = 12  # plays for each number of blanks

    def __call__(self, turn: Turn) -> Play | None:
        position, side = turn.position, turn.side
        if not position.face_down:
            # The next play ends the game, so only a winning one is worth making.
            return next((p for p in islice(turn.plays(), 50) if position.wins(side, p)), None)
        flips = min(1.0, position.face_down / 20)

        def kept(laid: LaidWord) -> float:
            none, one, two = turn._exposure(laid)
            return len(laid) / (1 + none + flips * (self.one_away * one + self.two_away * two))

        best, best_value = None, 0.0
        for blanks in range(min(2, position.blanks[side]) + 1):
            for play in turn.plays(blanks=blanks)[: self.weighed]:
                gain = -self.blank * flips * play.blanks
                if play.source:
                    gain += kept(play.source) * (1 if play.action == "take" else -1)
                if play.blanks < blanks or gain + play.beans <= best_value:
                    continue
                for way in play._every_way():
                    if (value := gain + kept(way.laid)) > best_value:
                        if worst := turn.risk(way).worst:
                            value -= self.reply * (kept(way.laid) + kept(worst.laid))
                        if value > best_value:
                            best, best_value = way, value
        return best


ROBOTS = {
    robot.name: robot
    for robot in (
        Robot("beginner", beginner, "common", 40.0),
        Robot("casual", casual, "common", 25.0),
        Robot("greedy", greedy),
        Robot("expert", Expert()),
    )
}
