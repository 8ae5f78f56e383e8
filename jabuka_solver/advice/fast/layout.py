"""The word graph and a game, as the records that the kernel sees.

They are ctypes records, since the site's Python has no NumPy. A record refers to others by pointer,
so a part of the kernel is called with a few addresses, and not with dozens of arrays.
"""

from collections.abc import Sequence
from ctypes import (
    POINTER,
    Structure,
    c_char,
    c_double,
    c_int8,
    c_int16,
    c_int32,
    c_int64,
    c_void_p,
    sizeof,
)
from typing import Any

from ... import limits
from ...lexicon.lexicon import VOCABS
from ..value import Weights

Array = Any  # of numbers or of records

NONE = -1  # for a word id, a node, a place among the words, or a link of a past
# As the place of a play-out's first move: there is none, and every side may call.
NO_MOVE = -2
NO_LIMIT = 2**62

# Some beans as 64 bits: one for each kind of double, and three for each kind of single, which count
# up to three. Past 16, kinds share their bits. So these can rule a play out, but never in.
KINDS_WITH_BITS = 16
DOUBLE_BITS = (1 << KINDS_WITH_BITS) - 1
FIRST_BITS = sum(1 << KINDS_WITH_BITS + 3 * kind for kind in range(KINDS_WITH_BITS))


def _fields(**fields: Any) -> Sequence[tuple[str, Any]]:
    """`[item]` is a pointer to items. Pointers come first, with eight bytes in a browser too."""
    pointers, others = [], []
    for name, field in fields.items():
        if isinstance(field, list):
            padding = c_char * (8 - sizeof(c_void_p))
            pointers += [(name, POINTER(*field)), (f"after {name}", padding)]
        else:
            others.append((name, field))
    return [*pointers, *others]


class Node(Structure):
    _fields_ = _fields(
        bits=c_int64,  # of its beans
        key=c_int64,  # of its beans. It is 0 for a spare node, which has no bits either.
        word=c_int32,  # its id
        first_face=c_int32,
        cuts=c_int32,
        beans=c_int8,
        letters=c_int8,
        rarity=c_int8,
        familiarity=c_int8,
        level=c_int8 * len(VOCABS),  # of exposure, by the thief's vocabulary
    )


class Layer(Structure):
    """The nodes with one number of beans."""

    _fields_ = _fields(
        first_plane=[c_int64],  # by column: the cell where its planes begin
        first_node=c_int64,
        end_node=c_int64,  # where the padding begins
        cells=c_int64,
    )


class Slot(Structure):
    """Where the edges from some beans to one layer lie. Key 0 is a free slot."""

    _fields_ = _fields(key=c_int64, start=c_int32, stop=c_int32)


class Graph(Structure):
    _fields_ = _fields(
        nodes=[Node],  # After those of the list come spare ones, for a position's other words.
        layers=[Layer],
        planes=[c_int64],  # with a vector to spare
        faces=[c_int16],
        kinds=[c_int16],  # of each of `faces`
        barred=[c_int32],  # [node, column]: the ids that a house rule bars it from becoming
        exposure_at=[c_double],  # by level
        word_points=[c_int64],  # by familiarity
        bean_bits=[c_int64],  # by kind: those of one bean
        bean_keys=[c_int64],  # by kind. The sum for some beans names their edges.
        slots=[Slot],
        edge_nodes=[c_int32],
        edge_bits=[c_int64],  # of those nodes
        # What the kernel writes as it goes
        short=[c_int64],  # cells
        plan=[c_int64],  # where the planes that a search reads begin
        tally=[c_int64],  # by kind, and all zeros between calls
        by_face=[c_int64],  # the same, by face
        found=[c_int32],  # nodes
        edges_used=c_int64,
        slots_used=c_int64,
        work=c_int64,  # done so far, which is the same whichever edges were kept
        # What never changes
        most_edges=c_int64,
        slot_count=c_int64,
        first_double=c_int64,
        no_kind=c_int64,
        most_beans=c_int64,
        min_length=c_int64,
        gaps=c_int64,  # where an extension may add beans
        barred_columns=c_int64,
        barred_takes=c_int64,  # how many of those are for takes. The rest are for extensions.
    )


class Rows(Structure):
    """What the index and the lexicon know of the nodes. index/format.py describes it."""

    _fields_ = _fields(
        row=[c_int32],  # by node
        levels=[c_int8],  # [thief's vocabulary, node]
        row_word=[c_int32],
        row_cuts=[c_int64],
        text=[c_int8],
        tags=[c_int8],
        familiarity=[c_int8],
        first_id=[c_int64],
        first_byte=[c_int64],
        kind_by_face=[c_int16],
        word_rows=c_int64,
        nodes=c_int64,
        thieves=c_int64,
    )


