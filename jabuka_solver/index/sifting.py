"""The hot loop, in numba. plain.py is its twin, and docs/performance.md explains it.

A query becomes a plan: the planes that a row must be in, and the planes that count what it is
short of. `sift` runs a plan over some rows, a lane at a time.
"""

from typing import Any, NamedTuple

from .arrays import Array, Scratch, Tables
from .compiler import inline, part
from .index import LANE, LENGTHS
from .lanes import filled, load, lowest, popcount, store


class Ask(NamedTuple):
    """A `Query`, with `keep` as face codes."""

    have: Array
    need: Array
    old_blanks: int
    shortest: int
    longest: int
    keep: Array
    side_by_side: int


class Plan(NamedTuple):
    """`scratch.plan` lists planes to be in up to `holds`, and planes that count up to `counts`."""

    holds: int
    counts: int
    blanks: int  # own and old together


@inline
def plane_start(tables: Tables, kind: int, count: int) -> Any:
    """Where the plane of rows that need more than `count` of a kind begins. 0 is the empty one."""
    number = tables.first_plane[kind] + count
    return number * tables.cells if number < tables.first_plane[kind + 1] else 0


@inline
def is_double(tables: Tables, kind: int) -> bool:
    return tables.first_double <= kind < len(tables.first_plane) - 2


@inline
def tally(tables: Tables, counts: Array) -> tuple[int, int]:
    """How many singles, and how many doubles."""
    singles, doubles = counts[len(counts) - 1] + 0, 0
    for kind in range(tables.first_double):
        singles += counts[kind]
    for kind in range(tables.first_double, len(counts) - 1):
        doubles += counts[kind]
    return singles, doubles


@inline
def row_at(tables: Tables, group: int, letters: int) -> Any:
    """The first row of a group with at least so many letters."""
    return tables.first_row[group, min(letters, LENGTHS - 1)] + 0


@part
def make_plan(tables: Tables, plan: Array, have: Array, need: Array, blanks: int) -> Plan:
    holds = 0
    for kind in range(len(need)):
        if need[kind] and not is_double(tables, kind):
            plan[holds] = plane_start(tables, kind, need[kind] - 1)
            holds += 1
    counts = holds
    for kind in range(len(have)):
        # A kind that no word can run short of is not read at all.
        if plane_start(tables, kind, have[kind]):
            for lack in range(blanks + 1):
                start = plane_start(tables, kind, have[kind] + lack)
                if not start and blanks > 2:
                    break
                plan[counts] = start
                counts += 1
    return Plan(holds, counts, blanks)


@inline
def _short_of_one(planes: Array, starts: Array, plan: Plan, cell: int) -> Any:
    one = filled(0)
    for i in range(plan.holds, plan.counts):
        one |= load(planes, starts[i] + cell)
    return one


@inline
def _short_of_two(planes: Array, starts: Array, plan: Plan, cell: int) -> Any:
    one = two = filled(0)
    for i in range(plan.holds, plan.counts, 2):
        lacks_one = load(planes, starts[i] + cell)
        two |= (one & lacks_one) | load(planes, starts[i + 1] + cell)
        one |= lacks_one
    return two


@inline
def _short_of_three(planes: Array, starts: Array, plan: Plan, cell: int) -> Any:
    one = two = three = filled(0)
    for i in range(plan.holds, plan.counts, 3):
        lacks_one, lacks_two = load(planes, starts[i] + cell), load(planes, starts[i + 1] + cell)
        three |= (two & lacks_one) | (one & lacks_two) | load(planes, starts[i + 2] + cell)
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
        carry = load(planes, starts[i] + cell)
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
def sift(planes: Array, starts: Array, plan: Plan, first: int, end: int, rows: Array) -> None:
    """Set the bits of `rows`, from `first` up to `end`, that pass the plan, and clear the rest.

    The last lane may spill over the cells that follow.
    """
    for cell in range(first >> 6, (end + 63) >> 6, LANE):
        if plan.blanks == 0:
            fit = ~_short_of_one(planes, starts, plan, cell)
        elif plan.blanks == 1:
            fit = ~_short_of_two(planes, starts, plan, cell)
        elif plan.blanks == 2:
            fit = ~_short_of_three(planes, starts, plan, cell)
        else:
            fit = ~_short_of_many(planes, starts, plan, cell)
        for i in range(plan.holds):
            fit &= load(planes, starts[i] + cell)
        store(rows, cell, fit)
    rows[first >> 6] &= -1 << (first & 63)
    rows[end >> 6] &= ~(-1 << (end & 63))


@inline
def group_fits(tables: Tables, group: int, have: Array, need: Array) -> bool:
    """Whether a group has every double of the old word, and only doubles that are there."""
    for kind in range(tables.first_double, len(have) - 1):
        if not need[kind] <= tables.uses[group, kind] <= have[kind]:
            return False
    return True


@part
def _drop_idle_doubles(
    tables: Tables, scratch: Scratch, group: int, have: Array, plan: Plan, first: int, end: int
) -> None:
    """A double helps only where its letters would run short in singles. Clear the other rows."""
    stop = plan.counts
    for kind in range(len(have)):
        if tables.uses[group, kind] and not is_double(tables, kind):
            spare = have[kind] - tables.uses[group, kind]
            if spare < 0:
                return
            scratch.plan[stop] = plane_start(tables, kind, spare)
            stop += 1
    for cell in range(first >> 6, (end + 63) >> 6, LANE):
        helps = _short_of_one(tables.planes, scratch.plan, Plan(plan.counts, stop, 0), cell)
        store(scratch.rows, cell, load(scratch.rows, cell) & helps)


