"""A useful choice among very many plays: ones that a player can see and grab in a race."""

from typing import NamedTuple

from ..rules.notation import LaidWord, Pool
from ..rules.play import Play
from .engine import Table
from .filters import Filters, View
from .results import Plays

EASY_ADDED = 2
SHORT_MAKE = 6
SAMPLE = 48  # Laying a play out costs time, so only so many are weighed.
_MAKES = 32


class Choice(NamedTuple):
    easy: list[Play]  # at most one for each laid word, best first
    no_easy: list[LaidWord]
    makes: list[Play]


def choose(table: Table, view: View, filters: Filters, makes: int = 8) -> Choice:
    """Common words that need no blank: one on each laid word, and some short makes."""
    view = view._replace(pool=Pool(view.pool.faces))
    search, choice = table.search("common"), Choice([], [], [])

    on_words = easy_filters(table, filters, "take")._replace(
        actions=set(filters.actions) - {"make"}
    )
    for found in view.find(table, search, on_words):
        if plays := Plays([found], table.lexicon)[:SAMPLE]:
            choice.easy.append(max(plays, key=ease))
        elif found.layer.source:
            choice.no_easy.append(found.layer.source)
    choice.easy.sort(key=lambda play: -play.swing)

    if "make" in filters.actions:
        longest = easy_filters(table, filters, "make").longest
        short = Plays([table.find(search, "make", None, view.pool, longest)], table.lexicon)
        # The longest of them, sampled across the alphabet so that they are not all alike.
        longest_few = len(short) // 4 + _MAKES
        sample = short[: longest_few : -(-longest_few // _MAKES)]
        scattered = sorted(enumerate(sample), key=lambda item: item[0] * 0.618 % 1)
        choice.makes.extend(sorted((play for _, play in scattered), key=ease, reverse=True)[:makes])
    return choice


def easy_filters(table: Table, filters: Filters, action: str) -> Filters:
    """The user's filters, narrowed to the easy plays of an action."""
    if action == "make":
        return filters._replace(
            longest=min(filters.longest, max(SHORT_MAKE, table.rules.min_length))
        )
    return filters._replace(add=EASY_ADDED if filters.add is None else min(filters.add, EASY_ADDED))


def ease(play: Play) -> float:
    """Swing, less the trouble: twists cost time, and an old word kept whole is seen at once."""
    whole = play.source is not None and play.source.word in play.word
    return play.swing - 1.5 * len(play.twists) + 1.5 * whole
