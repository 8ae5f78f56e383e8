"""Safe hints: what an opponent could do to a play straight away."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import Any, NamedTuple

from .. import limits
from ..errors import LimitError
from ..rules.notation import Pool
from ..rules.play import Play
from ..rules.position import Position, Target, unseen_blanks
from .engine import Engine
from .results import Plays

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


class Thief:
    """An opponent with a vocabulary and some blanks. `targets` tell the words' past spellings.

    With None for `blanks`, it holds the dealt ones that a play's own pool and word do not show.
    """

    def __init__(
        self, engine: Engine, vocab: str, blanks: int | None, targets: Iterable[Target] = ()
    ) -> None:
        self.engine, self.vocab, self.blanks = engine, vocab, blanks
        self._pasts = {(target.action, target.laid): target.past for target in targets}

    def target(self, play: Play) -> Target:
        """A play's new word, to be taken. It never goes back to a spelling that it has had."""
        past = self._pasts.get((play.action, play.source), frozenset())
        return Target("take", play.laid, past | {play.source.word} if play.source else past)

    def pool_after(self, play: Play) -> Pool:
        """What a take of a play's new word may add."""
        if (blanks := self.blanks) is None:
            words = filter(None, [play.source])
            blanks = unseen_blanks(play.pool.blanks, words, self.engine.bean_set)
        return Pool(play.pool_left(), blanks)

    def risk(self, play: Play) -> Risk:
        takes = self._takes(play, self.vocab)
        return Risk(play, len(takes), next(iter(takes), None))

    def is_safe(self, play: Play) -> bool:
        """Whether no legal word at all takes it now, whatever this opponent knows."""
        return not self._takes(play, self.engine.judge_vocab)

    def _takes(self, play: Play, vocab: str) -> Plays:
        engine, pool = self.engine, self.pool_after(play)
        return engine.ranked([engine.find(engine.search(vocab), self.target(play), pool)])

    def safest(self, plays: Iterable[Play]) -> Iterator[Risk]:
        """Plays, given by falling swing, in the order of their net swing.

        The net is never above the swing, so the first few are known without weighing the rest.
        """
        waiting: list[_Weighed] = []
        rest, ahead, unsettled = iter(plays), deque[Play](), 0
        for place in count():
            if (play := ahead.popleft() if ahead else next(rest, None)) is None:
                break
            while waiting and waiting[0].risk.net >= play.swing:
                yield heapq.heappop(waiting).risk
                unsettled = 0
            if unsettled >= _PATIENCE:
                _read_rivals(rest, ahead, waiting[0].risk.net)
            unsettled += len(play.pool.faces)
            ways = map(self.risk, play.every_way())
            best = max(ways, key=lambda risk: (risk.net, -risk.takes, -len(risk.play.twists)))
            heapq.heappush(waiting, _Weighed(-best.net, place, best))
        while waiting:
            yield heapq.heappop(waiting).risk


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
    risk: Risk
