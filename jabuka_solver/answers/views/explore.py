"""How safe a laid word is, and what can take it."""

from ...analysis.stealable import Stealable, StealableRow
from ...game.shapes import RULES, Keys
from ...hints.engine import Engine
from ...rules.laying import BeansAtHand
from ...rules.notation import LaidWord, Pool
from ...rules.play import Play
from ..listing import Json
from ..tiles import tiled_word
from .cards import shown_play
from .judge import read_word
from .reading import with_rules
from .wording import in_plain_words

EXPLORE = Keys({"word": str}, {"rules": RULES}, '{"word": "po[nd]"}')

_MOST_WAYS = 16
_MOST_TAKES = 30


def explore(engine: Engine, asked: Json) -> Json:
    engine = with_rules(engine, asked.get("rules"))
    bean_set, call = engine.bean_set, read_word(engine, asked["word"])
    laid = LaidWord.parse(str(call.spelled or call.word), bean_set)
    stealable = Stealable(engine, engine.judge_vocab, add=None)
    ways = [LaidWord(way) for way in bean_set.ways(laid.word)][:_MOST_WAYS]
    rows = {way: stealable.row(way) for way in dict.fromkeys([*ways, laid])}
    safest = min(map(_danger, rows.values()))
    differ = any(_danger(row) > safest for row in rows.values())
    unlisted = engine.why_unlisted(laid.word)
    takes = _nearest_takes(stealable, laid, rows[laid])
    return tiled_word(laid, bean_set) | {
        "definition": engine.define(laid.word),
        "unlisted": unlisted and in_plain_words([unlisted]),
        "ways": [
            tiled_word(way, bean_set)
            | {
                "close_takes": row.close_takes,
                "takes": row.takes,
                "safest": differ and _danger(row) == safest,
            }
            for way, row in rows.items()
        ],
        "takes": [_card(engine, laid, new) for new in takes[:_MOST_TAKES]],
        "total": rows[laid].takes,
    }


def _danger(row: StealableRow) -> tuple[int, int]:
    return row.close_takes, row.takes


def _nearest_takes(stealable: Stealable, laid: LaidWord, row: StealableRow) -> list[LaidWord]:
    """The takes that add the fewest beans, with more beans until there are enough to show."""
    engine, takes = stealable.engine, list[LaidWord]()
    if row.fewest_added is None:
        return takes
    for add in range(row.fewest_added, engine.lexicon.longest - len(laid) + 1):
        every = stealable.takers(laid, add)
        takes = [new for new in every if engine.volunteers(new.word)]
        if len(takes) >= _MOST_TAKES or len(every) >= row.takes:
            break
    return takes


def _card(engine: Engine, old: LaidWord, new: LaidWord) -> Json:
    """The pool is taken to show just the beans that the new word needs."""
    pool = Pool(new.faces)
    at_hand = BeansAtHand("take", old, pool, engine.bean_set, engine.rules)
    play = Play(at_hand, new.word, len(new), blanks=0, vocab=engine.judge_vocab)
    return shown_play(engine.bean_set, play)
