"""The graph of a whole list, as its figures and its edges need it, and its plain form.

A family is the laid words that have the same beans. Nodes are numbered in the order of their rows,
and families in the order of their first nodes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from ..rules.notation import LaidWord
from .word_graph import Edge, WordGraph

Progress = Callable[[int], object]  # It is called with the work just done.

EDGE_KEYS = ("from", "to", *Edge._fields)
_TRUTH = {False: "false", True: "true"}


def edge_line(old: object, new: object, edge: Edge) -> str:
    """A line of CSV. Notation needs no quotes."""
    return f"{old},{new},{edge.added},{edge.how},{_TRUTH[edge.take]},{_TRUTH[edge.extend]}\n"


class FamilyEdges(NamedTuple):
    """The edges between families. All but the last have an item for each family."""

    ways_out: list[int]
    ways_in: list[int]
    taken: list[bool]  # whether any way out is a take, and not just an extension
    components: list[int]  # their sizes, in any order


class WholeGraph(Protocol):
    @property
    def rows(self) -> Sequence[int]:
        """Each node's row in the index."""

    @property
    def sizes(self) -> Sequence[int]:
        """Each family's number of words."""

    def members(self, family: int) -> Sequence[int]:
        """Its nodes, with the commonest word first."""

    def names(self, nodes: Sequence[int]) -> list[str]:
        """Their laid words."""

    def grown(self, family: int) -> Sequence[int]:
        """The families that it becomes with one more bean, in rising order."""

    def family_edges(self, done: Progress) -> FamilyEdges:
        """Its progress is in families."""

    def near_longest_chains(self) -> Iterable[int]:
        """In rising order, at least the families on every longest chain of one-bean takes."""

    def edge_lines(self, done: Progress) -> Iterator[str]:
        """Every edge, by its new node and then its old, in pieces of whole lines of CSV.

        Its progress is in nodes.
        """


class PlainGraph:
    """What `--engine plain` runs. It asks the search about each word or family in turn."""

    def __init__(self, words: WordGraph) -> None:
        self._words, self.rows = words, words.every_row()

    def _laid(self, node: int) -> LaidWord:
        return self._words.node(self.rows[node])

    @cached_property
    def _members(self) -> list[list[int]]:
        engine, by_beans = self._words.engine, dict[bytes, list[int]]()
        for node in range(len(self.rows)):
            beans = bytes(engine.bean_set.tally(self._laid(node).faces))
            by_beans.setdefault(beans, []).append(node)

        def preference(node: int) -> tuple[int, str]:
            return engine.lexicon.preference(engine.index.word_id(self.rows[node]))

        return [sorted(nodes, key=preference) for nodes in by_beans.values()]

    @cached_property
    def _family_of_row(self) -> dict[int, int]:
        return {self.rows[node]: i for i, nodes in enumerate(self._members) for node in nodes}

    @cached_property
    def sizes(self) -> list[int]:
        return [len({self._laid(node).word for node in nodes}) for nodes in self._members]

    def members(self, family: int) -> list[int]:
        return self._members[family]

    def names(self, nodes: Sequence[int]) -> list[str]:
        return [str(self._laid(node)) for node in nodes]

    def _ways_out(self, family: int, add: int) -> dict[int, bool]:
        """The families that add from one to `add` beans to this one, and whether each takes it."""
        words, olds = self._words, list(map(self._laid, self._members[family]))
        beans, ways = len(olds[0]), dict[int, bool]()
        for row in words.rows(range(beans + 1, beans + add + 1), holding=olds[0].faces):
            target, new = self._family_of_row[row], words.node(row)
            if ways.get(target) or any(words.may_take(old.word, new.word) for old in olds):
                ways[target] = True
            elif any(words.edge_between(old, new) for old in olds):
                ways[target] = False
        return ways

    def grown(self, family: int) -> list[int]:
        return sorted(self._one_bean[family])

    @cached_property
    def _one_bean(self) -> list[dict[int, bool]]:
        return [self._ways_out(family, 1) for family in range(len(self._members))]

    def family_edges(self, done: Progress) -> FamilyEdges:
        from networkx.utils import UnionFind

        add, families = self._words.add, range(len(self._members))
        joined, ways_out, ways_in, taken = UnionFind(families), [], [0] * len(families), []
        for family in families:
            ways = self._one_bean[family] if add == 1 else self._ways_out(family, add)
            joined.union(family, *ways)
            ways_out.append(len(ways))
            taken.append(any(ways.values()))
            for target in ways:
                ways_in[target] += 1
            done(1)
        return FamilyEdges(ways_out, ways_in, taken, list(map(len, joined.to_sets())))

    def near_longest_chains(self) -> Iterable[int]:
        members, words = self._members, self._words
        spelling = [self._laid(node).word for node in range(len(self.rows))]
        takes = [0] * len(self.rows)  # in the longest chain that ends at each node
        for family in sorted(range(len(members)), key=lambda i: len(self._laid(members[i][0]))):
            for new in (node for target in self.grown(family) for node in members[target]):
                for old in members[family]:
                    if takes[old] >= takes[new] and words.may_take(spelling[old], spelling[new]):
                        takes[new] = takes[old] + 1
        # From the ends of the longest chains, go back a take at a time.
        near, later = set[int](), set[int]()
        for step in range(most := max(takes, default=0), -1, -1):
            level = (i for i, nodes in enumerate(members) if step in map(takes.__getitem__, nodes))
            later = {i for i in level if step == most or not later.isdisjoint(self._one_bean[i])}
            near |= later
        return sorted(near)

    def edge_lines(self, done: Progress) -> Iterator[str]:
        nodes = list(map(self._words.node, self.rows))
        return (edge_line(*edge) for edge in self._words.every_edge(nodes, done))
