"""A play's difficulty, compiled. hints/difficulty.py is its plain twin, and has the points."""

from ...hints.difficulty import (
    adding_points,
    chance_to_find,
    change_points,
    make_points,
    match_bean,
)
from ...index.fast.compiler import inline, part, share
from ...index.fast.vectors import popcount
from .edges import is_double
from .layout import Graph, Node, ReachRecord

share(adding_points, chance_to_find, change_points, make_points, match_bean)

OUT_OF_REACH = 1_000_000
_WORK_OF_A_CHANGE = 40  # in the steps of edges.py


@inline
def make_difficulty(graph: Graph, new: Node, spent: int) -> int:
    doubles = new.letters - new.beans
    return int(graph.word_points[new.familiarity] + make_points(new.letters, doubles + spent))


@inline
def least_difficulty(graph: Graph, old: Node, new: Node, spent: int) -> int:
    """Of a play on a word, if it twists and moves none of the old beans."""
    doubles = max(0, (new.letters - new.beans) - (old.letters - old.beans))
    added = adding_points(new.beans - old.beans, doubles + spent)
    return int(graph.word_points[new.familiarity] + added)


@part
def change_in_take(graph: Graph, reach: ReachRecord, old: Node, blanks: int, new: Node) -> int:
    """The points for what a take twists and moves, or OUT_OF_REACH."""
    graph.work += _WORK_OF_A_CHANGE
    left, places, singles = graph.by_face, graph.tally, 0
    for place in range(new.beans):
        kind = graph.kinds[new.first_face + place]
        left[graph.faces[new.first_face + place]] += 1
        places[kind] |= 1 << place
        singles |= (not is_double(graph, kind)) << place
    twisted, unmatched = 0, ~(-2 << new.beans - 1)
    every = unmatched
    for bean in range(old.beans):
        if blanks >> bean & 1:
            unmatched = match_bean(unmatched, singles)
        else:
            face = graph.faces[old.first_face + bean]
            twisted += left[face] == 0
            left[face] -= left[face] > 0
            unmatched = match_bean(unmatched, places[graph.kinds[old.first_face + bean]])
    for at in range(new.first_face, new.first_face + new.beans):
        left[graph.faces[at]] = places[graph.kinds[at]] = 0
    moved = old.beans - popcount(every & ~unmatched)
    if (twisted > reach.twists) | (moved > 0) & (new.letters > reach.rearranged_letters):
        return OUT_OF_REACH
    return change_points(twisted, moved, new.letters)


@inline
def count_faces(graph: Graph, node: int, blanks: int, sign: int) -> None:
    """As `count_lettered`, in `by_face`."""
    word = graph.nodes[node]
    for place in range(word.beans):
        graph.by_face[graph.faces[word.first_face + place]] += sign * (~blanks >> place & 1)


@inline
def clear_faces(graph: Graph, node: int) -> None:
    word = graph.nodes[node]
    for at in range(word.first_face, word.first_face + word.beans):
        graph.by_face[graph.faces[at]] = 0
