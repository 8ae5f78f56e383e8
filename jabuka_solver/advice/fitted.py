"""Written by `python -m benchmarks.fit`. They rest on the estimated bean counts."""

from .chances import Stage
from .value import Weights

WEIGHTS = Weights(
    danger=0.17,
    danger_face_down=0.1069,
    danger_pool=0.0706,
    danger_blank=0.1838,
    exposed_bean=-0.0184,
    blank_times=3.1402,
    blank_plus=0.131,
    open_own=1.3976,
    open_taker=0.4849,
    open_bean=0.2338,
    open_unseen=0.5442,
    robbed_worth=0.8307,
    robbed_bean=0.2173,
    bystander=0.6188,
    blank_late=2.2836,
    blank_early=10.2899,
    pool_bean=0.3333,
    playing=0.8561,
    hard=0.12,
    too_hard=0.4,
)
STAGES = (
    Stage(face_down=2, score=0.1537, worth=0.029, blank=0.1068),
    Stage(face_down=6, score=0.0873, worth=0.0446, blank=0.1378),
    Stage(face_down=14, score=0.0566, worth=0.0535, blank=0.1242),
    Stage(face_down=26, score=0.0389, worth=0.061, blank=0.2168),
    Stage(face_down=42, score=0.0261, worth=0.0691, blank=0.4696),
)
