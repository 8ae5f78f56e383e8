"""From sources to the sections of a `Lexicon`."""

import gzip
import hashlib
from array import array
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate, compress
from typing import Any

import marisa_trie

from .. import limits
from ..errors import WordListError
from .lexicon import DENIED, OFFENSIVE, VOCABS, grades_in
from .readers.reading import Reading, read_words
from .sources import Source


def read_sources(sources: Mapping[str, Source]) -> tuple[dict[str, int], dict[str, Reading]]:
    """Each word's grade, from the sources "words", "allow" and "deny", and how each was read."""
    readings = {
        role: Reading() if source.origin == "bundled" else read_words(source)
        for role, source in sources.items()
    }
    for role, reading in readings.items():
        if reading.words or sources[role].origin == "bundled":
            continue
        # A table may have no additions or bans yet, but a file of unusable entries is a mistake.
        if role == "words" or reading.skipped:
            raise no_usable_word(sources[role], reading)
        reading.warnings.append(f"The {role} list has no words.")
    main = sources["words"]
    grades = _bundled_grades(main) if main.origin == "bundled" else {}
    for role in ("words", "allow"):
        if role in readings:
            grades.update(dict.fromkeys(readings[role].words, 0))
    if "deny" in readings:
        grades.update(dict.fromkeys(readings["deny"].words & grades.keys(), DENIED))
    for reading in readings.values():
        reading.words = set()
    return grades, readings


def no_usable_word(source: Source, reading: Reading) -> WordListError:
    skipped = "; ".join(
        f'{tally["count"]:,} {reason}, such as "{tally["examples"][0]}"'
        for reason, tally in reading.skipped.items()
    )
    return WordListError(
        f"{source.where} has no usable word. "
        + (f"Skipped: {skipped}.\n" if skipped else "It is empty.\n")
        + "Give a list of words with three or more letters, a to z."
    )


def _bundled_grades(source: Source) -> dict[str, int]:
    rows = (line.split("\t") for line in gzip.decompress(source.data).decode().splitlines())
    return {word: VOCABS.index(vocab) | (OFFENSIVE if flag else 0) for word, vocab, flag in rows}


def compile_lexicon(
    words: list[str], grades: Mapping[str, int]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The facts and the sections for these words, which are in the order of their ids."""
    lengths = Counter(map(len, words))
    every_length = range(limits.WORD_LETTERS + 1)
    trie = marisa_trie.Trie(words, num_tries=1)
    id_by_key = array("I", bytes(4 * len(words)))
    for word_id, key in enumerate(map(trie.key_id, words)):
        id_by_key[key] = word_id
    facts = {
        "first_id": [0, *accumulate(lengths[n] for n in every_length)],
        "first_byte": [0, *accumulate(lengths[n] * (n + 1) for n in every_length)],
        "identities": _identities(sorted(words), grades),
    }
    sections = {
        "text": as_lines(words) + b"\n" * 64,  # Kernels read 64 bytes at a time.
        "grades": bytes(map(grades.__getitem__, words)),
        "trie": trie.tobytes(),
        "id_by_key": id_by_key,
    }
    return facts, sections


def as_lines(words: list[str]) -> bytes:
    return "\n".join([*words, ""]).encode()


def _identities(words: list[str], grades: Mapping[str, int]) -> dict[str, list[dict[str, Any]]]:
    in_order = bytes(map(grades.__getitem__, words))
    present = set(in_order)
    known: dict[frozenset[int], dict[str, Any]] = {}

    def identity(vocab: str, offensive: bool) -> dict[str, Any]:
        chosen = frozenset(grades_in(vocab, offensive) & present)
        if chosen not in known:
            let_in = list(compress(words, map(chosen.__contains__, in_order)))
            digest = hashlib.sha256(as_lines(let_in)).hexdigest()
            known[chosen] = {"count": len(let_in), "sha256": digest}
        return known[chosen]

    return {vocab: [identity(vocab, False), identity(vocab, True)] for vocab in VOCABS}
