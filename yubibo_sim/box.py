"""The box, and what each mode takes from it."""

import random
from collections.abc import Sequence
from typing import NamedTuple

COLOURS = ("red", "purple", "orange", "yellow", "sky blue", "green", "pink", "blue")
FINGERS = ("thumb", "index", "middle", "ring", "little")
MODES = ("normal", "challenge")


class YubiboError(ValueError):
    """A set-up that the rules do not have, or an action that they do not allow."""


class Card(NamedTuple):
    colour: str
    finger: str


class Setup(NamedTuple):
    players: int
    mode: str
    easy: bool
    hard: bool
    colours: tuple[str, ...]  # each player's, clockwise from the first
    sticks: int
    balls: int
    drops: int  # the dropped sticks that end the game


def set_up(
    players: int, mode: str, easy: bool, hard: bool, colours: Sequence[str] | None = None
) -> Setup:
    if type(players) is not int or not 2 <= players <= len(COLOURS):
        raise YubiboError(f"the game is for 2 to 8 players, not {players!a}.")
    if mode not in MODES:
        raise YubiboError(f"the mode is normal or challenge, not {mode!a}.")
    if (easy or hard) and (mode != "normal" or players == 2):
        variation = "easy" if easy else "hard"
        raise YubiboError(f"only Normal for 3 to 8 players has the {variation} game. Drop it.")
    chosen = COLOURS[:players] if colours is None else tuple(map(_colour, colours))
    if len(chosen) != players:
        raise YubiboError(f"{players} players need {players} colours, not {len(chosen)}.")
    if repeated := [colour for colour in chosen if chosen.count(colour) > 1]:
        raise YubiboError(f"{repeated[0]} is chosen twice. Give each player their own colour.")
    if mode == "challenge":
        return Setup(players, mode, False, False, chosen, 20, 3 if players == 2 else 6, 2)
    sticks = min(4 + 2 * players, 16)
    if easy:
        sticks -= 2
    return Setup(players, mode, bool(easy), bool(hard), chosen, sticks, 0, 1)


def _colour(typed: str) -> str:
    for colour in COLOURS:
        if colour.replace(" ", "") == "".join(filter(str.isalpha, str(typed).lower())):
            return colour
    raise YubiboError(f"{typed!a} is not a colour. Choose from {', '.join(COLOURS)}.")


def deal(setup: Setup, rng: random.Random) -> tuple[tuple[Card, ...], ...]:
    """One deck of everyone's colours, or for two players, a deck each."""
    suits = [setup.colours]
    if setup.players == 2:
        spare = [colour for colour in COLOURS if colour not in setup.colours]
        more = 1 if setup.mode == "normal" else 2
        suits = [(own, *spare[i * more : (i + 1) * more]) for i, own in enumerate(setup.colours)]
    decks = ([card for colour in colours for card in _SUITS[colour]] for colours in suits)
    # Of Python's random methods, only random() is promised never to change.
    return tuple(tuple(sorted(deck, key=lambda _: rng.random())) for deck in decks)


_SUITS = {colour: [Card(colour, finger) for finger in FINGERS] for colour in COLOURS}
