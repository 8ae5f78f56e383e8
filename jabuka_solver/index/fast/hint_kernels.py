"""The kernels behind `makeable`.

Get this module by `compiler.load_kernels`.
"""

from numba import uint64

from ...limits import BLANKS
from .arrays import (
    CELLS,
    IDS,
    INT,
    OUT_BYTES,
    OUT_CELLS,
    OUT_IDS,
    TEXT,
    Array,
)
from .compiler import kernel
from .rows_to_words import find_makeable, list_ids
from .sifting import tally
from .small_pools import NODES, is_small, walk_trie
from .typed_pools import UNREAD, read_pool
from .vectors import read_only
from .workspace import WORKSPACE, load_workspace

# In place of a count, `makeable` may answer with UNREAD, or with this: ask `makeable_small`.
SMALL = UNREAD - 1


@kernel(WORKSPACE, CELLS, TEXT, INT, INT, OUT_CELLS)
def makeable(
    workspace: Array, mask: Array, text: bytes, blanks: int, shortest: int, words: Array
) -> tuple[int, int, int]:
    """`find_makeable` for a typed pool, or with no text, for the beans in `scratch.have`."""
    index, scratch = load_workspace(workspace)
    if len(text):
        beans, typed_blanks = read_pool(index, text, 0, len(text), scratch.have)
        blanks += typed_blanks
        if beans == UNREAD or blanks > BLANKS:
            return UNREAD, 0, 0
    singles, doubles = tally(index, read_only(scratch.have))
    if is_small(index, singles + doubles, blanks, shortest):
        return SMALL, 0, 0
    return find_makeable(index, scratch, mask, blanks, shortest, words)


@kernel(WORKSPACE, NODES, IDS, CELLS)
def makeable_small(workspace: Array, nodes: Array, words: Array, mask: Array) -> int:
    """List in `scratch.ids` the words that a small `scratch.have` makes. Returns their count."""
    index, scratch = load_workspace(workspace)
    return walk_trie(index, scratch, nodes, words, mask)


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
