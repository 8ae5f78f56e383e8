"""House rules, all off by default.

The options, the settings file and stored games all take their house rules from here.
docs/development/README.md lists the steps for a new one.
"""

from typing import NamedTuple

from .. import limits
from ..errors import whole_number


class HouseRules(NamedTuple):
    min_length: int = limits.SHORTEST_WORD
    ends_only: bool = False
    no_plurals: bool = False

    def barred_endings(self, action: str) -> tuple[str, ...]:
        """A play may not be the old word plus one of these."""
        return ("", "s", "es") if self.no_plurals and action == "take" else ("",)


# The rules that are on or off, each with its line of help.
SWITCHES = {
    "ends_only": "an extension adds beans only before or after the word",
    "no_plurals": 'a take may not be the old word plus "s" or "es"',
}


def read_house_rules(min_length: int = limits.SHORTEST_WORD, **switches: object) -> HouseRules:
    """House rules from a user's values."""
    shortest = whole_number("min_length", min_length, limits.SHORTEST_WORD)
    return HouseRules(
        min(shortest, limits.WORD_LETTERS + 1),  # Any greater length bars every word alike.
        **{name: bool(value) for name, value in switches.items()},
    )
