"""What a game's notes keep of how it was played: its mode, and where it was played on from."""

from .referee import Game

RELAXED, RACE = "relaxed", "race"
# Each is the number of events that the game had then.
_MODE_SINCE, _PLAYED_ON = "mode_since", "played_on"


def is_race(game: Game) -> bool:
    return game.notes.get("mode") == RACE


def set_mode(game: Game, race: bool) -> None:
    mode = RACE if race else RELAXED
    if game.events and game.notes.get("mode") != mode:
        game.notes[_MODE_SINCE] = len(game.events)
    game.notes["mode"] = mode


def relaxed_moves(game: Game) -> range:
    """The places of the events, from 1, before which the robots waited for the person."""
    if game.notes.get("mode") != RELAXED:
        return range(0)
    return range(_count(game, _MODE_SINCE) + 1, len(game.events) + 1)


def mark_played_on(game: Game) -> None:
    game.notes[_PLAYED_ON] = len(game.events)


def first_new_move(game: Game) -> int:
    """The moves before it belong to the game that this one went on from."""
    return _count(game, _PLAYED_ON) + 1


def forget_later_notes(game: Game) -> None:
    """For a game that has gone back, perhaps to before what its notes mark."""
    for key in (_MODE_SINCE, _PLAYED_ON):
        if _count(game, key) > len(game.events):
            game.notes[key] = len(game.events)


def _count(game: Game, key: str) -> int:
    """Anybody may write notes, so a value may be anything."""
    count = game.notes.get(key)
    return count if isinstance(count, int) else 0
