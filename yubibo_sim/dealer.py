"""The dealer, which stands in for the cards at a real table."""

import re
import textwrap
from collections.abc import Sequence

from .box import FINGERS, YubiboError
from .console import Console
from .game import Action, Connect, Draw, DropBall, DropStick, Pair, PlaceBall, State, Stick

Headlines = list[tuple[str, str | None]]

_SURE = "Press Q again to quit."
_HARD = "Hard game: nobody may rest an elbow on the table."


class Dealer:
    def __init__(self, state: State, names: Sequence[str], seed: int, console: Console) -> None:
        self._names, self._seed, self._console = names, seed, console
        self._history = [self._dealt(state)]
        self._partner: int | None = None

    def run(self) -> State:
        """Deal until the players leave. The ending stays on show, so that it can be undone."""
        message = _HARD if self._state.setup.hard else ""
        with self._console.single_keys():
            while True:
                self._show(message)
                key = self._console.key()
                # One hand is busy, so a slip of the other must not end the game.
                if (
                    key == "q"
                    and self._console.keyboard
                    and not self._state.result
                    and message != _SURE
                ):
                    message = _SURE
                    continue
                if key == "q" or (self._state.result and key == ""):
                    return self._state
                try:
                    message = self._press(key)
                except YubiboError as error:
                    message = str(error)

    @property
    def _state(self) -> State:
        return self._history[-1]

    @staticmethod
    def _dealt(state: State) -> State:
        """Normal offers no choice, so its next card comes up by itself."""
        waiting = state.setup.mode == "normal" and not state.shown and not state.result
        return state.apply(Draw()) if waiting else state

    def _press(self, key: str) -> str:
        state = self._state
        if key == "u":
            if len(self._history) == 1:
                return "There is nothing to undo."
            self._history.pop()
            self._partner = None
            return "Undone."
        if key == "p" and self._picking():
            players = ", ".join(f"{i} {name}" for i, name in enumerate(self._names, 1))
            numbers = self._numbers(f"Which player? {players}:", 1)
            partner = numbers[0] - 1 if numbers else None
            state.apply(Connect(None, partner))
            self._partner = partner
            return ""
        self._history.append(self._dealt(state.apply(self._action(key))))
        if not (self._state.shown and self._state.drawn == state.drawn):
            self._partner = None
        if key == "d" and not self._state.result:
            return self._after_a_drop(fallen_balls=len(state.balls) - len(self._state.balls))
        return "The ball goes back to the supply." if key == "x" else ""

    def _after_a_drop(self, fallen_balls: int) -> str:
        message = "The stick goes back to the supply"
        if fallen_balls:
            message += f", with {fallen_balls} {'ball' if fallen_balls == 1 else 'balls'}"
        message += ". One more ends the game."
        if None in self._state.balls:
            message += " If any other ball fell, press X for it."
        return message

    def _action(self, key: str) -> Action:
        state = self._state
        if key == "":
            if state.shown:
                return Connect(None, self._partner)
            return Draw() if state.cards_left and state.sticks_left else PlaceBall()
        if key in ("1", "2", "3", "4", "5"):
            return Connect(FINGERS[int(key) - 1], self._partner)
        if key == "b":
            return PlaceBall()
        if key == "n":
            state.apply(PlaceBall())
            return PlaceBall(self._pair("On which two sticks?"))
        if key == "x":
            pair, alike = None, len(set(state.balls)) <= 1
            if not (alike and self._console.keyboard):
                pair = self._pair("From which two sticks? Enter alone if it is not recorded.")
            if pair is None and alike:
                return DropBall(*state.balls[:1])
            return DropBall(None if pair not in state.balls and None in state.balls else pair)
        if key == "d":
            return DropStick(self._fallen_stick())
        raise YubiboError("That key does nothing now.")

    def _fallen_stick(self) -> int | None:
        state = self._state
        usual = state.sticks[-1].number if state.sticks and not state.shown else None
        if state.drops + 1 == state.setup.drops or not state.sticks or state.result:
            return usual  # The game ends, whichever it was.
        which = "the one being connected" if state.shown else f"stick {usual}"
        numbers = self._numbers(f"{self._sticks()}\nWhich stick? Enter alone means {which}:", 1)
        return numbers[0] if numbers else usual

    def _pair(self, question: str) -> Pair | None:
        numbers = self._numbers(f"{self._sticks()}\n{question}", 2)
        return (min(numbers), max(numbers)) if numbers else None

    def _numbers(self, question: str, count: int) -> list[int]:
        words = self._console.ask(question).replace(",", " ").split()
        if words and (len(words) != count or not all(re.fullmatch("[0-9]{1,3}", w) for w in words)):
            raise YubiboError(f"Give {'one number' if count == 1 else 'two numbers, such as 1 2'}.")
        return [int(word) for word in words]

    def _sticks(self) -> str:
        def ends(stick: Stick) -> str:
            partner = "someone" if stick.partner is None else self._names[stick.partner]
            first = f"{self._names[stick.player]} {stick.finger or ''}".strip()
            return f"{stick.number:>3}  {first} to {partner} {stick.partner_finger or ''}".rstrip()

        return "\n".join(map(ends, self._state.sticks))

    def _picking(self) -> bool:
        state = self._state
        return bool(state.shown) and state.setup.players > 2 and state.called == state.active

    def _ending(self) -> tuple[Headlines, str]:
        state = self._state
        if state.result == "won":
            headlines: Headlines = [("You win!", None)]
            why = "Every ball is up." if state.setup.balls else "Every stick is connected."
        else:
            headlines = [("Game over", None)]
            why = "A second stick fell." if state.setup.balls else "A stick fell."
            if state.grade:
                why += f" Balls up just before: {len(self._history[-2].balls)}."
        if state.grade:
            headlines.append((state.grade, None))
        return headlines, why

    def _instruction(self) -> tuple[Headlines, str]:
        state, names, colours = self._state, self._names, self._state.setup.colours
        if state.result:
            return self._ending()
        if not state.shown:
            both = state.setup.players == 2
            who = ("Both players", None) if both else (names[state.active], colours[state.active])
            if state.cards_left and state.sticks_left:
                if len(state.sticks) < 2:
                    return [who, ("Take a card", None)], "A ball needs two sticks."
                return [who, ("Stick or ball", None)], "Choose before the card is turned up."
            used_up = "sticks" if state.cards_left else "cards"
            return [who, ("Place a ball", None)], f"The {used_up} have run out."
        ends: list[tuple[int | None, str]] = [(state.called, state.shown[0].finger)]
        if state.setup.players == 2:
            ends.append((1, state.shown[1].finger))
        else:
            ends.append((self._partner if self._picking() else state.active, "any"))
        headlines = [
            (f"{'Anyone' if p is None else names[p]}: {finger}", None if p is None else colours[p])
            for p, finger in ends
        ]
        first, second = (self._end_of_stick(player, finger) for player, finger in ends)
        return headlines, f"Stick {state.drawn}: connect {first} to {second}."

    def _end_of_stick(self, player: int | None, finger: str) -> str:
        name = "any other player" if player is None else self._names[player]
        if finger == "any":
            return f"any finger of {name}"
        return f"{name}'s thumb" if finger == "thumb" else f"{name}'s {finger} finger"

    def _keys(self) -> list[str]:
        state = self._state
        if state.result:
            return ["Enter leave", "U undo"]
        if state.shown:
            keys = ["Enter connected"]
            if state.setup.players > 2:
                keys.append("1-5 connected, by thumb to little")
            if self._picking():
                keys.append("P say who")
        else:
            keys = ["Enter card" if state.cards_left and state.sticks_left else "Enter ball placed"]
            if len(state.sticks) > 1:
                keys += ["B ball placed", "N ball placed, on numbered sticks"]
        if state.sticks or state.shown:
            keys.append("D stick fell")
        if state.balls:
            keys.append("X ball fell")
        return [*keys, "U undo", "Q quit"]

    def _show(self, message: str) -> None:
        state, (headlines, instruction) = self._state, self._instruction()
        each = " each" if state.setup.players == 2 else ""
        supply = f"Supply: sticks {state.sticks_left}, cards {state.cards_left}{each}"
        if state.setup.balls:
            supply += f", balls {state.balls_left}. Balls up: {len(state.balls)}"
            supply += f". Sticks fallen: {state.drops}"
        keys = " | ".join(key.replace(" ", "\0") for key in self._keys())
        lines = [message, instruction, f"{supply}. Seed {self._seed}.", keys]
        wrapped = [row for line in lines for row in textwrap.wrap(line, 80, break_on_hyphens=False)]
        self._console.show(headlines, [row.replace("\0", " ") for row in wrapped])
