"""Choose the one meaning that each word is defined by. README.md has the rules."""

from __future__ import annotations

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property

from glosses import shorten, unfit_meaning, unfit_text
from senses import Meanings, Sense
from wordnet import PARTS

# WordNet's files of animals, things, the body, food and plants: what a child thinks of first.
CONCRETE_TOPICS = {5, 6, 8, 13, 20}
# A form such as "building" keeps its own meaning if that has this share of its base's uses.
OWN_SHARE = 0.15
# Fewer uses than this are chance, and more often an oddity ("stumping") than a word of its own.
OWN_USES = 3
# A lobster is an animal before it is a dish, and an oak is a tree before it is timber.
PRODUCT = re.compile(r"\b(flesh|meat|wood|fur|leather)\b.* (of|from) ")


@dataclass(frozen=True)
class Definition:
    lemma: str
    part: str
    gloss: str

    def __str__(self) -> str:
        return f"{self.lemma} ({self.part}): {self.gloss}"


@dataclass(frozen=True)
class Choices:
    """The corrections in senses.txt."""

    meanings: dict[str, list[Definition]]  # of a lemma: one for each part, the usual part first
    bases: dict[str, tuple[str, str]]  # the base that a form is defined by, and its part
    undefined: set[str]


@dataclass(frozen=True)
class Chooser:
    meanings: Meanings
    bases: Mapping[str, list[tuple[str, str]]]
    familiarity: Mapping[str, int]
    flagged: Set[str]
    choices: Choices

    def define(self, word: str) -> Definition | None:
        if word in self.barred:
            return None
        if word in self.choices.meanings and word not in self.choices.bases:
            return self.choices.meanings[word][0]
        lemma, part = self.choices.bases.get(word) or self.reading(word) or (word, "")
        return None if lemma in self.barred else self.define_as(lemma, part)

    @cached_property
    def barred(self) -> Set[str]:
        return self.flagged | self.choices.undefined

    def reading(self, word: str) -> tuple[str, str] | None:
        """Tell which lemma and part of speech a word most likely is: itself, or its base."""
        own = max(self.parts(word), key=lambda part: self.weight(word, part), default=None)
        bases = [
            (base, part)
            for base, part in self.bases.get(word, [])
            if self.is_form(word, base, part)
        ]
        if not bases:
            return (word, own) if own else None
        base = max(bases, key=lambda each: self.base_weight(*each))
        return (word, own) if own and self.stands_alone(word, own, *base) else base

    def is_form(self, word: str, base: str, part: str) -> bool:
        """Tell whether a word that is spelled like a form of `base` can be one."""
        if part not in self.parts(base):
            return False
        if part == "adj":
            # With no "westernest", "westerner" is no comparison. Nor is "lest" one of "l".
            stem = re.sub("(r|st)$", "", word)
            is_paired = stem + "r" in self.familiarity and stem + "st" in self.familiarity
            return base in self.familiarity and is_paired
        return base in self.familiarity or len(base) < 3

    def stands_alone(self, word: str, own_part: str, base: str, part: str) -> bool:
        """Tell whether a word is better known for itself ("evening") than as a form ("eyes")."""
        own_uses, base_uses = self.uses(word, own_part), self.uses(base, part)
        if self.familiarity[word] > self.familiarity.get(base, 9):
            return True
        if word.endswith("s"):
            return own_uses > base_uses
        if not base_uses and part != max(self.parts(base), key=lambda at: self.weight(base, at)):
            return True
        return own_uses >= max(OWN_USES, OWN_SHARE * base_uses)

    def parts(self, lemma: str) -> list[str]:
        chosen = {each.part for each in self.choices.meanings.get(lemma, [])}
        return [part for part in PARTS if part in chosen or self.senses(lemma, part)]

    def senses(self, lemma: str, part: str) -> list[Sense]:
        return [sense for sense in self.meanings.senses.get(lemma, []) if sense.part == part]

    def uses(self, lemma: str, part: str) -> int:
        return sum(sense.uses for sense in self.senses(lemma, part))

    def weight(self, lemma: str, part: str) -> tuple[bool, int, int]:
        """Rank the parts of speech of one lemma."""
        chosen = self.choices.meanings.get(lemma)
        senses = self.senses(lemma, part)
        # A verb that nobody counted is most often made from the noun.
        breadth = len(senses) + (part != "verb")
        return bool(chosen and chosen[0].part == part), self.uses(lemma, part), breadth

    def base_weight(self, base: str, part: str) -> tuple[int, int, tuple[bool, int, int]]:
        """Rank the bases of one form."""
        uses = sum(self.uses(base, each) for each in PARTS)
        return uses, self.familiarity.get(base, 0), self.weight(base, part)

    def define_as(self, lemma: str, part: str) -> Definition | None:
        for chosen in self.choices.meanings.get(lemma, []):
            if chosen.part == part:
                return chosen
        ranked = self.ranked(lemma, part)
        best = next(
            (each for each in ranked if not unfit_meaning(each.synset, self.meanings)), None
        )
        # Where the usual meaning cannot be shown, a rare one would mislead.
        if not best or (ranked[0].uses and not best.uses):
            return None
        gloss = shorten(best.synset.gloss)
        if not gloss or unfit_text(gloss, self.flagged):
            return None
        return Definition(lemma, part, gloss)

    def ranked(self, lemma: str, part: str) -> list[Sense]:
        """Order the senses by use. WordNet's order of the unused ones means little."""
        nouns = self.ranked(lemma, "noun")[:1] if part == "verb" else []

        def likelihood(sense: Sense) -> tuple[int, int, int]:
            synset = sense.synset
            signs = [
                synset.name == lemma,
                synset.topic in CONCRETE_TOPICS,
                not PRODUCT.search(synset.gloss),
                bool(synset.targets("+")),  # Other words are made from it.
                bool(synset.targets("~")),  # It has kinds of its own.
                not synset.targets(";c", ";u", ";r"),  # It is no jargon, slang or dialect.
                any(noun.synset.address in synset.targets("+") for noun in nouns),
            ]
            return sense.uses, 0 if sense.uses else sum(signs), -sense.number

        return sorted(self.senses(lemma, part), key=likelihood, reverse=True)
