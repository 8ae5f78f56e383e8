"""Whole games: the referee, stored games, robots and simulation.

The names in `__all__` are the public surface. Everything else is internal.
"""

from ..rules.position import Position, TableWord
from .bags import compare_bags
from .calls import IllegalMove
from .log import Event
from .referee import Game
from .robots import ROBOTS, Robot
from .rows import game_row, play_rows
from .simulation import play_out, simulate, simulate_rows
from .storage import load_game, load_position, save
from .turn import Turn

__all__ = [
    "ROBOTS",
    "Event",
    "Game",
    "IllegalMove",
    "Position",
    "Robot",
    "TableWord",
    "Turn",
    "compare_bags",
    "game_row",
    "load_game",
    "load_position",
    "play_out",
    "play_rows",
    "save",
    "simulate",
    "simulate_rows",
]
