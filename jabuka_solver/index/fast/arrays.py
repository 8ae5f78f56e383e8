"""The index and a query as the arrays that kernels see."""

from itertools import pairwise
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from ... import limits
from ..format import CELL, LENGTHS, VECTOR, Index

Array = NDArray[Any]


class IndexArrays(NamedTuple):
    """An index. Cells are signed, since numba turns mixed-sign arithmetic into floats."""

    planes: Array  # plane p begins at p * cells
    one_or_two: Array  # as `planes`, but only the rows that need one or two beans more, not three
    first_plane: Array  # [kind]
    first_row: Array  # [group, letters]
    doubles: Array  # [group]: how many it has
    double_bits: Array  # [group]: bit `kind % 64` for each of them
    uses: Array  # [group, kind]: its doubles, and for a single kind, the most that they replace
    row_word: Array  # [row - word_rows]
    row_cuts: Array  # [row - word_rows]
    text: Array
    first_byte: Array  # [letters]
    tags: Array  # [word]
    face_kind: Array  # [first letter, or 0 for a single; last letter], from a = 1. No bean is -1.
    cells: int
    word_rows: int
    first_double: int


class Scratch(NamedTuple):
    """What one thread's kernels write."""

    rows: Array  # a plane of results, which begins with the words' bits; or a small pool's nodes
    wanted: Array  # a bit for each word not yet found
    seen: Array  # a bit for each word, all clear between calls
    plan: Array  # where the planes that a query reads begin
    ids: Array
    tiers: Array  # [tier, column]
    have: Array  # [kind]: the beans of the pool that is being searched
    nothing: Array  # [kind]: zeros


# The columns of `Scratch.tiers`. A tier's ids begin where those of the one before it end.
TIER_BLANKS, TIER_DOUBLES, TIER_END = range(3)


def _fixed(dtype: Any, dimensions: int = 1) -> Any:
    return numba.types.Array(dtype, dimensions, "C", readonly=True)


# The types of the kernels' arguments. A kernel writes only to those named OUT.
INT = numba.int64
TEXT = numba.typeof(b"")
BYTES = _fixed(numba.uint8)
CELLS = _fixed(INT)
IDS = _fixed(numba.uint32)
GRID = _fixed(INT, 2)
OUT_BYTES = numba.uint8[::1]
OUT_CELLS = INT[::1]
OUT_IDS = numba.uint32[::1]
OUT_GRID = INT[:, ::1]
INDEX_TYPES = IndexArrays(
    planes=CELLS,
    one_or_two=CELLS,
    first_plane=CELLS,
    first_row=_fixed(numba.int32, 2),
    doubles=CELLS,
    double_bits=CELLS,
    uses=_fixed(numba.uint8, 2),
    row_word=IDS,
    row_cuts=CELLS,
    text=BYTES,
    first_byte=CELLS,
    tags=BYTES,
    face_kind=GRID,
    cells=INT,
    word_rows=INT,
    first_double=INT,
)
SCRATCH_TYPES = Scratch(
    rows=OUT_CELLS,
    wanted=OUT_CELLS,
    seen=OUT_CELLS,
    plan=OUT_CELLS,
    ids=OUT_IDS,
    tiers=OUT_GRID,
    have=OUT_CELLS,
    nothing=CELLS,
)


def frozen(values: Any, dtype: Any = np.int64) -> Array:
    array = np.array(values, dtype, order="C")
    array.setflags(write=False)
    return array


def to_arrays(index: Index) -> IndexArrays:
    bean_set, sections = index.bean_set, index.sections
    # What one double of each kind uses.
    one = np.eye(bean_set.no_kind + 1, dtype=np.uint8)
    for kind in range(bean_set.first_double, bean_set.no_kind):
        replaced = [bean_set.tally(face) for face in bean_set.kinds[kind].faces]
        one[kind] += np.max(replaced, axis=0).astype(np.uint8)
    double_bits = [sum({1 << kind % 64 for kind in doubles}) for doubles in index.groups]
    face_kind = np.full((27, 27), -1)
    for face, kind in bean_set.kind_of.items():
        *first, last = (ord(letter) - ord("a") + 1 for letter in face)
        face_kind[first[0] if first else 0, last] = kind
    planes = np.frombuffer(sections["planes"], np.int64)
    return IndexArrays(
        planes=planes,
        one_or_two=_one_or_two(index, planes),
        first_plane=frozen(index.first_plane),
        first_row=np.frombuffer(sections["first_row"], np.int32).reshape(-1, LENGTHS),
        doubles=frozen([len(doubles) for doubles in index.groups]),
        double_bits=frozen(double_bits, np.uint64).view(np.int64),
        uses=frozen([one[doubles].sum(axis=0) for doubles in index.groups], np.uint8),
        row_word=np.frombuffer(sections["row_word"], np.uint32),
        row_cuts=np.frombuffer(sections["row_cuts"], np.int64),
        text=np.frombuffer(sections["text"], np.uint8),
        first_byte=frozen(index.lexicon.first_byte),
        tags=np.frombuffer(index.lexicon.tags, np.uint8),
        face_kind=frozen(face_kind),
        cells=index.cells,
        word_rows=index.word_rows,
        first_double=bean_set.first_double,
    )


def _one_or_two(index: Index, planes: Array) -> Array:
    cells = _aligned_cells(len(planes))
    cells[:] = planes
    for first, end in pairwise(index.first_plane):
        three_more = planes[(first + 2) * index.cells : end * index.cells]
        cells[first * index.cells :][: len(three_more)] ^= three_more
    cells.setflags(write=False)
    return cells


def to_cells(mask: int, arrays: IndexArrays) -> Array:
    """A mask over words as cells."""
    size = (arrays.word_rows // CELL + VECTOR) * 8
    return np.frombuffer(mask.to_bytes(size, "little"), np.int64)


def _aligned_cells(count: int) -> Array:
    """Zeros that begin on a cache line, as the planes do."""
    cells = np.zeros(count + VECTOR, np.int64)
    return cells[-cells.ctypes.data // 8 % VECTOR :][:count]


def new_scratch(arrays: IndexArrays) -> Scratch:
    planes, kinds = int(arrays.first_plane[-1]), len(arrays.first_plane)
    most_tiers = (limits.BLANKS + 1) * (int(arrays.doubles[-1]) + 1)
    return Scratch(
        rows=_aligned_cells(max(arrays.cells, 1024)),
        wanted=np.zeros(arrays.word_rows // CELL + VECTOR, np.int64),
        seen=np.zeros(arrays.word_rows // CELL, np.int64),
        plan=np.zeros(planes + 5 * kinds, np.int64),
        ids=np.zeros(arrays.cells * CELL, np.uint32),
        tiers=np.zeros((most_tiers, 3), np.int64),
        have=np.zeros(kinds - 1, np.int64),
        nothing=frozen([0] * (kinds - 1)),
    )
