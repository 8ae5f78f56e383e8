"""The best few plays, without a search for the rest."""

from collections.abc import Iterable, Sequence

from ..index.fast.search import FastSearch, RankedQuery
from ..lexicon.lexicon import Lexicon
from ..rules.play import Play, swing
from .ranking import Ranking, Sought, action_and_source

_FEW_PLAYS = 200  # Any more are found sooner by a search for all.


class LazyRanking:
    """Stands in for a `Ranking`, which is made only when more than the best plays are read."""

    def __init__(self, search: FastSearch, sought: Sequence[Sought], lexicon: Lexicon) -> None:
        """There is at least one target, and all share one pool."""
        self._search, self._sought, self._lexicon = search, sought, lexicon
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
            found = [each.found_by(self._search) for each in self._sought]
            self._ranking = Ranking(found, self._lexicon)
        return self._ranking

    def _search_best(self, count: int) -> list[Play]:
        sought, lexicon, targets = sorted(self._sought, key=action_and_source), self._lexicon, []
        for each in sought:
            bonus = swing(each.at_hand.action, 0, len(each.at_hand.source or ()))
            targets.append(RankedQuery(each.query, bonus, each.most_beans))
        pool, bean_set = sought[0].at_hand.pool, sought[0].at_hand.bean_set
        best = self._search.best_plays(bean_set.tally(pool.faces), pool.blanks, targets, count)
        return [
            Play(sought[target].at_hand, lexicon.word(word), beans, blanks, lexicon.vocab(word))
            for target, word, beans, blanks in best
        ]
