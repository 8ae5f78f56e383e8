"""The part of the word graph around one word, and a readable choice from it."""

from typing import Any

import networkx as nx

from ..hints.documents import heading
from ..lexicon.lexicon import VOCABS
from ..rules.notation import LaidWord
from .word_graph import Steps, Wholes

_WIDE = 100


def new_graph(steps: Steps, **facts: Any) -> nx.DiGraph:
    """An empty graph that names its list and its beans, in values that every format can hold."""
    head = heading(steps.table, steps.vocab)
    words = head.pop("words")
    return nx.DiGraph(**head, words=words["name"], sha256=words["sha256"], add=steps.add, **facts)


def neighbourhood(
    steps: Steps, root: LaidWord, depth: int, reverse: bool, shown: int | None = None
) -> nx.DiGraph:
    """Every edge that leaves, or with `reverse` enters, a word fewer than `depth` plays away.

    If only so many words will be `shown`, a wide level grows only from the words that may be,
    and the graph is marked "partial".
    """
    if reverse:
        steps.require_listed(root.word)
    graph, lexicon = new_graph(steps, root=str(root), reverse=reverse), steps.table.lexicon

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
            pairs = [(old, new) for new in frontier for old in steps.before(new)]
        else:
            pairs = [(old, new) for old in frontier for new in steps.after(old)]
        wholes, frontier = Wholes({old for old, _ in pairs}), []
        for old, new in pairs:
            if step := steps.label(old, new, old.faces in wholes.inside(new)):
                reached = old if reverse else new
                if str(reached) not in graph:
                    add_node(reached, level)
                    frontier.append(reached)
                graph.add_edge(str(old), str(new), **step._asdict())
    return graph


def commonest_tree(graph: nx.DiGraph, most: int) -> nx.DiGraph:
    """A tree from the root outwards, with at most `most` other words, the commonest ones."""
    outward = graph.reverse(copy=False) if graph.graph["reverse"] else graph
    tree = nx.DiGraph(**graph.graph)
    parents = [graph.graph["root"]]
    tree.add_node(parents[0], **graph.nodes[parents[0]])
    depths = [depth for _, depth in graph.nodes(data="depth")]
    for level in range(1, max(depths) + 1):
        # Each level gets an equal share of the room, or more if the deeper ones need less.
        room = most - (len(tree) - 1)
        share = max(-(-room // (max(depths) - level + 1)), room - sum(d > level for d in depths))
        offers = []
        for parent in parents:
            children = [node for node in outward[parent] if graph.nodes[node]["depth"] == level]
            children.sort(key=lambda node: _plainness(graph, node, outward[parent][node]))
            words: set[str] = set()
            for place, child in enumerate(children):
                about = graph.nodes[child]
                # A second way to lay a word tells less than a new word does.
                offers.append((about["word"] in words, _level(about), place, child, parent))
                words.add(about["word"])
        parents = []
        for *_, child, parent in sorted(offers):
            if child not in tree and len(parents) < share:
                tree.add_node(child, **graph.nodes[child])
                tree.add_edge(parent, child, **outward[parent][child])
                parents.append(child)
    return tree


def _level(about: dict[str, Any]) -> int:
    return VOCABS.index(about["vocab"]) if about["vocab"] else 0


def _plainness(graph: nx.DiGraph, node: str, edge: dict[str, Any]) -> tuple[Any, ...]:
    how = edge["how"]
    return _level(graph.nodes[node]), node.count("["), "whole" not in how, "twist" in how, node
