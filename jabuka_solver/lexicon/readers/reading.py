"""Reading a user's word list: unpack it, decode it, find its format, and normalise its entries."""

from collections.abc import Callable, Iterable
from typing import Protocol

from ...errors import LimitError
from ...support.encodings import fold
from ..sources import WordSource
from . import hunspell, json_lists, lines
from .archives import unpack
from .normalise import Entries
from .report import GUESSED, ListReport
from .text import Text


class ListFormat(Protocol):
    """A module that reads one kind of list."""

    def fits(self, text: Text) -> bool:
        """Whether the file is of this kind, judged by `text.start`."""

    def entries(self, text: Text, report: ListReport) -> Iterable[str]:
        """Each entry that may be a word, as written. It sets `report.shape`."""


# The first that fits reads the file. `lines` fits any text, so it stays last.
FORMATS: tuple[ListFormat, ...] = (json_lists, hunspell, lines)

_MUCH = 0.2  # a share of the entries


def read_words(
    source: WordSource, as_laid: Callable[[str], str | None] | None = None
) -> ListReport:
    """The usable words of a source, which may be none. `as_laid` lets laid words in too."""
    try:
        return _read(source, as_laid)
    except MemoryError:
        pass  # Raised below, once the half-read list has been let go.
    raise LimitError(f"{source.where} does not fit in the free memory. Use a smaller one.")


def _read(source: WordSource, as_laid: Callable[[str], str | None] | None) -> ListReport:
    report = ListReport()
    if source.origin == "given":
        report.shape = "one word a line"
        given = source.data.decode("utf-8", "replace").split("\n")
        entries, skip_names = Entries(filter(str.strip, given), source.where), False
    else:
        entries = _file_entries(source, report)
        skip_names = _capitals_are_names(source, entries, report)
    titles = report.count_skipped()
    report.words.update(entries.words(skip_names, as_laid, report.skip))
    report.words.difference_update(fold(word) for word in report.forbidden if word.islower())

    if report.shape.startswith(GUESSED):
        report.warnings.append(
            f"Read {source.where} {report.shape.replace(',', ' as')}. "
            "If that is wrong, put one word on each line."
        )
    # A ban or an addition is typed on purpose, so losing even one is worth a note.
    much = 0 if source.typed_on_purpose else _MUCH * entries.count
    if (skipped := report.count_skipped() - titles) > much:
        reason = max(report.skipped, key=lambda reason: report.skipped[reason]["count"])
        report.warnings.append(
            f"Skipped {skipped:,} of the {entries.count:,} entries in {source.where} "
            f"(most often: {reason})."
        )
    return report


def _file_entries(source: WordSource, report: ListReport) -> Entries:
    file = unpack(source, report)
    text = Text(file, hunspell.affix_encoding(file))
    list_format = next(list_format for list_format in FORMATS if list_format.fits(text))
    entries = Entries(list_format.entries(text, report), source.where)
    report.encoding = text.encoding  # It is known only once the whole file has been read.
    return entries


def _capitals_are_names(source: WordSource, entries: Entries, report: ListReport) -> bool:
    if source.bans:
        return False
    if entries.lower > entries.capitalised:
        return True
    if entries.lower > _MUCH * entries.count:
        report.warnings.append(
            f"Half or more of {source.where} has capitals, so none were skipped as names."
        )
    return False
