"""The kernel that lists rows. Get this module by `compiler.load_kernels`."""

from ...limits import WORD_LETTERS
from .arrays import CELLS, INT, Array, IndexArrays, Scratch
from .compiler import kernel, part
from .rows_to_words import list_ids
from .sifting import KernelQuery, Plan, group_fits, make_plan, row_at, sift
from .workspace import WORKSPACE, load_workspace


@part
def _list_rows(
    index: IndexArrays, scratch: Scratch, query: KernelQuery, plan: Plan, fewest: int, most: int
) -> int:
    """List in `scratch.ids` the rows that pass the plan and have `fewest` to `most` beans."""
    old_singles = plan.old_singles + query.old_blanks
    count = 0
    for group in range(len(index.doubles)):
        doubles = index.doubles[group]
        if doubles + old_singles > most:
            break
        first = row_at(
            index, group, max(query.shortest, doubles + max(fewest, doubles + old_singles))
        )
        end = row_at(index, group, doubles + most + 1)
        if first < end and group_fits(index, group, query.have, query.need):
            sift(index, scratch.plan, plan, first, end, scratch.rows)
            count = list_ids(scratch.rows, first >> 6, (end + 63) >> 6, scratch.ids, count)
    return count


@kernel(WORKSPACE, CELLS, CELLS, INT, INT, INT, INT)
def rows(
    workspace: Array,
    have: Array,
    need: Array,
    old_blanks: int,
    shortest: int,
    fewest: int,
    most: int,
) -> int:
    """List in `scratch.ids` the rows of `Search.rows`, and return their count."""
    index, scratch = load_workspace(workspace)
    query = KernelQuery(have, need, old_blanks, shortest, WORD_LETTERS, need[:0], 0)
    plan = make_plan(index, scratch.plan, have, need, old_blanks)
    return _list_rows(index, scratch, query, plan, fewest, most)
