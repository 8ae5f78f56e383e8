"""Laying out the word graph for the kernel, with the standard library alone."""

from collections.abc import Callable, Sequence
from ctypes import addressof, c_double, c_int8, c_int16, c_int32, c_int64, pointer, sizeof
from functools import cache, lru_cache
from typing import Any

from ... import limits
from ...hints.difficulty import WORD_POINTS
from ...hints.engine import Engine, affixed_ids
from ...index.format import CELL, VECTOR
from ...index.nodes import EXPOSURE_AT, SECOND_LETTER, Nodes, face_number
from ...lexicon.lexicon import VOCABS
from ...rules.beans import BeanSet
from ...rules.position import limit_laid_words
from ..dice import roll
from . import layout
from .layout import KINDS_WITH_BITS, NONE, Array

# When either is full, the graph forgets its edges and finds them again as they are needed.
MOST_EDGES = 2**20  # 12 MB
SLOTS = 2**17

Faces = tuple[str, ...]


def room_for(item: Any, count: int) -> Array:
    """At least so many zeros. Each length is a class that is slow to make, so few are used."""
    return _array_class(item, count if count > 2**16 else 1 << count.bit_length())()


@cache
def _array_class(item: Any, count: int) -> Any:
    return item * count


def array_of(item: Any, values: Sequence[Any]) -> Array:
    array = room_for(item, len(values))
    array[: len(values)] = values
    return array


