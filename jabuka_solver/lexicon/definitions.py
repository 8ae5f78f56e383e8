"""Short definitions that are fit for a child. wordlists/README.md describes their file."""

import zlib

from ..support.folders import bundled_path

_FILE = "definitions.tsv.gz"
# The file has a gzip member for each two first letters. They are the name that ends its header.
_MEMBER_HEADER = b"\x1f\x8b\x08\x08\x00\x00\x00\x00\x02\xff%b\x00"
_GZIP = zlib.MAX_WBITS + 16


def define(word: str) -> str | None:
    """Such as "pond (noun): a small lake", or None if the word has no definition."""
    if not (word.isascii() and word.isalpha()):
        return None
    lines = b"\n" + _lines_starting(word[:2])
    _, found, rest = lines.partition(f"\n{word}\t".encode())
    return rest[: rest.index(b"\n")].decode() if found else None


def _lines_starting(letters: str) -> bytes:
    try:
        with open(bundled_path(_FILE), "rb") as file:
            packed = file.read()
        return zlib.decompress(packed[packed.index(_MEMBER_HEADER % letters.encode()) :], _GZIP)
    except (OSError, ValueError, zlib.error):
        return b""  # A definition is an extra, so a damaged file must not stop a ruling.
