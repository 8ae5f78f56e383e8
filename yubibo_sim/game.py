"""The game: a state, its legal actions, and the step that applies one. Nothing here prints."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from typing import NamedTuple

from .box import FINGERS, Card, Setup, YubiboError, deal, set_up

Pair = tuple[int, int]


class Stick(NamedTuple):
    """Players are numbered from 0. None is a free choice that nobody recorded."""

    number: int
    player: int
    finger: str | None
    partner: int | None
    partner_finger: str | None


@dataclass(frozen=True, slots=True)
class Draw:
    """Turn up the top card, or with two players, both top cards."""


@dataclass(frozen=True, slots=True)
class Connect:
    """Connect the stick that the card calls for, with the choices that it leaves free."""

    finger: str | None = None
    partner: int | None = None


@dataclass(frozen=True, slots=True)
class PlaceBall:
    """Rest a ball on two sticks, given by their numbers or not recorded."""

    pair: Pair | None = None


@dataclass(frozen=True, slots=True)
class DropStick:
    """A stick falls: the one with this number, or with None, the one being connected."""

    number: int | None = None


@dataclass(frozen=True, slots=True)
class DropBall:
    pair: Pair | None = None


Action = Draw | Connect | PlaceBall | DropStick | DropBall


class State(NamedTuple):
    """A game at one moment. It never changes: `apply` returns the next."""

    setup: Setup
    decks: tuple[tuple[Card, ...], ...]
    drawn: int = 0  # from each deck
    shown: tuple[Card, ...] = ()  # turned up, and waiting for their stick
    active: int = 0
    sticks: tuple[Stick, ...] = ()
    balls: tuple[Pair | None, ...] = ()
    drops: int = 0
    result: str | None = None  # "won" or "lost"
    grade: str | None = None

    @property
    def cards_left(self) -> int:
        return len(self.decks[0]) - self.drawn

    @property
    def sticks_left(self) -> int:
        return self.setup.sticks - len(self.sticks)

    @property
    def balls_left(self) -> int:
        return self.setup.balls - len(self.balls)

    @property
    def called(self) -> int:
        """The player whose finger is on the card that is shown."""
        return 0 if self.setup.players == 2 else self.setup.colours.index(self.shown[0].colour)

    def legal_actions(self) -> list[Action]:
        """What the players may choose to do, with every choice made."""
        if self.result:
            return []
        if self.shown and self.setup.players == 2:
            return [Connect()]
        if self.shown:
            others = [p for p in range(self.setup.players) if p != self.active]
            partners: Sequence[int | None] = others if self.called == self.active else [None]
            return [Connect(finger, partner) for partner in partners for finger in FINGERS]
        actions: list[Action] = [Draw()] if self.cards_left and self.sticks_left else []
        if self.balls_left and len(self.balls) < comb(len(self.sticks), 2):
            pairs = combinations([stick.number for stick in self.sticks], 2)
            actions += [PlaceBall(pair) for pair in pairs if pair not in self.balls]
        return actions

    def accidents(self) -> list[Action]:
        """What may befall them."""
        if self.result:
            return []
        numbers = [stick.number for stick in self.sticks] + ([None] if self.shown else [])
        return [*map(DropStick, numbers), *map(DropBall, dict.fromkeys(self.balls))]

    def apply(self, action: Action) -> "State":
        """The state after an action. An illegal one raises `YubiboError` with the reason."""
        _require(not self.result, "The game is over.")
        match action:
            case Draw():
                return _draw(self)
            case Connect():
                return _connect(self, action)
            case PlaceBall():
                return _place_ball(self, _pair(action.pair))
            case DropStick():
                return _drop_stick(self, action.number)
            case DropBall():
                return _drop_ball(self, _pair(action.pair))
        raise YubiboError(f"{action!a} is not an action.")


def new_game(
    players: int,
    mode: str = "normal",
    *,
    easy: bool = False,
    hard: bool = False,
    colours: Sequence[str] | None = None,
    seed: int | None = None,
) -> State:
    setup = set_up(players, mode, easy, hard, colours)
    return State(setup, deal(setup, random.Random(seed)))


def _require(allowed: object, reason: str) -> None:
    if not allowed:
        raise YubiboError(reason)


def _pair(pair: Pair | None) -> Pair | None:
    if pair is None:
        return None
    numbers = isinstance(pair, tuple | list) and all(type(number) is int for number in pair)
    _require(numbers and len(pair) == len(set(pair)) == 2, "A ball rests on two different sticks.")
    return min(pair), max(pair)


def _next_player(state: State) -> int:
    return (state.active + 1) % state.setup.players


def _draw(state: State) -> State:
    _require(not state.shown, "A card is up already. Connect its stick first.")
    _require(state.cards_left, "The cards have run out, so only balls can be placed.")
    _require(state.sticks_left, "The sticks have run out, so only balls can be placed.")
    shown = tuple([deck[state.drawn] for deck in state.decks])
    # Built whole, since `_replace` would be a third of a simulation's time.
    return State(
        state.setup,
        state.decks,
        state.drawn + 1,
        shown,
        state.active,
        state.sticks,
        state.balls,
        state.drops,
    )


def _connect(state: State, choice: Connect) -> State:
    _require(state.shown, "Turn up a card first.")
    setup, card, partner = state.setup, state.shown[0], choice.partner
    if choice.finger is not None and choice.finger not in FINGERS:
        raise YubiboError(f"The fingers are {', '.join(FINGERS)}.")
    if setup.players == 2:
        _require(choice == Connect(), "With two players, the cards choose both fingers.")
        stick = Stick(state.drawn, 0, card.finger, 1, state.shown[1].finger)
    elif (called := state.called) == state.active:
        _require(partner != called, "A stick joins two different players.")
        _require(partner is None or partner in range(setup.players), "There is no such player.")
        stick = Stick(state.drawn, called, card.finger, partner, choice.finger)
    else:
        _require(partner in (None, called), "The card's colour chooses the partner.")
        stick = Stick(state.drawn, state.active, choice.finger, called, card.finger)
    won = setup.mode == "normal" and state.sticks_left == 1
    sticks, result = (*state.sticks, stick), "won" if won else None
    return State(
        setup,
        state.decks,
        state.drawn,
        (),
        _next_player(state),
        sticks,
        state.balls,
        state.drops,
        result,
    )


def _place_ball(state: State, pair: Pair | None) -> State:
    _require(state.setup.balls, "Only Challenge has balls.")
    _require(not state.shown, "A card is up, so this turn is for its stick.")
    _require(len(state.balls) < comb(len(state.sticks), 2), "No pair of sticks is free.")
    if pair is not None:
        _require(set(pair) <= {stick.number for stick in state.sticks}, "No such stick is up.")
        _require(pair not in state.balls, "That pair of sticks holds a ball already.")
    state = state._replace(balls=(*state.balls, pair), active=_next_player(state))
    return state if state.balls_left else state._replace(result="won", grade=_grade(state))


def _drop_stick(state: State, number: int | None) -> State:
    sticks = tuple(stick for stick in state.sticks if stick.number != number)
    if number is None:
        _require(state.shown, "No stick is being connected. Say which one fell.")
        after = state._replace(shown=(), active=_next_player(state))
    else:
        _require(len(sticks) < len(state.sticks), "No such stick is up.")
        balls = [pair for pair in state.balls if pair is None or number not in pair]
        while len(balls) > comb(len(sticks), 2):
            balls.remove(None)  # It was not recorded, but it can have been nowhere else.
        after = state._replace(sticks=sticks, balls=tuple(balls))
    after = after._replace(drops=state.drops + 1)
    if after.drops < state.setup.drops:
        return after
    return after._replace(result="lost", grade=_grade(state))


def _drop_ball(state: State, pair: Pair | None) -> State:
    _require(state.balls, "No ball is up.")
    _require(pair in state.balls, "No ball is recorded there. Give the numbers of its two sticks.")
    place = state.balls.index(pair)
    return state._replace(balls=state.balls[:place] + state.balls[place + 1 :])


def _grade(state: State) -> str | None:
    if state.setup.mode != "challenge" or state.setup.players == 2:
        return None
    balls = len(state.balls)
    return "Perfect" if balls == 6 else "Congratulations" if balls >= 3 else "Try again"
