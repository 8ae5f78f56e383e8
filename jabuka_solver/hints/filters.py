"""A question for the solver, read and checked."""

from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from .. import limits
from ..errors import LimitError, one_of, whole_number
from ..index.format import Search
from ..rules.beans import BeanSet
from ..rules.notation import LaidWord, LaidWordsLike, Pool, PoolLike, to_laid_words, to_pool
from ..rules.play import ACTIONS
from .engine import Table
from .results import Found


class Filters(NamedTuple):
    """Which of a position's plays are wanted."""

    actions: Collection[str] = ACTIONS
    longest: int = limits.WORD_LETTERS
    add: int | None = None


# By action and laid word, the spellings that the word may not go back to.
Past = Mapping[tuple[str, Any], Collection[str]]


class View(NamedTuple):
    """A position as one side sees it."""

    pool: Pool
    theirs: list[LaidWord]
    mine: list[LaidWord]
    past: Past = MappingProxyType({})

    def sources(self) -> list[tuple[str, LaidWord | None]]:
        """Each action with the word that it is played on."""
        return [
            ("make", None),
            *(("take", laid) for laid in self.theirs),
            *(("extend", laid) for laid in self.mine),
        ]

    def find(self, table: Table, search: Search, filters: Filters) -> list[Found]:
        return [
            table.find(
                search,
                action,
                source,
                self.pool,
                filters.longest,
                filters.add,
                self.past.get((action, source), ()),
            )
            for action, source in self.sources()
            if action in filters.actions
        ]


def read_view(
    bean_set: BeanSet, beans: PoolLike, blanks: int, theirs: LaidWordsLike, mine: LaidWordsLike
) -> View:
    pool = to_pool(beans, bean_set, blanks)
    view = View(pool, to_laid_words(theirs, bean_set), to_laid_words(mine, bean_set))
    if len(view.theirs) + len(view.mine) > limits.LAID_WORDS:
        raise LimitError(
            f"the position is past the limit of {limits.LAID_WORDS} laid words. Give fewer."
        )
    return view


def read_add(add: int) -> int:
    """The most beans that a play may add. No word has room for more than its letters."""
    return min(whole_number("add", add), limits.WORD_LETTERS)


def read_filters(
    action: str | Iterable[str] | None, max_length: int | None, add: int | None
) -> Filters:
    if action is None:
        action = ACTIONS
    actions = action if isinstance(action, Iterable) and not isinstance(action, str) else [action]
    most = limits.WORD_LETTERS
    return Filters(
        [one_of("action", each, ACTIONS) for each in actions],
        most if max_length is None else min(most, whole_number("max_length", max_length, 3)),
        None if add is None else read_add(add),
    )
