"""From bytes to lines of text, a block at a time."""

import re
from collections.abc import Iterator
from functools import cached_property

from ... import limits
from ...errors import LimitError, WordListError
from ...support.encodings import guess_encoding, stream_decoder
from ...support.files import too_large
from .archives import Unpacked

LINE_CHARACTERS = 32 * 2**20
_LINES = 3 * limits.LIST_WORDS  # Leaves room for empty rows and comments.
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_STRAY = re.compile("[\udc80-\udcff]")
_STRAY_RUN = re.compile("[\udcc0-\udcff]{4}")
# Bytes that are not UTF-8. Mac and DOS put accented vowels where Windows has a few rare
# consonants, so those stay unknown: their words are skipped and not misspelt.
_WINDOWS = {
    0xDC00 + byte: "\ufffd"
    if byte in b"\x83\x8a\x8e\x9a\x9e\x9f"
    else bytes([byte]).decode("cp1252", "replace")
    for byte in range(128, 256)
}


class Text:
    """Text that can be gone through more than once without being held."""

    def __init__(self, file: Unpacked, encoding: str | None = None) -> None:
        self.file, self.where = file, file.where
        self.codec = encoding or guess_encoding(file.head()).removesuffix("-sig")
        self.encoding = self.codec.upper()
        self.start = next(self.pieces())[:65536]

    def pieces(self) -> Iterator[str]:
        errors = "surrogateescape" if self.codec == "utf-8" else "strict"
        decoder = stream_decoder(self.codec, errors)
        try:
            for chunk in self.file.chunks():
                yield self._checked(decoder.decode(chunk))
            yield self._checked(decoder.decode(b"", final=True))
        except UnicodeError:
            raise self._not_text() from None

    @cached_property
    def line_breaks(self) -> int:
        return sum(piece.count("\n") for piece in self.pieces())

    def lines(self) -> Iterator[str]:
        if self.line_breaks > _LINES:
            raise LimitError(
                f"{self.where} is past the limit of {_LINES:,} lines. Use a smaller one."
            )
        held: list[str] = []
        size = 0
        for piece in self.pieces():
            whole, newline, rest = piece.rpartition("\n")
            if newline:
                yield from "".join([*held, whole]).split("\n")
                held, size = [], 0
            held.append(rest)
            size += len(rest)
            if size > LINE_CHARACTERS:
                raise too_large(f"a line of {self.where}", LINE_CHARACTERS)
        if last := "".join(held):
            yield last

    def _checked(self, text: str) -> str:
        if "\0" in text or len(_CONTROL.findall(text, 0, 4096)) > 2 + min(len(text), 4096) // 50:
            raise self._not_text()
        if not text.isascii():
            if _STRAY.search(text):
                # Read as Windows-1252, Cyrillic or Greek would fold into nonsense words.
                if len(_STRAY_RUN.findall(text)) * 200 > len(text):
                    raise self._not_text()
                self.encoding = "Windows-1252"
                text = text.translate(_WINDOWS)
            text = text.replace("\ufeff", "")
            if "\n" not in text:  # Elsewhere these stand within a cell, and count as spaces.
                text = text.replace("\u2028", "\n").replace("\x85", "\n")
        return text.replace("\x1a", "")  # The end-of-file mark of DOS.

    def _not_text(self) -> WordListError:
        return WordListError(
            f"{self.where} is a binary file, or text that is damaged or in an unknown encoding. "
            "Save the words as UTF-8 text."
        )
