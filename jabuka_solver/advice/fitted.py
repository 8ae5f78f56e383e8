"""Written by `python -m benchmarks.fit`. They rest on the estimated bean counts."""

from .chances import Stage
from .value import Weights

WEIGHTS = Weights(
    danger=0.078,
    danger_face_down=0.1142,
    danger_pool=0.017,
    danger_blank=0.0736,
    exposed_bean=-0.2935,
    blank_times=3.4619,
    blank_plus=0.1263,
    open_own=0.8982,
    open_taker=0.4735,
    open_bean=0.2103,
    open_unseen=0.3,
    robbed_worth=0.932,
    robbed_bean=0.3761,
    bystander=0.7585,
    blank_late=3.4159,
    blank_early=17.8179,
    pool_bean=0.3826,
    playing=0.8471,
    hard=0.03,
    too_hard=0.5,
)
STAGES = (
    Stage(face_down=2, score=0.0887, worth=0.0501, blank=0.2174),
    Stage(face_down=6, score=0.0314, worth=0.0721, blank=0.4802),
    Stage(face_down=14, score=0.0091, worth=0.0774, blank=0.4112),
    Stage(face_down=26, score=0.0002, worth=0.0795, blank=0.3188),
    Stage(face_down=42, score=-0.0037, worth=0.079, blank=0.3255),
)
