"""A file that the player chose. On a phone it may as well be a photo, or anything else."""

import re

from ...errors import RecordError
from ...game.shapes import KINDS
from ...support.encodings import decode

_HEAD_BYTES = 1000  # A photo is told by its start, and all of it would take seconds to decode.
_KIND = re.compile(r'"kind"\s*:\s*"(\w+)"')
_NO_GAME = "that file is not a saved game. Choose one that “Save this game” made."
_NO_PROGRESS = "that file is not saved progress. Choose one that “Save progress” made."


def game_text(in_hex: str) -> str:
    text, kind = _read(in_hex, _NO_GAME)
    if kind == "progress":
        raise RecordError("that file holds progress in puzzles, not a game. Use “Open progress”.")
    return text


def progress_text(in_hex: str) -> str:
    text, kind = _read(in_hex, _NO_PROGRESS)
    if kind in KINDS:
        raise RecordError("that file holds a game, not progress in puzzles. Use “Open a game”.")
    return text


def file_bytes(in_hex: str) -> bytes:
    """A file comes as its bytes, since its encoding is not known."""
    try:
        return bytes.fromhex(in_hex)
    except ValueError:
        raise RecordError("that file did not arrive whole. Open it again.") from None


def _read(in_hex: str, if_foreign: str) -> tuple[str, str]:
    """The text and the kind of one of our files, even a damaged or a newer one."""
    content = file_bytes(in_hex)
    text = decode(content) if decode(content[:_HEAD_BYTES]).lstrip()[:1] in "{" else ""
    kinds: list[str] = _KIND.findall(text)
    if not kinds:
        raise RecordError(if_foreign)
    # A card has a kind too, and an editor may have sorted the keys.
    return text, next((kind for kind in kinds if kind in (*KINDS, "progress")), kinds[0])
