"""Plays that a real table allows although the referee would not.

The word may be one that the list lacks, or need a bean that nobody entered. The beans still have
to come from somewhere: the old word first, then the pool, and the rest from the face-down ones.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..rules.beans import BeanSet
from ..rules.house import HouseRules
from ..rules.judge import Call, Judge
from ..rules.notation import LaidWord
from ..rules.position import Position, TableWord


class Overruling(NamedTuple):
    """Where a word's beans come from, when no rule is in the way."""

    laid: LaidWord
    old: TableWord | None
    pool: tuple[str, ...]  # what stays there
    missing: tuple[str, ...]  # the beans that neither the old word nor the pool has
    left_over: tuple[str, ...]  # the old beans that go back to the pool

    @property
    def amiss(self) -> int:
        """How many letters are missing or left over, with any old blank that has no place."""
        spare_blanks = len(self.old.laid.blanks) - len(self.laid.blanks) if self.old else 0
        return len("".join(self.missing + self.left_over)) + max(0, spare_blanks)


def judge_of_beans(bean_set: BeanSet, vocab_of: Callable[[str], str] | None = None) -> Judge:
    """A judge that knows no word list and no house rule."""
    return Judge(bean_set, HouseRules(), why_unlisted=lambda _: None, vocab_of=vocab_of)


def overrule(
    position: Position, laid: LaidWord, old: TableWord | None, bean_set: BeanSet
) -> Overruling:
    wanted, left_over = _use(laid.lettered, old.laid.lettered if old else (), bean_set)
    missing, pool = _use(wanted, position.pool, bean_set)
    return Overruling(laid, old, pool, missing, left_over)


def _use(
    wanted: Iterable[str], at_hand: Iterable[str], bean_set: BeanSet
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What is still wanted, and what is still at hand. A bean is twisted only if it must be."""
    left, unshown, missing = list(at_hand), [], []
    for face in wanted:
        if face in left:
            left.remove(face)
        else:
            unshown.append(face)
    for face in unshown:
        if twisted := next((other for other in bean_set.faces_of(face) if other in left), None):
            left.remove(twisted)
        else:
            missing.append(face)
    return tuple(missing), tuple(left)


def nearest_overruling(
    position: Position, call: Call, old: TableWord | None, bean_set: BeanSet
) -> Overruling:
    """The way to lay a call, on that word or from the pool alone, with the fewest beans amiss."""
    return min(_each_way(position, call, old, bean_set), key=lambda each: each.amiss)


def amiss_if_split(position: Position, word: str, old: TableWord | None, bean_set: BeanSet) -> int:
    """`Overruling.amiss`, for a player who takes each double for two single beans."""
    wanted, left_over = _use(word, "".join(old.laid.lettered) if old else "", bean_set)
    missing, _ = _use(wanted, "".join(position.pool), bean_set)
    return len(left_over) + max(0, len(missing) - (len(old.laid.blanks) if old else 0))


def _each_way(
    position: Position, call: Call, old: TableWord | None, bean_set: BeanSet
) -> list[Overruling]:
    if call.spelled:
        return [overrule(position, call.spelled, old, bean_set)]
    overrulings = []
    for way in bean_set.ways(call.word):
        each = overrule(position, LaidWord(way), old, bean_set)
        if old and old.laid.blanks:
            # The old blanks stand for missing beans first, and then for beans of the pool.
            added, _ = _use(way, old.laid.lettered, bean_set)
            from_pool, _ = _use(added, each.missing, bean_set)
            letters = each.missing + from_pool
            places: list[int] = []
            for letter in [face for face in letters if len(face) == 1][: len(old.laid.blanks)]:
                free = (at for at, face in enumerate(way) if face == letter and at not in places)
                places.append(max(free))
            each = overrule(position, LaidWord(way, places), old, bean_set)
        overrulings.append(each)
    return overrulings
