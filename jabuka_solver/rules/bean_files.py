"""Bean sets as TOML files."""

import functools
import os
from collections.abc import Mapping
from typing import Any

from .. import limits
from ..errors import BeanSetError, printable, quoted
from ..support import cache
from ..support.encodings import decode
from ..support.files import FilePath, named, parse_toml, read_file
from .beans import BeanSet, Kind

FORMAT = 1
BUILT_IN = ("standard", "printed")


def load_bean_set(choice: FilePath | BeanSet = "standard") -> BeanSet:
    """A built-in set by its name, or the set in a file."""
    if isinstance(choice, BeanSet):
        return choice
    if not isinstance(choice, str | os.PathLike):
        raise BeanSetError(f"a bean set is standard, printed or a file, not {quoted(choice)}.")
    if choice in BUILT_IN:
        return _built_in(str(choice))
    if not os.path.exists(os.path.expanduser(choice)):
        raise BeanSetError(
            f"{named('the bean set', choice)} does not exist. "
            "Choose standard or printed, or name a TOML file."
        )
    return _load(choice)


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
        return bean_set_from_data(entry.facts, name)
    data = parse_toml(
        decode(content), where, BeanSetError, '"jabuka beans --toml" prints a set to start from.'
    )
    try:
        bean_set = bean_set_from_data(data, name)
    except BeanSetError as cause:
        raise BeanSetError(f"{where} has a mistake: {cause}") from None
    cache.store(key, bean_set_to_data(bean_set), {})
    return bean_set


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
