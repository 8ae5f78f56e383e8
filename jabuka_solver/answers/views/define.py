"""What the sheet about one laid word shows."""

from ...game.shapes import Keys
from ...hints.engine import Engine
from ...rules.notation import LaidWord
from ..listing import Json
from ..tiles import tiled_word
from .wording import in_plain_words

DEFINE = Keys({"word": str}, {}, '{"word": "po[nd]"}')

_MOST_WAYS = 8


def define(engine: Engine, asked: Json) -> Json:
    """A laid word's meaning, and the other ways in which it may really lie on the table."""
    bean_set = engine.bean_set
    laid = LaidWord.parse(asked["word"], bean_set)
    ways = [LaidWord(way) for way in bean_set.ways(laid.word)][:_MOST_WAYS]
    unlisted = engine.why_unlisted(laid.word)
    return {
        "definition": engine.define(laid.word),
        "unlisted": unlisted and in_plain_words([unlisted]),
        "ways": [tiled_word(way, bean_set) for way in ways],
        # For each bean, the word as it lies if that one is a blank after all, or is none.
        "blank_swapped": [
            str(LaidWord(laid.faces, {*laid.blanks} ^ {place})) if len(face) == 1 else None
            for place, face in enumerate(laid.faces)
        ],
    }
