"""The answers of `stealable`, `path` and `graph --stats`.

A word's own graph is in a format of networkx's, which analysis/exports.py writes.
"""

from collections.abc import Sequence
from itertools import pairwise

from ..analysis.stealable import Stealable, StealableRow
from ..analysis.word_graph import WordGraph
from .listing import Json, Listing


def stealable_answer(
    stealable: Stealable, rows: Sequence[StealableRow], limit: int | None
) -> Listing:
    engine = stealable.engine
    head = engine.heading(engine.judge_vocab) | {
        "thief_words": engine.vocabulary(stealable.thief_vocab).identity(),
        "add": stealable.add,
        "in_bag_estimated": engine.bean_set.estimated,
        "total": len(rows),
    }
    if stealable.pool is not None:
        head["odds"] = {
            "pool": stealable.pool,
            "add": stealable.odds_add,
            "estimated": engine.bean_set.estimated,
        }
    return Listing(head, "rows", map(stealable.to_dict, rows[:limit]))


def path_answer(graph: WordGraph, chain: list[str] | None, add: int) -> Listing:
    """`add` is as it was typed, which may be more than any word has room for."""
    steps = [
        {"from": str(old), "to": str(new)} | edge._asdict()
        for old, new in pairwise(map(graph.read_node, chain or ()))
        if (edge := graph.edge_between(old, new))
    ]
    head = graph.engine.heading(graph.engine.judge_vocab) | {"add": add, "path": chain}
    return Listing(head, "steps", steps)


def stats_answer(graph: WordGraph, stats: Json) -> Json:
    return graph.engine.heading(graph.engine.judge_vocab) | stats
