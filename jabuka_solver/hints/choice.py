"""Of very many plays, a few to show beside the advice: the easy ones and the biggest."""

from collections.abc import Iterable
from itertools import islice

from ..rules.notation import Pool
from ..rules.play import Play
from ..rules.position import MAKE, Position, Target
from .engine import Engine
from .filters import EVERY_PLAY, Filters
from .ranking import Ranking
from .reach import Reach
from .results import Plays

# What `near` and the API's `easy` mean where no reach is given.
EASY = Reach("easy", "common", make_letters=6, add=2)

# Laying a play out costs time, so only so many are weighed.
_WEIGHED_ON_A_WORD = 48
_WEIGHED_MAKES = 32

_KEPT_WHOLE = 1.5


class Hints:
    """A side's plays, and choices from them, which hold only words that hints may bring up.

    An easy play needs no blank, and is within `reach`, or else within `EASY`.
    """

    def __init__(
        self,
        engine: Engine,
        position: Position,
        side: int,
        filters: Filters = EVERY_PLAY,
        reach: Reach | None = None,
    ) -> None:
        self.engine, self.position, self.side, self.filters = engine, position, side, filters
        self.plays = engine.plays(position, side, filters)
        self._reach = (reach or EASY).narrowed(engine.judge_vocab, filters)
        self._easiest: dict[Target, Play | None] | None = None

    def biggest(self, count: int) -> list[Play]:
        return list(islice((p for p in self.plays if self.engine.volunteers(p.word)), count))

    @property
    def easiest(self) -> dict[Target, Play | None]:
        """The easiest play on each laid word."""
        # In Python 3.11, a `cached_property` would make every other thread's hints wait for this.
        if self._easiest is None:
            self._easiest = {
                target: easiest_of(Plays(self._easy(target))[:_WEIGHED_ON_A_WORD])
                for target in self.position.targets(self.side)
                if target.laid and target.action in self._reach.actions
            }
        return self._easiest

    def easy_on_words(self) -> list[Play]:
        return sorted(filter(None, self.easiest.values()), key=lambda play: -play.swing)

    def easy_makes(self, count: int) -> list[Play]:
        if "make" not in self._reach.actions:
            return []
        makes = self._easy(MAKE)
        # The longest quarter is sampled across the alphabet, so that they are not all alike.
        longest = makes.total // 4 + _WEIGHED_MAKES
        step = -(-longest // _WEIGHED_MAKES)
        sample = makes.plays_at(range(0, min(longest, makes.total), step))
        # Steps of the golden ratio scatter them, or else equally easy ones would all begin with a.
        scattered = sorted(range(len(sample)), key=lambda place: place * 0.618 % 1)
        easiest = sorted((sample[place] for place in scattered), key=ease, reverse=True)
        return sorted(easiest[:count], key=lambda play: -play.swing)

    def _easy(self, target: Target) -> Ranking:
        engine, reach, pool = self.engine, self._reach, Pool(self.position.pool)
        search = engine.volunteering(reach.vocab)
        if pattern := self.filters.pattern:
            volunteered = engine.vocabulary(reach.vocab).volunteered
            search = engine.searches.over(volunteered & engine.matching(pattern))
        filters = reach.filters(target.action, engine.rules.min_length)
        return Ranking([engine.find(search, target, pool, filters)], engine.lexicon)


def ease(play: Play) -> float:
    """Swing, less the trouble: twists cost time, and an old word kept whole is seen at once."""
    return _untwisted_ease(play) - 1.5 * len(play.twists)


def _untwisted_ease(play: Play) -> float:
    kept_whole = play.source is not None and play.source.word in play.word
    return most_ease(play.swing) if kept_whole else play.swing


def most_ease(swing: int) -> float:
    """What no play of this swing can pass."""
    return swing + _KEPT_WHOLE


def easiest_of(plays: Iterable[Play], best: Play | None = None) -> Play | None:
    """The first with the most ease, unless `best` has as much. Few need to be laid out."""
    to_beat = ease(best) if best else float("-inf")
    for play in plays:
        if _untwisted_ease(play) > to_beat and ease(play) > to_beat:
            best, to_beat = play, ease(play)
    return best
