"""The best plays that a side missed."""

from typing import NamedTuple

from ..rules.notation import LaidWord
from ..rules.play import Play, swing
from ..solver import engine_of
from .referee import Event, Game, replay_event, restarted
from .turn import Turn

# Beyond these, nobody could be blamed for missing a play.
_MOST_LETTERS = 8
_MOST_ADDED = 3


class MissedPlay(NamedTuple):
    move: int  # the number of the play that came next, from 1
    play: Play
    lost: int  # its swing, less that of what the side did play


def missed_plays(game: Game, side: int, most: int = 5) -> list[MissedPlay]:
    """Common words within a player's reach, each at the moment when missing it cost most."""
    replay, move = restarted(game), 1
    worst: dict[LaidWord | str, MissedPlay] = {}  # by the old word, or for a make, the new one
    made = {event.laid.word for event in game.events if event.side == side and event.laid}
    for event in game.events:
        if replay.phase == "playing" and (event.action != "agree" or event.side == side):
            play = _best_within_reach(replay, side)
            if play and play.word not in made:
                lost, key = play.swing - _own_swing(event, side), play.source or play.word
                if lost > (worst[key].lost if key in worst else 0):
                    worst[key] = MissedPlay(move, play, lost)
            if event.action != "agree":
                move += 1
        replay_event(replay, event)
    return sorted(worst.values(), key=lambda missed: (-missed.lost, missed.move))[:most]


def _best_within_reach(game: Game, side: int) -> Play | None:
    turn = Turn(game.solver, game.position, side, "common")
    plays = turn.plays(blanks=0, max_length=_MOST_LETTERS, add=_MOST_ADDED)
    return next((play for play in plays if engine_of(game.solver).volunteers(play.word)), None)


def _own_swing(event: Event, side: int) -> int:
    if event.side != side or event.laid is None:
        return 0
    return swing(event.action, len(event.laid), len(event.source or ()))
