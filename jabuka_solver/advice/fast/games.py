"""Compiled games: positions and players in, kernels called, moves and standings out."""

import os
import sys
import threading
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ... import limits
from ...hints.engine import Engine, affixed_ids
from ...index.fast.compiler import machine_code
from ...index.format import CELL, VECTOR
from ...index.node_building import face_number, faces_of_rows, kind_by_face, words_and_cuts
from ...index.nodes import EXPOSURE_AT, Nodes
from ...lexicon.lexicon import VOCAB_BITS, VOCABS
from ...rules.notation import LaidWord
from ...rules.position import Position, limit_laid_words
from ..choosing import nodes_for
from ..players import Player
from . import layout
from .layout import NONE, Array, Graph, Table

# When either is full, the graph forgets its edges and finds them again as they are needed.
MOST_EDGES = 2**22  # 64 MB
SLOTS = 2**19
MOST_MOVES = 4096  # Words that only twist into each other could make a game longer.
_PLAY_OUT_MOVES = 120  # and a play-out has no time for those


class Seat(NamedTuple):
    player: Player
    reaction: float = 1.0
    team: int = 1


class Finished(NamedTuple):
    scores: list[int]
    moves: Array  # records of `layout.MOVE`


class Start(NamedTuple):
    """Where play-outs begin, and a table for them to play on."""

    table: Table
    scratch: Table


