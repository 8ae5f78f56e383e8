"""What a robot sees when it looks at the table."""

import functools
import random

from ..hints.engine import Table
from ..hints.filters import Filters, read_filters
from ..hints.results import Plays
from ..hints.risk import Risk, Thief
from ..index.format import Query, Targets
from ..rules.notation import LaidWord, Pool
from ..rules.play import Play, swing
from ..rules.position import Position

_Source = tuple[str, LaidWord | None]


class Turn:
    """What a strategy is shown: the open table, and the plays that its robot knows."""

    def __init__(
        self, table: Table, position: Position, side: int, vocab: str, rng: random.Random
    ) -> None:
        self.position, self.side, self.random = position, side, rng
        self._table, self._vocab, self._view = table, vocab, position._view(side)
        self._search = table.search(vocab)

    def plays(
        self,
        *,
        blanks: int | None = None,
        action: str | None = None,
        max_length: int | None = None,
        add: int | None = None,
    ) -> Plays:
        """The legal plays, best first, that spend at most so many blanks."""
        filters = read_filters(action, max_length, add)
        pool = self._view.pool
        if blanks is not None and blanks < pool.blanks:
            pool = Pool._unchecked(pool.faces, max(0, blanks))
        return self._find(
            [source for source in self._swings if source[0] in filters.actions], pool, filters
        )

    def best(self) -> Play | None:
        """The first of `plays()`, found more quickly."""
        most = max(self._swings.values(), default=0)
        sources = [source for source, best in self._swings.items() if best == most]
        return next(iter(self._find(sources, self._view.pool, Filters())), None)

    @functools.cached_property
    def _swings(self) -> dict[_Source, int]:
        """The best swing on each word. Most words have no play, and one call shows which."""
        table, view, sources = self._table, self._view, self._view.sources()
        pool = table.query("make", None, view.pool)._replace(side_by_side=table.rules.ends_only)
        olds = [_alone(table, source, frozenset(view.past.get(source, ()))) for source in sources]
        return {
            (action, laid): swing(action, beans, len(laid or ()))
            for (action, laid), beans in zip(
                sources, self._search.most_beans(pool, olds), strict=True
            )
            if beans
        }

    def _find(self, sources: list[_Source], pool: Pool, filters: Filters) -> Plays:
        table, past = self._table, self._view.past
        found = []
        for action, laid in sources:
            barred = past.get((action, laid), ())
            plays = table.find(
                self._search, action, laid, pool, filters.longest, filters.add, barred
            )
            if pool.blanks == self._view.pool.blanks:  # Knowing the largest saves looking above it.
                most = self._swings[action, laid] - swing(action, 0, len(laid or ()))
                plays = plays._replace(most_beans=min(plays.most_beans, most))
            found.append(plays)
        return Plays(found, table.lexicon)

    def risk(self, play: Play) -> Risk:
        """How the opponent with the most blanks could take a play straight back."""
        blanks = max(n for side, n in enumerate(self.position.blanks) if side != self.side)
        return Thief(self._table, self._vocab, blanks, self._view.past).risk(play)

    def _after(self, play: Play, side: int) -> "Turn":
        """What a side would see once this robot had made a play."""
        old = self.position._old(self.side, play)
        position = self.position._after(self.side, play.laid, play.added, old)
        return Turn(self._table, position, side, self._vocab, self.random)

    def _own_take(self, reply: Play) -> Risk:
        return Thief(self._table, self._vocab, 0).risk(reply)

    def _exposure(self, laid: LaidWord) -> tuple[int, int, int]:
        """The words that could take a laid word with 0, 1 and 2 added beans of any kind."""
        return _exposure(self._table, self._vocab, laid)


@functools.lru_cache(maxsize=4096)
def _alone(table: Table, source: _Source, past: frozenset[str]) -> Query:
    """The query for a laid word and an empty pool, in a form that can be hashed."""
    query = table.query(*source, Pool(), past=past)
    return query._replace(have=(), need=tuple(query.need), barred=tuple(query.barred))


@functools.lru_cache(maxsize=50_000)
def _exposure(table: Table, vocab: str, laid: LaidWord) -> tuple[int, int, int]:
    kinds = "".join(chr(table.bean_set.kind(face)) for face in laid.lettered)
    barred = [[word_id] for word_id in table.barred("take", laid.word) or [-1]]
    targets = Targets([kinds], [len(laid.blanks)], barred, table.rules.min_length, 2)
    found = table.search(vocab).exposures(targets)
    return found.takes_0[0], found.takes_1[0], found.takes_2[0]
