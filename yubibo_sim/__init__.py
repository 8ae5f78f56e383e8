"""YUBIBO, a co-operative stick-balancing game: its deck and turns, and a simulator.

The names in `__all__` are the public surface. Everything else is internal.
"""

from .box import COLOURS, FINGERS, Card, YubiboError
from .game import Action, Connect, Draw, DropBall, DropStick, PlaceBall, State, Stick, new_game
from .simulation import simulate

__version__ = "0.1.0"

__all__ = [
    "COLOURS",
    "FINGERS",
    "Action",
    "Card",
    "Connect",
    "Draw",
    "DropBall",
    "DropStick",
    "PlaceBall",
    "State",
    "Stick",
    "YubiboError",
    "new_game",
    "simulate",
]