class CompiledGames:
    """Games on one graph. Whoever uses it holds `lock`, since the kernels write to the graph."""

    def __init__(self, engine: Engine, nodes: Nodes) -> None:
        self.nodes, self.lock = nodes, threading.Lock()
        self._lexicon, self._bean_set, self._rules = engine.lexicon, engine.bean_set, engine.rules
        self._affixes = self._rules.barred_affixes("take") + self._rules.barred_affixes("extend")
        with machine_code("game_kernels", engine.note, "games"):
            from . import game_kernels
        self._kernels: Any = game_kernels
        self._listed = self._serial = nodes.first_node[-1]
        self.graph = self._new_graph()
        self._moves = np.zeros(MOST_MOVES, layout.MOVE)

    def play_game(
        self, position: Position, face_down: Sequence[str], players: Array, dice: int
    ) -> Finished | None:
        """Play to the end, with the face-down beans in this order. None if it is too long."""
        kinds = [self._bean_set.kind(face) for face in reversed(face_down)]
        with self.lock:
            table = self._table(position, kinds)
            count = self._kernels.play_game(self.graph, table, players, dice, self._moves)
            if not table.counts["ended"][0]:
                return None
            return Finished(table.sides["score"].tolist(), self._moves[:count].copy())

    def start(self, position: Position, unseen: Sequence[int]) -> Start:
        """Face-down beans are drawn from the kinds in `unseen`. Hold the lock while using it."""
        table = self._table(position, unseen)
        return Start(table, Table(*(array.copy() for array in table)))

    def play_outs(
        self,
        start: Start,
        seatings: Array,
        seating: Array,
        dice: Array,
        side: int,
        play: tuple[int, int],
        stop_at: int,
        most_moves: int = _PLAY_OUT_MOVES,
    ) -> Array:
        """[play-out, side, column]. `play` is the place of the old word, and the new node."""
        out = np.zeros((len(dice), len(start.table.sides), 3))
        arguments = seatings, seating, dice, side, *play, stop_at
        self._kernels.play_outs(self.graph, *start, *arguments, self._moves[:most_moves], out)
        return out

    def _table(self, position: Position, face_down: Sequence[int]) -> Table:
        """It is good until the next is made, which may reuse the spare nodes."""
        words, links = [], []
        node_of = self._nodes_of([word.laid.faces for word in position.words])
        for word in position.words:
            past = NONE
            for word_id in map(self._lexicon.find, word.past):
                if word_id is not None:
                    links.append((word_id, past))
                    past = len(links) - 1
            blanks = np.uint64(sum(1 << place for place in word.laid.blanks)).astype(np.int64)
            words.append((blanks, node_of[word.laid.faces], word.owner, past, 0))
        free_beans = len(position.pool) + position.face_down + sum(position.blanks)
        table = Table(
            counts=np.zeros(1, layout.COUNTS),
            pool=np.array(self._bean_set.tally(position.pool), np.int64),
            words=np.zeros(len(words) + free_beans // 2 + 1, layout.WORD),
            links=np.empty(len(links) + MOST_MOVES + 1, layout.LINK),
            sides=np.zeros(len(position.names), layout.SIDE),
            face_down=np.array(face_down, np.int16),
        )
        table.words[: len(words)], table.links[: len(links)] = words, links
        table.sides["score"], table.sides["blanks"] = position.scores, position.blanks
        counts = table.counts[0]
        counts["words"], counts["links"] = len(words), len(links)
        counts["pool"], counts["face_down"] = len(position.pool), position.face_down
        return table

    def laid(self, node: int, blanks: int) -> LaidWord:
        """A listed node, with a bit for each of its blanks."""
        faces = tuple(self.nodes.index.faces(self.nodes.row[node]))
        return LaidWord(faces, [place for place in range(len(faces)) if blanks >> place & 1])

    def _nodes_of(self, every: list[tuple[str, ...]]) -> dict[tuple[str, ...], int]:
        """A node for each laid word. One that the list lacks gets a spare node."""
        node_of, spare = {}, self._listed
        for faces in dict.fromkeys(every):
            if (node := self.nodes.find(faces)) is None:
                limit_laid_words(spare - self._listed + 1)
                node, spare = spare, spare + 1
                self._fill_spare(node, faces)
            node_of[faces] = node
        return node_of

    def _fill_spare(self, node: int, faces: tuple[str, ...]) -> None:
        graph, word = self.graph, "".join(faces)
        start = len(graph.faces) - (len(graph.nodes) - node) * limits.WORD_LETTERS
        graph.faces[start : start + len(faces)] = list(map(face_number, faces))
        graph.kinds[start : start + len(faces)] = list(map(self._bean_set.kind, faces))
        self._serial += 1
        record = graph.nodes[node]
        record["word"], record["serial"] = self._id(word), self._serial
        record["first_face"], record["beans"], record["letters"] = start, len(faces), len(word)
        graph.barred[node] = [self._id(prefix + word + suffix) for prefix, suffix in self._affixes]

    def _id(self, word: str) -> int:
        word_id = self._lexicon.find(word)
        return NONE if word_id is None else word_id

    def _new_graph(self) -> Graph:
        nodes, bean_set = self.nodes, self._bean_set
        records, faces = self._records_and_faces()
        cells = np.diff(nodes.first_node) // CELL
        facts = np.zeros(1, layout.FACTS)
        facts["first_double"], facts["no_kind"] = bean_set.first_double, bean_set.no_kind
        facts["min_length"], facts["gaps"] = self._rules.min_length, self._rules.open_gaps()
        facts["barred_takes"] = len(self._rules.barred_affixes("take"))
        facts["most_beans"] = nodes.most_beans
        first_plane = np.array(nodes.first_plane) * cells[:, None]
        return Graph(
            facts=facts,
            nodes=records,
            barred=self._barred(records),
            faces=faces,
            kinds=kind_by_face(bean_set)[faces],
            first_node=np.array(nodes.first_node, np.int64),
            end_node=np.add(nodes.first_node[:-1], nodes.sizes, dtype=np.int64),
            planes=np.pad(np.frombuffer(nodes.sections["planes"], np.int64), (0, VECTOR)),
            first_plane=(first_plane + np.array(nodes.first_cell[:-1])[:, None]).astype(np.int64),
            exposure_at=np.array(EXPOSURE_AT),
            edges=np.empty(MOST_EDGES + len(records), layout.EDGE),
            slots=np.zeros(SLOTS, layout.SLOT),
            short=np.zeros(cells.max() + (limits.BLANKS + 2) * VECTOR, np.int64),
            plan=np.zeros(len(bean_set.bag) * (limits.BLANKS + 1) + 2, np.int64),
            tally=np.zeros(len(bean_set.bag), np.int64),
            found=np.zeros(len(records), np.int32),
        )

    def _records_and_faces(self) -> tuple[Array, Array]:
        nodes, lexicon = self.nodes, self._lexicon
        records = np.zeros(self._listed + limits.LAID_WORDS, layout.NODE)
        records["rarity"], records["serial"] = layout.PADDING, np.arange(len(records))
        for thief in range(len(VOCABS)):
            if f"exposure {thief}" in nodes.sections:
                records["level"][: self._listed, thief] = nodes.exposure(thief)
        every_row, faces, first_face = np.frombuffer(nodes.row, np.uint32), [], 0
        for beans, (first, size) in enumerate(zip(nodes.first_node, nodes.sizes, strict=False)):
            layer, rows = records[first : first + size], every_row[first : first + size]
            words, cuts = words_and_cuts(nodes.index, rows)
            layer["word"], layer["cuts"] = words, cuts.astype(np.int32)
            layer["beans"], layer["letters"] = beans, beans + np.bitwise_count(cuts)
            layer["rarity"] = np.frombuffer(lexicon.tags, np.uint8)[words] & VOCAB_BITS
            layer["familiarity"] = np.frombuffer(lexicon.familiarity, np.uint8)[words]
            layer["first_face"] = first_face + beans * np.arange(size)
            faces.append(faces_of_rows(nodes.index, rows, beans).ravel())
            first_face += beans * size
        spare = np.zeros(limits.LAID_WORDS * limits.WORD_LETTERS, np.int16)
        return records, np.concatenate([*faces, spare])

    def _barred(self, records: Array) -> Array:
        barred = np.full((len(records), len(self._affixes)), NONE, np.int32)
        if self._affixes:
            listed = records["rarity"] != layout.PADDING
            words = self._lexicon.words(records["word"][listed].tolist())
            for column, affix in enumerate(self._affixes):
                barred[listed, column] = affixed_ids(self._lexicon, words, *affix)
        return barred


_lock = threading.Lock()
_made: weakref.WeakKeyDictionary[Engine, dict[Nodes, CompiledGames]] = weakref.WeakKeyDictionary()


def _forget_games() -> None:
    """A forked child lacks the threads that were making these or writing to their graphs."""
    global _lock
    _lock = threading.Lock()
    _made.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_games)


def compiled_games(engine: Engine, *players: Player) -> CompiledGames:
    """An engine's games for these players. The edges that they have found last as long as it."""
    nodes = nodes_for(engine, *players)
    with _lock:
        by_nodes = _made.setdefault(engine, {})
        if nodes not in by_nodes:
            by_nodes[nodes] = CompiledGames(engine, nodes)
        return by_nodes[nodes]


def player_records(seats: Sequence[Seat]) -> Array:
    records = np.zeros(len(seats), layout.PLAYER)
    for record, (player, reaction, team) in zip(records, seats, strict=True):
        reach, theirs = player.reach, player.their_reach or player.reach
        fields = player.weights._asdict() | {
            "rarity": reach.rarity,
            "make_letters": reach.make_letters,
            "add": reach.add,
            "max_length": reach.max_length,
            "careful": player.careful,
            "misses": player.misses,
            "blank_cost": player.blank_cost,
            "ignores_blanks_above": player.ignores_blanks_above,
            "their_rarity": theirs.rarity,
            "their_add": theirs.add,
            "reaction": reaction,
            "team": team,
        }
        for name, field in fields.items():
            record[name] = field
    return records
