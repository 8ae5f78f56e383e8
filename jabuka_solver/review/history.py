"""A game as steps to go through: each play, and each flip with the agreements that brought it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..advice.open_plays import make_play
from ..errors import JabukaError, OptionError
from ..game.match import YOU
from ..game.notes import first_new_move, relaxed_moves
from ..game.real_game import RealEvent, RealGame
from ..game.referee import Event, Game, replay_event, restarted
from ..game.undo import begins_a_move
from ..hints.engine import Engine
from ..rules.play import ACTIONS, Play
from ..rules.position import Position, Target


class Step(NamedTuple):
    """`action` is a play's, "flip", "agree" where no flip came of it, "end" or "correction"."""

    moves: range  # the places of its events in the game, from 1
    action: str
    before: Position
    after: Position
    event: Event | RealEvent | None = None  # of a play
    play: Play | None = None  # None too where the table allowed beans that do not fit
    turned: tuple[str, ...] = ()
    agreements: tuple[tuple[int, int], ...] = ()  # each side that agreed, and its move
    # The person of a relaxed game asked for a flip, and the game kept only what a robot then did.
    passed: bool = False


class History(NamedTuple):
    steps: list[Step]  # without a tie-break
    position: Position  # the last
    ended: bool
    winners: tuple[int, ...]  # none until a tie-break is decided, or all its sides at a real table
    first_new: int  # the move from which the game was played on, or 1

    def step_of(self, move: int) -> Step:
        for step in self.steps:
            if move in step.moves:
                return step
        if not self.steps:
            raise OptionError("that game has no moves yet.")
        raise OptionError(f"that game has moves 1 to {self.steps[-1].moves[-1]}, and no {move}.")


def history_of(engine: Engine, game: Game | RealGame) -> History:
    steps = _steps(engine, game) if isinstance(game, Game) else _real_steps(engine, game)
    first_new = first_new_move(game) if isinstance(game, Game) else 1
    return History(list(steps), game.position, game.ending is not None, game.winners, first_new)


def _steps(engine: Engine, game: Game) -> Iterator[Step]:
    replay, relaxed = restarted(game), relaxed_moves(game)
    agreements: list[tuple[int, int]] = []

    def agreed(action: str, before: Position, passed: bool = False) -> Step:
        moves, pool = range(agreements[0][1], agreements[-1][1] + 1), replay.position.pool
        after = replay.position if action == "flip" else before
        turned = pool[len(before.pool) :] if action == "flip" else ()
        return Step(moves, action, before, after, None, None, turned, (*agreements,), passed)

    for move, event in enumerate(game.events, 1):
        if replay.phase != "playing":
            break
        before = replay.position
        passed = move in relaxed and event.side != YOU and begins_a_move(replay, event, YOU)
        replay_event(replay, event)
        if event.action in ACTIONS:
            if agreements:
                yield agreed("agree", before)
            play, moves = _play_of(engine, before, event), range(move, move + 1)
            yield Step(moves, event.action, before, replay.position, event, play, passed=passed)
            agreements = []
            continue
        agreements.append((event.side, move))
        if not replay.agreed:
            # One robot's agreement turns up the last bean, so the person's is not recorded.
            alone = passed and len(agreements) == 1
            yield agreed("flip" if before.face_down else "end", before, alone)
            agreements = []
    if agreements:
        yield agreed("agree", replay.position)


def _real_steps(engine: Engine, game: RealGame) -> Iterator[Step]:
    """A real table records no agreement. But all have agreed wherever a whole flip is entered."""
    replay, sides = RealGame(engine.bean_set, game.start), range(len(game.start.names))
    events, done = game.events, 0
    spilled = bool(game.start.pool or game.start.words)
    while done < len(events):
        before, event, first = replay.position, events[done], done + 1
        whole_flip = min(2 * len(sides), before.face_down)
        count = 1
        if event.action == "flip":
            most = whole_flip if spilled else len(events)
            while count < most and [e.action for e in events[done + count :][:1]] == ["flip"]:
                count += 1
        entered, done = events[done : done + count], done + count
        for each in entered:
            replay.record(each)
        step = Step(range(first, done + 1), event.action, before, replay.position)
        everyone = tuple((side, first) for side in sides)
        if event.action in ACTIONS:
            spilled = True
            fits = not event.overruled or _beans_fit(engine, before, event)
            yield step._replace(event=event, play=_play_of(engine, before, event) if fits else None)
        elif event.action == "flip":
            turned = tuple(each.bean or "" for each in entered)
            agreed = spilled and count == whole_flip
            yield step._replace(turned=turned, agreements=everyone if agreed else ())
        elif event.action == "end":
            yield step._replace(agreements=everyone)
        else:
            yield step._replace(action="correction")


def _beans_fit(engine: Engine, position: Position, event: RealEvent) -> bool:
    """Whether the table overruled only the word, and not the beans."""
    try:
        RealGame(engine.bean_set, position).record(event._replace(overruled=False))
    except JabukaError:
        return False
    return True


def _play_of(engine: Engine, position: Position, event: Event | RealEvent) -> Play:
    assert event.side is not None and event.laid is not None
    target, word_id = Target(event.action, event.source), engine.lexicon.find(event.laid.word)
    return make_play(engine, target, position.pool_for(event.side), event.laid, word_id)
