"""The one match loop: who moves when, for robots alone, in the terminal and on the page.

It prints nothing. It gives news of each move as the move is made, so that a caller can save and
show one before the robots think of the next. Robots move only as that news is read.
"""

import copy
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from ..advice.dice import dice_for, player_dice, seconds_to_call, side_dice
from ..errors import OptionError, quoted
from ..rules.notation import LaidWord
from ..rules.play import ACTIONS, Play
from ..solver import engine_of
from .calls import TablePlay
from .log import Event, play_event
from .referee import Game
from .robots import Robot, require_within_reach, tie_word, within_vocab
from .turn import Turn

YOU = 0  # the person's side, in a game against robots
RELAXED, RACE = "relaxed", "race"  # the "mode" in a game's notes
# Notes that count the events up to the last change of mode, and up to where it was played on from.
_MODE_SINCE, _PLAYED_ON = "mode_since", "played_on"
# One more counts those before a flip first followed a robot's play unasked. In a game without it,
# as in those of earlier releases, the person asked again.
_ASKS_ONCE = "asks_once_since"
# This one is a list, with the count of events at each table for which the person had help.
_HELPED = "helped_at"


class Played(NamedTuple):
    side: int
    play: Play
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

    The robots get one go after a person's play. When a person asks for a flip, each robot may play
    once, and then the flip comes. In a `race`, they get no go after a person's play: the caller
    waits for `quickest_call`, and passes for the person when its time is up.
    """

    def __init__(self, game: Game, robots: Mapping[int, Robot], race: bool = False) -> None:
        self.game, self.race = game, race
        self._robots = {side: within_vocab(game.solver, robot) for side, robot in robots.items()}
        self._people = [side for side in range(len(game.teams)) if side not in robots]
        self._dice = dice_for(game.seed)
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
            return self.robots_go() if self.race else self._flip_asked_for()
        return self._answered(Played(side, self._call_word(side, word, source)))

    def play(self, side: int, chosen: TablePlay) -> Iterator[News]:
        """`move`, for a person who has chosen among the plays that their word could be."""
        self.game.record(play_event(side, *chosen))
        return self._answered(Played(side, chosen.play))

    def _call_word(self, side: int, word: str | Play, source: str | None = None) -> Play:
        play = self.game.call(side, word, source=source).play
        assert play is not None
        return play

    def _answered(self, played: Played) -> Iterator[News]:
        if self.race:
            return chain([played], self.robots_tie_words())
        return chain([played], self.robots_go(may_agree=False))

    def _flip_asked_for(self) -> Iterator[News]:
        may_play, call = set(self._robots), self.quickest_call()
        if call and not isinstance(self.game.notes.get(_ASKS_ONCE), int):
            self.game.notes[_ASKS_ONCE] = len(self.game.events)
        while call:
            yield Played(call.side, self._call_word(call.side, call.play), call.seconds)
            may_play.remove(call.side)
            call = None if self.game.ending else self._think(may_play)
        if not self.game.ending:
            yield self._all_agree()
        yield from self.robots_tie_words()

    def undo(self, side: int) -> list[Event]:
        """Undo a person's last move and the robots' replies, and give their events."""
        if self.race:
            raise OptionError("a race has no undo. For that, resume it with --mode relaxed.")
        game = self.game
        count = len(game.events) - move_starts(game, side)[-1] if game.events else 1
        self._call_after = None  # Another move may bring the events back to the same count.
        return _undo(game, count)

    def robots_go(self, may_agree: bool = True) -> Iterator[News]:
        """The quickest robot plays. If none has a play, all agree."""
        if self.game.phase == "playing":
            if call := self.quickest_call():
                yield Played(call.side, self._call_word(call.side, call.play), call.seconds)
            elif may_agree:
                yield self._all_agree()
        if self.game.ending:
            yield from self.robots_tie_words()

    def robots_tie_words(self) -> Iterator[News]:
        """The robots give the words that they owe, until the game ends or waits for a person."""
        game, engine = self.game, engine_of(self.game.solver)
        while owing := [side for side in game.tie_beans if side in self._robots]:
            side = min(owing)
            dice = player_dice(self._dice, side)
            word = tie_word(engine, self._robots[side], game.tie_beans[side], dice)
            yield self._give_tie_word(side, word)

    def quickest_call(self) -> RobotCall | None:
        """The word that the robots would call first, if nobody else moved."""
        if self._call_after != len(self.game.events):
            self._call, self._call_after = self._think(self._robots), len(self.game.events)
        return self._call

    def _think(self, sides: Iterable[int]) -> RobotCall | None:
        game = self.game
        # The dice depend only on the game so far, so a resumed game goes on as it would have.
        plays = len([event for event in game.events if event.action in ACTIONS])
        face_down, looks = game.position.face_down, []
        for side in sorted(sides):
            robot = self._robots[side]
            dice = side_dice(self._dice, plays, face_down, side)
            looks.append((seconds_to_call(dice, robot.reaction, game.teams[side]), side, dice))
        for seconds, side, dice in sorted(looks, key=itemgetter(0)):
            robot = self._robots[side]
            play = robot.strategy(Turn.in_game(game, side, robot.vocab, dice, robot.reach))
            if isinstance(play, Play):
                require_within_reach(engine_of(game.solver), robot, play)
                return RobotCall(seconds, side, play)
            if play is not None:
                raise OptionError(
                    f"the robot {quoted(robot.name)} returned the {type(play).__name__} "
                    f"{quoted(play)}. It must return one of turn.plays(), or None to pass."
                )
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


def move_starts(game: Game, side: int) -> list[int]:
    """For each event, the place, from 0, of the first that came of the same move by the person.

    Asking for a flip leaves no event at once. It shows as the plays of robots, one of each at most
    and none of them the reply to a play of the person's, and then as the agreements.
    """
    starts: list[int] = []
    breaks = {0, _noted(game, _MODE_SINCE), _noted(game, _PLAYED_ON)}
    before_flip: set[int | None] = set()  # the robots that have played since it was asked for
    may_reply, asks_once = False, _noted(game, _ASKS_ONCE, len(game.events))
    for place, event in enumerate(game.events):
        if place in breaks:
            before_flip, may_reply = set(), False
        robot_plays = event.action in ACTIONS and event.side != side
        if event.action == "agree":
            goes_on = bool(before_flip or game.states[place].agreed)
        elif robot_plays:
            goes_on = may_reply or (bool(before_flip) and event.side not in before_flip)
        else:
            goes_on = event.side != side
        starts.append(starts[-1] if goes_on and starts else place)
        if robot_plays and not may_reply and place >= asks_once:
            before_flip = {event.side, *(before_flip if goes_on else ())}
        else:
            before_flip = set()
        may_reply = event.action in ACTIONS and event.side == side
    return starts


def after_events(game: Game, count: int) -> Game:
    """A copy of a game, as it stood after its first events. The same beans lie face down."""
    earlier = copy.copy(game)
    _undo(earlier, len(game.events[count:]))
    return earlier


def _undo(game: Game, count: int) -> list[Event]:
    """The game may go back to before what its notes mark."""
    undone = game.undo(count)
    # What was shown stays known. The later counts stay too, since the same flips come again.
    if any(place > len(game.events) for place in _helped_at(game)):
        mark_helped(game)
    for key in (_MODE_SINCE, _PLAYED_ON):
        if _noted(game, key) > len(game.events):
            game.notes[key] = len(game.events)
    if _noted(game, _ASKS_ONCE, -1) >= len(game.events):
        del game.notes[_ASKS_ONCE]
    return undone


def is_race(game: Game) -> bool:
    return game.notes.get("mode") == RACE


def set_mode(game: Game, race: bool) -> None:
    mode = RACE if race else RELAXED
    if game.events and game.notes.get("mode") != mode:
        game.notes[_MODE_SINCE] = len(game.events)
    game.notes["mode"] = mode


def robots_waited(game: Game, place: int) -> bool:
    """Whether the robots waited for the person before the event at a place, from 0."""
    return game.notes.get("mode") == RELAXED and place >= _noted(game, _MODE_SINCE)


def mark_played_on(game: Game) -> None:
    game.notes[_PLAYED_ON] = len(game.events)


def first_new_move(game: Game) -> int:
    """The moves before it belong to the game that this one went on from."""
    return _noted(game, _PLAYED_ON) + 1


def mark_helped(game: Game) -> None:
    """The person has seen a tip or a clue for the table as it stands."""
    game.notes[_HELPED] = sorted({*_helped_at(game), len(game.events)})


def was_helped(game: Game, place: int) -> bool:
    """Before the event at a place, from 0. Tips show several plays, so help lasts until a flip."""
    seen = (game.states[at].position for at in _helped_at(game) if at <= place)
    return any(table.face_down == game.states[place].position.face_down for table in seen)


def _helped_at(game: Game) -> list[int]:
    counts = game.notes.get(_HELPED)
    counts = counts if isinstance(counts, list) else []
    return [count for count in counts if isinstance(count, int) and count >= 0]


def _noted(game: Game, key: str, otherwise: int = 0) -> int:
    """Anybody may write notes, so a value may be anything."""
    count = game.notes.get(key)
    return count if isinstance(count, int) else otherwise
