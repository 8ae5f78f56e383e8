"""The part of the word graph that one question can reach, in a layer for each number of beans.

A set of a layer's words is an integer with a bit for each. So a word's edges can be counted, and
those to words already met can be passed over, without listing any.
"""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat

from ..index.bits import bits_at, members
from .word_graph import WordGraph

Chosen = Mapping[int, int]  # by number of beans, a set of that layer's words


class Layer:
    """Laid words with one number of beans. As in the index, planes count their beans by kind."""

    def __init__(self, words: WordGraph, rows: Iterable[int]) -> None:
        self.rows = array("I", rows)
        self.every = (1 << len(self.rows)) - 1
        faces_of, bean_set = words.engine.index.faces, words.engine.bean_set
        # Each word is a string with a character for each bean's kind, which C can count.
        sign_of = defaultdict[str, str](lambda: chr(bean_set.no_kind))
        sign_of.update((face, chr(kind)) for face, kind in bean_set.kind_of.items())
        signs = ["".join(map(sign_of.__getitem__, faces_of(row))) for row in reversed(self.rows)]
        # Plane (k, c) has the words with more than c beans of kind k.
        self._planes: dict[int, list[int]] = {}
        for sign in set("".join(signs)):
            counts = bytes(map(str.count, signs, repeat(sign)))
            digits = ((b"0" * (c + 1)).ljust(256, b"1") for c in range(max(counts)))
            self._planes[ord(sign)] = [int(counts.translate(digit), 2) for digit in digits]

    def holding(self, beans: Mapping[int, int], among: int) -> int:
        """The words that have all of these beans, which are counted by kind."""
        for kind, count in beans.items():
            planes = self._planes.get(kind, ())
            if count > len(planes) or not (among := among & planes[count - 1]):
                return 0
        return among

    def within(self, beans: Mapping[int, int], among: int) -> int:
        """The words that have only these beans."""
        short = 0
        for kind, planes in self._planes.items():
            if (count := beans.get(kind, 0)) < len(planes):
                short |= planes[count]
        return among & ~short


class Layers:
    """What can follow from some beans, or with `reverse`, lead to them. Layers come on demand."""

    def __init__(self, words: WordGraph, faces: Sequence[str], reverse: bool) -> None:
        self._words, self._faces, self._reverse = words, faces, reverse
        self._layers: dict[int, Layer] = {}

    def __getitem__(self, beans: int) -> Layer:
        if beans not in self._layers:
            size = range(beans, beans + 1)
            if self._reverse:
                rows = self._words.rows(size, within=self._faces)
            else:
                rows = self._words.rows(size, holding=self._faces)
            self._layers[beans] = Layer(self._words, rows)
        return self._layers[beans]

    def beans_in_reach(self, beans: int) -> range:
        """How many beans a word may have that is one play from a word with so many."""
        if self._reverse:
            return range(max(1, beans - self._words.add), beans + 1)
        return range(beans, min(beans + self._words.add, self._words.engine.lexicon.longest) + 1)

    def next_to(self, faces: Sequence[str], among: Chosen | None = None) -> Chosen:
        """The words whose beans put them one play away. The rules may yet forbid the play."""
        tally, found = Counter(map(self._words.engine.bean_set.kind, faces)), {}
        for beans in self.beans_in_reach(len(faces)):
            if wanted := self[beans].every if among is None else among.get(beans, 0):
                sift = self[beans].within if self._reverse else self[beans].holding
                if fit := sift(tally, wanted):
                    found[beans] = fit
        return found

    def places(self, chosen: Chosen) -> Iterator[tuple[int, int, int]]:
        """Each word's row, its beans, and its place in their layer."""
        for beans, bits in chosen.items():
            rows = self[beans].rows
            yield from ((rows[place], beans, place) for place in members(bits))

    def rows(self, chosen: Chosen) -> list[int]:
        """In the order of the index."""
        return sorted(row for row, _, _ in self.places(chosen))

    def choose(self, rows: Iterable[int]) -> Chosen:
        """The set of some rows, which must all be here."""
        places = defaultdict(list)
        for row in rows:
            beans = self._words.beans(row)
            places[beans].append(bisect_left(self[beans].rows, row))
        return {beans: bits_at(found) for beans, found in places.items()}


def count(chosen: Chosen) -> int:
    return sum(bits.bit_count() for bits in chosen.values())
