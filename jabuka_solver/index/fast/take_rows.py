"""The rows that hold all the beans of a laid word, for one word after another.

Each bean narrows a list of cells, and the lists are kept on a stack. A word's rarest beans come
first and the words are sorted, so most words begin from a short list that the one before has left.
"""

from typing import NamedTuple

import numba
from numba import uint64

from .arrays import BYTES, CELLS, GRID, OUT_CELLS, Array, IndexArrays
from .compiler import inline, part
from .sifting import is_double, plane_start


class Words(NamedTuple):
    """`WordsAtRisk`. The lettered beans of word n lie from `starts[n]` to the next."""

    kinds: Array  # each word's rarest first, once `sort_beans` has run
    starts: Array
    blanks: Array
    barred: Array  # [word, column]


class Takers(NamedTuple):
    """What the kernels ask of a row, beyond the index."""

    rows: Array  # a bit for each row whose word may take
    beans: Array  # [row]
    fewest_beans: Array  # [cell]
    group: Array  # [cell]
    rarity: Array  # [word]


class Stack(NamedTuple):
    """List n has the rows that hold the first n beans, and lies from `starts[n]` to the next."""

    cells: Array  # only those that have a row left, in rising order
    bits: Array  # the rows that each has left
    starts: Array
    need: Array  # [kind]: the word's beans


TAKERS = numba.types.NamedTuple(
    Takers(rows=CELLS, beans=BYTES, fewest_beans=BYTES, group=CELLS, rarity=BYTES), Takers
)
STACK = numba.types.NamedUniTuple(OUT_CELLS, len(Stack._fields), Stack)
WORDS = numba.types.NamedTuple(
    Words(kinds=numba.uint16[::1], starts=CELLS, blanks=CELLS, barred=GRID), Words
)


@inline
def word_of(index: IndexArrays, row: int) -> int:
    if row < index.word_rows:
        return row
    return int(index.row_word[uint64(row - index.word_rows)] + 0)


@inline
def has_row(cells: Array, start: int, row: int) -> int:
    """1 if the plane that begins at `start` has the row, or else 0."""
    return int(cells[uint64(start + (row >> 6))] >> (row & 63) & 1)


@inline
def _keep(stack: Stack, top: int, cell: int, bits: int) -> int:
    """Add a cell to the last list if it has a row. No one could predict a branch on that."""
    stack.cells[uint64(top)], stack.bits[uint64(top)] = cell, bits
    return top + (bits != 0)


@inline
def _push(index: IndexArrays, takers: Takers, stack: Stack, depth: int, kind: int) -> None:
    """Narrow list `depth` to the rows with more beans of a kind than the word has so far."""
    first, end, count = stack.starts[depth], stack.starts[depth + 1], stack.need[kind]
    top = end
    if is_double(index, kind):
        for i in range(first, end):
            if index.uses[takers.group[stack.cells[i]], kind] > count:
                top = _keep(stack, top, stack.cells[i], stack.bits[i])
    else:
        plane = plane_start(index, kind, count)
        for i in range(uint64(first), uint64(end)):
            cell = stack.cells[i]
            top = _keep(stack, top, cell, stack.bits[i] & index.planes[uint64(plane + cell)])
    stack.starts[depth + 2] = top


@part
def narrow(
    index: IndexArrays, takers: Takers, stack: Stack, words: Words, order: Array, at: int
) -> int:
    """Fill the stack for word `order[at]`, after the one before. Returns its lettered beans."""
    if at == 0:
        top = 0
        for cell in range(len(takers.rows)):
            top = _keep(stack, top, cell, takers.rows[cell])
        stack.starts[0], stack.starts[1] = 0, top
    for kind in range(len(stack.need)):
        stack.need[kind] = 0
    laid, last = order[at], order[max(0, at - 1)]
    beans = words.starts[laid + 1] - words.starts[laid]
    shared = words.starts[last + 1] - words.starts[last] if at else 0
    for depth in range(beans):
        kind = words.kinds[words.starts[laid] + depth] + 0
        if depth >= shared or kind != words.kinds[words.starts[last] + depth]:
            shared = 0
            _push(index, takers, stack, depth, kind)
        stack.need[kind] += 1
    return int(beans)
