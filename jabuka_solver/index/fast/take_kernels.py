"""The kernels that count takes. Get this module by `compiler.load_kernels`."""

from typing import NamedTuple

from numba import int32, uint64

from ..format import LENGTHS
from .arrays import CELLS, INT, OUT_CELLS, Array, IndexArrays
from .compiler import inline, kernel, part
from .sifting import plane_start, row_at, tally
from .take_rows import STACK, TAKERS, WORDS, Stack, Takers, Words, has_row, narrow, word_of
from .vectors import lowest, popcount
from .workspace import WORKSPACE, load_workspace

# The columns that `count_takes` writes, in the order of `TakeCounts`.
COLUMNS = 7
IN_BAG, TAKES_0, TAKES_1, TAKES_2, TAKES, FEWEST_ADDED, EXAMPLE = range(COLUMNS)


class _Old(NamedTuple):
    """The word at risk, whose rows lie on the stack from `first` up to `end`."""

    first: int
    end: int
    beans: int
    singles: int  # with its blanks
    blanks: int
    # `seen[word]` is this, plus the fewest beans that the word adds. Earlier words' are higher.
    stamp: int


@inline
def _comes_before(index: IndexArrays, takers: Takers, word: int, other: int) -> bool:
    """The order of `Lexicon.preference`."""
    if takers.rarity[word] != takers.rarity[other]:
        return bool(takers.rarity[word] < takers.rarity[other])
    at, other_at = _text_start(index, word), _text_start(index, other)
    while index.text[at] == index.text[other_at]:
        at, other_at = at + 1, other_at + 1
    return bool(index.text[at] < index.text[other_at])


@inline
def _text_start(index: IndexArrays, word: int) -> int:
    letters = 0
    while word >= row_at(index, 0, letters + 1):
        letters += 1
    return int(index.first_byte[letters] + (word - row_at(index, 0, letters)) * (letters + 1))


@part
def _count_within(
    index: IndexArrays, takers: Takers, stack: Stack, old: _Old, add: int, seen: Array, by: Array
) -> tuple[int, int]:
    """Count in `by` the new takers within `add`, by beans added. Returns the cheapest of them."""
    fewest, example = LENGTHS, -1
    # Only a blank can stand for a letter that no single bean shows.
    short = plane_start(index, len(stack.need) - 1, old.blanks)
    for i in range(uint64(old.first), uint64(old.end)):
        cell = stack.cells[i]
        if takers.fewest_beans[uint64(cell)] > old.beans + add:
            continue
        least = old.singles + index.doubles[uint64(takers.group[uint64(cell)])]
        bits = stack.bits[i] & ~index.planes[uint64(short + cell)]
        while bits:
            row = cell * 64 + lowest(bits)
            bits &= bits - 1
            beans, word = takers.beans[uint64(row)] + 0, word_of(index, row)
            added, before = beans - old.beans, seen[uint64(word)] - old.stamp
            if beans < least or added > add or added >= before:
                continue
            seen[uint64(word)] = old.stamp + added
            by[uint64(min(before, LENGTHS))] -= 1
            by[uint64(added)] += 1
            if added < fewest or (added == fewest and _comes_before(index, takers, word, example)):
                fewest, example = added, word
    return fewest, example


@inline
def _count_in_singles(
    index: IndexArrays, takers: Takers, stack: Stack, old: _Old, barred: Array
) -> int:
    """How many words, laid in singles, hold the beans of a word in singles."""
    count = 0
    for i in range(uint64(old.first), uint64(old.end)):
        if stack.cells[i] * 64 >= index.word_rows:
            break
        count += popcount(stack.bits[i])
    for i in range(len(barred)):
        if barred[i] >= 0:
            holds = has_row(takers.rows, 0, barred[i])
            for earlier in range(i):  # A prefix and a suffix can spell one word.
                holds &= barred[earlier] != barred[i]
            for kind in range(len(stack.need)):
                if stack.need[kind]:
                    plane = plane_start(index, kind, stack.need[kind] - 1)
                    holds &= has_row(index.planes, plane, barred[i])
            count -= holds
    return count


@inline
def _sum_up_to(by: Array, add: int) -> int:
    total = 0
    for added in range(min(add + 1, LENGTHS)):
        total += by[added]
    return total


@kernel(WORDS, CELLS, INT, OUT_CELLS)
def sort_beans(words: Words, rank: Array, bits: int, keys: Array) -> None:
    """Put each word's kinds in the order of their ranks, which count from 1 and fit in `bits`.

    A word's key holds its first ranks, so words that begin alike have keys that are close.
    """
    kinds = words.kinds
    for laid in range(len(keys)):
        first, end = words.starts[laid], words.starts[laid + 1]
        for bean in range(first + 1, end):
            kind, at = kinds[uint64(bean)], bean
            while at > first and rank[kinds[uint64(at - 1)]] > rank[kind]:
                kinds[uint64(at)] = kinds[uint64(at - 1)]
                at -= 1
            kinds[uint64(at)] = kind
        key = 0
        for bean in range(first, first + 63 // bits):
            key = key << bits | (rank[kinds[uint64(bean)]] if bean < end else 0)
        keys[laid] = key


@kernel(WORKSPACE, TAKERS, STACK, CELLS, WORDS, CELLS, INT, OUT_CELLS, OUT_CELLS, int32[:, ::1])
def count_takes(
    workspace: Array,
    takers: Takers,
    stack: Stack,
    bag: Array,
    words: Words,
    order: Array,
    add: int,
    seen: Array,
    by: Array,
    out: Array,
) -> None:
    """Write the `TakeCounts` of the words in `order`. `add` is -1 for any. `seen` is zeros."""
    index, _ = load_workspace(workspace)
    blanks, barred = words.blanks, words.barred
    every_letter_has_a_single = not plane_start(index, len(bag) - 1, 0)
    for at in range(len(order)):
        laid, depth = order[at], narrow(index, takers, stack, words, order, at)
        singles = tally(index, stack.need)[0] + blanks[laid]
        first, end, stamp = stack.starts[depth], stack.starts[depth + 1], -2 * LENGTHS * (at + 1)
        old = _Old(first, end, depth + blanks[laid], singles, blanks[laid], stamp)
        for i in range(barred.shape[1]):
            if barred[laid, i] >= 0:
                seen[barred[laid, i]] = stamp
        for added in range(len(by)):
            by[added] = 0

        # Where singles can stand in for any added double, far takes are counted 64 at a time.
        in_bulk = add < 0 and every_letter_has_a_single and singles == old.beans and not old.blanks
        within = LENGTHS if add < 0 and not in_bulk else max(2, add)
        fewest, example = _count_within(index, takers, stack, old, within, seen, by)
        if in_bulk:
            takes = _count_in_singles(index, takers, stack, old, barred[laid])
            if takes and example < 0:
                fewest, example = _count_within(index, takers, stack, old, LENGTHS, seen, by)
        else:
            takes = _sum_up_to(by, LENGTHS if add < 0 else add)

        in_bag = True
        for kind in range(len(bag)):
            in_bag &= stack.need[kind] <= bag[kind]
        out[laid, IN_BAG] = in_bag
        for added in range(3):
            out[laid, TAKES_0 + added] = by[added]
        out[laid, TAKES] = takes
        out[laid, FEWEST_ADDED] = fewest if takes else -1
        out[laid, EXAMPLE] = example if takes else -1
