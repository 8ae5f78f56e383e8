"""The largest swing on each of many targets, all from one call of the search."""

import functools
from collections.abc import Sequence

from ..index.query import Query
from ..rules.notation import Pool
from ..rules.play import swing
from ..rules.position import Target
from .engine import Engine


def best_swings(
    engine: Engine, vocab: str, targets: Sequence[Target], pool: Pool
) -> dict[Target, int]:
    """Only the targets that have a play are listed. Most words on a table have none."""
    queries = [_alone(engine, target) for target in targets]
    in_pool = engine.bean_set.tally(pool.faces)
    largest = engine.search(vocab).largest_plays(in_pool, pool.blanks, queries)
    return {
        target: swing(target.action, beans, len(target.laid or ()))
        for target, beans in zip(targets, largest, strict=True)
        if beans
    }


@functools.lru_cache(maxsize=4096)
def _alone(engine: Engine, target: Target) -> Query:
    """The query for a target and an empty pool, in a form that can be hashed."""
    query = engine.query(target, Pool())
    return query._replace(have=(), need=tuple(query.need), barred=tuple(query.barred))
