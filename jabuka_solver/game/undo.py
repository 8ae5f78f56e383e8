"""Undo in a relaxed game. It reads only the events, so it reaches back past a resume."""

import copy

from ..rules.play import ACTIONS
from .notes import forget_later_notes
from .referee import Event, Game, replay_event, restarted


def before_last_move(game: Game, side: int) -> Game:
    """A new game, as this one stood before the person's last move and the robots' replies."""
    replay, kept = restarted(game), 0
    for number, event in enumerate(game.events):
        if begins_a_move(replay, event, side):
            kept = number
        replay_event(replay, event)
    return after_events(game, kept)


def after_events(game: Game, count: int) -> Game:
    """A new game, as this one stood after its first events. The same beans lie face down."""
    earlier = restarted(game)
    for event in game.events[:count]:
        replay_event(earlier, event)
    earlier.notes = copy.deepcopy(game.notes)
    forget_later_notes(earlier)
    return earlier


def begins_a_move(game: Game, event: Event, side: int) -> bool:
    """Whether a game's next event is the first that came of a move by the person.

    A pass may leave no event of the person's own. It shows as the first of the agreements to a
    flip, or as a robot's play that is not the one reply to a play of the person's.
    """
    if event.action == "agree":
        return not game.agreed
    if event.side == side:
        return True
    if event.action == "tie_word":
        return False
    is_reply = game.events and game.events[-1].side == side and game.events[-1].action in ACTIONS
    return not is_reply
