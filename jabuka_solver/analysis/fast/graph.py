"""The whole word graph in arrays. `PlainGraph` is its twin, and `WholeGraph` tells its methods."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from ... import limits
from ...index.fast.compiler import load_kernels
from ..whole_graph import FamilyEdges, Progress, edge_line
from ..word_graph import Edge, WordGraph
from .graph_building import build_graph
from .graph_layout import ADD, EXTEND, FAMILY_EDGES, PLAYS, REARRANGE, TAKE, TWIST, WHOLE, Array

_SHARE = 2**13  # families, nodes or edges for one call of a kernel
_LONGEST_NAME = 2 * limits.WORD_LETTERS + 1  # with its brackets and a comma
_LOW_HALF = 2**32 - 1
_HOWS = {"twist": TWIST, "rearrange": REARRANGE, "add": ADD, "whole": WHOLE}


class CompiledGraph:
    """It has scratch space of its own, so it serves one thread."""

    def __init__(self, words: WordGraph) -> None:
        self._add = words.add
        self._graph, rows, sizes = build_graph(words.engine)
        self._kernels = load_kernels("graph_kernels", words.engine.note)
        # A view gives Python's own numbers, as a list would, and copies nothing.
        self.rows: Sequence[int] = rows.data
        self.sizes: Sequence[int] = sizes.data
        self._members, self._first_member = self._graph.members.data, self._graph.first_member.data

    def members(self, family: int) -> Sequence[int]:
        return self._members[self._first_member[family] : self._first_member[family + 1]]

    def names(self, nodes: Sequence[int]) -> list[str]:
        out, names = np.empty(min(len(nodes), _SHARE) * _LONGEST_NAME, np.uint8), []
        for share in _shares(np.array(nodes, np.int64)):
            size = self._kernels.write_names(self._graph, share, out)
            names += str(out.data[: size - 1], "ascii").split(",")
        return names

    def grown(self, family: int) -> Sequence[int]:
        first, targets = self._one_bean
        return targets.data[first.data[family] : first.data[family + 1]]

    @cached_property
    def _one_bean(self) -> tuple[Array, Array]:
        """Where each family's edges begin, and their targets."""
        found = self._listed(self._kernels.list_family_edges, len(self.sizes))
        pairs = np.concatenate([np.zeros(0, np.int64), *(pairs.copy() for _, pairs in found)])
        pairs.sort()
        first = np.searchsorted(pairs, np.arange(len(self.sizes) + 1) << 32)
        return first, (pairs & _LOW_HALF).astype(np.int32)

    def family_edges(self, done: Progress) -> FamilyEdges:
        families = np.arange(len(self.sizes))
        edges = np.zeros(len(families), FAMILY_EDGES)
        edges["parent"], edges["size"] = families, 1
        for share in _shares(families):
            self._kernels.count_family_edges(self._graph, share[0], share[-1] + 1, self._add, edges)
            done(len(share))
        return FamilyEdges(
            ways_out=edges["ways_out"].tolist(),
            ways_in=edges["ways_in"].tolist(),
            taken=edges["taken"].tolist(),
            components=edges["size"][edges["parent"] == families].tolist(),
        )

    def near_longest_chains(self) -> Iterable[int]:
        graph, (first, targets) = self._graph, self._one_bean
        takes = np.zeros(len(graph.nodes), np.int8)
        beans = graph.nodes["beans"][graph.members[graph.first_member[:-1]]]
        for share in _shares(np.argsort(beans)):
            self._kernels.measure_chains(graph, share, first, targets, takes)
        # From the ends of the longest chains, go back a take at a time.
        sources = np.repeat(np.arange(len(beans), dtype=np.int32), np.diff(first))
        near, leads_on = np.zeros(len(beans), bool), np.ones(len(beans), bool)
        for step in range(takes.max(initial=0), -1, -1):
            level = np.zeros(len(beans), bool)
            level[graph.nodes["family"][takes == step]] = True
            level &= leads_on
            near |= level
            leads_on[:] = False
            leads_on[sources[level[targets]]] = True
        families: list[int] = np.flatnonzero(near).tolist()
        return families

    def edge_lines(self, done: Progress) -> Iterator[str]:
        line_ends = _packed([_line_end(play) for play in range(PLAYS)])
        out = np.empty(_SHARE * (3 * _LONGEST_NAME + line_ends.shape[1]), np.uint8)
        for nodes, pairs in self._listed(self._kernels.list_pairs, len(self.rows), self._add):
            pairs.sort()
            for share in _shares(pairs):
                size = self._kernels.write_edges(self._graph, share, line_ends, out)
                yield str(out.data[:size], "ascii")
            done(nodes)

    def _listed(
        self, kernel: Callable[..., tuple[int, int]], total: int, *options: int
    ) -> Iterator[tuple[int, Array]]:
        """How many families or nodes each call has covered, and its pairs, until the next call."""
        pairs, first = np.empty(_SHARE + total, np.int64), 0
        while first < total:
            stop, count = kernel(self._graph, first, *options, _SHARE, pairs)
            yield stop - first, pairs[:count]
            first = stop


def _shares(items: Array) -> Iterator[Array]:
    return (items[start : start + _SHARE] for start in range(0, len(items), _SHARE))


def _packed(texts: list[str]) -> Array:
    """A row for each text, with its length and then its characters."""
    rows = np.zeros((len(texts), 1 + max(map(len, texts))), np.uint8)
    for row, text in zip(rows, texts, strict=True):
        row[: 1 + len(text)] = [len(text), *text.encode("ascii")]
    return rows


def _line_end(play: int) -> str:
    """What follows the added beans in a line of CSV."""
    how = " ".join(name for name, bit in _HOWS.items() if play & bit)
    return edge_line("", "", Edge("", how, bool(play & TAKE), bool(play & EXTEND)))[len(",,") :]
