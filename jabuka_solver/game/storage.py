"""Games and positions in files. records.py has what stands in them."""

import contextlib
import json
import os
import re
from collections.abc import Collection, Iterator

from .. import limits
from ..errors import JabukaError, RecordError, counted, printable, quoted
from ..hints.engine import Engine
from ..rules.position import Position, limit_laid_words
from ..solver import Solver, engine_of, solver_for
from ..support.encodings import decode
from ..support.files import FilePath, named, read_file, replacing, require_path
from .own_words import chosen_in, has_words_of, list_files, with_own_words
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
)
from .referee import Game, require_game
from .shapes import KINDS, OtherFile, parse_json, with_unknown_keys

# The keywords of `Solver` that were asked for, and so overrule a file's own words. With None, they
# are all that the solver has.
Chosen = Collection[str] | None


def save(game: Game, path: FilePath, *, position_only: bool = False) -> None:
    """Store a game's record, or only its position. An old file stays until the new is whole."""
    require_game(game)
    require_path(path)
    engine = engine_of(game.solver)
    data = position_record(engine, game.position) if position_only else game_record(game)
    if lists := list_files(engine, _folder_of(path)):
        data["lists"] = lists
    with contextlib.suppress(JabukaError):
        old = parse_json(_text_of(path))
        if isinstance(old, dict) and all(old.get(key) == data.get(key) for key in ("kind", "seed")):
            data = with_unknown_keys(data, old, KINDS[data["kind"]])
    with replacing(path) as file:
        file.write(json.dumps(data, indent=1).encode() + b"\n")


def stored_kind(path: FilePath) -> str | None:
    """Whether a file is a game, a position or progress, even a damaged or a newer one."""
    with contextlib.suppress(JabukaError):
        if kind := re.search(rf'"kind"\s*:\s*"({"|".join(KINDS)}|progress)"', _text_of(path)):
            return kind[1]
    return None


def has_waiting_moves(path: FilePath) -> bool:
    """Of a file that opens. To write the game over it would lose them."""
    return bool(read_record(parse_json(_text_of(path))).data.get("waiting"))


def _text_of(path: FilePath) -> str:
    """Of a file that is about to be replaced. Reading a pipe would wait."""
    if not os.path.isfile(os.path.expanduser(path)):
        return ""
    return decode(read_file(path, "the file", RecordError, limits.GAME_BYTES))


def _folder_of(path: FilePath) -> str:
    return os.path.dirname(os.path.realpath(os.path.expanduser(os.fsdecode(path))))


def load_game(path: FilePath, solver: Solver | None = None) -> Game:
    """Replay a record, with its own beans and house rules, and its words or else the solver's."""
    with _reading(path, solver, None) as (data, engine):
        if data["kind"] == "position":
            raise RecordError("it holds a position, which cannot be resumed")
        if data["kind"] == "real_game":
            raise RecordError(
                "it holds a game from a real table, which has no seed. Open it with load_position"
            )
        return replay(data, engine, like=solver)


def load_position(path: FilePath, solver: Solver | None = None) -> tuple[Position, Solver]:
    """A position, or where a record stands, and a solver for its words, beans and house rules."""
    position, engine = load_any_position(path, solver, None)
    return position, solver_for(engine, like=solver)


def load_any_position(
    path: FilePath, solver: Solver | None, chosen: Chosen
) -> tuple[Position, Engine]:
    with _reading(path, solver, chosen) as (data, engine):
        if data["kind"] == "position":
            limit_laid_words(len(data["laid"]))
            return position_from_data(data, engine.bean_set), engine
        return last_position(replay_any(data, engine), engine), engine


def last_position(game: Game | RealGame, engine: Engine) -> Position:
    if game.ending is not None:
        engine.note("Note: that game has ended. This is its last position.")
    return game.position


def load_any_game(
    path: FilePath, solver: Solver, chosen: Chosen = None
) -> tuple[Game | RealGame, Engine]:
    """A game with a seed or one from a real table, and an engine for it."""
    with _reading(path, solver, chosen) as (data, engine):
        return replay_any(data, engine), engine


@contextlib.contextmanager
def _reading(
    path: FilePath, solver: Solver | None, chosen: Chosen
) -> Iterator[tuple[Data, Engine]]:
    """A file's data and an engine for it. Whatever goes wrong inside is a `RecordError`."""
    require_path(path)
    where = named("the file", path)
    text = decode(read_file(path, "the file", RecordError, limits.GAME_BYTES))
    try:
        record = read_record(parse_json(text))
        usual = engine_of(solver or Solver())
        for slip in record.slips:
            usual.note(f"Note: {where} {slip}")
        if waiting := record.data.get("waiting"):
            usual.note(
                f"Note: {where} has {counted(len(waiting), 'more move')} that only the page can "
                "make. To include them, open it there and save it again."
            )
        # The beans come first, since they may bar words that have too many ways.
        usual = _with_own_rules(usual, record, where)
        chosen = chosen_in(usual) if chosen is None else chosen
        engine = with_own_words(usual, record.data, _folder_of(path), chosen)
        if engine.setup.lists != usual.setup.lists:
            engine.note_list_warnings()
        _note_words(engine, engine is not usual, record.data, where)
        yield record.data, engine
    except JabukaError as cause:
        reason = printable(str(cause).replace("\n", " ").rstrip("."))
        cure = "It has been left as it is."
        if isinstance(cause, NewerFormat):
            cure += " Upgrade jabuka-solver to open it."
        if isinstance(cause, OtherFile):
            cure += " Choose a saved game or position."
        raise RecordError(f"{where} cannot be opened: {reason}. {cure}") from None


def _with_own_rules(engine: Engine, record: Record, where: str) -> Engine:
    data, bean_set = record.data, record.bean_set(engine.bean_set)
    if "bean_set" not in data and data.get("set", bean_set.name) != bean_set.name:
        engine.note(
            f'Note: {where} names the set {quoted(data["set"])} but has no "bean_set", so the '
            f"{bean_set.name} beans apply. Choose others with --set."
        )
    return engine.with_rules(bean_set, record.rules(engine.rules))


def _note_words(engine: Engine, looked_up: bool, data: Data, where: str) -> None:
    words = engine.vocabulary(engine.judge_vocab).identity()
    if looked_up:
        offensive = ", with the offensive ones" if engine.setup.offensive else ""
        engine.note(f"Note: {where} brings its own words: {words['name']}{offensive}.")
    if has_words_of(data, engine):
        return
    name = printable(data["words"].get("name", "another list"))
    if name == words["name"]:
        change = f"another edition of {name}"
    else:
        change = f"the words of {name}, which differ from those of {words['name']}"
    engine.note(f"Note: {where} was saved with {change}. Its laid words stand.")
