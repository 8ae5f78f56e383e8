"""The choice of search. Both give the same answers, so it is only a matter of time.

The plain search starts at once. Kernels take a second to load and longer to compile, and are then
far quicker. `auto` moves to a module of them once the plain time, spent or expected, is as long as
that wait. So it takes at most about twice as long as the better choice would have.
"""

import os
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from .format import Index
from .kernels import KERNELS, LOAD_SECONDS, NUMBA_SECONDS, loaded, seconds_to_start
from .plain import PlainIndex, PlainSearch
from .query import Query, Search, Tier, WordSet

if TYPE_CHECKING:
    from threading import Lock

    from .fast.search import FastIndex, FastSearch
    from .takes import Takes

T = TypeVar("T")

SEARCHES = ("auto", "plain", "numba")


def can_compile() -> bool:
    """The kernels use LLVM's own operations, which Python cannot run with the JIT switched off."""
    return os.environ.get("NUMBA_DISABLE_JIT", "0") == "0"


def if_fast(search: Any, kernels: str) -> "FastSearch | None":
    """The numba search, which has a few quicker ways of its own, if these kernels are to run."""
    if type(search) is AutoSearch:
        return search.if_fast(kernels)
    return None if type(search) is PlainSearch else search


class Searches:
    """Makes searches over one index, and decides for each module of kernels whether it runs."""

    def __init__(self, index: Index, name: str, note: Callable[[str], None]) -> None:
        self._index, self._note = index, note
        self._name = name if can_compile() else "plain"
        self._takes: dict[tuple[int, int, bool], Takes] = {}
        self._ready = set(KERNELS if self._name == "numba" else ())
        self.background: Lock | None = None  # held while a thread of our own loads
        # For each module, the seconds of plain work that it would have spared.
        # Threads may lose an addition, which only delays the move.
        self.spent = dict.fromkeys(KERNELS, 0.0)

    def never_wait(self, wanted: Sequence[str]) -> None:
        """Load these modules, and any later one, in the background. Callers go on plainly."""
        from threading import Lock  # A hint has no use for it.

        self.background = Lock()
        if not (self.is_plain or self._ready.issuperset(wanted)):
            self._load_in_background(wanted, self.background)

    @property
    def is_plain(self) -> bool:
        """Whether no kernel ever runs: by the user's choice, or because none can be compiled."""
        return self._name == "plain"

    def use_kernels(self, name: str, expected: float = 0.0) -> bool:
        """Whether to use a module for work that would take `expected` seconds without it."""
        if name in self._ready:
            return True
        paid = self.spent[name] + expected
        if self.is_plain or paid < (LOAD_SECONDS if loaded else NUMBA_SECONDS):
            return False  # A hint need not even look in the cache.
        names = (*KERNELS[name].used_with, name)
        if paid < seconds_to_start(names):
            return False
        if self.background is None:
            self.load(names)
        else:
            self._load_in_background(names, self.background)
        return name in self._ready

    def plainly(self, name: str, work: Callable[..., T], *args: Any) -> T:
        """Do work that a module would have spared, and count its time toward that module."""
        if self._name != "auto":
            return work(*args)
        start = time.thread_time()
        result = work(*args)
        self.spent[name] += time.thread_time() - start
        return result

    def load(self, names: Sequence[str]) -> None:
        """Load or compile these modules now, and use them from then on."""
        from .fast.compiler import load_kernels

        for name in names:
            load_kernels(name, self._note)
            self._ready.add(name)

    def _load_in_background(self, names: Sequence[str], busy: "Lock") -> None:
        from threading import Thread

        def load() -> None:
            self.load(names)
            busy.release()  # After a failure it stays held, and the plain search goes on.

        if busy.acquire(blocking=False):
            Thread(target=load, daemon=True).start()

    def over(self, mask: int) -> Search:
        """A search of the words that have a bit in the mask."""
        if self._name == "numba":
            return self.fast_over(mask)
        plain = PlainSearch(self._plain_index, mask)
        return plain if self.is_plain else AutoSearch(self, plain, mask)

    def fast_over(self, mask: int) -> "FastSearch":
        from .fast.search import FastSearch

        return FastSearch(self.fast_index, mask)

    def takes(self, mask: int, shortest: int, fast: bool) -> "Takes":
        """The takes by the words that have a bit in the mask, and at least so many letters."""
        if (key := (mask, shortest, fast)) not in self._takes:
            if fast:
                from .fast.takes import FastTakes

                self._takes[key] = FastTakes(self.fast_index, mask, shortest)
            else:
                from .takes import PlainTakes

                self._takes[key] = PlainTakes(self._plain_index, mask, shortest)
        return self._takes[key]

    @cached_property
    def _plain_index(self) -> PlainIndex:
        return PlainIndex(self._index)

    @cached_property
    def fast_index(self) -> "FastIndex":
        from .fast.search import FastIndex

        return FastIndex(self._index, self._note)


class AutoSearch:
    """A `Search` that answers each sort of question plainly until its kernels are paid for."""

    def __init__(self, searches: Searches, plain: PlainSearch, mask: int) -> None:
        self._searches, self._plain, self._mask = searches, plain, mask

    def if_fast(self, kernels: str) -> "FastSearch | None":
        return self._fast if self._searches.use_kernels(kernels) else None

    @cached_property
    def _fast(self) -> "FastSearch":
        return self._searches.fast_over(self._mask)

    def makeable(self, have: Sequence[int], blanks: int, shortest: int) -> WordSet:
        if fast := self.if_fast("hint_kernels"):
            return fast.makeable(have, blanks, shortest)
        return self._searches.plainly("hint_kernels", self._plain.makeable, have, blanks, shortest)

    def tiers(self, query: Query) -> list[Tier]:
        if fast := self.if_fast("play_kernels"):
            return fast.tiers(query)
        return self._searches.plainly("play_kernels", self._plain.tiers, query)

    def rows(self, query: Query, beans: range) -> list[int]:
        if fast := self.if_fast("row_kernels"):
            return fast.rows(query, beans)
        return self._searches.plainly("row_kernels", self._plain.rows, query, beans)

    def spell(self, ids: Sequence[int]) -> list[str]:
        return self._plain.spell(ids)
