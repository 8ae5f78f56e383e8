"""The keys and types of a stored game or position, and the check that a file has them."""

import json
from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple, TypeAlias

from ..errors import RecordError, printable, quoted
from ..rules.house import HouseRules


class Keys(NamedTuple):
    """The shape of a JSON object. An optional key may be left out, or be null."""

    required: dict[str, "Shape"]
    optional: dict[str, "Shape"]
    example: str


class ListOf(NamedTuple):
    entry: "Shape"


Shape: TypeAlias = type | Keys | ListOf

_WANTED = {
    int: "a whole number, 0 or more",
    str: "text in quotes",
    bool: "true or false",
    dict: "an object in braces",
}
_MOST_SLIPS = 10

_KIND_OF_BEAN = Keys(
    {"faces": ListOf(str), "count": int}, {"source": str}, '{"faces": ["d", "p"], "count": 6}'
)
RULES = Keys(
    {},
    {name: type(usual) for name, usual in HouseRules()._asdict().items()},
    '{"no_plurals": true}',
)
_LIST = Keys({"path": str}, {"sha256": str, "column": str, "capitals": str}, '{"path": "club.txt"}')
_HEAD: dict[str, Shape] = {"format": int, "kind": str}
_SETUP: dict[str, Shape] = {
    "words": Keys(
        {"sha256": str}, {"name": str, "count": object}, '{"name": "...", "sha256": "..."}'
    ),
    "lists": Keys(
        {},
        {"words": _LIST, "allow": _LIST, "deny": _LIST, "offensive": bool, "accents": str},
        f'{{"words": {_LIST.example}}}',
    ),
    "set": str,
    "bean_set": Keys(
        {"kinds": ListOf(_KIND_OF_BEAN)},
        {"format": int, "name": str, "blanks": int, "estimated": bool},
        f'{{"kinds": [{_KIND_OF_BEAN.example}]}}',
    ),
    "rules": RULES,
}
_TABLE_WORD = Keys(
    {"laid": str, "owner": int}, {"past": ListOf(str)}, '{"laid": "dot", "owner": 1}'
)
_POSITION: dict[str, Shape] = {
    "sides": ListOf(Keys({"name": str, "blanks": int}, {}, '{"name": "Ann", "blanks": 0}')),
    "pool": str,
    "face_down": int,
    "laid": ListOf(_TABLE_WORD),
}
_EVENT = Keys(
    {"side": int, "action": str},
    {"laid": str, "from": str, "owner": int},
    '{"side": 0, "action": "make", "laid": "dot"}',
)
_STATE = Keys(
    {
        "phase": str,
        "scores": ListOf(int),
        "face_down": int,
        "pool": ListOf(int),
        "winners": ListOf(int),
    },
    {},
    '{"phase": "playing", ...}',
)
_GAME: dict[str, Shape] = {
    "seed": int,
    "teams": ListOf(int),
    "names": ListOf(str),
    "events": ListOf(_EVENT),
    "state": _STATE,
}
POSITION = Keys(_POSITION, {}, '{"pool": "s a nd", ...}')
REAL_EVENT = Keys(
    {"action": str},
    {
        "side": int,
        "laid": str,
        "from": str,
        "owner": int,
        "overruled": bool,
        "bean": str,
        "number": int,
    },
    '{"action": "flip", "bean": "nd"}',
)
_EDITS = ListOf(
    Keys({}, {"drop": int, "events": ListOf(REAL_EVENT), "start": POSITION}, '{"drop": 1}')
)
# Moves that the page saved before it had their answers. Only the page can make them.
_WAITING: dict[str, Shape] = {"waiting": ListOf(dict)}
# The notes belong to whoever runs the game, so they may have any keys.
_SETUP_AND_NOTES = _SETUP | _WAITING | {"notes": dict}
_FILE = '{"format": 1, "kind": "position", ...}'

HEAD = Keys(_HEAD, {}, _FILE)
# A game from a position is a kind of its own, so that a reader which lacks it refuses the file.
KINDS = {
    "game": Keys(_HEAD | _GAME, _SETUP_AND_NOTES | {"blanks": ListOf(int)}, _FILE),
    "game_from_position": Keys(_HEAD | _GAME | {"start": POSITION}, _SETUP_AND_NOTES, _FILE),
    "position": Keys(_HEAD | _POSITION, _SETUP, _FILE),
    "real_game": Keys(
        _HEAD | {"start": POSITION, "events": ListOf(REAL_EVENT)},
        _SETUP | _WAITING | {"undo": _EDITS, "redo": _EDITS, "undone": ListOf(REAL_EVENT)},
        _FILE,
    ),
}


