"""The numba search: checked arguments in, kernels called, word sets out."""

import threading
from array import array
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...lexicon.lexicon import VOCAB_BITS
from ...limits import SHORTEST_WORD
from ..format import CELL, Index
from ..query import IdList, Query, TakeCounts, Tier, WordsAtRisk
from .arrays import Array, Scratch, frozen, new_scratch, to_arrays, to_cells
from .compiler import machine_code
from .small_pools import MOST_BEANS, build_trie


class WordCells:
    """A `WordSet` with a bit for each word. The ids are listed only if they are asked for.

    Its bits lie in the cells from `low` up to `high`.
    """

    def __init__(self, kernels: Any, bits: Array, count: int, low: int, high: int) -> None:
        self._kernels, self._bits = kernels, bits
        self._count, self._low, self._high = count, low, high
        self._listed: IdList | None = None

    def count(self, start: int, stop: int) -> int:
        if start == 0 and stop >= self._high * CELL:
            return self._count
        return len(self.ids(start, stop))

    def ids(self, start: int, stop: int) -> Sequence[int]:
        if self._listed is None:
            ids = np.empty(self._count + CELL, np.uint32)
            self._kernels.word_ids(self._bits, self._low, self._high, ids)
            self._listed = IdList(ids.data[: self._count])
        return self._listed.ids(start, stop)

    def as_bits(self) -> int:
        cells = self._bits[self._low : self._high].tobytes()
        return int.from_bytes(cells, "little") << self._low * CELL


class FastIndex:
    """An index as arrays, with a scratch space for each thread."""

    def __init__(self, index: Index, note: Callable[[str], None]) -> None:
        self.index, self.note = index, note
        self.arrays = to_arrays(index)
        self.spelled = 0  # how many strings have been made
        self._local = threading.local()

    @cached_property
    def hint_kernels(self) -> Any:
        with machine_code("hint_kernels", self.note):
            from . import hint_kernels
        return hint_kernels

    @cached_property
    def analysis_kernels(self) -> Any:
        with machine_code("analysis_kernels", self.note):
            from . import analysis_kernels
        return analysis_kernels

    @cached_property
    def preference(self) -> Array:
        """`Lexicon.preference` as a number for each word."""
        lexicon = self.index.lexicon
        alphabetical = np.argsort(sorted(range(lexicon.size), key=lexicon.every_word.__getitem__))
        rarity = frozen(list(lexicon.tags)) & VOCAB_BITS
        return frozen(rarity * lexicon.size + alphabetical)

    @cached_property
    def strings(self) -> Array:
        return np.array(self.index.lexicon.every_word, object)

    @cached_property
    def small_trie(self) -> tuple[Array, Array] | None:
        return build_trie(self.arrays)

    @property
    def scratch(self) -> Scratch:
        try:
            scratch: Scratch = self._local.scratch
        except AttributeError:
            scratch = self._local.scratch = new_scratch(self.arrays)
        return scratch


def face_codes(faces: Sequence[str]) -> list[int]:
    """Each face as a number, with a byte for each letter."""
    return [int.from_bytes(face.encode(), "big") for face in faces]


@lru_cache(maxsize=4096)
def pack(old: Query) -> bytes:
    """A laid word for `largest_plays`. It stays on the table for many searches."""
    rules = [old.old_blanks, old.shortest, old.longest, old.side_by_side]
    sizes = [len(old.keep), len(old.barred)]
    return array("q", [*rules, *sizes, *old.need, *face_codes(old.keep), *old.barred]).tobytes()


