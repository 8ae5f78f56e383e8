"""Searching the planes: for the edges of a laid word, and for the makes of a pool.

An edge leads from a word's lettered beans to a node that has them all. They are found when they are
first needed, and then kept. So one graph serves any reach, and all words with the same beans.
"""

from typing import Any

from ...index.fast.vectors import filled, load, lowest, nonzero, store
from ...index.format import CELL, VECTOR
from ...index.nodes import EXPOSURE
from .layout import BITS_OF_A_KIND, Array, Graph, Layer
from .records import inline, part, span

# Work is counted in steps of about the time that it takes to test one edge.
_WORK_OF_A_SLOT = 60
_WORK_OF_A_PLANE = 2  # for each vector


@inline
def is_double(graph: Graph, kind: int) -> bool:
    return bool((graph.first_double <= kind) & (kind < graph.no_kind))


@inline
def count_lettered(graph: Graph, counts: Array, node: int, blanks: int, sign: int) -> None:
    """Add a word's lettered beans to some counts by kind, or with the sign -1, remove them."""
    word = graph.nodes[node]
    for place in range(word.beans):
        counts[graph.kinds[word.first_face + place]] += sign * (~blanks >> place & 1)


@inline
def add_lettered(graph: Graph, counts: Array, node: int, blanks: int) -> tuple[int, int]:
    """`count_lettered`, which gives the bits that the counts gain, and the key of the beans."""
    word, bits, key = graph.nodes[node], 0, 0
    for place in range(word.beans):
        if not blanks >> place & 1:
            kind = graph.kinds[word.first_face + place]
            bits |= graph.bean_bits[kind * BITS_OF_A_KIND + min(counts[kind], BITS_OF_A_KIND - 1)]
            counts[kind] += 1
            key += graph.bean_keys[kind]
    return bits, key


@inline
def edges_of(graph: Graph, node: int, blanks: int, key: int, beans: int) -> Any:
    """A laid word's edges to the nodes of so many beans. They stay there until the next call."""
    slot = _slot(graph, key + beans)
    if not slot.key:
        slot = _find_edges(graph, node, blanks, key + beans, graph.layers[beans])
    graph.work += _WORK_OF_A_SLOT + slot.stop - slot.start
    return slot


@inline
def _slot(graph: Graph, key: int) -> Any:
    """The slot that has a key, or the free one where it would go. A word's slots are neighbours."""
    at = (key >> 32) + key
    while True:
        slot = graph.slots[at & graph.slot_count - 1]
        if (slot.key == key) | (slot.key == 0):
            return slot
        at += 1


@part
def _find_edges(graph: Graph, node: int, blanks: int, key: int, layer: Layer) -> Any:
    if graph.edges_used > graph.most_edges or 2 * graph.slots_used > graph.slot_count:
        for at in range(graph.slot_count):
            graph.slots[at].key = 0
        graph.edges_used = graph.slots_used = 0
    old, cells, planned = graph.nodes[node], layer.cells, 0
    for place in range(old.beans):
        if not blanks >> place & 1:
            kind = graph.kinds[old.first_face + place]
            graph.plan[planned] = layer.first_plane[kind] + graph.tally[kind] * layer.cells
            if graph.plan[planned] >= layer.first_plane[kind + 1]:
                cells = 0  # No node has so many of that kind.
            graph.tally[kind] += 1
            planned += 1
    for place in range(old.beans):
        graph.tally[graph.kinds[old.first_face + place]] = 0

    slot, planes = _slot(graph, key), span(graph.planes, 0, 0)
    start = stop = graph.edges_used
    for first in range(0, cells, VECTOR):
        holding = filled(True)
        for step in range(planned):
            holding &= load(planes, graph.plan[step] + first)
        stop = _list_nodes(graph, layer, first, holding, graph.edge_nodes, stop)
    for at in range(start, stop):
        graph.edge_bits[at] = graph.nodes[graph.edge_nodes[at]].bits
    slot.key, slot.start, slot.stop = key, start, stop
    graph.edges_used = stop
    graph.slots_used += 1
    return slot


@inline
def _list_nodes(graph: Graph, layer: Layer, first: int, vector: Any, out: Array, count: int) -> int:
    """Add to a list the nodes of a vector that begins at the cell `first`. Gives the new count."""
    cells = nonzero(vector)
    store(span(graph.short, 0, VECTOR), 0, vector)
    while cells:
        bits, first_node = graph.short[lowest(cells)], (first + lowest(cells)) * CELL
        while bits:
            out[count] = node = layer.first_node + first_node + lowest(bits)
            count += node < layer.end_node
            bits &= bits - 1
        cells &= cells - 1
    return count


@part
def find_makes(graph: Graph, pool: Array, beans: int, blanks: int, thief: int, below: int) -> int:
    """List in `found` the nodes of so many beans that need just so many blanks. Gives the count.

    Only those are wanted whose exposure to a thief's vocabulary is below a level.
    """
    layer, plan, kinds = graph.layers[beans], graph.plan, graph.no_kind + 1
    cells, first_plane = layer.cells, layer.first_plane
    # A node in one of the first planes is ruled out. Each of the others costs it a blank.
    column = kinds + EXPOSURE + thief
    plan[0] = first_plane[column] + (below - 1) * cells
    barring = int(plan[0] < first_plane[column + 1])
    for kind in range(graph.first_double, graph.no_kind):
        plan[barring] = first_plane[kind] + pool[kind] * cells
        barring += plan[barring] < first_plane[kind + 1]
    planned = barring
    for kind in range(kinds):
        for lack in range(0 if is_double(graph, kind) else blanks + 1):
            plan[planned] = first_plane[kind] + (pool[kind] + lack) * cells
            planned += plan[planned] < first_plane[kind + 1]

    count, planes, short = 0, span(graph.planes, 0, 0), span(graph.short, 0, 0)
    for first in range(0, cells, VECTOR):
        barred = filled(False)
        for step in range(barring):
            barred |= load(planes, plan[step] + first)
        graph.work += _WORK_OF_A_PLANE * barring
        if not nonzero(~barred):  # Nodes with the same doubles lie together.
            continue
        graph.work += _WORK_OF_A_PLANE * (planned - barring) * (1 + 2 * blanks)
        if not blanks:
            for step in range(barring, planned):
                barred |= load(planes, plan[step] + first)
        else:
            # Vector n has the nodes that are short of more than n - 1 beans.
            for n in range(blanks + 2):
                store(short, n * VECTOR, filled(n == 0))
            for step in range(barring, planned):
                plane = load(planes, plan[step] + first)
                for at in range((blanks + 1) * VECTOR, 0, -VECTOR):
                    store(short, at, load(short, at) | load(short, at - VECTOR) & plane)
            barred |= ~load(short, blanks * VECTOR) | load(short, (blanks + 1) * VECTOR)
        count = _list_nodes(graph, layer, first, ~barred, graph.found, count)
    return count
