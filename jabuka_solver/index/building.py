"""Building an index. format.py describes what is built."""

from collections.abc import Callable, Iterator
from itertools import groupby
from string import ascii_lowercase
from typing import Any, NamedTuple

import ahocorasick
import numpy as np
from numpy.typing import NDArray

from .. import limits
from ..errors import LimitError
from ..lexicon.compiling import ListsRead, as_lines, compile_lexicon, read_lists
from ..lexicon.sources import WordLists
from ..rules.beans import BeanSet
from .format import CELL, LENGTHS, VECTOR

Array = NDArray[Any]

_MOST_KINDS = 1024  # There are only 702 faces of one or two letters.


class _Block(NamedTuple):
    """The words of one length, with a column for each letter."""

    words: list[str]
    letters: Array
    doubles: Array  # the kind of the double face that begins at each letter, or -1


class _Ways(NamedTuple):
    """Ways to lay words, with an item of each array for each way."""

    word: Array
    cuts: Array  # a bit for each letter where a double begins
    group: Array


def build(
    lists: WordLists, bean_set: BeanSet, announce: Callable[[], None]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The facts and the sections of a cache entry. `announce` runs once the input is known good."""
    read = read_lists(lists)
    in_id_order, reports = sorted(sorted(read.tags), key=len), read.reports
    blocks, ways = _within_limits(_blocks(in_id_order, bean_set), lists.words.where, read)
    del in_id_order
    announce()
    facts, sections = compile_lexicon([word for block in blocks for word in block.words], read)
    del read
    facts["reports"] = {role: report.to_dict() for role, report in reports.items()}
    facts["ways"] = ways
    _add_rows(blocks, bean_set, facts, sections)
    return facts, sections


def _within_limits(
    blocks: Iterator[_Block], where: str, read: ListsRead
) -> tuple[list[_Block], int]:
    """The blocks without the words that have too many ways, and the count of the ways left."""
    kept, ways = [], 0
    for block in blocks:
        counts = _count_ways(block)
        fits = counts <= limits.WORD_WAYS
        if not fits.all():
            for i in np.flatnonzero(~fits):
                read.take_back(f"over {limits.WORD_WAYS} ways to lay", block.words[i])
            words = [block.words[i] for i in np.flatnonzero(fits)]
            block = _Block(words, block.letters[fits], block.doubles[fits])
        kept.append(block)
        ways += int(counts[fits].sum())
        if ways > limits.LIST_WAYS:
            raise LimitError(
                f"{where} is past the limit of {limits.LIST_WAYS:,} ways to lay its words. "
                "Use a smaller list."
            )
    if not ways:
        raise read.reports["words"].no_usable_word()
    return kept, ways


def _blocks(words: list[str], bean_set: BeanSet) -> Iterator[_Block]:
    finder = ahocorasick.Automaton(ahocorasick.STORE_INTS)
    for face in bean_set.doubles:
        finder.add_word(face, bean_set.kind(face))
    finder.make_automaton()
    for length, same_length in groupby(words, len):
        block = list(same_length)
        text = as_lines(block)
        doubles = np.full(len(text), -1, np.int16)
        if bean_set.doubles:
            hits = np.fromiter(finder.iter(text.decode()), [("end", "i4"), ("kind", "i2")])
            doubles[hits["end"] - 1] = hits["kind"]
        letters = np.frombuffer(text, np.uint8).reshape(-1, length + 1)[:, :length]
        yield _Block(block, letters, doubles.reshape(-1, length + 1)[:, : length - 1])


def _count_ways(block: _Block) -> Array:
    """`BeanSet.count_ways` for a whole block."""
    before = ways = np.ones(len(block.words), np.int64)
    for column in block.doubles.T:
        before, ways = ways, ways + np.where(column >= 0, before, 0)
    return ways


def _list_ways(block: _Block, first_id: int, groups: dict[tuple[int, ...], int]) -> _Ways:
    """Every way to lay a block's words. New groups are numbered as they are met."""
    word = np.arange(len(block.words), dtype=np.uint32)
    cuts, group = np.zeros(len(word), np.uint64), np.zeros(len(word), np.int32)
    for place, column in enumerate(block.doubles.T):
        kinds = column[word]
        # Each way so far gives one more with this double, unless its last double overlaps it.
        overlaps = cuts & np.uint64(1 << place >> 1) != 0
        parents = np.flatnonzero((kinds >= 0) & ~overlaps)
        # Few pairs of a group and a kind occur, so each pair's new group is worked out once.
        pairs, pair_of = np.unique(
            group[parents] * np.int64(_MOST_KINDS) + kinds[parents], return_inverse=True
        )
        known, grown = list(groups), []
        for old_group, kind in (divmod(pair, _MOST_KINDS) for pair in pairs.tolist()):
            doubles = tuple(sorted((*known[old_group], kind)))
            grown.append(groups.setdefault(doubles, len(groups)))
        if len(groups) > limits.LIST_GROUPS:
            raise LimitError(
                f"with this bean set, the words are past the limit of {limits.LIST_GROUPS:,} "
                "different choices of double beans. Use fewer kinds of double, or fewer words."
            )
        word = np.concatenate([word, word[parents]])
        cuts = np.concatenate([cuts, cuts[parents] | np.uint64(1 << place)])
        group = np.concatenate([group, np.array(grown, np.int32)[pair_of]])
    return _Ways(word + np.uint32(first_id), cuts, group)


def _ways_in_order(
    blocks: list[_Block], first_id: list[int]
) -> tuple[_Ways, list[tuple[int, ...]]]:
    """Every way, by its group and then its word, and the doubles of each group."""
    met: dict[tuple[int, ...], int] = {(): 0}
    found = [_list_ways(block, first_id[block.letters.shape[1]], met) for block in blocks]
    word, cuts, group = map(np.concatenate, zip(*found, strict=True))
    del found
    groups = sorted(met, key=lambda doubles: (len(doubles), doubles))
    group = np.argsort([met[doubles] for doubles in groups])[group]
    order = np.lexsort((word, group))
    return _Ways(word[order], cuts[order], group[order]), groups


def _add_rows(
    blocks: list[_Block], bean_set: BeanSet, facts: dict[str, Any], sections: dict[str, Any]
) -> None:
    (word, cuts, group), groups = _ways_in_order(blocks, facts["first_id"])

    # Each group is padded to whole cells, which moves the later ways to later rows.
    sizes = np.bincount(group)
    padded = -(-sizes // CELL) * CELL
    starts = np.cumsum(padded) - padded
    unpadded_starts = np.cumsum(sizes) - sizes
    row = np.arange(len(word)) + (starts - unpadded_starts)[group]

    length = np.searchsorted(facts["first_id"], word, "right") - 1
    by_length = np.bincount(group * LENGTHS + length + 1, minlength=len(groups) * LENGTHS)
    first_row = by_length.reshape(-1, LENGTHS).cumsum(axis=1) + starts[:, None]
    del group, length

    # An odd number of vectors keeps the planes from competing for the same cache sets.
    cells = ((int(padded.sum()) // CELL // VECTOR + 2) | 1) * VECTOR

    def by_row(values: Array) -> Array:
        spread = np.zeros(cells * CELL, values.dtype)
        spread[row] = values
        return spread

    planes, first_plane = [np.zeros(cells * 8, np.uint8)], []
    in_singles = ~(cuts | cuts << np.uint64(1))
    for kind in range(bean_set.no_kind + 1):
        first_plane.append(len(planes))
        if letters := [ord(letter) for letter in ascii_lowercase if bean_set.kind(letter) == kind]:
            places = np.concatenate([_places(block, letters) for block in blocks])
            needs = by_row(np.bitwise_count(places[word] & in_singles))
            planes += [np.packbits(needs > c, bitorder="little") for c in range(needs.max())]
    facts.update(
        cells=cells, groups=list(map(list, groups)), first_plane=[*first_plane, len(planes)]
    )
    word_rows = padded[0]
    sections.update(
        planes=np.concatenate(planes),
        first_row=first_row.astype(np.int32).ravel(),
        row_word=by_row(word)[word_rows:],
        row_cuts=by_row(cuts)[word_rows:],
    )


def _places(block: _Block, letters: list[int]) -> Array:
    """For each word, a bit for each place where one of the letters stands."""
    wanted = np.zeros(256, bool)
    wanted[letters] = True
    packed = np.packbits(wanted[block.letters], axis=1, bitorder="little")
    places = np.zeros((len(packed), 8), np.uint8)
    places[:, : packed.shape[1]] = packed
    return places.view("<u8").ravel()
