"""An answer that ends in a list, which may be too long to hold."""

from collections.abc import Iterable
from typing import Any, NamedTuple

Json = dict[str, Any]


class Listing(NamedTuple):
    """A command writes the rows as they come. The page takes the answer `whole`."""

    head: Json
    key: str
    rows: Iterable[Any]

    def whole(self) -> Json:
        return self.head | {self.key: list(self.rows)}
