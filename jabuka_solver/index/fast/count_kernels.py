"""The kernel behind `count_makeable`.

Get this module by `compiler.load_kernels`.
"""

from numba import uint64

from .arrays import (
    CELLS,
    IDS,
    INT,
    OUT_CELLS,
    TEXT,
    Array,
)
from .compiler import kernel
from .rows_to_words import find_makeable
from .small_pools import NODES, is_small, walk_trie
from .typed_pools import UNREAD, read_pool
from .workspace import WORKSPACE, load_workspace


@kernel(WORKSPACE, NODES, IDS, CELLS, TEXT, INT, OUT_CELLS)
def count_makeable(
    workspace: Array,
    nodes: Array,
    words: Array,
    mask: Array,
    text: bytes,
    shortest: int,
    counts: Array,
) -> None:
    """For each pool of the text, which a zero byte ends, how many words it makes, or UNREAD."""
    index, scratch = load_workspace(workspace)
    start = 0
    for pool in range(len(counts)):
        end = start
        while text[uint64(end)]:
            end += 1
        beans, blanks = read_pool(index, text, start, end, scratch.have)
        if beans == UNREAD:
            counts[pool] = UNREAD
        elif is_small(index, beans, blanks, shortest):
            counts[pool] = walk_trie(index, scratch, nodes, words, mask)
        else:
            counts[pool] = find_makeable(index, scratch, mask, blanks, shortest, scratch.wanted)[0]
        start = end + 1
