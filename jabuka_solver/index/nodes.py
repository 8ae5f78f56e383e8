"""The nodes of the word graph: every way to lay each word that advice and robots may bring up.

People add only a bean or two, so the nodes are kept apart by their number of beans, and a take
reads only two or three small sets of planes. As in the index, plane (k, c) has a bit for each
node that needs more than c beans of kind k. Here a double is a kind like any other, and a few
more columns follow the kinds, each with planes of the same sort.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

from ..rules.beans import BeanSet
from ..support.cache import CacheEntry
from .format import CELL, Index

# The columns after the kinds. A word's strangeness is its steps below the most familiar. There is
# an exposure for a thief with each vocabulary.
DOUBLES, RARITY, STRANGENESS, EXPOSURE = range(4)

# A node's exposure is how many takes a few random beans would open, kept as one of these levels.
LEVELS = 16
LEAST_EXPOSURE = 0.02
LEVEL_RATIO = 1.65
EXPOSURE_AT = (0.0, *(LEAST_EXPOSURE * LEVEL_RATIO ** (level + 0.5) for level in range(LEVELS - 1)))

# A face is a number: its first letter, from 1, plus this times its second.
SECOND_LETTER = 32

Needs = Iterable[tuple[int, int]]  # pairs of a kind and a count


def face_number(face: str) -> int:
    return sum((ord(letter) - ord("a") + 1) * SECOND_LETTER**i for i, letter in enumerate(face))


class Nodes:
    """Nodes are numbered by their beans, and each number of beans begins on a cell."""

    def __init__(self, entry: CacheEntry, index: Index) -> None:
        self.index = index
        self.facts, self.sections = entry
        # Each of these is by number of beans.
        self.first_node: list[int] = entry.facts["first_node"]
        self.sizes: list[int] = entry.facts["sizes"]
        self.first_cell: list[int] = entry.facts["first_cell"]
        self.first_plane: list[list[int]] = entry.facts["first_plane"]  # and then by column
        self.most_beans = len(self.sizes) - 1
        self.row = entry.sections["row"].cast("I")  # each node's row in the index
        self._by_beans: dict[int, Layer] = {}

    def with_beans(self, beans: int) -> "Layer":
        if beans not in self._by_beans:
            self._by_beans[beans] = self._read_layer(beans)
        return self._by_beans[beans]

    def _read_layer(self, beans: int) -> "Layer":
        first, first_plane = self.first_node[beans], self.first_plane[beans]
        size = (self.first_node[beans + 1] - first) // CELL * 8
        stored = self.sections["planes"][self.first_cell[beans] * 8 :]
        planes = [
            [int.from_bytes(stored[at * size : (at + 1) * size], "little") for at in range(*span)]
            for span in pairwise(first_plane)
        ]
        rows = self.row[first : first + self.sizes[beans]]
        return Layer(beans, rows, planes, self.index.bean_set, first)

    def exposure(self, thief_rarity: int) -> memoryview:
        """Each node's level, against a thief with the vocabulary at this place in VOCABS."""
        return self.sections[f"exposure {thief_rarity}"]

    def find(self, faces: Sequence[str]) -> int | None:
        """The node with these faces, if there is one."""
        if len(faces) > self.most_beans:
            return None
        layer = self.with_beans(len(faces))
        family = layer.holding(enumerate(self.index.bean_set.tally(faces)))
        for node in layer.members(family):
            if tuple(self.index.faces(self.row[node])) == tuple(faces):
                return node
        return None


class Layer:
    """Laid words with one number of beans. A set of them is an integer, with a bit for each.

    `rows` has each one's row in the index, and `planes` is by column. In a layer of `Nodes`, the
    further columns follow the kinds, and `first` is the number of the first node.
    """

    def __init__(
        self,
        beans: int,
        rows: Sequence[int],
        planes: list[list[int]],
        bean_set: BeanSet,
        first: int = 0,
    ) -> None:
        self.beans, self.rows, self.first = beans, rows, first
        self.every = (1 << len(rows)) - 1
        self._planes, self._bean_set, self._kinds = planes, bean_set, bean_set.no_kind + 1
        self._within: dict[tuple[int, int, int, int], int] = {}

    def within(self, rarity: int, strangeness: int, fewest_doubles: int, most_doubles: int) -> int:
        """The nodes of a vocabulary that are at most so strange, and have so many doubles."""
        if (key := (rarity, strangeness, fewest_doubles, most_doubles)) not in self._within:
            nodes = self.at_most(RARITY, rarity) & self.at_most(STRANGENESS, strangeness)
            nodes &= self.at_most(DOUBLES, most_doubles)
            self._within[key] = nodes & ~self.at_most(DOUBLES, fewest_doubles - 1)
        return self._within[key]

    def at_most(self, column: int, value: int) -> int:
        """The nodes with at most a value in one of the columns that follow the kinds."""
        planes = self._planes[self._kinds + column]
        if value >= len(planes):
            return self.every
        return self.every ^ planes[value] if value >= 0 else 0

    def with_value(self, column: int, value: int, nodes: int) -> int:
        """Of some nodes, those with just this value in such a column."""
        return nodes & self.at_most(column, value) & ~self.at_most(column, value - 1)

    def least(self, column: int, nodes: int, start: int) -> tuple[int, int]:
        """The least value of some nodes in a later column, from `start`, and those that have it."""
        planes = self._planes[self._kinds + column]
        for value in range(start, len(planes)):
            if (more := nodes & planes[value]) != nodes:
                return value, nodes ^ more
        return len(planes), nodes

    def by_value(self, column: int, nodes: int) -> Iterator[tuple[int, int]]:
        """Each value that some nodes have in such a column, from the least, with those nodes."""
        value = -1
        while nodes:
            value, with_it = self.least(column, nodes, value + 1)
            yield value, with_it
            nodes ^= with_it

    def holding(self, needs: Needs, among: int | None = None) -> int:
        """The nodes that have all of these beans."""
        nodes = self.every if among is None else among
        for kind, count in needs:
            if count:
                planes = self._planes[kind]
                if count > len(planes) or not (nodes := nodes & planes[count - 1]):
                    return 0
        return nodes

    def laid_from(self, have: Sequence[int], among: int) -> int:
        """The nodes that have only these beans, which are counted by kind."""
        return among & ~self.short(have, 0)[0]

    def short(self, have: Sequence[int], blanks: int) -> list[int]:
        """Item n holds the nodes that these beans cannot lay with n blanks."""
        if not blanks:
            pairs = zip(have, self._planes, strict=False)
            return [reduce(or_, [planes[n] for n, planes in pairs if n < len(planes)], 0)]
        short, lacks_a_double = [0] * (blanks + 1), 0
        doubles = range(self._bean_set.first_double, self._bean_set.no_kind)
        upper = range(blanks, 0, -1)
        for kind, (count, planes) in enumerate(zip(have, self._planes, strict=False)):
            if count >= len(planes):
                continue
            if kind in doubles:
                lacks_a_double |= planes[count]
                continue
            for plane in planes[count : count + blanks + 1]:
                for n in upper:
                    short[n] |= short[n - 1] & plane
                short[0] |= plane
        return [nodes | lacks_a_double for nodes in short]

    def members(self, nodes: int) -> Iterator[int]:
        """The numbers of the nodes in a set."""
        while nodes:
            place = nodes.bit_length() - 1
            nodes ^= 1 << place
            yield self.first + place
