"""Short definitions from WordNet, where it is installed."""

import mmap
import os
import re
from collections.abc import Iterator

_FOLDERS = ("/usr/share/wordnet", "/usr/local/WordNet-3.0/dict", "~/nltk_data/corpora/wordnet")
# For each part of speech, the endings of inflected words and what replaces them.
_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}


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
        _, part, lemma, offset = max(senses, key=lambda sense: sense[0])
        with open(os.path.join(folder, f"data.{part}"), "rb") as data:
            data.seek(offset)
            gloss = data.readline().decode().partition("| ")[2]
    except (OSError, ValueError, IndexError):
        return None  # A definition is an extra, so a damaged WordNet must not stop a ruling.
    return f"{lemma} ({part}): {re.split(r'[;:] ', gloss.strip())[0]}"


def _senses(folder: str, part: str, word: str) -> Iterator[tuple[tuple[bool, int], str, str, int]]:
    lemmas = [word, *_entry(os.path.join(folder, f"{part}.exc"), word)[1:]]
    for ending, _, stem in (rule.partition(":") for rule in _ENDINGS[part].split()):
        lemmas += [word.removesuffix(ending) + stem] * word.endswith(ending)
    for lemma in filter(None, lemmas):
        if fields := _entry(os.path.join(folder, f"index.{part}"), lemma):
            senses = int(fields[2])
            yield (lemma == word, int(fields[-senses - 1])), part, lemma, int(fields[-senses])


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
