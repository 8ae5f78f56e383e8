"""Compiled games: positions and players in, the kernel called, moves and standings out."""

import os
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from ctypes import addressof, c_double, c_int16, c_int64, pointer
from importlib import import_module
from typing import NamedTuple

from ...errors import OptionError
from ...hints.engine import Engine
from ...hints.reach import Reach
from ...index.nodes import Nodes
from ...index.searches import can_compile
from ...rules.notation import LaidWord
from ...rules.play import Play
from ...rules.position import MAKE, Position, Target
from ..choosing import nodes_for
from ..open_plays import make_play
from ..players import Player, Seat
from . import layout
from .graph import GraphOfNodes, array_of, room_for
from .layout import NO_LIMIT, NONE, STANDING, Array, Job, Table

MOST_MOVES = 4096  # Words that only twist into each other could make a game longer.
# A word of blanks can change hands a hundred times, and a play-out has no time for that.
_MOST_IDLE = 10
_MOVE_FIELDS = [field[0] for field in layout.Move._fields_]


class Finished(NamedTuple):
    scores: list[int]
    moves: memoryview  # the fields of each `layout.Move`, one after the other

    def column(self, field: str) -> list[int]:
        return self.moves[_MOVE_FIELDS.index(field) :: len(_MOVE_FIELDS)].tolist()

    def each_move(self) -> list[tuple[int, ...]]:
        """Its side, the new node and its blanks, and the old node, its owner and its blanks."""
        fields = "side", "node", "blanks", "old_node", "old_owner", "old_blanks"
        return list(zip(*map(self.column, fields), strict=True))


class Start(NamedTuple):
    """Where play-outs begin, and a table for them to play on."""

    table: Table
    scratch: Table


class Standings(NamedTuple):
    """Where some play-outs stopped. Each list is by dice, then by first move, and then by side."""

    scores: list[float]
    worths: list[float]
    blanks: list[float]
    face_down: list[int]  # not by side. It is NONE where the game has ended.
    work: int


