"""Games and positions as versioned plain data. docs/reference/files.md describes the formats."""

from typing import Any, NamedTuple

from ..errors import JabukaError, RecordError, one_of, quoted, whole_number
from ..hints.engine import Engine
from ..rules.bean_files import BUILT_IN, bean_set_from_data, bean_set_to_data, load_bean_set
from ..rules.beans import BeanSet
from ..rules.house import HouseRules, read_house_rules
from ..rules.notation import LaidWord, Pool
from ..rules.play import ACTIONS
from ..rules.position import Position, TableWord, read_names, read_position
from ..solver import engine_of, solver_for
from .real_game import MAY_HAVE, NEEDS, RealEvent, RealGame
from .referee import Event, Game, replay_event
from .shapes import HEAD, KINDS, ShapeCheck

NEWEST_FORMAT = 2
# A record is written in the oldest format that can hold it, so that older releases open it too.
_FORMAT_OF = {"real_game": 2}
_KEY_OF = {field: field for field in RealEvent._fields} | {"source": "from"}

Data = dict[str, Any]


class NewerFormat(RecordError):
    """A later release wrote the record."""


class Record(NamedTuple):
    """A record whose keys and types are sound."""

    data: Data
    slips: list[str]  # about its unknown or repeated keys. Each goes on from the record's name.

    def bean_set(self, usual: BeanSet) -> BeanSet:
        if "bean_set" in self.data:
            return bean_set_from_data(self.data["bean_set"], "stored")
        name = self.data.get("set", usual.name)
        return load_bean_set(name) if name in BUILT_IN and name != usual.name else usual

    def rules(self, usual: HouseRules) -> HouseRules:
        return read_house_rules(**self.data["rules"]) if "rules" in self.data else usual


def read_record(stored: object) -> Record:
    """Check what `parse_json` gave."""
    head = ShapeCheck().known_part(stored, HEAD)
    if head["kind"] == "progress":
        raise RecordError("it holds progress in puzzles, and not a game")
    if whole_number("format", head["format"], 1) > NEWEST_FORMAT:
        raise NewerFormat(f"it is in format {head['format']}, from a newer version")
    check = ShapeCheck()
    data = check.known_part(stored, KINDS[one_of("its kind", head["kind"], KINDS)])
    return Record(data, check.slips())


def _head(engine: Engine, kind: str) -> Data:
    return engine.heading(engine.judge_vocab) | {
        "format": _FORMAT_OF.get(kind, 1),
        "kind": kind,
        "bean_set": bean_set_to_data(engine.bean_set),
        "rules": engine.rules._asdict(),
    }


def position_record(engine: Engine, position: Position) -> Data:
    return _head(engine, "position") | position_to_data(position)


def game_record(game: Game) -> Data:
    kind = "game" if game.start is None else "game_from_position"
    data = _head(engine_of(game.solver), kind) | {
        "seed": game.seed,
        "teams": list(game.teams),
        "names": list(game.position.names),
        "notes": game.notes,
        "events": [_event_to_data(event) for event in game.events],
        "state": _state(game),
    }
    if game.start is not None:
        data["start"] = position_to_data(game.start)
    return data


def replay(data: Data, engine: Engine) -> Game:
    start = None
    if data["kind"] == "game_from_position":
        start = position_from_data(data["start"], engine.bean_set)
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


def replay_any(data: Data, engine: Engine) -> Game | RealGame:
    if data["kind"] == "position":
        raise RecordError("it holds a position, which has no moves. Choose a saved game")
    if data["kind"] == "real_game":
        return replay_real_game(data, engine.bean_set)
    return replay(data, engine)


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


def position_to_data(position: Position) -> Data:
    sides = zip(position.names, position.blanks, strict=True)
    return {
        "sides": [{"name": name, "blanks": blanks} for name, blanks in sides],
        "pool": " ".join(position.pool),
        "face_down": position.face_down,
        "laid": [
            {"laid": str(word.laid), "owner": word.owner, "past": list(word.past)}
            for word in position.words
        ],
    }


def position_from_data(data: Data, bean_set: BeanSet) -> Position:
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


def real_game_record(game: RealGame, engine: Engine) -> Data:
    return _head(engine, "real_game") | {
        "start": position_to_data(game.start),
        "events": list(map(real_event_to_data, game.events)),
        "undone": list(map(real_event_to_data, game.undone)),
    }


def replay_real_game(data: Data, bean_set: BeanSet) -> RealGame:
    game = RealGame(bean_set, position_from_data(data["start"], bean_set))
    for number, entry in enumerate(data["events"], 1):
        try:
            game.record(real_event_from_data(entry, bean_set))
        except JabukaError as cause:
            raise RecordError(f"event {number} is illegal: {cause}") from None
    game.undone = [real_event_from_data(entry, bean_set) for entry in data.get("undone", [])]
    return game


def real_event_to_data(event: RealEvent) -> Data:
    return {
        _KEY_OF[field]: str(value) if isinstance(value, LaidWord) else value
        for field, value in event._asdict().items()
        if value is not None and value is not False
    }


def real_event_from_data(data: Data, bean_set: BeanSet) -> RealEvent:
    action = one_of("its action", data["action"], NEEDS)
    fields = {field: data[key] for field, key in _KEY_OF.items() if key in data}
    for field in NEEDS[action]:
        if field not in fields:
            raise RecordError(f'its {action} needs the key "{_KEY_OF[field]}"')
    if stray := fields.keys() - {"action", *NEEDS[action], *MAY_HAVE.get(action, ())}:
        raise RecordError(f'its {action} cannot have the key "{_KEY_OF[min(stray)]}"')
    for field in fields.keys() & {"laid", "source"}:
        fields[field] = LaidWord.parse(fields[field], bean_set)
    if "bean" in fields and fields["bean"] not in bean_set.kind_of:
        raise RecordError(f"no bean of its set shows {quoted(fields['bean'])}")
    return RealEvent(**fields)
