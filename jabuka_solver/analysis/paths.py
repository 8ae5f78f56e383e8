"""Shortest chains of takes."""

import operator
from collections.abc import Sequence

import networkx as nx

from ..rules.notation import LaidWord
from .word_graph import WordGraph


def shortest_chain(
    words: WordGraph, start: LaidWord, goal: LaidWord, spelled: bool
) -> list[LaidWord] | None:
    """The shortest chain, through the commonest words. Unless `spelled`, any way lays the goal."""
    words.require_listed(goal.word)
    goals = [goal] if spelled else [LaidWord(way) for way in words.engine.bean_set.ways(goal.word)]
    if start in goals:
        return [start]
    # Beans never leave a word, so only the words between the two ends can be on the way.
    rarities = {
        words.node(row): words.rarity(row)
        for end in goals
        for row in words.rows(range(len(end) + 1), holding=start.faces, within=end.faces)
    }
    graph = _explore(words, start, rarities, set(goals))
    if not (reached := [end for end in goals if end in graph]):
        return None
    _, backwards = nx.multi_source_dijkstra(graph.reverse(copy=False), reached, start)
    return list(reversed(backwards))


def holds_the_beans(words: WordGraph, start: LaidWord, goal: str) -> bool:
    """Whether some way to lay the goal has every bean of the start, as any chain needs."""
    bean_set = words.engine.bean_set
    need = bean_set.tally(start.faces)
    return any(all(map(operator.le, need, bean_set.tally(way))) for way in bean_set.ways(goal))


def _explore(
    words: WordGraph, start: LaidWord, rarities: dict[LaidWord, int], goals: set[LaidWord]
) -> nx.DiGraph:
    """The edges from each frontier to the next, until a goal is met. A rarer word weighs more."""
    tally = words.engine.bean_set.tally
    unseen: dict[int, dict[LaidWord, Sequence[int]]] = {}  # by their number of beans
    for laid in rarities:
        if laid != start:
            unseen.setdefault(len(laid), {})[laid] = tally(laid.faces)

    def takers(old: LaidWord) -> list[LaidWord]:
        need = tally(old.faces)
        return [
            new
            for beans in range(len(old), len(old) + words.add + 1)
            for new, has in unseen.get(beans, {}).items()
            if all(map(operator.le, need, has)) and words.may_take(old.word, new.word)
        ]

    graph, frontier = nx.DiGraph(), [start]
    while frontier and goals.isdisjoint(frontier):
        edges = [(old, new, 1 + rarities[new]) for old in frontier for new in takers(old)]
        graph.add_weighted_edges_from(edges)
        frontier = list(dict.fromkeys(new for _, new, _ in edges))
        for laid in frontier:
            del unseen[len(laid)][laid]
    return graph
