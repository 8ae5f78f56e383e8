"""The one kernel that Python calls, here or in a browser: for a move, a game, or play-outs."""

from numba import int64

from ...index.fast.compiler import inline, kernel, part
from .. import value
from ..dice import player_dice, roll, seconds_to_call, side_dice
from . import layout
from .choosing import choose, word_worth
from .layout import BLANKS, NO_MOVE, NONE, SCORE, STANDING, WORTH, Graph, Job, Table
from .node_reading import read_nodes
from .records import reader_of
from .table import flip, make_play, open_all

_WORK_OF_A_MOVE = 300  # in the steps of edges.py
_job_at = reader_of(Job)

# Whose go it is. In a race it is anybody's. At the relaxed pace the person has one, and then the
# robots have one reply among them, or if the person asked for a flip, a last play each.
_ANYBODY, _PERSON, _REPLY, _LAST_PLAYS = range(4)


@part
def _play_on(job: Job, dice: int, turn: int, go: int, waiting: int) -> int:
    """As in a `Match`: the quickest side with a play makes it, or else all agree.

    `waiting` has a bit for each side that lets the first chance go by. It stops at the end of the
    game, when the moves or the work run out, or when all agree to a flip with at most `stop_at`
    beans face down. All agree too once `most_idle` is passed. Gives the number of moves.
    """
    look, made, idle, had_last_play = job.look, 0, 0, 0
    graph, table = look.graph, look.table
    while (table.ended == 0) & (made < job.most_moves) & (graph.work <= look.most_work):
        graph.work += _WORK_OF_A_MOVE
        quickest, least, its_seat, pool_size = NONE, 0.0, 0, table.pool_size
        if go != _ANYBODY:
            waiting |= ~1 if go == _PERSON else 1
        too_idle = idle > job.most_idle + (dice & 1)  # Either side may be left with the word.
        for side in range(table.side_count * (not too_idle)):
            if not waiting >> side & 1:
                player, seat = job.players[side], (side + turn) % table.side_count
                own_dice = side_dice(dice, table.plays, table.face_down, seat)
                seconds = seconds_to_call(own_dice, player.reaction, player.team)
                if (quickest == NONE) | (seconds < least):
                    quickest, least, its_seat = side, seconds, seat
        if quickest != NONE:
            choose(look, quickest, job.players[quickest], player_dice(dice, its_seat))
            if look.best_node == NONE:
                waiting |= 1 << quickest
                continue
            make_play(graph, table, quickest, look.best_place, look.best_node, job.moves[made])
            waiting = had_last_play = had_last_play | (go == _LAST_PLAYS) << quickest
            go = _REPLY if go == _PERSON else _PERSON if go == _REPLY else go
        elif ((go == _PERSON) | (go == _REPLY)) > too_idle:
            go, waiting = _LAST_PLAYS if go == _PERSON else _PERSON, 0
            continue
        elif 0 < table.face_down <= job.stop_at:
            break
        else:
            move = job.moves[made]
            move.node = move.word = move.taken = NONE
            flip(graph, table)
            go, waiting, had_last_play = min(go, _PERSON), 0, 0
        made += 1
        idle = idle + 1 if table.pool_size == pool_size else 0
    return made


@inline
def _begin(graph: Graph, start: Table, table: Table, dice: int) -> None:
    """Copy a table, and draw its face-down beans from all that `start` has not seen."""
    table.word_count, table.link_count = start.word_count, start.link_count
    table.pool_size, table.face_down = start.pool_size, start.face_down
    table.plays = table.ended = 0
    for kind in range(graph.no_kind + 1):
        table.pool[kind] = start.pool[kind]
    for place in range(start.word_count):
        table.words[place] = start.words[place]
    for side in range(start.side_count):
        table.sides[side] = start.sides[side]
    unseen = table.unseen
    for bean in range(start.unseen_count):
        unseen[bean] = start.unseen[bean]
    for bean in range(start.face_down):
        other = bean + roll(dice, bean) % (start.unseen_count - bean)
        unseen[bean], unseen[other] = unseen[other], unseen[bean]
    open_all(graph, table)


@inline
def _stand(job: Job, first: int) -> None:
    """Write for each side its score, what its words are worth, and its blanks."""
    graph, table = job.look.graph, job.look.table
    for side in range(table.side_count):
        player, their_blanks = job.players[side], 0
        for other in range(table.side_count):
            their_blanks = max(their_blanks, table.sides[other].blanks * (other != side))
        skill, worth = player.their_reach.skill, 0.0
        danger = value.danger(player, table.face_down, table.pool_size, their_blanks, skill)
        for place in range(table.word_count):
            word = table.words[place]
            if word.owner == side:
                worth += word_worth(graph, player, word.node, word.blanks, danger)
        at = (first + side) * STANDING
        job.standings[at + SCORE], job.standings[at + WORTH] = table.sides[side].score, worth
        job.standings[at + BLANKS] = table.sides[side].blanks


@inline
def _play_outs(job: Job) -> int:
    """For each of the dice, the side makes each first move, and the players go on from there.

    Gives how many of the dice were rolled before the work ran out.
    """
    look, side = job.look, job.side
    graph, table = look.graph, look.table
    for number in range(job.numbers):
        dice = job.every_dice[number]
        for move in range(job.first_move_count):
            place, node = job.first_moves[2 * move], job.first_moves[2 * move + 1]
            look.most_work = graph.work + job.most_work_each
            _begin(graph, job.start, table, dice)
            if node != NONE:
                make_play(graph, table, side, place, node, job.moves)
            waits = (node == NONE) & (place != NO_MOVE)
            go = _PERSON if side else _LAST_PLAYS if waits else _REPLY
            _play_on(job, dice, job.turns[number], go * job.relaxed, waits << side)
            play_out = number * job.first_move_count + move
            job.left_face_down[play_out] = NONE if table.ended else table.face_down
            _stand(job, play_out * table.side_count)
        if graph.work >= job.most_work:
            return number + 1
    return int(job.numbers)


@kernel(int64)
def run(address: int) -> int:
    """Do the job that lies at an address. Gives the number of moves, or of dice for play-outs."""
    job = _job_at(address)
    look = job.look
    look.graph.work, look.most_work = 0, layout.NO_LIMIT
    if job.task == layout.READ_NODES:
        read_nodes(look.graph, job.rows)
        return 0
    if job.task == layout.PLAY_OUTS:
        return _play_outs(job)
    open_all(look.graph, look.table)
    if job.task == layout.PLAY_GAME:
        return _play_on(job, job.dice, 0, _ANYBODY, 0)
    choose(look, job.side, job.players, job.dice)
    if look.best_node == NONE:
        return 0
    make_play(look.graph, look.table, job.side, look.best_place, look.best_node, job.moves)
    return 1
