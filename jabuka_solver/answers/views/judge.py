"""A ruling on a call, for the Judge view and for a word that is called at the table."""

from functools import cached_property

from ... import limits
from ...errors import OptionError
from ...game.calls import (
    NearMiss,
    TablePlay,
    call_for,
    every_play,
    likely_plays,
    near_misses,
    refusal_of,
)
from ...game.log import Event
from ...game.overruling import judge_of_beans
from ...game.real_game import RealGame
from ...game.records import replay_real_game
from ...game.shapes import Keys
from ...hints.engine import Engine
from ...rules.judge import Call, read_call
from ...rules.notation import LaidWord
from ...rules.play import ACTIONS
from ...rules.position import Position
from ..listing import Json
from .cards import overruling_card, play_card
from .reading import ON_A_TABLE, read_game, read_table
from .wording import in_plain_words, what_happened

JUDGE = Keys(
    ON_A_TABLE | {"word": str},
    {"game": dict, "side": int, "make": bool, "from": str, "owner": int, "anew": bool},
    '{"word": "cats", ...}',
)

_TO_BEGIN = "The table is empty. To judge the play, first enter the beans and words on the Table."
_TO_GO_BACK = (
    "The game is over, so no new word can be played. "
    "To judge one from before the end, first tap Undo on the Table."
)
_MOST_PLAYS = 24
_MOST_OVERRULINGS = 4


def read_word(engine: Engine, typed: str) -> Call:
    """A phone's keyboard may add a full stop."""
    word = typed.strip().rstrip(".")
    if len(word.split()) != 1:
        raise OptionError("type one word, with no spaces in it.")
    return read_call(word, engine.bean_set)


def judge(engine: Engine, asked: Json) -> Json:
    """Without a `side`, it says only whether the word counts.

    The `game` tells how the position came about. A word that the side has played in it and still
    holds is judged as it was made, unless it is called `anew`.
    """
    game = None
    if "game" in asked:
        engine, record = read_game(engine, asked["game"])
        if record.data["kind"] != "real_game":
            raise OptionError("only a game on a real table can be judged.")
        game = replay_real_game(record.data, engine.bean_set)
    engine, position = read_table(engine, asked)
    call = read_word(engine, asked["word"])
    if "from" in asked:
        call = call._replace(source=LaidWord.parse(asked["from"], engine.bean_set))
    elif asked.get("make"):
        call = call._replace(action="make")
    answer = _ruling(engine, position, game, call, asked)
    return {"word": call.word, "definition": engine.define(call.word)} | answer


def _ruling(
    engine: Engine, position: Position, game: RealGame | None, call: Call, asked: Json
) -> Json:
    if "side" not in asked:
        return _of_the_word(engine, call)
    side, owner = asked["side"], asked.get("owner")
    position.require_side(side)
    if not (position.pool or position.words):
        return _of_the_word(engine, call) | {"first": _TO_BEGIN}
    now = None if game and game.ending else CalledWord(engine, position, side, call, owner)
    if game and not asked.get("anew") and (played := _played(game, side, call)):
        made = _as_made(engine, *played)
        return made | {"may_be_new": now is not None}
    return now.choices() if now else _of_the_word(engine, call) | {"first": _TO_GO_BACK}


def _of_the_word(engine: Engine, call: Call) -> Json:
    verdict = engine.judge.judge(Call(call.word))
    reason = in_plain_words(verdict.why) or None
    return {"side": None, "legal": verdict.legal, "reason": reason, "plays": [], "overrulings": []}


def _played(game: RealGame, side: int, call: Call) -> tuple[Position, Event] | None:
    """The play by which the side has the called word, and the table just before it."""
    held = [laid for laid in game.position.words_of(side) if laid.word == call.word]
    # The old word has left the table, so a player who looks for it may pick the new one.
    if not held or call.spelled not in (None, *held) or call.source not in (None, *held):
        return None
    caller: int | None = side
    for event, state in reversed(list(zip(game.events, game.states, strict=False))):
        laid = event.source if event.action == "give" else event.laid
        if event.side != caller or laid is None or laid.word != call.word:
            continue
        if event.action == "give":
            caller = event.owner
        elif event.action in ACTIONS and call.action in (None, event.action):
            if caller != side or laid not in held:
                event = _corrected(event, side, held[-1])
            return state.position, event
    return None


def _corrected(play: Event, side: int, laid: LaidWord) -> Event:
    """The referee never saw it with that caller and those beans, so only the table allowed it."""
    action = "make" if play.source is None else "extend" if play.owner == side else "take"
    return play._replace(side=side, action=action, laid=laid, overruled=True)


