"""The advice for one side, and a search among all its plays."""

from collections.abc import Iterable
from itertools import islice

from ...advice.advisor import Question, advise
from ...advice.choosing import lead
from ...advice.gentle import advise_gently
from ...advice.risk import winners_first
from ...advice.spotting import next_flip_is_final
from ...advice.tips import USUAL_PLAY_OUTS, Advice, Tip, beats_waiting, percent, tips_that_matter
from ...errors import LimitError
from ...game.calls import call_for, every_play
from ...game.records import event_from_data
from ...game.shapes import REAL_EVENT, Keys
from ...hints.engine import Engine
from ...hints.filters import read_filters
from ...hints.reach import USUAL_REACH, read_reaches
from ...index.bits import bits_at
from ...rules.play import ACTIONS, Play
from ...rules.position import Position
from ..listing import Json
from .cards import play_card
from .reading import ITS_BEANS, ON_A_TABLE, read_table
from .wording import clues, in_plain_words

_KEEP = Keys({"move": REAL_EVENT, "times": int}, {}, '{"move": {...}, "times": 0}')
TIPS = Keys(
    ON_A_TABLE | {"side": int},
    {
        "reach": str,
        "their_reach": str,
        "action": str,
        "think": bool,
        "limit": int,
        "gentle": bool,
        "keep": _KEEP,
        "practice": bool,
        **ITS_BEANS,
    },
    '{"side": 0, ...}',
)
PLAYS = Keys(
    ON_A_TABLE | {"side": int},
    {"search": str, "action": str, "limit": int, **ITS_BEANS},
    '{"side": 0, ...}',
)

MOST_CARDS = 200
_FEW_TIPS = 5


def tips(engine: Engine, asked: Json) -> Json:
    """Without a `limit`, the few tips that matter.

    Each gentle tip has a `keep`. If that is handed back, its play is `kept` first while it is open.
    In `practice`, the heading names the button by which to wait.
    """
    engine, position = read_table(engine, asked)
    side, limit = _side(position, asked), _limit(asked)
    own, other = read_reaches(asked.get("reach", USUAL_REACH), asked.get("their_reach"))
    own = own.narrowed(filters=read_filters(asked.get("action")))
    if asked.get("gentle"):
        advice = advise_gently(engine, position, side, own, other)
        shown = advice.tips
    else:
        think = USUAL_PLAY_OUTS if asked.get("think") else None
        question = Question(own, other, think, limit=limit or 10, with_take=not limit)
        advice = advise(engine, position, side, question)
        shown = advice.tips if limit else tips_that_matter(advice, _FEW_TIPS)

    def card(tip: Tip) -> Json:
        why = in_plain_words(tip.why)
        if tip.win_chance is not None and position.face_down:
            why = f"Wins {percent(tip.win_chance)} of games. {why}"
        sure = not tip.threat if position.face_down else tip.win_chance == 1
        tone = "poor" if not beats_waiting(tip, advice) else "good" if sure else "open"
        drawn = play_card(engine.bean_set, position, side, tip.play, tip.owner)
        return drawn | {"why": why, "tone": tone, "clues": clues(tip.play)}

    cards, kept = list(map(card, shown)), None
    heading = _heading(advice, position, side, asked.get("practice", False))
    if asked.get("gentle"):
        kept = _still_open(engine, position, side, asked["keep"]) if "keep" in asked else None
        moves = kept and kept["moves"]
        if alike := [place for place, each in enumerate(cards) if each["moves"] == moves]:
            cards = cards[alike[0] :] + cards[: alike[0]]
        elif kept and position.face_down:
            cards, heading = [kept, *cards], None  # A clue gives one order.
        else:
            kept = None  # After the final flip, a play that was good before may lose the game.
        for each in cards:
            each["keep"] = {"move": each["moves"][0], "times": _times_laid(position, each["word"])}
    return {
        "heading": heading,
        "plays": cards,
        "kept": bool(kept),
        "more": len(shown) == limit,
    }


