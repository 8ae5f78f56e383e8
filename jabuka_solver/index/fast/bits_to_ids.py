"""From bits to word ids, which for a large pool costs more than finding the bits."""

import numpy as np
from numba import uint64

from ..format import VECTOR
from .arrays import Array
from .compiler import inline, part
from .vectors import load, lowest, nonzero, popcount, store_eight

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
