"""A game as steps to go through: each play, and each flip with the agreements that brought it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..advice.open_plays import make_play
from ..errors import JabukaError, OptionError
from ..game.log import Event, GameLog
from ..game.match import YOU, first_new_move, move_starts, robots_waited, was_helped
from ..game.real_game import RealGame, withdrawn_plays
from ..game.referee import Game
from ..game.robots import Robot, reach_of, robots_from_notes
from ..hints.engine import Engine
from ..hints.reach import REACHES
from ..rules.play import ACTIONS, Play
from ..rules.position import Position, Target


class Step(NamedTuple):
    """`action` is a play's, "flip", "agree" where no flip came of it, "end" or "correction"."""

    moves: range  # the places of its events in the game, from 1
    action: str
    before: Position
    after: Position
    event: Event | None = None  # of a play
    play: Play | None = None  # None too where the table allowed beans that do not fit
    turned: tuple[str, ...] = ()
    agreements: tuple[tuple[int, int], ...] = ()  # each side that agreed, and its move
    relaxed: bool = False  # whether the robots waited for the person
    asked: bool = False  # whether it began with that person's asking for a flip
    follows: bool = False  # whether it came of an earlier step, with no new say for that person
    helped: bool = False  # whether that person had seen a tip or a clue


class Move(NamedTuple):
    """A decision of a side's, on the table before its `step`. None is waiting."""

    move: int  # its place in the game's events, from 1
    step: Step
    played: Play | None
    passed: bool = False  # The game has no event for this wait, so `move` is the robot's answer.
    agreed_at: int | None = None  # the side's agreement that then followed, with no new say


class History(NamedTuple):
    steps: list[Step]  # without a tie-break
    position: Position  # the last
    ended: bool
    winners: tuple[int, ...]  # none until a tie-break is decided, or all its sides at a real table
    first_new: int  # the move from which the game was played on, or 1
    robots: dict[int, Robot]  # by side, the built-in ones that the game's notes name

    def step_of(self, move: int) -> Step:
        for step in self.steps:
            if move in step.moves:
                return step
        if not self.steps:
            raise OptionError("that game has no moves yet.")
        raise OptionError(f"that game has moves 1 to {self.steps[-1].moves[-1]}, and no {move}.")

    def moves_of(self, side: int) -> list[Move]:
        """Only where the side itself acted. That an opponent called first is no move of its."""
        moves: list[Move] = []
        for step in self.steps:
            agreed = [move for who, move in step.agreements if who == side]
            if step.play and step.event and step.event.side == side:
                moves.append(Move(step.moves[0], step, step.play))
            elif side == YOU and step.asked and not agreed:
                moves.append(Move(step.moves[0], step, None, passed=True))
            elif side == YOU and step.follows and agreed and moves:
                moves[-1] = moves[-1]._replace(agreed_at=agreed[0])
            else:
                moves += [Move(move, step, None) for move in agreed]
        return moves


def history_of(engine: Engine, game: Game | RealGame) -> History:
    steps = list(_steps(engine, game))
    first_new, robots = (first_new_move(game), _robots(game)) if isinstance(game, Game) else (1, {})
    return History(steps, game.position, game.ending is not None, game.winners, first_new, robots)


def _robots(game: Game) -> dict[int, Robot]:
    """One with another vocabulary, or a team of them, is not the robot that its name says."""
    try:
        robots = robots_from_notes(game.notes) or []
    except JabukaError:  # Anybody may write notes.
        return {}
    first = len(game.teams) - len(robots)  # after the person, if there is one
    return {
        side: robot
        for side, robot in enumerate(robots, first)
        if first in (0, 1) and game.teams[side] == 1
        if robot.vocab == REACHES[reach_of(robot)].vocab
    }


def _steps(engine: Engine, game: GameLog) -> Iterator[Step]:
    events, states, first = game.events, game.states, 0
    # Until a real table has its first play, the beans that are entered are those of the spill.
    spilled = bool(game.start.pool or game.start.words)
    starts = move_starts(game, YOU) if isinstance(game, Game) else []
    withdrawn = set(withdrawn_plays(events))
    while first < len(events) and events[first].action != "tie_word":
        event, before, end = events[first], states[first].position, first + 1
        whole_flip = min(2 * len(before.names), before.face_down)
        while end < len(events) and events[end].action == event.action:
            flip_goes_on = event.action == "flip" and (not spilled or end - first < whole_flip)
            if not (flip_goes_on or states[end].agreed):
                break
            end += 1
        step = Step(range(first + 1, end + 1), event.action, before, states[end].position)
        if isinstance(game, Game) and robots_waited(game, first):
            follows = starts[first] < first
            asked = not follows and (event.side != YOU or event.action == "agree")
            step = step._replace(relaxed=True, asked=asked, follows=follows)
        if isinstance(game, Game) and was_helped(game, first):
            step = step._replace(helped=True)
        turned = step.after.pool[len(before.pool) :]
        # A real table records no agreement. But all have agreed wherever a whole flip is entered.
        everyone = tuple((side, first + 1) for side in range(len(before.names)))
        if first in withdrawn:
            spilled = True
            yield step._replace(action="correction")
        elif event.action in ACTIONS:
            spilled, play = True, play_of(engine, before, event)
            yield step._replace(event=event, play=play)
        elif event.action == "agree":
            sides = [each.side for each in events[first:end] if each.side is not None]
            step = step._replace(agreements=tuple(zip(sides, step.moves, strict=True)))
            if not states[end].agreed:
                step = step._replace(action="flip" if turned else "end")
            yield step._replace(turned=turned)
        elif event.action == "flip":
            agreed = spilled and len(turned) == whole_flip
            yield step._replace(turned=turned, agreements=everyone if agreed else ())
        elif event.action == "end":
            yield step._replace(agreements=everyone)
        else:
            yield step._replace(action="correction")
        first = end


def play_of(engine: Engine, position: Position, event: Event) -> Play | None:
    """None if the table overruled the beans, and not only the word."""
    assert event.side is not None and event.laid is not None
    if event.overruled:
        try:
            RealGame(engine.bean_set, position).record(event._replace(overruled=False))
        except JabukaError:
            return None
    target, word_id = Target(event.action, event.source), engine.lexicon.find(event.laid.word)
    return make_play(engine, target, position.pool_for(event.side), event.laid, word_id)
