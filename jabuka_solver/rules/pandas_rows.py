"""Letting pandas read a plain class as a row.

pandas makes a column of each field of a dataclass. Importing `dataclasses` would add a fifth to the
time of a hint, so a class only describes itself as one, and only when it is asked.
"""

import functools
from typing import Any


class Columns:
    """Set one as a class's `__dataclass_fields__`, and another as its `__dataclass_params__`."""

    def __init__(self, names: str) -> None:
        self._names = names  # with spaces between, as for a namedtuple

    def __set_name__(self, owner: type, name: str) -> None:
        self._attribute = name

    def __get__(self, instance: object, owner: type) -> Any:
        return getattr(_dataclass(self._names), self._attribute)


@functools.cache
def _dataclass(names: str) -> type:
    import dataclasses

    return dataclasses.make_dataclass("Row", names.split(), init=False, repr=False, eq=False)
