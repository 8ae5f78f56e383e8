"""The kernel behind `take_chance`. Get this module by `compiler.load_kernels`.

The beans that a word leaves in the bag stand in a line, kind after kind. A **slot** is a place in
that line, and a kind's slot n stands for "more than n beans of this kind". So a take is a list of
slots, and a draw holds the take if it fills them all.
"""

from typing import NamedTuple

import numba
from numba import uint64

from ..format import VECTOR
from .arrays import CELLS, GRID, INT, OUT_CELLS, Array, IndexArrays
from .compiler import inline, kernel, part
from .sifting import is_double, plane_start
from .take_rows import STACK, TAKERS, WORDS, Stack, Takers, Words, has_row, narrow, word_of
from .vectors import filled, load, lowest, popcount, store
from .workspace import WORKSPACE, load_workspace

TOO_MANY = -2  # The word's takes do not fit in `Slots.takes`.


class Slots(NamedTuple):
    """What the kernel writes of one word."""

    first: Array  # [kind]: its first slot
    deepest: Array  # [kind]: the most of it that a take adds
    takes: Array  # for each take, how many beans it adds, and then their slots
    marks: Array  # [slot]: 1 while the take in hand has it, or else 0
    filling: Array  # [slot]: a vector of the draws that fill it. One more is spare.


SLOTS = numba.types.NamedUniTuple(OUT_CELLS, len(Slots._fields), Slots)


@inline
def _write_take(
    index: IndexArrays, takers: Takers, need: Array, slots: Slots, row: int, at: int
) -> bool:
    """Write a row's slots from `takes[at]` on. False if the bag lacks one of its beans."""
    for kind in range(len(need)):
        count = need[kind]
        if is_double(index, kind):
            count = index.uses[takers.group[row >> 6], kind] + 0
        else:
            while has_row(index.planes, plane_start(index, kind, count), row):
                count += 1
        for slot in range(slots.first[kind], slots.first[kind] + count - need[kind]):
            if slot >= slots.first[kind + 1]:
                return False
            slots.takes[at] = slot
            at += 1
    return True


@inline
def _is_needless(slots: Slots, end: int) -> bool:
    """Whether a take before the one at `end` adds only beans that this one adds."""
    takes, marks = slots.takes, slots.marks
    for i in range(end + 1, end + 1 + takes[end]):
        marks[takes[i]] = 1
    at = needless = 0
    while at < end and not needless:
        needless = 1
        for i in range(at + 1, at + 1 + takes[uint64(at)]):
            needless &= marks[uint64(takes[uint64(i)])]
        at += 1 + takes[uint64(at)]
    for i in range(end + 1, end + 1 + takes[end]):
        marks[takes[i]] = 0
    return needless != 0


@inline
def _is_barred(word: int, barred: Array) -> bool:
    found = False
    for i in range(len(barred)):
        found |= barred[i] == word
    return found


@part
def _list_takes(
    index: IndexArrays,
    takers: Takers,
    stack: Stack,
    beans: int,
    barred: Array,
    add: int,
    slots: Slots,
) -> int:
    """Fill `slots.takes`, the fewest beans first. Returns where they end, or `TOO_MANY`."""
    end = 0
    for added in range(add + 1):
        for i in range(stack.starts[beans], stack.starts[beans + 1]):
            cell = stack.cells[i]
            bits = stack.bits[i] if takers.fewest_beans[cell] <= beans + added else 0
            while bits:
                row = cell * 64 + lowest(bits)
                bits &= bits - 1
                if takers.beans[row] != beans + added or _is_barred(word_of(index, row), barred):
                    continue
                if end + 1 + added > len(slots.takes):
                    return TOO_MANY
                slots.takes[end] = added
                if not added:
                    return 1  # A take that adds nothing makes every other needless.
                in_bag = _write_take(index, takers, stack.need, slots, row, end + 1)
                if in_bag and not _is_needless(slots, end):
                    end += 1 + added
    return end


@inline
def _find_deepest(slots: Slots, end: int) -> None:
    for kind in range(len(slots.deepest)):
        slots.deepest[kind] = 0
    at = 0
    while at < end:
        kind = 0
        for i in range(at + 1, at + 1 + slots.takes[at]):
            while slots.takes[i] >= slots.first[kind + 1]:
                kind += 1
            slots.deepest[kind] = max(slots.deepest[kind], slots.takes[i] - slots.first[kind] + 1)
        at += 1 + slots.takes[at]


@inline
def _fill_slots(slots: Slots, drawn: Array) -> None:
    """From the beans of one vector of draws, the slots that each fills."""
    filling = slots.filling
    for kind in range(len(slots.deepest)):
        deepest = slots.deepest[uint64(kind)]
        if not deepest:
            continue
        first, end = slots.first[uint64(kind)] * VECTOR, slots.first[uint64(kind + 1)] * VECTOR
        deeper = range(first + VECTOR, first + deepest * VECTOR, VECTOR)
        for slot in deeper:
            store(filling, slot, filled(0))
        any_bean = filled(0)
        for bean in range(first, end, VECTOR):
            carry = any_bean & load(drawn, bean)
            any_bean |= load(drawn, bean)
            for slot in deeper:
                before = load(filling, slot)
                store(filling, slot, before | carry)
                carry &= before
        store(filling, first, any_bean)


@part
def _count_draws(slots: Slots, end: int, draws: Array) -> int:
    """How many draws hold one of the takes."""
    _find_deepest(slots, end)
    takes, filling, count = slots.takes, slots.filling, 0
    spare = len(filling) - VECTOR
    for vector in range(len(draws)):
        _fill_slots(slots, draws[vector])
        with_take, at = filled(0), 0
        while at < end:
            holding = filled(1)
            for i in range(at + 1, at + 1 + takes[uint64(at)]):
                holding &= load(filling, takes[uint64(i)] * VECTOR)
            with_take |= holding
            at += 1 + takes[uint64(at)]
        store(filling, spare, with_take)
        for cell in range(VECTOR):
            count += popcount(filling[uint64(spare + cell)])
    return count


@kernel(WORKSPACE, TAKERS, STACK, CELLS, WORDS, CELLS, INT, GRID, SLOTS, OUT_CELLS)
def draws_with_take(
    workspace: Array,
    takers: Takers,
    stack: Stack,
    bag: Array,
    words: Words,
    order: Array,
    add: int,
    draws: Array,
    slots: Slots,
    out: Array,
) -> None:
    """`Takes.draws_with_take`, for the words in `order`. They have as many beans, and no blank.

    Each row of `draws` has one vector for each bean that they leave.
    """
    index, _ = load_workspace(workspace)
    for at in range(len(order)):
        laid, beans = order[at], narrow(index, takers, stack, words, order, at)
        in_bag = True
        for kind in range(len(bag)):
            in_bag &= stack.need[kind] <= bag[kind]
            slots.first[kind + 1] = slots.first[kind] + bag[kind] - stack.need[kind]
        end = -1
        if in_bag:
            end = _list_takes(index, takers, stack, beans, words.barred[laid], add, slots)
        out[laid] = _count_draws(slots, end, draws) if end > 0 else end
