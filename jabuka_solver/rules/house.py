"""House rules, all off by default."""

from typing import NamedTuple

from .. import limits


class HouseRules(NamedTuple):
    min_length: int = limits.SHORTEST_WORD
    ends_only: bool = False
    no_plurals: bool = False
