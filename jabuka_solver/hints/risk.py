"""Safe hints: what an opponent could do to a play straight away."""

import heapq
from collections.abc import Iterable, Iterator
from typing import Any

from ..rules.notation import Pool
from ..rules.play import Play
from .engine import Table
from .filters import Past
from .results import Plays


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


class Thief:
    """An opponent with a vocabulary and some blanks."""

    def __init__(self, table: Table, vocab: str, blanks: int, past: Past | None = None) -> None:
        self._table, self._search = table, table.search(vocab)
        self._blanks, self._past = blanks, past or {}

    def risk(self, play: Play) -> Risk:
        pool = Pool(play._pool_left(), self._blanks)
        # In a game, a word never goes back to a spelling that it has had.
        past = (
            [play.source.word, *self._past.get((play.action, play.source), ())]
            if play.source
            else []
        )
        found = self._table.find(self._search, "take", play.laid, pool, past=past)
        takes = Plays([found], self._table.lexicon)
        return Risk(play, len(takes), takes[0] if takes else None)

    def safest(self, plays: Iterable[Play]) -> Iterator[Risk]:
        """Plays, given by falling swing, in the order of their net swing.

        The net is never above the swing, so the first few are known without weighing the rest.
        """
        weighed: list[tuple[int, int, Risk]] = []
        for place, play in enumerate(plays):
            while weighed and -weighed[0][0] >= play.swing:
                yield heapq.heappop(weighed)[2]
            ways = map(self.risk, play._every_way())
            best = max(ways, key=lambda risk: (risk.net, -risk.takes, -len(risk.play.twists)))
            heapq.heappush(weighed, (-best.net, place, best))
        while weighed:
            yield heapq.heappop(weighed)[2]
