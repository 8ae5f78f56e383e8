"""All the chance in a game: the spill, the face-down beans, and the draws of a tie-break.

A stored game holds only its seed and its moves, so the deal for a seed may never change.
Of Python's random methods only `random()` is promised never to change, so no other is used.
"""

import random
from collections.abc import Sequence

from ..errors import OptionError
from ..rules.beans import BeanSet
from ..rules.position import Position, share_blanks

TIE_BEANS = 10


class Deal:
    def __init__(self, bean_set: BeanSet, seed: int) -> None:
        self.face_down: list[str] = []  # in the order in which they will be turned up
        self._bean_set, self._random = bean_set, random.Random(seed)

    def spill(self, names: tuple[str, ...], teams: Sequence[int]) -> Position:
        """Spill the whole bag, and share out the blanks."""
        pool = []
        for face in self._mixed(self._bean_set.bag):
            if self._random.random() < 0.5:
                pool.append(face)
            else:
                self.face_down.append(face)
        blanks = share_blanks(teams, self._bean_set)
        return Position(names, tuple(pool), (), blanks, len(self.face_down))

    def fill_in(self, position: Position) -> None:
        """Draw a position's face-down beans from those of the bag that it does not show."""
        bean_set = self._bean_set
        laid = [face for word in position.words for face in word.laid.lettered]
        shown = bean_set.tally([*position.pool, *laid])
        unseen = self._mixed(
            [max(0, n - seen) for n, seen in zip(bean_set.bag, shown, strict=True)]
        )
        if position.face_down > len(unseen):
            raise OptionError(
                f"the position has {position.face_down} beans face down, but the bag has only "
                f"{len(unseen)} more. Lower face_down, or correct the bean set."
            )
        self.face_down = unseen[: position.face_down]

    def flip(self, count: int) -> tuple[str, ...]:
        """Turn up so many beans, or all that are left."""
        turned = tuple(self.face_down[:count])
        del self.face_down[:count]
        return turned

    def tie_beans(self, sides: Sequence[int]) -> dict[int, tuple[str, ...]]:
        """Mix every lettered bean again, and draw for each tied side."""
        beans = self._mixed(self._bean_set.bag)
        each = min(TIE_BEANS, len(beans) // len(sides))
        return {side: tuple(beans[i * each : (i + 1) * each]) for i, side in enumerate(sides)}

    def _mixed(self, counts: Sequence[int]) -> list[str]:
        """So many beans of each kind, each on some face, in a random order."""
        roll = self._random.random
        faces = [
            kind.faces[int(roll() * len(kind.faces))]
            for number, kind in enumerate(self._bean_set.kinds)
            for _ in range(counts[number])
        ]
        return sorted(faces, key=lambda _: roll())
