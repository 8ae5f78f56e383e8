"""Words and plays bean by bean, so that the page can draw them without knowing a rule."""

from typing import Any

from ..hints.choice import choose
from ..hints.engine import Table
from ..hints.filters import Filters, View
from ..hints.results import Plays
from ..hints.risk import Thief
from ..rules.beans import BLANK, BeanSet
from ..rules.notation import LaidWord, Pool
from ..rules.play import Play
from ..rules.twists import handling_by_place

Json = dict[str, Any]

_WAYS_OFFERED = 8


def bean(face: str, bean_set: BeanSet) -> Json:
    faces = bean_set.faces_of(face)
    colour = "blank" if face == BLANK else "yellow" if len(faces) > 1 else "white"
    return {"face": face, "type": colour, "faces": faces}


def word(laid: LaidWord, bean_set: BeanSet) -> Json:
    tiles = [bean(face, bean_set) for face in laid.faces]
    for place in laid.blanks:
        tiles[place] = bean(BLANK, bean_set) | {"face": laid.faces[place]}
    return {"laid": str(laid), "word": laid.word, "tiles": tiles}


def played(laid: LaidWord, source: LaidWord | None, pool: Pool, bean_set: BeanSet) -> list[Json]:
    """The new word's beans, marked where they are added and with the face they turn from."""
    added, twists = handling_by_place(laid, source, pool, bean_set)
    return [
        tile | {"added": bool(source) and i in added, "from": twists[i][0] if i in twists else None}
        for i, tile in enumerate(word(laid, bean_set)["tiles"])
    ]


def position(view: View, table: Table) -> Json:
    bean_set, vocabulary = table.bean_set, table.vocabulary("full")

    def with_ways(laid: LaidWord) -> Json:
        ways = [] if laid.blanks else list(bean_set.ways(laid.word))[:_WAYS_OFFERED]
        listed = vocabulary.find(laid.word) is not None
        return word(laid, bean_set) | {
            "listed": listed,
            "ways": [word(LaidWord(way), bean_set) for way in ways],
        }

    return {
        "pool": [bean(face, bean_set) for face in (*view.pool.faces, *BLANK * view.pool.blanks)],
        "theirs": list(map(with_ways, view.theirs)),
        "mine": list(map(with_ways, view.mine)),
    }


def hints(table: Table, vocab: str, as_laid: View, their_blanks: int) -> Json:
    """The same choice as the terminal's, with each play's risk and the position after it."""
    # Two words may be laid alike. They are solved once, but both stay on the table.
    view = as_laid._replace(
        theirs=[*dict.fromkeys(as_laid.theirs)], mine=[*dict.fromkeys(as_laid.mine)]
    )
    plays = Plays(view.find(table, table.search(vocab), Filters()), table.lexicon)
    choice, thief = (
        choose(table, view, Filters(), makes=6),
        Thief(table, vocab, their_blanks, view.past),
    )

    def drawn(play: Play) -> Json:
        pool = Pool(play._pool_left(), view.pool.blanks - play.blanks)
        theirs, mine = list(map(str, as_laid.theirs)), list(map(str, as_laid.mine))
        if play.source:
            (theirs if play.action == "take" else mine).remove(str(play.source))
        return thief.risk(play).to_dict() | {
            "tiles": played(play.laid, play.source, view.pool, table.bean_set),
            "after": {"beans": str(pool), "theirs": theirs, "mine": [*mine, str(play.laid)]},
        }

    easy = choice.easy + sorted(choice.makes, key=lambda play: -play.swing)
    return {
        "total": len(plays),
        "position": position(as_laid, table),
        "easy": list(map(drawn, easy)),
        "biggest": [drawn(play) for play in plays[:4] if play not in easy],
    }
