"""Read from WordNet 3.0 its words, how often each is used, and which forms it has."""

from __future__ import annotations

import hashlib
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from errors import BuildError

DEBIAN_WORDNET = Path("/usr/share/wordnet")
# Of what read_wordnet() takes, not of the files, since Debian's offsets are not upstream's.
WORDNET_SHA256 = "8dd4f82fcba34ad774c1e9087bc6ef26d75281e084acea0b895ed494e5c5a029"
WORDNET_CURE = (
    "Install WordNet 3.0 (on Debian 12: apt-get install wordnet-base), "
    "or pass --wordnet DIR, where DIR holds its files such as cntlist.rev."
)
PARTS = ("noun", "verb", "adj", "adv")
# The digit after the % of a sense key. Type 5 is an adjective that is filed under another.
PART_OF_TYPE = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# One syllable with a short vowel, whose last letter doubles: "din" gives "dinned", not "dined".
DOUBLES = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][^aeiouwxy]")


@dataclass(frozen=True)
class WordNet:
    """The first three fields are keyed by the part of speech, then by the word."""

    senses: dict[str, Counter[str]]  # how many senses a base word has
    uses: dict[str, Counter[str]]  # how often it occurs, in any form, in WordNet's sample of prose
    irregular: dict[str, dict[str, list[str]]]  # the bases of an irregular form
    topics: dict[str, set[int]]  # of each lower-case lemma: its files, such as 5 for animals

    def bases(self) -> dict[str, list[tuple[str, str]]]:
        """Map each inflection to its bases, each with its part of speech."""
        found: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for part in PARTS:
            irregular = self.irregular[part]
            for form, bases in irregular.items():
                found[form] += [(base, part) for base in bases if base != form]
            # Spelling forwards avoids the false bases that come of cutting endings off.
            for base in self.senses[part]:
                for form in regular_forms(base, part):
                    if form not in irregular:
                        found[form].append((base, part))
        return dict(found)


def add_ending(base: str, ending: str) -> str:
    """Spell `base` with -ed, -ing, -er or -est."""
    if DOUBLES.fullmatch(base):
        return base + base[-1] + ending
    if ending == "ing":
        return re.sub(r"(?<![eoy])e$", "", base) + ending
    return re.sub(r"(?<![aeiou])y$", "i", base).removesuffix("e") + ending


def add_s(base: str) -> list[str]:
    """Spell the plural or the third person, both ways where the letters do not settle it."""
    if base.endswith(("o", "ch")):
        return [base + "s", base + "es"]
    if base.endswith(("s", "x", "z", "sh")):
        return [base + "es"]
    return [re.sub(r"(?<![aeiou])y$", "ie", base) + "s"]


def regular_forms(base: str, part: str) -> list[str]:
    """Spell the inflections that `base` would have if it were regular."""
    if part == "noun":
        return [*add_s(base), base[:-3] + "men"] if base.endswith("man") else add_s(base)
    if part == "verb":
        return [*add_s(base), add_ending(base, "ed"), add_ending(base, "ing")]
    if part == "adj":
        return [add_ending(base, "er"), add_ending(base, "est")]
    return []


def read_rows(path: Path) -> list[list[str]]:
    """Split each line of a WordNet file, leaving out the licence, whose lines are indented."""
    try:
        lines = path.read_text(encoding="latin-1").splitlines()
    except OSError as error:
        raise BuildError(f"cannot read {path}: {error.strerror}. {WORDNET_CURE}") from error
    return [line.split() for line in lines if line[:1].strip()]


def read_lemmas(path: Path) -> list[list[str]]:
    """Give each synset's topic and then its words. Only a data file keeps their capitals."""
    return [
        [row[1], *(word.partition("(")[0] for word in row[4 : 4 + 2 * int(row[3], 16) : 2])]
        for row in read_rows(path)
    ]


def read_wordnet(folder: Path) -> WordNet:
    """Read the counts, indexes, lemmas and irregular forms, and refuse any other release."""
    counts = read_rows(folder / "cntlist.rev")
    indexes = {part: [row[:3] for row in read_rows(folder / f"index.{part}")] for part in PARTS}
    exceptions = {part: read_rows(folder / f"{part}.exc") for part in PARTS}
    synsets = [row for part in PARTS for row in read_lemmas(folder / f"data.{part}")]
    tables = [counts, *indexes.values(), *exceptions.values(), synsets]
    listing = "\n\n".join("\n".join(map(" ".join, rows)) for rows in tables)
    if hashlib.sha256(listing.encode("latin-1")).hexdigest() != WORDNET_SHA256:
        raise BuildError(f"the files in {folder} are not Debian's WordNet 3.0. {WORDNET_CURE}")

    wordnet = WordNet(
        senses={part: Counter() for part in PARTS},
        uses={part: Counter() for part in PARTS},
        irregular={part: {} for part in PARTS},
        topics={},
    )
    for topic, *lemmas in synsets:
        for lemma in lemmas:
            if lemma.isalpha() and lemma.islower():
                wordnet.topics.setdefault(lemma, set()).add(int(topic))
    for key, _, count in counts:
        word, _, sense = key.partition("%")
        wordnet.uses[PART_OF_TYPE[sense[0]]][word] += int(count)
    for part in PARTS:
        for word, _, count in indexes[part]:
            if word.isalpha():
                wordnet.senses[part][word] = int(count)
        for form, *bases in exceptions[part]:
            wordnet.irregular[part].setdefault(form, []).extend(bases)
    return wordnet
