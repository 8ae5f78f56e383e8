"""The best few plays of a position, searched from the largest swing down. `Ranking` is its twin.

Import this module only inside `compiler.machine_code`.
"""

from typing import Any

from numba import uint64

from ...lexicon.lexicon import VOCAB_BITS
from .arrays import (
    CELLS,
    INT,
    OUT_GRID,
    TIER_BLANKS,
    TIER_DOUBLES,
    TIER_END,
    Array,
    IndexArrays,
)
from .compiler import inline, kernel
from .rows_to_words import find_tiers
from .sifting import KernelQuery, row_at, tally, unpack
from .workspace import WORKSPACE, load_workspace

# The columns of a play. The first four are those of `BestPlay`.
COLUMNS = 7
TARGET, WORD, BEANS, BLANKS, SWING, RARITY, FIRST_BYTE = range(COLUMNS)


@inline
def _longest(index: IndexArrays, query: KernelQuery, blanks: int) -> int:
    """The most letters that the beans are enough for, and that the list has a word of."""
    singles, doubles = tally(index, query.have)
    letters = min(query.longest, singles + 2 * doubles + query.old_blanks + blanks)
    while letters and row_at(index, 0, letters) == row_at(index, 0, letters + 1):
        letters -= 1
    return letters


@inline
def _comes_before(text: Array, play: Array, other: Array) -> Any:
    """By the order of plays. The newline that ends a word sorts before any letter."""
    if play[SWING] != other[SWING]:
        return play[SWING] > other[SWING]
    for column in (BLANKS, RARITY):
        if play[column] != other[column]:
            return play[column] < other[column]
    if play[WORD] == other[WORD]:
        return play[TARGET] < other[TARGET]
    at = 0
    while text[play[FIRST_BYTE] + at] == text[other[FIRST_BYTE] + at]:
        at += 1
    return text[play[FIRST_BYTE] + at] < text[other[FIRST_BYTE] + at]


@inline
def _move_up(text: Array, best: Array, place: int) -> None:
    """Move a play up to its place among those before it, which are in order."""
    while place and _comes_before(text, best[place], best[place - 1]):
        for column in range(COLUMNS):
            best[place, column], best[place - 1, column] = (
                best[place - 1, column],
                best[place, column],
            )
        place -= 1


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
    """Write the best plays in order, and return their count. The last row of `best` is spare.

    Each round searches every target for the one length that, in singles, has the round's swing.
    Doubles only lower a swing, so a round can add nothing once enough plays have a larger one.
    """
    index, scratch = load_workspace(workspace)
    wanted, kept = len(best) - 1, 0
    largest = at = 0
    for target in range(len(bonus)):
        query, _, at = unpack(packed, at, pool, scratch.have)
        largest = max(largest, _longest(index, query, blanks) + bonus[target])
    for swing in range(largest, 0, -1):
        if kept == wanted and best[kept - 1, SWING] > swing:
            break
        at = 0
        for target in range(len(bonus)):
            query, barred, at = unpack(packed, at, pool, scratch.have)
            letters = swing - bonus[target]
            if not query.shortest <= letters <= query.longest:
                continue
            have, need, old_blanks, _, _, keep, gaps = query
            query = KernelQuery(have, need, old_blanks, letters, letters, keep, gaps)
            origin = index.first_byte[letters] - row_at(index, 0, letters) * (letters + 1)
            start = 0
            for tier in scratch.tiers[: find_tiers(index, scratch, mask, query, blanks, barred)]:
                ids, start = scratch.ids[start : tier[TIER_END]], tier[TIER_END]
                beans = letters - tier[TIER_DOUBLES]
                if beans > most_beans[target]:
                    continue
                for i in range(len(ids)):
                    word, play = ids[i] + 0, best[kept]
                    play[TARGET], play[WORD], play[BEANS] = target, word, beans
                    play[BLANKS], play[SWING] = tier[TIER_BLANKS], beans + bonus[target]
                    play[RARITY] = index.tags[uint64(word)] & VOCAB_BITS
                    play[FIRST_BYTE] = origin + word * (letters + 1)
                    _move_up(index.text, best, kept)
                    kept = min(kept + 1, wanted)
    return kept