class CompiledGames:
    """Games on one graph. Whoever uses it holds `lock`, since the kernel writes to the graph."""

    def __init__(self, engine: Engine, nodes: Nodes) -> None:
        self.nodes, self.lock = nodes, threading.Lock()
        self._engine, self._bean_set = weakref.proxy(engine), engine.bean_set
        self._run = _kernel(engine)
        self._graph = GraphOfNodes(engine, nodes, self._run)
        self._moves = room_for(layout.Move, MOST_MOVES)
        self._look = layout.Look(graph=pointer(self._graph.record))
        self._chooser: Player | None = None  # the last, whose record is kept
        self._job = Job(look=pointer(self._look), moves=self._moves, most_moves=MOST_MOVES)

    def choose(self, position: Position, side: int, player: Player, dice: int) -> Play | None:
        """As `choosing.choose`."""
        job = self._job
        with self.lock:
            if player != self._chooser:
                self._chooser, self._chooser_record = player, player_records([Seat(player)])
            job.players, job.side, job.dice = self._chooser_record, side, dice
            if not self._do(layout.CHOOSE, self._table(position, (), 1)):
                return None
            move, target = self._moves[0], MAKE
            laid, word_id = self.laid(move.node, move.blanks), move.word
            if self._look.best_place != NONE:
                old = position.words[self._look.best_place]
                target = Target("extend" if old.owner == side else "take", old.laid)
        return make_play(self._engine, target, position.pool_for(side), laid, word_id)

    def play_game(
        self, position: Position, face_down: Sequence[str], players: Array, dice: int
    ) -> Finished | None:
        """Play to the end, with the face-down beans in this order. None if it is too long."""
        job, kinds = self._job, list(map(self._bean_set.kind_of.__getitem__, reversed(face_down)))
        with self.lock:
            table = self._table(position, kinds, MOST_MOVES)
            job.players, job.dice, job.most_idle, job.stop_at = players, dice, NO_LIMIT, 0
            count = self._do(layout.PLAY_GAME, table)
            if not table.ended:
                return None
            moves = memoryview(bytes(memoryview(self._moves)[:count])).cast("q")
        return Finished([side.score for side in table.sides[: table.side_count]], moves)

    def start(self, position: Position, unseen: Sequence[int]) -> Start:
        """Face-down beans are drawn from the kinds in `unseen`. Hold the lock while using it."""
        return Start(*(self._table(position, unseen, MOST_MOVES + 1) for _ in Start._fields))

    def play_outs(
        self,
        start: Start,
        players: Array,
        dice: Sequence[int],
        turns: Sequence[int],
        side: int,
        first_moves: Sequence[tuple[int, int]],
        stop_at: int,
        relaxed: bool = False,
        most_work: int = NO_LIMIT,
        most_work_each: int = NO_LIMIT,
        most_idle: int = _MOST_IDLE,
    ) -> Standings:
        """Play each first move on with each of the dice, or with as many as the work allows.

        A first move is the place of the old word, and the new node. With each of the dice, a
        side has the luck of the side that sits so many `turns` further on.
        """
        job, each = self._job, len(first_moves) * start.table.side_count * STANDING
        job.start, job.players, job.side = pointer(start.table), players, side
        job.first_moves = array_of(c_int64, [field for move in first_moves for field in move])
        job.every_dice, job.turns = array_of(c_int64, dice), array_of(c_int64, turns)
        job.standings = room_for(c_double, len(dice) * each)
        job.left_face_down = room_for(c_int64, len(dice) * len(first_moves))
        job.first_move_count, job.numbers = len(first_moves), len(dice)
        job.stop_at, job.most_idle, job.relaxed = stop_at, most_idle, relaxed
        job.most_work, job.most_work_each = most_work, most_work_each
        rolled = self._do(layout.PLAY_OUTS, start.scratch)
        stood = job.standings[: rolled * each]
        return Standings(
            scores=stood[layout.SCORE :: STANDING],
            worths=stood[layout.WORTH :: STANDING],
            blanks=stood[layout.BLANKS :: STANDING],
            face_down=job.left_face_down[: rolled * len(first_moves)],
            work=self._graph.record.work,
        )

    def laid(self, node: int, blanks: int) -> LaidWord:
        """A listed node, with a bit for each of its blanks."""
        faces = self._graph.faces_of(node)
        return LaidWord(faces, [place for place in range(len(faces)) if blanks >> place & 1])

    def _do(self, task: int, table: Table) -> int:
        self._job.task, self._look.table = task, pointer(table)
        return self._run(addressof(self._job))

    def _table(self, position: Position, unseen: Sequence[int], most_moves: int) -> Table:
        """It is good until one is made for other words, which may reuse the spare nodes."""
        free_beans = len(position.pool) + position.face_down + sum(position.blanks)
        words = room_for(layout.Word, len(position.words) + min(most_moves, free_beans // 2))
        links = room_for(layout.Link, sum(len(word.past) for word in position.words) + most_moves)
        nodes, link_count = self._graph.nodes_of([word.laid.faces for word in position.words]), 0
        for place, (laid, owner, spellings) in enumerate(position.words):
            past = NONE
            for spelling in spellings:
                links[link_count] = self._graph.word_id(spelling), past
                past, link_count = link_count, link_count + 1
            words[place] = sum(1 << bean for bean in laid.blanks), nodes[place], owner, past
        return Table(
            pool=array_of(c_int64, self._bean_set.tally(position.pool)),
            words=words,
            links=links,
            sides=array_of(layout.Side, list(zip(position.scores, position.blanks, strict=True))),
            unseen=array_of(c_int16, unseen),
            word_count=len(position.words),
            link_count=link_count,
            side_count=len(position.names),
            unseen_count=len(unseen),
            pool_size=len(position.pool),
            face_down=position.face_down,
        )


def _kernel(engine: Engine) -> Callable[[int], int]:
    if sys.platform == "emscripten":
        kernels = import_module("site_kernel")  # worker.js offers the same code, as WebAssembly.
    else:
        from ...index.fast.compiler import load_kernels

        kernels = load_kernels("game_kernels", engine.note)
    run: Callable[[int], int] = kernels.run
    return run


_lock = threading.Lock()
_made: weakref.WeakKeyDictionary[Engine, dict[Nodes, CompiledGames]] = weakref.WeakKeyDictionary()


def _forget_games() -> None:
    """A forked child lacks the threads that were making these or writing to their graphs."""
    global _lock
    _lock = threading.Lock()
    _made.clear()


if hasattr(os, "register_at_fork"):  # Windows and browsers cannot fork.
    os.register_at_fork(after_in_child=_forget_games)


def compiled_games(engine: Engine, *players: Player) -> CompiledGames:
    return games_on(engine, nodes_for(engine, *players))


def games_on(engine: Engine, nodes: Nodes) -> CompiledGames:
    """An engine's games on these nodes. The edges that they have found last as long as it."""
    if not can_compile():
        raise OptionError("thinking needs numba's compiler. Unset NUMBA_DISABLE_JIT.")
    with _lock:
        by_nodes = _made.setdefault(engine, {})
        if nodes not in by_nodes:
            by_nodes[nodes] = CompiledGames(engine, nodes)
        return by_nodes[nodes]


def _reach_record(reach: Reach) -> layout.ReachRecord:
    return layout.ReachRecord(
        **{field[0]: getattr(reach, field[0]) for field in layout.ReachRecord._fields_}
    )


def player_records(seats: Sequence[Seat]) -> Array:
    records = []
    for player, reaction, team in seats:
        reach, theirs = player.reach, player.their_reach or player.reach
        record = layout.PlayerRecord(
            make_letters=reach.make_letters,
            max_length=reach.max_length,
            reach=_reach_record(reach),
            their_reach=_reach_record(theirs),
            careful=player.careful,
            misses=player.misses,
            blank_cost=player.blank_cost,
            ignores_blanks_above=player.ignores_blanks_above,
            reaction=reaction,
            team=team,
            **player.weights._asdict(),
        )
        records.append(record)
    return array_of(layout.PlayerRecord, records)