class _Object(dict[str, Any]):
    """A JSON object that remembers the keys which it was given more than once."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        counts = Counter(key for key, _ in pairs) if len(pairs) > len(self) else {}
        self.repeated = [key for key, count in counts.items() if count > 1]


class OtherFile(RecordError):
    """It is not one of ours at all, and so cannot be mended."""


def parse_json(text: str) -> object:
    if not text.strip():
        raise OtherFile("it is empty")
    try:
        return json.loads(text, object_pairs_hook=_Object)
    except json.JSONDecodeError as cause:
        if not text.lstrip().startswith(("{", "[")):
            raise OtherFile("it is not a file that Jabuka saved") from None
        fault = (
            f"it stops being JSON at line {cause.lineno}, column {cause.colno}. "
            "Check the commas, brackets and straight double quotes there"
        )
    except RecursionError:
        fault = "its brackets are nested too deeply"
    except ValueError:
        fault = "it has a number of thousands of digits"
    raise RecordError(f"it is damaged: {fault}")


class ShapeCheck:
    """Checks what `parse_json` gave. A wrong type is an error, and a stray key is a slip."""

    def __init__(self) -> None:
        self._slips: dict[tuple[str, str], str] = {}  # one for a key, however many entries have it
        self._more_slips = False

    def slips(self) -> list[str]:
        """Each goes on from the file's name."""
        slips = list(self._slips.values())
        if self._more_slips:
            slips.append("has more keys that are unknown or repeated.")
        return slips

    def known_part(self, value: Any, shape: Shape, place: str = "") -> Any:
        """The value without its unknown keys. `place` is such as 'entry 2 of "laid"'."""
        if isinstance(shape, Keys):
            if not isinstance(value, _Object):
                raise _wrong_type(value, f"an object such as {shape.example}", place)
            return self._known_keys(value, shape, place)
        if isinstance(shape, ListOf):
            if not isinstance(value, list):
                raise _wrong_type(value, "a list in square brackets", place)
            return [
                self.known_part(entry, shape.entry, f"entry {number} of {place}")
                for number, entry in enumerate(value, 1)
            ]
        if not isinstance(value, shape) or (shape is int and not _counts(value)):
            raise _wrong_type(value, _WANTED[shape], place)
        return value

    def _known_keys(self, value: _Object, shape: Keys, place: str) -> dict[str, Any]:
        shapes, inside = shape.required | shape.optional, f" in {place}" if place else ""
        unknown = [key for key in value if key not in shapes]
        for key in shape.required:
            if key not in value:
                typed = _near_miss(key, unknown)
                cure = f"Write it in place of {quoted(typed)}" if typed else "Add it"
                raise RecordError(f"the key '{key}' is missing{inside}. {cure}")
        for key in unknown:
            if self._has_room_for(key, shape):
                meant = _near_miss(key, shapes)
                cure = f'Did you mean "{meant}"?' if meant else f"Use {', '.join(shapes)}."
                slip = f"has an unknown key {quoted(key)}{inside}, which is ignored. {cure}"
                self._slips[key, shape.example] = slip
        for key in value.repeated:
            if self._has_room_for(key, shape):
                slip = f"repeats the key {quoted(key)}{inside}. Only the last one counts."
                self._slips[key, shape.example] = slip
        return {
            key: self.known_part(value[key], inner, f'"{key}"{inside}')
            for key, inner in shapes.items()
            if key in shape.required or value.get(key) is not None
        }

    def _has_room_for(self, key: str, shape: Keys) -> bool:
        if (key, shape.example) in self._slips:
            return False
        self._more_slips = len(self._slips) == _MOST_SLIPS
        return not self._more_slips


def with_unknown_keys(new: Any, old: Any, shape: Shape) -> Any:
    """A new value, with the keys that only the old one has. An entry that changed loses them."""
    if isinstance(shape, Keys) and isinstance(old, dict):
        shapes = shape.required | shape.optional
        known = {key: with_unknown_keys(new[key], old.get(key), shapes[key]) for key in new}
        return known | {key: old[key] for key in old if key not in shapes}
    if isinstance(shape, ListOf) and isinstance(old, list):
        kept = [
            with_unknown_keys(entry, before, shape.entry) if _agree(entry, before) else entry
            for entry, before in zip(new, old, strict=False)
        ]
        return [*kept, *new[len(old) :]]
    return new


def _agree(new: Any, old: Any) -> bool:
    if not isinstance(new, dict) or not isinstance(old, dict):
        return False
    return all(old.get(key, value) == value for key, value in new.items())


def _counts(value: Any) -> bool:
    return type(value) is int and value >= 0


def _near_miss(key: str, others: Collection[str]) -> str | None:
    import difflib

    by_plain = {other.lower()[:70]: other for other in others}
    close = difflib.get_close_matches(key.lower()[:70], by_plain, n=1, cutoff=0.7)
    return by_plain[close[0]] if close else None


def _wrong_type(value: object, wanted: str, place: str) -> RecordError:
    if isinstance(value, list | dict):
        found = "a list" if isinstance(value, list) else "an object"
    else:
        found = quoted(value) if isinstance(value, str) else printable(json.dumps(value)[:70])
    if not place:
        return RecordError(f"it is damaged: it must be {wanted}, not {found}")
    return RecordError(f"{place} must be {wanted}, not {found}")
