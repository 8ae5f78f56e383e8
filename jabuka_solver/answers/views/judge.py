"""A ruling on a call, for the Judge view and for a word that is called at the table."""

from ...errors import OptionError
from ...game.calls import Ruling, every_play, nearest_miss, rulings, spent
from ...game.overruling import judge_of_beans, nearest_shifts
from ...game.shapes import Keys
from ...hints.engine import Engine
from ...rules.beans import BeanSet
from ...rules.judge import Call, read_call
from ...rules.notation import LaidWord
from ...rules.position import Position
from ..listing import Json
from ..tiles import tiled_word
from .asked import ON_A_TABLE, read_table
from .cards import overruling_card, play_card
from .wording import plain_reason

JUDGE = Keys(
    ON_A_TABLE | {"word": str},
    {"side": int, "make": bool, "from": str, "owner": int},
    '{"word": "cats", ...}',
)
DEFINE = Keys({"word": str}, {}, '{"word": "po[nd]"}')

_MOST_PLAYS = 24
_MOST_OVERRULINGS = 4
_MOST_WAYS = 8


def read_word(engine: Engine, typed: str) -> Call:
    """A phone's keyboard may add a full stop."""
    word = typed.strip().rstrip(".")
    if len(word.split()) != 1:
        raise OptionError("type one word, with no spaces in it.")
    return read_call(word, engine.bean_set)


def judge(engine: Engine, asked: Json) -> Json:
    """Without a `side`, it says only whether the word counts."""
    engine, position = read_table(engine, asked)
    call = read_word(engine, asked["word"])
    if "side" not in asked:
        verdict = engine.judge.judge(call)
        reason = verdict.reason and plain_reason(verdict.reason)
        answer = {"word": call.word, "legal": verdict.legal, "reason": reason}
        return answer | {"plays": [], "overrulings": [], "definition": engine.define(call.word)}
    side, owner = asked["side"], asked.get("owner")
    position.require_side(side)
    if "from" in asked:
        call = call._replace(source=LaidWord.parse(asked["from"], engine.bean_set))
    elif asked.get("make"):
        call = call._replace(action="make")
    plays = every_play(position, side, call, engine.judge, engine.bean_set, owner)
    answer = choices(engine, position, side, call, plays, owner)
    return answer | {"definition": engine.define(call.word)}


def choices(
    engine: Engine,
    position: Position,
    side: int,
    call: Call,
    plays: list[Ruling],
    owner: int | None = None,
) -> Json:
    """The legal plays that a call could be, or why there is none, and what a table could allow."""
    bean_set, reason = engine.bean_set, None
    if not plays:
        refused = rulings(position, side, call, engine.judge, owner)
        reason = nearest_miss(refused).reason if refused else "That word is not on the table."
    # Where every play spends a blank, the truth may be a bean that nobody entered.
    in_doubt = all(spent(play.verdict) for play in plays)
    if in_doubt:
        overrulings = _overrulings(engine, position, side, call, owner, plays)
    else:
        barred = barred_plays(engine, position, side, call, plays, owner)
        overrulings = [_allowed(bean_set, position, side, play) for play in barred]
        if barred:
            (verdict, of), *_ = barred
            on_that_word = call._replace(source=verdict.source)
            reason = nearest_miss(rulings(position, side, on_that_word, engine.judge, of)).reason
    return {
        "word": call.word,
        "side": side,
        "legal": bool(plays),
        "needs_blank": bool(plays) and in_doubt,
        "reason": reason and plain_reason(reason),
        "plays": [play_card(bean_set, position, side, *play) for play in plays[:_MOST_PLAYS]],
        "overrulings": overrulings,
    }


def barred_plays(
    engine: Engine,
    position: Position,
    side: int,
    call: Call,
    legal: list[Ruling],
    owner: int | None = None,
) -> list[Ruling]:
    """The plays without a blank whose beans are right, but which a rule forbids on that word."""
    allowed = {(play.verdict.source, play.owner) for play in legal}
    return [
        play
        for play in _by_beans_alone(position, side, call, engine.bean_set, owner)
        if (play.verdict.source, play.owner) not in allowed and not spent(play.verdict)
    ]


def _by_beans_alone(
    position: Position, side: int, call: Call, bean_set: BeanSet, owner: int | None
) -> list[Ruling]:
    no_past = position._replace(words=tuple(word._replace(past=()) for word in position.words))
    return every_play(no_past, side, call, judge_of_beans(bean_set), bean_set, owner)


def _allowed(bean_set: BeanSet, position: Position, side: int, play: Ruling) -> Json:
    card = play_card(bean_set, position, side, *play)
    card["moves"][0]["overruled"] = True
    return card


def _overrulings(
    engine: Engine,
    position: Position,
    side: int,
    call: Call,
    owner: int | None,
    legal: list[Ruling],
) -> list[Json]:
    """First the plays whose beans are right, and then those with the fewest amiss."""
    bean_set = engine.bean_set
    if len(call.word) < 3:  # No laid word can be shorter.
        return []
    by_beans = [] if legal else _by_beans_alone(position, side, call, bean_set, owner)
    cards = [_allowed(bean_set, position, side, play) for play in by_beans]
    for shift in nearest_shifts(position, call, bean_set, owner)[:_MOST_OVERRULINGS]:
        card = overruling_card(bean_set, position, side, shift)
        if all(card["moves"] != other["moves"] for other in cards):
            cards.append(card)
    return cards[:_MOST_PLAYS]


def define(engine: Engine, asked: Json) -> Json:
    """A laid word's meaning, and the other ways in which it may really lie on the table."""
    bean_set = engine.bean_set
    laid = LaidWord.parse(asked["word"], bean_set)
    ways = [LaidWord(way) for way in bean_set.ways(laid.word)][:_MOST_WAYS]
    unlisted = engine.why_unlisted(laid.word)
    return {
        "definition": engine.define(laid.word),
        "unlisted": unlisted and plain_reason(unlisted),
        "ways": [tiled_word(way, bean_set) for way in ways],
        # For each bean, the word as it lies if that one is a blank after all, or is none.
        "blank_swapped": [
            str(LaidWord(laid.faces, {*laid.blanks} ^ {place})) if len(face) == 1 else None
            for place, face in enumerate(laid.faces)
        ],
    }
