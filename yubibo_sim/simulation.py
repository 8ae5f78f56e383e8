"""Many games: what follows from the rules alone, and what follows from an assumed drop model."""

import functools
import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from .box import FINGERS, Setup, YubiboError, deal, set_up
from .game import Connect, Draw, DropStick, PlaceBall, State

STRATEGIES = ("random", "least_loaded")
GRADES = ("Try again", "Congratulations", "Perfect")
DROP = 0.005
DROP_MODEL = (
    "After each turn, one stick falls with a chance of `drop` for each stick that is up, plus "
    "`drop` for each two sticks that share a finger. Balls fall only with their sticks."
)
_Z = 1.96  # for 95% intervals
_DRAW, _CONNECT, _connect = Draw(), Connect(), functools.cache(Connect)


class _Playing:
    """A game under way, with the sticks on each finger."""

    def __init__(self, state: State, strategy: str, roll: Callable[[], float]) -> None:
        self.state, self.strategy, self.roll = state, strategy, roll
        self.loads = [dict.fromkeys(FINGERS, 0) for _ in range(state.setup.players)]
        self.strain = self.own_colour = 0
        for stick in state.sticks:
            self._load(stick)

    def _load(self, stick: Any) -> None:
        """Count a stick, both of whose ends a simulation always records."""
        own, partners = self.loads[stick.player], self.loads[stick.partner]
        self.strain += 1 + own[stick.finger] + partners[stick.partner_finger]
        own[stick.finger] += 1
        partners[stick.partner_finger] += 1

    def pick(self, options: Sequence[Any]) -> Any:
        return options[int(self.roll() * len(options))]

    def take_turn(self) -> None:
        """Connect a stick while that is possible, and then place balls."""
        state = self.state
        if not (state.cards_left and state.sticks_left):
            pair = None
            while pair is None or pair[0] >= pair[1] or pair in state.balls:
                pair = self.pick(state.sticks).number, self.pick(state.sticks).number
            self.state = state.apply(PlaceBall(pair))
            return
        state = state.apply(_DRAW)
        self.state = state.apply(_CONNECT if state.setup.players == 2 else self._choose(state))
        self._load(self.state.sticks[-1])

    def _choose(self, state: State) -> Connect:
        own = state.called == state.active
        self.own_colour += own
        hands = [p for p in range(len(self.loads)) if p != state.active] if own else [state.active]
        if self.strategy == "random":
            hand, finger = self.pick(hands), self.pick(FINGERS)
        else:
            least = min([min(self.loads[hand].values()) for hand in hands])
            hand, finger = self.pick(
                [(hand, f) for hand in hands for f, n in self.loads[hand].items() if n == least]
            )
        return _connect(finger, hand if own else None)

    def after_drop(self, drop: float, luck: random.Random) -> State | None:
        """The game if a stick falls now. One that has just been won is safe."""
        if self.state.result or luck.random() >= drop * self.strain:
            return None
        sticks = self.state.sticks
        return self.state.apply(DropStick(sticks[int(luck.random() * len(sticks))].number))


def _play(setup: Setup, strategy: str, drop: float, seed: str) -> tuple[_Playing, State]:
    """A game with no drops, and the end of the same game with them."""
    # Drops have dice of their own, so that the assumption cannot touch the other figures.
    rng, luck = random.Random(seed), random.Random(f"{seed}/drops")
    steady = _Playing(State(setup, deal(setup, rng)), strategy, rng.random)
    shaken = None
    while not steady.state.result:
        steady.take_turn()
        shaken = shaken or steady.after_drop(drop, luck)
    while shaken and not shaken.result:
        playing, shaken = _Playing(shaken, strategy, rng.random), None
        while shaken is None:
            playing.take_turn()
            shaken = playing.state if playing.state.result else playing.after_drop(drop, luck)
    return steady, shaken or steady.state


def simulate(
    players: int,
    mode: str = "normal",
    *,
    games: int = 10_000,
    seed: int = 0,
    easy: bool = False,
    drop: float = DROP,
) -> dict[str, Any]:
    """The figures of `yubibo simulate --json`. Both strategies get the same shuffles."""
    setup = set_up(players, mode, easy, False)
    if type(games) is not int or games < 1:
        raise YubiboError(f"games must be a whole number, 1 or more, not {games!a}.")
    if not isinstance(drop, int | float) or not 0 <= drop <= 1:
        raise YubiboError(f"drop must be a chance from 0 to 1, not {drop!a}.")
    return {
        "format": 1,
        "players": players,
        "mode": mode,
        "easy": setup.easy,
        "games": games,
        "seed": seed,
        "confidence": 0.95,
        "assumption": {"drop": drop, "model": DROP_MODEL},
        "strategies": {name: _figures(setup, name, drop, games, seed) for name in STRATEGIES},
    }


def _figures(setup: Setup, strategy: str, drop: float, games: int, seed: int) -> dict[str, Any]:
    fingers, hands, own = [], [], []
    out_of_cards = wins = 0
    grades: Counter[str | None] = Counter()
    for game in range(games):
        steady, end = _play(setup, strategy, drop, f"{seed}/{game}")
        fingers.append(max(max(hand.values()) for hand in steady.loads))
        hands.append(max(sum(hand.values()) for hand in steady.loads))
        own.append(steady.own_colour / steady.state.drawn)
        out_of_cards += not steady.state.cards_left
        wins += end.result == "won"
        grades[end.grade] += 1
    graded = None not in grades
    return {
        "from_the_rules": {
            "busiest_finger": _mean(fingers),
            "busiest_player": _mean(hands),
            "own_colour": _mean(own) if setup.players > 2 else None,
            "deck_runs_out": _share(out_of_cards, games),
        },
        "from_the_assumption": {
            "won": _share(wins, games),
            "grades": {grade: _share(grades[grade], games) for grade in GRADES} if graded else None,
        },
    }


def _mean(values: Sequence[float]) -> dict[str, float]:
    mean = fmean(values)
    variance = math.fsum((value - mean) ** 2 for value in values) / max(1, len(values) - 1)
    margin = _Z * math.sqrt(variance / len(values))
    return _estimate(mean, mean - margin, mean + margin)


def _share(count: int, games: int) -> dict[str, float]:
    """With Wilson's interval, which stays sound near 0 and 1."""
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return _estimate(count / games, centre - margin, centre + margin)


def _estimate(value: float, low: float, high: float) -> dict[str, float]:
    return {"value": round(value, 5), "low": round(max(0.0, low), 5), "high": round(high, 5)}
