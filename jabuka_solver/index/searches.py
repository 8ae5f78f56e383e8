"""The choice of search. Both give the same answers, so it is only a matter of time.

The plain search starts at once. The numba search takes about a second to start, and is then far
quicker. Users choose with `--engine`.
"""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from .format import Index
from .plain import PlainIndex, PlainSearch
from .query import Search

if TYPE_CHECKING:
    from .fast.search import FastIndex, FastSearch
    from .takes import Takes

SEARCHES = ("plain", "numba")


class Work(NamedTuple):
    """How much a command is about to ask. By default it is one question."""

    stealable_words: int = 0
    many_questions: bool = False  # a batch, a server, many games or the whole graph


def choose_search(asked: str | None, work: Work) -> str:
    """The search that the user asked for, or else numba if the work repays its start."""
    if asked is not None:
        return asked
    repays = work.many_questions or work.stealable_words > 30
    return "numba" if repays else "plain"


def can_compile() -> bool:
    """The kernels use LLVM's own operations, which Python cannot run with the JIT switched off."""
    return os.environ.get("NUMBA_DISABLE_JIT", "0") == "0"


def if_fast(search: Any) -> "FastSearch | None":
    """The search if it is numba's, which has a few quicker ways of its own."""
    return None if type(search) is PlainSearch else search


class Searches:
    """Makes searches of one of the two sorts, over one index."""

    def __init__(self, index: Index, name: str, note: Callable[[str], None]) -> None:
        self._index, self._name, self._note = index, name, note
        self._takes: dict[tuple[int, int], Takes] = {}

    @property
    def is_plain(self) -> bool:
        """By the user's choice, or because nothing can be compiled."""
        return self._name == "plain" or not can_compile()

    def over(self, mask: int) -> Search:
        """A search of the words that have a bit in the mask."""
        if self.is_plain:
            return PlainSearch(self._plain_index, mask)
        from .fast.search import FastSearch

        return FastSearch(self.fast_index, mask)

    def takes(self, mask: int, shortest: int) -> "Takes":
        """The takes by the words that have a bit in the mask, and at least so many letters."""
        if (mask, shortest) not in self._takes:
            if self.is_plain:
                from .takes import PlainTakes

                self._takes[mask, shortest] = PlainTakes(self._plain_index, mask, shortest)
            else:
                from .fast.takes import FastTakes

                self._takes[mask, shortest] = FastTakes(self.fast_index, mask, shortest)
        return self._takes[mask, shortest]

    @cached_property
    def _plain_index(self) -> PlainIndex:
        return PlainIndex(self._index)

    @cached_property
    def fast_index(self) -> "FastIndex":
        from .fast.search import FastIndex

        return FastIndex(self._index, self._note)
