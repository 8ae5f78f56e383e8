"""The kernels behind hints. Load this module with `compiler.load_kernels`."""

from .arrays import (
    BYTES,
    CELLS,
    IDS,
    INT,
    OUT_BYTES,
    OUT_CELLS,
    OUT_IDS,
    SCRATCH,
    TABLES,
    Array,
    Scratch,
    Tables,
)
from .compiler import kernel
from .index import LENGTHS
from .lanes import popcount
from .sifting import Ask, find_tiers, find_words, list_ids, make_plan, word_cells


@kernel(TABLES, SCRATCH, CELLS, CELLS, CELLS, INT, INT, OUT_CELLS)
def makeable(
    tables: Tables,
    scratch: Scratch,
    mask: Array,
    have: Array,
    nothing: Array,
    blanks: int,
    shortest: int,
    words: Array,
) -> tuple[int, int, int]:
    """Set a bit in `words` for each makeable word. Returns their count and their cells."""
    ask = Ask(have, nothing, 0, shortest, LENGTHS - 2, nothing[:0], 0)
    plan = make_plan(tables, scratch.plan, have, nothing, blanks)
    if not find_words(tables, scratch, ask, plan, 0, LENGTHS):
        return 0, 0, 0
    low, high = word_cells(tables, ask, blanks)
    count = 0
    for cell in range(low, high):
        words[cell] = scratch.rows[cell] & mask[cell]
        count += popcount(words[cell])
    return count, low, high


@kernel(OUT_CELLS, INT, INT, OUT_IDS)
def word_ids(words: Array, low: int, high: int, ids: Array) -> int:
    return list_ids(words, low, high, ids, 0)


@kernel(TABLES, SCRATCH, CELLS, CELLS, CELLS, INT, INT, INT, INT, CELLS, INT, CELLS)
def tiers(
    tables: Tables,
    scratch: Scratch,
    mask: Array,
    have: Array,
    need: Array,
    blanks: int,
    old_blanks: int,
    shortest: int,
    longest: int,
    keep: Array,
    side_by_side: int,
    barred: Array,
) -> int:
    ask = Ask(have, need, old_blanks, shortest, longest, keep, side_by_side)
    return find_tiers(tables, scratch, mask, ask, blanks, barred)


@kernel(BYTES, TABLES, IDS, OUT_BYTES)
def spell(text: Array, tables: Tables, ids: Array, lines: Array) -> int:
    """Copy the words, whose ids must rise, one to a line. Returns the bytes written."""
    letters = size = 0
    for i in range(len(ids)):
        while ids[i] >= tables.first_row[0, letters + 1]:
            letters += 1
        start = tables.first_byte[letters] + (ids[i] - tables.first_row[0, letters]) * (letters + 1)
        for at in range(letters + 1):
            lines[size + at] = text[start + at]
        size += letters + 1
    return size
