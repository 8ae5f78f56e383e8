"""The rules of a game, on arrays: which plays are open, how one is laid, and what it changes."""

from typing import Any

from numba import uint64

from ...index.fast.compiler import inline, part
from ...index.fast.vectors import popcount
from ...limits import WORD_LETTERS
from .edges import count_lettered, edges_of, is_double, kept_in, kind_bit
from .layout import NONE, Array, Graph, Table

IMPOSSIBLE = 1000  # more blanks than anyone holds


@inline
def pool_bits(pool: Array) -> int:
    """The pool in the form of an edge's needs."""
    bits = 0
    for kind in range(len(pool)):
        bits |= kind_bit(kind, 1) * (pool[kind] > 0) | kind_bit(kind, 2) * (pool[kind] > 1)
    return bits


@inline
def lacking(graph: Graph, have: Array, node: int) -> int:
    """How many blanks it takes to lay a node from these beans."""
    new, short = graph.nodes[node], 0
    for place in range(new.beans):
        kind = graph.kinds[uint64(new.first_face + place)]
        have[uint64(kind)] -= 1
        if have[uint64(kind)] < 0:
            short += IMPOSSIBLE if is_double(graph, kind) else 1
    count_lettered(graph, have, node, 0, 1)
    return short


@inline
def has_been(table: Table, link: int, word_id: int) -> bool:
    while link != NONE:
        if table.links[link].word == word_id:
            return True
        link = table.links[link].earlier
    return False


@inline
def find_plays_on(graph: Graph, table: Table, word: Any, side: int, held: int, player: Any) -> int:
    """List in `found` the nodes that a side may have the beans to turn a word into."""
    extends = word.owner == side
    # In an extension a blank keeps its letter, so it is as good as that letter's bean.
    blanks = 0 if extends else word.blanks
    wild = popcount(blanks) + held
    start, stop = edges_of(graph, word.node, blanks, player.add)
    absent, count = ~table.counts[0].pool_bits, 0
    for at in range(uint64(start), uint64(stop)):
        edge = graph.edges[at]
        if popcount(edge.needs & absent) <= wild and edge.rarity <= player.rarity:
            graph.found[count] = edge.node
            count += edge.extends if extends else edge.takes
    return count


@part
def place_blanks(graph: Graph, table: Table, side: int, place: int, node: int) -> int:
    """The blanks of a play's new word, as `OpenPlays.lay` places them.

    The play is on the word at `place`, or is a make. The pool is as it was before the play.
    """
    new, added = graph.nodes[node], graph.tally
    old_node = old_lettered = kept = blanks = to_place = 0
    count_lettered(graph, added, node, 0, 1)
    if place != NONE:
        old = table.words[place]
        old_node = old.node
        if old.owner == side:
            kept = kept_in(graph, graph.nodes[old_node], new)
            rest = kept
            for bean in range(graph.nodes[old_node].beans):
                blanks |= (rest & -rest) * (old.blanks >> bean & 1)
                rest &= rest - 1
        else:
            old_lettered, to_place = old.blanks, popcount(old.blanks)
        count_lettered(graph, added, old_node, old_lettered, -1)
    for only_if_short in (True, False):
        for bean in range(new.beans - 1, -1, -1):
            kind = graph.kinds[new.first_face + bean]
            free = not (kept | blanks) >> bean & 1 and not is_double(graph, kind)
            short = added[kind] > table.pool[kind]
            if free and (short if only_if_short else added[kind] > 0 and to_place > 0):
                blanks |= 1 << bean
                added[kind] -= 1
                to_place -= 1
    for bean in range(new.beans):
        added[graph.kinds[new.first_face + bean]] = 0
    return blanks


@inline
def _first_choice(graph: Graph, table: Table, side: int, place: int, node: int) -> int:
    """Of words that are laid alike, the one that the referee plays on: the leader's."""
    chosen, best = table.words[place], NONE
    for other in range(table.counts[0].words):
        word = table.words[other]
        play_set = word.node == chosen.node and word.blanks == chosen.blanks
        if not play_set or (word.owner == side) != (chosen.owner == side):
            continue
        if has_been(table, word.past, graph.nodes[node].word):
            continue
        score = table.sides[word.owner].score
        if best == NONE or score > table.sides[table.words[best].owner].score:
            best = other
    return best


@part
def make_play(graph: Graph, table: Table, side: int, place: int, node: int, move: Any) -> None:
    """A side lays a node, on the word at `place` or as a make. `move` records it."""
    counts, new, past = table.counts[0], graph.nodes[node], NONE
    if place != NONE:
        place = _first_choice(graph, table, side, place, node)
    blanks = place_blanks(graph, table, side, place, node)
    move.side, move.node, move.blanks, move.old_node = side, node, blanks, NONE
    spent, from_pool = popcount(blanks), new.beans - popcount(blanks)
    if place != NONE:
        old = table.words[place]
        move.old_node, move.old_owner, move.old_blanks = old.node, old.owner, old.blanks
        old_beans = graph.nodes[old.node].beans
        spent -= popcount(old.blanks)
        from_pool -= old_beans - popcount(old.blanks)
        count_lettered(graph, table.pool, old.node, old.blanks, 1)
        table.sides[old.owner].score -= old_beans
        past = counts.links
        table.links[past].word, table.links[past].earlier = graph.nodes[old.node].word, old.past
        counts.links += 1
        counts.words -= 1
        for later in range(place, counts.words):
            table.words[later] = table.words[later + 1]
    count_lettered(graph, table.pool, node, blanks, -1)
    word = table.words[counts.words]
    word.node, word.blanks, word.owner, word.past, word.closed = node, blanks, side, past, 0
    table.sides[side].score += new.beans
    table.sides[side].blanks -= spent
    counts.words += 1
    counts.plays += 1
    counts.pool -= from_pool
    counts.pool_bits = pool_bits(table.pool)
    counts.ended = counts.face_down == 0


@inline
def flip(table: Table) -> None:
    """All agree: to a flip, or after the final one, that no play is left."""
    counts = table.counts[0]
    counts.ended = counts.face_down == 0
    for _ in range(min(2 * len(table.sides), counts.face_down)):
        counts.face_down -= 1
        table.pool[table.face_down[counts.face_down]] += 1
        counts.pool += 1
    open_all(table)


@inline
def open_all(table: Table) -> None:
    """Forget which plays were ruled out. Between flips, beans and blanks only grow fewer."""
    table.counts[0].pool_bits = pool_bits(table.pool)
    for place in range(table.counts[0].words):
        table.words[place].closed = 0
    for side in range(len(table.sides)):
        table.sides[side].longest_make = WORD_LETTERS
