"""The kernels of the whole word graph. Each does a share of the work, so that Ctrl-C is heard."""

from typing import Any

from numba import int64

from ...index.fast.compiler import inline, kernel
from .graph_layout import EXTEND, FAMILY_EDGES, GRAPH, SECOND_LETTER, TAKE, Array, Graph, array_of
from .graph_plays import beans_of, best_play, families_before, may_take, members_of, play_between

_BEFORE_A = ord("a") - 1
_OPEN, _CLOSE, _COMMA, _SPACE = b"[], "


@inline
def _root(edges: Array, family: int) -> int:
    while edges[family].parent != family:
        family = edges[family].parent
    return family


@kernel(GRAPH, int64, int64, int64, array_of(FAMILY_EDGES))
def count_family_edges(graph: Graph, first: int, stop: int, add: int, edges: Array) -> None:
    """Count the edges into some families, and merge the components that they join."""
    for new in range(first, stop):
        for old in graph.found[: families_before(graph, new, 1, add)]:
            play = best_play(graph, old, new)
            if not play:
                continue
            edges[new].ways_in += 1
            edges[old].ways_out += 1
            edges[old].taken |= play == TAKE
            small, large = _root(edges, int64(old)), _root(edges, new)
            if edges[small].size > edges[large].size:  # That keeps the trees shallow.
                small, large = large, small
            if small != large:
                edges[small].parent = large
                edges[large].size += edges[small].size


@kernel(GRAPH, int64, int64, array_of("i8"))
def list_family_edges(graph: Graph, first: int, wanted: int, pairs: Array) -> tuple[int, int]:
    """List the one-bean edges into families from `first`, as old << 32 | new, until it has enough.

    Gives the next family and the count.
    """
    new, count = first, 0
    while new < len(graph.first_member) - 1 and count < wanted:
        for old in graph.found[: families_before(graph, new, 1, 1)]:
            pairs[count] = int64(old) << 32 | new
            count += best_play(graph, old, new) != 0
        new += 1
    return new, count


@kernel(GRAPH, array_of("i8"), array_of("i8"), array_of("i4"), array_of("i1"))
def measure_chains(
    graph: Graph, families: Array, first_edge: Array, targets: Array, takes: Array
) -> None:
    """Follow some families' edges, to find the most `takes` in a chain that ends at each node.

    Families with fewer beans must come first.
    """
    for family in families:
        for target in targets[first_edge[family] : first_edge[family + 1]]:
            for old in graph.members[members_of(graph, family)]:
                for new in graph.members[members_of(graph, target)]:
                    longer = takes[old] >= takes[new]
                    if longer and may_take(graph, graph.nodes[old], graph.nodes[new]):
                        takes[new] = takes[old] + 1


@kernel(GRAPH, int64, int64, int64, array_of("i8"))
def list_pairs(graph: Graph, first: int, add: int, wanted: int, pairs: Array) -> tuple[int, int]:
    """List what may lead to each node from `first`, as new << 32 | old, until it has enough.

    Gives the next node and the count.
    """
    new, count = first, 0
    while new < len(graph.nodes) and count < wanted:
        for family in graph.found[: families_before(graph, graph.nodes[new].family, 0, add)]:
            for old in graph.members[members_of(graph, family)]:
                pairs[count] = new << 32 | old
                count += 1
        new += 1
    return new, count


@inline
def _write(out: Array, at: int, character: int) -> int:
    """Like the other writers, it gives the place after what it wrote."""
    out[at] = character
    return at + 1


@inline
def _write_face(out: Array, at: int, face: int) -> int:
    at = _write(out, at, _BEFORE_A + face % SECOND_LETTER)
    return _write(out, at, _BEFORE_A + face // SECOND_LETTER) if face > SECOND_LETTER else at


@inline
def _write_laid(out: Array, at: int, graph: Graph, node: Any) -> int:
    """A laid word, and a comma."""
    for face in graph.faces[beans_of(node)]:
        if face > SECOND_LETTER:
            at = _write(out, _write_face(out, _write(out, at, _OPEN), face), _CLOSE)
        else:
            at = _write_face(out, at, face)
    return _write(out, at, _COMMA)


@kernel(GRAPH, array_of("i8"), array_of("u1"))
def write_names(graph: Graph, nodes: Array, out: Array) -> int:
    at = 0
    for node in nodes:
        at = _write_laid(out, at, graph, graph.nodes[node])
    return int(at)


@kernel(GRAPH, array_of("i8"), array_of("u1", 2), array_of("u1"))
def write_edges(graph: Graph, pairs: Array, line_ends: Array, out: Array) -> int:
    """A line of CSV for each pair that is an edge. The play chooses what follows its beans."""
    at = 0
    for pair in pairs:
        old, new = graph.nodes[pair & 0xFFFFFFFF], graph.nodes[pair >> 32]
        play, added = play_between(graph, old, new)
        if not play & (TAKE | EXTEND):
            continue
        at = first_added = _write_laid(out, _write_laid(out, at, graph, old), graph, new)
        for place, face in enumerate(graph.faces[beans_of(new)]):
            if added >> place & 1:
                at = _write_face(out, _write(out, at, _SPACE) if at > first_added else at, face)
        for place in range(1, 1 + line_ends[play, 0]):
            at = _write(out, at, line_ends[play, place])
    return int(at)
