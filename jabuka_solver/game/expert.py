"""The expert, which values a word by the beans that its owner can expect to keep."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..rules.notation import LaidWord
from ..rules.play import Play
from .turn import Turn

_WEIGHED = 12  # plays for each number of blanks
_FINALISTS = 6
_TAKES_IN_A_ROW = 3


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
        position, side = turn.position, turn.side
        if not position.face_down:
            # The next play ends the game, so only a winning one is worth making.
            return next((p for p in islice(turn.plays(), 50) if position.wins(side, p)), None)
        plays = sorted(self._valued(turn), key=lambda pair: -pair[0])[:_FINALISTS]
        if len(plays) > 1:
            plays = [(gain + self.threat * self._open_takes(turn, p), p) for gain, p in plays]
        return max(plays, key=lambda pair: pair[0])[1] if plays else None

    def _valued(self, turn: Turn) -> Iterator[tuple[float, Play]]:
        """The plays that are worth making, each laid in its best way, with what they gain."""
        for blanks in range(min(2, turn.position.blanks[turn.side]) + 1):
            for play in turn.plays(blanks=blanks)[:_WEIGHED]:
                if play.blanks < blanks:
                    continue  # It has been weighed already.
                gain = -self.blank * _flips_left(turn) * blanks
                if play.source:
                    gain += self._kept(turn, play.source) * (1 if play.action == "take" else -1)
                ways = [(self._held(turn, way, _TAKES_IN_A_ROW), way) for way in play._every_way()]
                held, way = max(ways, key=lambda pair: pair[0])
                if gain + held > self.least:
                    yield gain + held, way

    def _kept(self, turn: Turn, laid: LaidWord) -> float:
        """A word's beans, less for each word that a flip could let take it."""
        none, one, two = turn._exposure(laid)
        return len(laid) / (
            1 + none + _flips_left(turn) * (self.one_away * one + self.two_away * two)
        )

    def _held(self, turn: Turn, play: Play, takes: int, mine: bool = True) -> float:
        """What a new word is worth to its owner, once the sides have taken it in turn."""
        kept = self._kept(turn, play.laid)
        worst = (turn.risk(play) if mine else turn._own_take(play)).worst if takes else None
        if worst is None:
            return kept
        return (1 - self.reply) * kept - self.reply * self._held(turn, worst, takes - 1, not mine)

    def _open_takes(self, turn: Turn, play: Play) -> int:
        """After a play, its own best take of an older word, less the strongest opponent's."""
        scores = turn.position.scores
        rival = max((s for s in range(len(scores)) if s != turn.side), key=scores.__getitem__)

        def best(side: int) -> int:
            swings = turn._after(play, side)._swings.items()
            takes = (n for (action, old), n in swings if action == "take" and old != play.laid)
            return max(takes, default=0)

        return best(turn.side) - best(rival)


def _flips_left(turn: Turn) -> float:
    """From 1 while many beans are face down, to 0 at the final flip."""
    return min(1.0, turn.position.face_down / 20)
