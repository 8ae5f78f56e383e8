"""The index and a query as the arrays that kernels see."""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from ..format import CELL, LANE, LENGTHS, Index

Array = NDArray[Any]


class Tables(NamedTuple):
    """An index. Cells are signed, since numba turns mixed-sign arithmetic into floats."""

    planes: Array  # plane p begins at p * cells
    first_plane: Array  # [kind]
    first_row: Array  # [group, letters]
    doubles: Array  # [group]: how many it has
    uses: Array  # [group, kind]: its doubles, and for a single kind, the most that they replace
    row_word: Array  # [row - word_rows]
    row_cuts: Array  # [row - word_rows]
    text: Array
    first_byte: Array  # [letters]
    cells: int
    word_rows: int
    first_double: int


class Scratch(NamedTuple):
    """What one thread's kernels write."""

    rows: (
        Array  # a plane of results, which begins with a bit for each word; or a small pool's queue
    )
    wanted: Array  # a bit for each word not yet found
    seen: Array  # a bit for each word, all clear between calls
    plan: Array  # where the planes that a query reads begin
    ids: Array
    tiers: Array  # [tier]: blanks, doubles, and where its ids end


def _fixed(dtype: Any, dimensions: int = 1) -> Any:
    return numba.types.Array(dtype, dimensions, "C", readonly=True)


INT = numba.int64
BYTES, CELLS, IDS = _fixed(numba.uint8), _fixed(INT), _fixed(numba.uint32)
GRID = _fixed(INT, 2)
OUT_BYTES, OUT_CELLS, OUT_IDS, OUT_GRID = (
    numba.uint8[::1],
    INT[::1],
    numba.uint32[::1],
    INT[:, ::1],
)
TABLES = numba.types.NamedTuple(
    [
        *(CELLS, CELLS, _fixed(numba.int32, 2), CELLS, _fixed(numba.uint8, 2)),
        *(IDS, CELLS, BYTES, CELLS, INT, INT, INT),
    ],
    Tables,
)
SCRATCH = numba.types.NamedTuple([*[OUT_CELLS] * 4, OUT_IDS, OUT_GRID], Scratch)


def frozen(values: Any, dtype: Any = np.int64) -> Array:
    array = np.array(values, dtype, order="C")
    array.setflags(write=False)
    return array


def to_tables(index: Index) -> Tables:
    bean_set, sections = index.bean_set, index.sections
    # What one double of each kind uses.
    one = np.eye(bean_set.no_kind + 1, dtype=np.uint8)
    for kind in range(bean_set.first_double, bean_set.no_kind):
        replaced = [bean_set.tally(face) for face in bean_set.kinds[kind].faces]
        one[kind] += np.max(replaced, axis=0).astype(np.uint8)
    return Tables(
        planes=np.frombuffer(sections["planes"], np.int64),
        first_plane=frozen(index.first_plane),
        first_row=np.frombuffer(sections["first_row"], np.int32).reshape(-1, LENGTHS),
        doubles=frozen([len(doubles) for doubles in index.groups]),
        uses=frozen([one[doubles].sum(axis=0) for doubles in index.groups], np.uint8),
        row_word=np.frombuffer(sections["row_word"], np.uint32),
        row_cuts=np.frombuffer(sections["row_cuts"], np.int64),
        text=np.frombuffer(sections["text"], np.uint8),
        first_byte=frozen(index.lexicon.first_byte),
        cells=index.cells,
        word_rows=index.word_rows,
        first_double=bean_set.first_double,
    )


def to_cells(mask: int, tables: Tables) -> Array:
    """A mask over words as cells."""
    size = (tables.word_rows // CELL + LANE) * 8
    return np.frombuffer(mask.to_bytes(size, "little"), np.int64)


def _aligned_cells(count: int) -> Array:
    """Zeros that begin on a cache line, as the planes do."""
    cells = np.zeros(count + LANE, np.int64)
    return cells[-cells.ctypes.data // 8 % LANE :][:count]


def new_scratch(tables: Tables) -> Scratch:
    return Scratch(
        rows=_aligned_cells(max(tables.cells, 1024)),
        wanted=np.zeros(tables.word_rows // CELL + LANE, np.int64),
        seen=np.zeros(tables.word_rows // CELL, np.int64),
        plan=np.zeros(int(tables.first_plane[-1]) + 5 * len(tables.first_plane), np.int64),
        ids=np.zeros(tables.cells * CELL, np.uint32),
        tiers=np.zeros((9 * (int(tables.doubles[-1]) + 1), 3), np.int64),
    )
