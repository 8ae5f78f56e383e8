"""Searching the planes: for the edges of a laid word, and for the makes of a pool.

An edge leads from a word's lettered beans to a node that has them all. They are found when they are
first needed, and then kept. So one graph serves any reach, and all words with the same beans.
"""

from typing import Any

from ...index.fast.compiler import inline, part
from ...index.fast.vectors import (
    every_cell,
    filled,
    load,
    lowest,
    nonzero,
    popcount,
    store,
    without_lowest,
)
from ...index.format import CELL, VECTOR
from ...index.nodes import DOUBLES, EXPOSURE, RARITY, STRANGENESS
from .layout import DOUBLE_BITS, FIRST_BITS, Array, Graph, Layer, Look, Node
from .records import span

# Work is counted in steps of about a nanosecond.
_WORK_OF_A_SLOT = 5  # for each bean, since longer words are met less often and take longer to find
_WORK_OF_EDGES = 2  # for a vector of them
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
def lettered(graph: Graph, node: int, blanks: int) -> tuple[int, int]:
    """The bits and the key of a word's lettered beans."""
    word = graph.nodes[node]
    if (blanks == 0) & (word.key != 0):
        return word.bits, word.key
    return _count_bits(graph, word, blanks)


@part
def _count_bits(graph: Graph, word: Node, blanks: int) -> tuple[int, int]:
    bits = key = 0
    for place in range(word.beans):
        if not blanks >> place & 1:
            kind = graph.kinds[word.first_face + place]
            bits = added_bits(bits, graph.bean_bits[kind])
            key += graph.bean_keys[kind]
    return bits, key


@inline
def added_bits(some: int, others: int) -> int:
    """The bits of two heaps of beans together. A kind's three bits fill from the lowest."""
    two = some & others & FIRST_BITS
    three = (some >> 1 & others | some & others >> 1) & FIRST_BITS
    return some | others | two << 1 | three << 2


@inline
def edges_of(graph: Graph, node: int, blanks: int, key: int, beans: int) -> Any:
    """A laid word's edges to the nodes of so many beans. They stay there until the next call."""
    slot = _slot(graph, key + beans)
    if not slot.key:
        slot = _find_edges(graph, node, blanks, key + beans, graph.layers[beans])
    graph.work += _WORK_OF_A_SLOT * beans + graph.layers[beans].cells // VECTOR
    return slot


@inline
def next_edge(graph: Graph, at: int, stop: int, have_bits: int, most: int) -> int:
    """The first edge from `at` on that may lack at most so many singles, or else `stop` or more."""
    edge_bits, absent = span(graph.edge_bits, 0, 0), every_cell(~have_bits)
    while at < stop:
        graph.work += _WORK_OF_EDGES + most
        lacks = load(edge_bits, at) & absent
        doubles = lacks & every_cell(DOUBLE_BITS)
        for _ in range(most):
            lacks = without_lowest(lacks)
        passed = lowest(~nonzero(lacks | doubles))
        if passed < VECTOR:
            return int(at + passed)
        at += VECTOR
    return at


@inline
def least_lacking(graph: Graph, edge: int, have_bits: int) -> int:
    """At most the singles that an edge lacks, and nearly always just as many."""
    return int(popcount(graph.edge_bits[edge] & ~have_bits))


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
            if _plan(graph.plan, planned, layer, kind, graph.tally[kind]) == planned:
                cells = 0  # No node has so many of that kind.
            graph.tally[kind] += 1
            planned += 1
    count_lettered(graph, graph.tally, node, blanks, -1)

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


@inline
def _plan(plan: Array, planned: int, layer: Layer, column: int, value: int) -> int:
    """Add the plane of the nodes with more than a value, if there are any. Gives the new count."""
    plan[planned] = layer.first_plane[column] + value * layer.cells
    return int(planned + (plan[planned] < layer.first_plane[column + 1]))


@part
def find_makes(
    look: Look, beans: int, blanks: int, letters: int, strangest: int, below: int
) -> int:
    """List in `found` the nodes of so many beans that need just so many blanks. Gives the count.

    Only those are wanted of the player's vocabulary, with at most so many letters and so much
    strangeness, and whose exposure is below a level.
    """
    graph, pool, player = look.graph, look.table.pool, look.player
    layer, plan, kinds = graph.layers[beans], graph.plan, graph.no_kind + 1
    # A node in one of the first planes is ruled out. Each of the others costs it a blank.
    barring = _plan(plan, 0, layer, kinds + DOUBLES, letters - beans)
    barring = _plan(plan, barring, layer, kinds + RARITY, player.reach.rarity)
    barring = _plan(plan, barring, layer, kinds + STRANGENESS, strangest)
    barring = _plan(plan, barring, layer, kinds + EXPOSURE + player.their_reach.rarity, below - 1)
    for kind in range(graph.first_double, graph.no_kind):
        barring = _plan(plan, barring, layer, kind, pool[kind])
    planned = barring
    for lack in range(blanks + 1):
        for kind in range(graph.first_double):
            planned = _plan(plan, planned, layer, kind, pool[kind] + lack)
        planned = _plan(plan, planned, layer, graph.no_kind, lack)
    graph.work += _WORK_OF_A_PLANE * planned

    count, planes, short = 0, span(graph.planes, 0, 0), span(graph.short, 0, 0)
    for first in range(0, layer.cells, VECTOR):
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
