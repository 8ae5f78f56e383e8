"""House rules, all off by default."""

from typing import NamedTuple

from .. import limits


class HouseRules(NamedTuple):
    min_length: int = limits.SHORTEST_WORD
    ends_only: bool = False
    no_plurals: bool = False

    @property
    def barred_endings(self) -> tuple[str, ...]:
        """A take may not be the old word plus one of these."""
        return ("", "s", "es") if self.no_plurals else ("",)
