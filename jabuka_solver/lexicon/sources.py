"""Where words come from. A source is read once, so its cache key and its words always agree."""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from .. import limits
from ..errors import (
    LimitError,
    OptionError,
    WordListError,
    one_of,
    printable,
    quoted,
    refuse_table,
    whole_number,
)
from ..support.files import FilePath, named, opened, read_file, read_stream
from ..support.folders import bundled_path

WordsLike: TypeAlias = FilePath | Iterable[str]
Column: TypeAlias = int | str | None  # from 1, a name in the header, or EVERY_COLUMN

_BUNDLED = "english.tsv.gz"
AFFIX_BYTES = 16 * 2**20
EVERY_COLUMN = "all"
CAPITALS = ("names", "words")
ACCENTS = ("plain", "ae", "skip")  # ä is laid as a, or as ae, or its word is left out.
# By the list's role, the keyword that names its column.
COLUMN_KEYWORDS = {"words": "column", "allow": "allow_column", "deny": "deny_column"}


class WordSource(NamedTuple):
    origin: str  # "bundled", "file", "typed" on the page, or "given" for words passed in Python
    name: str  # for output, with no folder
    where: str  # for messages
    data: bytes
    affixes: bytes | None = None  # the .aff beside a Hunspell .dic
    role: str = "words"  # or "allow", "deny", or the option for a command's own list: "focus"
    column: Column = None  # The user's choices. Without them, the reader judges.
    capitals: str | None = None
    accents: str | None = None
    path: str | None = None  # absolute, if it is a file

    def read_as(
        self, column: Column, capitals: str | None = None, accents: str | None = None
    ) -> "WordSource":
        if column is not None:
            column = read_column(column_keyword(self.role), column)
        if capitals is not None:
            one_of("capitals", capitals, CAPITALS)
        if accents is not None:
            one_of("accents", accents, ACCENTS)
        return self._replace(column=column, capitals=capitals, accents=accents)

    @property
    def bans(self) -> bool:
        return self.role == "deny"

    @property
    def typed_on_purpose(self) -> bool:
        return self.role in ("allow", "deny", "focus") or self.origin in ("given", "typed")

    @property
    def column_option(self) -> str | None:
        """The option that names its column, for messages."""
        return f"--{column_keyword(self.role).replace('_', '-')}" if self.origin == "file" else None

    @property
    def content(self) -> tuple[str | bytes, ...]:
        """All that decides which words the source gives."""
        kind = "dic" if self.name.lower().endswith(".dic") else ""
        # The warnings that are cached with the words name the list.
        where = "" if self.origin == "bundled" else self.where
        key = self.origin, self.data, kind, where, repr((self.column, self.capitals, self.accents))
        return key if self.affixes is None else (*key, "aff", self.affixes)


class WordLists(NamedTuple):
    """A word list, with its additions and bans."""

    words: WordSource
    changes: tuple[WordSource, ...]  # the allow list and then the deny list, where they are given

    @property
    def sources(self) -> tuple[WordSource, ...]:
        return (self.words, *self.changes)

    @property
    def accents(self) -> str | None:
        """The table's one choice, which each list of the user's has."""
        return self.sources[-1].accents

    def with_accents(self, accents: str | None) -> "WordLists":
        words, *changes = (
            each if each.origin == "bundled" else each.read_as(each.column, each.capitals, accents)
            for each in self.sources
        )
        return WordLists(words, tuple(changes))

    def name(self, vocab: str) -> str:
        """How output names one vocabulary of them, such as "english (full) - bans.txt"."""
        name = f"english ({vocab})" if self.words.origin == "bundled" else self.words.name
        for change in self.changes:
            name += f" {'-' if change.bans else '+'} {change.name}"
        return name


class HowToRead(NamedTuple):
    """The user's own answers to what the reader would otherwise guess."""

    column: Column = None
    allow_column: Column = None
    deny_column: Column = None
    capitals: str | None = None
    accents: str | None = None


