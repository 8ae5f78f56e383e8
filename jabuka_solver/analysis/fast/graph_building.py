"""Filling the arrays of the whole word graph from an index. graph_layout.py describes them."""

from typing import NamedTuple

import numpy as np

from ... import limits
from ...errors import LimitError
from ...hints.engine import Engine
from ...index.format import LENGTHS, Index
from ...index.node_building import faces_of_rows, kind_by_face, words_and_cuts
from ...lexicon.lexicon import VOCAB_BITS
from ...rules.house import HouseRules
from .graph_layout import BARRED, BRANCH, EXTEND, NODE, NONE, TAKE, VISIT, Array, Graph

# The arrays, and the work on them, take about so many bytes for each laid word and for each bean.
_BYTES_FOR_A_WORD, _BYTES_FOR_A_BEAN = 130, 22


class Built(NamedTuple):
    graph: Graph
    rows: Array  # by node
    sizes: Array  # by family: its number of words


def build_graph(engine: Engine) -> Built:
    """The graph of the words that the judge counts."""
    index, lexicon, kind_of = engine.index, engine.lexicon, kind_by_face(engine.bean_set)
    rows, beans = _rows_and_beans(engine)
    faces, kinds, first_face = _faces_and_kinds(index, rows, beans, kind_of)
    # A node's last kind is its greatest, and the greatest of all is that of no bean.
    can_be_laid = kinds[first_face + beans - 1] != engine.bean_set.no_kind
    rows, beans, first_face = rows[can_be_laid], beans[can_be_laid], first_face[can_be_laid]

    nodes, words = np.zeros(len(rows), NODE), words_and_cuts(index, rows)[0].astype(np.int32)
    nodes["beans"], nodes["first_face"] = beans, first_face
    branches = _grow_trie(nodes, kinds, len(engine.bean_set.bag))
    first_id, first_byte = np.array(lexicon.first_id), np.array(lexicon.first_byte)
    nodes["letters"] = letters = np.searchsorted(first_id, words, "right") - 1
    nodes["first_letter"] = first_byte[letters] + (words - first_id[letters]) * (letters + 1)

    # The words of a family have one length, so their ids are in alphabetical order.
    rarity = np.frombuffer(lexicon.tags, np.uint8)[words] & VOCAB_BITS
    members = np.lexsort((words, rarity, nodes["family"])).astype(np.int32)
    family, word = nodes["family"][members], words[members]
    begins_family = np.diff(family, prepend=NONE) != 0
    sizes = np.bincount(family[begins_family | (np.diff(word, prepend=NONE) != 0)])
    text = np.frombuffer(lexicon.text, np.uint8)
    text.flags.writeable = False
    graph = Graph(
        nodes=nodes,
        faces=faces,
        kinds=kinds,
        kind_by_face=kind_of,
        text=text,
        members=members,
        first_member=np.append(np.flatnonzero(begins_family), len(nodes)).astype(np.int32),
        branches=branches,
        barred=_barred(engine.rules),
        gaps=engine.rules.open_gaps(),
        # At each depth, a walk leaves at most one branch waiting for each bean.
        to_visit=np.zeros(limits.WORD_LETTERS**2, VISIT),
        found=np.zeros(len(sizes), np.int32),
    )
    return Built(graph, rows, sizes)


def _barred(rules: HouseRules) -> Array:
    affixes = [(TAKE | EXTEND, "", "")]  # the same word
    affixes += [(TAKE, *affix) for affix in rules.barred_affixes("take")]
    affixes += [(EXTEND, *affix) for affix in rules.barred_affixes("extend")]
    barred = np.zeros(len(affixes), BARRED)
    for row, (plays, prefix, suffix) in zip(barred, affixes, strict=True):
        row["plays"], row["prefix"], row["suffix"] = plays, len(prefix), len(suffix)
        row["letters"][: len(prefix + suffix)] = list((prefix + suffix).encode("ascii"))
    return barred


def _rows_and_beans(engine: Engine) -> tuple[Array, Array]:
    """The rows of the words that count, in rising order, and how many beans each has."""
    index, tags = engine.index, engine.vocabulary(engine.judge_vocab).tags
    counts = np.isin(np.frombuffer(engine.lexicon.tags, np.uint8), list(tags))
    all_rows, all_beans, size = [np.zeros(0, np.uint32)], [np.zeros(0, np.uint8)], 0
    for group, doubles in enumerate(index.groups):
        span = index.rows(group, engine.rules.min_length, LENGTHS)
        rows = np.arange(span.start, span.stop, dtype=np.uint32)
        words, _ = words_and_cuts(index, rows)
        rows, words = rows[counts[words]], words[counts[words]]
        beans = np.searchsorted(engine.lexicon.first_id, words, "right") - 1 - len(doubles)
        all_rows.append(rows)
        all_beans.append(beans.astype(np.uint8))
        size += _BYTES_FOR_A_WORD * len(rows) + _BYTES_FOR_A_BEAN * int(beans.sum())
        if size > limits.GRAPH_BYTES:
            raise LimitError(
                "the graph of this whole list is past the limit of "
                f"{limits.GRAPH_BYTES // 2**20} MB. "
                "Use a smaller list, ask for the graph of one word, or try --engine plain."
            )
    return np.concatenate(all_rows), np.concatenate(all_beans)


def _faces_and_kinds(
    index: Index, rows: Array, beans: Array, kind_of: Array
) -> tuple[Array, Array, Array]:
    """All the faces, all the kinds, and where those of each row begin."""
    faces, kinds = np.zeros((2, beans.sum(dtype=np.int64)), np.int16)
    first_face, start = np.zeros(len(rows), np.int32), 0
    for count in np.flatnonzero(np.bincount(beans)).tolist():
        alike = np.flatnonzero(beans == count)
        their_faces = faces_of_rows(index, rows[alike], count)
        stop = start + their_faces.size
        faces[start:stop] = their_faces.ravel()
        kinds[start:stop] = np.sort(kind_of[their_faces], axis=1).ravel()
        first_face[alike] = np.arange(start, stop, count)
        start = stop
    return faces, kinds, first_face


def _grow_trie(nodes: Array, kinds: Array, kind_count: int) -> Array:
    """Its branches, a level at a time. It also gives each node its family."""
    at = np.zeros(len(nodes), np.int32)  # the branch that each node has reached
    going, level = np.arange(len(nodes), dtype=np.int32), range(1)
    branch_kinds, first_children = [np.zeros(1, np.int16)], list[Array]()
    while level:
        going = going[nodes["beans"][going] > len(first_children)]
        next_kind = kinds[nodes["first_face"][going] + len(first_children)]
        ways, way = np.unique(at[going] * np.int64(kind_count) + next_kind, return_inverse=True)
        at[going] = level.stop + way
        earlier = np.searchsorted(ways, np.arange(level.start, level.stop) * kind_count)
        first_children.append((level.stop + earlier).astype(np.int32))
        branch_kinds.append((ways % kind_count).astype(np.int16))
        level = range(level.stop, level.stop + len(ways))
    branches = np.full(level.stop + 1, NONE, BRANCH)
    np.concatenate(branch_kinds, out=branches["kind"][:-1])
    np.concatenate(first_children, out=branches["first_child"][:-1])
    branches["first_child"][-1] = level.stop
    # Families are numbered in the order of their first nodes.
    ends, first_node = np.unique(at, return_index=True)
    branches["family"][ends[np.argsort(first_node)]] = np.arange(len(ends))
    nodes["family"] = branches["family"][at]
    return branches
