"""The word graph and a game, as the arrays that kernels see.

An edge leads from a laid word to a node that can take it. A word's edges are worked out from the
planes when they are first needed, and then kept. So one graph serves any reach and any list, and
words with blanks too, and it holds only the part that games have come by.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from ..value import Weights

Array = NDArray[Any]

NONE = -1  # for a word id, a node, a place among the words, or a link of a past
# As the place of a play-out's first move: there is none, and every side may call.
NO_MOVE = -2
PADDING = 127  # the rarity of a node that only fills a cell, or is spare


def _record(**fields: Any) -> np.dtype[Any]:
    """Every integer is signed, since numba turns mixed-sign arithmetic into floats."""
    return np.dtype(list(fields.items()), align=True)


NODE = _record(
    word="i4",  # its id
    first_face="i4",
    serial="i4",  # names its edges. No other laid word of this graph has ever had it.
    cuts="i4",
    beans="i1",
    letters="i1",
    rarity="i1",
    familiarity="i1",
    level=("i1", 3),  # of exposure, by the thief's vocabulary
)
EDGE = _record(
    needs="i8",  # a bit for one, and a bit for two, of each kind that it adds
    node="i4",
    beans="i1",
    rarity="i1",
    takes="?",
    extends="?",
)
# Where the edges of one laid word lie, for one limit on the beans added. Key 0 is a free slot.
SLOT = _record(key="i8", blanks="i8", start="i4", stop="i4")
FACTS = _record(
    edges_used="i8",
    slots_used="i8",
    first_double="i8",
    no_kind="i8",
    most_beans="i8",
    min_length="i8",
    gaps="i8",  # where an extension may add beans
    barred_takes="i8",  # how many columns of `barred` are for takes. The rest are for extensions.
)


class Graph(NamedTuple):
    facts: Array  # one record
    nodes: Array  # After those of the list come spare ones, for a position's other words.
    barred: Array  # [node, column]: the ids of the words that a house rule bars it from becoming
    faces: Array
    kinds: Array  # of each of `faces`
    first_node: Array  # [beans]
    end_node: Array  # [beans]: where the padding begins
    planes: Array  # with a vector to spare
    first_plane: Array  # [beans, kind]: the cell where a kind's planes begin
    exposure_at: Array  # [level]
    edges: Array
    slots: Array
    # What the kernels write as they go
    short: Array  # cells
    plan: Array  # where the planes that a search reads begin
    tally: Array  # by kind, and all zeros between calls
    found: Array  # nodes


WORD = _record(
    blanks="i8",  # a bit for each bean
    node="i4",
    owner="i4",
    past="i4",  # its latest link
    closed="i4",  # a bit for each side that has no play on it until the next flip
)
LINK = _record(word="i4", earlier="i4")  # one past spelling
SIDE = _record(
    score="i8",
    blanks="i8",
    longest_make="i8",  # No make without a blank has more beans, until the next flip.
)
COUNTS = _record(
    words="i8", links="i8", pool="i8", pool_bits="i8", face_down="i8", plays="i8", ended="i8"
)
MOVE = _record(
    side="i4",
    node="i4",  # NONE for a flip, or for the end when no play is left
    blanks="i8",
    old_node="i4",
    old_owner="i4",
    old_blanks="i8",
)


class Table(NamedTuple):
    """A game at one moment. The words are in the order of `Position.words`."""

    counts: Array  # one record
    pool: Array  # by kind
    words: Array
    links: Array
    sides: Array
    face_down: Array  # kinds, with the next to be turned up last


PLAYER = _record(
    rarity="i8",
    make_letters="i8",
    add="i8",
    max_length="i8",
    careful="i8",
    misses="f8",
    blank_cost="f8",
    ignores_blanks_above="i8",
    their_rarity="i8",
    their_add="i8",
    reaction="f8",
    team="i8",
    **dict.fromkeys(Weights._fields, "f8"),
)

# The columns of a side's standing when a play-out stops
SCORE, WORTH, BLANKS = range(3)


def array_of(dtype: Any, dimensions: int = 1) -> Any:
    return numba.types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C")


# The types of the kernels' arguments
INT = numba.int64
GRAPH = numba.types.NamedTuple(
    Graph(
        facts=array_of(FACTS),
        nodes=array_of(NODE),
        barred=array_of("i4", 2),
        faces=array_of("i2"),
        kinds=array_of("i2"),
        first_node=array_of("i8"),
        end_node=array_of("i8"),
        planes=array_of("i8"),
        first_plane=array_of("i8", 2),
        exposure_at=array_of("f8"),
        edges=array_of(EDGE),
        slots=array_of(SLOT),
        short=array_of("i8"),
        plan=array_of("i8"),
        tally=array_of("i8"),
        found=array_of("i4"),
    ),
    Graph,
)
TABLE = numba.types.NamedTuple(
    Table(
        counts=array_of(COUNTS),
        pool=array_of("i8"),
        words=array_of(WORD),
        links=array_of(LINK),
        sides=array_of(SIDE),
        face_down=array_of("i2"),
    ),
    Table,
)
