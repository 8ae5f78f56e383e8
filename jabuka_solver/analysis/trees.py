"""A readable choice from a word's graph: a tree of its commonest words."""

from collections.abc import Iterator
from typing import NamedTuple

import networkx as nx

from ..rules.notation import LaidWord
from .layers import WordsByLayer, count
from .neighbourhood import Neighbourhood, explore, require_room
from .word_graph import Edge, WordGraph

_WIDE = 100  # words at one depth


class Branch(NamedTuple):
    """A child that the tree could take. They sort with the most wanted first."""

    repeats_a_word: bool  # A second way to lay a word tells less than a new word does.
    rarity: int
    place: int  # among its parent's children
    child_name: str
    parent_name: str
    child: int
    parent: int
    edge: Edge


def explore_for_tree(
    words: WordGraph, root: LaidWord, depth: int, reverse: bool, shown: int | None
) -> Neighbourhood:
    """If only so many words will be `shown`, a wide level grows only from those that may be.

    The graph is then marked "partial".
    """
    if shown is None:
        return explore(words, root, depth, reverse)
    around = Neighbourhood(words, root, reverse)
    frontier = around.levels[0]
    while frontier and len(around.levels) <= depth:
        if len(frontier) > _WIDE:
            in_tree = commonest_words(around, shown)
            frontier = [row for row in frontier if row in in_tree]
            around.attributes["partial"] = True
        frontier = around.grow(frontier, count_edges=False)
    return around


def commonest_words(around: Neighbourhood, most: int) -> set[int]:
    """The root, and the other words of `commonest_tree`."""
    return {around.root, *(branch.child for branch in _commonest_branches(around, most))}


def commonest_tree(around: Neighbourhood, most: int, volunteering: bool = False) -> nx.DiGraph:
    """A tree from the root outwards, with at most `most` other words, the commonest ones.

    With `volunteering`, it has only words that a hint may bring up.
    """
    tree = nx.DiGraph(**around.attributes)
    tree.add_node(around.attributes["root"], **around.about(around.root))
    for branch in _commonest_branches(around, most, volunteering):
        tree.add_node(branch.child_name, **around.about(branch.child))
        tree.add_edge(branch.parent_name, branch.child_name, **branch.edge._asdict())
    return tree


def _commonest_branches(
    around: Neighbourhood, most: int, volunteering: bool = False
) -> Iterator[Branch]:
    parents, room, deeper = [around.root], most, len(around) - 1
    for depth, level in enumerate(around.levels[1:], 1):
        # Each level gets an equal share of the room, or more if the deeper ones need less.
        deeper -= len(level)
        share = max(-(-room // (len(around.levels) - depth)), room - deeper)
        taken = _best_into(around, parents, around.layers.choose(level), share)
        if volunteering:
            volunteers = around.words.engine.volunteers
            taken = [branch for branch in taken if volunteers(around.laid(branch.child).word)]
        yield from taken
        parents, room = [branch.child for branch in taken], room - len(taken)


def _best_into(
    around: Neighbourhood, parents: list[int], level: WordsByLayer, most: int
) -> list[Branch]:
    """The most wanted branches from some words into the next level, each to another child."""
    parents = [parent for parent in parents if parent in around.grown]

    def children(parent: int) -> WordsByLayer:
        return around.layers.next_to(around.laid(parent).faces, level)

    to_weigh = 0
    for parent in parents:
        to_weigh += min(most, count(children(parent)))
        require_room(0, to_weigh)
    best: dict[int, Branch] = {}
    for parent in parents:
        for branch in _branches(around, parent, around.layers.rows(children(parent)), most):
            best[branch.child] = min(branch, best.get(branch.child, branch))
    return sorted(best.values())[:most]


def _branches(
    around: Neighbourhood, parent: int, children: list[int], most: int
) -> Iterator[Branch]:
    """A parent's branches, until they spell `most` words. No later one would be taken."""
    rarity_of, cuts = around.words.rarity, around.words.engine.index.cuts
    alike: dict[tuple[int, int], list[int]] = {}
    for child in children:
        alike.setdefault((rarity_of(child), cuts(child).bit_count()), []).append(child)

    def plainest_first() -> Iterator[tuple[int, str, int, Edge]]:
        for (rarity, _), rows in sorted(alike.items()):
            edges = [
                ("whole" not in edge.how, "twist" in edge.how, str(around.laid(row)), row, edge)
                for row in rows
                if (edge := around.edge(parent, row))
            ]
            yield from ((rarity, name, row, edge) for _, _, name, row, edge in sorted(edges))

    parent_name, words = str(around.laid(parent)), set()
    for place, (rarity, name, child, edge) in enumerate(plainest_first()):
        word = around.laid(child).word
        yield Branch(word in words, rarity, place, name, parent_name, child, parent, edge)
        words.add(word)
        if len(words) >= most:
            return
