"""The kernels behind the analysis. Import this module only inside `compiler.machine_code`."""

from numba import uint64

from ...limits import WORD_LETTERS
from ..format import LENGTHS
from .arrays import (
    CELLS,
    GRID,
    INDEX,
    INT,
    OUT_CELLS,
    OUT_GRID,
    SCRATCH,
    Array,
    IndexArrays,
    Scratch,
)
from .bits_to_ids import list_ids
from .compiler import inline, kernel, part
from .rows_to_words import find_words, word_cells
from .sifting import KernelQuery, Plan, group_fits, make_plan, plane_start, row_at, sift
from .vectors import popcount

# The columns that `count_takes` writes, in the order of `TakeCounts`.
COLUMNS = 6
TAKES_0, TAKES_1, TAKES_2, TAKES, FEWEST_ADDED, EXAMPLE = range(COLUMNS)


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
            sift(index.planes, scratch.plan, plan, first, end, scratch.rows)
            count = list_ids(scratch.rows, first >> 6, (end + 63) >> 6, scratch.ids, count)
    return count


@kernel(INDEX, SCRATCH, CELLS, CELLS, INT, INT, INT, INT)
def rows(
    index: IndexArrays,
    scratch: Scratch,
    have: Array,
    need: Array,
    old_blanks: int,
    shortest: int,
    fewest: int,
    most: int,
) -> int:
    """List in `scratch.ids` the rows of `Search.rows`, and return their count."""
    query = KernelQuery(have, need, old_blanks, shortest, WORD_LETTERS, need[:0], 0)
    plan = make_plan(index, scratch.plan, have, need, old_blanks)
    return _list_rows(index, scratch, query, plan, fewest, most)


@inline
def _has(bits: Array, word: int) -> int:
    return int(bits[word >> 6] >> (word & 63) & 1)


@inline
def _count_all(
    index: IndexArrays, scratch: Scratch, mask: Array, query: KernelQuery, plan: Plan, barred: Array
) -> int:
    """How many words can take it with any number of beans."""
    # Singles can stand in for any added double, unless some letter has no single bean.
    most = LENGTHS if plane_start(index, len(query.need) - 1, 0) else plan.old_doubles
    find_words(index, scratch, query, plan, most)
    for i in range(len(barred)):
        if barred[i] >= 0:
            scratch.rows[barred[i] >> 6] &= ~(1 << (barred[i] & 63))
    low, high = word_cells(index, query, plan, plan.blanks)
    count = 0
    for cell in range(uint64(low), uint64(high)):
        count += popcount(scratch.rows[cell] & mask[cell])
    return count


@kernel(INDEX, SCRATCH, CELLS, CELLS, CELLS, GRID, CELLS, GRID, INT, INT, OUT_CELLS, OUT_GRID)
def count_takes(
    index: IndexArrays,
    scratch: Scratch,
    mask: Array,
    preference: Array,
    plenty: Array,
    needs: Array,
    old_blanks: Array,
    barred: Array,
    shortest: int,
    add: int,
    seen: Array,
    out: Array,
) -> None:
    """Write the counts of `TakeCounts`. `add` is -1 for any, and `seen` begins as zeros."""
    for laid in range(len(needs)):
        need = needs[laid]
        stamp = laid + 1  # marks in `seen` the words that are settled for this one
        query = KernelQuery(plenty, need, old_blanks[laid], shortest, WORD_LETTERS, need[:0], 0)
        plan = make_plan(index, scratch.plan, plenty, need, query.old_blanks)
        beans = plan.old_singles + plan.old_doubles + query.old_blanks
        for i in range(barred.shape[1]):
            if barred[laid, i] >= 0:
                seen[barred[laid, i]] = stamp
        total = _count_all(index, scratch, mask, query, plan, barred[laid])
        found = within = 0
        fewest = example = -1
        for added in range(LENGTHS):
            # With no `add`, the count is known already, and only the cheapest take is sought.
            needs_example = add < 0 and found == 0
            if found == total or (added > max(2, add) and not needs_example):
                break
            fresh = 0
            for i in range(_list_rows(index, scratch, query, plan, beans + added, beans + added)):
                word = scratch.ids[i] + 0
                if word >= index.word_rows:
                    word = index.row_word[word - index.word_rows] + 0
                if seen[word] != stamp and _has(mask, word):
                    seen[word] = stamp
                    fresh += 1
                    if not found and (example < 0 or preference[word] < preference[example]):
                        fewest, example = added, word
            found += fresh
            if added <= add:
                within += fresh
            if added <= 2:
                out[laid, TAKES_0 + added] = fresh
        takes = total if add < 0 else within
        out[laid, TAKES] = takes
        out[laid, FEWEST_ADDED] = fewest if takes else -1
        out[laid, EXAMPLE] = example if takes else -1
