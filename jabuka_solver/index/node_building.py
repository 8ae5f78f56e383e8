"""Building the nodes of the word graph from an index. nodes.py describes what is built."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import MOST_FAMILIAR, VOCAB_BITS, VOCABS
from ..rules.beans import BeanSet
from .format import CELL, Index
from .nodes import LEAST_EXPOSURE, LEVEL_RATIO, LEVELS, SECOND_LETTER, face_number

Array = NDArray[Any]

DRAWN = 6  # An exposure counts the takes that so many random beans would open.
MOST_ANAGRAMS = 2  # More make a word no likelier to be taken.


class _LayerArrays(NamedTuple):
    """The nodes with one number of beans, with an item of each array for each."""

    row: Array
    word: Array
    rarity: Array
    strangeness: Array
    kinds: Array  # [node, bean], in rising order


class _Families(NamedTuple):
    """Nodes with the same beans are a family, which is named by a hash of its kinds."""

    hashes: Array  # in rising order
    kinds: Array
    of_node: Array
    words: list[Array]  # by the thief's vocabulary: how many each family has


def build_nodes(index: Index, mask: int, vocab: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The facts and the sections for the words of a mask, which all lie in a vocabulary."""
    thieves = range(VOCABS.index(vocab) + 1)
    by_beans = list(_by_beans(index, mask))
    levels = _exposure_levels(by_beans, index.bean_set, thieves)
    padded = [-(-len(layer.row) // CELL) * CELL for layer in by_beans]
    planes, first_plane = [], []
    for layer, exposures, size in zip(by_beans, levels, padded, strict=True):
        counts, stored = [], [np.zeros(0, np.uint8)]
        for column in _columns(layer, exposures, index.bean_set):
            values = _padded(column, size)
            counts.append(int(values.max(initial=0)))
            stored += [np.packbits(values > c, bitorder="little") for c in range(counts[-1])]
        planes.append(np.concatenate(stored))
        first_plane.append([0, *accumulate(counts)])

    def joined(parts: Sequence[Array]) -> Array:
        return np.concatenate(list(map(_padded, parts, padded)))

    facts = {
        "first_node": [0, *accumulate(padded)],
        "sizes": [len(layer.row) for layer in by_beans],
        "first_cell": [0, *accumulate(len(stored) // 8 for stored in planes)],
        "first_plane": first_plane,
    }
    sections = {"planes": np.concatenate(planes), "row": joined([each.row for each in by_beans])}
    for thief in thieves:
        sections[f"exposure {thief}"] = joined([exposures[thief] for exposures in levels])
    return facts, sections


def kind_by_face(bean_set: BeanSet) -> Array:
    kinds = np.full(SECOND_LETTER**2, bean_set.no_kind, np.int16)
    for face, kind in bean_set.kind_of.items():
        kinds[face_number(face)] = kind
    return kinds


def words_and_cuts(index: Index, rows: Array) -> tuple[Array, Array]:
    """Each row's word id, and a bit for each letter where one of its doubles begins."""
    words, cuts = rows.astype(np.int64), np.zeros(len(rows), np.uint64)
    later = np.flatnonzero(rows >= index.word_rows)
    places = rows[later] - index.word_rows
    words[later] = np.frombuffer(index.sections["row_word"], np.uint32)[places]
    cuts[later] = np.frombuffer(index.sections["row_cuts"], np.uint64)[places]
    return words, cuts


def faces_of_rows(index: Index, rows: Array, beans: int) -> Array:
    """[row, bean]: the faces of rows that all have so many beans."""
    lexicon = index.lexicon
    words, cuts = words_and_cuts(index, rows)
    length = np.searchsorted(lexicon.first_id, words, "right") - 1
    first_id, first_byte = np.array(lexicon.first_id), np.array(lexicon.first_byte)
    at = first_byte[length] + (words - first_id[length]) * (length + 1)
    text = np.frombuffer(lexicon.text, np.uint8)
    faces = np.zeros((len(rows), beans), np.int16)
    for bean in range(beans):
        double = (cuts & np.uint64(1)).astype(np.uint8)
        second = (text[at + 1] % SECOND_LETTER * double).astype(np.int16)
        faces[:, bean] = text[at] % SECOND_LETTER + SECOND_LETTER * second
        at += 1 + double
        cuts >>= 1 + double
    return faces


def _by_beans(index: Index, mask: int) -> Iterator[_LayerArrays]:
    """The wanted nodes with no bean, with one, and so on."""
    lexicon = index.lexicon
    packed = np.frombuffer(mask.to_bytes(lexicon.size // 8 + 1, "little"), np.uint8)
    wanted = np.unpackbits(packed, bitorder="little").astype(bool)
    rarity = np.frombuffer(lexicon.tags, np.uint8) & VOCAB_BITS
    strangeness = MOST_FAMILIAR - np.frombuffer(lexicon.familiarity, np.uint8)
    kind_of = kind_by_face(index.bean_set)
    for beans in range(lexicon.longest + 1):
        spans = (
            index.rows(group, beans + len(doubles), beans + len(doubles))
            for group, doubles in enumerate(index.groups)
        )
        parts = [np.arange(span.start, span.stop, dtype=np.uint32) for span in spans if span]
        rows = np.concatenate([np.zeros(0, np.uint32), *parts])
        words, _ = words_and_cuts(index, rows)
        rows, words = rows[wanted[words]], words[wanted[words]].astype(np.int32)
        kinds = np.sort(kind_of[faces_of_rows(index, rows, beans)], axis=1)
        yield _LayerArrays(rows, words, rarity[words], strangeness[words], kinds)


def _columns(layer: _LayerArrays, exposures: list[Array], bean_set: BeanSet) -> Iterator[Array]:
    """Each node's count of each kind, and then its values in the other columns."""
    by_bean = np.ascontiguousarray(layer.kinds.T)
    doubles = np.zeros(len(layer.row), np.uint8)
    for kind in range(bean_set.no_kind + 1):
        count = (by_bean == kind).sum(axis=0, dtype=np.uint8)
        if bean_set.first_double <= kind < bean_set.no_kind:
            doubles += count
        yield count
    yield from (doubles, layer.rarity, layer.strangeness, *exposures)
    yield from [doubles[:0]] * (len(VOCABS) - len(exposures))


def _padded(values: Array, size: int) -> Array:
    return np.concatenate([values, np.zeros(size - len(values), values.dtype)])


def _exposure_levels(
    by_beans: list[_LayerArrays], bean_set: BeanSet, thieves: range
) -> list[list[Array]]:
    """By beans and then by the thief's vocabulary, each node's level of exposure."""
    hash_of = np.random.default_rng(0).integers(2**64, size=len(bean_set.bag), dtype=np.uint64)
    families = [_families(layer, hash_of, thieves) for layer in by_beans]
    levels: list[list[Array]] = []
    for beans, (layer, own) in enumerate(zip(by_beans, families, strict=True)):
        exposures = np.zeros((len(thieves), len(own.hashes)))
        for added, larger in enumerate(families[beans + 1 : beans + 3], 1):
            for taken, taker, chance in _takes(own, larger, added, hash_of, bean_set):
                for thief in thieves:
                    known = chance * (larger.words[thief][taker] > 0)
                    exposures[thief] += np.bincount(taken, known, len(own.hashes))
        levels.append([])
        for thief in thieves:
            anagrams = own.words[thief][own.of_node] - (layer.rarity <= thief)
            exposure = exposures[thief][own.of_node] + np.minimum(anagrams, MOST_ANAGRAMS)
            steps = np.log(np.maximum(exposure / LEAST_EXPOSURE, 1)) / np.log(LEVEL_RATIO)
            level = np.minimum(steps + 1, LEVELS - 1).astype(np.uint8)
            levels[-1].append(level * (exposure > 0))
    return levels


def _families(layer: _LayerArrays, hash_of: Array, thieves: range) -> _Families:
    hashes = np.zeros(len(layer.row), np.uint64)
    for kinds in layer.kinds.T:
        hashes += hash_of[kinds]
    hashes, first, of_node = np.unique(hashes, return_index=True, return_inverse=True)
    # A word may have two ways with the same beans, as do[do] and [do]do have.
    _, once = np.unique(of_node << 32 | layer.word, return_index=True)
    words = [
        np.bincount(of_node[once][layer.rarity[once] <= thief], minlength=len(hashes))
        for thief in thieves
    ]
    return _Families(hashes, layer.kinds[first], of_node, words)


def _takes(
    own: _Families, larger: _Families, added: int, hash_of: Array, bean_set: BeanSet
) -> Iterator[tuple[Array, Array, Array]]:
    """Some families, a larger one that takes each, and the chance that its added beans are drawn.

    It drops one or two beans from each larger family, and looks the rest up.
    """
    if not (len(own.hashes) and len(larger.hashes)):
        return
    kinds = np.ascontiguousarray(larger.kinds.T)  # [bean, family]
    held = np.zeros(kinds.shape, np.int16)  # how many earlier beans are of the same kind
    for bean in range(1, len(kinds)):
        held[bean] = (held[bean - 1] + 1) * (kinds[bean] == kinds[bean - 1])
    # Only the last bean of each kind is dropped, so that no family is counted twice.
    is_last = np.vstack([held[1:] == 0, np.ones(len(larger.hashes), bool)])
    bag = np.array(bean_set.bag)

    def chance_of(bean: int, family: Array) -> Array:
        left = np.maximum(bag[kinds[bean, family]] - held[bean, family], 0)
        drawn: Array = 1 - (1 - left / max(1, bag.sum())) ** DRAWN
        return drawn

    # Most hashes name no family, and a table of bits rules those out faster than a search.
    shift = np.uint64(64 - (16 * len(own.hashes)).bit_length())
    may_exist = np.zeros(2 ** (64 - int(shift)), bool)
    may_exist[own.hashes >> shift] = True

    def look_up(hashes: Array, wanted: Array) -> tuple[Array, Array]:
        taker = np.flatnonzero(wanted & may_exist[hashes >> shift])
        taken = np.searchsorted(own.hashes, hashes[taker]) % len(own.hashes)
        found = own.hashes[taken] == hashes[taker]
        return taken[found], taker[found]

    for last in range(len(kinds)):
        rest = larger.hashes - hash_of[kinds[last]]
        if added == 1:
            taken, taker = look_up(rest, is_last[last])
            yield taken, taker, chance_of(last, taker)
            continue
        for other in range(last):
            wanted = is_last[last] & (is_last[other] | (other == last - 1))
            taken, taker = look_up(rest - hash_of[kinds[other]], wanted)
            # Two beans of one kind can be drawn in half as many orders.
            orders = np.where(kinds[other, taker] == kinds[last, taker], 0.5, 1)
            yield taken, taker, chance_of(last, taker) * chance_of(other, taker) * orders
