"""Following a game on a real table: its record and some moves in, and the next record out.

The same question always has the same answer, so the page may ask again if one is lost.
"""

from collections.abc import Iterator

from ...errors import JabukaError, OptionError, RecordError
from ...game.log import Event, play_event
from ...game.real_game import RealGame, empty_table
from ...game.records import (
    REAL_ACTIONS,
    event_from_data,
    event_to_data,
    real_game_record,
    replay_real_game,
)
from ...game.shapes import REAL_EVENT, RULES, Keys, ListOf
from ...game.word_origin import WordOrigin
from ...hints.engine import Engine
from ...rules.beans import BeanSet
from ...rules.judge import Call
from ...rules.notation import LaidWord, Pool, every_laid_word
from ...rules.owners_bag import beyond_the_bag
from ...rules.play import ACTIONS
from ..listing import Json
from .bag import bag_on_offer
from .cards import table_view
from .judge import CalledWord, read_word
from .links import USUAL_NAMES, Link, link_to
from .reading import read_game, with_beans, with_rules
from .table_news import event_told, last_step, latest_news
from .wording import named, plain_error, who_won

# The page stores the moves that wait, so a move's keys and their meanings stay as they are.
_PART = Keys(
    REAL_EVENT.required,
    REAL_EVENT.optional | {"text": str, "rules": RULES, "names": ListOf(str)},
    '{"action": "call", "side": 0, "text": "cats"}',
)
# With `instead`, it takes the place of the last play.
_MOVE = _PART._replace(optional=_PART.optional | {"instead": bool, "parts": ListOf(_PART)})
TABLE = Keys(
    {},
    {"game": dict, "moves": ListOf(_MOVE), "names": ListOf(str), "link": dict, "rules": RULES},
    '{"game": {...}, "moves": [...]}',
)
_OTHER_BAG = "That was the final flip. The beans differ from the counts."


def table(engine: Engine, asked: Json) -> Json:
    """Without a `game`, it begins one for the `names`, or from a `link`'s beans and words.

    It stops at a move that is refused or needs an answer. `used` counts that move too.
    """
    followed = _resumed(engine, asked["game"]) if "game" in asked else _begun(engine, asked)
    used, error, question = 0, None, None
    for move in asked.get("moves", []):
        used += 1
        try:
            question = followed.make(move)
        except JabukaError as cause:
            error = plain_error(cause)
        if error or question:
            break
    return followed.answer() | {"used": used, "error": error, "question": question}


