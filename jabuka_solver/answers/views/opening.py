"""A saved game or position, as the record that one of the views can go on with."""

import json

from ...errors import JabukaError, RecordError
from ...game.own_words import has_words_of
from ...game.real_game import RealGame
from ...game.records import game_record, position_from_data, real_game_record, replay_any
from ...game.referee import Game
from ...game.robots import robots_from_notes
from ...game.shapes import Keys, ListOf, ShapeCheck
from ...hints.engine import Engine
from ..listing import Json
from .chosen_file import game_text
from .practice import PRACTICE
from .reading import read_game
from .table import TABLE
from .wording import sentence

OPEN = Keys({"hex": str}, {}, '{"hex": "7b..."}')


def open_file(engine: Engine, asked: Json) -> Json:
    text = game_text(asked["hex"])
    try:
        engine, record = read_game(engine, text, from_file=True)
        data, bean_set = record.data, engine.bean_set
        notes = [sentence(f"the file {slip}") for slip in record.slips]
        if not has_words_of(data, engine):
            notes.append("This page's words differ from the file's. Its laid words stand.")
        if data["kind"] == "position":
            game: Game | RealGame = RealGame(bean_set, position_from_data(data, bean_set))
        else:
            game = replay_any(data, engine)
        if isinstance(game, RealGame):
            opened = {"view": "table", "game": real_game_record(game, engine), "notes": notes}
            return opened | {"waiting": _waiting(data, TABLE)}
        _require_small_numbers(game.seed, game.notes)
        if robots_from_notes(game.notes) is None:
            notes.append("The file names none of this page's robots, so casual ones play.")
        waiting = _waiting(data, PRACTICE)
    except JabukaError as cause:
        raise RecordError(f"that file cannot be opened: {cause}") from None
    return {"view": "practice", "game": game_record(game), "notes": notes, "waiting": waiting}


def _waiting(data: Json, question: Keys) -> list[Json]:
    """The moves that were saved unanswered. One that the page could not send would bar the rest."""
    moves = question.optional["moves"]
    assert isinstance(moves, ListOf)
    begin = question._replace(optional=question.optional | {"waiting": moves})
    new_game = Keys({"begin": begin}, {}, '{"begin": {...}}')
    return [
        ShapeCheck().known_part(move, new_game if "begin" in move else moves.entry, '"waiting"')
        for move in data.get("waiting", [])
    ]


def _require_small_numbers(seed: int, notes: Json) -> None:
    """A browser rounds a whole number past 2**53, and cannot read NaN or Infinity."""
    try:
        json.dumps(notes, allow_nan=False)
    except ValueError:
        raise RecordError("its notes have a number that is not finite. Remove that.") from None
    if seed > 2**53:
        raise RecordError("its seed is too large for a browser. Go on with it in the terminal.")
