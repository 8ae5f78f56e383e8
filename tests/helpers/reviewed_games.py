"""Short games whose reviews can be checked by eye, and the page's review beside the terminal's."""

from asking import Held

from jabuka_solver import Position
from jabuka_solver.game import Game
from jabuka_solver.game.records import game_record


def practice_game(solver, robot="beginner", **position):
    game = Game(solver, position=Position.parse(**position), names=["you", robot])
    notes = {"name": robot, "vocab": "common", "reaction": 40, "built_in": True}
    game.notes = {"mode": "relaxed", "robots": [notes]}
    return Held(solver, "practice", game=game_record(game))


def as_the_page_has_it(review):
    """Each step's grade, as `as_the_terminal_has_it` gives a move's."""

    def option(shown):
        return shown and (shown["play"].get("laid"), shown["chance"])

    moments = [step["moment"] for step in review["steps"] if step.get("moment")]
    grades = [(each["grade"], option(each["played"]), option(each["better"])) for each in moments]
    return grades, review["worst"], review["open_win"] and review["open_win"]["move"]


def as_the_terminal_has_it(review):
    """From the JSON of `jabuka review`, for a game in which the side moves once in a step."""

    def grade(move):
        played, best = (move[key] and move[key]["laid"] for key in ("played", "best"))
        better = None if move["verdict"] in ("good", "okay") else (best, move["best_win_chance"])
        return move["grade"], (played, move["win_chance"]), better

    moves = sorted(review["moves"] + review["passes"], key=lambda move: move["move"])
    return (
        [grade(move) for move in moves if move["had_say"]],
        review["worst"],
        review["open_win"] and review["open_win"]["move"],
    )


def thrown_away(solver):
    """The last play, "cats", loses 4 to 5. To take "quick" as "quickly" wins."""
    held = practice_game(solver, beans="s l y", mine="cat", theirs="quick", face_down=0)
    held.do("call", text="cats")
    return held