def _still_open(engine: Engine, position: Position, side: int, keep: Json) -> Json | None:
    """The card of an earlier clue's play, in other beans if need be, but with no more blanks."""
    event = event_from_data(keep["move"], engine.bean_set)
    laid = event.laid
    if event.action not in ACTIONS or event.side != side or laid is None:
        return None
    if _times_laid(position, laid.word) != keep["times"]:
        return None  # It has been played, though the pool may hold it again.
    call = call_for(event)._replace(spelled=None)
    ways = every_play(position, side, call, engine.judge, engine.bean_set, event.owner)
    fit = [way for way in ways if len(way.play.laid.blanks) <= len(laid.blanks)]
    if not fit:
        return None
    play, owner = min(fit, key=lambda way: way.play.laid != laid)
    return play_card(engine.bean_set, position, side, play, owner) | {"clues": clues(play)}


def _times_laid(position: Position, word: str) -> int:
    return sum(word in (each.laid.word, *each.past) for each in position.words)


def _heading(advice: Advice, position: Position, side: int, practice: bool) -> str | None:
    """What to do, where that is not simply to call the first tip, and the chance of waiting."""
    chance = advice.wait_win_chance
    if not position.face_down:
        if not advice.wait:
            return None
        to_end = 'Tap "No play left" to end the game.'  # A robot would wait for ever.
        if chance == 1 or lead(position.scores, side) > 0:
            return f"You are ahead. {to_end}" if practice else "You win if nobody plays. Wait!"
        if advice.tips and not chance:
            return "No easy play wins the game, but you can finish with a word."
        return f"No easy play wins. {to_end}" if practice else "No easy play wins the game."
    flip = "the final flip" if next_flip_is_final(position) else "a flip"
    if not advice.wait:
        return None if chance is None else f"Asking for {flip} now wins {percent(chance)} of games."
    order = f'Tap "Flip" to ask for {flip}' if practice else f"Ask for {flip}"
    text = f"{'It is better to wait' if advice.tips else 'No easy play helps'}. {order}"
    return f"{text}." if chance is None else f"{text}, which wins {percent(chance)} of games."


def plays(engine: Engine, asked: Json) -> Json:
    """The biggest first, of the plays on the word `search`, or whose new word holds its letters."""
    engine, position = read_table(engine, asked)
    side, limit = _side(position, asked), _limit(asked) or _FEW_TIPS
    filters, pool = read_filters(asked.get("action")), position.pool_for(side)
    letters = "".join(engine.bean_set.letters_of(asked.get("search", "")).split())
    every_word = with_letters = engine.volunteering(engine.hint_vocab)
    if letters:
        # A search by name should find a rare word too.
        holding = bits_at(
            [i for i, word in enumerate(engine.lexicon.every_word) if letters in word]
        )
        counted = engine.vocabulary(engine.judge_vocab).volunteered
        with_letters = engine.searches.over(holding & counted)
    found = [
        engine.find(
            every_word if target.laid and target.laid.word == letters else with_letters,
            target,
            pool,
        )
        for target in position.targets(side)
        if target.action in filters.actions
    ]
    ranked = engine.ranked(found)
    best: Iterable[Play] = ranked if position.face_down else winners_first(ranked, position, side)

    def card(play: Play) -> Json:
        drawn = play_card(engine.bean_set, position, side, play)
        if position.face_down:
            return drawn
        if position.wins(side, play):
            return drawn | {"why": "It wins the game.", "tone": "good"}
        return drawn | {"why": "It ends the game, and does not win it.", "tone": "poor"}

    total = len(ranked)
    return {"total": total, "plays": list(map(card, islice(best, limit))), "more": total > limit}


def _side(position: Position, asked: Json) -> int:
    position.require_side(side := asked["side"])
    return int(side)


def _limit(asked: Json) -> int | None:
    if (limit := asked.get("limit")) is not None and limit > MOST_CARDS:
        raise LimitError(f"that is past the limit of {MOST_CARDS} plays. Search for some letters.")
    return limit