def _copy_of(item: Any, data: bytes | memoryview) -> Array:
    return (item * (len(data) // sizeof(item))).from_buffer_copy(data)


class GraphOfNodes:
    """`record` is for the kernel, which `run` calls with an address."""

    def __init__(self, engine: Engine, nodes: Nodes, run: Callable[[int], int]) -> None:
        self._nodes, self._lexicon, self._bean_set = nodes, engine.lexicon, engine.bean_set
        rules = engine.rules
        self._affixes = rules.barred_affixes("take") + rules.barred_affixes("extend")
        self._listed = nodes.first_node[-1]
        self._listed_faces = sum(beans * size for beans, size in enumerate(nodes.sizes))
        self._found: dict[Faces, int] = {}
        # In a refereed game, each choice brings most of the words and pasts of the last.
        self._spares: dict[Faces, int] = {}
        self._find_word = lru_cache(1024)(self._lexicon.find)
        self.record = self._empty_record()
        self.record.min_length, self.record.gaps = rules.min_length, rules.open_gaps()
        self.record.barred_takes = len(rules.barred_affixes("take"))
        look = layout.Look(graph=pointer(self.record))
        job = layout.Job(task=layout.READ_NODES, look=pointer(look), rows=pointer(self._rows()))
        run(addressof(job))
        self._bar_listed()

    def nodes_of(self, every: list[Faces]) -> list[int]:
        """A node for each laid word. One that the list lacks has a spare, until others need it."""
        spares = self._spares
        unknown = [faces for faces in every if faces not in self._found and faces not in spares]
        if len(spares) + len(unknown) > limits.LAID_WORDS:
            spares.clear()
        for faces in every:
            if faces in self._found or faces in spares:
                continue
            if (node := self._nodes.find(faces)) is not None:
                self._found[faces] = node
            else:
                limit_laid_words(len(spares) + 1)
                spares[faces] = self._fill_spare(len(spares), faces)
        return [spares[faces] if faces in spares else self._found[faces] for faces in every]

    def faces_of(self, node: int) -> Faces:
        """Of a listed node."""
        faces = tuple(self._nodes.index.faces(self._nodes.row[node]))
        self._found[faces] = node  # It will be asked for, once it lies on the table.
        return faces

    def word_id(self, word: str) -> int:
        word_id = self._find_word(word)
        return NONE if word_id is None else word_id

    def _fill_spare(self, spare: int, faces: Faces) -> int:
        graph, word, number = self.record, "".join(faces), self._listed + spare
        node = graph.nodes[number]
        node.word, node.first_face = (
            self.word_id(word),
            self._listed_faces + spare * limits.WORD_LETTERS,
        )
        node.beans, node.letters, node.rarity = len(faces), len(word), len(VOCABS)
        for at, face in enumerate(faces, node.first_face):
            graph.faces[at], graph.kinds[at] = face_number(face), self._bean_set.kind(face)
        for at, (prefix, suffix) in enumerate(self._affixes, number * len(self._affixes)):
            graph.barred[at] = self.word_id(prefix + word + suffix)
        return number

    def _bar_listed(self) -> None:
        if not self._affixes:
            return
        graph, columns = self.record, len(self._affixes)
        word_ids = [node.word for node in graph.nodes[: self._listed]]
        distinct = list(set(word_ids))
        words, barred = self._lexicon.words(distinct), graph.barred
        for column, affix in enumerate(self._affixes):
            barred_by_word = dict(
                zip(distinct, affixed_ids(self._lexicon, words, *affix), strict=True)
            )
            for node, word_id in enumerate(word_ids):
                barred[node * columns + column] = barred_by_word[word_id]

    def _empty_record(self) -> layout.Graph:
        nodes, bean_set = self._nodes, self._bean_set
        count, kinds = self._listed + limits.LAID_WORDS, len(bean_set.bag)
        faces = self._listed_faces + limits.LAID_WORDS * limits.WORD_LETTERS
        most_found = max(nodes.sizes) + 1
        return layout.Graph(
            nodes=room_for(layout.Node, count),
            layers=array_of(layout.Layer, [_layer(nodes, n) for n in range(len(nodes.sizes))]),
            planes=_copy_of(c_int64, bytes(nodes.sections["planes"]) + bytes(8 * VECTOR)),
            faces=room_for(c_int16, faces),
            kinds=room_for(c_int16, faces),
            barred=room_for(c_int32, count * len(self._affixes)),
            exposure_at=array_of(c_double, EXPOSURE_AT),
            word_points=array_of(c_int64, WORD_POINTS),
            bean_bits=array_of(c_int64, [_bit_of(bean_set, kind) for kind in range(kinds)]),
            # The lowest bits of a key are left for a number of beans.
            bean_keys=array_of(
                c_int64, [roll(1, k) << 32 | roll(2, k) & -128 for k in range(kinds)]
            ),
            slots=room_for(layout.Slot, SLOTS),
            edge_nodes=room_for(c_int32, MOST_EDGES + most_found),
            edge_bits=room_for(c_int64, MOST_EDGES + most_found + VECTOR),
            short=room_for(c_int64, (limits.BLANKS + 2) * VECTOR),
            plan=room_for(c_int64, kinds * (limits.BLANKS + 1) + limits.WORD_LETTERS),
            tally=room_for(c_int64, kinds),
            by_face=room_for(c_int64, SECOND_LETTER**2 - 1),
            found=room_for(c_int32, most_found),
            most_edges=MOST_EDGES,
            slot_count=SLOTS,
            first_double=bean_set.first_double,
            no_kind=bean_set.no_kind,
            most_beans=nodes.most_beans,
            barred_columns=len(self._affixes),
        )

    def _rows(self) -> layout.Rows:
        nodes, lexicon, index = self._nodes, self._lexicon, self._nodes.index
        thieves = [thief for thief in range(len(VOCABS)) if f"exposure {thief}" in nodes.sections]
        kind_by_face = [self._bean_set.no_kind] * SECOND_LETTER**2
        for face, kind in self._bean_set.kind_of.items():
            kind_by_face[face_number(face)] = kind
        return layout.Rows(
            row=_copy_of(c_int32, nodes.sections["row"]),
            levels=_copy_of(c_int8, b"".join(map(nodes.exposure, thieves))),
            row_word=_copy_of(c_int32, index.sections["row_word"]),
            row_cuts=_copy_of(c_int64, index.sections["row_cuts"]),
            text=_copy_of(c_int8, lexicon.text),
            tags=_copy_of(c_int8, lexicon.tags),
            familiarity=_copy_of(c_int8, lexicon.familiarity),
            first_id=array_of(c_int64, lexicon.first_id),
            first_byte=array_of(c_int64, lexicon.first_byte),
            kind_by_face=array_of(c_int16, kind_by_face),
            word_rows=index.word_rows,
            nodes=self._listed,
            thieves=len(thieves),
        )


def _layer(nodes: Nodes, beans: int) -> layout.Layer:
    first = nodes.first_node[beans]
    cells = (nodes.first_node[beans + 1] - first) // CELL
    first_plane = [nodes.first_cell[beans] + plane * cells for plane in nodes.first_plane[beans]]
    return layout.Layer(
        first_plane=array_of(c_int64, first_plane),
        first_node=first,
        end_node=first + nodes.sizes[beans],
        cells=cells,
    )


def _bit_of(bean_set: BeanSet, kind: int) -> int:
    if bean_set.first_double <= kind < bean_set.no_kind:
        return 1 << kind % KINDS_WITH_BITS
    return 1 << KINDS_WITH_BITS + 3 * (kind % KINDS_WITH_BITS)
