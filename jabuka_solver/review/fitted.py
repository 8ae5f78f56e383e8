"""Written by `python -m benchmarks.fit_curve`, on the estimated bean counts."""

from .signs import Signs

CURVE = {
    2: Signs(
        score=0.0393,
        worth=0.0795,
        blanks=0.2205,
        best_gain=0.1824,
        their_gain=-0.1394,
        open_takes=0,
        their_takes=0,
        behind=0.1260,
        spent=-0.0780,
        waited=-0.1955,
    ),
    8: Signs(
        score=0.0213,
        worth=0.0661,
        blanks=0.3080,
        best_gain=0.0958,
        their_gain=-0.0775,
        open_takes=0,
        their_takes=0,
        behind=0.0410,
        spent=-0.1650,
        waited=-0.1034,
    ),
    20: Signs(
        score=0.0086,
        worth=0.0698,
        blanks=0.6835,
        best_gain=0.0496,
        their_gain=-0.0314,
        open_takes=0,
        their_takes=0,
        behind=0.0272,
        spent=-0.1859,
        waited=-0.0248,
    ),
    45: Signs(
        score=0.0002,
        worth=0.0718,
        blanks=0.5744,
        best_gain=0.0672,
        their_gain=-0.0293,
        open_takes=0,
        their_takes=0,
        behind=0.0642,
        spent=0.6932,
        waited=-0.0711,
    ),
}
