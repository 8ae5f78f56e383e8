"""The part of the word graph around one word, and a readable choice from it."""

from typing import Any, NamedTuple

import networkx as nx

from ..lexicon.lexicon import VOCABS
from ..rules.notation import LaidWord
from .word_graph import WordGraph

_WIDE = 100  # words at one depth


def neighbourhood(
    words: WordGraph, root: LaidWord, depth: int, reverse: bool, shown: int | None = None
) -> nx.DiGraph:
    """Every edge that leaves, or with `reverse` enters, a word fewer than `depth` plays away.

    If only so many words will be `shown`, a wide level grows only from the words that may be,
    and the graph is marked "partial".
    """
    if reverse:
        words.require_listed(root.word)
    graph = nx.DiGraph(**words.attributes(), root=str(root), reverse=reverse)
    lexicon = words.engine.lexicon

    def add_node(laid: LaidWord, level: int) -> None:
        word_id = lexicon.find(laid.word)
        vocab = "" if word_id is None else lexicon.vocab(word_id)
        graph.add_node(str(laid), word=laid.word, beans=len(laid), vocab=vocab, depth=level)

    add_node(root, 0)
    frontier, level = [root], 0
    while frontier and level < depth:
        if shown is not None and len(frontier) > _WIDE:
            tree = commonest_tree(graph, shown)
            frontier = [laid for laid in frontier if str(laid) in tree]
            graph.graph["partial"] = True
        level += 1
        if reverse:
            pairs = [(old, new) for new in frontier for old in words.before(new)]
        else:
            pairs = [(old, new) for old in frontier for new in words.after(old)]
        frontier = []
        for old, new, edge in words.edges(pairs):
            reached = old if reverse else new
            if str(reached) not in graph:
                add_node(reached, level)
                frontier.append(reached)
            graph.add_edge(str(old), str(new), **edge._asdict())
    return graph


class _Branch(NamedTuple):
    """A child that the tree could take. They sort with the most wanted first."""

    repeats_a_word: bool  # A second way to lay a word tells less than a new word does.
    rarity: int
    place: int  # among its parent's children
    child: str
    parent: str


def commonest_tree(graph: nx.DiGraph, most: int) -> nx.DiGraph:
    """A tree from the root outwards, with at most `most` other words, the commonest ones."""
    outward = graph.reverse(copy=False) if graph.graph["reverse"] else graph
    root = graph.graph["root"]
    tree = nx.DiGraph(**graph.graph)
    tree.add_node(root, **graph.nodes[root])
    depths = [depth for _, depth in graph.nodes(data="depth")]
    parents = [root]
    for level in range(1, max(depths) + 1):
        # Each level gets an equal share of the room, or more if the deeper ones need less.
        room = most - (len(tree) - 1)
        equal_share = -(-room // (max(depths) - level + 1))
        share = max(equal_share, room - sum(depth > level for depth in depths))
        branches = [branch for parent in parents for branch in _branches(outward, parent, level)]
        parents = []
        for branch in sorted(branches):
            if branch.child not in tree and len(parents) < share:
                tree.add_node(branch.child, **graph.nodes[branch.child])
                tree.add_edge(branch.parent, branch.child, **outward[branch.parent][branch.child])
                parents.append(branch.child)
    return tree


def _branches(graph: nx.DiGraph, parent: str, level: int) -> list[_Branch]:
    def plainness(child: str) -> tuple[Any, ...]:
        how, doubles = graph[parent][child]["how"], child.count("[")
        return _rarity(graph.nodes[child]), doubles, "whole" not in how, "twist" in how, child

    children = [node for node in graph[parent] if graph.nodes[node]["depth"] == level]
    branches, words = [], set()
    for place, child in enumerate(sorted(children, key=plainness)):
        about = graph.nodes[child]
        branches.append(_Branch(about["word"] in words, _rarity(about), place, child, parent))
        words.add(about["word"])
    return branches


def _rarity(about: dict[str, Any]) -> int:
    return VOCABS.index(about["vocab"]) if about["vocab"] else 0
