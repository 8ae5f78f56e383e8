"""The bundled list, and what it knows of the words of any list: how familiar, and how fit."""

import functools
import gzip
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from .lexicon import OFFENSIVE, VOCABS, WELL_KNOWN
from .sources import WordSource, bundled_source

# All of a user's own words are common, so none ranks below the least familiar common word.
_LEAST_COMMON = 3
_SHORT_LIST = 3000  # So few words were picked for the players, as an allowed word is.


class Ratings(NamedTuple):
    """A byte for each word."""

    familiarity: bytes
    adult: bytes


def bundled_tags(source: WordSource) -> dict[str, int]:
    return {
        word: VOCABS.index(vocab) | (OFFENSIVE if flag == "offensive" else 0)
        for word, vocab, flag, _ in _rows(source)
    }


def rate(words: Sequence[str], own_list: bool, allowed: Collection[str]) -> Ratings:
    """A user's own list borrows the ratings of the words that it shares with the bundled one."""
    known, flagged = _known()
    least = 0
    if own_list:
        familiar = sum(known.get(word, 0) > 0 for word in words)
        another_language = 4 * familiar < len(words)
        least = WELL_KNOWN if another_language or len(words) <= _SHORT_LIST else _LEAST_COMMON
    familiarity = bytearray(known.get(word, 0) for word in words).translate(
        bytes(max(least, rating) for rating in range(256))
    )
    adult = bytearray(map(flagged.__contains__, words))
    if allowed:
        for place, word in enumerate(words):
            if word in allowed:
                familiarity[place], adult[place] = max(familiarity[place], WELL_KNOWN), False
    return Ratings(bytes(familiarity), bytes(adult))


def is_english(words: Sequence[str]) -> bool:
    """Two fifths of even a huge English list is bundled, and a twelfth of a German one."""
    return 4 * sum(map(bundled_words().__contains__, words)) > len(words)


def bundled_words() -> Collection[str]:
    familiarity, _ = _known()
    return familiarity


@functools.cache
def _known() -> tuple[dict[str, int], set[str]]:
    """Each word's familiarity, and the flagged ones. A program may build thousands of lists."""
    familiarity, flagged = {}, set()
    for word, _, flag, digit in _rows(bundled_source()):
        familiarity[word] = int(digit)
        if flag:
            flagged.add(word)
    return familiarity, flagged


def _rows(source: WordSource) -> Iterator[list[str]]:
    return (line.split("\t") for line in gzip.decompress(source.data).decode().splitlines())
