"""Written by `python -m benchmarks.fit`. They rest on the estimated bean counts."""

from .chances import Stage
from .value import Weights

WEIGHTS = Weights(
    danger=0.1403,
    danger_face_down=0.1188,
    danger_pool=0.052,
    danger_blank=0.1393,
    exposed_bean=-0.032,
    blank_times=2.6013,
    blank_plus=0.1155,
    open_own=1.4291,
    open_taker=0.4312,
    open_bean=0.2445,
    open_unseen=0.492,
    robbed_worth=0.9042,
    robbed_bean=0.1857,
    bystander=0.4918,
    blank_late=2.4398,
    blank_early=9.4824,
    pool_bean=0.3309,
    playing=0.3844,
    hard=0.06,
    too_hard=0.22,
)
STAGES = (
    Stage(face_down=2, score=0.1622, worth=0.0322, blank=0.2094),
    Stage(face_down=6, score=0.0937, worth=0.0458, blank=0.3284),
    Stage(face_down=14, score=0.0538, worth=0.0577, blank=0.3455),
    Stage(face_down=26, score=0.0392, worth=0.0608, blank=0.3469),
    Stage(face_down=42, score=0.0305, worth=0.0626, blank=0.3278),
)
