"""The kernels that every hint needs, and those behind `makeable`.

Import this module only inside `compiler.machine_code`.
"""

from numba import uint64

from .arrays import (
    CELLS,
    IDS,
    INDEX,
    INT,
    OUT_BYTES,
    OUT_CELLS,
    OUT_IDS,
    SCRATCH,
    TEXT,
    WORKSPACE,
    Array,
    IndexArrays,
    Scratch,
    load_workspace,
    store_workspace,
)
from .compiler import kernel
from .rows_to_words import find_makeable, list_ids
from .small_pools import NODES, walk_trie
from .typed_pools import read_pool


@kernel(WORKSPACE, INDEX, SCRATCH)
def fill_workspace(workspace: Array, index: IndexArrays, scratch: Scratch) -> None:
    store_workspace(workspace, index, scratch)


@kernel(WORKSPACE, TEXT)
def read_beans(workspace: Array, text: bytes) -> tuple[int, int]:
    """`read_pool`, into `scratch.have`."""
    index, scratch = load_workspace(workspace)
    return read_pool(index, text, 0, len(text), scratch.have)


@kernel(WORKSPACE, CELLS, INT, INT, OUT_CELLS)
def makeable(
    workspace: Array, mask: Array, blanks: int, shortest: int, words: Array
) -> tuple[int, int, int]:
    index, scratch = load_workspace(workspace)
    return find_makeable(index, scratch, mask, blanks, shortest, words)


@kernel(WORKSPACE, NODES, IDS, CELLS)
def makeable_small(workspace: Array, nodes: Array, words: Array, mask: Array) -> int:
    """List in `scratch.ids` the words that a small `scratch.have` makes. Returns their count."""
    _, scratch = load_workspace(workspace)
    return walk_trie(nodes, words, mask, scratch)


@kernel(OUT_CELLS, INT, INT, OUT_IDS)
def word_ids(words: Array, low: int, high: int, ids: Array) -> int:
    """List the ids that `makeable` found, and return their count."""
    return list_ids(words, low, high, ids, 0)


@kernel(WORKSPACE, IDS, OUT_BYTES)
def spell(workspace: Array, ids: Array, lines: Array) -> int:
    """Copy the words, whose ids must rise, one to a line. Returns the bytes written."""
    index, _ = load_workspace(workspace)
    letters = size = 0
    for i in range(len(ids)):
        while ids[i] >= index.first_row[0, letters + 1]:
            letters += 1
        start = index.first_byte[letters] + (ids[i] - index.first_row[0, letters]) * (letters + 1)
        for at in range(letters + 1):
            lines[uint64(size + at)] = index.text[uint64(start + at)]
        size += letters + 1
    return size