class Word(Structure):
    _fields_ = _fields(
        blanks=c_int64,  # a bit for each bean
        node=c_int32,
        owner=c_int32,
        past=c_int32,  # its latest link
        # By side: until the next flip, no play on it that spends no blank has more beans.
        most_beans=c_int8 * limits.PLAYERS,
    )


class Link(Structure):
    """One past spelling."""

    _fields_ = _fields(word=c_int32, earlier=c_int32)


class Side(Structure):
    _fields_ = _fields(score=c_int64, blanks=c_int64)


class Table(Structure):
    """A game at one moment. The words are in the order of `Position.words`."""

    _fields_ = _fields(
        pool=[c_int64],  # by kind
        words=[Word],
        links=[Link],
        sides=[Side],
        unseen=[c_int16],  # kinds. The first lie face down, with the next to be turned up last.
        word_count=c_int64,
        link_count=c_int64,
        side_count=c_int64,
        unseen_count=c_int64,
        pool_size=c_int64,
        pool_bits=c_int64,
        face_down=c_int64,
        plays=c_int64,
        ended=c_int64,
        most_beans=c_int8 * limits.PLAYERS,  # as a word's, for makes
    )


class Move(Structure):
    _fields_ = _fields(
        side=c_int64,
        node=c_int64,  # NONE for a flip, or for the end when no play is left
        blanks=c_int64,
        old_node=c_int64,
        old_owner=c_int64,
        old_blanks=c_int64,
        word=c_int64,  # the id of the new word, or NONE
        taken=c_int64,  # and of the old word of a take
    )


class ReachRecord(Structure):
    _fields_ = _fields(
        rarity=c_int64,
        familiarity=c_int64,
        add=c_int64,
        twists=c_int64,
        rearranged_letters=c_int64,
        skill=c_int64,
    )


class PlayerRecord(Structure):
    _fields_ = _fields(
        reach=ReachRecord,
        their_reach=ReachRecord,
        make_letters=c_int64,
        max_length=c_int64,
        careful=c_int64,
        misses=c_int64,
        blank_cost=c_double,
        ignores_blanks_above=c_int64,
        reaction=c_double,
        team=c_int64,
        **dict.fromkeys(Weights._fields, c_double),
    )


class Look(Structure):
    """One side's look at the table."""

    _fields_ = _fields(
        graph=[Graph],
        table=[Table],
        player=[PlayerRecord],
        most_work=c_int64,  # It looks no further once the graph's work is past this.
        side=c_int64,
        dice=c_int64,
        weighs=c_int64,  # whether it goes by the value
        blanks=c_int64,  # that it would spend
        their_blanks=c_int64,
        best_rival=c_int64,  # the highest score of another side
        # The word that it is looking at. For makes, the place is NONE and the word has no beans.
        place=c_int64,
        old_beans=c_int64,
        old_blanks=c_int64,  # how many
        owner=c_int64,
        old_gain=c_double,
        hardest=c_int64,  # the difficulty up to which it sees the plays there
        # The best play so far. Its node is NONE to wait.
        best_score=c_double,
        best_tie=c_int64,
        best_place=c_int64,
        best_node=c_int64,
    )


# What the kernel can be asked to do
READ_NODES, CHOOSE, PLAY_GAME, PLAY_OUTS = range(4)
# The columns of a side's standing when a play-out stops
SCORE, WORTH, BLANKS = range(3)
STANDING = 3


class Job(Structure):
    """The kernel's one argument. Each task reads only the fields that it needs."""

    _fields_ = _fields(
        look=[Look],  # with the graph, and the table to play on
        rows=[Rows],
        players=[PlayerRecord],  # by side
        moves=[Move],  # to be written
        task=c_int64,
        most_moves=c_int64,
        most_idle=c_int64,  # plays in a row that take no bean from the pool
        side=c_int64,
        dice=c_int64,
        # For play-outs
        start=[Table],
        first_moves=[c_int64],  # [move]: a place and a node
        every_dice=[c_int64],  # by number
        turns=[c_int64],  # by number
        standings=[c_double],  # [number, first move, side, column]
        left_face_down=[c_int64],  # [number, first move], or NONE where the game has ended
        first_move_count=c_int64,
        numbers=c_int64,
        stop_at=c_int64,
        relaxed=c_int64,
        most_work=c_int64,
        most_work_each=c_int64,
    )
