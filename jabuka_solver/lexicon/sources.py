"""Where words come from. A source is read once, so its cache key and its words always agree."""

import os
import sys
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from .. import limits
from ..errors import LimitError, OptionError, WordListError, printable, quoted
from ..support.files import FilePath, named, opened, read_file, read_stream

WordsLike: TypeAlias = FilePath | Iterable[str]

AFFIX_BYTES = 16 * 2**20


class WordSource(NamedTuple):
    origin: str  # "bundled", "file", or "given" for words passed in Python
    name: str  # for output, with no folder
    where: str  # for messages
    data: bytes
    affixes: bytes | None = None  # the .aff beside a Hunspell .dic
    role: str = "words"  # or "allow" or "deny"

    @property
    def bans(self) -> bool:
        return self.role == "deny"

    @property
    def typed_on_purpose(self) -> bool:
        return self.role != "words"

    @property
    def content(self) -> tuple[str | bytes, ...]:
        """All that decides which words the source gives."""
        kind = "dic" if self.name.lower().endswith(".dic") else ""
        # The warnings that are cached with the words name the list.
        key = self.origin, self.data, kind, "" if self.origin == "bundled" else self.where
        return key if self.affixes is None else (*key, "aff", self.affixes)


class WordLists(NamedTuple):
    """A word list, with its additions and bans."""

    words: WordSource
    changes: tuple[WordSource, ...]  # the allow list and then the deny list, where they are given

    @property
    def sources(self) -> tuple[WordSource, ...]:
        return (self.words, *self.changes)

    def name(self, vocab: str) -> str:
        """How output names one vocabulary of them, such as "english (full) - bans.txt"."""
        name = f"english ({vocab})" if self.words.origin == "bundled" else self.words.name
        for change in self.changes:
            name += f" {'-' if change.bans else '+'} {change.name}"
        return name


def open_lists(
    words: WordsLike | None, allow: WordsLike | None, deny: WordsLike | None
) -> WordLists:
    if sum(isinstance(given, str) and given == "-" for given in (words, allow, deny)) > 1:
        raise OptionError("only one list can come from standard input. Name a file for the rest.")
    main = bundled_source() if words is None else open_source(words)
    changes = [
        open_source(given, f"the {role} list")._replace(role=role)
        for role, given in (("allow", allow), ("deny", deny))
        if given is not None
    ]
    return WordLists(main, tuple(changes))


def bundled_source() -> WordSource:
    data = read_file(_bundled_path(), "the bundled list", WordListError, limits.LIST_BYTES)
    return WordSource("bundled", "english", "the bundled list", data)


def bundled_checksum() -> bytes:
    """The end of its gzip file, which is the checksum and the size of its lines."""
    with opened(_bundled_path(), "the bundled list", WordListError) as file:
        file.seek(-8, os.SEEK_END)
        return file.read()


def _bundled_path() -> str:
    package = os.path.dirname(os.path.dirname(__file__))
    # An installed package holds the list, and a checkout has it beside the package.
    paths = [
        os.path.join(root, "wordlists", "english.tsv.gz")
        for root in (package, os.path.dirname(package))
    ]
    return next(filter(os.path.exists, paths), paths[0])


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
    return WordSource("file", name, named(what, words), data, _affixes(words))


def _affixes(path: FilePath) -> bytes | None:
    stem, extension = os.path.splitext(os.path.expanduser(path).removesuffix(".gz"))
    if extension.lower() == ".dic":
        for beside in (stem + ".aff", stem + ".AFF"):
            if os.path.exists(beside):
                return read_file(beside, "the affix file", WordListError, AFFIX_BYTES)
    return None


def _lines(words: Iterable[str], what: str) -> bytes:
    if not isinstance(words, Iterable):
        raise WordListError(f"{what} must be a file's name or some words, not {quoted(words)}.")
    lines = []
    for word in words:
        if not isinstance(word, str):
            raise WordListError(f"{what} holds {quoted(repr(word))}. Each word must be a string.")
        lines.append(word.strip().replace("\n", " "))
        if len(lines) > limits.LIST_WORDS:
            raise LimitError(f"{what} is past the limit of {limits.LIST_WORDS:,} words.")
    return "\n".join(lines).encode("utf-8", "replace")
