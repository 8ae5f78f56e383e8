"""The part of the word graph that one question can reach, in a layer for each number of beans.

A set of a layer's words is an integer with a bit for each. So a word's edges can be counted, and
those to words already met can be passed over, without listing any.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat

from ..index.bits import bits_at, members
from ..index.nodes import Layer
from .word_graph import WordGraph

WordsByLayer = Mapping[int, int]  # by number of beans, a set of that layer's words


def find_layer(
    words: WordGraph, beans: int, holding: Sequence[str] = (), within: Sequence[str] | None = None
) -> Layer:
    """The words of so many beans that use all those of `holding`, and only those `within`."""
    rows = array("I", words.rows(range(beans, beans + 1), holding=holding, within=within))
    faces_of, bean_set = words.engine.index.faces, words.engine.bean_set
    # Each word is a string with a character for each bean's kind, which C can count.
    sign_of = defaultdict[str, str](lambda: chr(bean_set.no_kind))
    sign_of.update((face, chr(kind)) for face, kind in bean_set.kind_of.items())
    signs = ["".join(map(sign_of.__getitem__, faces_of(row))) for row in reversed(rows)]
    planes: list[list[int]] = [[] for _ in range(bean_set.no_kind + 1)]
    for sign in set("".join(signs)):
        counts = bytes(map(str.count, signs, repeat(sign)))
        digits = ((b"0" * (c + 1)).ljust(256, b"1") for c in range(max(counts)))
        planes[ord(sign)] = [int(counts.translate(digit), 2) for digit in digits]
    return Layer(beans, rows, planes, bean_set)


def one_play_away(layer: Layer, tally: Sequence[int], among: int, reverse: bool) -> int:
    """The words that have all of some beans, or with `reverse`, only those."""
    return layer.laid_from(tally, among) if reverse else layer.holding(enumerate(tally), among)


class Layers:
    """What can follow from some beans, or with `reverse`, lead to them. Layers come on demand."""

    def __init__(self, words: WordGraph, faces: Sequence[str], reverse: bool) -> None:
        self._words, self._faces, self._reverse = words, faces, reverse
        self._layers: dict[int, Layer] = {}

    def __getitem__(self, beans: int) -> Layer:
        if beans not in self._layers:
            holding, within = ((), self._faces) if self._reverse else (self._faces, None)
            self._layers[beans] = find_layer(self._words, beans, holding, within)
        return self._layers[beans]

    def beans_in_reach(self, beans: int) -> range:
        """How many beans a word may have that is one play from a word with so many."""
        if self._reverse:
            return range(max(1, beans - self._words.add), beans + 1)
        return range(beans, min(beans + self._words.add, self._words.engine.lexicon.longest) + 1)

    def next_to(self, faces: Sequence[str], among: WordsByLayer | None = None) -> WordsByLayer:
        """The words whose beans put them one play away. The rules may yet forbid the play."""
        tally, found = self._words.engine.bean_set.tally(faces), {}
        for beans in self.beans_in_reach(len(faces)):
            wanted = self[beans].every if among is None else among.get(beans, 0)
            if wanted and (fit := one_play_away(self[beans], tally, wanted, self._reverse)):
                found[beans] = fit
        return found

    def places(self, chosen: WordsByLayer) -> Iterator[tuple[int, int, int]]:
        """Each word's row, its beans, and its place in their layer."""
        for beans, bits in chosen.items():
            rows = self[beans].rows
            yield from ((rows[place], beans, place) for place in members(bits))

    def rows(self, chosen: WordsByLayer) -> list[int]:
        """In the order of the index."""
        return sorted(row for row, _, _ in self.places(chosen))

    def choose(self, rows: Iterable[int]) -> WordsByLayer:
        """The set of some rows, which must all be here."""
        places = defaultdict(list)
        for row in rows:
            beans = self._words.beans(row)
            places[beans].append(bisect_left(self[beans].rows, row))
        return {beans: bits_at(found) for beans, found in places.items()}


def count(chosen: WordsByLayer) -> int:
    return sum(bits.bit_count() for bits in chosen.values())
