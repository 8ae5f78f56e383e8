"""Written by `python -m benchmarks.fit_curve`, on the estimated bean counts."""

from .signs import Signs

CURVE = {
    2: Signs(
        score=0.0504,
        worth=0.0382,
        blanks=0.4920,
        best_gain=0.0762,
        their_gain=-0.0636,
        open_takes=0.0274,
        their_takes=-0.0299,
        waited=-0.0255,
        waited_best_gain=-0.0328,
        waited_their_gain=-0.0164,
    ),
    8: Signs(
        score=0.0229,
        worth=0.0531,
        blanks=0.4679,
        best_gain=0.0494,
        their_gain=-0.0647,
        open_takes=0.0084,
        their_takes=-0.0062,
        waited=-0.1962,
        waited_best_gain=0.0176,
        waited_their_gain=-0.0211,
    ),
    20: Signs(
        score=0.0125,
        worth=0.0611,
        blanks=0.5135,
        best_gain=0.0446,
        their_gain=-0.0542,
        open_takes=0.0022,
        their_takes=-0.0022,
        waited=0.1733,
        waited_best_gain=0.0051,
        waited_their_gain=-0.0398,
    ),
    45: Signs(
        score=0.0010,
        worth=0.0725,
        blanks=0.4068,
        best_gain=0.0398,
        their_gain=-0.0514,
        open_takes=-0.0059,
        their_takes=0.0055,
        waited=0.0590,
        waited_best_gain=-0.0143,
        waited_their_gain=-0.0145,
    ),
}