class _Table:
    """A real game, while the moves of one question are made in it."""

    def __init__(self, engine: Engine, game: RealGame, page_beans: BeanSet) -> None:
        self._engine, self._game, self._page_beans = engine, game, page_beans
        self._news: str | None = None  # if there is more to say than the last event

    def make(self, move: Json) -> Json | None:
        """Make a move as one step, or give the question that it raises."""
        game, self._news = self._game, None
        if move["action"] == "undo":
            self._undo()
        elif move["action"] == "redo":
            game.steps.redo()
        elif move["action"] == "bag":
            self._take_page_beans()
        else:
            with game.steps.step():
                return self._instead(move) if move.get("instead") else self._make(move)
        return None

    def _make(self, move: Json) -> Json | None:
        game, bean_set, action = self._game, self._engine.bean_set, move["action"]
        side, text = move.get("side", 0), move.get("text", "")
        game.position.require_side(side)
        if action in REAL_ACTIONS:
            game.record(event_from_data(move, bean_set))
        elif action == "call":
            return self._call(side, read_word(self._engine, text))
        elif action == "change":
            return self._other_plays()
        elif action == "type_beans":
            pool = Pool.parse(text, bean_set)
            if pool.blanks:
                raise OptionError("a blank is never in the pool. Tap a name to count its blanks.")
            for face in pool.faces:
                game.record(Event(None, "flip", bean=face))
        elif action == "type_words":
            for laid in every_laid_word(text, bean_set):
                game.record(Event(side, "put", laid))
        elif action == "correct":
            old, new = (LaidWord.parse(move.get(key, ""), bean_set) for key in ("from", "laid"))
            game.correct(side, old, new)
        elif action == "rename":
            names = game.position.names
            game.name_sides([*names[:side], text.strip(), *names[side + 1 :]])
        elif action == "names":
            game.name_sides(move.get("names", []))
        elif action == "together":
            for part in move.get("parts", []):
                self._make(part)
        elif action == "rules":
            self._engine = with_rules(self._engine, move.get("rules"))
        else:
            raise OptionError("this page is out of date. Reload it.")
        return None

    def _take_page_beans(self) -> None:
        """The bag that was just counted is the one on the table. It is no step, so it stays."""
        try:
            self._game = self._game.with_beans(self._page_beans)
        except JabukaError:
            self._news = "This game keeps its beans, since a play in it needs another twist."
        else:
            self._engine = with_beans(self._engine, self._page_beans)

    def _instead(self, move: Json) -> Json | None:
        """The last play stands until another is chosen."""
        last = self._last_play()
        self._game.undo()
        if question := self._make(move):
            self._game.record(last)
        return question and question | {"instead": True}

    def _undo(self) -> None:
        game = self._game
        undone, undo = last_step(game), game.steps.next_undo
        game.steps.undo()
        if undo and undo.events:
            self._news = f"As it was: {event_told(game, len(game.events) - 1)}"
        else:
            self._news = f"Undone: {undone}"

    def _call(self, side: int, call: Call) -> Json | None:
        self._game.require_playing()
        called = CalledWord(self._engine, self._game.position, side, call)
        # A play that a rule forbids may be what happened, though another play would be legal.
        if len(called.likely) != 1 or called.likely[0].play.blanks or called.not_on:
            return called.choices()
        self._game.record(play_event(side, *called.likely[0]))
        return None

    def _other_plays(self) -> Json:
        """Every play that the last call could have been."""
        last, before = self._last_play(), self._game.states[-2].position
        assert last.side is not None and last.laid is not None
        question = CalledWord(self._engine, before, last.side, Call(last.laid.word)).choices()
        return question | {"is_change": True, "instead": True}

    def _last_play(self) -> Event:
        if not self._last_was_a_play():
            raise OptionError("only the last word that was called can be changed.")
        return self._game.events[-1]

    def _last_was_a_play(self) -> bool:
        return any(event.action in ACTIONS for event in self._game.events[-1:])

    def _giving_back(self) -> Iterator[Json]:
        """For each word that came of a take or an extension, the move that reverses that play."""
        game = self._game
        for word in game.position.words:
            if earlier := WordOrigin(game, word, self._engine.bean_set).earlier:
                event = Event(earlier.owner, "give_back", earlier.laid, word.laid, word.owner)
                name = named(game.position.names[earlier.owner])
                text = f"Give {earlier.laid.word} back to {name}"
                yield {"text": text, "move": event_to_data(event)}

    def answer(self) -> Json:
        game = self._game
        winners = [game.position.names[side] for side in game.winners]
        undo, redos = game.steps.next_undo, game.steps.redos
        bean_set, position = self._engine.bean_set, game.position
        before = game.states[max(0, len(game.events) - undo.drop)].position if undo else None
        on_offer = bag_on_offer(position, bean_set, self._page_beans)
        of_the_bag = _OTHER_BAG if on_offer else beyond_the_bag(position, bean_set, before)
        news = self._news or latest_news(game, of_the_bag)
        just_played = self._last_was_a_play() and bool(undo and undo.drop)
        move = len(game.events) if just_played and not self._news else None
        has_events = bool(game.events) or any(redo.events for redo in redos)
        view = table_view(self._engine, game.position) | {
            "news": news,
            "numbered": [{"text": news, "move": move}],
            "ending": game.ending,
            "winners": list(game.winners),
            "result": who_won(winners) if winners else None,
            "begun": has_events or bool(game.start.pool or game.start.words),
            "can_undo": bool(undo),
            "can_redo": bool(redos),
            # Beside the news of an Undo it would mislead, unless that was of a Change.
            "can_change": just_played and all(redo.drop for redo in redos[-1:]),
            "giving_back": list(self._giving_back()),
            "beyond_the_bag": beyond_the_bag(position, bean_set),
            "news_of_the_bag": news == of_the_bag,
            "bag_on_offer": on_offer,
            "link": link_to(game, self._engine.rules),
        }
        return {"game": real_game_record(game, self._engine), "view": view}


def _resumed(page_engine: Engine, stored: Json) -> _Table:
    try:
        engine, record = read_game(page_engine, stored)
        if record.data["kind"] != "real_game":
            raise RecordError("it is not from a real table")
        game = replay_real_game(record.data, engine.bean_set)
        return _Table(engine, game, page_engine.bean_set)
    except JabukaError as cause:
        raise RecordError(f"this game cannot be opened: {cause}") from None


def _begun(page_engine: Engine, asked: Json) -> _Table:
    engine = with_rules(page_engine, asked.get("rules"))
    if "link" in asked:
        link = Link(asked["link"])
        engine = with_rules(page_engine, link.rules(engine.rules)._asdict())
        return _Table(engine, link.game(engine.bean_set), engine.bean_set)
    start = empty_table(asked.get("names", USUAL_NAMES), engine.bean_set)
    return _Table(engine, RealGame(engine.bean_set, start), engine.bean_set)
