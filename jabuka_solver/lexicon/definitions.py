"""Short definitions from WordNet, where it is installed."""

import mmap
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

_FOLDERS = ("/usr/share/wordnet", "/usr/local/WordNet-3.0/dict", "~/nltk_data/corpora/wordnet")
# For each part of speech, the endings of inflected words and what replaces them.
_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}


class _Sense(NamedTuple):
    """The first meaning of a lemma, as one part of speech."""

    lemma: str
    part: str
    uses: int  # how many of its senses WordNet's texts use
    offset: int  # of its line in the data file


def wordnet_folder() -> str | None:
    chosen = os.environ.get("WNSEARCHDIR")
    folders = map(os.path.expanduser, [chosen] if chosen else _FOLDERS)
    return next((f for f in folders if os.path.isfile(os.path.join(f, "index.noun"))), None)


def define(word: str) -> str | None:
    """Such as "pond (noun): a small lake", or None if WordNet is absent or lacks the word."""
    if not (folder := wordnet_folder()) or not (word.isascii() and word.isalpha()):
        return None
    try:
        senses = [sense for part in _ENDINGS for sense in _senses(folder, part, word)]
        if not senses:
            return None
        # The word as it stands comes first, and then its most used part of speech.
        best = max(senses, key=lambda sense: (sense.lemma == word, sense.uses))
        with open(os.path.join(folder, f"data.{best.part}"), "rb") as data:
            data.seek(best.offset)
            gloss = data.readline().decode().partition("| ")[2]
    except (OSError, ValueError, IndexError):
        return None  # A definition is an extra, so a damaged WordNet must not stop a ruling.
    return f"{best.lemma} ({best.part}): {re.split(r'[;:] ', gloss.strip())[0]}"


def _senses(folder: str, part: str, word: str) -> Iterator[_Sense]:
    lemmas = [word, *_entry(os.path.join(folder, f"{part}.exc"), word)[1:]]
    for ending, _, stem in (rule.partition(":") for rule in _ENDINGS[part].split()):
        if word.endswith(ending):
            lemmas.append(word.removesuffix(ending) + stem)
    for lemma in filter(None, lemmas):
        if fields := _entry(os.path.join(folder, f"index.{part}"), lemma):
            # A line is the lemma, its part, its count of senses, ..., its uses, and their offsets.
            _, _, senses, *rest = fields
            uses, first_offset, *_ = rest[-int(senses) - 1 :]
            yield _Sense(lemma, part, int(uses), int(first_offset))


def _entry(path: str, key: str) -> list[str]:
    """The fields of a sorted file's line that begins with the key, found by bisection."""
    wanted = key.encode() + b" "
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        low, high = 0, len(text)
        while low < high:
            start = text.rfind(b"\n", 0, (low + high) // 2) + 1
            end = text.find(b"\n", start) + 1 or len(text)
            if text[start:end].startswith(wanted):
                return text[start:end].decode().split()
            low, high = (end, high) if text[start:end] < wanted else (low, start)
    return []
