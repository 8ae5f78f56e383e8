"""Written by `python -m benchmarks.fit_curve`, on the estimated bean counts."""

from .signs import Signs

CURVE = {
    2: Signs(
        score=0.0909,
        worth=0.0313,
        blanks=-0.1060,
        best_gain=0.1504,
        their_gain=-0.1189,
        behind=0.0488,
        spent=0.2276,
        waited=-0.0984,
    ),
    8: Signs(
        score=0.0126,
        worth=0.0831,
        blanks=0.3548,
        best_gain=0.0969,
        their_gain=-0.0798,
        behind=0.0267,
        spent=-0.2393,
        waited=-0.3118,
    ),
    20: Signs(
        score=0.0291,
        worth=0.0469,
        blanks=0.6833,
        best_gain=0.0805,
        their_gain=-0.0821,
        behind=0.0170,
        spent=-0.3623,
        waited=0.0400,
    ),
    45: Signs(
        score=-0.0133,
        worth=0.0867,
        blanks=0.5465,
        best_gain=0.0305,
        their_gain=0.0057,
        behind=0.0602,
        spent=0.5780,
        waited=-0.2397,
    ),
}
