"""From users' bytes to text, and from their text to plain letters."""

import codecs
import functools
import io

# What text that is not UTF-8 is taken to be.
LEGACY_ENCODING = "cp1252"

# Letters that Unicode does not split into a base and an accent.
_LIGATURES = str.maketrans(
    {"æ": "ae", "œ": "oe", "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i"}
)


def guess_encoding(head: bytes) -> str:
    """The Unicode encoding that a file's first bytes point to."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = head[::2], head[1::2]
    if _is_utf_16(high=odd, low=even):
        return "utf-16-le"
    if _is_utf_16(high=even, low=odd):
        return "utf-16-be"
    return "utf-8"


def _is_utf_16(high: bytes, low: bytes) -> bool:
    """Latin letters have a high byte of zero."""
    return high.count(0) > 0.7 * len(high) and 0 not in low


def stream_decoder(encoding: str, errors: str) -> io.IncrementalNewlineDecoder:
    """A decoder for one chunk after another, which makes every line ending a newline."""
    return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)


def decode(data: bytes) -> str:
    """The text of a small file, however an editor saved it."""
    encoding = guess_encoding(data[:4096])
    errors = "strict" if encoding == "utf-8" else "replace"
    try:
        text = stream_decoder(encoding, errors).decode(data, final=True)
    except UnicodeDecodeError:
        text = stream_decoder(LEGACY_ENCODING, "replace").decode(data, final=True)
    return text.removeprefix("\ufeff")


def fold(text: str) -> str:
    """Lower case, without accents or invisible marks: "Café" gives "cafe"."""
    return text.lower() if text.isascii() else "".join(map(_fold_sign, text))


@functools.lru_cache(4096)
def _fold_sign(sign: str) -> str:
    import unicodedata

    parts = unicodedata.normalize("NFKD", sign).lower().translate(_LIGATURES)
    return "".join(c for c in parts if unicodedata.category(c) not in ("Mn", "Cf"))
