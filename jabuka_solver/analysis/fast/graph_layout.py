"""The arrays that hold the whole word graph for its kernels.

No edge is stored, so they are the same size for any number of added beans. A family's beans, in
the order of their kinds, are a way down a trie. A walk that skips some of those beans meets the
families that can become this one.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from ...limits import WORD_LETTERS

Array = NDArray[Any]

NONE = -1
SECOND_LETTER = 32  # A face is a number, as `face_number` gives it.

NODE = np.dtype(
    [
        ("first_face", "i4"),  # in `faces` and `kinds`
        ("first_letter", "i4"),  # in `text`
        ("beans", "i2"),
        ("letters", "i2"),
        ("family", "i4"),
    ],
    align=True,
)
# A branch's children lie side by side, in the order of their kinds, up to those of the next.
BRANCH = np.dtype([("kind", "i4"), ("first_child", "i4"), ("family", "i4")], align=True)
# A branch that a walk has yet to visit, with how many beans it has passed and skipped.
VISIT = np.dtype([("branch", "i4"), ("passed", "i2"), ("skipped", "i2")], align=True)
# What the edges say of a family. Each component is a tree of `parent`s, whose root has its size.
FAMILY_EDGES = np.dtype(
    [("ways_out", "i4"), ("ways_in", "i4"), ("parent", "i4"), ("size", "i4"), ("taken", "?")],
    align=True,
)

# A play has a bit for each of these that is true of it.
TWIST, REARRANGE, ADD, WHOLE, TAKE, EXTEND = (1 << bit for bit in range(6))
PLAYS = 2 * EXTEND
# The old word between a prefix and a suffix, and the bits of the plays that may not spell it.
BARRED = np.dtype(
    [("plays", "i4"), ("prefix", "i4"), ("suffix", "i4"), ("letters", "u1", WORD_LETTERS)],
    align=True,
)


class Graph(NamedTuple):
    nodes: Array  # in the order of their rows
    faces: Array  # as numbers, in the order of the word
    kinds: Array  # in rising order for each node
    kind_by_face: Array
    text: Array  # the lexicon's
    members: Array  # the nodes by family, with the commonest word first
    first_member: Array
    branches: Array  # The root is first, and one more ends the children of the last.
    barred: Array
    gaps: int  # where an extension may add beans
    to_visit: Array  # scratch
    found: Array  # scratch, with room for every family


def array_of(item: Any, dimensions: int = 1, readonly: bool = False) -> Any:
    return numba.types.Array(numba.from_dtype(np.dtype(item)), dimensions, "C", readonly)


GRAPH = numba.types.NamedTuple(
    Graph(
        nodes=array_of(NODE),
        faces=array_of("i2"),
        kinds=array_of("i2"),
        kind_by_face=array_of("i2"),
        text=array_of("u1", readonly=True),
        members=array_of("i4"),
        first_member=array_of("i4"),
        branches=array_of(BRANCH),
        barred=array_of(BARRED),
        gaps=numba.int64,
        to_visit=array_of(VISIT),
        found=array_of("i4"),
    ),
    Graph,
)
