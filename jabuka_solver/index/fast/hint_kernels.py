"""The kernels behind hints. Load this module with `compiler.load_kernels`."""

from numba import uint64

from ..format import LENGTHS
from .arrays import (
    BYTES,
    CELLS,
    GRID,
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
from .bits_to_ids import list_ids
from .compiler import kernel
from .rows_to_words import find_tiers, find_words, word_cells
from .sifting import Ask, make_plan
from .small_pools import FIRST_CHILD, FIRST_WORD, KINDS
from .vectors import lowest, popcount, read_only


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
    find_words(tables, scratch, ask, plan, LENGTHS)
    low, high = word_cells(tables, ask, plan)
    count = 0
    for cell in range(uint64(low), uint64(high)):
        words[cell] = scratch.rows[cell] & mask[cell]
        count += popcount(words[cell])
    return count, low, high


@kernel(GRID, IDS, CELLS, CELLS, OUT_CELLS, OUT_CELLS, OUT_IDS)
def makeable_small(
    nodes: Array, words: Array, mask: Array, have: Array, queue: Array, seen: Array, ids: Array
) -> int:
    """List a small pool's words in any order, and return their count. `seen` stays all zeros."""
    present = 0
    for kind in range(len(have)):
        present |= (have[kind] > 0) << kind
    # An entry is a node, its last kind, and how many beans of that kind are left.
    queue[0], queued, done, count = 63 << 8, 1, 0, 0
    while done < queued:
        entry = queue[uint64(done)]
        node, last, left = uint64(entry >> 16), entry >> 8 & 63, entry & 255
        done += 1
        for at in range(
            uint64(nodes[node, FIRST_WORD]), uint64(nodes[node + uint64(1), FIRST_WORD])
        ):
            word = words[at] + 0
            cell, bit = uint64(word >> 6), 1 << (word & 63)
            ids[uint64(count)] = word
            count += mask[cell] & ~seen[cell] & bit != 0
            seen[cell] |= mask[cell] & bit
        kinds = nodes[node, KINDS]
        usable = kinds & present & ~((left == 0) << last)
        while usable:
            kind = lowest(usable)
            child = nodes[node, FIRST_CHILD] + popcount(kinds & ((1 << kind) - 1))
            spare = (left if kind == last else have[uint64(kind)]) - 1
            queue[uint64(queued)] = child << 16 | kind << 8 | spare
            queued += 1
            usable &= usable - 1
    for i in range(count):
        seen[uint64(ids[i] >> 6)] = 0
    return count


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


@kernel(TABLES, SCRATCH, CELLS, CELLS, INT, INT, INT, CELLS, OUT_CELLS)
def most_beans(
    tables: Tables,
    scratch: Scratch,
    mask: Array,
    pool: Array,
    blanks: int,
    shortest: int,
    side_by_side: int,
    packed: Array,
    out: Array,
) -> None:
    """For each query that `fast.pack` wrote, the beans of its largest play, or 0.

    `out` has room for a count of each kind after those.
    """
    at, queries = 0, len(out) - len(pool)
    have = out[queries:]
    for query in range(queries):
        need_at = at + 3
        keep_at = need_at + len(pool)
        barred_at = keep_at + packed[at + 1]
        old_blanks, at = packed[at], barred_at + packed[at + 2]
        need, keep = packed[need_at:keep_at], packed[keep_at:barred_at]
        for kind in range(len(pool)):
            have[kind] = pool[kind] + need[kind]
        ask = Ask(read_only(have), need, old_blanks, shortest, LENGTHS - 2, keep, side_by_side)
        start = out[query] = 0
        for tier in range(find_tiers(tables, scratch, mask, ask, blanks, packed[barred_at:at])):
            last = letters = 0
            for i in range(uint64(start), uint64(scratch.tiers[tier, 2])):
                last = max(last, scratch.ids[i] + 0)
            while last >= tables.first_row[0, letters + 1]:
                letters += 1
            out[query] = max(out[query], letters - scratch.tiers[tier, 1])
            start = scratch.tiers[tier, 2]


@kernel(BYTES, TABLES, IDS, OUT_BYTES)
def spell(text: Array, tables: Tables, ids: Array, lines: Array) -> int:
    """Copy the words, whose ids must rise, one to a line. Returns the bytes written."""
    letters = size = 0
    for i in range(len(ids)):
        while ids[i] >= tables.first_row[0, letters + 1]:
            letters += 1
        start = tables.first_byte[letters] + (ids[i] - tables.first_row[0, letters]) * (letters + 1)
        for at in range(letters + 1):
            lines[uint64(size + at)] = text[uint64(start + at)]
        size += letters + 1
    return size
