"""A ruling on a call, for the Judge view and for a word that is called at the table."""

from functools import cached_property

from ... import limits
from ...errors import OptionError
from ...game.calls import TablePlay, every_play, likely_plays, nearest_miss, rulings
from ...game.overruling import judge_of_beans, nearest_overrulings
from ...game.shapes import Keys
from ...hints.engine import Engine
from ...reasons import because
from ...rules.judge import Call, read_call
from ...rules.notation import LaidWord
from ...rules.position import Position
from ..listing import Json
from .cards import overruling_card, play_card
from .reading import ON_A_TABLE, read_table
from .wording import in_plain_words

JUDGE = Keys(
    ON_A_TABLE | {"word": str},
    {"side": int, "make": bool, "from": str, "owner": int},
    '{"word": "cats", ...}',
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
    """Without a `side`, it says only whether the word counts."""
    engine, position = read_table(engine, asked)
    call = read_word(engine, asked["word"])
    if "side" not in asked:
        verdict = engine.judge.judge(call)
        reason = in_plain_words(verdict.why) or None
        answer = {"word": call.word, "legal": verdict.legal, "reason": reason}
        return answer | {"plays": [], "overrulings": [], "definition": engine.define(call.word)}
    side, owner = asked["side"], asked.get("owner")
    position.require_side(side)
    if "from" in asked:
        call = call._replace(source=LaidWord.parse(asked["from"], engine.bean_set))
    elif asked.get("make"):
        call = call._replace(action="make")
    answer = CalledWord(engine, position, side, call, owner).choices()
    return answer | {"definition": engine.define(call.word)}


class CalledWord:
    """A side's call on one table. `plays` are the legal ones that it could be."""

    def __init__(
        self, engine: Engine, position: Position, side: int, call: Call, owner: int | None = None
    ) -> None:
        self._engine, self._position, self._side = engine, position, side
        self._bean_set, self._call, self._owner = engine.bean_set, call, owner
        self.plays = every_play(position, side, call, engine.judge, engine.bean_set, owner)
        self.likely = likely_plays(self.plays)

    def choices(self) -> Json:
        """The legal plays, or why there is none, and what a table could allow."""
        reason = None if self.plays else self._why_not(self._call, self._owner)
        # Where every play spends a blank, the truth may be a bean that nobody entered.
        in_doubt = all(play.blanks for play, _ in self.plays)
        if not in_doubt and self.barred:
            play, owner = self.barred[0]
            reason = self._why_not(self._call._replace(source=play.source), owner)
        return {
            "word": self._call.word,
            "side": self._side,
            "legal": bool(self.plays),
            "needs_blank": bool(self.plays) and in_doubt,
            "reason": reason,
            "plays": list(map(self._card, self.plays[:_MOST_PLAYS])),
            "overrulings": self._overrulings() if in_doubt else list(map(self._allow, self.barred)),
        }

    @cached_property
    def barred(self) -> list[TablePlay]:
        """The plays without a blank whose beans are right, but which a rule bars on that word."""
        allowed = {(play.source, owner) for play, owner in self.plays}
        free = [each for each in self._by_beans_alone() if not each.play.blanks]
        return [each for each in free if (each.play.source, each.owner) not in allowed]

    def _why_not(self, call: Call, owner: int | None) -> str:
        refused = rulings(self._position, self._side, call, self._engine.judge, owner)
        if not refused:
            return in_plain_words([because("no_such_word", old=call.source)])
        return in_plain_words(nearest_miss(refused).why)

    def _by_beans_alone(self) -> list[TablePlay]:
        words = tuple(word._replace(past=()) for word in self._position.words)
        no_past, judge = self._position._replace(words=words), judge_of_beans(self._bean_set)
        return every_play(no_past, self._side, self._call, judge, self._bean_set, self._owner)

    def _overrulings(self) -> list[Json]:
        """First the plays whose beans are right, and then those with the fewest amiss."""
        if len(self._call.word) < limits.SHORTEST_WORD:
            return []
        cards = [] if self.plays else list(map(self._allow, self._by_beans_alone()))
        nearest = nearest_overrulings(self._position, self._call, self._bean_set, self._owner)
        for overruling in nearest[:_MOST_OVERRULINGS]:
            card = overruling_card(self._bean_set, self._position, self._side, overruling)
            if all(card["moves"] != other["moves"] for other in cards):
                cards.append(card)
        return cards[:_MOST_PLAYS]

    def _card(self, play: TablePlay) -> Json:
        return play_card(self._bean_set, self._position, self._side, *play)

    def _allow(self, play: TablePlay) -> Json:
        card = self._card(play)
        card["moves"][0]["overruled"] = True
        return card
