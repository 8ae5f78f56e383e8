"""How many words each of many pools can make."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import length_hint
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import JabukaError, OptionError, refuse_table
from ..rules.notation import PoolLike, to_pool
from ..support.parallel import in_chunks, map_in_threads
from .engine import Engine

POOLS_AT_ONCE = 4096  # A kernel cannot be interrupted, and this many take a moment at most.
# About how long the plain search takes for a small pool: to start, and for each cell of the index.
_POOL_SECONDS, _CELL_SECONDS = 5e-5, 4e-8


def count_makeable(engine: Engine, pools: Iterable[PoolLike]) -> NDArray[np.int64]:
    """A count for each pool, in order. More than `POOLS_AT_ONCE` are counted on all cores."""
    if (
        isinstance(pools, str | Mapping)
        or not isinstance(pools, Iterable)
        or getattr(pools, "ndim", 1) == 0
    ):
        raise OptionError(
            'count_makeable takes a list of pools, such as ["a o nd", "s t ?"]. '
            "For one, use len(makeable(pool))."
        )
    refuse_table(pools)
    pool_seconds = _POOL_SECONDS + _CELL_SECONDS * engine.index.cells
    engine.searches.use_kernels("count_kernels", length_hint(pools) * pool_seconds)

    def count(numbered: tuple[int, list[PoolLike]]) -> NDArray[np.int64]:
        number, chunk = numbered
        return count_in_one_thread(engine, chunk, number * POOLS_AT_ONCE)

    chunks = enumerate(in_chunks(pools, POOLS_AT_ONCE))
    first = count(next(chunks, (0, [])))  # This loads the search, before any thread needs it.
    if len(first) < POOLS_AT_ONCE:
        return first
    return np.concatenate(list(chain([first], map_in_threads(count, chunks))))


def count_in_one_thread(
    engine: Engine, pools: Sequence[Any], first_place: int = 0
) -> NDArray[np.int64]:
    """`first_place` is that of the first pool in the user's list, for an error to name."""
    counts = np.full(len(pools), -1, np.int64)
    searches = engine.searches
    if pools and searches.use_kernels("count_kernels") and (fast := engine.fast_hints()):
        # What is not text is sent as text that no kernel reads.
        all_text = set(map(type, pools)) == {str}
        texts = pools if all_text else [pool if isinstance(pool, str) else "!" for pool in pools]
        counts = fast.count_makeable(texts, engine.rules.min_length)
    for place in np.flatnonzero(counts < 0).tolist():
        try:
            pool = to_pool(pools[place], engine.bean_set)
        except JabukaError as error:
            raise type(error)(f"pool {first_place + place}, counting from 0: {error}") from None
        counts[place] = len(searches.plainly("count_kernels", engine.makeable, pool))
    return counts
