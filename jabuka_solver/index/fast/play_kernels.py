"""The kernels that find every play on a target, and the largest.

Import this module only inside `compiler.machine_code`.
"""

from numba import uint64

from .arrays import (
    CELLS,
    INT,
    OUT_CELLS,
    TIER_DOUBLES,
    TIER_END,
    WORKSPACE,
    Array,
    IndexArrays,
    Scratch,
    load_workspace,
)
from .compiler import inline, kernel
from .rows_to_words import find_tiers
from .sifting import KernelQuery, unpack


@kernel(WORKSPACE, CELLS, CELLS, CELLS, INT, INT, INT, INT, CELLS, INT, CELLS)
def tiers(
    workspace: Array,
    mask: Array,
    have: Array,
    need: Array,
    blanks: int,
    old_blanks: int,
    shortest: int,
    longest: int,
    keep: Array,
    gaps: int,
    barred: Array,
) -> int:
    """Fill `scratch.tiers` and `scratch.ids`, and return the number of tiers."""
    index, scratch = load_workspace(workspace)
    query = KernelQuery(have, need, old_blanks, shortest, longest, keep, gaps)
    return find_tiers(index, scratch, mask, query, blanks, barred)


@inline
def _most_beans_found(index: IndexArrays, scratch: Scratch, tiers: int) -> int:
    """The beans of the largest play in the tiers that were just found."""
    most = start = 0
    for tier in range(tiers):
        end = scratch.tiers[tier, TIER_END]
        longest_id = letters = 0
        for i in range(uint64(start), uint64(end)):
            longest_id = max(longest_id, scratch.ids[i] + 0)
        while longest_id >= index.first_row[0, letters + 1]:
            letters += 1
        most = max(most, letters - scratch.tiers[tier, TIER_DOUBLES])
        start = end
    return most


@kernel(WORKSPACE, CELLS, CELLS, INT, CELLS, OUT_CELLS)
def largest_plays(
    workspace: Array, mask: Array, pool: Array, blanks: int, packed: Array, out: Array
) -> None:
    """For each laid word that `search.pack` wrote, the beans of its largest play, or 0."""
    index, scratch = load_workspace(workspace)
    at = 0
    for old in range(len(out)):
        query, barred, at = unpack(packed, at, pool, scratch.have)
        found = find_tiers(index, scratch, mask, query, blanks, barred)
        out[old] = _most_beans_found(index, scratch, found)
