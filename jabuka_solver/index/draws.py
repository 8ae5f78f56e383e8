"""A fixed sample of pools, so that a chance is the same on every run and in both searches.

The sample says only which places of a line of beans are drawn. So it serves every word that leaves
so many beans in the bag, whatever their kinds.
"""

import numpy as np
from numpy.typing import NDArray

_SEED = 0


def draw_pools(beans: int, pool: int, draws: int) -> NDArray[np.uint8]:
    """For each bean, a bit for each draw that has it. A draw has `pool` beans, or all of them.

    Each bean in turn is drawn with the chance `wanted / left`, which is Knuth's Algorithm S.
    """
    # NumPy promises that a bit generator's stream never changes, but not so for its `Generator`.
    source = np.random.PCG64(_SEED)
    wanted = np.full(draws, min(pool, beans), np.uint32)
    bits = np.empty((beans, draws // 8), np.uint8)
    for bean in range(beans):
        left = beans - bean
        rolls = source.random_raw(draws // 2).astype("<u8", copy=False).view("<u4") >> 1
        rolls //= -(-(2**31) // left)  # Each is now below `left`.
        drawn = rolls < wanted
        wanted -= drawn
        bits[bean] = np.packbits(drawn, bitorder="little")
    return bits
