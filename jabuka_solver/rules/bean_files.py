"""Bean sets as TOML files, as plain data, and as rows."""

import functools
import os
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeAlias

from .. import limits
from ..errors import BeanSetError, printable, quoted
from ..support import cache
from ..support.encodings import decode
from ..support.files import FilePath, named, parse_toml, read_file
from ..support.folders import counted_bag_path
from .beans import BeanSet, Kind

FORMAT = 1
BUILT_IN = ("standard", "printed")

BeanSetLike: TypeAlias = FilePath | BeanSet | Iterable[Mapping[str, Any]]

_ROW_KEYS = ("bean", "faces", "double", "count", "estimated", "source")
_MOST_FACES = 26 + 26**2


def load_bean_set(choice: BeanSetLike = "standard") -> BeanSet:
    """A built-in set by its name, the set in a file, or rows as `Solver.beans` gives them."""
    if isinstance(choice, BeanSet):
        return choice
    if not isinstance(choice, str | os.PathLike):
        return _from_rows(choice)
    if choice in BUILT_IN:
        return _built_in(str(choice))
    if not os.path.exists(os.path.expanduser(choice)):
        raise BeanSetError(
            f"{named('the bean set', choice)} does not exist. "
            "Choose standard or printed, or name a TOML file."
        )
    try:
        return _truly_named(_load(choice))
    except BeanSetError as cause:
        if choice != counted_bag_path():
            raise
        cure = 'That is your counted bag. Mend it, or run "jabuka beans" with --count or --reset.'
        raise BeanSetError(f"{cause}\n{cure}") from None


def _from_rows(given: Iterable[Mapping[str, Any]]) -> BeanSet:
    # Past that many rows a face must repeat, so an endless iterator is refused too.
    rows = list(islice(given, _MOST_FACES + 1)) if isinstance(given, Iterable) else []
    if not rows or not all(isinstance(row, Mapping) for row in rows):
        raise BeanSetError(
            "a bean set is standard, printed, a file, or rows as solver.beans() gives them, "
            f'not {quoted(given)}. For a DataFrame, pass frame.to_dict("records").'
        )
    try:
        estimated = any(row.get("estimated") for row in rows)
        data = {"kinds": list(map(_entry_of, rows)), "estimated": estimated}
        bean_set = _described(data, "rows")
    except BeanSetError as cause:
        reason = str(cause).replace("in entry", "in row").replace(" of kinds,", ",")
        raise BeanSetError(f"the rows of the bean set have a mistake: {reason}") from None
    return next(filter(bean_set.same_as, map(_built_in, BUILT_IN)), bean_set)


def _entry_of(row: Mapping[str, Any]) -> dict[str, Any]:
    """`bean` and `double` follow from `faces`. pandas may have put its own types in a row."""
    _refuse_other_keys(row, _ROW_KEYS)
    entry = {key: row[key] for key in ("faces", "count") if key in row}
    faces = entry.get("faces", row.get("bean"))
    if isinstance(faces, Iterable):
        entry["faces"] = faces.replace("/", " ").split() if isinstance(faces, str) else list(faces)
    count = entry.get("count")
    if (isinstance(count, float) and count.is_integer()) or _is_whole(count):
        entry["count"] = int(entry["count"])
    return entry | ({"source": row["source"]} if isinstance(row.get("source"), str) else {})


def _is_whole(count: object) -> bool:
    return hasattr(count, "__index__") and not isinstance(count, bool)


def _truly_named(bean_set: BeanSet) -> BeanSet:
    """An edited copy of a built-in set still has that one's name in it."""
    name = bean_set.name.strip().lower()
    if name not in BUILT_IN or bean_set.same_as(_built_in(name)):
        return bean_set
    return BeanSet(f"changed {name}", bean_set.kinds, bean_set.blanks, bean_set.estimated)


def bean_set_text(choice: FilePath) -> str:
    """The TOML of a set, for an owner to edit."""
    return decode(_read(choice))


def _read(choice: FilePath) -> bytes:
    if choice in BUILT_IN:
        choice = os.path.join(os.path.dirname(__file__), "sets", f"{choice}.toml")
    return read_file(choice, "the bean set", BeanSetError, limits.SMALL_FILE_BYTES)


@functools.cache
def _built_in(name: str) -> BeanSet:
    return _load(name)


def _load(choice: FilePath) -> BeanSet:
    where, content = named("the bean set", choice), _read(choice)
    name = os.path.splitext(os.path.basename(choice))[0]
    # Importing the TOML parser would add a sixth to the time of a hint.
    key = cache.key("beans", name, content)
    if entry := cache.load(key):
        return _described(entry.facts, name)
    bean_set = _from_toml(content, name, where)
    cache.store(key, bean_set_to_data(bean_set), {})
    return bean_set


