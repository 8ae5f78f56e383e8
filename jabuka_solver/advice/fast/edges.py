"""The edges of a laid word, and the makes of a pool, from the planes."""

from typing import Any

from numba import int64, uint64

from ...index.fast.compiler import inline, part
from ...index.fast.extensions import kept_places
from ...index.fast.vectors import filled, load, lowest, nonzero, store
from ...index.format import CELL, VECTOR
from ...index.nodes import EXPOSURE
from .layout import PADDING, Array, Graph

_KINDS_WITH_BITS = 32  # More kinds share bits, so a mask can rule a play out but never in.


@inline
def kind_bit(kind: int, count: int) -> int:
    """The bit that stands for the first or the second bean of a kind."""
    return 1 << (kind % _KINDS_WITH_BITS + _KINDS_WITH_BITS * (count - 1))


@inline
def is_double(graph: Graph, kind: int) -> bool:
    facts = graph.facts[0]
    return bool(facts.first_double <= kind < facts.no_kind)


@inline
def count_lettered(graph: Graph, counts: Array, node: int, blanks: int, sign: int) -> None:
    """Add a word's lettered beans to some counts by kind, or with the sign -1, remove them."""
    word = graph.nodes[node]
    for place in range(word.beans):
        if not blanks >> place & 1:
            counts[uint64(graph.kinds[uint64(word.first_face + place)])] += sign


@inline
def kept_in(graph: Graph, old: Any, new: Any) -> int:
    """`kept_places`, for two nodes."""
    old_faces = graph.faces[old.first_face : old.first_face + old.beans]
    new_faces = graph.faces[new.first_face : new.first_face + new.beans]
    return kept_places(old_faces, new_faces, graph.facts[0].gaps)


@inline
def edges_of(graph: Graph, node: int, blanks: int, add: int) -> tuple[int, int]:
    """Where a laid word's edges start and stop. They stay there until the next call."""
    key = graph.nodes[node].serial * 128 + add + 1
    slot = graph.slots[_slot(graph, key, blanks)]
    if slot.key:
        return int64(slot.start), int64(slot.stop)
    return _find_edges(graph, node, blanks, add, key)


@inline
def _slot(graph: Graph, key: int, blanks: int) -> int:
    """The slot that has a key, or the free one where it would go."""
    last = len(graph.slots) - 1
    at = (key + blanks * 0x632BE5AB9E3779B1) * 0x2545F4914F6CDD1D >> 40 & last
    while True:
        slot = graph.slots[uint64(at)]
        if not slot.key or (slot.key == key and slot.blanks == blanks):
            return at
        at = (at + 1) & last


@part
def _find_edges(graph: Graph, node: int, blanks: int, add: int, key: int) -> tuple[int, int]:
    facts, old = graph.facts[0], graph.nodes[node]
    no_room = facts.edges_used + len(graph.nodes) > len(graph.edges)
    if no_room or 2 * facts.slots_used > len(graph.slots):
        for at in range(len(graph.slots)):
            graph.slots[at].key = 0
        facts.edges_used = facts.slots_used = 0
    start = facts.edges_used
    count_lettered(graph, graph.tally, node, blanks, 1)
    for beans in range(min(old.beans + add, facts.most_beans), old.beans - 1, -1):
        for cell in range(_find_holding(graph, beans)):
            bits = graph.short[cell]
            while bits:
                _add_edge(graph, node, graph.first_node[beans] + cell * CELL + lowest(bits))
                bits &= bits - 1
    count_lettered(graph, graph.tally, node, blanks, -1)
    slot = graph.slots[_slot(graph, key, blanks)]
    slot.key, slot.blanks, slot.start, slot.stop = key, blanks, start, facts.edges_used
    facts.slots_used += 1
    return start, facts.edges_used


@inline
def _cells(graph: Graph, beans: int) -> int:
    return int(graph.first_node[beans + 1] - graph.first_node[beans]) // CELL


