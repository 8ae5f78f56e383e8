"""The part of the word graph around one word.

Its words are found first, with its edges only counted, so one that is too large is refused at
once. The edges are worked out as they are read.
"""

import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import networkx as nx

from .. import limits
from ..errors import LimitError
from ..index.bits import bits_at
from ..rules.notation import LaidWord
from .layers import Layers, WordsByLayer, count
from .word_graph import Edge, WordGraph

_UNLISTED = -1  # stands for the row of a root that is no node
_KEPT_LAID = 2**16


class Subgraph(NamedTuple):
    """Words and the edges between them, to be read once, in the order that networkx gives."""

    attributes: dict[str, Any]
    nodes: Iterable[tuple[str, dict[str, Any]]]
    edges: Iterable[tuple[str, str, Edge]]


class Neighbourhood:
    """The words that plays lead to from a root, or with `reverse`, from. A word is its row."""

    def __init__(self, words: WordGraph, root: LaidWord, reverse: bool) -> None:
        if reverse:
            words.require_listed(root.word)
        self.words, self.reverse = words, reverse
        self.attributes = words.attributes() | {"root": str(root), "reverse": reverse}
        self.layers = Layers(words, root.faces, reverse)
        self._root = root
        self._laid = lru_cache(_KEPT_LAID)(words.lay)

        anagrams = self.layers[len(root)]
        places = [place for place, row in enumerate(anagrams.rows) if words.lay(row) == root]
        self.root = anagrams.rows[places[0]] if places else _UNLISTED
        self._unmet = {len(root): anagrams.every ^ bits_at(places)}
        self.levels = [[self.root]]  # Each has its words in the order that they were met.
        self.depth_of = {self.root: 0}
        self.grown: set[int] = set()  # the words whose edges belong to the graph
        self._edges_counted = 0

    def __len__(self) -> int:
        return len(self.depth_of)

    def grow(self, frontier: Iterable[int], count_edges: bool) -> list[int]:
        """Add the level that is one play from these words of the last level, and return it."""
        layers, unmet, level = self.layers, self._unmet, []
        for row in frontier:
            self.grown.add(row)
            laid = self.laid(row)
            for beans in layers.beans_in_reach(len(laid)):
                if beans not in unmet:
                    unmet[beans] = layers[beans].every
            if count_edges:
                self._edges_counted += count(layers.next_to(laid.faces))
            found = layers.next_to(laid.faces, unmet)
            require_room(len(self) + count(found), self._edges_counted)
            met = defaultdict(list)
            for other, beans, place in sorted(layers.places(found)):
                if self._may_play(row, other):
                    met[beans].append(place)
                    self.depth_of[other] = len(self.levels)
                    level.append(other)
            for beans, places in met.items():
                unmet[beans] ^= bits_at(places)
        if level:
            self.levels.append(level)
        return level

    def laid(self, row: int) -> LaidWord:
        return self._root if row == _UNLISTED else self._laid(row)

    def about(self, row: int) -> dict[str, Any]:
        """A node's attributes."""
        laid, lexicon = self.laid(row), self.words.engine.lexicon
        word_id = lexicon.find(laid.word)
        vocab = "" if word_id is None else lexicon.vocab(word_id)
        return {"word": laid.word, "beans": len(laid), "vocab": vocab, "depth": self.depth_of[row]}

    def edge(self, inner: int, outer: int) -> Edge | None:
        """The play between a word and one that is next to it, if the rules allow it."""
        old, new = (outer, inner) if self.reverse else (inner, outer)
        return self.words.edge_between(self.laid(old), self.laid(new))

    def _may_play(self, inner: int, outer: int) -> bool:
        spellings = self.laid(inner).word, self.laid(outer).word
        old, new = reversed(spellings) if self.reverse else spellings
        return self.words.may_take(old, new) or self.edge(inner, outer) is not None

    def subgraph(self, kept: Collection[int] | None = None, as_met: bool = False) -> Subgraph:
        """All of it, or only some words and every edge between those.

        The edges are grouped by their old words, or with `as_met`, come from the root outwards.
        """
        rows, among = list(self.depth_of), None
        if kept is not None:
            rows = [row for row in rows if row in kept]
            among = self.layers.choose(row for row in rows if row != _UNLISTED)
            edges = 0
            for _, found in self._next_to_each(rows, among):
                edges += count(found)
                require_room(len(rows), edges)
        names = {row: str(self.laid(row)) for row in rows}
        nodes = ((names[row], self.about(row)) for row in rows)
        return Subgraph(self.attributes, nodes, self._edges(names, among, as_met))

    def _next_to_each(
        self, rows: Iterable[int], among: WordsByLayer | None
    ) -> Iterator[tuple[int, WordsByLayer]]:
        for row in rows:
            if row in self.grown:
                yield row, self.layers.next_to(self.laid(row).faces, among)

    def _edges(
        self, names: dict[int, str], among: WordsByLayer | None, as_met: bool
    ) -> Iterator[tuple[str, str, Edge]]:
        outward: Iterator[tuple[int, Iterable[int]]] = (
            (row, self.layers.rows(found)) for row, found in self._next_to_each(names, among)
        )
        if self.reverse and as_met:
            outward = ((old, [new]) for new, olds in outward for old in olds)
        elif self.reverse:
            outward = _turned_round(outward, names)
        for old, news in outward:
            laid = self.laid(old)
            for new in news:
                if edge := self.words.edge_between(laid, self.laid(new)):
                    yield names[old], names[new], edge


