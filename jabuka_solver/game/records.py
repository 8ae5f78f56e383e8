"""Games and positions as versioned plain data. docs/reference/files.md describes the formats."""

from typing import Any, NamedTuple

from ..errors import JabukaError, RecordError, one_of, quoted, whole_number
from ..hints.engine import Engine
from ..rules.bean_files import BUILT_IN, bean_set_from_data, bean_set_to_data, load_bean_set
from ..rules.beans import BeanSet
from ..rules.house import HouseRules, read_house_rules
from ..rules.notation import LaidWord, Pool
from ..rules.play import ACTIONS
from ..rules.position import Position, TableWord, read_names, read_position, share_blanks
from ..solver import Solver, engine_of, solver_for
from .log import Event, GameLog
from .real_game import RealGame
from .referee import Game
from .shapes import HEAD, KINDS, ShapeCheck
from .steps import Edit

NEWEST_FORMAT = 4
# Each kind keeps the format in which it last changed, so that older releases open the others.
_FORMAT_OF = {"real_game": 3}
_FORMAT_WITH_HANDICAP = 4  # An older release would deal the usual blanks, and find damage.
_KEYS = ["from" if field == "source" else field for field in Event._fields]
# The keys that each action needs. docs/reference/files.md says what each does.
_SEEDED_ACTIONS: dict[str, tuple[str, ...]] = {
    "make": ("laid",),
    "take": ("laid", "from"),
    "extend": ("laid", "from"),
    "agree": (),
    "tie_word": (),
}
REAL_ACTIONS = {
    "flip": ("bean",),
    "make": ("side", "laid"),
    "take": ("side", "laid", "from", "owner"),
    "extend": ("side", "laid", "from", "owner"),
    "end": (),
    "remove": ("bean",),
    "put": ("side", "laid"),
    "lift": ("side", "from"),
    "lay_again": ("side", "laid", "from"),
    "put_back": ("side", "from"),
    "give": ("side", "from", "owner"),
    "give_back": ("side", "laid", "from", "owner"),
    "blanks": ("side", "number"),
    "face_down": ("number",),
}
_MAY_HAVE = {"put": ("from",)} | dict.fromkeys(ACTIONS, ("overruled",))
_HOLDS = {"laid": ", with the new word", "from": ", with the old word"}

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
    engine = engine_of(game.solver)
    data = _head(engine, "game" if game.spilled else "game_from_position") | {
        "seed": game.seed,
        "teams": list(game.teams),
        "names": list(game.position.names),
        "notes": game.notes,
        "events": list(map(event_to_data, game.events)),
        "state": _state(game),
    }
    if not game.spilled:
        return data | {"start": position_to_data(game.start)}
    if game.start.blanks != share_blanks(game.teams, engine.bean_set):
        return data | {"format": _FORMAT_WITH_HANDICAP, "blanks": list(game.start.blanks)}
    return data


def real_game_record(game: RealGame, engine: Engine) -> Data:
    return _head(engine, "real_game") | {
        "start": position_to_data(game.start),
        "events": list(map(event_to_data, game.events)),
        "undo": list(map(_edit_to_data, game.steps.undos)),
        "redo": list(map(_edit_to_data, game.steps.redos)),
    }


def replay_any(data: Data, engine: Engine) -> Game | RealGame:
    if data["kind"] == "position":
        raise RecordError("it holds a position, which has no moves. Choose a saved game")
    if data["kind"] == "real_game":
        return replay_real_game(data, engine.bean_set)
    return replay(data, engine)


def replay(data: Data, engine: Engine, like: Solver | None = None) -> Game:
    start = position_from_data(data["start"], engine.bean_set) if "start" in data else None
    dealt = {key: data[key] for key in ("teams", "names", "seed", "blanks") if key in data}
    game = Game(solver_for(engine, like), position=start, **dealt)
    _record_events(game, data["events"], engine.bean_set)
    if _state(game) != data["state"]:
        raise RecordError("its events do not lead to the state that it records")
    game.notes = dict(data.get("notes", {}))
    return game


def replay_real_game(data: Data, bean_set: BeanSet) -> RealGame:
    game = RealGame(bean_set, position_from_data(data["start"], bean_set))
    _record_events(game, data["events"], bean_set)
    # Format 2 has `undone`, where each event is a step.
    redos = data.get("redo") or [{"events": [entry]} for entry in data.get("undone", [])]
    game.steps.undos = [_edit_from_data(entry, bean_set) for entry in data.get("undo", [])]
    game.steps.redos = [_edit_from_data(entry, bean_set) for entry in redos]
    return game


def _edit_to_data(edit: Edit) -> Data:
    events, start = list(map(event_to_data, edit.events)), edit.start
    data = {"drop": edit.drop, "events": events, "start": start and position_to_data(start)}
    return {key: value for key, value in data.items() if value}


def _edit_from_data(data: Data, bean_set: BeanSet) -> Edit:
    events = tuple(event_from_data(entry, bean_set) for entry in data.get("events", []))
    start = position_from_data(data["start"], bean_set) if "start" in data else None
    return Edit(data.get("drop", 0), events, start)


def _record_events(game: GameLog, entries: list[Data], bean_set: BeanSet) -> None:
    for number, entry in enumerate(entries, 1):
        try:
            game.record(event_from_data(entry, bean_set, seeded=isinstance(game, Game)))
        except JabukaError as cause:
            raise RecordError(f"event {number} is illegal: {cause}") from None


def _state(game: Game) -> Data:
    """Where a replay must arrive."""
    return {
        "phase": game.phase,
        "scores": game.position.scores,
        "face_down": game.position.face_down,
        "pool": sorted(map(engine_of(game.solver).bean_set.kind, game.position.pool)),
        "winners": list(game.winners),
    }


def event_to_data(event: Event) -> Data:
    return {
        key: str(value) if isinstance(value, LaidWord) else value
        for key, value in zip(_KEYS, event, strict=True)
        if value is not None and value is not False
    }


def event_from_data(data: Data, bean_set: BeanSet, seeded: bool = False) -> Event:
    """The referee of a seeded game ignores a key that an action has no use for."""
    needs = _SEEDED_ACTIONS if seeded else REAL_ACTIONS
    action = one_of("its action", data["action"], needs)
    for key in needs[action]:
        if key not in data:
            raise RecordError(f'its {action} needs the key "{key}"{_HOLDS.get(key, "")}')
    stray = (data.keys() & _KEYS) - {"action", *needs[action], *_MAY_HAVE.get(action, ())}
    if stray and not seeded:
        raise RecordError(f'its {action} cannot have the key "{min(stray)}"')
    if "bean" in data and data["bean"] not in bean_set.kind_of:
        raise RecordError(f"no bean of its set shows {quoted(data['bean'])}")
    words = {key: LaidWord.parse(data[key], bean_set) for key in ("laid", "from") if key in data}
    values = {"overruled": False} | data | words
    return Event._make(values.get(key) for key in _KEYS)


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
