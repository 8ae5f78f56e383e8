"""Games and positions in files. records.py has what stands in them."""

import contextlib
import json
from collections.abc import Iterator

from ..errors import JabukaError, RecordError, printable, quoted
from ..hints.engine import Engine
from ..rules.position import Position, limit_laid_words
from ..solver import Solver, engine_of, solver_for
from ..support.encodings import decode
from ..support.files import FilePath, named, read_file, replacing, require_path
from .real_game import RealGame
from .records import (
    Data,
    NewerFormat,
    Record,
    game_record,
    position_from_data,
    position_record,
    read_record,
    replay,
    replay_any,
    replay_real_game,
)
from .referee import Game, require_game
from .shapes import parse_json

_MOST_BYTES = 16 * 2**20


class NoSeed(RecordError):
    """The file holds a game from a real table, whose face-down beans nobody knows."""


def save(game: Game, path: FilePath, *, position_only: bool = False) -> None:
    """Store a game's record, or only its position. An old file stays until the new is whole."""
    require_game(game)
    require_path(path)
    if position_only:
        data = position_record(engine_of(game.solver), game.position)
    else:
        data = game_record(game)
    with replacing(path) as file:
        file.write(json.dumps(data, indent=1).encode() + b"\n")


def load_game(path: FilePath, solver: Solver | None = None) -> Game:
    """Replay a record. Its beans and house rules are its own, and its words are the solver's."""
    with _reading(path, solver) as (data, engine):
        if data["kind"] == "position":
            raise RecordError("it holds a position, which cannot be resumed")
        if data["kind"] != "real_game":
            return replay(data, engine)
    raise NoSeed(
        f"{named('the file', path)} holds a game from a real table, which has no seed. "
        "Open it with load_position."
    )


def load_position(path: FilePath, solver: Solver | None = None) -> tuple[Position, Solver]:
    """A position, or where a record stands, and a solver for its beans and house rules."""
    with _reading(path, solver) as (data, engine):
        if data["kind"] == "position":
            limit_laid_words(len(data["laid"]))
            return position_from_data(data, engine.bean_set), solver_for(engine)
        if data["kind"] == "real_game":
            real_game = replay_real_game(data, engine.bean_set)
            position, ended = real_game.position, real_game.ending is not None
        else:
            game = replay(data, engine)
            position, ended = game.position, game.phase != "playing"
        if ended:
            engine.note("Note: that game has ended. This is its last position.")
        return position, solver_for(engine)


def load_any_game(path: FilePath, solver: Solver) -> tuple[Game | RealGame, Engine]:
    """A game with a seed or one from a real table, and an engine for its beans and house rules."""
    with _reading(path, solver) as (data, engine):
        return replay_any(data, engine), engine


@contextlib.contextmanager
def _reading(path: FilePath, solver: Solver | None) -> Iterator[tuple[Data, Engine]]:
    """A file's data and an engine for it. Whatever goes wrong inside is a `RecordError`."""
    require_path(path)
    where = named("the file", path)
    text = decode(read_file(path, "the file", RecordError, _MOST_BYTES))
    try:
        record = read_record(parse_json(text))
        engine = engine_of(solver or Solver())
        for slip in record.slips:
            engine.note(f"Note: {where} {slip}")
        yield record.data, _engine_for(record, engine, where)
    except JabukaError as cause:
        reason = printable(str(cause).replace("\n", " ").rstrip("."))
        cure = "It has been left as it is."
        if isinstance(cause, NewerFormat):
            cure += " Upgrade jabuka-solver to open it."
        raise RecordError(f"{where} cannot be opened: {reason}. {cure}") from None


def _engine_for(record: Record, engine: Engine, where: str) -> Engine:
    """The engine's words, with the file's own beans and house rules."""
    data, bean_set = record.data, record.bean_set(engine.bean_set)
    if "bean_set" not in data and data.get("set", bean_set.name) != bean_set.name:
        engine.note(
            f'Note: {where} names the set {quoted(data["set"])} but has no "bean_set", so the '
            f"{bean_set.name} beans apply. Choose others with --set."
        )
    # Its beans may bar words that have too many ways.
    engine = engine.with_rules(bean_set, record.rules(engine.rules))
    words = engine.vocabulary(engine.judge_vocab).identity()
    if "words" in data and data["words"]["sha256"] != words["sha256"]:
        saved_with = printable(data["words"].get("name", "another list"))
        engine.note(
            f"Note: {where} was saved with the words of {saved_with}, "
            f"which differ from those of {words['name']}. Its laid words stand."
        )
    return engine