@inline
def _keeps(text: Array, start: int, letters: int, cuts: int, ask: Ask) -> bool:
    """Whether a way to lay a word has the faces of `ask.keep` in their order."""
    for begin in range(letters if ask.side_by_side else 1):
        if (cuts << 1) >> begin & 1:
            continue
        at, kept = begin, 0
        while at < letters:
            face = text[start + at] + 0
            if cuts >> at & 1:
                at += 1
                face = face << 8 | text[start + at]
            at += 1
            if face == ask.keep[kept]:
                kept += 1
                if kept == len(ask.keep):
                    return True
            elif ask.side_by_side:
                break
    return False


@part
def _drop_disordered(tables: Tables, scratch: Scratch, ask: Ask, first: int, end: int) -> None:
    """Clear the rows that are no extension."""
    letters = 0
    for cell in range(first >> 6, (end + 63) >> 6):
        bits = scratch.rows[cell]
        while bits:
            row = cell * 64 + lowest(bits)
            word, cuts = row, 0
            if row >= tables.word_rows:
                word = tables.row_word[row - tables.word_rows] + 0
                cuts = tables.row_cuts[row - tables.word_rows]
            while word >= tables.first_row[0, letters + 1]:
                letters += 1
            start = tables.first_byte[letters] + (word - tables.first_row[0, letters]) * (
                letters + 1
            )
            wanted = scratch.wanted[word >> 6] >> (word & 63) & 1
            if not (wanted and _keeps(tables.text, start, letters, cuts, ask)):
                scratch.rows[cell] ^= bits & -bits
            bits &= bits - 1


@inline
def mark_words(tables: Tables, rows: Array, first: int, end: int) -> None:
    """For each row past group 0, set the bit of its word."""
    for cell in range(first >> 6, (end + 63) >> 6):
        bits = rows[cell]
        while bits:
            word = tables.row_word[cell * 64 + lowest(bits) - tables.word_rows] + 0
            rows[word >> 6] |= 1 << (word & 63)
            bits &= bits - 1


@inline
def word_cells(tables: Tables, ask: Ask, blanks: int) -> tuple[int, int]:
    """The cells of all the words that the beans are enough for."""
    singles, doubles = tally(tables, ask.have)
    longest = min(ask.longest, singles + 2 * doubles + ask.old_blanks + blanks)
    return row_at(tables, 0, ask.shortest) >> 6, (row_at(tables, 0, longest + 1) + 63) >> 6


@part
def find_words(
    tables: Tables, scratch: Scratch, ask: Ask, plan: Plan, fewest: int, most: int
) -> bool:
    """Set a bit in `scratch.rows` for each word that can be laid with `fewest` to `most` doubles.

    Returns False, with the bits undefined, if no row was even read.
    """
    rows, any_read = scratch.rows, False
    singles, doubles = tally(tables, ask.have)
    old_singles, old_doubles = tally(tables, ask.need)
    low, high = word_cells(tables, ask, plan.blanks - ask.old_blanks)
    for group in range(len(tables.doubles)):
        used = tables.doubles[group]
        if used > min(most, doubles):
            break
        if used < fewest or not group_fits(tables, group, ask.have, ask.need):
            continue
        # A shorter word has no place for the old beans, and a longer one needs too many.
        first = row_at(tables, group, max(ask.shortest, 2 * used + old_singles + ask.old_blanks))
        end = row_at(tables, group, min(ask.longest, 2 * used + singles + plan.blanks) + 1)
        if first >= end:
            continue
        sift(tables.planes, scratch.plan, plan, first, end, rows)
        if used > old_doubles:
            _drop_idle_doubles(tables, scratch, group, ask.have, plan, first, end)
        if len(ask.keep):
            _drop_disordered(tables, scratch, ask, first, end)
        if group == 0:
            rows[low : first >> 6] = 0
            rows[(end + 63) >> 6 : high] = 0
        else:
            if not any_read:
                rows[low:high] = 0
            mark_words(tables, rows, first, end)
        any_read = True
    return any_read


@part
def list_ids(bits: Array, low: int, high: int, ids: Array, count: int) -> int:
    """Write the places of the ones from `ids[count]` on, and return where they end."""
    for cell in range(low, high):
        left = bits[cell]
        while left:
            ids[count] = cell * 64 + lowest(left)
            count += 1
            left &= left - 1
    return count


@part
def find_tiers(
    tables: Tables, scratch: Scratch, mask: Array, ask: Ask, blanks: int, barred: Array
) -> int:
    """Fill `scratch.tiers` and `scratch.ids`, and return the number of tiers."""
    rows, wanted = scratch.rows, scratch.wanted
    low, high = word_cells(tables, ask, blanks)
    for cell in range(low, high):
        wanted[cell] = mask[cell]
    for i in range(len(barred)):
        wanted[barred[i] >> 6] &= ~(1 << (barred[i] & 63))
    fewest = tally(tables, ask.need)[1]
    most = min(tally(tables, ask.have)[1], tables.doubles[len(tables.doubles) - 1])
    tiers = count = 0
    for spent in range(blanks + 1):
        plan = make_plan(tables, scratch.plan, ask.have, ask.need, ask.old_blanks + spent)
        low, high = word_cells(tables, ask, spent)
        for doubles in range(fewest, most + 1):
            if not find_words(tables, scratch, ask, plan, doubles, doubles):
                continue
            found = 0
            for cell in range(low, high):
                rows[cell] &= wanted[cell]
                wanted[cell] ^= rows[cell]
                found += popcount(rows[cell])
            if found:
                count = list_ids(rows, low, high, scratch.ids, count)
                tier = scratch.tiers[tiers]
                tier[0], tier[1], tier[2] = spent, doubles, count
                tiers += 1
    return tiers
