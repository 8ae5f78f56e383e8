"""All the chance in a game: the spill, the face-down beans, and the rounds of a tie-break.

A stored game holds only its seed and its moves, so the deal for a seed may never change.
Of Python's random methods only `random()` is promised never to change, so no other is used.
"""

import random
from collections.abc import Sequence
from functools import lru_cache
from math import floor
from typing import NamedTuple

from ..errors import OptionError
from ..rules.beans import BeanSet
from ..rules.position import Position

_TIE_BEANS = 10
_MOST_ROUNDS = 100  # With a list or a set that can make no word, a tie-break would never end.


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    return tuple(side for side, score in enumerate(scores) if score == max(scores))


class TieBreak(NamedTuple):
    """A tie-break so far. With one side, it is won already."""

    sides: tuple[int, ...]  # that are still level
    round_winners: tuple[int | None, ...] = ()
    given: tuple[tuple[int, int], ...] = ()  # in this round: a side, and its word's letters

    @property
    def winners(self) -> tuple[int, ...]:
        """There are none while it goes on."""
        return self.sides if len(self.sides) == 1 or len(self.round_winners) == _MOST_ROUNDS else ()

    def after(self, side: int, word: str) -> "TieBreak":
        letters = dict(self.given) | {side: len(word)}
        if len(letters) < len(self.sides):
            return self._replace(given=tuple(letters.items()))
        longest = self._best([letters[side] for side in self.sides])
        rounds = (*self.round_winners, longest[0] if len(longest) == 1 else None)
        if len(rounds) == 1:
            return TieBreak(longest, rounds)
        if len(rounds) == 2:  # It is the best of three, so the third may still level it.
            return TieBreak(self.sides, rounds)
        return TieBreak(self._best([rounds.count(side) for side in self.sides]), rounds)

    def _best(self, scores: list[int]) -> tuple[int, ...]:
        return tuple(self.sides[place] for place in leaders(scores))


class Deal:
    """Play uses none of it up, so a game that goes back meets the same beans again."""

    def __init__(self, bean_set: BeanSet, seed: int) -> None:
        self.face_down: list[str] = []  # at the start, in the order in which they are turned up
        self._bean_set, self._random = bean_set, random.Random(seed)
        self._mixed_for_rounds: list[list[str]] = []

    def spill(self, names: tuple[str, ...], blanks: tuple[int, ...]) -> Position:
        """Spill the whole bag. The blanks in hand change nothing about how it falls."""
        pool, roll = [], self._random.random
        for face in self._mixed(_whole_bag(self._bean_set)):
            if roll() < 0.5:
                pool.append(face)
            else:
                self.face_down.append(face)
        return Position(names, tuple(pool), (), blanks, len(self.face_down))

    def fill_in(self, position: Position) -> None:
        """Draw a position's face-down beans from those of the bag that it does not show."""
        bean_set = self._bean_set
        shown = bean_set.tally(position.lettered)
        left = [in_bag - seen for in_bag, seen in zip(bean_set.bag, shown, strict=True)]
        unseen = self._mixed(_beans(bean_set, left))
        if position.face_down > len(unseen):
            raise OptionError(
                f"the position has {position.face_down} beans face down, but the bag has only "
                f"{len(unseen)} more. Lower face_down, or correct the bean set."
            )
        self.face_down = unseen[: position.face_down]

    def next_flip(self, position: Position) -> tuple[str, ...]:
        """Two beans for each side, or all that are left."""
        left = self.face_down[len(self.face_down) - position.face_down :]
        return tuple(left[: 2 * len(position.names)])

    def tie_beans(self, tie_break: TieBreak) -> dict[int, tuple[str, ...]]:
        """The beans of each side that owes a word. All lettered beans are mixed for each round."""
        sides, done = tie_break.sides, len(tie_break.round_winners)
        while len(self._mixed_for_rounds) <= done:
            self._mixed_for_rounds.append(self._mixed(_whole_bag(self._bean_set)))
        beans, given = self._mixed_for_rounds[done], dict(tie_break.given)
        each = min(_TIE_BEANS, len(beans) // len(sides))
        return {
            side: tuple(beans[place * each : (place + 1) * each])
            for place, side in enumerate(sides)
            if side not in given
        }

    def _mixed(self, beans: Sequence[tuple[str, ...]]) -> list[str]:
        """The beans, each on some face, in a random order."""
        roll = self._random.random
        shown = [faces[floor(roll() * len(faces))] for faces in beans]
        return sorted(shown, key=lambda _: roll())


def _beans(bean_set: BeanSet, counts: Sequence[int]) -> list[tuple[str, ...]]:
    """So many beans of each kind, each as its faces."""
    return [kind.faces for number, kind in enumerate(bean_set.kinds) for _ in range(counts[number])]


@lru_cache(8)
def _whole_bag(bean_set: BeanSet) -> Sequence[tuple[str, ...]]:
    return _beans(bean_set, bean_set.bag)
