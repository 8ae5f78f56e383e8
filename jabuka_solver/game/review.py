"""The best plays that a side missed."""

import random
from typing import NamedTuple

from ..rules.play import Play, swing
from .referee import Game
from .turn import Turn

# Beyond these, nobody could be blamed for missing a play.
_LETTERS, _ADDED = 8, 3


class Miss(NamedTuple):
    move: int  # the number of the play that came next, from 1
    play: Play
    lost: int  # its swing, less that of what the side did play


def missed_plays(game: Game, side: int, most: int = 5) -> list[Miss]:
    """Common words within a player's reach, each at the moment when missing it cost most."""
    replay, move = game._restarted(), 1
    misses: dict[object, Miss] = {}
    made = {event.laid.word for event in game.events if event.side == side and event.laid}
    for event in game.events:
        if replay.phase == "playing" and (event.action != "agree" or event.side == side):
            turn = Turn(game.solver._table, replay.position, side, "common", random.Random(0))
            plays = turn.plays(blanks=0, max_length=_LETTERS, add=_ADDED)
            own = event.laid if event.side == side else None
            gained = swing(event.action, len(own), len(event.source or ())) if own else 0
            for play in plays[:1]:
                miss, key = Miss(move, play, play.swing - gained), play.source or play.word
                if (
                    play.word not in made
                    and miss.lost > misses.get(key, miss._replace(lost=0)).lost
                ):
                    misses[key] = miss
            move += event.action != "agree"
        replay._apply(event)
    return sorted(misses.values(), key=lambda miss: (-miss.lost, miss.move))[:most]
