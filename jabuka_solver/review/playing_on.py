"""Playing on from any move of a game."""

from ..game.match import YOU, after_events, is_race, mark_played_on, set_mode
from ..game.real_game import RealGame
from ..game.referee import Game
from ..game.robots import robots_from_notes, robots_to_notes
from ..hints.engine import Engine
from ..rules.position import Position
from ..solver import solver_for
from .history import history_of


def game_from(engine: Engine, old: Game | RealGame, move: int, side: int, seed: int) -> Game:
    """A new game as this one stood before a move, in which the person has that side.

    The first side of a game with a seed meets the same flips again. Any other gets those of `seed`.
    """
    old.position.require_side(side)
    step = history_of(engine, old).step_of(move)
    if isinstance(old, Game) and side == YOU:
        game = after_events(old, step.moves[0] - 1)
        mark_played_on(game)
    else:
        game = Game(solver_for(engine), position=as_seen_by(step.before, side), seed=seed)
        robots = robots_from_notes(old.notes) if isinstance(old, Game) else None
        if robots and len(robots) == len(old.position.names):  # as a simulation has them
            game.notes["robots"] = robots_to_notes(robots[:side] + robots[side + 1 :])
    set_mode(game, is_race(game))
    return game


def as_seen_by(position: Position, side: int) -> Position:
    """That side comes first, and is the only one that is called "you"."""
    order = sorted(range(len(position.names)), key=lambda each: each != side)
    others = [position.names[each] for each in order[1:]]
    spare = position.names[side] if "opponent" in map(str.lower, others) else "opponent"
    return position._replace(
        names=("you", *(spare if name.lower() == "you" else name for name in others)),
        blanks=tuple(position.blanks[each] for each in order),
        words=tuple(word._replace(owner=order.index(word.owner)) for word in position.words),
    )
