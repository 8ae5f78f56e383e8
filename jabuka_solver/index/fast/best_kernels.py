"""The best few plays of a position, searched from the largest swing down. `Ranking` is its twin.

Get this module by `compiler.load_kernels`.
"""

from typing import Any

from numba import uint64

from ...lexicon.lexicon import VOCAB_BITS
from ...limits import WORD_LETTERS
from ..packing import (
    BONUS,
    GAPS,
    HEAD,
    KEEP_SIZE,
    LONGEST,
    MOST_BEANS,
    OLD_BLANKS,
    OLD_LETTERS,
    SHORTEST,
    SIZE,
)
from .arrays import (
    CELLS,
    INT,
    OUT_GRID,
    TIER_BLANKS,
    TIER_DOUBLES,
    TIER_END,
    Array,
)
from .compiler import inline, kernel
from .rows_to_words import find_tiers
from .sifting import KernelQuery, row_at, tally
from .vectors import read_only
from .workspace import WORKSPACE, load_workspace

# The columns of a play. A caller reads those before `SWING`.
COLUMNS = 7
TARGET, WORD, BEANS, BLANKS, SWING, RARITY, FIRST_BYTE = range(COLUMNS)


@inline
def _lengths(target: Array, new_letters: int, longest_word: int) -> tuple[int, int]:
    """The fewest and the most letters of a play on a packed target."""
    longest = min(target[LONGEST], target[OLD_LETTERS] + new_letters, longest_word)
    return max(target[SHORTEST], target[OLD_LETTERS]), longest


@inline
def _unpack(target: Array, pool: Array, have: Array, letters: int) -> tuple[KernelQuery, Array]:
    """A packed target's query for words of one length, and its barred words."""
    keep_at = HEAD + len(pool)
    barred_at = keep_at + target[KEEP_SIZE]
    need, keep = target[HEAD:keep_at], target[keep_at:barred_at]
    for kind in range(len(pool)):
        have[kind] = pool[kind] + need[kind]
    old_blanks, gaps = target[OLD_BLANKS], target[GAPS]
    query = KernelQuery(read_only(have), need, old_blanks, letters, letters, keep, gaps)
    return query, target[barred_at : target[SIZE]]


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


@kernel(WORKSPACE, CELLS, CELLS, INT, CELLS, OUT_GRID)
def best_plays(
    workspace: Array, mask: Array, pool: Array, blanks: int, packed: Array, best: Array
) -> int:
    """Write the best plays in order, and return their count. The last row of `best` is spare.

    Each round searches every target for the one length that, in singles, has the round's swing.
    Doubles only lower a swing, so a round can add nothing once enough plays have a larger one.
    """
    index, scratch = load_workspace(workspace)
    singles, doubles = tally(index, pool)
    new_letters, longest_word = singles + 2 * doubles + blanks, WORD_LETTERS
    while longest_word and row_at(index, 0, longest_word) == row_at(index, 0, longest_word + 1):
        longest_word -= 1
    largest = at = 0
    while at < len(packed):
        _, longest = _lengths(packed[at:], new_letters, longest_word)
        largest, at = max(largest, longest + packed[at + BONUS]), at + packed[at + SIZE]

    wanted, kept = len(best) - 1, 0
    for swing in range(largest, 0, -1):
        at, place = 0, -1
        while at < len(packed):
            target, at, place = packed[at:], at + packed[at + SIZE], place + 1
            most_blanks, last = blanks, best[wanted - 1]
            if kept == wanted and last[SWING] >= swing:
                if last[SWING] > swing:
                    return kept
                most_blanks = last[BLANKS]  # A play that spends more would come after it.
            letters = swing - target[BONUS]
            shortest, longest = _lengths(target, new_letters, longest_word)
            if not shortest <= letters <= longest:
                continue
            query, barred = _unpack(target, pool, scratch.have, letters)
            tiers = find_tiers(index, scratch, mask, query, most_blanks, barred)
            origin = index.first_byte[letters] - row_at(index, 0, letters) * (letters + 1)
            start = 0
            for tier in scratch.tiers[:tiers]:
                ids, start = scratch.ids[start : tier[TIER_END]], tier[TIER_END]
                beans = letters - tier[TIER_DOUBLES]
                if beans > target[MOST_BEANS]:
                    continue
                for i in range(len(ids)):
                    word, play = ids[i] + 0, best[kept]
                    play[TARGET], play[WORD], play[BEANS] = place, word, beans
                    play[BLANKS], play[SWING] = tier[TIER_BLANKS], beans + target[BONUS]
                    play[RARITY] = index.tags[uint64(word)] & VOCAB_BITS
                    play[FIRST_BYTE] = origin + word * (letters + 1)
                    _move_up(index.text, best, kept)
                    kept = min(kept + 1, wanted)
    return kept