@inline
def _find_holding(graph: Graph, beans: int) -> int:
    """Mark in `short` each node of so many beans that has all of the tally. Gives the cells."""
    cells = _cells(graph, beans)
    holding = graph.short[:cells]
    holding[:] = -1
    for kind in range(len(graph.tally)):
        if graph.tally[kind]:
            start = graph.first_plane[beans, kind] + (graph.tally[kind] - 1) * cells
            if start >= graph.first_plane[beans, kind + 1]:
                return 0
            plane = graph.planes[start : start + cells]
            for cell in range(uint64(cells)):
                holding[cell] &= plane[cell]
    return cells


@inline
def _add_edge(graph: Graph, old_node: int, node: int) -> None:
    """The tally holds the old word's lettered beans."""
    facts, old, new = graph.facts[0], graph.nodes[old_node], graph.nodes[node]
    if new.rarity == PADDING or new.word == old.word or new.letters < facts.min_length:
        return
    if new.letters - new.beans > (old.letters - old.beans) + (new.beans - old.beans):
        return  # Its doubles leave no single's place for an old blank.
    needs = 0
    for place in range(new.beans):
        kind = graph.kinds[new.first_face + place]
        graph.tally[kind] -= 1
        if -2 <= graph.tally[kind] < 0:
            needs |= kind_bit(kind, -graph.tally[kind])
    count_lettered(graph, graph.tally, node, 0, 1)
    edge = graph.edges[facts.edges_used]
    edge.needs, edge.node, edge.beans, edge.rarity = needs, node, new.beans, new.rarity
    edge.takes, edge.extends = True, kept_in(graph, old, new) != 0
    for column in range(graph.barred.shape[1]):
        if graph.barred[old_node, column] == new.word:
            edge.takes &= column >= facts.barred_takes
            edge.extends &= column < facts.barred_takes
    facts.edges_used += 1


@part
def find_makes(graph: Graph, pool: Array, beans: int, blanks: int, thief: int, below: int) -> int:
    """List in `found` the nodes of so many beans that need just so many blanks. Gives the count.

    Only those are wanted whose exposure to a thief's vocabulary is below a level.
    """
    cells, first_plane = _cells(graph, beans), graph.first_plane[beans]
    # A node in one of the first planes is ruled out. Each of the others costs it a blank.
    plan, barring = graph.plan, 0
    column = len(pool) + EXPOSURE + thief
    plan[0] = first_plane[column] + (below - 1) * cells
    barring += plan[0] < first_plane[column + 1]
    for kind in range(len(pool)):
        plan[barring] = first_plane[kind] + pool[kind] * cells
        lacks = plan[barring] < first_plane[kind + 1]
        barring += lacks and (not blanks or is_double(graph, kind))
    planned = barring
    for kind in range(len(pool) if blanks else 0):
        for lack in range(0 if is_double(graph, kind) else blanks + 1):
            plan[planned] = first_plane[kind] + (pool[kind] + lack) * cells
            planned += plan[planned] < first_plane[kind + 1]

    count, short = 0, graph.short
    for first in range(0, cells, VECTOR):
        barred = filled(False)
        for step in range(uint64(barring)):
            barred = barred | load(graph.planes, plan[step] + first)
        # Vector n has the nodes that are short of more than n - 1 beans.
        for n in range(blanks + 2):
            store(short, n * VECTOR, filled(n == 0))
        for step in range(uint64(barring), uint64(planned)):
            plane = load(graph.planes, plan[step] + first)
            for at in range((blanks + 1) * VECTOR, 0, -VECTOR):
                store(short, at, load(short, at) | load(short, at - VECTOR) & plane)
        just = load(short, blanks * VECTOR) & ~load(short, (blanks + 1) * VECTOR) & ~barred
        if not nonzero(just):
            continue
        store(short, 0, just)
        for cell in range(min(VECTOR, cells - first)):
            bits = short[cell]
            while bits:
                node = graph.first_node[beans] + (first + cell) * CELL + lowest(bits)
                graph.found[count] = node
                count += node < graph.end_node[beans]
                bits &= bits - 1
    return count
