"""The rules of a game, on records: which plays are legal, how one is laid, and what it changes."""

from ...index.fast.compiler import inline, part
from ...index.fast.extensions import kept_places
from ...index.fast.vectors import popcount
from ...limits import PLAYERS, WORD_LETTERS
from .difficulty import clear_faces, count_faces
from .edges import added_bits, count_lettered, is_double
from .layout import NONE, Array, Graph, Move, Node, Table
from .records import span

IMPOSSIBLE = 1000  # more blanks than anyone holds


@part
def lacking(graph: Graph, table: Table, old_node: int, old_blanks: int, node: Node) -> int:
    """How many blanks it takes to lay a node from the pool and an old word's lettered beans."""
    short, have = 0, table.pool
    count_lettered(graph, have, old_node, old_blanks, 1)
    for place in range(node.beans):
        kind = graph.kinds[node.first_face + place]
        have[kind] -= 1
        short += (have[kind] < 0) * (1 + IMPOSSIBLE * is_double(graph, kind))
    for place in range(node.beans):
        have[graph.kinds[node.first_face + place]] += 1
    count_lettered(graph, have, old_node, old_blanks, -1)
    return short


@inline
def has_been(table: Table, link: int, word_id: int) -> bool:
    while link != NONE:
        if table.links[link].word == word_id:
            return True
        link = table.links[link].earlier
    return False


@part
def _kept_in(graph: Graph, old: Node, new: Node) -> int:
    """`kept_places`, for two nodes."""
    old_faces = span(graph.faces, old.first_face, old.beans)
    return kept_places(old_faces, span(graph.faces, new.first_face, new.beans), graph.gaps)


@inline
def may_become(graph: Graph, old_node: int, new: Node, extends: bool) -> bool:
    """Whether the rules let a word become a node that has all of its lettered beans."""
    old = graph.nodes[old_node]
    if new.word == old.word or new.letters < graph.min_length:
        return False
    if new.letters - new.beans > (old.letters - old.beans) + (new.beans - old.beans):
        return False  # Its doubles leave no single's place for an old blank.
    for column in range(graph.barred_columns):
        is_barred = graph.barred[old_node * graph.barred_columns + column] == new.word
        if is_barred and extends == (column >= graph.barred_takes):
            return False
    return not extends or _kept_in(graph, old, new) != 0


@part
def place_blanks(graph: Graph, table: Table, side: int, place: int, node: int) -> int:
    """The blanks of a play's new word, as `OpenPlays.lay` places them.

    The play is on the word at `place`, or is a make. The pool is as it was before the play.
    """
    new, added = graph.nodes[node], graph.tally
    old_lettered = kept = blanks = to_place = 0
    spare = graph.by_face
    count_faces(graph, node, 0, 1)
    count_lettered(graph, added, node, 0, 1)
    if place != NONE:
        old = table.words[place]
        if old.owner == side:
            kept = rest = _kept_in(graph, graph.nodes[old.node], new)
            for bean in range(graph.nodes[old.node].beans):
                blanks |= (rest & -rest) * (old.blanks >> bean & 1)
                rest &= rest - 1
        else:
            old_lettered, to_place = old.blanks, popcount(old.blanks)
            count_faces(graph, old.node, old.blanks, -1)
        count_lettered(graph, added, old.node, old_lettered, -1)
    for only_if_short in range(1, -1, -1):
        for bean in range(new.beans - 1, -1, -1):
            kind = graph.kinds[new.first_face + bean]
            wanted = added[kind] > table.pool[kind] * only_if_short
            free = (~(kept | blanks) >> bean & 1) > is_double(graph, kind)
            face = graph.faces[new.first_face + bean]
            if wanted & free & (spare[face] > 0) & (only_if_short | (to_place > 0)):
                blanks |= 1 << bean
                added[kind] -= 1
                spare[face] -= 1
                to_place -= 1
    for bean in range(new.beans):
        added[graph.kinds[new.first_face + bean]] = 0
    clear_faces(graph, node)
    if place != NONE:
        clear_faces(graph, table.words[place].node)
    return blanks


@inline
def _first_choice(graph: Graph, table: Table, side: int, place: int, node: int) -> int:
    """Of words that are laid alike, the one that the referee plays on: the leader's."""
    chosen, best, best_score = table.words[place], place, -1
    for other in range(table.word_count):
        word = table.words[other]
        alike = (word.node == chosen.node) & (word.blanks == chosen.blanks)
        if not alike or (word.owner == side) != (chosen.owner == side):
            continue
        score = table.sides[word.owner].score
        if score > best_score and not has_been(table, word.past, graph.nodes[node].word):
            best, best_score = other, score
    return best


@part
def make_play(graph: Graph, table: Table, side: int, place: int, node: int, move: Move) -> None:
    """A side lays a node, on the word at `place` or as a make. `move` records it."""
    new, past = graph.nodes[node], NONE
    if place != NONE:
        place = _first_choice(graph, table, side, place, node)
    blanks = place_blanks(graph, table, side, place, node)
    move.side, move.node, move.blanks, move.word = side, node, blanks, new.word
    move.old_node = move.taken = NONE
    spent, from_pool = popcount(blanks), new.beans - popcount(blanks)
    if place != NONE:
        old = table.words[place]
        old_node = graph.nodes[old.node]
        move.old_node, move.old_owner, move.old_blanks = old.node, old.owner, old.blanks
        if old.owner != side:
            move.taken = old_node.word
        spent -= popcount(old.blanks)
        from_pool -= old_node.beans - popcount(old.blanks)
        count_lettered(graph, table.pool, old.node, old.blanks, 1)
        table.sides[old.owner].score -= old_node.beans
        past = table.link_count
        table.links[past].word, table.links[past].earlier = old_node.word, old.past
        table.link_count += 1
        table.word_count -= 1
        for later in range(place, table.word_count):
            table.words[later] = table.words[later + 1]
    count_lettered(graph, table.pool, node, blanks, -1)
    word = table.words[table.word_count]
    word.node, word.blanks, word.owner, word.past = node, blanks, side, past
    _open(word.most_beans)
    table.sides[side].score += new.beans
    table.sides[side].blanks -= spent
    table.word_count += 1
    table.plays += 1
    table.pool_size -= from_pool
    table.pool_bits = _pool_bits(graph, table.pool)
    table.ended = table.face_down == 0


@part
def _pool_bits(graph: Graph, pool: Array) -> int:
    bits = 0
    for kind in range(graph.no_kind + 1):
        # Each bean of a kind adds the next of its bits, and a double has only one.
        counted = min(pool[kind], 1 if is_double(graph, kind) else 3)
        bits = added_bits(bits, graph.bean_bits[kind] * ((1 << counted) - 1))
    return bits


@inline
def flip(graph: Graph, table: Table) -> None:
    """All agree: to a flip, or after the final one, that no play is left."""
    table.ended = table.face_down == 0
    for _ in range(min(2 * table.side_count, table.face_down)):
        table.face_down -= 1
        table.pool[table.unseen[table.face_down]] += 1
        table.pool_size += 1
    open_all(graph, table)


@part
def open_all(graph: Graph, table: Table) -> None:
    """Forget which plays were ruled out. Between flips, beans and blanks only grow fewer."""
    table.pool_bits = _pool_bits(graph, table.pool)
    _open(table.most_beans)
    for place in range(table.word_count):
        _open(table.words[place].most_beans)


@inline
def _open(most_beans: Array) -> None:
    for side in range(PLAYERS):
        most_beans[side] = WORD_LETTERS
