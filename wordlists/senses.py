"""Read from WordNet 3.0 what each word can mean, and how often it does."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from errors import BuildError
from wordnet import PART_OF_TYPE, PARTS, WORDNET_CURE, read_rows

# Of the rows that read_meanings() takes. senses.txt depends on the order of a word's senses.
MEANINGS_SHA256 = "b40ba879028711c4a2fa8e9150ad43f4ca548349ea8390a97e991b2088bd4c58"
PART_OF_LETTER = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}

Address = tuple[str, str]  # a part of speech, and an offset in its data file


@dataclass(frozen=True)
class Synset:
    """One meaning, and the words that have it."""

    address: Address
    topic: int  # the number of its lexicographer's file, such as 5 for animals
    words: dict[str, int]  # each with its capitals, and the number that its sense key holds
    pointers: list[tuple[str, Address]]
    head: Address | None  # the adjective that this one is filed under
    gloss: str  # without its examples

    def targets(self, *symbols: str) -> list[Address]:
        """Follow the pointers of some kinds, such as "@" to a broader meaning."""
        return [address for symbol, address in self.pointers if symbol in symbols]

    @property
    def name(self) -> str:
        return next(iter(self.words))


@dataclass(frozen=True)
class Sense:
    """One meaning of one word."""

    lemma: str
    part: str
    number: int  # from 1, as WordNet's own browser counts them
    uses: int
    synset: Synset


@dataclass(frozen=True)
class Meanings:
    synsets: dict[Address, Synset]
    senses: dict[str, list[Sense]]  # of each lemma, where it is in lower case and so is no name

    def broader(self, synset: Synset) -> Iterator[Synset]:
        """Give the synset, and all that it is a kind of."""
        yield synset
        for address in synset.targets("@"):
            # WordNet 3.0 has two verbs that are each a kind of the other.
            if synset.address not in self.synsets[address].targets("@"):
                yield from self.broader(self.synsets[address])


def without_marker(word: str) -> str:
    """Drop the mark of an adjective's position, as in "galore(ip)"."""
    return re.sub(r"\((a|p|ip)\)", "", word)


def parse_synset(part: str, row: list[str]) -> Synset:
    """Parse a line of a data file, which the manual page wndb(5) describes."""
    offset, topic, letter, word_count = row[:4]
    words_end = 4 + 2 * int(word_count, 16)
    pointers_end = words_end + 1 + 4 * int(row[words_end])
    pointers = [
        (row[place], (PART_OF_LETTER[row[place + 2]], row[place + 1]))
        for place in range(words_end + 1, pointers_end, 4)
    ]
    gloss = " ".join(row[row.index("|") + 1 :])
    return Synset(
        address=(part, offset),
        topic=int(topic),
        words={without_marker(row[at]): int(row[at + 1], 16) for at in range(4, words_end, 2)},
        pointers=pointers,
        head=next((to for symbol, to in pointers if symbol == "&" and letter == "s"), None),
        gloss=re.split(r'(?:[;:,]| e\.g\.,?) ?"', gloss)[0],
    )


def read_meanings(folder: Path) -> Meanings:
    """Read the data files, the indexes and the counts, and refuse any other release."""
    data = {part: read_rows(folder / f"data.{part}") for part in PARTS}
    indexes = {part: read_rows(folder / f"index.{part}") for part in PARTS}
    digest = hashlib.sha256()
    for rows in (*data.values(), *indexes.values()):
        digest.update("\n".join(map(" ".join, rows)).encode("latin-1"))
    if digest.hexdigest() != MEANINGS_SHA256:
        raise BuildError(f"the files in {folder} are not Debian's WordNet 3.0. {WORDNET_CURE}")
    synsets = {(part, row[0]): parse_synset(part, row) for part in PARTS for row in data[part]}

    # The sense numbers in cntlist.rev are partly an older release's, so go by its keys.
    uses: Counter[tuple[str, str, int, int, str]] = Counter()
    for key, _, count in read_rows(folder / "cntlist.rev"):
        lemma, kind, topic, lex_id, head, _ = re.split("[%:]", without_marker(key))
        uses[lemma, PART_OF_TYPE[kind], int(topic), int(lex_id), head] += int(count)

    senses: dict[str, list[Sense]] = {}
    for part in PARTS:
        for lemma, _, count, *rest in indexes[part]:
            for number, offset in enumerate(rest[-int(count) :], start=1):
                synset = synsets[part, offset]
                if lemma.isalpha() and lemma in synset.words:
                    head = synsets[synset.head].name.lower() if synset.head else ""
                    used = uses[lemma, part, synset.topic, synset.words[lemma], head]
                    senses.setdefault(lemma, []).append(Sense(lemma, part, number, used, synset))
    return Meanings(synsets, senses)
