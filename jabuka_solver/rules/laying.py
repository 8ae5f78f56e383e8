"""Choosing how to lay a word that the search has found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from .beans import BeanSet
from .house import AFTER, BEFORE, INSIDE, HouseRules
from .notation import LaidWord, Pool
from .twists import Twist, added_and_twists

_NOTHING = LaidWord(())


class Laying(NamedTuple):
    """One way to lay a word, and what the player does to get there."""

    laid: LaidWord
    added: tuple[str, ...]
    twists: tuple[Twist, ...]


def kept_places(old: Sequence[str], new: Sequence[str], gaps: int) -> list[int] | None:
    """Where the old faces stand in an extension, side by side if they can.

    It is None unless they keep their order, with every added bean in one of the open `gaps`.
    """
    rest = iter(new)
    for face in old:
        if face not in rest:
            return None
    added = len(new) - len(old)
    for start in range(0 if gaps & AFTER else added, (added if gaps & BEFORE else 0) + 1):
        if new[start] == old[0] and tuple(new[start : start + len(old)]) == tuple(old):
            return list(range(start, start + len(old)))
    if not gaps & INSIDE:
        return None
    places: list[int] = []
    for face in old:
        places.append(new.index(face, places[-1] + 1 if places else 0))
    if not gaps & AFTER:
        if new[-1] != old[-1]:
            return None
        places[-1] = len(new) - 1
    return places if gaps & BEFORE or places[0] == 0 else None


class BeansAtHand:
    """The pool and the old word, if any, from which the plays of one action are laid."""

    def __init__(
        self, action: str, source: LaidWord | None, pool: Pool, bean_set: BeanSet, rules: HouseRules
    ) -> None:
        self.action, self.source, self.pool = action, source, pool
        self.bean_set, self._rules = bean_set, rules
        # A take frees the old beans. An extension leaves them where they are.
        freed = source if source and action == "take" else _NOTHING
        self._old = freed.lettered
        self._old_blanks = [freed.faces[i] for i in freed.blanks]
        self._showing = self._old + pool.faces

    @cached_property
    def _tallies(self) -> tuple[list[int], list[int]]:
        """By kind, the old beans, and those together with the pool."""
        return self.bean_set.tally(self._old), self.bean_set.tally(self._showing)

    @cached_property
    def _shown(self) -> Counter[str]:
        return Counter(self._showing)

    def lay(self, word: str, beans: int, blanks: int) -> Laying:
        """Lay a word in so many beans and own blanks: with the fewest twists, then the first."""
        return min(self._layings(word, beans, blanks), key=lambda laying: len(laying.twists))

    def every_laying(self, word: str, most_beans: int, blanks: int) -> list[Laying]:
        """Each way to lay a listed word with the same blanks, from the most beans down."""
        counts = range(most_beans, (len(word) - 1) // 2, -1)
        return [laying for beans in counts for laying in self._layings(word, beans, blanks)]

    def _layings(self, word: str, beans: int, blanks: int) -> Iterator[Laying]:
        ways = [tuple(word)] if beans == len(word) else self.bean_set.ways(word)
        for faces in ways:
            laid = self._with_blanks(faces, blanks) if len(faces) == beans else None
            if laid is not None:
                yield Laying(laid, *added_and_twists(laid, self.source, self.pool, self.bean_set))

    def _with_blanks(self, faces: tuple[str, ...], own_blanks: int) -> LaidWord | None:
        """The faces with a place for each blank, or None if the beans cannot lay them."""
        source = self.source
        places, blanks = list(range(len(faces))), []
        if source and self.action == "extend":
            kept = kept_places(source.faces, faces, self._rules.open_gaps())
            if kept is None:
                return None
            places = [i for i in places if i not in kept]
            blanks = [kept[i] for i in source.blanks]
        to_place = own_blanks + len(self._old_blanks)
        if not to_place and len(faces) == len("".join(faces)):
            return LaidWord(faces, blanks)  # The search has shown that the singles are there.

        need = self.bean_set.tally(map(faces.__getitem__, places))
        old, have = self._tallies
        if not all(map(int.__le__, old, need)):
            return None
        kind = list(map(self.bean_set.kind, faces)) if to_place else []
        singles = [i for i in places if len(faces[i]) == 1]
        for _ in range(to_place):
            # A blank goes where a bean is short. One that is not needed replaces a pool bean.
            options = [i for i in singles if need[kind[i]] > have[kind[i]]]
            if not options:
                options = [i for i in singles if need[kind[i]] > old[kind[i]]]
            if not options:
                return None
            place = self._best_place(options, places, faces)
            places.remove(place)
            singles.remove(place)
            blanks.append(place)
            need[kind[place]] -= 1
        return LaidWord(faces, blanks) if all(map(int.__le__, need, have)) else None

    def _best_place(self, options: list[int], places: list[int], faces: tuple[str, ...]) -> int:
        """Where a blank saves most twists. Then where it keeps its letter, and then the last."""
        last = {faces[i]: i for i in options}
        if len(last) == 1:
            return options[-1]
        wanted = [faces[i] for i in places]

        def order(face: str) -> tuple[int, bool, int]:
            return self._twists_gained(face, wanted), face not in self._old_blanks, -last[face]

        return last[min(last, key=order)]

    def _twists_gained(self, face: str, wanted: list[str]) -> int:
        """The change in twists if a blank stands for one of the wanted faces.

        A kind needs a twist for each face that no bean shows, or for each old bean whose face is
        not wanted, whichever is more.
        """
        unshown = unwanted = 0
        for other in self.bean_set.faces_of(face):
            count = wanted.count(other)
            unshown += max(0, count - self._shown[other])
            unwanted += max(0, self._old.count(other) - count)
        before = max(unshown, unwanted)
        count = wanted.count(face)
        if count > self._shown[face]:
            unshown -= 1
        if count <= self._old.count(face):
            unwanted += 1
        return max(unshown, unwanted) - before
