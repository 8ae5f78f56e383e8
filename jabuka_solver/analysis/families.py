"""The figures of the whole word graph. A family is the laid words that have the same beans."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import Any

import networkx as nx

from .. import limits
from ..errors import LimitError
from .whole_graph import PlainGraph, Progress, WholeGraph
from .word_graph import WITHHELD, WordGraph

# In a chain's weight, no rarity outweighs a withheld word, and none of those outweighs a take.
_WITHHELD_COST, _TAKE = 1_000, 1_000_000
_PLAIN_SECONDS = 1e-4  # for each laid word of the whole graph, at the least


def whole_graph(words: WordGraph) -> WholeGraph:
    engine = words.engine
    if not engine.searches.use_kernels("graph_kernels", engine.index.ways * _PLAIN_SECONDS):
        return PlainGraph(words)
    from .fast.graph import CompiledGraph

    return CompiledGraph(words)


class Families:
    """A family is named by its head, which is its commonest word.

    With `volunteering`, the figures name only the words that a hint may bring up, but count all.
    """

    def __init__(self, words: WordGraph, volunteering: bool = False) -> None:
        self._words, self._graph = words, whole_graph(words)
        self._withholds = volunteering and not words.engine.setup.offensive

    def __len__(self) -> int:
        return len(self._graph.sizes)

    def _require_room(self, what: str, nodes: int, edges: int) -> None:
        """For a part that networkx must hold. Each laid word already takes as much as an edge."""
        if edges + limits.EDGES_FOR_A_WORD * nodes + len(self._graph.rows) > limits.GRAPH_EDGES:
            raise LimitError(
                f"the graph of this list's {what} is past the limit of {limits.GRAPH_EDGES:,} "
                "edges, where its words count too. Use a smaller list."
            )

    def _withheld(self, node: int) -> bool:
        if not self._withholds:
            return False
        index = self._words.engine.index
        return index.lexicon.is_adult(index.word_id(self._graph.rows[node]))

    def _shown(self, family: int) -> Sequence[int]:
        members = self._graph.members(family)
        return [node for node in members if not self._withheld(node)]

    def _targets(self, family: int) -> set[int]:
        """networkx settles ties by the order of the edges, which is that of this set."""
        return set(self._graph.grown(family))

    def graph(self) -> nx.DiGraph:
        """A node for each family, and an edge for one added bean."""
        edges = sum(len(self._graph.grown(family)) for family in range(len(self)))
        self._require_room("families", len(self), edges)
        graph, heads = nx.DiGraph(**self._words.attributes()), []
        names = self._graph.names(range(len(self._graph.rows)))
        for family, size in enumerate(self._graph.sizes):
            members = [names[node] for node in self._graph.members(family)]
            heads.append(head := members[0])
            beans = len(head) - 3 * head.count("[")  # A double is written in four characters.
            graph.add_node(head, members=" ".join(members), size=size, beans=beans)
        graph.add_edges_from(
            (head, heads[new]) for old, head in enumerate(heads) for new in self._targets(old)
        )
        return graph

    def longest_chain(self) -> list[str]:
        """The commonest of the longest chains of takes that each add one bean.

        Every edge adds a bean, so there is no cycle, and a pass in topological order is exact.
        """
        words, rows, members = self._words, self._graph.rows, self._chain_members()
        cost = {
            node: words.rarity(rows[node]) + _WITHHELD_COST * self._withheld(node)
            for nodes in members.values()
            for node in nodes
        }
        spelling = {node: words.spelling(rows[node]) for node in cost}
        graph = nx.DiGraph()
        for family, olds in members.items():
            news = [new for target in self._targets(family) for new in members.get(target, ())]
            graph.add_weighted_edges_from(
                (old, new, _TAKE - cost[old] - cost[new])
                for old, new in product(olds, news)
                if words.may_take(spelling[old], spelling[new])
            )
        # With no edge, one word is the chain.
        lone = islice(chain.from_iterable(map(self._shown, range(len(self)))), 1)
        longest = nx.dag_longest_path(graph) or list(lone)
        names = zip(longest, self._graph.names(longest), strict=True)
        return [WITHHELD if self._withheld(node) else name for node, name in names]

    def _chain_members(self) -> dict[int, list[int]]:
        """By family, the nodes that networkx is to choose a chain from."""
        # Any member can stand for its family, unless a house rule tells words apart.
        told_apart = self._words.engine.rules.bars_some_takes()
        members, nodes = {}, 0
        for family in self._graph.near_longest_chains():
            every = self._graph.members(family)
            members[family] = list(every) if told_apart else [min(every, key=self._withheld)]
            nodes += len(members[family])
            self._require_room("longest chains", nodes, 0)
        edges = sum(
            len(olds) * len(members.get(target, ()))
            for family, olds in members.items()
            for target in self._graph.grown(family)
        )
        self._require_room("longest chains", nodes, edges)
        return members

    def _leaders(self, scores: Sequence[int], most: int) -> Iterator[tuple[int, list[str]]]:
        """The highest scores above zero, each with the words of its family."""
        ranked = sorted(range(len(self)), key=scores.__getitem__, reverse=True)
        shown = ((scores[family], self._shown(family)) for family in ranked if scores[family])
        named = ((score, self._graph.names(nodes)) for score, nodes in shown if nodes)
        return islice(named, most)

    def _plainest(self, families: Iterable[int], most: int) -> list[str]:
        """The heads that are commonest, and then have the fewest doubles and beans."""
        heads = [self._graph.members(family)[0] for family in families]
        heads = [node for node in heads if not self._withheld(node)]
        ranks = (
            (self._words.rarity(self._graph.rows[node]), name.count("["), len(name), name)
            for node, name in zip(heads, self._graph.names(heads), strict=True)
        )
        return [name for *_, name in heapq.nsmallest(most, ranks)]

    def stats(self, top: int, done: Progress = lambda _: None) -> dict[str, Any]:
        """The figures of `jabuka graph --stats`."""
        edges, sizes, top = self._graph.family_edges(done), self._graph.sizes, min(top, len(self))
        dead = [i for i, taken in enumerate(edges.taken) if not taken and sizes[i] == 1]

        def hubs(ways: list[int]) -> list[dict[str, Any]]:
            return [{"laid": laid[0], "edges": count} for count, laid in self._leaders(ways, top)]

        return {
            "add": self._words.add,
            "laid_words": len(self._graph.rows),
            "families": len(self),
            "edges": sum(edges.ways_out),
            "components": len(edges.components),
            "largest_components": heapq.nlargest(top, edges.components),
            "isolated": edges.components.count(1),
            "largest_families": [
                {"size": size, "laid": laid} for size, laid in self._leaders(sizes, top)
            ],
            "hubs_out": hubs(edges.ways_out),
            "hubs_in": hubs(edges.ways_in),
            "dead_ends": len(dead),
            "short_dead_ends": self._plainest(dead, top),
            "longest_chain": self.longest_chain(),
        }
