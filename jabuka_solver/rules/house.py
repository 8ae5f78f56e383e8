"""House rules, all off by default.

The options, the settings file and stored games all take their house rules from here. No search
knows a rule by its name: each obeys `min_length`, `barred_affixes` and `open_gaps`. The judge
states the rules again in its own way, so that each can check the other.
"""

from typing import NamedTuple

from .. import limits
from ..errors import whole_number

# The gaps of a word, where an extension might add beans. A set of them has a bit for each.
BEFORE, INSIDE, AFTER = 1, 2, 4
EVERY_GAP = BEFORE | INSIDE | AFTER


class HouseRules(NamedTuple):
    min_length: int = limits.SHORTEST_WORD
    ends_only: bool = False
    no_plurals: bool = False

    def barred_affixes(self, action: str) -> list[tuple[str, str]]:
        """A take or an extension may not be the old word between such a prefix and suffix."""
        barred = []
        if self.no_plurals and action == "take":
            barred += [("", "s"), ("", "es")]
        return barred

    def open_gaps(self) -> int:
        """Where an extension may add beans."""
        gaps = EVERY_GAP
        if self.ends_only:
            gaps &= BEFORE | AFTER
        return gaps

    def barred_spellings(self, action: str, old: str) -> list[str]:
        """What a word may not become. Under any rules, it may not stay as it is."""
        barred = [old]
        for prefix, suffix in self.barred_affixes(action):
            barred.append(prefix + old + suffix)
        return barred

    def bars_some_takes(self) -> bool:
        """Whether a take may be illegal although its beans are there and its word counts."""
        return bool(self.barred_affixes("take"))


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
