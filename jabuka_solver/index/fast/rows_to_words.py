"""From the rows that pass a plan to the words that they lay.

For a large pool, going from bits to word ids costs more than finding the bits.
"""

import numpy as np
from numba import uint64

from ...limits import WORD_LETTERS
from ..format import VECTOR
from .arrays import TIER_BLANKS, TIER_DOUBLES, TIER_END, Array, IndexArrays, Scratch
from .compiler import inline, part
from .sifting import KernelQuery, Plan, make_plan, row_at, sift_group
from .vectors import load, lowest, nonzero, popcount, read_only, store, store_eight

# For each value of a byte, the places of its ones, padded to eight.
_PLACES = np.array(
    [sorted(range(8), key=lambda place: ~byte >> place & 1) for byte in range(256)], np.uint32
).ravel()


@inline
def _list_four(bits: int, base: int, ids: Array, at: int) -> None:
    """Write four ids without asking if there are so many. The next cell overwrites the rest."""
    for i in range(4):
        ids[uint64(at + i)] = base + lowest(bits)
        bits &= bits - 1


@inline
def _list_cell(bits: int, base: int, ids: Array, at: int) -> None:
    if popcount(bits) <= 4:
        _list_four(bits, base, ids, at)
    else:
        for shift in range(0, 64, 8):
            byte = bits >> shift & 255
            store_eight(ids, at, _PLACES, byte * 8, base + shift)
            at += popcount(byte)


@part
def list_ids(bits: Array, low: int, high: int, ids: Array, count: int) -> int:
    """Write the places of the ones from `ids[count]` on, and return where they end.

    Up to eight items past the end are overwritten.
    """
    for first in range(low, high, 64):
        # Finding the cells that hold anything by vectors saves a branch that no one could predict.
        cells, busy = min(64, high - first), 0
        for at in range(0, cells, VECTOR):
            busy |= nonzero(load(bits, first + at)) << at
        busy &= ~(-2 << (cells - 1))  # The last vector may have read past `high`.
        while busy:
            cell = first + lowest(busy)
            _list_cell(bits[uint64(cell)], cell * 64, ids, count)
            count += popcount(bits[uint64(cell)])
            busy &= busy - 1
    return count


@inline
def word_cells(index: IndexArrays, query: KernelQuery, plan: Plan, blanks: int) -> tuple[int, int]:
    """The cells of all the words that the beans, with so many blanks, are enough for."""
    longest = min(query.longest, plan.singles + 2 * plan.doubles + blanks)
    return row_at(index, 0, query.shortest) >> 6, (row_at(index, 0, longest + 1) + 63) >> 6


@inline
def _list_words(index: IndexArrays, scratch: Scratch, low: int, high: int) -> range:
    """List the word of each row set in these cells, past group 0. Returns where in the ids."""
    # No list of different words is longer than `word_rows`, so the ids from there on are free.
    end = list_ids(scratch.rows, low, high, scratch.ids, index.word_rows)
    places = range(uint64(index.word_rows), uint64(end))
    for i in places:
        scratch.ids[i] = index.row_word[uint64(scratch.ids[i] - index.word_rows)]
    return places


@inline
def _mark_words(index: IndexArrays, rows: Array, low: int, high: int) -> None:
    """Set the bit of the word of each row that is set in these cells, past group 0."""
    for cell in range(low, high):
        bits = rows[uint64(cell)]
        while bits:
            word = index.row_word[uint64(cell * 64 + lowest(bits) - index.word_rows)] + 0
            rows[uint64(word >> 6)] |= 1 << (word & 63)
            bits &= bits - 1


@part
def find_makeable(
    index: IndexArrays, scratch: Scratch, mask: Array, blanks: int, shortest: int, words: Array
) -> tuple[int, int, int]:
    """Set a bit in `words` for each word that `scratch.have` makes. Returns the count and cells."""
    have, nothing, rows = read_only(scratch.have), scratch.nothing, scratch.rows
    query = KernelQuery(have, nothing, 0, shortest, WORD_LETTERS, nothing[:0], 0)
    plan = make_plan(index, scratch.plan, have, nothing, blanks)
    low, high = word_cells(index, query, plan, blanks)
    first, end = sift_group(index, scratch, query, plan, 0)
    for cell in range(uint64(low), uint64(max(low, first))):
        rows[cell] = 0
    for cell in range(uint64(max(low, end)), uint64(high)):
        rows[cell] = 0
    for group in range(1, len(index.doubles)):
        if index.doubles[group] > plan.doubles:
            break
        first, end = sift_group(index, scratch, query, plan, group)
        _mark_words(index, rows, first, end)
    count = 0
    for cell in range(uint64(low), uint64(high)):
        words[cell] = rows[cell] & mask[cell]
        count += popcount(words[cell])
    return count, low, high


@inline
def _claim(
    index: IndexArrays, scratch: Scratch, group: int, low: int, high: int, count: int
) -> int:
    """Move the wanted words of a sifted group to `scratch.ids`, and return where those end."""
    rows, wanted = scratch.rows, scratch.wanted
    if group == 0:
        for cell in range(uint64(low), uint64(high)):
            rows[cell] &= wanted[cell]
            wanted[cell] ^= rows[cell]
        return list_ids(rows, low, high, scratch.ids, count)
    for i in _list_words(index, scratch, low, high):
        word = scratch.ids[i] + 0
        cell, bit = uint64(word >> 6), 1 << (word & 63)
        if wanted[cell] & bit:
            wanted[cell] ^= bit
            scratch.ids[uint64(count)] = word
            count += 1
    return count


@part
def find_tiers(
    index: IndexArrays,
    scratch: Scratch,
    mask: Array,
    query: KernelQuery,
    blanks: int,
    barred: Array,
) -> int:
    """Fill `scratch.tiers` and `scratch.ids`, and return the number of tiers.

    Fewer blanks and then fewer doubles come first, so a word's first tier is its best.
    """
    tiers = count = start = 0
    for spent in range(blanks + 1):
        plan = make_plan(index, scratch.plan, query.have, query.need, query.old_blanks + spent)
        if spent == 0:
            low, high = word_cells(index, query, plan, plan.blanks + blanks)
            for cell in range(low, high, VECTOR):
                store(scratch.wanted, cell, load(mask, cell))
            for i in range(len(barred)):
                scratch.wanted[barred[i] >> 6] &= ~(1 << (barred[i] & 63))
        for group in range(len(index.doubles)):
            doubles = index.doubles[group]
            if doubles > plan.doubles:
                break
            low, high = sift_group(index, scratch, query, plan, group)
            if low < high:
                count = _claim(index, scratch, group, low, high, count)
            last = group + 1 == len(index.doubles) or index.doubles[group + 1] > doubles
            if last and count > start:
                tier = scratch.tiers[tiers]
                tier[TIER_BLANKS], tier[TIER_DOUBLES], tier[TIER_END] = spent, doubles, count
                tiers, start = tiers + 1, count
    return tiers
