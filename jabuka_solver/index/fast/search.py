"""The numba search: checked arguments in, kernels called, word sets out."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from ...limits import BLANKS
from ..format import CELL, Index
from ..packing import face_codes
from ..query import IdList, Query, Tier, WordSet
from .arrays import Array, IndexArrays, frozen, new_scratch, to_arrays, to_cells
from .compiler import load_kernels
from .small_pools import build_trie
from .typed_pools import UNREAD
from .workspace import new_workspace

# What `makeable` looks up once: its module, its kernel, and a maker of room for its answer.
_Hints = tuple[Any, Callable[..., tuple[int, int, int]], Callable[[], Array]]


class WordCells:
    """A `WordSet` with a bit for each word. The ids are listed only if they are asked for.

    Its bits lie in the cells from `low` up to `high`.
    """

    __slots__ = ("_bits", "_count", "_high", "_kernels", "_listed", "_low")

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


class _Space(threading.local):
    """Each thread has its own. The workspace holds addresses in `arrays` and `scratch`."""

    def __init__(self, arrays: IndexArrays) -> None:
        self.scratch = new_scratch(arrays)
        self.workspace = new_workspace(arrays, self.scratch)


class FastIndex:
    """An index as arrays, with a scratch space for each thread.

    Each large kernel costs seconds to compile and megabytes to load, so it waits for its first use.
    """

    def __init__(self, index: Index, note: Callable[[str], None]) -> None:
        self.index, self.note = index, note
        self.arrays = to_arrays(index)
        self.spelled = 0  # how many strings have been made
        self.space = _Space(self.arrays)

    @cached_property
    def hint_kernels(self) -> Any:
        return load_kernels("hint_kernels", self.note)

    @cached_property
    def count_kernels(self) -> Any:
        return load_kernels("count_kernels", self.note)

    @cached_property
    def play_kernels(self) -> Any:
        return load_kernels("play_kernels", self.note)

    @cached_property
    def best_kernels(self) -> Any:
        return load_kernels("best_kernels", self.note)

    @cached_property
    def row_kernels(self) -> Any:
        return load_kernels("row_kernels", self.note)

    @cached_property
    def strings(self) -> Array:
        return np.array(self.index.lexicon.every_word, object)

    @cached_property
    def small_trie(self) -> tuple[Array, Array]:
        return build_trie(self.arrays)


class FastSearch:
    """A `Search`, whose methods only pack their arguments for a kernel.

    The twin of each method that `Search` lacks is the long way round, by those that it has.
    """

    def __init__(self, fast: FastIndex, mask: int) -> None:
        self._fast, self._space = fast, fast.space
        self._mask = to_cells(mask, fast.arrays)
        self._hints: _Hints | None = None

    def makeable(self, have: Sequence[int], blanks: int, shortest: int) -> WordSet:
        self._space.scratch.have[:] = have
        found = self._makeable(b"", blanks, shortest)
        assert found is not None
        return found

    def makeable_typed(self, text: str, blanks: int, shortest: int) -> WordSet | None:
        """`makeable` for a pool as it was typed, or None if `to_pool` must read or refuse it."""
        if text and text.isascii() and 0 <= blanks <= BLANKS:
            return self._makeable(text.encode(), blanks, shortest)
        return None

    def _makeable(self, text: bytes, blanks: int, shortest: int) -> WordSet | None:
        kernels, makeable, new_bits = self._hints or self._load_hints()
        workspace, bits = self._space.workspace, new_bits()
        count, low, high = makeable(workspace, self._mask, text, blanks, shortest, bits)
        if count >= 0:
            return WordCells(kernels, bits, count, low, high)
        if count == UNREAD:
            return None
        count = kernels.makeable_small(workspace, *self._fast.small_trie, self._mask)
        return IdList(np.sort(self._space.scratch.ids[:count]).data)

    def _load_hints(self) -> _Hints:
        kernels = self._fast.hint_kernels
        # Called so, the kernel does not first look for the types of its arguments.
        makeable = kernels.makeable.get_overload(*kernels.makeable.signatures)
        self._hints = kernels, makeable, partial(np.empty, len(self._mask), np.dtype(np.int64))
        return self._hints

    def count_makeable(self, texts: Sequence[str], shortest: int) -> Array:
        """How many words each typed pool makes, or -1 if it needs `Pool.parse`."""
        joined = "\0".join(texts)
        if joined.count("\0") >= len(texts):  # A zero byte of the user's must not end a pool.
            joined = "\0".join(text.replace("\0", "!") for text in texts)
        trie = self._fast.small_trie
        text, counts = f"{joined}\0".encode(errors="surrogatepass"), np.empty(len(texts), np.int64)
        self._fast.count_kernels.count_makeable(
            self._space.workspace, *trie, self._mask, text, shortest, counts
        )
        return counts

    def best_plays(
        self, pool: Sequence[int], blanks: int, packed: bytes, count: int
    ) -> list[list[int]]:
        """The first plays on some packed targets: the target's place, word id, beans and blanks.

        Of two plays of one word, the earlier target's is first. `count` is one or more.
        """
        kernels, targets = self._fast.best_kernels, np.frombuffer(packed, np.int64)
        best = np.empty((count + 1, kernels.COLUMNS), np.int64)
        found = kernels.best_plays(
            self._space.workspace, self._mask, frozen(pool), blanks, targets, best
        )
        plays: list[list[int]] = best[:found, : kernels.SWING].tolist()
        return plays

    def tiers(self, query: Query) -> list[Tier]:
        scratch = self._space.scratch
        count = self._fast.play_kernels.tiers(
            self._space.workspace,
            self._mask,
            frozen(query.have),
            frozen(query.need),
            query.blanks,
            query.old_blanks,
            query.shortest,
            query.longest,
            frozen(face_codes(query.keep)),
            query.gaps,
            frozen(query.barred),
        )
        tiers, start = [], 0
        for blanks, doubles, stop in scratch.tiers[:count].tolist():
            ids = scratch.ids[start:stop]  # They rise only within each group.
            rising = np.sort(ids) if doubles else ids.copy()
            tiers.append(Tier(blanks, doubles, IdList(rising.data)))
            start = stop
        return tiers

    def rows(self, query: Query, beans: range) -> list[int]:
        scratch = self._space.scratch
        count = self._fast.row_kernels.rows(
            self._space.workspace,
            frozen(query.have),
            frozen(query.need),
            query.old_blanks,
            query.shortest,
            beans.start,
            beans.stop - 1,
        )
        rows: list[int] = scratch.ids[:count].tolist()
        return rows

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
        size = self._fast.hint_kernels.spell(self._space.workspace, rising, lines)
        return str(lines.data[: size - 1], "ascii").split("\n")
