"""Reading a user's word list: unpack, decode, find the layout, normalise."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from ...errors import LimitError, printable
from ...support.files import decode, fold
from ..sources import Source
from . import hunspell, json_lists
from . import lines as layout
from .archives import unpack
from .normalise import Entries
from .text import Text

_MUCH = 0.2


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
    try:
        return _read(source, as_laid)
    except MemoryError:
        pass  # Raised below, once the half-read list has been let go.
    raise LimitError(f"{source.where} does not fit in the free memory. Use a smaller one.")


def _read(source: Source, as_laid: Callable[[str], str | None] | None) -> Reading:
    reading = Reading()
    forbidden: set[str] = set()
    skip_names = False
    if source.origin == "given":
        reading.how.append("one word a line")
        lines = source.data.decode("utf-8", "replace").split("\n")
        entries = Entries(filter(str.strip, lines), source.where)
    else:
        entries = _file_entries(source, reading, forbidden)
        skip_names = entries.lower > entries.capitalised and not source.bans
        if not skip_names and not source.bans and entries.lower > _MUCH * entries.count:
            reading.warnings.append(
                f"Half or more of {source.where} has capitals, so none were skipped as names."
            )
    titles = _skipped(reading)
    reading.words.update(entries.words(skip_names, as_laid, reading.skip))
    reading.words.difference_update(fold(word) for word in forbidden if word.islower())
    if reading.how[-1].startswith(layout.GUESSED):
        reading.warnings.append(
            f"Read {source.where} {reading.how[-1].replace(',', ' as')}. "
            "If that is wrong, put one word on each line."
        )
    # A ban or an addition is typed on purpose, so losing even one is worth a note.
    much = 0 if source.typed_on_purpose else _MUCH * entries.count
    if (skipped := _skipped(reading) - titles) > much:
        reason = max(reading.skipped, key=lambda reason: reading.skipped[reason]["count"])
        reading.warnings.append(
            f"Skipped {skipped:,} of the {entries.count:,} entries in {source.where} "
            f"(most often: {reason})."
        )
    return reading


def _skipped(reading: Reading) -> int:
    return sum(tally["count"] for tally in reading.skipped.values())


def _file_entries(source: Source, reading: Reading, forbidden: set[str]) -> Entries:
    file, where = unpack(source, reading.how), source.where
    encoding = hunspell.affix_encoding(file.affixes or b"", where)
    text = Text(file, encoding)
    start = next(text.pieces())[:65536]
    shape: list[str] = []
    found: Iterable[str]
    if json_lists.is_json(start):
        found = json_lists.json_entries(text, shape)
    elif hunspell.is_dictionary(start, file.affixes is not None, source.name):
        if file.affixes is None:
            shape.append("Hunspell stems")
            reading.warnings.append(
                f"There is no .aff file beside {where}, so it gives stems and no inflected words."
            )
        else:
            shape.append("Hunspell stems with their affixes")
        rules = file.affixes or b""
        affixes = hunspell.Affixes(
            rules.decode(encoding, "replace").lstrip("\ufeff") if encoding else decode(rules), where
        )
        found = affixes.words(chain.from_iterable(text.blocks()), forbidden)
    else:
        found = layout.entries(text, shape, reading.skip)
    entries = Entries(found, where)
    reading.how += [text.encoding, *shape]
    return entries
