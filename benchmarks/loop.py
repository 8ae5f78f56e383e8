"""The search alone, timed as trie_walk.c times itself: in compiled code, the best of five."""

import ctypes
import re
import time
from typing import Any

import numba
import numpy as np

from jabuka_solver import Pool, Solver
from jabuka_solver.index.fast import sifting, vectors
from jabuka_solver.index.fast.arrays import frozen, to_cells
from jabuka_solver.index.fast.small_pools import MOST_BEANS
from jabuka_solver.index.fast.workspace import load_workspace
from jabuka_solver.index.format import CELL, VECTOR
from jabuka_solver.solver import engine_of

_clock_gettime = ctypes.CDLL(None).clock_gettime
_clock_gettime.argtypes, _clock_gettime.restype = [ctypes.c_int, ctypes.c_void_p], ctypes.c_int
_MONOTONIC = time.CLOCK_MONOTONIC


@numba.njit
def _now(clock: Any) -> int:
    _clock_gettime(_MONOTONIC, clock.ctypes.data)
    return clock[0] * 1_000_000_000 + clock[1]


@numba.njit
def _read_planes(planes: Any, starts: Any, cells: int, sink: Any) -> float:
    """The time to OR the planes together, and nothing else."""
    clock, best = np.zeros(2, np.int64), 1e18
    for _ in range(5):
        start = _now(clock)
        bits = vectors.filled(0)
        for plane in starts:
            for cell in range(plane, plane + cells, VECTOR):
                bits |= vectors.load(planes, cell)
        vectors.store(sink, 0, bits)
        best = min(best, _now(clock) - start)
    return best / 1e9


class Loop:
    def __init__(self, solver: Solver) -> None:
        self._engine = engine_of(solver)
        fast = self._engine.searches.fast_index
        self._arrays, self._scratch, self._workspace = (
            fast.arrays,
            fast.space.scratch,
            fast.space.workspace,
        )
        self._mask = to_cells(self._engine.vocabulary("full").mask, self._arrays)
        makeable, word_ids = fast.hint_kernels.makeable, fast.hint_kernels.word_ids
        small, self._trie = fast.hint_kernels.makeable_small, fast.small_trie

        @numba.njit
        def timed(trie, workspace, mask, text, have, blanks, bits, ids):  # type: ignore[no-untyped-def]
            clock, best = np.zeros(2, np.int64), 1e18
            for _ in range(5):
                start = _now(clock)
                if not blanks and have.sum() <= MOST_BEANS:
                    listed = small(workspace, trie[0], trie[1], mask)
                else:
                    _, low, high = makeable(workspace, mask, text, blanks, 3, bits)
                    listed = word_ids(bits, low, high, ids)
                best = min(best, _now(clock) - start)
            return listed, best / 1e9

        self._timed = timed

    def _have(self, pool: Pool) -> Any:
        return frozen(self._engine.bean_set.tally(pool.faces))

    def run(self, text: str) -> tuple[int, float]:
        """The count of word ids written, and the seconds."""
        pool, scratch = Pool.parse(text), self._scratch
        scratch.have[:], bits = self._have(pool), np.empty(len(self._mask), np.int64)
        return self._timed(
            self._trie,
            self._workspace,
            self._mask,
            b"",
            scratch.have,
            pool.blanks,
            bits,
            scratch.ids,
        )

    def against_reading(self, text: str) -> tuple[int, float, float]:
        """For the block of singles: the bytes read, the seconds to sift them, and to only read."""
        pool = Pool.parse(text)
        end = self._engine.lexicon.first_id[min(len(pool.faces) + pool.blanks, 64) + 1]
        have, nothing, scratch = self._have(pool), self._have(Pool()), self._scratch
        counts, sifted = _sift(self._workspace, have, nothing, pool.blanks, end)
        starts = scratch.plan[:counts]
        if pool.blanks == 2:  # The search reads two planes of each kind's three.
            starts = starts.reshape(-1, 3)[:, :2].ravel()
        starts = starts[starts > 0]
        cells = -(-end // CELL)
        read = _read_planes(self._arrays.planes, starts, cells, scratch.rows)
        return len(starts) * cells * 8, sifted, read


@numba.njit
def _sift(workspace: Any, have: Any, nothing: Any, blanks: int, end: int) -> Any:
    arrays, scratch = load_workspace(workspace)
    plan = sifting.make_plan(arrays, scratch.plan, have, nothing, blanks)
    clock, best = np.zeros(2, np.int64), 1e18
    for _ in range(5):
        start = _now(clock)
        sifting.sift(arrays, scratch.plan, plan, np.int64(0), end, scratch.rows)
        best = min(best, _now(clock) - start)
    return plan.counts, best / 1e9


def vector_instructions() -> dict[str, int]:
    """How often each vector instruction stands in the assembly of `sift`, once it has run."""
    assembly = _sift.inspect_asm(_sift.signatures[0])
    found = re.findall(
        r"^\s*(v?p?(?:or|and|ternlog)\w*)\s.*?\b([xyz]mm|v(?=\d+\.))", assembly, re.M
    )
    names = [f"{instruction} {register}" for instruction, register in found]
    return {name: names.count(name) for name in sorted(set(names))}
