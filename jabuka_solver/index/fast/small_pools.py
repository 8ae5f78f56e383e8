"""A trie of sorted beans, for pools so small that their subsets are fewer than the planes' cells.

A node is a multiset of kinds. Its children add one bean, of its last kind or a later one.
"""

import numba
import numpy as np
from numba import uint64

from ...limits import SHORTEST_WORD
from ..format import CELL, LENGTHS
from .arrays import Array, IndexArrays, Scratch, frozen
from .compiler import inline, part
from .sifting import tally
from .vectors import popcount, read_only, store_eight

MOST_BEANS = 9
_BITS = 6  # for each bean of a key, which holds its kind plus one

# A node's columns. The next node's FIRST_WORD ends its words.
KINDS, FIRST_CHILD, FIRST_WORD = range(3)
NODES = numba.types.Array(numba.int64, 2, "C", readonly=True)


def build_trie(index: IndexArrays) -> tuple[Array, Array]:
    """The nodes and their word ids, with eight to spare. Empty if the kinds outnumber the bits."""
    if len(index.first_plane) - 1 >= 2**_BITS:
        return frozen(np.empty((0, 3))), frozen([], np.uint32)
    key, words = _sorted_rows(index)
    # As numbers, the keys sort by depth and then by parent, so children stand side by side.
    keys = _with_prefixes(key)
    nodes = np.zeros((len(keys) + 1, 3), np.int64)
    nodes[:-1, FIRST_WORD], nodes[-1, FIRST_WORD] = np.searchsorted(key, keys), len(key)
    parents = np.searchsorted(keys, keys[1:] >> _BITS)
    np.add.at(nodes[:, KINDS], parents, 1 << (keys[1:] % 2**_BITS - 1))
    nodes[:-1, FIRST_CHILD] = 1 + np.searchsorted(parents, np.arange(len(keys)))
    nodes.setflags(write=False)
    return nodes, frozen(np.pad(words, (0, 8)), np.uint32)


def _sorted_rows(index: IndexArrays) -> tuple[Array, Array]:
    """The key and the word of each row of at most MOST_BEANS beans, in the order of the keys."""
    kinds = len(index.first_plane) - 1
    last = np.minimum(MOST_BEANS + index.doubles + 1, LENGTHS - 1)
    first, end = index.first_row[:, 0], index.first_row[np.arange(len(last)), last]
    end = np.where(index.doubles <= MOST_BEANS, end, first)
    rows = np.concatenate(
        [np.arange(*span, dtype=np.int32) for span in zip(first, end, strict=True)]
    )
    group = np.repeat(np.arange(len(first), dtype=np.int32), end - first)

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

    later = rows >= index.word_rows
    rows[later] = index.row_word[rows[later] - index.word_rows]
    order = np.argsort(key)
    return key[order], rows[order]


def _with_prefixes(keys: Array) -> Array:
    """Sorted keys, each once, with all their prefixes. A depth at a time, to spare memory."""
    levels, parents = [], keys[:0]
    for depth in range(MOST_BEANS, 0, -1):
        first, end = np.searchsorted(keys, [1 << _BITS * (depth - 1), 1 << _BITS * depth])
        level = np.sort(np.concatenate([keys[first:end], parents]))
        levels.append(level[np.diff(level, prepend=-1) > 0])
        parents = levels[-1] >> _BITS
    return np.concatenate([[0], *levels[::-1]])


@inline
def is_small(index: IndexArrays, beans: int, blanks: int, shortest: int) -> bool:
    """Whether the trie answers for a pool."""
    has_trie = len(index.first_plane) - 1 < 1 << _BITS
    return has_trie and beans <= MOST_BEANS and not blanks and shortest == SHORTEST_WORD


@inline
def _find_nodes(nodes: Array, have: Array, found: Array) -> int:
    """List the nodes that have only these beans, and return their count.

    Each bean in turn is added to the nodes so far. A further bean of one kind is added only to
    those that the one before it led to, so that no node is found twice.
    """
    found[0], count = 0, 1  # the root
    for kind in range(len(have)):
        first = 0
        for _ in range(have[kind]):
            end = count
            for i in range(uint64(first), uint64(end)):
                node = uint64(found[i])
                kinds = nodes[node, KINDS]
                # To save a branch, the child is always written, and kept only if it exists.
                found[uint64(count)] = nodes[node, FIRST_CHILD] + popcount(
                    kinds & ((1 << kind) - 1)
                )
                count += kinds >> kind & 1
            first = end
    return count


@inline
def _drop_repeats(ids: Array, ways: int, seen: Array) -> int:
    """Keep the first of each word, and return how many are left."""
    count = 0
    for i in range(uint64(ways)):
        word = ids[i] + 0
        cell = uint64(word >> 6)
        ids[uint64(count)] = word
        count += ~seen[cell] >> (word & 63) & 1
        seen[cell] |= 1 << (word & 63)
    for i in range(uint64(count)):
        seen[uint64(ids[i] >> 6)] = 0
    return count


@part
def walk_trie(index: IndexArrays, scratch: Scratch, nodes: Array, words: Array, mask: Array) -> int:
    """List the words of `scratch.have` in `scratch.ids`, in any order. Returns their count."""
    found, ids = scratch.rows, scratch.ids
    ways = 0
    for i in range(uint64(_find_nodes(nodes, scratch.have, found))):
        node = uint64(found[i])
        first, end = nodes[node, FIRST_WORD], nodes[node + uint64(1), FIRST_WORD]
        # Eight words are copied without asking if there are so many, since few nodes have more.
        store_eight(ids, ways, words, first, 0)
        for more in range(8, end - first, 8):
            store_eight(ids, ways + more, words, first + more, 0)
        ways += end - first
    count = 0
    for i in range(uint64(ways)):
        word = ids[i] + 0
        ids[uint64(count)] = word
        count += mask[uint64(word >> 6)] >> (word & 63) & 1
    # Only with a double is there a second way to lay a word.
    _, doubles = tally(index, read_only(scratch.have))
    return _drop_repeats(ids, count, scratch.seen) if doubles else count
