"""Whether the old beans stand in a new word as an extension must leave them.

These are the compiled twins of `kept_places` in rules/laying.py, for the two forms of a laid word.
"""

from numba import uint64

from ...rules.house import AFTER, BEFORE, INSIDE
from .arrays import Array
from .compiler import inline, part
from .vectors import places_of


@part
def kept_places(old: Array, new: Array, gaps: int) -> int:
    """For faces as numbers: a bit for each place where an old one stands, or 0."""
    beans, added = len(old), len(new) - len(old)
    for start in range(0 if gaps & AFTER else added, (added if gaps & BEFORE else 0) + 1):
        kept = 0
        while kept < beans and old[kept] == new[start + kept]:
            kept += 1
        if kept == beans:
            return ((1 << (beans - 1) << 1) - 1) << start  # One shift by 64 would be undefined.
    if not gaps & INSIDE:
        return 0
    places = kept = 0
    for place in range(len(new)):
        too_soon = kept == beans - 1 and place < len(new) - 1 and not gaps & AFTER
        if kept < beans and old[kept] == new[place] and not too_soon:
            places |= 1 << place
            kept += 1
    return places if kept == beans and (gaps & BEFORE or places & 1) else 0


@inline
def keeps(old: Array, text: Array, start: int, letters: int, cuts: int, gaps: int) -> bool:
    """For a row of the index, and `face_codes`. It tries every place for a face at once."""
    in_word = ~(-2 << (letters - 1))
    free = in_word if gaps & BEFORE else 1  # the places where the next face may begin
    places, last_size = 0, 2 if old[uint64(len(old) - 1)] >> 8 else 1
    last_places = in_word if gaps & AFTER else 1 << (letters - last_size)
    for i in range(len(old)):
        face = old[uint64(i)]
        first_of_double, last_letter = face >> 8, face & 255
        if first_of_double:
            places = places_of(text, start, first_of_double) & cuts
            places &= places_of(text, start + 1, last_letter)
        else:
            places = places_of(text, start, last_letter) & ~(cuts | cuts << 1)
        places &= free & in_word
        from_first_on = places | -places
        free = (from_first_on if gaps & INSIDE else places) << (2 if first_of_double else 1)
    return places & last_places != 0
