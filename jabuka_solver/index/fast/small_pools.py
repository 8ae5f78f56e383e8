"""A trie of sorted beans, for pools so small that their subsets are fewer than the planes' cells.

A node is a multiset of kinds. Its children add one bean, of its last kind or a later one.
"""

import numpy as np

from ..format import CELL, LENGTHS
from .arrays import Array, IndexArrays, frozen

MOST_BEANS = 9
_BITS = 6  # for each bean of a key, which holds its kind plus one
NO_KIND = 2**_BITS - 1  # No kind has this number.

# A node's columns. The next node's FIRST_WORD ends its words.
KINDS, FIRST_CHILD, FIRST_WORD = range(3)


def build_trie(index: IndexArrays) -> tuple[Array, Array] | None:
    """The nodes and their word ids, or None if the kinds are too many for a bit each."""
    kinds = len(index.first_plane) - 1
    if kinds >= 2**_BITS:
        return None
    # The rows of at most MOST_BEANS beans, and the group of each.
    last = np.minimum(MOST_BEANS + index.doubles + 1, LENGTHS - 1)
    first, end = index.first_row[:, 0], index.first_row[np.arange(len(last)), last]
    end = np.where(index.doubles <= MOST_BEANS, end, first)
    rows = np.concatenate([np.arange(*span) for span in zip(first, end, strict=True)])
    group = np.repeat(np.arange(len(first)), end - first)

    # A row's key is its beans in the order of their kinds.
    key = np.zeros(len(rows), np.int64)
    planes = index.planes.view(np.uint8).reshape(-1, index.cells * CELL // 8)
    for kind in range(kinds):
        if index.first_double <= kind < kinds - 1:
            count = index.uses[group, kind]
            holders = [count > c for c in range(count.max(initial=0))]
        else:
            own = planes[index.first_plane[kind] : index.first_plane[kind + 1]][:MOST_BEANS]
            holders = [np.unpackbits(plane, bitorder="little").view(bool)[rows] for plane in own]
        for has in map(np.flatnonzero, holders):
            key[has] = key[has] << _BITS | kind + 1

    # As numbers, the keys sort by depth and then by parent, so children stand side by side.
    order = np.argsort(key)
    key, rows = key[order], rows[order]
    prefixes = np.sort(np.concatenate([[0], *(key >> _BITS * n for n in range(MOST_BEANS))]))
    keys = prefixes[np.diff(prefixes, prepend=-1) > 0]
    nodes = np.zeros((len(keys) + 1, 3), np.int64)
    parents = np.searchsorted(keys, keys[1:] >> _BITS)
    np.add.at(nodes[:, KINDS], parents, 1 << (keys[1:] % 2**_BITS - 1))
    nodes[:-1, FIRST_CHILD] = 1 + np.searchsorted(parents, np.arange(len(keys)))
    nodes[:, FIRST_WORD] = np.append(np.searchsorted(key, keys), len(key))
    later = rows >= index.word_rows
    rows[later] = index.row_word[rows[later] - index.word_rows]
    return frozen(nodes), frozen(rows, np.uint32)
