"""The whole word graph. A family is the laid words that have the same beans."""

import heapq
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

import networkx as nx

from ..rules.notation import LaidWord
from .word_graph import WordGraph


class Families:
    """Families are numbered. Each has a head, which is its commonest word."""

    def __init__(self, words: WordGraph) -> None:
        self._graph, engine = words, words.engine
        by_beans: dict[bytes, list[tuple[Any, ...]]] = {}
        for row in words.every_row():
            laid, word_id = words.node(row), engine.index.word_id(row)
            beans = bytes(engine.bean_set.tally(laid.faces))
            by_beans.setdefault(beans, []).append((engine.lexicon.preference(word_id), row))
        # Each family's rows, with the commonest word first.
        self._rows = [[row for _, row in sorted(members)] for members in by_beans.values()]
        self._family_of = {row: i for i, rows in enumerate(self._rows) for row in rows}
        self.heads = [words.node(rows[0]) for rows in self._rows]

    def members(self, family: int) -> list[LaidWord]:
        return [self._graph.node(row) for row in self._rows[family]]

    def _spellings(self, family: int) -> list[str]:
        return list(dict.fromkeys(laid.word for laid in self.members(family)))

    def _grown(self, family: int, add: int) -> set[int]:
        """The families that add from one to `add` beans to this one."""
        head = self.heads[family]
        rows = self._graph.rows(range(len(head) + 1, len(head) + add + 1), holding=head.faces)
        return set(map(self._family_of.__getitem__, rows))

    @cached_property
    def _one_bean(self) -> list[set[int]]:
        return [self._grown(family, 1) for family in range(len(self.heads))]

    def graph(self) -> nx.DiGraph:
        """A node for each family, named by its commonest word, and an edge for one added bean."""
        graph = nx.DiGraph(**self._graph.attributes())
        names = [str(head) for head in self.heads]
        for family, name in enumerate(names):
            members = " ".join(map(str, self.members(family)))
            beans = len(self.heads[family])
            graph.add_node(name, members=members, size=len(self._spellings(family)), beans=beans)
        graph.add_edges_from(
            (names[old], names[new]) for old, grown in enumerate(self._one_bean) for new in grown
        )
        return graph

    def longest_chain(self) -> list[LaidWord]:
        """A longest chain of takes that each add one bean.

        Every edge adds a bean, so there is no cycle, and a pass in topological order is exact.
        """
        words, graph = self._graph, nx.DiGraph()
        if self._rows:
            graph.add_node(self._rows[0][0])  # With no edge, one word is the chain.
        # Any member can stand for its family, unless a house rule tells words apart.
        told_apart = len(words.engine.rules.barred_endings("take")) > 1
        members = self._rows if told_apart else [rows[:1] for rows in self._rows]
        spellings = {row: words.node(row).word for rows in members for row in rows}
        rarity = {row: self._graph.rarity(row) for row in spellings}
        graph.add_weighted_edges_from(
            # The weights can never outweigh a step. They choose the commonest of the longest.
            (old, new, 1000 - rarity[old] - rarity[new])
            for family, grown in enumerate(self._one_bean)
            for old in members[family]
            for target in grown
            for new in members[target]
            if words.may_take(spellings[old], spellings[new])
        )
        return [words.node(row) for row in nx.dag_longest_path(graph)]

    def stats(self, top: int, done: Callable[[int], object] = lambda _: None) -> dict[str, Any]:
        """The figures of `jabuka graph --stats`."""
        add, families = self._graph.add, range(len(self.heads))
        joined, ways_out, ways_in = nx.utils.UnionFind(families), [], Counter[int]()
        for family in families:
            grown = self._one_bean[family] if add == 1 else self._grown(family, add)
            joined.union(family, *grown)
            ways_out.append(len(grown))
            ways_in.update(grown)
            done(1)
        components = sorted(map(len, joined.to_sets()), reverse=True)
        sizes = [len(self._spellings(family)) for family in families]
        dead = [family for family in families if not ways_out[family] and sizes[family] == 1]
        chain = self.longest_chain()

        def leaders(score: Callable[[int], int], key: str) -> list[dict[str, Any]]:
            best = heapq.nlargest(top, filter(score, families), key=score)
            return [{"laid": str(self.heads[family]), key: score(family)} for family in best]

        def familiar(family: int) -> tuple[int, int, int, str]:
            head = self.heads[family]
            rarity, doubles = self._graph.rarity(self._rows[family][0]), len(head.word) - len(head)
            return rarity, doubles, len(head), str(head)

        return {
            "add": add,
            "laid_words": len(self._family_of),
            "families": len(families),
            "edges": sum(ways_out),
            "components": len(components),
            "largest_components": components[:top],
            "isolated": components.count(1),
            "largest_families": [
                {"size": sizes[family], "laid": [str(laid) for laid in self.members(family)]}
                for family in heapq.nlargest(top, families, key=sizes.__getitem__)
            ],
            "hubs_out": leaders(ways_out.__getitem__, "edges"),
            "hubs_in": leaders(ways_in.__getitem__, "edges"),
            "dead_ends": len(dead),
            "short_dead_ends": [str(self.heads[i]) for i in heapq.nsmallest(top, dead, familiar)],
            "longest_chain": [str(laid) for laid in chain],
        }
