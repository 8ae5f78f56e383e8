"""Seeded pools and laid words. The bag's counts are an estimate."""

import random
from collections.abc import Sequence

from jabuka_solver.rules.bean_files import load_bean_set

SIZES = [(beans, blanks) for beans in (5, 7, 15, 25, 50) for blanks in (0, 2)]


def draw(beans: int, blanks: int, count: int = 20, doubles: bool = True) -> list[str]:
    rng = random.Random(beans)
    kinds = [kind for kind in load_bean_set().kinds if doubles or not kind.double]
    bag = [kind for kind in kinds for _ in range(kind.in_bag)]
    return [
        " ".join([rng.choice(kind.faces) for kind in rng.sample(bag, beans)] + ["?"] * blanks)
        for _ in range(count)
    ]


def laid_words(words: Sequence[str], count: int) -> list[str]:
    """Words of three to six letters, as a table holds."""
    return random.Random(count).sample([word for word in words if len(word) <= 6], count)


def enlarged(words: Sequence[str], times: int) -> list[str]:
    """The words, and made-up ones of the same lengths and letters, `times` as many in all."""
    rng, grown = random.Random(times), set(words)
    letters = "".join(rng.sample(words, min(len(words), 5000)))
    while len(grown) < times * len(words):
        word = rng.choice(words)
        at = rng.randrange(len(word))
        grown.add(word[:at] + rng.choice(letters) + word[at + 1 :])
    return sorted(grown)
