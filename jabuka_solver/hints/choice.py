"""The choice of hints: of very many plays, the ones that a player can see and grab in a race.

The terminal and the page say only how much room they have.
"""

from functools import cached_property
from typing import NamedTuple

from ..rules.notation import LaidWord, Pool
from ..rules.play import Play
from ..rules.position import MAKE, Position, Target
from .engine import Engine
from .filters import EVERY_PLAY, Filters

EASY_VOCAB = "common"
_EASY_ADDED = 2
_SHORT_MAKE = 6  # letters

# Laying a play out costs time, so only so many are weighed.
_WEIGHED_ON_A_WORD = 48
_WEIGHED_MAKES = 32

FEW_BIGGEST = 3
_MANY_BIGGEST = 8
_GRABBABLE = 8  # If the best play adds no more beans than this, its rivals are worth showing.


class Choice(NamedTuple):
    """Plays to show. None is in two of the lists."""

    biggest: list[Play]
    on_words: list[Play]  # at most one easy play for each laid word, best first
    makes: list[Play]  # short ones


class Hints:
    """A side's plays, and choices from them. An easy play is a common word that needs no blank."""

    def __init__(
        self, engine: Engine, position: Position, side: int, filters: Filters = EVERY_PLAY
    ) -> None:
        self.engine, self.position, self.side, self.filters = engine, position, side, filters
        self.plays = engine.plays(position, side, filters)

    def biggest_first(self, *, biggest: int, makes: int) -> Choice:
        """The biggest plays, and then the easy ones that are not among them."""
        big = self._biggest[:biggest]
        short = [play for play in self._easy_makes if play not in big][:makes]
        short.sort(key=lambda play: (-play.swing, play.word))
        return Choice(big, [play for play in self._easy_on_words if play not in big], short)

    def easy_first(self, *, makes: int, biggest: int, on_words: int | None = None) -> Choice:
        """The easy plays, and then the biggest ones that are not among them."""
        easy = self._easy_on_words[:on_words]
        short = sorted(self._easy_makes[:makes], key=lambda play: -play.swing)
        big = [play for play in self.plays[:biggest] if play not in easy + short]
        return Choice(big, easy, short)

    def biggest_worth_showing(self) -> int:
        return len(self._biggest)

    def words_without_easy_play(self) -> list[LaidWord]:
        return [target.laid for target, play in self._easiest.items() if target.laid and not play]

    @cached_property
    def _biggest(self) -> list[Play]:
        biggest = self.plays[:_MANY_BIGGEST]
        if biggest and len(biggest[0].added) > _GRABBABLE:
            return biggest[:FEW_BIGGEST]
        return biggest

    @cached_property
    def _easiest(self) -> dict[Target, Play | None]:
        """The easiest play on each laid word."""
        engine, pool = self.engine, Pool(self.position.pool)
        search, easiest = engine.search(EASY_VOCAB), {}
        for target in self.position.targets(self.side):
            if target.laid and target.action in self.filters.actions:
                found = engine.find(
                    search, target, pool, easy_filters(engine, self.filters, target)
                )
                plays = engine.ranked([found])[:_WEIGHED_ON_A_WORD]
                easiest[target] = max(plays, key=ease, default=None)
        return easiest

    @cached_property
    def _easy_on_words(self) -> list[Play]:
        return sorted(filter(None, self._easiest.values()), key=lambda play: -play.swing)

    @cached_property
    def _easy_makes(self) -> list[Play]:
        """The easiest first."""
        if "make" not in self.filters.actions:
            return []
        engine, pool = self.engine, Pool(self.position.pool)
        filters = easy_filters(engine, self.filters, MAKE)
        makes = engine.ranked([engine.find(engine.search(EASY_VOCAB), MAKE, pool, filters)])
        # The longest quarter is sampled across the alphabet, so that they are not all alike.
        longest = len(makes) // 4 + _WEIGHED_MAKES
        sample = makes[: longest : -(-longest // _WEIGHED_MAKES)]
        # Steps of the golden ratio scatter them, or else equally easy ones would all begin with a.
        scattered = sorted(range(len(sample)), key=lambda place: place * 0.618 % 1)
        return sorted((sample[place] for place in scattered), key=ease, reverse=True)


def easy_filters(engine: Engine, filters: Filters, target: Target) -> Filters:
    """The user's filters, narrowed to the easy plays on a target."""
    if target.action == "make":
        short = max(_SHORT_MAKE, engine.rules.min_length)
        return filters._replace(max_length=min(filters.max_length, short))
    return filters._replace(
        add=_EASY_ADDED if filters.add is None else min(filters.add, _EASY_ADDED)
    )


def ease(play: Play) -> float:
    """Swing, less the trouble: twists cost time, and an old word kept whole is seen at once."""
    value = play.swing - 1.5 * len(play.twists)
    if play.source is not None and play.source.word in play.word:
        value += 1.5
    return value
