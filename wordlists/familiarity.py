"""Give each word a familiarity from 0 to 9. README.md has the scale."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from wordnet import PARTS, WordNet

# The lowest and the highest familiarity in each vocabulary.
SCALE = {"common": (3, 9), "standard": (1, 2), "full": (0, 0)}
# The headings of familiarity.txt.
LABELS = "9876543"
UNLABELLED = 4
# A part of speech with less than this share of a word's uses is a sideline: "dog" as a verb.
MAIN_SHARE = 0.2
# A child who knows a word may never say its sideline ("dogged") or its comparison ("soapiest").
HIGHEST_SIDELINE = 4
HIGHEST_COMPARISON = 6


@dataclass(frozen=True)
class Evidence:
    """What a word's familiarity is worked out from."""

    vocabs: Mapping[str, str]
    levels: Mapping[str, int]  # SCOWL's; a word from added.txt may have none
    labels: Mapping[str, int]  # the digit that a word is under in familiarity.txt
    wordnet: WordNet

    def is_used(self, word: str) -> bool:
        """Tell whether WordNet counts a use of the word itself, as any part of speech."""
        return any(self.wordnet.uses[part][word] for part in PARTS)


def rate_alone(word: str, evidence: Evidence) -> int:
    """Rate a word without regard to any base."""
    if evidence.vocabs[word] == "common":
        return evidence.labels.get(word, UNLABELLED)
    if evidence.vocabs[word] == "full":
        return 0
    # A word too new for SCOWL counts as the best of `standard`.
    return 2 if evidence.levels.get(word, 40) <= 40 or evidence.is_used(word) else 1


def is_sideline(base: str, part: str, wordnet: WordNet) -> bool:
    """Tell whether `base` is seldom this part of speech."""
    # Senses count too, because most words have few recorded uses or none.
    weights = {each: wordnet.uses[each][base] + wordnet.senses[each][base] for each in PARTS}
    return weights[part] < MAIN_SHARE * sum(weights.values())


def rate_inflection(base: str, part: str, evidence: Evidence) -> int:
    """Rate the forms that `base` has as this part of speech."""
    value = rate_alone(base, evidence)
    if is_sideline(base, part, evidence.wordnet):
        return min(value, HIGHEST_SIDELINE)
    if part in ("adj", "adv"):
        return min(value - 1, HIGHEST_COMPARISON)
    return value


def rate(evidence: Evidence) -> dict[str, int]:
    """Give the familiarity of every word."""
    bases_of = evidence.wordnet.bases()
    familiarity = {}
    for word, vocab in evidence.vocabs.items():
        values = [
            rate_inflection(base, part, evidence)
            for base, part in bases_of.get(word, [])
            if base in evidence.vocabs
        ]
        # A form with uses of its own, such as "gilded", is also a word in its own right.
        if not values or evidence.is_used(word):
            values.append(rate_alone(word, evidence))
        lowest, highest = SCALE[vocab]
        familiarity[word] = evidence.labels.get(word, max(lowest, min(max(values), highest)))
    return familiarity
