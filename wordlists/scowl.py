"""Read SCOWL's words, each with the lowest level that has it. A low level is a familiar word."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from errors import BuildError

DEBIAN_SCOWL = Path("/usr/share/dict/scowl")
SCOWL_VERSION = "2020.12.07"
# Of the words and levels that read_scowl() takes, so that another release cannot slip in.
SCOWL_SHA256 = "596f82f445a320d9c4ccb9a9bf5097950f5bc3b0a3f8e9703e42a59fe7c62fc1"
SCOWL_CURE = (
    f"Install SCOWL {SCOWL_VERSION} (on Debian 12: apt-get install scowl), "
    "or pass --scowl DIR, where DIR holds its files such as english-words.10."
)
LEVELS = (10, 20, 35, 40, 50, 55, 60, 70, 80, 95)
USUAL_SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
OTHER_SPELLINGS = (
    *("variant_2", "variant_3", "british_variant_2"),
    *("canadian", "canadian_variant_1", "canadian_variant_2"),
    *("australian", "australian_variant_1", "australian_variant_2"),
)
WORD = re.compile(r"[a-z]{3,}")


@dataclass(frozen=True)
class Scowl:
    """Each field maps a word to its lowest level."""

    usual: dict[str, int]  # in the usual US and UK spellings
    every: dict[str, int]  # in any spelling


def decode(data: bytes) -> str:
    """Decode a SCOWL file, which is UTF-8 from Debian and Latin-1 from upstream."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def fold_accents(text: str) -> str:
    """Turn an accented letter into its base letter."""
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def read_words(path: Path) -> Iterable[str]:
    """Give the usable words of one file."""
    try:
        entries = decode(path.read_bytes()).splitlines()
    except OSError as error:
        raise BuildError(f"cannot read {path}: {error.strerror}. {SCOWL_CURE}") from error
    return filter(WORD.fullmatch, (e if e.isascii() else fold_accents(e) for e in entries))


def read_scowl(folder: Path) -> Scowl:
    """Read every level and spelling, and refuse any other release."""
    scowl = Scowl(usual={}, every={})
    digest = hashlib.sha256()
    # Highest first, so that a word's lowest level is the one that stays.
    for level in reversed(LEVELS):
        for spelling in USUAL_SPELLINGS + OTHER_SPELLINGS:
            name = f"{spelling}-words.{level}"
            words = dict.fromkeys(sorted(read_words(folder / name)), level)
            digest.update("\n".join([name, *words, ""]).encode("ascii"))
            scowl.every.update(words)
            if spelling in USUAL_SPELLINGS:
                scowl.usual.update(words)
    if digest.hexdigest() != SCOWL_SHA256:
        raise BuildError(f"the words in {folder} are not SCOWL {SCOWL_VERSION}'s. {SCOWL_CURE}")
    return scowl
