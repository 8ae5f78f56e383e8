"""The kernel behind the best few plays.

Import this module only inside `compiler.machine_code`.
"""

from .arrays import (
    CELLS,
    INT,
    OUT_GRID,
    Array,
)
from .best_plays import find_best
from .compiler import kernel
from .workspace import WORKSPACE, load_workspace


@kernel(WORKSPACE, CELLS, CELLS, INT, CELLS, CELLS, CELLS, OUT_GRID)
def best_plays(
    workspace: Array,
    mask: Array,
    pool: Array,
    blanks: int,
    packed: Array,
    bonus: Array,
    most_beans: Array,
    best: Array,
) -> int:
    """`find_best`, for the targets that `search.pack` wrote."""
    index, scratch = load_workspace(workspace)
    return find_best(index, scratch, mask, pool, blanks, packed, bonus, most_beans, best)
