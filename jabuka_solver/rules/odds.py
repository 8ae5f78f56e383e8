"""Exact chances of a spill and of a flip. All of them rest on the bean set's counts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from math import ceil, comb

from .beans import BeanSet
from .position import Position


def make_chance(word: str, bean_set: BeanSet) -> float:
    """That a spill shows the beans to lay a word in some way, without blanks."""
    return chance_of_any(bean_set.ways(word), bean_set)


def chance_of_any(ways: Iterable[Sequence[str]], bean_set: BeanSet) -> float:
    """That a spill shows the beans for all the faces of at least one of these ways."""
    needs = [bean_set.tally(faces) for faces in ways]
    # The kinds are spilled one by one. A set of ways has a bit for each that is still open, and
    # `spills` counts in how many equally likely ways the beans so far leave just that set.
    spills, for_every_way, beans = {~(-1 << len(needs)): 1}, 1, 0
    for in_bag, wanted in zip(bean_set.bag, zip(*needs, strict=True), strict=True):
        if not any(wanted):
            continue
        beans += in_bag
        if min(wanted) == max(wanted):
            for_every_way *= _at_least(wanted[0], in_bag)
        else:
            spills = _after_kind(spills, wanted, in_bag)
    return for_every_way * sum(spills.values()) / (1 << beans)


def _after_kind(spills: dict[int, int], wanted: Sequence[int], in_bag: int) -> dict[int, int]:
    """Spill one more kind, of which each way wants so many."""
    after: dict[int, int] = defaultdict(int)
    for shown, too_many in pairwise([*sorted(set(wanted)), max(*wanted, in_bag) + 1]):
        served = sum(1 << way for way, count in enumerate(wanted) if count <= shown)
        if landings := _at_least(shown, in_bag) - _at_least(too_many, in_bag):
            for ways, count in spills.items():
                if ways & served:
                    after[ways & served] += count * landings
    return after


@cache
def _at_least(face_up: int, beans: int) -> int:
    """In how many ways so many beans can land with at least so many face up."""
    return (1 << beans) - sum(comb(beans, fewer) for fewer in range(face_up))


def flip_size(position: Position) -> int:
    """Each side turns up two beans. If too few are left for that, all are turned up."""
    return min(2 * len(position.names), position.face_down)


def flip_chance(face: str, position: Position, bean_set: BeanSet) -> float:
    """That the next flip turns up at least one bean with this face.

    Any bean of the bag that the table does not show is as likely as another to be face down.
    """
    shown = bean_set.tally(position.lettered)
    unseen = [max(0, count - seen) for count, seen in zip(bean_set.bag, shown, strict=True)]
    if sum(bean_set.bag) and (lacking := position.face_down - sum(unseen)) > 0:
        # The bag cannot hold this table, so imagine more bags, as advice does.
        bags = ceil(lacking / sum(bean_set.bag))
        unseen = [left + bags * count for left, count in zip(unseen, bean_set.bag, strict=True)]
    turned = min(flip_size(position), sum(unseen))
    flips = comb(sum(unseen), turned)
    return (flips - comb(sum(unseen) - unseen[bean_set.kind(face)], turned)) / flips