def _turned_round(
    outward: Iterable[tuple[int, Iterable[int]]], order: Iterable[int]
) -> Iterator[tuple[int, Iterable[int]]]:
    inward: defaultdict[int, array[int]] = defaultdict(lambda: array("i"))
    for inner, outers in outward:
        for outer in outers:
            inward[outer].append(inner)
    yield from ((row, inward.pop(row)) for row in order if row in inward)


def require_room(words: int, edges: int) -> None:
    if edges + limits.EDGES_FOR_A_WORD * words > limits.GRAPH_EDGES:
        raise LimitError(
            f"the graph is past the limit of {limits.GRAPH_EDGES:,} edges, where each word counts "
            f"as {limits.EDGES_FOR_A_WORD}. Ask for a smaller --depth, --add or --limit."
        )


def explore(
    words: WordGraph, root: LaidWord, depth: int, reverse: bool, every_edge: bool = True
) -> Neighbourhood:
    """The words within `depth` plays. Unless `every_edge` will be read, any number is fine."""
    around = Neighbourhood(words, root, reverse)
    frontier = around.levels[0]
    while frontier and len(around.levels) <= depth:
        frontier = around.grow(frontier, every_edge)
    return around


def neighbourhood(words: WordGraph, root: LaidWord, depth: int, reverse: bool) -> nx.DiGraph:
    """Every edge that leaves, or with `reverse` enters, a word fewer than `depth` plays away."""
    subgraph = explore(words, root, depth, reverse).subgraph(
        as_met=True
    )  # That orders predecessors.
    graph = nx.DiGraph(**subgraph.attributes)
    graph.node_attr_dict_factory = _lean_dicts()
    graph.edge_attr_dict_factory = _lean_dicts()
    for node, about in subgraph.nodes:
        graph.add_node(node)
        _fill(graph.nodes[node], about.items())
    for old, new, edge in subgraph.edges:
        graph.add_edge(old, new)
        _fill(graph.get_edge_data(old, new), zip(Edge._fields, edge, strict=True))
    del graph.node_attr_dict_factory, graph.edge_attr_dict_factory
    return graph


def _lean_dicts() -> Callable[[], dict[str, Any]]:
    """Makes plain dicts of about half the size, since those of one class share their keys."""

    class Owner:
        pass

    return lambda: vars(Owner())


def _fill(attributes: dict[str, Any], values: Iterable[tuple[str, Any]]) -> None:
    for key, value in values:  # `update` would give the dict keys of its own.
        attributes[key] = sys.intern(value) if type(value) is str else value
