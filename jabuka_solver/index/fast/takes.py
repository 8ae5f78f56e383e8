"""The takes of many laid words, in numba: words sorted, kernels called, answers put back."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ...lexicon.lexicon import VOCAB_BITS
from ...support.parallel import map_in_threads
from ..format import CELL, LENGTHS, VECTOR, Index
from ..plain import PlainIndex
from ..takes import DRAWS, PlainTakes, TakeCounts, WordsAtRisk, draw_pools
from .arrays import Array, IndexArrays, frozen, to_cells
from .compiler import load_kernels
from .search import FastIndex
from .take_rows import Stack, Takers, Words

TAKE_SLOTS = 2**16  # A word whose takes need more is left to the plain search.
_IN_A_SHARE = 2**13  # words that a thread counts at a time
_ODDS_IN_A_SHARE = 2**8  # Ctrl-C must wait for the shares that have begun.


class FastTakes:
    """`Takes`. Its kernels free the GIL, and each call has its own space to write in."""

    words_at_once = 2**18  # The more there are, the more of their first beans they share.

    def __init__(self, fast: FastIndex, mask: int, shortest: int) -> None:
        self._fast, self._arrays, self._bean_set = fast, fast.arrays, fast.index.bean_set
        self._takers = _takers(fast.arrays, fast.index.lexicon.tags, mask, shortest)
        self._bag, self._ranks = frozen(self._bean_set.bag), _ranks(fast.index)
        self._plain = PlainTakes(PlainIndex(fast.index), mask, shortest)

    @cached_property
    def _take_kernels(self) -> Any:
        return load_kernels("take_kernels", self._fast.note)

    @cached_property
    def _odds_kernels(self) -> Any:
        return load_kernels("odds_kernels", self._fast.note)

    def count(self, at_risk: WordsAtRisk, add: int | None) -> TakeCounts:
        kernels, (words, order) = self._take_kernels, self._sorted(at_risk)
        out = np.empty((len(order), kernels.COLUMNS), np.int32)
        longest, workspace = max(at_risk.lettered), self._fast.space.workspace

        def count_share(start: int) -> None:
            kernels.count_takes(
                workspace,
                self._takers,
                self._new_stack(longest),
                self._bag,
                words,
                order[start : start + _IN_A_SHARE],
                -1 if add is None else add,
                np.zeros(self._arrays.word_rows, np.int64),
                np.zeros(LENGTHS + 1, np.int64),
                out,
            )

        if len(order) <= _IN_A_SHARE:
            count_share(0)
        else:
            list(map_in_threads(count_share, range(0, len(order), _IN_A_SHARE)))
        in_bag, *counts = out.T
        in_bag = (in_bag != 0) & (words.blanks <= self._bean_set.blanks)
        return TakeCounts(in_bag.data, *(column.data for column in counts))

    def draws_with_take(self, at_risk: WordsAtRisk, add: int, pool: int) -> list[int]:
        kernels, (words, order) = self._odds_kernels, self._sorted(at_risk)
        longest, beans = max(at_risk.lettered), sum(self._bean_set.bag)
        out, workspace = np.full(len(order), kernels.TOO_MANY, np.int64), self._fast.space.workspace
        # No list has words with blanks, so they are too few to repay a place in the kernel.
        order = order[words.blanks[order] == 0]
        sizes = np.diff(words.starts)[order]

        def shares() -> Iterator[tuple[Array, Array]]:
            """Words of as many beans, with the draws from what they leave."""
            for size in np.unique(sizes).tolist():
                alike, drawn = order[sizes == size], _draws_as_vectors(max(0, beans - size), pool)
                for start in range(0, len(alike), _ODDS_IN_A_SHARE):
                    yield frozen(alike[start : start + _ODDS_IN_A_SHARE]), drawn

        def count_share(share: tuple[Array, Array]) -> None:
            alike, drawn = share
            slots = kernels.Slots(
                first=np.zeros(len(self._bag) + 1, np.int64),
                deepest=np.zeros(len(self._bag), np.int64),
                takes=np.zeros(TAKE_SLOTS, np.int64),
                marks=np.zeros(beans, np.int64),
                filling=np.zeros((beans + 1) * VECTOR, np.int64),
            )
            kernels.draws_with_take(
                workspace,
                self._takers,
                self._new_stack(longest),
                self._bag,
                words,
                alike,
                min(add, pool),
                drawn,
                slots,
                out,
            )

        list(map_in_threads(count_share, shares()))
        draws: list[int] = out.tolist()
        if kernels.TOO_MANY in draws:
            for place, query in enumerate(self._plain.queries(at_risk)):
                if draws[place] == kernels.TOO_MANY:
                    draws[place] = self._plain.draws_for(query, add, pool)
        return draws

    def _sorted(self, at_risk: WordsAtRisk) -> tuple[Words, Array]:
        """The words, and the order in which `narrow` has least to do."""
        lettered = np.frombuffer(b"\0" + at_risk.lettered, np.uint8)
        words = Words(
            kinds=np.frombuffer(at_risk.kinds.encode("utf-16-le"), "<u2").astype(np.uint16),
            starts=frozen(lettered.cumsum(dtype=np.int64)),
            blanks=frozen(np.frombuffer(at_risk.blanks, np.uint8)),
            barred=frozen(np.transpose(at_risk.barred)),
        )
        keys = np.empty(len(words.blanks), np.int64)
        self._take_kernels.sort_beans(words, self._ranks, len(self._ranks).bit_length(), keys)
        return words, frozen(keys.argsort())

    def _new_stack(self, most_beans: int) -> Stack:
        lists = most_beans + 1
        cells, bits = np.empty((2, lists * self._arrays.cells + 1), np.int64)
        return Stack(cells, bits, np.zeros(lists + 1, np.int64), np.zeros_like(self._bag))


def _ranks(index: Index) -> Array:
    """For each kind, its place from 1, by how many rows have it in singles. Doubles come first."""
    planes = (index.plane(kind, 0) for kind in range(len(index.bean_set.bag)))
    rows = [np.bitwise_count(np.frombuffer(plane, np.uint64)).sum() for plane in planes]
    return frozen(np.argsort(np.argsort(rows)) + 1)


def _takers(index: IndexArrays, tags: bytes, mask: int, shortest: int) -> Takers:
    # Each group has a run of rows for each length, and then the rows that pad it, with none.
    letters = np.tile(np.arange(LENGTHS, dtype=np.uint8), len(index.doubles))
    letters[LENGTHS - 1 :: LENGTHS] = 0
    letters = np.repeat(letters, np.diff(index.first_row.ravel(), append=index.cells * CELL))
    group = np.searchsorted(index.first_row[:, 0], np.arange(index.cells) * CELL, "right") - 1
    doubles = np.repeat(index.doubles[group].astype(np.uint8), CELL)
    beans = np.where(letters, letters - doubles, LENGTHS)
    words = np.unpackbits(to_cells(mask, index).view(np.uint8), bitorder="little").view(bool)
    rows = np.concatenate([words[: index.word_rows], words[index.row_word]]) & (letters >= shortest)
    return Takers(
        rows=frozen(np.packbits(rows, bitorder="little").view(np.int64)),
        beans=frozen(beans, np.uint8),
        fewest_beans=frozen(beans.reshape(-1, CELL).min(axis=1), np.uint8),
        group=frozen(group),
        rarity=frozen(np.frombuffer(tags, np.uint8) & VOCAB_BITS, np.uint8),
    )


def _draws_as_vectors(beans: int, pool: int) -> Array:
    """A row for each vector of draws, so that all its beans lie together in the cache."""
    vectors = DRAWS // CELL // VECTOR
    by_bean = draw_pools(beans, pool).view(np.int64).reshape(beans, vectors, VECTOR)
    return frozen(by_bean.transpose(1, 0, 2)).reshape(vectors, beans * VECTOR)
