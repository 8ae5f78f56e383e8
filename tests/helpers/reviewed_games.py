"""Short games whose reviews can be checked by eye."""

from asking import Held

from jabuka_solver import Position
from jabuka_solver.game import Game
from jabuka_solver.game.records import game_record


def practice_game(solver, robot="beginner", **position):
    game = Game(solver, position=Position.parse(**position), names=["you", robot])
    notes = {"name": robot, "vocab": "common", "reaction": 40, "built_in": True}
    game.notes = {"mode": "relaxed", "robots": [notes]}
    return Held(solver, "practice", game=game_record(game))


def thrown_away(solver):
    """The last play, "cats", loses 4 to 5. To take "quick" as "quickly" wins."""
    held = practice_game(solver, beans="s l y", mine="cat", theirs="quick", face_down=0)
    held.do("call", text="cats")
    return held
