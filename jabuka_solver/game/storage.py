"""Games and positions as versioned JSON. docs/games.md describes the formats."""

import contextlib
import json
from collections.abc import Iterator
from typing import Any

from ..errors import JabukaError, RecordError, one_of, printable, quoted, whole_number
from ..hints.engine import Engine
from ..rules.bean_files import bean_set_from_data, bean_set_to_data
from ..rules.beans import BeanSet
from ..rules.house import read_house_rules
from ..rules.notation import LaidWord, Pool
from ..rules.play import ACTIONS
from ..rules.position import Position, TableWord, limit_laid_words, read_names, read_position
from ..solver import Solver, engine_of, solver_for
from ..support.encodings import decode
from ..support.files import FilePath, named, read_file, replacing, require_path
from .referee import Event, Game, replay_event, require_game
from .shapes import HEAD, KINDS, ShapeCheck, parse_json

FORMAT = 1
_MOST_BYTES = 16 * 2**20

Data = dict[str, Any]


def save(game: Game, path: FilePath, *, position_only: bool = False) -> None:
    """Store a game's record, or only its position. An old file stays until the new is whole."""
    require_game(game)
    require_path(path)
    if position_only:
        data = _head(game, "position") | _position_to_data(game.position)
    elif game.start is None:
        data = _head(game, "game") | _game_to_data(game)
    else:
        data = _head(game, "game_from_position") | _game_to_data(game)
        data["start"] = _position_to_data(game.start)
    with replacing(path) as file:
        file.write(json.dumps(data, indent=1).encode() + b"\n")


def load_game(path: FilePath, solver: Solver | None = None) -> Game:
    """Replay a record. Its beans and house rules are its own, and its words are the solver's."""
    with _reading(path, solver) as (data, engine):
        if data["kind"] == "position":
            raise RecordError("it holds a position, which cannot be resumed")
        return _replay(data, engine)


def load_position(path: FilePath, solver: Solver | None = None) -> tuple[Position, Solver]:
    """A position, or where a record stands, and a solver for its beans and house rules."""
    with _reading(path, solver) as (data, engine):
        if data["kind"] == "position":
            limit_laid_words(len(data["laid"]))
            return _position_from_data(data, engine.bean_set), solver_for(engine)
        game = _replay(data, engine)
        if game.phase != "playing":
            engine.note("Note: that game has ended. This is its last position.")
        return game.position, game.solver


def _head(game: Game, kind: str) -> Data:
    engine = engine_of(game.solver)
    return engine.heading(engine.judge_vocab) | {
        "format": FORMAT,
        "kind": kind,
        "bean_set": bean_set_to_data(engine.bean_set),
        "rules": engine.rules._asdict(),
    }


def _game_to_data(game: Game) -> Data:
    return {
        "seed": game.seed,
        "teams": list(game.teams),
        "names": list(game.position.names),
        "notes": game.notes,
        "events": [_event_to_data(event) for event in game.events],
        "state": _state(game),
    }


def _replay(data: Data, engine: Engine) -> Game:
    start = None
    if data["kind"] == "game_from_position":
        start = _position_from_data(data["start"], engine.bean_set)
    names = data["names"]
    game = Game(
        solver_for(engine), teams=data["teams"], names=names, seed=data["seed"], position=start
    )
    for number, entry in enumerate(data["events"], 1):
        try:
            replay_event(game, _event_from_data(entry, engine.bean_set))
        except JabukaError as cause:
            raise RecordError(f"event {number} is illegal: {cause}") from None
    if _state(game) != data["state"]:
        raise RecordError("its events do not lead to the state that it records")
    game.notes = dict(data.get("notes", {}))
    return game


def _state(game: Game) -> Data:
    """Where a replay must arrive."""
    return {
        "phase": game.phase,
        "scores": game.position.scores,
        "face_down": game.position.face_down,
        "pool": sorted(map(engine_of(game.solver).bean_set.kind, game.position.pool)),
        "winners": list(game.winners),
    }


def _event_to_data(event: Event) -> Data:
    data: Data = {"side": event.side, "action": event.action}
    if event.laid is not None:
        data["laid"] = str(event.laid)
    if event.source is not None:
        data["from"] = str(event.source)
        data["owner"] = event.owner
    return data


