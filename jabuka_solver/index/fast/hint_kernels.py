"""The kernels behind hints. Import this module only inside `compiler.machine_code`."""

from numba import uint64

from ...limits import SHORTEST_WORD, WORD_LETTERS
from ..format import LENGTHS
from .arrays import (
    CELLS,
    IDS,
    INDEX,
    INT,
    OUT_BYTES,
    OUT_CELLS,
    OUT_GRID,
    OUT_IDS,
    SCRATCH,
    TEXT,
    TIER_DOUBLES,
    TIER_END,
    Array,
    IndexArrays,
    Scratch,
)
from .best_plays import find_best, unpack
from .bits_to_ids import list_ids
from .compiler import inline, kernel, part
from .rows_to_words import find_tiers, find_words, word_cells
from .sifting import KernelQuery, make_plan
from .small_pools import MOST_BEANS, NODES, walk_trie
from .typed_pools import UNREAD, read_pool
from .vectors import popcount, read_only
from .workspace import WORKSPACE, load_workspace, store_workspace


@kernel(WORKSPACE, INDEX, SCRATCH)
def fill_workspace(workspace: Array, index: IndexArrays, scratch: Scratch) -> None:
    store_workspace(workspace, index, scratch)


@kernel(WORKSPACE, TEXT)
def read_beans(workspace: Array, text: bytes) -> tuple[int, int]:
    """`read_pool`, into `scratch.have`."""
    index, scratch = load_workspace(workspace)
    return read_pool(index, text, 0, len(text), scratch.have)


@part
def _makeable(
    index: IndexArrays, scratch: Scratch, mask: Array, blanks: int, shortest: int, words: Array
) -> tuple[int, int, int]:
    have, nothing = read_only(scratch.have), scratch.nothing
    query = KernelQuery(have, nothing, 0, shortest, WORD_LETTERS, nothing[:0], 0)
    plan = make_plan(index, scratch.plan, have, nothing, blanks)
    find_words(index, scratch, query, plan, LENGTHS)
    low, high = word_cells(index, query, plan, blanks)
    count = 0
    for cell in range(uint64(low), uint64(high)):
        words[cell] = scratch.rows[cell] & mask[cell]
        count += popcount(words[cell])
    return count, low, high


@kernel(WORKSPACE, CELLS, INT, INT, OUT_CELLS)
def makeable(
    workspace: Array, mask: Array, blanks: int, shortest: int, words: Array
) -> tuple[int, int, int]:
    """Set a bit in `words` for each word that `scratch.have` makes. Returns the count and cells."""
    index, scratch = load_workspace(workspace)
    return _makeable(index, scratch, mask, blanks, shortest, words)


@kernel(WORKSPACE, NODES, IDS, CELLS)
def makeable_small(workspace: Array, nodes: Array, words: Array, mask: Array) -> int:
    """List in `scratch.ids` the words that a small `scratch.have` makes. Returns their count."""
    _, scratch = load_workspace(workspace)
    return walk_trie(nodes, words, mask, scratch)


@kernel(WORKSPACE, NODES, IDS, CELLS, TEXT, INT, OUT_CELLS)
def count_makeable(
    workspace: Array,
    nodes: Array,
    words: Array,
    mask: Array,
    text: bytes,
    shortest: int,
    counts: Array,
) -> None:
    """For each pool of the text, which a zero byte ends, how many words it makes, or UNREAD."""
    index, scratch = load_workspace(workspace)
    has_trie, start = len(nodes) > 0 and shortest == SHORTEST_WORD, 0
    for pool in range(len(counts)):
        end = start
        while text[uint64(end)]:
            end += 1
        beans, blanks = read_pool(index, text, start, end, scratch.have)
        if beans == UNREAD:
            counts[pool] = UNREAD
        elif has_trie and beans <= MOST_BEANS and not blanks:
            counts[pool] = walk_trie(nodes, words, mask, scratch)
        else:
            counts[pool] = _makeable(index, scratch, mask, blanks, shortest, scratch.wanted)[0]
        start = end + 1


@kernel(OUT_CELLS, INT, INT, OUT_IDS)
def word_ids(words: Array, low: int, high: int, ids: Array) -> int:
    """List the ids that `makeable` found, and return their count."""
    return list_ids(words, low, high, ids, 0)


@kernel(WORKSPACE, CELLS, CELLS, CELLS, INT, INT, INT, INT, CELLS, INT, CELLS)
def tiers(
    workspace: Array,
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
    index, scratch = load_workspace(workspace)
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


@kernel(WORKSPACE, CELLS, CELLS, INT, CELLS, OUT_CELLS)
def largest_plays(
    workspace: Array, mask: Array, pool: Array, blanks: int, packed: Array, out: Array
) -> None:
    """For each laid word that `search.pack` wrote, the beans of its largest play, or 0."""
    index, scratch = load_workspace(workspace)
    at = 0
    for old in range(len(out)):
        query, barred, at = unpack(packed, at, pool, scratch.have)
        found = find_tiers(index, scratch, mask, query, blanks, barred)
        out[old] = _most_beans_found(index, scratch, found)


@kernel(WORKSPACE, CELLS, CELLS, INT, CELLS, CELLS, CELLS, OUT_GRID)
def best_plays(
    workspace: Array,
    mask: Array,
    pool: Array,
    blanks: int,
    packed: Array,
    bonus: Array,
    most_beans: Array,
    best: Array,
) -> int:
    """`find_best`, for the targets that `search.pack` wrote."""
    index, scratch = load_workspace(workspace)
    return find_best(index, scratch, mask, pool, blanks, packed, bonus, most_beans, best)


@kernel(WORKSPACE, IDS, OUT_BYTES)
def spell(workspace: Array, ids: Array, lines: Array) -> int:
    """Copy the words, whose ids must rise, one to a line. Returns the bytes written."""
    index, _ = load_workspace(workspace)
    letters = size = 0
    for i in range(len(ids)):
        while ids[i] >= index.first_row[0, letters + 1]:
            letters += 1
        start = index.first_byte[letters] + (ids[i] - index.first_row[0, letters]) * (letters + 1)
        for at in range(letters + 1):
            lines[uint64(size + at)] = index.text[uint64(start + at)]
        size += letters + 1
    return size
