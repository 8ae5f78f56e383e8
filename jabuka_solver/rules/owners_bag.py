"""An owner's bag: the twists to confirm, the beans to count, and what a table shows of them."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ..errors import BeanSetError, counted
from .bean_files import bean_set_from_data, load_bean_set
from .beans import BeanSet, Kind
from .position import Position

NAME = "my bag"
IN_THE_BOX = 100  # lettered beans, by the rulebook
_MOST_ASTRAY = 5  # A table with more beans missing than these was not followed in full.


class UnsureTwist(NamedTuple):
    """A kind of the standard set that is two kinds on the legible part of the chart."""

    joined: Kind
    usual: Kind
    rare: Kind

    @property
    def question(self) -> str:
        return f"Does {self.usual} twist into {self.rare}?"


@cache
def unsure_twists() -> tuple[UnsureTwist, ...]:
    printed, twists = load_bean_set("printed"), []
    for joined in load_bean_set("standard").kinds:
        parts = sorted(set(printed.kinds_of(joined.faces)))
        if len(parts) > 1:
            twists.append(UnsureTwist(joined, *(printed.kinds[part] for part in parts)))
    return tuple(twists)


def twists_in(bean_set: BeanSet) -> dict[UnsureTwist, bool]:
    """Whether the set has each. One that has those letters on other beans has no answer."""
    kinds = _counts_by_faces(bean_set)
    return {
        twist: _faces(twist.joined) in kinds
        for twist in unsure_twists()
        if _faces(twist.joined) in kinds or {_faces(twist.usual), _faces(twist.rare)} <= set(kinds)
    }


def with_twists(bean_set: BeanSet, wanted: Mapping[UnsureTwist, bool]) -> BeanSet:
    """How a struck twist divides its beans is not known, so those counts are an estimate."""
    kinds, estimated = list(bean_set.kinds), bean_set.estimated
    for twist, has in twists_in(bean_set).items():
        if wanted.get(twist, has) == has:
            continue
        old = [kind for kind in kinds if _faces(kind) <= _faces(twist.joined)]
        beans, place = sum(kind.in_bag for kind in old), kinds.index(old[0])
        rare = min(beans, twist.rare.in_bag)
        apart = [twist.usual._replace(in_bag=beans - rare), twist.rare._replace(in_bag=rare)]
        kinds = [kind for kind in kinds if kind not in old]
        kinds[place:place] = apart if has else [Kind(twist.joined.faces, beans, old[0].source)]
        estimated |= has
    return BeanSet(bean_set.name, kinds, bean_set.blanks, estimated)


def with_kinds_of(bag: BeanSet, other: BeanSet) -> BeanSet | None:
    """A bag's counts on another set's kinds. None if they differ in more than unsure twists."""
    bag = with_twists(bag, twists_in(other))
    counts = _counts_by_faces(bag)
    if counts.keys() != _counts_by_faces(other).keys():
        return None
    sources = {_faces(kind): kind.source for kind in bag.kinds}
    kinds = (Kind(kind.faces, counts[_faces(kind)], sources[_faces(kind)]) for kind in other.kinds)
    return BeanSet(bag.name, kinds, bag.blanks, bag.estimated)


def as_counted(bean_set: BeanSet, counts: Sequence[int], blanks: int) -> BeanSet:
    """The set's kinds, in the numbers that an owner found."""
    if not any(counts):
        raise BeanSetError("the bag has no lettered bean. Count it again.")
    kinds = [
        {"faces": list(kind.faces), "count": count, "source": "counted"}
        for kind, count in zip(bean_set.kinds, counts, strict=False)
    ]
    return bean_set_from_data({"kinds": kinds, "blanks": blanks}, NAME)


def shown_whole(position: Position, its_beans: BeanSet, in_use: BeanSet) -> BeanSet | None:
    """The bag that lies on a table after its final flip. None if it cannot be a whole one.

    A game tells nothing of the unsure twists, so those stay as in the set in use.
    """
    if position.face_down:
        return None
    bean_set = in_use if with_kinds_of(its_beans, in_use) else its_beans
    shown = _shown(position, bean_set)
    astray = min(abs(sum(shown) - whole) for whole in (IN_THE_BOX, sum(its_beans.bag)))
    if astray > _MOST_ASTRAY or not any(shown):
        return None
    return as_counted(bean_set, shown, bean_set.blanks)


def beyond_the_bag(
    position: Position, bean_set: BeanSet, since: Position | None = None
) -> str | None:
    """The beans that the bag is shortest of, in words. With `since`, only those that have come."""
    before = _shown(since, bean_set) if since else [0] * bean_set.no_kind
    rows = zip(bean_set.kinds, _shown(position, bean_set), before, strict=True)
    over = [(kind, shown) for kind, shown, was in rows if shown > max(kind.in_bag, was)]
    if not over:
        return None
    kind, shown = max(over, key=lambda pair: pair[1] - pair[0].in_bag)
    bag = "We estimated" if bean_set.estimated else "Your bag has"
    return f"The table has {shown} of {kind}. {bag} {kind.in_bag or 'none'}."


def differences(new: BeanSet, old: BeanSet) -> list[str]:
    """Each is such as "2 of z (not 1)"."""
    had, has = twists_in(old), twists_in(new)
    twists_told = [
        f"{'a' if twists else 'no'} twist of {twist.usual} into {twist.rare}"
        for twist, twists in has.items()
        if had.get(twist, twists) != twists
    ]
    before, told = _counts_by_faces(with_twists(old, has)), []
    for kind in new.kinds:
        if (count := before.get(_faces(kind), 0)) != kind.in_bag:
            told.append(f"{kind.in_bag} of {kind} (not {count})")
    if new.blanks != old.blanks:
        told.append(f"{counted(new.blanks, 'blank')} (not {old.blanks})")
    return told + twists_told


def _shown(position: Position, bean_set: BeanSet) -> list[int]:
    return bean_set.tally(position.lettered)[: bean_set.no_kind]


def _faces(kind: Kind) -> frozenset[str]:
    return frozenset(kind.faces)


def _counts_by_faces(bean_set: BeanSet) -> dict[frozenset[str], int]:
    return {_faces(kind): kind.in_bag for kind in bean_set.kinds}
