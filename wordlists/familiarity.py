"""Give each word a familiarity from 0 to 9. README.md has the scale."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from wordnet import PARTS, WordNet

# The lowest and the highest familiarity in each vocabulary.
SCALE = {"common": (3, 9), "standard": (1, 2), "full": (0, 0)}
# The same for each heading of familiarity.txt.
LABELS = {
    "at least 8": (8, 9),
    "at least 7": (7, 9),
    "at least 5": (5, 9),
    "at most 6": (3, 6),
    "at most 4": (3, 4),
}
# A common word starts from its SCOWL level, and gains one for each of these counts that it reaches.
START_OF_LEVEL = {10: 5, 20: 4}
START_OF_OTHER_LEVELS = 3
STEPS_OF_USES = (2, 15, 50, 150)
# A part of speech with less than this share of a word's uses is a sideline: "dog" as a verb.
MAIN_SHARE = 0.2
# Knowing a word is no proof that a child knows its sideline.
HIGHEST_SIDELINE = 5


@dataclass(frozen=True)
class Evidence:
    """What a word's familiarity is worked out from."""

    vocabs: Mapping[str, str]
    levels: Mapping[str, int]  # SCOWL's; a word from added.txt may have none
    labels: Mapping[str, str]  # the heading that a word is under in familiarity.txt
    wordnet: WordNet

    def uses(self, word: str) -> int:
        """Count the word's uses as any part of speech."""
        return sum(self.wordnet.uses[part][word] for part in PARTS)

    def level(self, word: str) -> int:
        """Give SCOWL's level. A word too new for SCOWL counts as the best of `standard`."""
        return self.levels.get(word, 40)


def clamp(value: int, limits: tuple[int, int]) -> int:
    """Bring `value` within the lowest and the highest."""
    lowest, highest = limits
    return max(lowest, min(value, highest))


def confine(value: int, word: str, evidence: Evidence) -> int:
    """Bring `value` within what the word's label and vocabulary allow."""
    if word in evidence.labels:
        value = clamp(value, LABELS[evidence.labels[word]])
    return clamp(value, SCALE[evidence.vocabs[word]])


def rate_alone(word: str, evidence: Evidence) -> int:
    """Rate a word without regard to any base."""
    level, uses = evidence.level(word), evidence.uses(word)
    if evidence.vocabs[word] == "common":
        value = START_OF_LEVEL.get(level, START_OF_OTHER_LEVELS)
        value += sum(uses >= step for step in STEPS_OF_USES)
    else:
        value = 2 if level <= 40 or uses else 1
    return confine(value, word, evidence)


def is_sideline(base: str, part: str, wordnet: WordNet) -> bool:
    """Tell whether `base` is seldom this part of speech."""
    # Senses count too, because most words have few recorded uses or none.
    weights = {each: wordnet.uses[each][base] + wordnet.senses[each][base] for each in PARTS}
    return weights[part] < MAIN_SHARE * sum(weights.values())


def rate_inflection(form: str, base: str, part: str, evidence: Evidence) -> int:
    """Rate `form` as an inflection of `base`."""
    value = rate_alone(base, evidence)
    if is_sideline(base, part, evidence.wordnet):
        return min(value - 1, HIGHEST_SIDELINE)
    is_comparison = part in ("adj", "adv")
    if is_comparison or evidence.level(form) > evidence.level(base):
        return value - 1
    return value


def rate(evidence: Evidence) -> dict[str, int]:
    """Give the familiarity of every word."""
    bases_of = evidence.wordnet.bases()
    familiarity = {}
    for word in evidence.vocabs:
        value = rate_alone(word, evidence)
        inherited = [
            rate_inflection(word, base, part, evidence)
            for base, part in bases_of.get(word, [])
            if base in evidence.vocabs
        ]
        if inherited:
            # A form with uses of its own, such as "building", is also a word in its own right.
            value = max(*inherited, value) if evidence.uses(word) else max(inherited)
        familiarity[word] = confine(value, word, evidence)
    return familiarity