def _as_made(engine: Engine, before: Position, event: Event) -> Json:
    """A play that the referee allowed stays legal, whatever house rule was chosen later."""
    side, laid, names = event.side, event.laid, before.names
    assert side is not None and laid is not None
    old = event.source.word if event.source else None
    owner = None if event.owner is None else names[event.owner]
    call = call_for(event)
    judge = engine.judge if event.overruled else judge_of_beans(engine.bean_set)
    plays = every_play(before, side, call, judge, engine.bean_set, event.owner)
    told = what_happened(names[side], event.action, laid.word, old, owner, overruled=not plays)
    answer = {"side": side, "made": told, "plays": [], "overrulings": []}
    if not plays:
        reason = in_plain_words(refusal_of(before, side, call, judge, event.owner).why)
        return answer | {"legal": False, "reason": reason}
    [play, *_] = plays
    called = CalledWord(engine, before, side, Call(laid.word))
    blanks = play.play.blanks if called.blanks else 0
    not_on = called.not_on if called.not_on != old else None
    return answer | {
        "legal": True,
        "blanks": blanks,
        "not_on": not_on,
        "reason": called.choices()["reason"] if blanks or not_on else None,
        "plays": [play_card(engine.bean_set, before, side, *play)],
    }


class CalledWord:
    """A side's call on one table. `plays` are the legal ones that it could be."""

    def __init__(
        self, engine: Engine, position: Position, side: int, call: Call, owner: int | None = None
    ) -> None:
        self._engine, self._position, self._side = engine, position, side
        self._bean_set, self._call, self._owner = engine.bean_set, call, owner
        self.plays = every_play(position, side, call, engine.judge, engine.bean_set, owner)
        self.likely = likely_plays(self.plays)
        self.blanks = min((play.blanks for play, _ in self.plays), default=0)  # at the fewest

    def choices(self) -> Json:
        """The legal plays, and the refused one that may have been meant.

        `reason` and `overrulings` are about that one. If the call is `legal` too, it is the play
        without the `blanks`, or else the play on the word `not_on`.
        """
        misses = self._misses
        reason = in_plain_words(misses[0].verdict.why) if misses else None
        if not (misses or self.plays):
            refusal = refusal_of(
                self._position, self._side, self._call, self._engine.judge, self._owner
            )
            reason = in_plain_words(refusal.why)
        return {
            "word": self._call.word,
            "side": self._side,
            "legal": bool(self.plays),
            "blanks": self.blanks,
            "not_on": self.not_on,
            "reason": reason,
            "plays": list(map(self._card, self.plays[:_MOST_PLAYS])),
            "overrulings": self._overrulings(misses, reason),
        }

    @property
    def not_on(self) -> str | None:
        """Beside a play without blanks, a word on which only a rule bars the same call."""
        if self.blanks or not (self.plays and self._misses):
            return None
        old = self._misses[0].verdict.source
        return old.word if old else None

    @cached_property
    def _by_beans_alone(self) -> list[TablePlay]:
        words = tuple(word._replace(past=()) for word in self._position.words)
        no_past, judge = self._position._replace(words=words), judge_of_beans(self._bean_set)
        return every_play(no_past, self._side, self._call, judge, self._bean_set, self._owner)

    @cached_property
    def _misses(self) -> list[NearMiss]:
        """The refused plays that are worth a word, with the likeliest first."""
        position, call = self._position, self._call
        if self.blanks:
            if call.spelled and call.spelled.blanks:
                return []
            position = position._replace(blanks=(0,) * len(position.blanks))
        misses = near_misses(position, self._side, call, self._engine.judge, self._owner)
        if not self.plays:
            return misses
        if self.blanks:
            # Of equals, one that could really be laid comes first, and then the one on offer.
            offered = self.plays[0].play.source
            return sorted(
                misses,
                key=lambda miss: (miss.slips, not miss.at_hand, miss.verdict.source != offered),
            )
        # Beside a plain legal play, only one whose beans are all there may be what happened.
        others = [miss for miss in misses if miss.verdict.reason_code != "same_word"]
        return [miss for miss in others if miss.beans.old and miss.at_hand]

    def _overrulings(self, misses: list[NearMiss], reason: str | None) -> list[Json]:
        """The play that was judged comes first. Any other names the rule that it breaks."""
        word = self._call.word
        if len(word) < limits.SHORTEST_WORD or not set(word) <= self._bean_set.kind_of.keys():
            return []
        near = [miss for miss in misses[1:] if not miss.beans.left_over or miss.beans.amiss == 1]
        cards = []
        for miss in (misses[:1] + near)[:_MOST_OVERRULINGS]:
            why = in_plain_words(miss.verdict.why) if miss.slips > miss.beans.amiss else None
            cards += [card | {"why": why if why != reason else None} for card in self._allow(miss)]
        return cards[:_MOST_PLAYS]

    def _allow(self, miss: NearMiss) -> list[Json]:
        """Each way to lay it whose beans are right, and the nearest one if that is another."""
        old = miss.beans.old
        cards = [
            self._card(TablePlay(play, owner))
            for play, owner in self._by_beans_alone
            if (play.source, owner) == (old[:2] if old else (None, None))
            and not (play.blanks and self.plays)
        ]
        for card in cards:
            card["moves"][0]["overruled"] = True
        nearest = overruling_card(self._bean_set, self._position, self._side, miss.beans)
        return cards + [nearest] * all(card["moves"] != nearest["moves"] for card in cards)

    def _card(self, play: TablePlay) -> Json:
        return play_card(self._bean_set, self._position, self._side, *play)
