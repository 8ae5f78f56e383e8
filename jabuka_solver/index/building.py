"""Building an index. index.py describes what is built."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import ahocorasick
import numpy as np
from numpy.typing import NDArray

from .. import limits
from ..errors import LimitError
from ..lexicon.compiling import as_lines, compile_lexicon, no_usable_word, read_sources
from ..lexicon.sources import Source
from ..rules.beans import BeanSet
from .format import CELL, LANE, LENGTHS

Array = NDArray[Any]


class _Block(NamedTuple):
    """The words of one length, with a column for each letter."""

    words: list[str]
    letters: Array
    doubles: Array  # the kind of the double face that begins at each letter, or -1


def build(
    sources: Mapping[str, Source], bean_set: BeanSet, announce: Callable[[], None]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The facts and the sections of a cache entry. `announce` runs once the input is known good."""
    grades, readings = read_sources(sources)
    blocks, ways, tangled = [], 0, 0
    for block in _blocks(sorted(sorted(grades), key=len), bean_set):
        counts = _count_ways(block)
        fits = counts <= limits.WORD_WAYS
        if not fits.all():
            for i in np.flatnonzero(~fits):
                readings["words"].skip(f"over {limits.WORD_WAYS} ways to lay", block.words[i])
            tangled += int((~fits).sum())
            words = [block.words[i] for i in np.flatnonzero(fits)]
            block = _Block(words, block.letters[fits], block.doubles[fits])
        blocks.append(block)
        ways += int(counts[fits].sum())
        if ways > limits.LIST_WAYS:
            raise LimitError(
                f"{sources['words'].where} is past the limit of {limits.LIST_WAYS:,} ways to lay "
                "its words. Use a smaller list."
            )
    if not ways:
        raise no_usable_word(sources["words"], readings["words"])
    if tangled:
        readings["words"].warnings.append(
            f"Words skipped for having over {limits.WORD_WAYS} ways to be laid: {tangled:,}."
        )
    announce()
    facts, sections = compile_lexicon([word for block in blocks for word in block.words], grades)
    del grades
    facts["reports"] = {role: reading.report() for role, reading in readings.items()}
    facts["ways"] = ways
    _add_rows(blocks, bean_set, facts, sections)
    return facts, sections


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
        before, ways = ways, ways + before * (column >= 0)
    return ways


def _list_ways(block: _Block, groups: dict[tuple[int, ...], int]) -> tuple[Array, Array, Array]:
    """The word, the cuts and the group of each way. New groups are numbered as they are met."""
    word = np.arange(len(block.words), dtype=np.uint32)
    cuts, group = np.zeros(len(word), np.uint64), np.zeros(len(word), np.int32)
    for place, column in enumerate(block.doubles.T):
        kinds = column[word]
        # Each way so far gives one more with this double, unless its last double overlaps it.
        parents = np.flatnonzero((kinds >= 0) & (cuts & np.uint64(1 << place >> 1) == 0))
        steps, step = np.unique(
            group[parents] * np.int64(1024) + kinds[parents], return_inverse=True
        )
        known = list(groups)
        grown = [tuple(sorted((*known[code // 1024], code % 1024))) for code in steps.tolist()]
        numbers = np.array([groups.setdefault(doubles, len(groups)) for doubles in grown], np.int32)
        word = np.concatenate([word, word[parents]])
        cuts = np.concatenate([cuts, cuts[parents] | np.uint64(1 << place)])
        group = np.concatenate([group, numbers[step]])
    return word, cuts, group


def _add_rows(
    blocks: list[_Block], bean_set: BeanSet, facts: dict[str, Any], sections: dict[str, Any]
) -> None:
    met: dict[tuple[int, ...], int] = {(): 0}
    first_id = np.array(facts["first_id"])
    found = []
    for block in blocks:
        word, cuts, group = _list_ways(block, met)
        found.append((word + np.uint32(first_id[block.letters.shape[1]]), cuts, group))
    word, cuts, group = map(np.concatenate, zip(*found, strict=True))
    del found

    groups = sorted(met, key=lambda doubles: (len(doubles), doubles))
    group = np.argsort([met[doubles] for doubles in groups])[group]
    order = np.lexsort((word, group))
    word, cuts, group = word[order], cuts[order], group[order]
    sizes = np.bincount(group)
    padded = -(-sizes // CELL) * CELL
    starts = np.cumsum(padded) - padded
    row = np.arange(len(word)) + (starts - (np.cumsum(sizes) - sizes))[group]

    length = np.searchsorted(first_id, word, "right") - 1
    by_length = np.bincount(group * LENGTHS + length + 1, minlength=len(groups) * LENGTHS)
    first_row = by_length.reshape(-1, LENGTHS).cumsum(axis=1) + starts[:, None]
    del order, group, length

    # An odd number of lanes keeps the planes from competing for the same cache sets.
    cells = ((int(padded.sum()) // CELL // LANE + 2) | 1) * LANE

    def by_row(values: Array) -> Array:
        spread = np.zeros(cells * CELL, values.dtype)
        spread[row] = values
        return spread

    planes, first_plane = [np.zeros(cells * 8, np.uint8)], []
    in_singles = ~(cuts | cuts << np.uint64(1))
    for kind in range(bean_set.no_kind + 1):
        first_plane.append(len(planes))
        if letters := [c for c in range(ord("a"), ord("z") + 1) if bean_set.kind(chr(c)) == kind]:
            places = np.concatenate([_places(block, letters) for block in blocks])
            needs = by_row(np.bitwise_count(places[word] & in_singles))
            planes += [np.packbits(needs > c, bitorder="little") for c in range(needs.max())]
    facts.update(cells=cells, groups=groups, first_plane=[*first_plane, len(planes)])
    sections.update(
        planes=np.concatenate(planes),
        first_row=first_row.astype(np.int32).ravel(),
        row_word=by_row(word)[padded[0] :],
        row_cuts=by_row(cuts)[padded[0] :],
    )


def _places(block: _Block, letters: list[int]) -> Array:
    """For each word, a bit for each place where one of the letters stands."""
    wanted = np.zeros(256, bool)
    wanted[letters] = True
    packed = np.packbits(wanted[block.letters], axis=1, bitorder="little")
    places = np.zeros((len(packed), 8), np.uint8)
    places[:, : packed.shape[1]] = packed
    return places.view("<u8").ravel()
