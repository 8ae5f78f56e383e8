"""From records to words: case, accents, marks, names and what is not a word."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeAlias

from ... import limits
from ...support.encodings import fold
from ..bundled import bundled_words
from ..sources import too_many_words
from .cells import unmarked, unwrapped
from .report import (
    ACCENTS,
    COMMENT,
    EMPTY,
    MARKS,
    NAME,
    NOT_LETTERS,
    PHRASE,
    REPEAT,
    TITLE,
    ListReport,
    Record,
)

AsLaid: TypeAlias = Callable[[str], str | None]

_LONGEST = 4 * limits.WORD_LETTERS  # Room for accents, and for the brackets of a laid word.
_SOME = 0.2  # a share of the entries


class Entries:
    """The records that may be words, held as joined text until the whole file has been seen.

    So too many are refused before they fill memory, and capitals are judged on all of them.
    """

    def __init__(self, records: Iterable[Record], report: ListReport) -> None:
        self._blocks: list[str] = []
        self.count = self.lower = self.capitalised = 0
        stream = _entries(records, report)
        while block := list(islice(stream, 4096)):
            self.count += len(block)
            if max(map(len, block)) > _LONGEST:
                block = [entry.strip()[:_LONGEST] for entry in block]
            joined = "\n".join(block)
            if joined.count("\n") >= len(block):
                joined = "\n".join(entry.replace("\n", " ") for entry in block)
            self._blocks.append(joined)
            lower = sum(map(str.islower, block))
            self.lower += lower
            if lower < len(block):
                self.capitalised += sum(entry != entry.lower() for entry in block)

    def __iter__(self) -> Iterator[str]:
        for block in self._blocks:
            yield from block.split("\n")


def _entries(records: Iterable[Record], report: ListReport) -> Iterator[str]:
    past_the_limit = limits.LIST_WORDS + 1
    for record in records:
        report.records += 1
        if isinstance(record, str):
            yield record
        else:
            report.skip(record.reason, record.text, record.sure)
            past_the_limit += record.reason in (EMPTY, COMMENT, TITLE)  # Lines have their own.
        if report.records >= past_the_limit:
            raise too_many_words(report.source.where)


def add_words(entries: Entries, report: ListReport, as_laid: AsLaid | None) -> None:
    """Put each entry among the report's words, or among its skipped records."""
    is_name, words = _judge_of_names(entries, report), report.words
    for place, entry in enumerate(entries):
        changes: list[str] = []
        if entry.isascii() and entry.isalpha():
            word = entry.lower()
        elif as_laid and set(entry) & set("[(_") and (laid := as_laid(fold(unwrapped(entry)))):
            word, entry = laid, laid
        else:
            word, changes = _plain_letters(entry)
        if not word:
            report.skip(PHRASE if len(entry.split()) > 1 else NOT_LETTERS, entry)
        elif len(word) < limits.SHORTEST_WORD:
            report.skip(f"under {limits.SHORTEST_WORD} letters", entry)
        elif len(word) > limits.WORD_LETTERS and word.isalpha():
            report.skip(f"over {limits.WORD_LETTERS} letters", entry)
        elif not entry.islower() and is_name(word, place):
            report.skip(NAME, entry)
        else:
            for change in changes:
                report.changed.add(change, entry)
            if word in words:
                report.skip(REPEAT, entry, sure=True)
            words.add(word)
    report.kept = len(words)


def _plain_letters(entry: str) -> tuple[str, list[str]]:
    """The word that an entry stands for and how it was changed, or "" if it is no word."""
    bare = unmarked(entry)
    word = fold(bare).strip()
    if not (word.isascii() and word.isalpha()):
        return "", []
    changes = [] if bare == unwrapped(entry) else [MARKS]
    if not bare.isascii():
        kinds = {unicodedata.category(sign) for sign in bare if not sign.isascii()}
        if any(kind[0] in "SN" for kind in kinds):
            return "", []  # Folding would make letters of signs such as the trade mark.
        if any(kind[0] in "LM" for kind in kinds):
            changes.append(ACCENTS)
    return word, changes


def _judge_of_names(entries: Entries, report: ListReport) -> Callable[[str, int], bool]:
    """Tells of a word that had a capital, and its place among the entries, whether it is a name."""
    source = report.source
    if source.capitals is not None:
        return lambda word, place: source.capitals == "names"
    if source.typed_on_purpose:
        return lambda word, place: False
    if entries.lower > entries.capitalised:
        # A phone puts a capital at the start of whatever is typed.
        return lambda word, place: (
            not (place == 0 and entries.capitalised == 1) and word not in bundled_words()
        )
    if entries.lower > _SOME * entries.count:
        cure = " --capitals names skips them." if source.role == "words" else ""
        report.doubts.append(
            f"Half or more of {source.where} has capitals, so none were skipped as names.{cure}"
        )
    return lambda word, place: False
