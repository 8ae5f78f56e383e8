"""The one match loop: who moves when, for robots alone, in the terminal and on the page.

It prints nothing. It gives news of each move as the move is made, so that a caller can save and
show one before the robots think of the next. Robots move only as that news is read.
"""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from ..advice.dice import dice_for, seconds_to_call, side_dice
from ..errors import OptionError
from ..rules.notation import LaidWord
from ..rules.play import ACTIONS, Play
from ..rules.verdict import Verdict
from ..solver import engine_of
from .calls import Ruling
from .referee import Event, Game
from .robots import Robot, longest_word, within_vocab
from .turn import Turn
from .undo import before_last_move

YOU = 0  # the person's side, in a game against robots


class Played(NamedTuple):
    side: int
    verdict: Verdict
    seconds: float = 0.0  # that a robot took


class Agreed(NamedTuple):
    turned: tuple[str, ...]  # nothing, if they agreed that no play is left


class GaveTieWord(NamedTuple):
    side: int
    laid: LaidWord | None


News = Played | Agreed | GaveTieWord


class RobotCall(NamedTuple):
    seconds: float
    side: int
    play: Play


class Match:
    """A game, and the robots that play some or all of its sides.

    Robots get one go after each of a person's. In a `race`, they get none after a person's play:
    the caller waits for `quickest_call`, and passes for the person when its time is up.
    """

    def __init__(self, game: Game, robots: Mapping[int, Robot], race: bool = False) -> None:
        self.game, self.race = game, race
        self._robots = {side: within_vocab(game.solver, robot) for side, robot in robots.items()}
        self._people = [side for side in range(len(game.teams)) if side not in robots]
        # The robots' call, and after how many events they thought of it.
        self._call: RobotCall | None = None
        self._call_after: int | None = None

    def move(self, side: int, word: str | None, source: str | None = None) -> Iterator[News]:
        """A person calls a word, or passes with None, and the robots answer.

        A move that the referee refuses raises at the call, and the robots then do nothing.
        """
        game = self.game
        if game.phase == "tie_break":
            return chain([self._give_tie_word(side, word)], self.robots_tie_words())
        game.require(side, "playing")
        if word is None:
            return self.robots_go()
        return self._answered(Played(side, game.call(side, word, source=source)))

    def play(self, side: int, play: Ruling) -> Iterator[News]:
        """`move`, for a person who has chosen among the plays that their word could be."""
        return self._answered(Played(side, self.game.call_as_ruled(side, play)))

    def _answered(self, played: Played) -> Iterator[News]:
        if self.race:
            return chain([played], self.robots_tie_words())
        return chain([played], self.robots_go(may_agree=False))

    def undo(self, side: int) -> list[Event]:
        """Go back to before a person's last move, and give the events that are undone.

        `game` is then another object.
        """
        if self.race:
            raise OptionError("a race has no undo. For that, resume it with --mode relaxed.")
        if not self.game.events:
            raise OptionError("there is nothing to undo.")
        events = self.game.events
        self.game = before_last_move(self.game, side)
        self._call_after = None  # Another move may bring the events back to the same count.
        return events[len(self.game.events) :]

    def robots_go(self, may_agree: bool = True) -> Iterator[News]:
        """The quickest robot plays. If none has a play, all agree."""
        if self.game.phase == "playing":
            if call := self.quickest_call():
                yield Played(call.side, self.game.call(call.side, call.play), call.seconds)
            elif may_agree:
                yield self._all_agree()
        yield from self.robots_tie_words()

    def robots_tie_words(self) -> Iterator[News]:
        """The robots give the words that they owe, until the game ends or waits for a person."""
        game, engine = self.game, engine_of(self.game.solver)
        while owing := [side for side in game.tie_beans if side in self._robots]:
            side = min(owing)
            word = longest_word(engine, self._robots[side].vocab, game.tie_beans[side])
            yield self._give_tie_word(side, word)

    def quickest_call(self) -> RobotCall | None:
        """The word that the robots would call first, if nobody else moved."""
        if self._call_after != len(self.game.events):
            self._call, self._call_after = self._think(), len(self.game.events)
        return self._call

    def _think(self) -> RobotCall | None:
        game = self.game
        # The dice depend only on the game so far, so a resumed game goes on as it would have.
        plays = sum(event.action in ACTIONS for event in game.events)
        game_dice, face_down = dice_for(game.seed), game.position.face_down
        dice = {side: side_dice(game_dice, plays, face_down, side) for side in self._robots}
        seconds = {
            side: seconds_to_call(dice[side], robot.reaction, game.teams[side])
            for side, robot in self._robots.items()
        }
        for side in sorted(seconds, key=seconds.__getitem__):
            robot = self._robots[side]
            play = robot.strategy(Turn.in_game(game, side, robot.vocab, dice[side]))
            if isinstance(play, Play):
                return RobotCall(seconds[side], side, play)
            if play is not None:
                raise OptionError(f"{robot.name} must return one of turn.plays(), or None to pass.")
        return None

    def _all_agree(self) -> Agreed:
        """The sides agree, until that turns beans up or ends the game."""
        turned: tuple[str, ...] = ()
        for side in (*self._robots, *self._people):
            turned = self.game.agree(side)
            if turned or self.game.phase != "playing":
                break
        return Agreed(turned)

    def _give_tie_word(self, side: int, word: str | None) -> GaveTieWord:
        self.game.tie_word(side, word)
        return GaveTieWord(side, self.game.events[-1].laid)
