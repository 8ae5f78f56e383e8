"""Playing on from any move of a game."""

from ..game.match import YOU
from ..game.real_game import RealGame
from ..game.referee import Game
from ..game.undo import after_events
from ..hints.engine import Engine
from ..rules.position import Position
from ..solver import solver_for
from .history import history_of


def game_from(engine: Engine, game: Game | RealGame, move: int, side: int, seed: int) -> Game:
    """A new game as this one stood before a move, in which the person has that side.

    The first side of a game with a seed meets the same flips again. Any other gets those of `seed`.
    """
    step = history_of(engine, game).step_of(move)
    if isinstance(game, Game) and side == YOU:
        return after_events(game, step.moves[0] - 1)
    return Game(solver_for(engine), position=with_side_first(step.before, side), seed=seed)


def with_side_first(position: Position, side: int) -> Position:
    order = sorted(range(len(position.names)), key=lambda each: each != side)
    return position._replace(
        names=tuple(position.names[each] for each in order),
        blanks=tuple(position.blanks[each] for each in order),
        words=tuple(word._replace(owner=order.index(word.owner)) for word in position.words),
    )
