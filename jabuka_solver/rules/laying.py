"""Choosing how to lay a word that the search has found."""

from collections.abc import Sequence

from .beans import BeanSet
from .house import AFTER, BEFORE, INSIDE, HouseRules
from .notation import LaidWord, Pool
from .twists import AddedAndTwists, added_and_twists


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
        self._old: tuple[str, ...] = ()
        self._old_blanks: list[str] = []
        if source is not None and action == "take":
            self._old = source.lettered
            self._old_blanks = [source.faces[i] for i in source.blanks]
        self._tallies: tuple[list[int], list[int]] | None = None

    def lay(self, word: str, beans: int, blanks: int) -> LaidWord:
        """Lay a word in so many beans and own blanks: with the fewest twists, then the first."""
        layings = self._layings(word, beans, blanks)
        if len(layings) == 1:
            return layings[0]
        return min(layings, key=lambda laid: len(self.added_and_twists(laid)[1]))

    def every_laying(self, word: str, most_beans: int, blanks: int) -> list[LaidWord]:
        """Each way to lay a listed word with the same blanks, from the most beans down."""
        counts = range(most_beans, (len(word) - 1) // 2, -1)
        return [laid for beans in counts for laid in self._layings(word, beans, blanks)]

    def added_and_twists(self, laid: LaidWord) -> AddedAndTwists:
        return added_and_twists(laid, self.source, self.pool, self.bean_set)

    def _layings(self, word: str, beans: int, blanks: int) -> list[LaidWord]:
        layings = []
        for faces in [tuple(word)] if beans == len(word) else self.bean_set.ways(word):
            if len(faces) == beans and (laid := self._with_blanks(faces, blanks)) is not None:
                layings.append(laid)
        return layings

    def _with_blanks(self, faces: tuple[str, ...], own_blanks: int) -> LaidWord | None:
        """The faces with a place for each blank, or None if the beans cannot lay them."""
        source = self.source
        places, blanks = list(range(len(faces))), []
        if source is not None and self.action == "extend":
            kept = kept_places(source.faces, faces, self._rules.open_gaps())
            if kept is None:
                return None
            places = [i for i in places if i not in kept]
            blanks = [kept[i] for i in source.blanks]
        to_place = own_blanks + len(self._old_blanks)
        if not to_place and len(faces) == len("".join(faces)):
            return LaidWord(faces, blanks)  # The search has shown that the singles are there.

        in_pool, have = self._tally()
        kinds, left = self.bean_set.kinds_of(faces), have.copy()
        for i in places:
            left[kinds[i]] -= 1
        for kind in self.bean_set.kinds_of(self._old):
            if left[kind] > in_pool[kind]:  # An old bean would be left over.
                return None
        for _ in range(to_place):
            # A blank goes where a bean is short. One that is not needed replaces a pool bean.
            if (fewest := min(left)) < 0:
                short = left.index(fewest)
                options = [i for i in places if kinds[i] == short and len(faces[i]) == 1]
            else:
                singles = [i for i in places if len(faces[i]) == 1]
                options = [i for i in singles if left[kinds[i]] < in_pool[kinds[i]]]
            if not options:
                return None
            place = options[0] if len(options) == 1 else self._best_place(options, places, faces)
            places.remove(place)
            blanks.append(place)
            left[kinds[place]] += 1
        return LaidWord(faces, blanks) if min(left) >= 0 else None

    def _tally(self) -> tuple[list[int], list[int]]:
        """By kind, the pool's beans, and those together with the old ones."""
        if self._tallies is None:
            in_pool = self.bean_set.tally(self.pool.faces)
            have = in_pool.copy()
            for kind in self.bean_set.kinds_of(self._old):
                have[kind] += 1
            self._tallies = in_pool, have
        return self._tallies

    def _best_place(self, options: list[int], places: list[int], faces: tuple[str, ...]) -> int:
        """Where a blank saves most twists. Then where it keeps its letter, and then the last."""
        last = {faces[i]: i for i in options}
        if len(last) == 1:
            return options[-1]
        wanted = [faces[i] for i in places]
        gained: dict[str, int] = {}
        for face in last:
            if face not in gained:
                gained |= self._twists_gained(self.bean_set.faces_of(face), wanted)
        return last[min(last, key=lambda f: (gained[f], f not in self._old_blanks, -last[f]))]

    def _twists_gained(self, kind: tuple[str, ...], wanted: list[str]) -> dict[str, int]:
        """For each face of a kind, the change in twists if a blank stands for one that is wanted.

        A kind needs a twist for each face that no bean shows, or for each old bean whose face is
        not wanted, whichever is more.
        """
        unshown = unwanted = 0
        changes = []
        for face in kind:
            beyond_old = wanted.count(face) - self._old.count(face)
            lacking = beyond_old - self.pool.faces.count(face) if beyond_old > 0 else 0
            if lacking > 0:
                unshown += lacking
            elif beyond_old < 0:
                unwanted -= beyond_old
            changes.append((face, lacking > 0, beyond_old <= 0))
        before = max(unshown, unwanted)
        return {
            face: max(unshown - spared, unwanted + displaced) - before
            for face, spared, displaced in changes
        }
