"""Safe hints: what an opponent could do to a play straight away."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import Any, NamedTuple

from .. import limits
from ..errors import LimitError
from ..hints.engine import Engine
from ..hints.reach import Reach
from ..rules.play import Play
from ..rules.position import Position, TableWord, unseen_blanks
from .open_plays import OpenPlays
from .thief import Takes, Thief, old_word

# The work that may settle nothing, before the plays left are counted. Weighing a play takes time
# for each bean of the pool, so this is 30,000 plays on a full table, or 4,000 on the largest.
_PATIENCE = 4_000_000


class Risk:
    """A play, how many words could take it straight back, and the worst of them."""

    __slots__ = ("play", "takes", "worst")

    def __init__(self, play: Play, takes: int, worst: Play | None) -> None:
        self.play, self.takes, self.worst = play, takes, worst

    @property
    def net(self) -> int:
        """The play's swing, less the swing of the worst take."""
        return self.play.swing - (self.worst.swing if self.worst else 0)

    def to_dict(self) -> dict[str, Any]:
        """The play and its risk, as they stand in JSON output."""
        return self.play.to_dict() | {
            "risk": self.takes,
            "worst": str(self.worst.laid) if self.worst else None,
            "worst_swing": self.worst.swing if self.worst else None,
            "net": self.net,
        }

    def __repr__(self) -> str:
        return f"<Risk of {self.play}: {self.takes} takes, net {self.net:+}>"


class Risks:
    """The risks of one side's plays, against opponents with a reach.

    With no position, only a play's own pool and word are known. By default the opponents then hold
    the dealt blanks that those do not show.
    """

    def __init__(
        self,
        engine: Engine,
        reach: Reach,
        position: Position | None = None,
        side: int = 0,
        their_blanks: int | None = None,
    ) -> None:
        self.reach = reach
        self._engine, self._position, self._side = engine, position, side
        if their_blanks is None and position is not None:
            their_blanks = position.their_blanks(side)
        self._their_blanks = their_blanks

    def of(self, play: Play) -> Risk:
        if self._position is not None and not self._position.face_down:
            return Risk(play, 0, None)  # The play ends the game.
        takes = self._takes(play)
        return Risk(play, takes.count_words(), takes.worst())

    def _takes(self, play: Play) -> Takes:
        engine, position, blanks = self._engine, self._position, self._their_blanks
        old = None if position is None else old_word(position, self._side, play)
        if play.source and not old:
            old = TableWord(play.source, 0)
        if blanks is None:
            blanks = unseen_blanks(play.pool.blanks, [old.laid] if old else [], engine.bean_set)
        thief = Thief(OpenPlays(engine, engine.nodes(self.reach.vocab)), self.reach, blanks)
        return thief.takes_back(play, old)

    def safest(self, plays: Iterable[Play]) -> Iterator[Risk]:
        """Plays, given by falling swing, in the order of their net swing, or with winners first."""
        if self._position is not None and not self._position.face_down:
            return map(self.of, winners_first(plays, self._position, self._side))
        return self._by_net(plays)

    def _by_net(self, plays: Iterable[Play]) -> Iterator[Risk]:
        """The net is never above the swing, so the first few are known before the rest."""
        waiting: list[_Weighed] = []
        rest, ahead, unsettled = iter(plays), deque[Play](), 0
        for place in count():
            if (play := ahead.popleft() if ahead else next(rest, None)) is None:
                break
            while waiting and -waiting[0].negated_net >= play.swing:
                yield self._least_risk(heapq.heappop(waiting).ways)
                unsettled = 0
            if unsettled >= _PATIENCE:
                _read_rivals(rest, ahead, -waiting[0].negated_net)
            unsettled += len(play.pool.faces)
            nets = [(self._net(way), way) for way in play.every_way()]
            best = max(net for net, _ in nets)
            heapq.heappush(waiting, _Weighed(-best, place, [w for net, w in nets if net == best]))
        while waiting:
            yield self._least_risk(heapq.heappop(waiting).ways)

    def _net(self, play: Play) -> int:
        """Counting the takes costs far more, so that waits until a play's turn has come."""
        worst = self._takes(play).worst()
        return play.swing - (worst.swing if worst else 0)

    def _least_risk(self, ways: list[Play]) -> Risk:
        return min(map(self.of, ways), key=lambda risk: (risk.takes, len(risk.play.twists)))


def _read_rivals(rest: Iterator[Play], ahead: deque[Play], net: int) -> None:
    """Read ahead the plays that might yet beat a net swing, and refuse if they are too many."""
    while (not ahead or ahead[-1].swing > net) and (play := next(rest, None)) is not None:
        ahead.append(play)
        if len(ahead) > limits.SAFE_SORT_PLAYS:
            raise LimitError(
                f"the sort by safety is past the limit of {limits.SAFE_SORT_PLAYS:,} plays left "
                f"to weigh, after thousands that can be taken back. Give fewer beans "
                "or words, or use --advise."
            )


def winners_first(plays: Iterable[Play], position: Position, side: int) -> Iterator[Play]:
    """After the final flip, no take follows. Of plays by falling swing, those that win lead."""
    scores, rest, others = position.scores, iter(plays), []
    behind = max(scores) - scores[side]
    for play in rest:
        if position.wins(side, play):
            yield play
            continue
        others.append(play)
        if play.swing <= behind:  # No later play can win.
            break
    yield from chain(others, rest)


class _Weighed(NamedTuple):
    """It sorts by the best net swing, and then by the order of the plays."""

    negated_net: int
    place: int
    ways: list[Play]  # to lay the play, each with that net
