"""Seeded draws from the bag, whose counts are an estimate."""

import random

from jabuka_solver.rules.bean_files import load_bean_set

SIZES = [(beans, blanks) for beans in (5, 7, 15, 25, 50) for blanks in (0, 2)]


def draw(beans: int, blanks: int, count: int = 20) -> list[str]:
    rng = random.Random(beans)
    bag = [rng.choice(kind.faces) for kind in load_bean_set().kinds for _ in range(kind.in_bag)]
    return [" ".join(rng.sample(bag, beans) + ["?"] * blanks) for _ in range(count)]
