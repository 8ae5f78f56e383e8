"""The dealer, which stands in for the cards at a real table."""

import itertools
import re
from collections.abc import Callable, Sequence

from .box import FINGERS, YubiboError
from .console import Console, Screen
from .game import Action, Connect, Draw, DropBall, DropStick, Pair, PlaceBall, State
from .screens import Screens, picks_partner

_SURE = "Press Q again to quit."
_NO_USE = "That key does nothing now."


def deal_games(
    new_state: Callable[[int], State], names: Sequence[str], first_seed: int, console: Console
) -> None:
    """Deal until the players leave. Each game has the next seed, so any can be dealt again."""
    with console.single_keys():
        for seed in itertools.count(first_seed):
            if not Dealer(new_state(seed), names, seed, console).run():
                return


class Dealer:
    """One game, from its set-up to its ending."""

    def __init__(self, state: State, names: Sequence[str], seed: int, console: Console) -> None:
        self._screens, self._console = Screens(names, seed), console
        self._history = [self._dealt(state)]
        self._partner: int | None = None

    def run(self) -> bool:
        """Whether the players want to play again. The ending stays on show, to be undone."""
        if not self._set_up():
            return False
        message = ""
        while True:
            self._console.show(self._screen(), message)
            key = self._console.key()
            if self._state.result and key in ("a", "q", ""):
                return key == "a"
            if key == "q":
                # One hand is busy, so a slip of the other must not end the game.
                if message == _SURE or not self._console.keyboard:
                    return False
                message = _SURE
                continue
            try:
                message = self._press(key)
            except YubiboError as error:
                message = str(error)

    def _set_up(self) -> bool:
        """Whether the players go on to start. Piped keys begin with the first turn."""
        if not self._console.keyboard:
            self._console.show(self._screens.set_up(self._state, keys=[]))
            return True
        screen, message = self._screens.set_up(self._state, ["Enter start", "Q quit"]), ""
        while True:
            self._console.show(screen, message)
            if (key := self._console.key()) in ("", "q"):
                return key == ""
            message = _NO_USE

    def _screen(self) -> Screen:
        if self._state.result:
            return self._screens.ending(self._state, balls_before=len(self._history[-2].balls))
        return self._screens.turn(self._state, self._partner)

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
        if key == "p" and picks_partner(state):
            numbers = self._numbers("Which player's number?", self._screens.player_list(state), 1)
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
        raise YubiboError(_NO_USE)

    def _fallen_stick(self) -> int | None:
        state = self._state
        usual = state.sticks[-1].number if state.sticks and not state.shown else None
        if state.drops + 1 == state.setup.drops or not state.sticks or state.result:
            return usual  # The game ends, whichever it was.
        which = "the one being connected" if state.shown else f"stick {usual}"
        question = f"Which stick fell? Enter alone means {which}."
        numbers = self._numbers(question, self._screens.stick_list(state), 1)
        return numbers[0] if numbers else usual

    def _pair(self, question: str) -> Pair | None:
        numbers = self._numbers(question, self._screens.stick_list(self._state), 2)
        return (min(numbers), max(numbers)) if numbers else None

    def _numbers(self, question: str, choices: Sequence[str], count: int) -> list[int]:
        words = self._console.ask(question, choices).replace(",", " ").split()
        if words and (len(words) != count or not all(re.fullmatch("[0-9]{1,3}", w) for w in words)):
            raise YubiboError(f"Give {'one number' if count == 1 else 'two numbers, such as 1 2'}.")
        return [int(word) for word in words]
