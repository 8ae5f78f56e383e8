"""Read senses.txt, which corrects the choice of meanings. Its first lines give its format."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from pathlib import Path

from choosing import Choices, Definition
from errors import BuildError
from glosses import shorten, unfit_meaning, unfit_text
from rebuild import read_text
from senses import Meanings

PART = "noun|verb|adj|adv"
# WordNet has none of these, so only a written gloss can be of one.
OTHER_PART = "article|pronoun|preposition|conjunction|exclamation"
NUMBERED = re.compile(rf"([a-z]+) ({PART}) (\d+)")
WRITTEN = re.compile(rf"([a-z]+) ({PART}|{OTHER_PART}): ([ -~]+)")
FORM = re.compile(rf"([a-z]+) = ([a-z]+) ({PART})")
UNDEFINED = re.compile(r"([a-z]+) none")


def entries(path: Path) -> Iterator[tuple[str, str]]:
    """Give each entry with its place. A line may hold several, between semicolons."""
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        for entry in line.partition("#")[0].split(";"):
            if entry.strip():
                yield f"{path.name}:{number}", entry.strip()


def numbered_gloss(lemma: str, part: str, number: int, meanings: Meanings) -> str:
    for sense in meanings.senses.get(lemma, []):
        if (sense.part, sense.number) == (part, number):
            if reason := unfit_meaning(sense.synset, meanings):
                raise BuildError(f"is unfit for a child ({reason})")
            return sense.synset.gloss
    raise BuildError("is not a lower-case sense in WordNet")


def add_meaning(choices: Choices, lemma: str, part: str, gloss: str, flagged: Set[str]) -> None:
    if not (short := shorten(gloss)):
        raise BuildError("has no short gloss")
    if reason := unfit_text(short, flagged):
        raise BuildError(f"is unfit for a child ({reason})")
    chosen = choices.meanings.setdefault(lemma, [])
    if any(each.part == part for each in chosen):
        raise BuildError("repeats an earlier entry")
    chosen.append(Definition(lemma, part, short))


def add_entry(choices: Choices, entry: str, meanings: Meanings, flagged: Set[str]) -> None:
    word = entry.split()[0]
    if word in choices.undefined:
        raise BuildError("contradicts an earlier entry")
    if found := NUMBERED.fullmatch(entry):
        gloss = numbered_gloss(word, found[2], int(found[3]), meanings)
        add_meaning(choices, word, found[2], gloss, flagged)
    elif found := WRITTEN.fullmatch(entry):
        add_meaning(choices, word, found[2], found[3], flagged)
    elif found := FORM.fullmatch(entry):
        base, part = found[2], found[3]
        if word in choices.bases:
            raise BuildError("repeats an earlier entry")
        parts = {sense.part for sense in meanings.senses.get(base, [])}
        if part not in parts | {each.part for each in choices.meanings.get(base, [])}:
            raise BuildError("names a base that neither WordNet nor an earlier entry has")
        choices.bases[word] = base, part
    elif UNDEFINED.fullmatch(entry):
        if word in choices.meanings or word in choices.bases:
            raise BuildError("contradicts an earlier entry")
        choices.undefined.add(word)
    else:
        raise BuildError("has none of the forms that the top of the file gives")


def read_choices(path: Path, meanings: Meanings, words: Set[str], flagged: Set[str]) -> Choices:
    """Read the corrections, or refuse them with every fault and its place."""
    choices = Choices(meanings={}, bases={}, undefined=set())
    faults = []
    for place, entry in entries(path):
        word = entry.split()[0]
        # A base such as "be" is too short for the list, but its forms are not.
        if word in flagged or (word not in words and len(word) > 2):
            faults.append(f"{place}: {entry!r} has no effect: the word is flagged or unlisted.")
            continue
        try:
            add_entry(choices, entry, meanings, flagged)
        except BuildError as fault:
            faults.append(f"{place}: {entry!r} {fault}.")
    if faults:
        raise BuildError("\n  ".join(["change or delete these corrections:", *faults]))
    return choices
