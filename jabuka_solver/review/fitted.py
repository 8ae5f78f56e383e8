"""Written by `python -m benchmarks.fit_curve`, on the estimated bean counts."""

from .signs import Signs

CURVE = {
    2: Signs(
        score=0.0445,
        worth=0.0415,
        blanks=0.5179,
        best_gain=0.0828,
        their_gain=-0.0586,
        open_takes=0.0238,
        their_takes=-0.0228,
        behind=0.0458,
        spent=-0.1732,
        waited=-0.1909,
    ),
    8: Signs(
        score=0.0202,
        worth=0.0566,
        blanks=0.4437,
        best_gain=0.0673,
        their_gain=-0.0669,
        open_takes=0.0097,
        their_takes=-0.0046,
        behind=0.0271,
        spent=-0.1199,
        waited=-0.2383,
    ),
    20: Signs(
        score=0.0138,
        worth=0.0597,
        blanks=0.5284,
        best_gain=0.0653,
        their_gain=-0.0463,
        open_takes=0.0035,
        their_takes=-0.0030,
        behind=0.0329,
        spent=-0.1144,
        waited=-0.0036,
    ),
    45: Signs(
        score=0.0026,
        worth=0.0708,
        blanks=0.4065,
        best_gain=0.0782,
        their_gain=-0.0419,
        open_takes=-0.0047,
        their_takes=0.0025,
        behind=0.0503,
        spent=0.4628,
        waited=-0.1026,
    ),
}
