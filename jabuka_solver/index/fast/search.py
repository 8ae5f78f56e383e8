"""The numba search: checked arguments in, kernels called, word sets out."""

import threading
from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...lexicon.lexicon import LEVEL
from ...limits import SHORTEST_WORD
from ..format import CELL, Exposures, Index, Query, Targets, Tier
from .arrays import Array, Scratch, frozen, new_scratch, to_cells, to_tables
from .compiler import load_kernels
from .small_pools import MOST_BEANS, build_trie


class IdList:
    """Word ids, in rising order."""

    def __init__(self, ids: Sequence[int]) -> None:
        self._ids = ids

    def count(self, start: int, stop: int) -> int:
        return bisect_left(self._ids, stop) - bisect_left(self._ids, start)

    def ids(self, start: int, stop: int) -> Sequence[int]:
        return self._ids[bisect_left(self._ids, start) : bisect_left(self._ids, stop)]


class Cells:
    """A bit for each word. The ids are listed only if they are asked for."""

    def __init__(self, kernels: Any, bits: Array, count: int, low: int, high: int) -> None:
        self._kernels, self._bits = kernels, bits
        self._count, self._low, self._high = count, low, high
        self._listed: IdList | None = None

    def count(self, start: int, stop: int) -> int:
        return (
            self._count if start == 0 and stop >= self._high * CELL else len(self.ids(start, stop))
        )

    def ids(self, start: int, stop: int) -> Sequence[int]:
        if self._listed is None:
            ids = np.empty(self._count + CELL, np.uint32)
            self._kernels.word_ids(self._bits, self._low, self._high, ids)
            self._listed = IdList(ids.data[: self._count])
        return self._listed.ids(start, stop)


class Machine:
    """An index as arrays, with a scratch space for each thread."""

    def __init__(self, index: Index, note: Callable[[str], None]) -> None:
        self.index, self.note = index, note
        self.tables = to_tables(index)
        self.spelled = 0
        self._local = threading.local()

    def kernels(self, name: str = "hint_kernels") -> Any:
        return load_kernels(name, self.note)

    @cached_property
    def preference(self) -> Array:
        """`Lexicon.preference` as a number for each word."""
        lexicon = self.index.lexicon
        alphabetical = np.argsort(sorted(range(lexicon.size), key=lexicon.every_word.__getitem__))
        return frozen(frozen(list(lexicon.grades)) % (LEVEL + 1) * lexicon.size + alphabetical)

    @cached_property
    def strings(self) -> Array:
        return np.array(self.index.lexicon.every_word, object)

    @cached_property
    def small_trie(self) -> tuple[Array, Array] | None:
        return build_trie(self.tables)

    @property
    def scratch(self) -> Scratch:
        try:
            scratch: Scratch = self._local.scratch
        except AttributeError:
            scratch = self._local.scratch = new_scratch(self.tables)
        return scratch


def face_codes(faces: Sequence[str]) -> list[int]:
    return [int.from_bytes(face.encode(), "big") for face in faces]


@lru_cache(maxsize=4096)
def pack(old: Query) -> bytes:
    """A laid word for `most_beans`. It stays on the table for many searches."""
    head = [old.old_blanks, len(old.keep), len(old.barred)]
    return array("q", [*head, *old.need, *face_codes(old.keep), *old.barred]).tobytes()


class FastSearch:
    def __init__(self, machine: Machine, mask: int) -> None:
        self._machine, self._tables = machine, machine.tables
        self._mask = to_cells(mask, machine.tables)
        self._nothing = frozen(machine.index.bean_set.tally(()))

    @cached_property
    def _kernels(self) -> Any:
        return self._machine.kernels()

    def makeable(self, have: Sequence[int], blanks: int, shortest: int) -> Cells | IdList:
        small = not blanks and shortest == SHORTEST_WORD and sum(have) <= MOST_BEANS
        if small and (trie := self._machine.small_trie):
            scratch = self._machine.scratch
            count = self._kernels.makeable_small(
                *trie, self._mask, frozen(have), scratch.rows, scratch.seen, scratch.ids
            )
            return IdList(np.sort(scratch.ids[:count]).data)
        bits = np.empty(len(self._mask), np.int64)
        found = self._kernels.makeable(
            self._tables,
            self._machine.scratch,
            self._mask,
            frozen(have),
            self._nothing,
            blanks,
            shortest,
            bits,
        )
        return Cells(self._kernels, bits, *found)

    def tiers(self, query: Query) -> list[Tier]:
        scratch = self._machine.scratch
        count = self._kernels.tiers(
            self._tables,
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
            tiers.append(
                Tier(blanks, doubles, IdList((np.sort(ids) if doubles else ids.copy()).data))
            )
            start = stop
        return tiers

    def most_beans(self, pool: Query, olds: Sequence[Query]) -> list[int]:
        out = np.empty(len(olds) + len(pool.have), np.int64)
        self._kernels.most_beans(
            self._tables,
            self._machine.scratch,
            self._mask,
            frozen(pool.have),
            pool.blanks,
            pool.shortest,
            int(pool.side_by_side),
            np.frombuffer(b"".join(map(pack, olds)), np.int64),
            out,
        )
        beans: list[int] = out[: len(olds)].tolist()
        return beans

    def rows(self, query: Query, beans: range) -> list[int]:
        scratch = self._machine.scratch
        count = self._machine.kernels("analysis_kernels").rows(
            self._tables,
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

    def exposures(self, targets: Targets) -> Exposures:
        bean_set, count = self._machine.index.bean_set, len(targets.kinds)
        kinds = np.frombuffer("".join(targets.kinds).encode("utf-16-le"), np.uint16)
        owner = np.repeat(np.arange(count), list(map(len, targets.kinds)))
        width = len(bean_set.bag)
        needs = np.bincount(owner * width + kinds, minlength=count * width).reshape(count, width)
        blanks, out = frozen(targets.blanks), np.zeros((count, 6), np.int64)
        self._machine.kernels("analysis_kernels").exposures(
            self._tables,
            self._machine.scratch,
            self._mask,
            self._machine.preference,
            frozen(bean_set.plenty),
            frozen(needs),
            blanks,
            frozen(np.transpose(targets.barred)),
            targets.shortest,
            -1 if targets.add is None else targets.add,
            np.zeros(self._tables.word_rows, np.int64),
            out,
        )
        in_bag = (needs <= bean_set.bag).all(axis=1) & (blanks <= bean_set.blanks)
        return Exposures(in_bag.tolist(), *out.T.tolist())

    def spell(self, ids: Sequence[int]) -> list[str]:
        if not ids:
            return []
        # Making a string costs far more than finding its word, so a busy solver keeps them all.
        self._machine.spelled += len(ids)
        if self._machine.spelled > self._machine.index.lexicon.size:
            words: list[str] = self._machine.strings.take(ids).tolist()
            return words
        longest = len(self._machine.index.lexicon.word(ids[-1]))
        lines = np.empty(len(ids) * (longest + 1), np.uint8)
        rising = np.asarray(ids, np.uint32).view()
        rising.flags.writeable = False
        size = self._kernels.spell(self._tables.text, self._tables, rising, lines)
        return str(lines.data[: size - 1], "ascii").split("\n")
