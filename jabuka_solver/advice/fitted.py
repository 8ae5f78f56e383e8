"""Written by `python -m benchmarks.fit`. They rest on the estimated bean counts."""

from .value import Weights

WEIGHTS = Weights(
    danger=0.2,
    danger_face_down=0.05,
    danger_pool=0.05,
    danger_blank=0.3,
    exposed_bean=-0.1,
    blank_times=4.0,
    blank_plus=0.5,
    open_own=0.5,
    open_taker=0.6,
    open_bean=0.1,
    robbed_worth=0.5,
    robbed_bean=0.3,
    bystander=0.5,
    blank_late=1.5,
    blank_early=4.0,
    pool_bean=0.1,
    playing=0.1,
    unfamiliar=0.06,
)
