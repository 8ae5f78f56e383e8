"""The kernels behind the analysis. Load this module with `compiler.load_kernels`."""

from numba import uint64

from ..format import LENGTHS
from .arrays import CELLS, GRID, INT, OUT_CELLS, OUT_GRID, SCRATCH, TABLES, Array, Scratch, Tables
from .bits_to_ids import list_ids
from .compiler import inline, kernel, part
from .rows_to_words import find_words, word_cells
from .sifting import Ask, Plan, group_fits, make_plan, plane_start, row_at, sift
from .vectors import popcount


@part
def _list_rows(
    tables: Tables, scratch: Scratch, ask: Ask, plan: Plan, fewest: int, most: int
) -> int:
    """List in `scratch.ids` the rows that pass the plan and have `fewest` to `most` beans."""
    old_singles = plan.old_singles + ask.old_blanks
    count = 0
    for group in range(len(tables.doubles)):
        doubles = tables.doubles[group]
        if doubles + old_singles > most:
            break
        first = row_at(
            tables, group, max(ask.shortest, doubles + max(fewest, doubles + old_singles))
        )
        end = row_at(tables, group, doubles + most + 1)
        if first < end and group_fits(tables, group, ask.have, ask.need):
            sift(tables.planes, scratch.plan, plan, first, end, scratch.rows)
            count = list_ids(scratch.rows, first >> 6, (end + 63) >> 6, scratch.ids, count)
    return count


@kernel(TABLES, SCRATCH, CELLS, CELLS, INT, INT, INT, INT)
def rows(
    tables: Tables,
    scratch: Scratch,
    have: Array,
    need: Array,
    old_blanks: int,
    shortest: int,
    fewest: int,
    most: int,
) -> int:
    ask = Ask(have, need, old_blanks, shortest, LENGTHS - 2, need[:0], 0)
    plan = make_plan(tables, scratch.plan, have, need, old_blanks)
    return _list_rows(tables, scratch, ask, plan, fewest, most)


@inline
def _has(bits: Array, word: int) -> int:
    return int(bits[word >> 6] >> (word & 63) & 1)


@inline
def _count_all(
    tables: Tables, scratch: Scratch, mask: Array, ask: Ask, plan: Plan, barred: Array
) -> int:
    """How many words can take it with any number of beans."""
    # Singles can stand in for any added double, unless some letter has no single bean.
    most = LENGTHS if plane_start(tables, len(ask.need) - 1, 0) else plan.old_doubles
    find_words(tables, scratch, ask, plan, most)
    for i in range(len(barred)):
        if barred[i] >= 0:
            scratch.rows[barred[i] >> 6] &= ~(1 << (barred[i] & 63))
    low, high = word_cells(tables, ask, plan)
    count = 0
    for cell in range(uint64(low), uint64(high)):
        count += popcount(scratch.rows[cell] & mask[cell])
    return count


@kernel(TABLES, SCRATCH, CELLS, CELLS, CELLS, GRID, CELLS, GRID, INT, INT, OUT_CELLS, OUT_GRID)
def exposures(
    tables: Tables,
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
    """Write the counts of `Exposures`. `add` is -1 for any, and `seen` begins as zeros."""
    for laid in range(len(needs)):
        need, stamp = needs[laid], laid + 1
        ask = Ask(plenty, need, old_blanks[laid], shortest, LENGTHS - 2, need[:0], 0)
        plan = make_plan(tables, scratch.plan, plenty, need, ask.old_blanks)
        beans = plan.old_singles + plan.old_doubles + ask.old_blanks
        for i in range(barred.shape[1]):
            if barred[laid, i] >= 0:
                seen[barred[laid, i]] = stamp
        total = _count_all(tables, scratch, mask, ask, plan, barred[laid])
        found = within = 0
        fewest = example = -1
        for added in range(LENGTHS):
            if found == total or (added > max(2, add) and (found > 0 or add >= 0)):
                break
            fresh = 0
            for i in range(_list_rows(tables, scratch, ask, plan, beans + added, beans + added)):
                word = scratch.ids[i] + 0
                if word >= tables.word_rows:
                    word = tables.row_word[word - tables.word_rows] + 0
                if seen[word] != stamp and _has(mask, word):
                    seen[word] = stamp
                    fresh += 1
                    if not found and (example < 0 or preference[word] < preference[example]):
                        fewest, example = added, word
            found += fresh
            within += fresh if added <= add else 0
            if added <= 2:
                out[laid, added] = fresh
        out[laid, 3] = total if add < 0 else within
        out[laid, 4], out[laid, 5] = (fewest, example) if out[laid, 3] else (-1, -1)
