"""The kernel that finds every play on a target.

Get this module by `compiler.load_kernels`.
"""

from .arrays import (
    CELLS,
    INT,
    Array,
)
from .compiler import kernel
from .rows_to_words import find_tiers
from .sifting import KernelQuery
from .workspace import WORKSPACE, load_workspace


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
