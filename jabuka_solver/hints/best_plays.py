"""The best few plays, without a search for the rest."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from ..index.fast.search import FastSearch
from ..lexicon.lexicon import Lexicon
from ..rules.laying import BeansAtHand
from ..rules.notation import Pool
from ..rules.play import Play
from .queries import Sought
from .ranking import Ranking

_FEW_PLAYS = 200  # Any more are found sooner by a search for all.


class LazyRanking:
    """Stands in for a `Ranking`, which is made only when more than the best plays are read."""

    def __init__(
        self,
        search: FastSearch,
        sought: Sequence[Sought],
        pool: Pool,
        tally: list[int],
        lexicon: Lexicon,
    ) -> None:
        """There is at least one target. `tally` is the pool's."""
        self._search, self._sought, self._lexicon = search, sought, lexicon
        self._pool, self._tally = pool, tally
        self._ranking: Ranking | None = None
        self._best: tuple[int, list[Play]] = 0, []  # how many were asked for, and those found

    def best(self, count: int) -> list[Play] | None:
        asked, best = self._best
        if count > asked:
            if self._ranking is not None or count > _FEW_PLAYS:
                return None
            asked = max(count, 2 * asked)  # or else reading on would search again and again
            _, best = self._best = asked, self._search_best(asked)
        return best[:count]

    @property
    def total(self) -> int:
        return self._every_play().total

    def count_ranks(self) -> int:
        return self._every_play().count_ranks()

    def size(self, rank: int) -> int:
        return self._every_play().size(rank)

    def plays(self, rank: int, *wanted: int) -> Iterable[Play]:
        return self._every_play().plays(rank, *wanted)

    def _every_play(self) -> Ranking:
        if self._ranking is None:
            found = [each.found_by(self._search, self._pool, self._tally) for each in self._sought]
            self._ranking = Ranking(found, self._lexicon)
        return self._ranking

    def _search_best(self, count: int) -> list[Play]:
        sought, lexicon = sorted(self._sought, key=attrgetter("order")), self._lexicon
        packed = b"".join([each.packed for each in sought])
        best = self._search.best_plays(self._tally, self._pool.blanks, packed, count)
        at_hand: dict[int, BeansAtHand] = {}
        plays = []
        for target, word_id, beans, blanks in best:
            if target not in at_hand:
                at_hand[target] = sought[target].at_hand(self._pool)
            word, vocab = lexicon.word(word_id), lexicon.vocab(word_id)
            plays.append(Play(at_hand[target], word, beans, blanks, vocab))
        return plays