def overruled(usual: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """How the usual list is read says nothing of another that takes its place."""
    readings = (*COLUMN_KEYWORDS.items(), ("words", "capitals"))
    outdated = {keyword for role, keyword in readings if role in given}
    return {key: value for key, value in usual.items() if key not in outdated} | dict(given)


def column_keyword(role: str) -> str:
    return COLUMN_KEYWORDS.get(role, f"{role}_column")


def open_lists(
    words: WordsLike | None, allow: WordsLike | None, deny: WordsLike | None, how: HowToRead
) -> WordLists:
    limit_standard_input(words, allow, deny)
    if how.accents is not None and words is None and allow is None and deny is None:
        raise OptionError("--accents goes with your own list. Give --words too, or drop it.")
    _require_file_for_column(how.column, "words", words)
    if words is not None:
        main = open_list("words", words).read_as(how.column, how.capitals)
    elif how.capitals is None:
        main = bundled_source()
    else:
        raise OptionError("--capitals goes with your own list. Give --words too, or drop it.")
    changes = []
    for role, given, column in (
        ("allow", allow, how.allow_column),
        ("deny", deny, how.deny_column),
    ):
        _require_file_for_column(column, role, given)
        if given is not None:
            changes.append(open_list(role, given).read_as(column))
    return WordLists(main, tuple(changes)).with_accents(how.accents)


def limit_standard_input(*lists: WordsLike | None) -> None:
    if sum(isinstance(given, str) and given == "-" for given in lists) > 1:
        raise OptionError("only one list can come from standard input. Name a file for the rest.")


def open_list(role: str, words: WordsLike) -> WordSource:
    return open_source(words, f"the {'word' if role == 'words' else role} list")._replace(role=role)


def read_column(name: str, value: object) -> int | str:
    if not isinstance(value, str):
        return whole_number(name, value, 1)
    if value.isascii() and value.isdigit():
        return whole_number(name, int(value[:9]), 1)
    if not value.strip():
        raise OptionError(f"{name} is empty. Give a number from 1, a name in the header, or all.")
    return EVERY_COLUMN if value.lower() == EVERY_COLUMN else value


def _require_file_for_column(column: Column, role: str, words: WordsLike | None) -> None:
    if column is not None and not isinstance(words, str | os.PathLike):
        options = ", ".join(f"--{keyword}" for keyword in COLUMN_KEYWORDS.values())
        raise OptionError(
            f"--{COLUMN_KEYWORDS[role].replace('_', '-')} goes with a file for --{role}, and there "
            f"is none. Each list has its own option: {options.replace('_', '-')}."
        )


def bundled_source() -> WordSource:
    data = read_file(bundled_path(_BUNDLED), "the bundled list", WordListError, limits.LIST_BYTES)
    return WordSource("bundled", "english", "the bundled list", data)


def bundled_checksum() -> bytes:
    """The end of its gzip file, which is the checksum and the size of its lines."""
    with opened(bundled_path(_BUNDLED), "the bundled list", WordListError) as file:
        file.seek(-8, os.SEEK_END)
        return file.read()


def open_source(words: WordsLike, what: str = "the word list") -> WordSource:
    """A string or a path names a file, and "-" is standard input. Anything else is the words."""
    if not isinstance(words, str | os.PathLike):
        return WordSource("given", "given words", what, _lines(words, what))
    if words == "-":
        where = f"{what} on standard input"
        if sys.stdin is None:
            raise WordListError(f"{where} cannot be read, since it is closed. Name a file.")
        data = read_stream(sys.stdin.buffer, where, limits.LIST_BYTES)
        return WordSource("file", "standard input", where, data)
    data = read_file(words, what, WordListError, limits.LIST_BYTES)
    name = printable(os.path.basename(words))
    path, affixes = os.path.abspath(os.path.expanduser(words)), None
    if beside := affix_path(words):
        affixes = read_file(beside, "the affix file", WordListError, AFFIX_BYTES)
    return WordSource("file", name, named(what, words), data, affixes, path=path)


def affix_path(path: FilePath) -> str | None:
    """The .aff beside a Hunspell .dic."""
    stem, extension = os.path.splitext(os.path.expanduser(path).removesuffix(".gz"))
    if extension.lower() != ".dic":
        return None
    return next(filter(os.path.exists, (stem + ".aff", stem + ".AFF")), None)


def _lines(words: Iterable[str], what: str) -> bytes:
    if not isinstance(words, Iterable):
        raise WordListError(f"{what} must be a file's name or some words, not {quoted(words)}.")
    refuse_table(words)
    lines = []
    for word in words:
        if not isinstance(word, str):
            raise WordListError(f"{what} holds {quoted(repr(word))}. Each word must be a string.")
        lines.append(word.strip().replace("\n", " "))
        if len(lines) > limits.LIST_WORDS:
            raise too_many_words(what)
    return "\n".join(lines).encode("utf-8", "replace")


def too_many_words(where: str) -> LimitError:
    return LimitError(
        f"{where} is past the limit of {limits.LIST_WORDS:,} words. Use a smaller one."
    )
