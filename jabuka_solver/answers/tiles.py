"""Words and plays bean by bean, so that the page can draw them without knowing a rule.

A tile is one bean to draw.
"""

from collections.abc import Iterable

from ..rules.beans import BLANK, BeanSet
from ..rules.notation import LaidWord
from ..rules.play import Play
from ..rules.twists import added_and_twists_by_place
from .listing import Json


def in_order(faces: Iterable[str]) -> list[str]:
    """As on the keypad: single beans from a to z, and then the doubles."""
    return sorted(faces, key=lambda face: (len(face), face))


def tile(face: str, bean_set: BeanSet) -> Json:
    faces = bean_set.faces_of(face)
    colour = "yellow" if len(faces) > 1 else "white"
    return {"face": face, "type": "blank" if face == BLANK else colour, "faces": faces}


def word_tiles(laid: LaidWord, bean_set: BeanSet) -> list[Json]:
    tiles = [tile(face, bean_set) for face in laid.faces]
    for place in laid.blanks:
        tiles[place] = tile(BLANK, bean_set) | {"face": laid.faces[place]}
    return tiles


def tiled_word(laid: LaidWord, bean_set: BeanSet) -> Json:
    return {"laid": str(laid), "word": laid.word, "tiles": word_tiles(laid, bean_set)}


def play_tiles(play: Play, bean_set: BeanSet) -> list[Json]:
    """The new word's beans, marked where they are added and with the face they turn from."""
    laid, source = play.laid, play.source
    added, twists = added_and_twists_by_place(laid, source, play.pool, bean_set)
    turns_from = {place: twist[0] for place, twist in enumerate(twists) if twist}
    return [
        each | {"added": bool(source and added[place]), "from": turns_from.get(place)}
        for place, each in enumerate(word_tiles(laid, bean_set))
    ]
