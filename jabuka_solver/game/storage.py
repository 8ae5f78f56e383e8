"""Games and positions as versioned JSON. docs/games.md describes both formats."""

import contextlib
import json
from collections.abc import Iterator
from typing import Any

from .. import limits
from ..errors import JabukaError, RecordError, printable, whole_number
from ..hints.documents import heading
from ..rules.bean_files import from_table, to_table
from ..rules.house import HouseRules
from ..rules.notation import LaidWord, Pool
from ..rules.position import Position, TableWord
from ..solver import Solver
from ..support.files import FilePath, decode, named, read_file, replacing
from .referee import MOST_PLAYERS, Event, Game, _read_names

FORMAT = 1
_MOST_BYTES = 16 * 2**20


def save(game: Game, path: FilePath, *, position_only: bool = False) -> None:
    """Store a game's record, or only its position. An old file stays until the new is whole."""
    data = _position_data(game) if position_only else _game_data(game)
    with replacing(path) as file:
        file.write(json.dumps(data, indent=1).encode() + b"\n")


def _head(game: Game, kind: str) -> dict[str, Any]:
    table = game.solver._table
    return heading(table, game.solver._judge_vocab) | {
        "format": FORMAT,
        "kind": kind,
        "bean_set": to_table(table.bean_set),
        "rules": table.rules._asdict(),
    }


def _game_data(game: Game) -> dict[str, Any]:
    def text(laid: LaidWord | None) -> str | None:
        return None if laid is None else str(laid)

    events = [
        {
            "side": e.side,
            "action": e.action,
            "laid": text(e.laid),
            "from": text(e.source),
            "owner": e.owner,
        }
        for e in game.events
    ]
    return _head(game, "game") | {
        "seed": game.seed,
        "teams": list(game.teams),
        "names": list(game.position.names),
        "notes": game._notes,
        "events": [{key: value for key, value in e.items() if value is not None} for e in events],
        "state": _state(game),
    }


def _state(game: Game) -> dict[str, Any]:
    """Where a replay must arrive."""
    return {
        "phase": game.phase,
        "scores": game.position.scores,
        "face_down": game.position.face_down,
        "pool": sorted(map(game.solver._table.bean_set.kind, game.position.pool)),
        "winners": list(game.winners),
    }


def _position_data(game: Game) -> dict[str, Any]:
    position = game.position
    sides = zip(position.names, position.blanks, strict=True)
    return _head(game, "position") | {
        "sides": [{"name": name, "blanks": blanks} for name, blanks in sides],
        "pool": " ".join(position.pool),
        "face_down": position.face_down,
        "laid": [{"laid": str(w.laid), "owner": w.owner, "past": w.past} for w in position.words],
    }


def load_game(path: FilePath, solver: Solver | None = None) -> Game:
    """Replay a record. Its beans and house rules are its own, and its words are the solver's."""
    with _reading(path, solver) as (data, solver):
        if data["kind"] != "game":
            raise RecordError("it holds a position, which cannot be resumed")
        return _replay(data, solver)


def load_position(path: FilePath, solver: Solver | None = None) -> tuple[Position, Solver]:
    """A position, or where a record stands, and a solver for its beans and house rules."""
    with _reading(path, solver) as (data, solver):
        if data["kind"] == "game":
            game = _replay(data, solver)
            if game.phase != "playing":
                solver._table.note("Note: that game has ended. This is its last position.")
            return game.position, solver
        bean_set, sides = solver._table.bean_set, data["sides"]
        words = tuple(
            TableWord(
                LaidWord.parse(w["laid"], bean_set),
                w["owner"],
                tuple(_list(w.get("past", []), str)),
            )
            for w in data["laid"]
        )
        pool = Pool.parse(data["pool"], bean_set)
        owners = _list([word.owner for word in words], int)
        if not 2 <= len(sides) <= MOST_PLAYERS or not set(owners) <= set(range(len(sides))):
            raise RecordError("it needs 2 to 8 sides, and each word's owner is one of them, from 0")
        if pool.blanks or len(words) > limits.LAID_WORDS:
            raise RecordError(f"blanks belong to sides, and the limit is {limits.LAID_WORDS} words")
        names = _read_names([side["name"] for side in sides], len(sides))
        blanks = tuple(Pool((), side["blanks"]).blanks for side in sides)
        face_down = whole_number("face_down", data["face_down"])
        return Position(names, pool.faces, words, blanks, face_down), solver


def _list(values: Any, kind: type) -> list[Any]:
    if not isinstance(values, list) or any(type(value) is not kind for value in values):
        raise TypeError(f"expected a list of {kind.__name__}")
    return values


def _replay(data: dict[str, Any], solver: Solver) -> Game:
    start = Game(solver, teams=data["teams"], names=_list(data["names"], str), seed=data["seed"])
    game, bean_set = start._restarted(), solver._table.bean_set
    for number, entry in enumerate(data["events"], 1):
        laid, source = (
            LaidWord.parse(entry[key], bean_set) if key in entry else None
            for key in ("laid", "from")
        )
        try:
            game._apply(Event(entry["side"], entry["action"], laid, source, entry.get("owner")))
        except JabukaError as cause:
            raise RecordError(f"event {number} is illegal: {cause}") from None
    if _state(game) != data["state"]:
        raise RecordError("its events do not lead to the state that it records")
    game._judge, game._notes = start._judge, dict(data.get("notes", {}))
    return game


@contextlib.contextmanager
def _reading(path: FilePath, solver: Solver | None) -> Iterator[tuple[dict[str, Any], Solver]]:
    where = named("the file", path)
    text = decode(read_file(path, "the file", RecordError, _MOST_BYTES))
    cure = "It has been left as it is."
    try:
        data = json.loads(text)
        if data["kind"] not in ("game", "position"):
            raise RecordError("its kind is neither game nor position")
        if whole_number("format", data["format"], 1) > FORMAT:
            cure += " Upgrade jabuka-solver to open it."
            raise RecordError(f"it is in format {data['format']}, from a newer version")
        solver = solver or Solver()
        table = solver._table
        bean_set = from_table(data["bean_set"], "stored") if "bean_set" in data else table.bean_set
        rules = HouseRules(**data["rules"]) if "rules" in data else table.rules
        whole_number("min_length", rules.min_length, limits.SHORTEST_WORD)
        _list([rules.ends_only, rules.no_plurals], bool)
        solver = solver._with(
            bean_set=bean_set,
            rules=rules._replace(min_length=min(rules.min_length, limits.WORD_LETTERS + 1)),
        )
        words = table.vocabulary(solver._judge_vocab).identity()
        if "words" in data and data["words"]["sha256"] != words["sha256"]:
            saved_with = printable(str(data["words"]["name"]))
            table.note(
                f"Note: {where} was saved with the words of {saved_with}, "
                f"which differ from those of {words['name']}. Its laid words stand."
            )
        yield data, solver
    except (JabukaError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as cause:
        reason = f"{cause} is missing" if isinstance(cause, KeyError) else str(cause).rstrip(".")
        reason = reason if isinstance(cause, RecordError) else f"it is damaged ({reason})"
        raise RecordError(f"{where} cannot be opened: {printable(reason)}. {cure}") from None
