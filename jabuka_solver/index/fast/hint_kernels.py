"""The kernels behind hints. Import this module only inside `compiler.machine_code`."""

from numba import uint64

from ...limits import WORD_LETTERS
from ..format import LENGTHS
from .arrays import (
    CELLS,
    GRID,
    IDS,
    INDEX,
    INT,
    OUT_BYTES,
    OUT_CELLS,
    OUT_IDS,
    SCRATCH,
    TIER_DOUBLES,
    TIER_END,
    Array,
    IndexArrays,
    Scratch,
)
from .bits_to_ids import list_ids
from .compiler import inline, kernel
from .rows_to_words import find_tiers, find_words, word_cells
from .sifting import KernelQuery, make_plan
from .small_pools import FIRST_CHILD, FIRST_WORD, KINDS, NO_KIND
from .vectors import lowest, popcount, read_only


@kernel(INDEX, SCRATCH, CELLS, CELLS, CELLS, INT, INT, OUT_CELLS)
def makeable(
    index: IndexArrays,
    scratch: Scratch,
    mask: Array,
    have: Array,
    nothing: Array,
    blanks: int,
    shortest: int,
    words: Array,
) -> tuple[int, int, int]:
    """Set a bit in `words` for each makeable word. Returns their count and their cells."""
    query = KernelQuery(have, nothing, 0, shortest, WORD_LETTERS, nothing[:0], 0)
    plan = make_plan(index, scratch.plan, have, nothing, blanks)
    find_words(index, scratch, query, plan, LENGTHS)
    low, high = word_cells(index, query, plan, blanks)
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
    # An entry packs a node, its last kind, and how many beans of that kind are left.
    queue[0] = NO_KIND << 8  # the root
    queued, done, count = 1, 0, 0
    while done < queued:
        entry = queue[uint64(done)]
        node, last, left = uint64(entry >> 16), entry >> 8 & NO_KIND, entry & 255
        done += 1
        for at in range(
            uint64(nodes[node, FIRST_WORD]), uint64(nodes[node + uint64(1), FIRST_WORD])
        ):
            word = words[at] + 0
            cell, bit = uint64(word >> 6), 1 << (word & 63)
            # To save a branch, it is always written, and kept only if it counts and is new.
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
    """List the ids that `makeable` found, and return their count."""
    return list_ids(words, low, high, ids, 0)


@kernel(INDEX, SCRATCH, CELLS, CELLS, CELLS, INT, INT, INT, INT, CELLS, INT, CELLS)
def tiers(
    index: IndexArrays,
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
    """Fill `scratch.tiers` and `scratch.ids`, and return the number of tiers."""
    query = KernelQuery(have, need, old_blanks, shortest, longest, keep, side_by_side)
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


@kernel(INDEX, SCRATCH, CELLS, CELLS, INT, CELLS, OUT_CELLS)
def largest_plays(
    index: IndexArrays,
    scratch: Scratch,
    mask: Array,
    pool: Array,
    blanks: int,
    packed: Array,
    out: Array,
) -> None:
    """For each laid word that `search.pack` wrote, the beans of its largest play, or 0.

    `out` has room for a count of each kind after those.
    """
    at, olds = 0, len(out) - len(pool)
    have = out[olds:]
    for old in range(olds):
        old_blanks, shortest, longest = packed[at], packed[at + 1], packed[at + 2]
        side_by_side, keep_size, barred_size = packed[at + 3], packed[at + 4], packed[at + 5]
        need_at = at + 6
        keep_at = need_at + len(pool)
        barred_at = keep_at + keep_size
        at = barred_at + barred_size
        need, keep = packed[need_at:keep_at], packed[keep_at:barred_at]
        for kind in range(len(pool)):
            have[kind] = pool[kind] + need[kind]
        query = KernelQuery(
            read_only(have), need, old_blanks, shortest, longest, keep, side_by_side
        )
        found = find_tiers(index, scratch, mask, query, blanks, packed[barred_at:at])
        out[old] = _most_beans_found(index, scratch, found)


@kernel(INDEX, IDS, OUT_BYTES)
def spell(index: IndexArrays, ids: Array, lines: Array) -> int:
    """Copy the words, whose ids must rise, one to a line. Returns the bytes written."""
    letters = size = 0
    for i in range(len(ids)):
        while ids[i] >= index.first_row[0, letters + 1]:
            letters += 1
        start = index.first_byte[letters] + (ids[i] - index.first_row[0, letters]) * (letters + 1)
        for at in range(letters + 1):
            lines[uint64(size + at)] = index.text[uint64(start + at)]
        size += letters + 1
    return size