def _event_from_data(data: Data, bean_set: BeanSet) -> Event:
    action = one_of("its action", data["action"], (*ACTIONS, "agree", "tie_word"))
    if action in ACTIONS and "laid" not in data:
        raise RecordError(f'its {action} needs the key "laid", with the new word')
    if action in ("take", "extend") and "from" not in data:
        raise RecordError(f'its {action} needs the key "from", with the old word')
    laid = LaidWord.parse(data["laid"], bean_set) if "laid" in data else None
    source = LaidWord.parse(data["from"], bean_set) if "from" in data else None
    return Event(data["side"], action, laid, source, data.get("owner"))


def _position_to_data(position: Position) -> Data:
    sides = zip(position.names, position.blanks, strict=True)
    return {
        "sides": [{"name": name, "blanks": blanks} for name, blanks in sides],
        "pool": " ".join(position.pool),
        "face_down": position.face_down,
        "laid": [
            {"laid": str(word.laid), "owner": word.owner, "past": word.past}
            for word in position.words
        ],
    }


def _position_from_data(data: Data, bean_set: BeanSet) -> Position:
    def table_word(word: Data) -> TableWord:
        past = tuple(word.get("past", []))
        return TableWord(LaidWord.parse(word["laid"], bean_set), word["owner"], past)

    sides, pool = data["sides"], Pool.parse(data["pool"], bean_set)
    if pool.blanks:
        raise RecordError('its pool has a blank. Count that in the "blanks" of a side')
    position = Position(
        names=read_names([side["name"] for side in sides], len(sides)),
        pool=pool.faces,
        words=tuple(map(table_word, data["laid"])),
        blanks=tuple(side["blanks"] for side in sides),
        face_down=data["face_down"],
    )
    return read_position(position, bean_set)


@contextlib.contextmanager
def _reading(path: FilePath, solver: Solver | None) -> Iterator[tuple[Data, Engine]]:
    """A file's data and an engine for it. Whatever goes wrong inside is a `RecordError`."""
    require_path(path)
    where = named("the file", path)
    text = decode(read_file(path, "the file", RecordError, _MOST_BYTES))
    cure = "It has been left as it is."
    try:
        stored = parse_json(text)
        head = ShapeCheck().known_part(stored, HEAD)
        if whole_number("format", head["format"], 1) > FORMAT:
            cure += " Upgrade jabuka-solver to open it."
            raise RecordError(f"it is in format {head['format']}, from a newer version")
        check = ShapeCheck()
        data = check.known_part(stored, KINDS[one_of("its kind", head["kind"], KINDS)])
        engine = engine_of(solver or Solver())
        for slip in check.slips():
            engine.note(f"Note: {where} {slip}")
        yield data, _engine_for(data, engine, where)
    except JabukaError as cause:
        reason = printable(str(cause).replace("\n", " ").rstrip("."))
        raise RecordError(f"{where} cannot be opened: {reason}. {cure}") from None


def _engine_for(data: Data, engine: Engine, where: str) -> Engine:
    """The engine's words, with the file's own beans and house rules."""
    bean_set = engine.bean_set
    if "bean_set" in data:
        bean_set = bean_set_from_data(data["bean_set"], "stored")
    elif data.get("set", bean_set.name) != bean_set.name:
        engine.note(
            f'Note: {where} names the set {quoted(data["set"])} but has no "bean_set", so the '
            f"{bean_set.name} beans apply. Choose others with --set."
        )
    rules = read_house_rules(**data["rules"]) if "rules" in data else engine.rules
    engine = engine.with_rules(bean_set, rules)  # Its beans may bar words that have too many ways.
    words = engine.vocabulary(engine.judge_vocab).identity()
    if "words" in data and data["words"]["sha256"] != words["sha256"]:
        saved_with = printable(data["words"].get("name", "another list"))
        engine.note(
            f"Note: {where} was saved with the words of {saved_with}, "
            f"which differ from those of {words['name']}. Its laid words stand."
        )
    return engine
