"""What the dealer says: the set-up, each turn and the ending."""

from collections.abc import Sequence

from .console import Headline, Screen
from .game import State, Stick


def picks_partner(state: State) -> bool:
    """Whether the card that is up has the active player's own colour."""
    return bool(state.shown) and state.setup.players > 2 and state.called == state.active


class Screens:
    def __init__(self, names: Sequence[str], seed: int) -> None:
        self._names, self._seed = names, seed

    def set_up(self, state: State, keys: Sequence[str]) -> Screen:
        setup = state.setup
        title = f"YUBIBO set-up: {setup.mode.title()} for {setup.players} players"
        pieces = [f"{setup.sticks} sticks"]
        if setup.balls:
            pieces.append(f"{setup.balls} balls")
        lines = [
            f"Put out {' and '.join(pieces)}. You need no hand cards: they are dealt here.",
            "Each player uses one hand only, the same one for the whole game.",
        ]
        if setup.hard:
            lines.append("Hard game: nobody may rest an elbow on the table.")
        players = [
            name if name.lower() == colour else f"{name} ({colour})"
            for name, colour in zip(self._names, setup.colours, strict=True)
        ]
        if setup.players == 2:
            lines.append(f"{players[0]} and {players[1]} play every turn together.")
        else:
            lines.append(f"Sit clockwise: {', '.join(players)}. {self._names[0]} goes first.")
        lines.append("Hold each stick between two players' fingertips.")
        if setup.balls:
            lines.append("A ball rests on two sticks, and touches no finger and no other ball.")
            lines.append("You all win when every ball is up, and lose if a second stick falls.")
        else:
            lines.append("You all win when every stick is connected, and lose if one falls.")
        headlines = [Headline(", ".join(pieces)), Headline("One hand only")]
        return Screen(headlines, lines, keys, Headline(title))

    def turn(self, state: State, partner: int | None) -> Screen:
        """`partner` is whom the active player picked, if they have said."""
        headlines, lines = self._connecting(state, partner) if state.shown else _choosing(state)
        if state.setup.players == 2:
            title, who = Headline("Both players' turn"), Headline("Both players")
        else:
            who = Headline(self._names[state.active], state.setup.colours[state.active])
            title = Headline(f"{who.text}'s turn", who.colour)
        if not state.shown:
            headlines.insert(0, who)
        return Screen(headlines, [*lines, *self._supply(state)], _keys(state), title)

    def ending(self, state: State, balls_before: int) -> Screen:
        if state.result == "won":
            headlines = [Headline("You win!")]
            why = "Every ball is up." if state.setup.balls else "Every stick is connected."
        else:
            headlines = [Headline("Game over")]
            why = "A second stick fell." if state.setup.balls else "A stick fell."
            if state.grade:
                why += f" Balls up just before: {balls_before}."
        if state.grade:
            headlines.append(Headline(state.grade))
        keys = ["A play again", "Enter leave", "U undo"]
        return Screen(headlines, [why, f"Seed {self._seed}."], keys)

    def player_list(self, state: State) -> list[str]:
        """Those whom the active player may pick."""
        numbered = enumerate(self._names)
        return [f"{player + 1:>3}  {name}" for player, name in numbered if player != state.active]

    def stick_list(self, state: State) -> list[str]:
        return [self._both_ends(stick) for stick in state.sticks]

    def _both_ends(self, stick: Stick) -> str:
        partner = "someone" if stick.partner is None else self._names[stick.partner]
        first = f"{self._names[stick.player]} {stick.finger or ''}".strip()
        return f"{stick.number:>3}  {first} to {partner} {stick.partner_finger or ''}".rstrip()

    def _connecting(self, state: State, partner: int | None) -> tuple[list[Headline], list[str]]:
        names, colours = self._names, state.setup.colours
        active = names[state.active]
        ends: list[tuple[int | None, str]] = [(state.called, state.shown[0].finger)]
        if state.setup.players == 2:
            ends.append((1, state.shown[1].finger))
        else:
            ends.append((partner if picks_partner(state) else state.active, "any"))
        headlines = [
            Headline(f"{active} picks who", colours[state.active])
            if player is None
            else Headline(f"{names[player]}: {finger}", colours[player])
            for player, finger in ends
        ]
        lines = []
        if picks_partner(state) and partner is None:
            lines.append(f"The card is {active}'s own colour, so {active} picks the partner.")
        first, second = (self._end_of_stick(player, finger) for player, finger in ends)
        return headlines, [*lines, f"Stick {state.drawn}: connect {first} to {second}."]

    def _end_of_stick(self, player: int | None, finger: str) -> str:
        name = "that partner" if player is None else self._names[player]
        if finger == "any":
            return f"any finger of {name}"
        return f"{name}'s thumb" if finger == "thumb" else f"{name}'s {finger} finger"

    def _supply(self, state: State) -> list[str]:
        each = " each" if state.setup.players == 2 else ""
        supply = f"Supply: sticks {state.sticks_left}, cards {state.cards_left}{each}"
        if not state.setup.balls:
            return [f"{supply}. Seed {self._seed}."]
        return [
            f"Balls up: {len(state.balls)}. Sticks fallen: {state.drops}.",
            f"{supply}, balls {state.balls_left}. Seed {self._seed}.",
        ]


def _choosing(state: State) -> tuple[list[Headline], list[str]]:
    if not (state.cards_left and state.sticks_left):
        used_up = "sticks" if state.cards_left else "cards"
        return [Headline("Place a ball")], [f"The {used_up} have run out."]
    if len(state.sticks) < 2:
        return [Headline("Take a card")], ["A ball needs two sticks."]
    return [Headline("Stick or ball")], ["Choose before the card is turned up."]


def _keys(state: State) -> list[str]:
    if state.shown:
        keys = ["Enter connected"]
        if state.setup.players > 2:
            keys.append("1-5 connected, by thumb to little")
        if picks_partner(state):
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