class FastSearch:
    """A `Search`, whose methods only pack their arguments for a kernel."""

    words_at_once = 4096

    def __init__(self, fast: FastIndex, mask: int) -> None:
        self._fast, self._arrays = fast, fast.arrays
        self._mask = to_cells(mask, fast.arrays)
        self._nothing = frozen(fast.index.bean_set.tally(()))

    @cached_property
    def _kernels(self) -> Any:
        return self._fast.hint_kernels

    def makeable(self, have: Sequence[int], blanks: int, shortest: int) -> WordCells | IdList:
        small = not blanks and shortest == SHORTEST_WORD and sum(have) <= MOST_BEANS
        if small and (trie := self._fast.small_trie):
            scratch = self._fast.scratch
            count = self._kernels.makeable_small(
                *trie, self._mask, frozen(have), scratch.rows, scratch.seen, scratch.ids
            )
            return IdList(np.sort(scratch.ids[:count]).data)
        bits = np.empty(len(self._mask), np.int64)
        count, low, high = self._kernels.makeable(
            self._arrays,
            self._fast.scratch,
            self._mask,
            frozen(have),
            self._nothing,
            blanks,
            shortest,
            bits,
        )
        return WordCells(self._kernels, bits, count, low, high)

    def tiers(self, query: Query) -> list[Tier]:
        scratch = self._fast.scratch
        count = self._kernels.tiers(
            self._arrays,
            scratch,
            self._mask,
            frozen(query.have),
            frozen(query.need),
            query.blanks,
            query.old_blanks,
            query.shortest,
            query.longest,
            frozen(face_codes(query.keep)),
            int(query.side_by_side),
            frozen(query.barred),
        )
        tiers, start = [], 0
        for blanks, doubles, stop in scratch.tiers[:count].tolist():
            ids = scratch.ids[start:stop]  # They rise only within each group.
            rising = np.sort(ids) if doubles else ids.copy()
            tiers.append(Tier(blanks, doubles, IdList(rising.data)))
            start = stop
        return tiers

    def largest_plays(self, pool: Sequence[int], blanks: int, olds: Sequence[Query]) -> list[int]:
        out = np.empty(len(olds) + len(pool), np.int64)
        self._kernels.largest_plays(
            self._arrays,
            self._fast.scratch,
            self._mask,
            frozen(pool),
            blanks,
            np.frombuffer(b"".join(map(pack, olds)), np.int64),
            out,
        )
        beans: list[int] = out[: len(olds)].tolist()
        return beans

    def rows(self, query: Query, beans: range) -> list[int]:
        scratch = self._fast.scratch
        count = self._fast.analysis_kernels.rows(
            self._arrays,
            scratch,
            frozen(query.have),
            frozen(query.need),
            query.old_blanks,
            query.shortest,
            beans.start,
            beans.stop - 1,
        )
        rows: list[int] = scratch.ids[:count].tolist()
        return rows

    def count_takes(self, words: WordsAtRisk) -> TakeCounts:
        bean_set, count = self._fast.index.bean_set, len(words.kinds)
        kinds = np.frombuffer("".join(words.kinds).encode("utf-16-le"), np.uint16)
        owner = np.repeat(np.arange(count), list(map(len, words.kinds)))
        width = len(bean_set.bag)
        needs = np.bincount(owner * width + kinds, minlength=count * width).reshape(count, width)
        kernels, blanks = self._fast.analysis_kernels, frozen(words.blanks)
        out = np.zeros((count, kernels.COLUMNS), np.int64)
        kernels.count_takes(
            self._arrays,
            self._fast.scratch,
            self._mask,
            self._fast.preference,
            frozen(bean_set.plenty),
            frozen(needs),
            blanks,
            frozen(np.transpose(words.barred)),
            words.shortest,
            -1 if words.add is None else words.add,
            np.zeros(self._arrays.word_rows, np.int64),
            out,
        )
        in_bag = (needs <= bean_set.bag).all(axis=1) & (blanks <= bean_set.blanks)
        return TakeCounts(in_bag.tolist(), *out.T.tolist())

    def spell(self, ids: Sequence[int]) -> list[str]:
        if not ids:
            return []
        # Making a string costs far more than finding its word, so a busy solver keeps them all.
        self._fast.spelled += len(ids)
        if self._fast.spelled > self._fast.index.lexicon.size:
            kept: list[str] = self._fast.strings.take(ids).tolist()
            return kept
        longest = len(self._fast.index.lexicon.word(ids[-1]))
        lines = np.empty(len(ids) * (longest + 1), np.uint8)
        rising = np.asarray(ids, np.uint32).view()
        rising.flags.writeable = False
        size = self._kernels.spell(self._arrays, rising, lines)
        return str(lines.data[: size - 1], "ascii").split("\n")
