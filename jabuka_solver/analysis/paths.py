"""Shortest chains of takes."""

import operator
from collections.abc import Sequence

import networkx as nx

from ..lexicon.lexicon import LEVEL
from ..rules.notation import LaidWord
from .word_graph import Steps


def shortest_chain(
    steps: Steps, start: LaidWord, goal: LaidWord, spelled: bool
) -> list[LaidWord] | None:
    """The shortest chain, through the commonest words. Unless `spelled`, any way lays the goal."""
    table = steps.table
    steps.require_listed(goal.word)
    goals = [goal] if spelled else [LaidWord(way) for way in table.bean_set.ways(goal.word)]
    if start in goals:
        return [start]
    # Beans never leave a word, so only the words between the two ends can be on the way.
    between = {
        steps.node(row): table.lexicon.grades[table.index.word_id(row)] & LEVEL
        for end in goals
        for row in steps.rows(table.bean_set.tally(end.faces), start.faces, range(len(end) + 1))
    }
    graph = _explore(steps, start, between, set(goals))
    if not (reached := [end for end in goals if end in graph]):
        return None
    chain: list[LaidWord] = nx.multi_source_dijkstra(graph.reverse(copy=False), reached, start)[1]
    return chain[::-1]


def _explore(
    steps: Steps, start: LaidWord, levels: dict[LaidWord, int], goals: set[LaidWord]
) -> nx.DiGraph:
    """The edges from each layer to the next, until a goal is met. A rarer word weighs more."""
    tally = steps.table.bean_set.tally
    unseen: dict[int, dict[LaidWord, Sequence[int]]] = {}
    for laid in levels:
        if laid != start:
            unseen.setdefault(len(laid), {})[laid] = tally(laid.faces)
    graph, layer = nx.DiGraph(), [start]
    while layer and goals.isdisjoint(layer):
        edges = [
            (old, new, 1 + levels[new])
            for old, need in ((old, tally(old.faces)) for old in layer)
            for beans in range(len(old), len(old) + steps.add + 1)
            for new, has in unseen.get(beans, {}).items()
            if all(map(operator.le, need, has)) and steps.may_take(old.word, new.word)
        ]
        graph.add_weighted_edges_from(edges)
        layer = list(dict.fromkeys(new for _, new, _ in edges))
        for laid in layer:
            del unseen[len(laid)][laid]
    return graph
