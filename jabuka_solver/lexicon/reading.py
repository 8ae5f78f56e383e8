"""Reading a user's word list."""

import gzip
import io
import zlib
from collections.abc import Callable
from typing import Any

from .. import limits
from ..errors import LimitError, WordListError, printable
from ..files import decode, fold, read_stream
from .sources import Source


class Reading:
    """The words of a list, how it was read, and what was skipped."""

    def __init__(self) -> None:
        self.words: set[str] = set()
        self.how: list[str] = []
        self.warnings: list[str] = []
        self.skipped: dict[str, dict[str, Any]] = {}

    def skip(self, reason: str, entry: str) -> None:
        tally = self.skipped.setdefault(reason, {"count": 0, "examples": []})
        tally["count"] += 1
        if len(tally["examples"]) < 3:
            tally["examples"].append(printable(entry[:30]))

    def report(self) -> dict[str, Any]:
        return {"how": self.how, "skipped": self.skipped, "warnings": self.warnings}


def read_words(source: Source, as_laid: Callable[[str], str | None] | None = None) -> Reading:
    """The usable words of a source, which may be none. `as_laid` lets laid words in too."""
    reading, data = Reading(), source.data
    if data.startswith(b"\x1f\x8b"):
        reading.how.append("gzip")
        try:
            with gzip.open(io.BytesIO(data)) as stream:
                data = read_stream(stream, source.where, limits.LIST_BYTES)  # type: ignore[arg-type]
        except (OSError, EOFError, zlib.error):
            raise WordListError(f"{source.where} is a damaged gzip. Fetch it again.") from None
    reading.how.append("one word a line")
    for entry in filter(None, map(str.strip, decode(data).split("\n"))):
        word = fold(entry)
        if as_laid and set(word) & set("[(_") and (laid := as_laid(word)):
            reading.words.add(laid)
        elif not (word.isascii() and word.isalpha()):
            reading.skip("not only letters", entry)
        elif len(word) < limits.SHORTEST_WORD:
            reading.skip("under 3 letters", entry)
        elif len(word) > limits.WORD_LETTERS:
            reading.skip("over 64 letters", entry)
        else:
            reading.words.add(word)
    if len(reading.words) > limits.LIST_WORDS:
        raise LimitError(f"{source.where} is past the limit of {limits.LIST_WORDS:,} words.")
    return reading
