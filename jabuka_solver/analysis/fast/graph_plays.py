"""Parts of the graph's kernels: which families lead to a word, and by what play."""

from typing import Any

from numba import int64, uint64

from ...index.fast.compiler import inline, part
from ...index.fast.extensions import kept_places
from ...rules.house import EVERY_GAP
from .graph_layout import ADD, EXTEND, NONE, REARRANGE, TAKE, TWIST, WHOLE, Array, Graph


@inline
def members_of(graph: Graph, family: int) -> slice:
    """Where they are in `members`. Without reference counts, a part cannot give an array."""
    return slice(graph.first_member[family], graph.first_member[family + 1])


@inline
def beans_of(node: Any) -> slice:
    """Where they are in `faces` and in `kinds`."""
    return slice(node.first_face, node.first_face + node.beans)


@part
def families_before(graph: Graph, family: int, fewest: int, most: int) -> int:
    """List in `found` the families that this one adds so many beans to. Gives the count."""
    head = graph.nodes[graph.members[graph.first_member[family]]]
    kinds = graph.kinds[beans_of(head)]
    branches, to_visit = graph.branches, graph.to_visit
    to_visit[0].branch = to_visit[0].passed = to_visit[0].skipped = 0
    waiting, count = 1, 0
    while waiting:
        waiting -= 1
        visit = to_visit[waiting]
        branch, passed, skipped = int64(visit.branch), int64(visit.passed), int64(visit.skipped)
        if branches[branch].family != NONE and fewest <= skipped + len(kinds) - passed <= most:
            graph.found[count] = branches[branch].family
            count += 1
        # The children and the beans are both in order, so one pass matches them.
        child, stop = int64(branches[branch].first_child), branches[branch + 1].first_child
        while child < stop and passed < len(kinds) and skipped <= most:
            if branches[child].kind < kinds[passed]:
                child += 1
                continue
            if branches[child].kind == kinds[passed]:
                visit = to_visit[waiting]
                visit.branch, visit.passed, visit.skipped = child, passed + 1, skipped
                waiting += 1
                child += 1
            passed += 1
            skipped += 1
    return count


@inline
def _same(first: Array, second: Array) -> bool:
    """Whether the second begins with the first."""
    for at in range(len(first)):  # noqa: SIM110  # numba has no generators here.
        if first[at] != second[at]:
            return False
    return True


@inline
def _barred_plays(graph: Graph, old: Any, new: Any) -> int:
    """The bits of the plays that may not turn one node's spelling into another's."""
    plays = 0
    for row in range(len(graph.barred)):
        bar = graph.barred[row]
        if new.letters == bar.prefix + old.letters + bar.suffix:
            spelling = graph.text[new.first_letter :]
            old_spelling = graph.text[old.first_letter : old.first_letter + old.letters]
            suffix = bar.letters[bar.prefix : bar.prefix + bar.suffix]
            if (
                _same(suffix, spelling[bar.prefix + old.letters :])
                and _same(old_spelling, spelling[bar.prefix :])
                and _same(bar.letters[: bar.prefix], spelling)
            ):
                plays |= bar.plays
    return plays


@inline
def may_take(graph: Graph, old: Any, new: Any) -> bool:
    """`WordGraph.may_take`, for two nodes."""
    return not _barred_plays(graph, old, new) & TAKE


@inline
def _alike(graph: Graph, first: int, second: int, by_kind: bool) -> bool:
    if by_kind:
        return bool(graph.kind_by_face[first] == graph.kind_by_face[second])
    return first == second


@inline
def _pair_off(graph: Graph, old: Array, new: Array, left: int, added: int, by_kind: bool) -> Any:
    """Pair each old bean that is `left` with the first like it that is still `added`.

    Both have a bit for each place. Gives what remains of them.
    """
    for bean in range(len(old)):
        if left >> bean & 1:
            like = 0  # Looking at every place is quicker than guessing where to stop.
            for place in range(uint64(len(new))):
                like |= int64(_alike(graph, old[bean], new[place], by_kind)) << int64(place)
            like &= added
            left ^= (like != 0) << bean
            added ^= like & -like
    return left, added


@inline
def _every_place(faces: Array) -> int:
    return (1 << (len(faces) - 1) << 1) - 1  # One shift by 64 would be undefined.


@inline
def _in_order(graph: Graph, old: Array, new: Array, by_kind: bool) -> bool:
    kept = 0
    for face in new:
        kept += kept < len(old) and _alike(graph, old[kept], face, by_kind)
    return kept == len(old)


@inline
def _stands_whole(old: Array, new: Array) -> bool:
    for start in range(len(new) - len(old) + 1):  # noqa: SIM110
        if _same(old, new[start:]):
            return True
    return False


@inline
def play_between(graph: Graph, old_node: Any, new_node: Any) -> tuple[int, int]:
    """`WordGraph.edge`: the bits of the play, and a bit for the place of each added bean.

    It is an edge only if it has TAKE or EXTEND.
    """
    old, new = graph.faces[beans_of(old_node)], graph.faces[beans_of(new_node)]
    twisted, added = _pair_off(graph, old, new, _every_place(old), _every_place(new), False)
    twist = twisted != 0
    if twist:
        _, added = _pair_off(graph, old, new, twisted, added, True)
    in_order = _in_order(graph, old, new, twist)
    whole = in_order and not twist and _stands_whole(old, new)
    extends = in_order and not twist
    extends = extends and (graph.gaps == EVERY_GAP or kept_places(old, new, graph.gaps) != 0)
    play = TWIST * twist | REARRANGE * (not in_order) | ADD * (added != 0) | WHOLE * whole
    play |= (TAKE | EXTEND * extends) & ~_barred_plays(graph, old_node, new_node)
    return play, added


@part
def best_play(graph: Graph, old_family: int, new_family: int) -> int:
    """TAKE if any word of a larger family takes any of a smaller, or else EXTEND or 0."""
    if len(graph.barred) == 1:  # Only the same word is barred.
        return TAKE
    best = 0
    for old in graph.members[members_of(graph, old_family)]:
        for new in graph.members[members_of(graph, new_family)]:
            if may_take(graph, graph.nodes[old], graph.nodes[new]):
                return TAKE
            best |= play_between(graph, graph.nodes[old], graph.nodes[new])[0] & EXTEND
    return best
