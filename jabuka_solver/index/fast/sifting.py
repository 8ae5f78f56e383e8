"""The hot loop, in numba. plain.py is its twin, and docs/development/search.md explains it.

A query becomes a plan: the planes that a row must be in, and the planes that count what it is
short of. `sift` runs a plan over some rows, a vector at a time. A subscript is cast to `uint64` in
the inner loops, to spare numba's test for a negative one, and `+ 0` widens a small integer.
"""

from typing import Any, NamedTuple

from numba import uint64

from ..format import LENGTHS, VECTOR
from .arrays import Array, IndexArrays, Scratch
from .compiler import inline, part
from .extensions import keeps
from .vectors import filled, load, lowest, prefetch, store


class KernelQuery(NamedTuple):
    """A `Query`, with `keep` as face codes."""

    have: Array
    need: Array
    old_blanks: int
    shortest: int
    longest: int
    keep: Array
    gaps: int


class Plan(NamedTuple):
    """What a query asks of the planes, whose starts are listed in `scratch.plan`."""

    holds: int  # A row must be in each plane before this place.
    counts: int  # From there to here, each plane that a row is in is one more bean that it lacks.
    blanks: int  # own and old together
    singles: int  # in `have`
    doubles: int
    old_singles: int  # in `need`
    old_doubles: int
    double_bits: int  # of `have`, as in `IndexArrays`


_AHEAD = 4 * VECTOR  # cells


@inline
def plane_start(index: IndexArrays, kind: int, count: int) -> Any:
    """Where the plane of rows that need more than `count` of a kind begins. 0 is the empty one."""
    number = index.first_plane[kind] + count
    return number * index.cells if number < index.first_plane[kind + 1] else 0


@inline
def is_double(index: IndexArrays, kind: int) -> bool:
    return index.first_double <= kind < len(index.first_plane) - 2


@inline
def tally(index: IndexArrays, counts: Array) -> tuple[int, int]:
    """How many singles, and how many doubles."""
    singles, doubles = counts[len(counts) - 1] + 0, 0
    for kind in range(index.first_double):
        singles += counts[kind]
    for kind in range(index.first_double, len(counts) - 1):
        doubles += counts[kind]
    return singles, doubles


@inline
def row_at(index: IndexArrays, group: int, letters: int) -> Any:
    """The first row of a group with at least so many letters."""
    return index.first_row[group, min(letters, LENGTHS - 1)] + 0


@part
def make_plan(index: IndexArrays, starts: Array, have: Array, need: Array, blanks: int) -> Plan:
    """List in `starts` the planes that a query reads."""
    holds = 0
    for kind in range(len(need)):
        if need[kind] and not is_double(index, kind):
            starts[holds] = plane_start(index, kind, need[kind] - 1)
            holds += 1
    counts = holds
    for kind in range(len(have)):
        # A kind that no word can run short of is not read at all.
        if plane_start(index, kind, have[kind]):
            for lack in range(blanks + 1):
                start = plane_start(index, kind, have[kind] + lack)
                if not start and blanks > 2:
                    break
                starts[counts] = start
                counts += 1
    singles, doubles = tally(index, have)
    old_singles, old_doubles = tally(index, need)
    double_bits = 0
    for kind in range(index.first_double, len(have) - 1):
        double_bits |= (have[kind] > 0) << (kind & 63)
    return Plan(holds, counts, blanks, singles, doubles, old_singles, old_doubles, double_bits)


@inline
def _in_any(planes: Array, starts: Array, first: int, end: int, cell: int) -> Any:
    """The rows that are in any of the planes listed from `first` up to `end`."""
    rows = filled(0)
    for i in range(first, end):
        rows |= load(planes, starts[uint64(i)] + cell)
    return rows


@inline
def _short_of_two(planes: Array, starts: Array, plan: Plan, cell: int) -> Any:
    one = two = filled(0)
    for i in range(plan.holds, plan.counts, 2):
        lacks_one = load(planes, starts[uint64(i)] + cell)
        for lack in range(2):
            prefetch(planes, starts[uint64(i + lack)] + cell + _AHEAD)
        two |= (one & lacks_one) | load(planes, starts[uint64(i + 1)] + cell)
        one |= lacks_one
    return two


@inline
def _short_of_three(index: IndexArrays, starts: Array, plan: Plan, cell: int) -> Any:
    """Reading takes all the time, so two planes tell if a row lacks 0, 1, 2 or more of a kind."""
    one = two = three = filled(0)
    for i in range(plan.holds, plan.counts, 3):
        first, second = starts[uint64(i)] + cell, starts[uint64(i + 1)] + cell
        one_or_two, lacks_two = load(index.one_or_two, first), load(index.planes, second)
        # So many planes are more streams than the processor fetches ahead by itself.
        prefetch(index.one_or_two, first + _AHEAD)
        prefetch(index.planes, second + _AHEAD)
        lacks_one, lacks_three = one_or_two | lacks_two, lacks_two & ~one_or_two
        three |= (two & lacks_one) | (one & lacks_two) | lacks_three
        two |= (one & lacks_one) | lacks_two
        one |= lacks_one
    return three


