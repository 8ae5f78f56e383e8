"""What one cell of a list looks like: a word, a phrase or a number."""

import re
from collections.abc import Iterable

_DOTS = "-+*\xb7\u2013\u2014\u2022\u25a1\u25aa\u25cf\u25e6\u2610\u2611\u2713"
BULLET = re.compile(rf"\s*(?:[{_DOTS}](?:\s+\[[ xX]\])?\s+|[a-z]\)\s+|#?\d+[.)]\s*(?=[^\W\d]))")
# After a comma, "#tag" is more likely an item, and a comment would swallow the items after it.
_INLINE_COMMENT = re.compile(r"\s#(?:\s.*|$)|(?<![,;|\s])(?=\s)\s+#.*", re.S)
SEPARATING = "\t,;|\uff0c\uff1b\u3001"  # the signs that part the items of a line
LIKE_A_WORD = re.compile(r"[^\W\d_]{3}")
# Word lists mark rare, new and foreign words with these. A hyphen or an apostrophe is spelling.
_MARKS = "%!+#*.?:,;^$&=~<>@\u2020\u2021\u2026\u3002\uff01"

_EMOJI = re.compile("[\u2600-\u27bf\U0001f000-\U0001faff][\ufe0f\u200d]*")
_PAIRS = {'""', "''", "\u201c\u201d", "\u2018\u2019", "\u201e\u201c", "\xab\xbb", "``", "**"}
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['\u2019\u0300-\u036f\u200b-\u200f\xad-])*")
_LAID_MARKS = str.maketrans("", "", "[]()")
_LONGEST = 1024


def unbulleted(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def uncommented(text: str) -> str:
    return _INLINE_COMMENT.sub("", text) if "#" in text else text


def unwrapped(cell: str) -> str:
    """A cell without its bullet, its comment, and the quotes or stars around it."""
    cell = cell.strip()[:_LONGEST]
    if cell.isalpha():
        return cell
    cell = uncommented(unbulleted(cell)).strip()
    while len(cell) > 2 and cell[0] + cell[-1] in _PAIRS:
        cell = cell[1:-1].strip()
    return cell


def unmarked(cell: str) -> str:
    cell = unwrapped(cell)
    if cell.isalpha():
        return cell
    return unwrapped(_EMOJI.sub("!", cell).rstrip(f"{_MARKS} "))


def is_word(cell: str, least: int = 1) -> bool:
    """Whether a person would call it one word, though "can't" is none for the game."""
    word = unmarked(cell).translate(_LAID_MARKS)
    return len(word) >= least and _WORD.fullmatch(word) is not None


def is_phrase(cell: str) -> bool:
    return len(unmarked(cell).split()) > 1


def is_number(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and not any(map(str.isalpha, cell.lower().replace("e", "")))


def share(flags: Iterable[object]) -> float:
    found = list(map(bool, flags))
    return sum(found) / len(found) if found else 0.0


def most(flags: Iterable[object]) -> bool:
    return share(flags) >= 0.6
