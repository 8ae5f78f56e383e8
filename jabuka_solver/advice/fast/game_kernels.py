"""The kernels that Python calls: a whole game, and play-outs from a position."""

from typing import Any

from numba import int64

from ...index.fast.compiler import inline, kernel, part
from .. import value
from ..dice import roll, seconds_to_call, side_dice
from .choosing import choose, word_worth
from .layout import (
    BLANKS,
    GRAPH,
    INT,
    MOVE,
    NO_MOVE,
    NONE,
    PLAYER,
    SCORE,
    TABLE,
    WORTH,
    Array,
    Graph,
    Table,
    array_of,
)
from .table import flip, make_play, open_all


@part
def _play_on(
    graph: Graph, table: Table, players: Array, dice: int, waiting: int, stop_at: int, moves: Array
) -> int:
    """As in a `Match`: the quickest side with a play makes it, or else all agree.

    `waiting` has a bit for each side that lets the first chance go by. It stops at the end of the
    game, when `moves` is full, or when all agree to a flip with at most `stop_at` beans face down.
    Gives the number of moves.
    """
    counts, made = table.counts[0], 0
    while not counts.ended and made < len(moves):
        quickest, least, its_dice = int64(NONE), 0.0, int64(0)
        for side in range(len(players)):
            if not waiting >> side & 1:
                own_dice = side_dice(dice, counts.plays, counts.face_down, side)
                seconds = seconds_to_call(own_dice, players[side].reaction, players[side].team)
                if quickest == NONE or seconds < least:
                    quickest, least, its_dice = side, seconds, own_dice
        if quickest != NONE:
            choice = choose(graph, table, quickest, players[quickest], its_dice)
            if choice.node == NONE:
                waiting |= 1 << quickest
                continue
            make_play(graph, table, quickest, choice.place, choice.node, moves[made])
        elif 0 < counts.face_down <= stop_at:
            break
        else:
            moves[made].node = NONE
            flip(table)
        made, waiting = made + 1, 0
    return made


@kernel(GRAPH, TABLE, array_of(PLAYER), INT, array_of(MOVE))
def play_game(graph: Graph, table: Table, players: Array, dice: int, moves: Array) -> int:
    open_all(table)
    return _play_on(graph, table, players, dice, int64(0), int64(0), moves)


@inline
def _begin(start: Table, table: Table, dice: int) -> None:
    """Copy a table, and draw its face-down beans from all that `start` has not seen."""
    table.counts[0] = start.counts[0]
    for kind in range(len(start.pool)):
        table.pool[kind] = start.pool[kind]
    for place in range(start.counts[0].words):
        table.words[place] = start.words[place]
    for side in range(len(start.sides)):
        table.sides[side] = start.sides[side]
    unseen = table.face_down
    for bean in range(len(unseen)):
        unseen[bean] = start.face_down[bean]
    for bean in range(start.counts[0].face_down):
        other = bean + roll(dice, bean) % (len(unseen) - bean)
        unseen[bean], unseen[other] = unseen[other], unseen[bean]
    open_all(table)


@inline
def _standing(graph: Graph, table: Table, player: Any, out: Array) -> None:
    """For each side, its score, what its words are worth, and its blanks."""
    counts = table.counts[0]
    for side in range(len(table.sides)):
        their_blanks = 0
        for other in range(len(table.sides)):
            if other != side:
                their_blanks = max(their_blanks, table.sides[other].blanks)
        danger, worth = value.danger(player, counts.face_down, counts.pool, their_blanks), 0.0
        for place in range(counts.words):
            word = table.words[place]
            if word.owner == side:
                worth += word_worth(graph, player, word.node, word.blanks, danger)
        out[side, SCORE], out[side, WORTH] = table.sides[side].score, worth
        out[side, BLANKS] = table.sides[side].blanks


@kernel(
    *(GRAPH, TABLE, TABLE, array_of(PLAYER, 2), array_of("i8"), array_of("i8")),
    *(INT, INT, INT, INT, array_of(MOVE), array_of("f8", 3)),
)
def play_outs(
    graph: Graph,
    start: Table,
    table: Table,
    seatings: Array,
    seating: Array,
    dice: Array,
    side: int,
    place: int,
    node: int,
    stop_at: int,
    moves: Array,
    out: Array,
) -> None:
    """For each of the dice: a side makes a play or waits, and the players go on from there.

    `seating` says which row of `seatings` holds the players of each play-out. `out` gets the
    standing where each stops.
    """
    for number in range(len(dice)):
        players = seatings[seating[number]]
        _begin(start, table, dice[number])
        if node != NONE:
            make_play(graph, table, side, place, node, moves[0])
        waiting = 1 << side if node == NONE and place != NO_MOVE else 0
        _play_on(graph, table, players, dice[number], int64(waiting), stop_at, moves)
        _standing(graph, table, players[side], out[number])