@inline
def _short_of_many(planes: Array, starts: Array, plan: Plan, cell: int) -> Any:
    """Each row has a seven-bit counter, set so that one lack too many overflows it."""
    start = 127 - plan.blanks
    b0, b1, b2, b3 = filled(start), filled(start >> 1), filled(start >> 2), filled(start >> 3)
    b4, b5, b6, overflow = filled(start >> 4), filled(start >> 5), filled(start >> 6), filled(0)
    for i in range(plan.holds, plan.counts):
        prefetch(planes, starts[uint64(i)] + cell + _AHEAD)
        carry = load(planes, starts[uint64(i)] + cell)
        b0, carry = b0 ^ carry, b0 & carry
        b1, carry = b1 ^ carry, b1 & carry
        b2, carry = b2 ^ carry, b2 & carry
        b3, carry = b3 ^ carry, b3 & carry
        b4, carry = b4 ^ carry, b4 & carry
        b5, carry = b5 ^ carry, b5 & carry
        b6, carry = b6 ^ carry, b6 & carry
        overflow |= carry
    return overflow


@part
def sift(index: IndexArrays, starts: Array, plan: Plan, first: int, end: int, rows: Array) -> None:
    """Set the bits of `rows`, from `first` up to `end`, that pass the plan, and clear the rest.

    The last vector may spill over the cells that follow.
    """
    planes, cells = index.planes, range(first >> 6, (end + 63) >> 6, VECTOR)
    if plan.blanks == 0:
        for cell in cells:
            store(rows, cell, ~_in_any(planes, starts, plan.holds, plan.counts, cell))
    elif plan.blanks == 1:
        for cell in cells:
            store(rows, cell, ~_short_of_two(planes, starts, plan, cell))
    elif plan.blanks == 2:
        for cell in cells:
            store(rows, cell, ~_short_of_three(index, starts, plan, cell))
    else:
        for cell in cells:
            store(rows, cell, ~_short_of_many(planes, starts, plan, cell))
    if plan.holds:
        for cell in cells:
            fit = load(rows, cell)
            for i in range(plan.holds):
                fit &= load(planes, starts[uint64(i)] + cell)
            store(rows, cell, fit)
    rows[first >> 6] &= -1 << (first & 63)
    rows[end >> 6] &= ~(-1 << (end & 63))


@inline
def group_fits(index: IndexArrays, group: int, have: Array, need: Array) -> bool:
    """Whether a group has every double of the old word, and only doubles that are there."""
    room = 0  # It turns negative if any difference is, with no branch.
    for kind in range(uint64(index.first_double), uint64(len(have) - 1)):
        uses = index.uses[uint64(group), kind] + 0
        room |= (uses - need[kind]) | (have[kind] - uses)
    return room >= 0


@inline
def _drop_idle_doubles(
    index: IndexArrays, scratch: Scratch, group: int, have: Array, plan: Plan, first: int, end: int
) -> None:
    """A double helps only where its letters would run short in singles. Clear the other rows."""
    stop = plan.counts
    for kind in range(len(have)):
        if index.uses[uint64(group), uint64(kind)] and not is_double(index, kind):
            spare = have[kind] - index.uses[group, kind]
            if spare < 0:
                return
            scratch.plan[stop] = plane_start(index, kind, spare)
            stop += 1
    for cell in range(first >> 6, (end + 63) >> 6, VECTOR):
        helps = _in_any(index.planes, scratch.plan, plan.counts, stop, cell)
        store(scratch.rows, cell, load(scratch.rows, cell) & helps)


@part
def _drop_disordered(
    index: IndexArrays, scratch: Scratch, query: KernelQuery, first: int, end: int
) -> None:
    """Clear the rows that are no extension."""
    letters = end_id = origin = 0
    for cell in range(first >> 6, (end + 63) >> 6):
        bits, kept = scratch.rows[uint64(cell)], 0
        if first < index.word_rows:
            bits &= scratch.wanted[uint64(cell)]
        while bits:
            word, cuts = cell * 64 + lowest(bits), 0
            if word >= index.word_rows:
                cuts = index.row_cuts[uint64(word - index.word_rows)]
                word = index.row_word[uint64(word - index.word_rows)] + 0
            while word >= end_id:
                letters += 1
                end_id = row_at(index, 0, letters + 1)
                origin = index.first_byte[letters] - row_at(index, 0, letters) * (letters + 1)
            start = origin + word * (letters + 1)
            kept |= keeps(query.keep, index.text, start, letters, cuts, query.gaps) << lowest(bits)
            bits &= bits - 1
        if first < index.word_rows:
            # If a word in singles is no extension, no way to lay it is worth testing again.
            scratch.wanted[uint64(cell)] &= kept | ~scratch.rows[uint64(cell)]
        scratch.rows[uint64(cell)] = kept


@inline
def sift_group(
    index: IndexArrays, scratch: Scratch, query: KernelQuery, plan: Plan, group: int
) -> tuple[int, int]:
    """Set the bits of the group's rows that are worth laying, and return the cells they are in."""
    if index.double_bits[uint64(group)] & ~plan.double_bits:  # Most groups end here.
        return 0, 0
    # A shorter word has no place for the old beans, and a longer one needs too many.
    in_doubles = 2 * index.doubles[group]
    first = row_at(
        index, group, max(query.shortest, in_doubles + plan.old_singles + query.old_blanks)
    )
    end = row_at(index, group, min(query.longest, in_doubles + plan.singles + plan.blanks) + 1)
    if first >= end or not group_fits(index, group, query.have, query.need):
        return 0, 0
    sift(index, scratch.plan, plan, first, end, scratch.rows)
    if index.doubles[group] > plan.old_doubles:
        _drop_idle_doubles(index, scratch, group, query.have, plan, first, end)
    if len(query.keep):
        _drop_disordered(index, scratch, query, first, end)
    return first >> 6, (end + 63) >> 6