def bean_set_from_toml(content: bytes, name: str, where: str) -> BeanSet:
    """`name` serves if the file has none, and `where` is how a message refers to the file."""
    return _truly_named(_from_toml(content, name, where))


def _from_toml(content: bytes, name: str, where: str) -> BeanSet:
    cure = '"jabuka beans --set standard --toml" prints a set to start from.'
    data = parse_toml(decode(content), where, BeanSetError, cure)
    try:
        return _described(data, name)
    except BeanSetError as cause:
        raise BeanSetError(f"{where} has a mistake: {cause}") from None


def bean_set_to_toml(bean_set: BeanSet) -> str:
    import json  # Its strings, lists and truth values are TOML's too.

    def pairs(data: Mapping[str, Any]) -> list[str]:
        return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in data.items()]

    data = bean_set_to_data(bean_set)
    kinds = [f"  {{ {', '.join(pairs(kind))} }}," for kind in data.pop("kinds")]
    return "\n".join([*pairs(data), "kinds = [", *kinds, "]", ""])


def bean_set_to_data(bean_set: BeanSet) -> dict[str, Any]:
    """A set as plain data, which `bean_set_from_data` reads back."""
    return {
        "format": FORMAT,
        "name": bean_set.name,
        "blanks": bean_set.blanks,
        "estimated": bean_set.estimated,
        "kinds": [
            {"faces": list(kind.faces), "count": kind.in_bag, "source": kind.source}
            for kind in bean_set.kinds
        ],
    }


def bean_set_from_data(data: Mapping[str, Any], name: str) -> BeanSet:
    """The set that plain data describes. A mistake gets its key and its reason."""
    return _truly_named(_described(data, name))


def _described(data: Mapping[str, Any], name: str) -> BeanSet:
    version = _value(data, "format", int, FORMAT)
    if version != FORMAT:
        raise BeanSetError(
            f"format is {version}, and this version reads {FORMAT}. Upgrade jabuka-solver."
        )
    _refuse_other_keys(data, ("format", "name", "blanks", "estimated", "kinds"))
    kinds: list[Kind] = []
    owner: dict[str, int] = {}
    for number, entry in enumerate(_value(data, "kinds", list), 1):
        try:
            kinds.append(_kind(entry))
            for face in kinds[-1].faces:
                if face in owner:
                    raise BeanSetError(
                        f'faces has "{face}", which entry {owner[face]} has already. '
                        "List each face once."
                    )
                owner[face] = number
        except BeanSetError as cause:
            raise BeanSetError(f"in entry {number} of kinds, {cause}") from None
    if not kinds:
        raise BeanSetError("kinds is empty. List at least one kind of bean.")
    if sum(kind.in_bag for kind in kinds) > limits.POOL_BEANS:
        raise BeanSetError(f"the counts add up to more than the limit of {limits.POOL_BEANS:,}.")
    blanks = _value(data, "blanks", int, limits.BLANKS)
    if blanks > limits.BLANKS:
        raise BeanSetError(f"blanks is {blanks}, and the limit is {limits.BLANKS}.")
    name = printable(_value(data, "name", str, name))
    return BeanSet(name, kinds, blanks, _value(data, "estimated", bool, False))


def _kind(entry: object) -> Kind:
    if not isinstance(entry, dict):
        raise BeanSetError('write a table such as { faces = ["d", "p"], count = 6 }.')
    _refuse_other_keys(entry, ("faces", "count", "source"))
    faces = _value(entry, "faces", list)
    for face in faces:
        if not (isinstance(face, str) and face.isascii() and face.isalpha() and len(face) <= 2):
            raise BeanSetError(f"faces has {quoted(face)}. A face is one or two letters, a to z.")
    if len({len(face) for face in faces}) != 1:
        raise BeanSetError("faces must list one or more faces, all of the same length.")
    source = printable(_value(entry, "source", str, ""))
    return Kind(tuple(face.lower() for face in faces), _value(entry, "count", int), source)


def _refuse_other_keys(data: Mapping[str, Any], keys: tuple[str, ...]) -> None:
    for key in data:
        if key not in keys:
            raise BeanSetError(f"the key {quoted(key)} is unknown. Use {', '.join(keys)}.")


_WANTED = {
    int: "a whole number, 0 or more",
    str: "text in quotes",
    bool: "true or false",
    list: "a list in square brackets",
}


def _value(data: Mapping[str, Any], key: str, wanted: type, default: object = None) -> Any:
    value = data.get(key, default)
    if value is None:
        raise BeanSetError(f"{key} is missing. Give it as {_WANTED[wanted]}.")
    if type(value) is not wanted or (isinstance(value, int) and value < 0):
        raise BeanSetError(f"{key} must be {_WANTED[wanted]}, not {printable(repr(value)[:70])}.")
    return value
