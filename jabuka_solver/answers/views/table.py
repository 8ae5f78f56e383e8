"""Following a game on a real table: its record and some moves in, and the next record out.

The same question always has the same answer, so the page may ask again if one is lost.
"""

from itertools import takewhile

from ...errors import JabukaError, OptionError, RecordError, counted
from ...game.log import Event, play_event
from ...game.real_game import RealGame, empty_table
from ...game.records import REAL_ACTIONS, event_from_data, real_game_record, replay_real_game
from ...game.shapes import REAL_EVENT, RULES, Keys, ListOf
from ...hints.engine import Engine
from ...reasons import marked
from ...rules.judge import Call
from ...rules.notation import Pool, every_laid_word
from ...rules.play import ACTIONS
from ...rules.position import Position
from ..listing import Json
from .cards import table_view
from .judge import CalledWord, read_word
from .reading import read_game, with_rules
from .wording import flipped, plain_error, what_happened, who_won

USUAL_NAMES = ("You", "Opponent")

_LINK = Keys(
    dict.fromkeys(["beans", "theirs", "mine"], str), {"their_blanks": int}, '{"beans": ...}'
)
_MOVE = Keys(
    REAL_EVENT.required,
    REAL_EVENT.optional | {"text": str, "rules": RULES},
    '{"action": "call", "side": 0, "text": "cats"}',
)
TABLE = Keys(
    {},
    {"game": dict, "moves": ListOf(_MOVE), "names": ListOf(str), "link": _LINK, "rules": RULES},
    '{"game": {...}, "moves": [...]}',
)

_FLIPS_TOLD = 8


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

    def __init__(self, engine: Engine, game: RealGame) -> None:
        self._engine, self._game = engine, game
        self._news: str | None = None  # if there is more to say than the last event

    def make(self, move: Json) -> Json | None:
        """Make a move, or give the question that it raises."""
        game, bean_set, action = self._game, self._engine.bean_set, move["action"]
        side, text = move.get("side", 0), move.get("text", "")
        game.position.require_side(side)
        self._news = None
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
            game.record_all(Event(None, "flip", bean=face) for face in pool.faces)
        elif action == "type_words":
            game.record_all(Event(side, "put", laid) for laid in every_laid_word(text, bean_set))
        elif action == "undo":
            self._news = f"Undone: {self._told(*game.undo())}"
        elif action == "redo":
            game.redo()
        elif action == "rename":
            game.rename(side, text.strip())
        elif action == "rules":
            self._engine = with_rules(self._engine, move.get("rules"))
        else:
            raise OptionError("this page is out of date. Reload it.")
        return None

    def _call(self, side: int, call: Call) -> Json | None:
        self._game.require_playing()
        called = CalledWord(self._engine, self._game.position, side, call)
        # A play that a rule forbids may be what happened, though another play would be legal.
        if len(called.likely) != 1 or called.likely[0].play.blanks or called.barred:
            return called.choices()
        self._game.record(play_event(side, *called.likely[0]))
        return None

    def _other_plays(self) -> Json:
        """Every play that the last call could have been. To choose one is to undo it first."""
        if not self._last_was_a_play():
            raise OptionError("only the last word that was called can be changed.")
        last, before = self._game.events[-1], self._game.states[-2].position
        assert last.side is not None and last.laid is not None
        question = CalledWord(self._engine, before, last.side, Call(last.laid.word)).choices()
        for card in (*question["plays"], *question["overrulings"]):
            card["moves"].insert(0, {"action": "undo"})
        return question | {"is_change": True}

    def _last_was_a_play(self) -> bool:
        return any(event.action in ACTIONS for event in self._game.events[-1:])

    def answer(self) -> Json:
        game = self._game
        winners = [game.position.names[side] for side in game.winners]
        news = self._news or self._latest_news()
        move = len(game.events) if self._last_was_a_play() and not self._news else None
        view = table_view(self._engine, game.position) | {
            "news": news,
            "numbered": [{"text": news, "move": move}],
            "ending": game.ending,
            "winners": list(game.winners),
            "result": who_won(winners) if winners else None,
            "begun": bool(game.events or game.undone or game.start.pool or game.start.words),
            "can_undo": bool(game.events),
            "can_redo": bool(game.undone),
            "can_change": self._last_was_a_play() and not game.undone,
        }
        return {"game": real_game_record(game, self._engine), "view": view}

    def _latest_news(self) -> str:
        game = self._game
        if not game.events:
            empty = not (game.position.pool or game.position.words)
            return "Tap each bean that lies face up." if empty else "The table is ready."
        flips = list(takewhile(lambda event: event.action == "flip", reversed(game.events)))
        if not flips:
            return self._told(game.events[-1])
        if too_many := game.states[-1].too_many:
            return f"That is {counted(too_many, 'bean')} too many. Is one entered twice?"
        faces = ", ".join(marked(flip.bean or "") for flip in reversed(flips[:_FLIPS_TOLD]))
        return f"Flipped {len(flips)}: {'… ' * (len(flips) > _FLIPS_TOLD)}{faces}"

    def _told(self, event: Event) -> str:
        names = self._game.position.names
        name = names[event.side or 0]
        new, old = event.laid.word if event.laid else "", event.source and event.source.word
        if event.action in ACTIONS:
            owner = None if event.owner is None else names[event.owner]
            told = what_happened(name, event.action, new, old or None, owner)
            return f"{told} The table allowed it." if event.overruled else told
        number = event.number or 0
        return {
            "flip": flipped([event.bean or ""]),
            "remove": f"Took {marked(event.bean or '')} out of the pool.",
            "put": f"Changed the beans of {new}." if old else f"{name}: added {new}.",
            "lift": f"{name}: removed {old}.",
            "blanks": f"{name}: {counted(number, 'blank')} in hand.",
            "face_down": f"{counted(number, 'bean')} face down.",
            "end": "No play is left.",
        }[event.action]


def _resumed(page_engine: Engine, stored: Json) -> _Table:
    try:
        engine, record = read_game(page_engine, stored)
        if record.data["kind"] != "real_game":
            raise RecordError("it is not from a real table")
        return _Table(engine, replay_real_game(record.data, engine.bean_set))
    except JabukaError as cause:
        raise RecordError(f"this game cannot be opened: {cause}") from None


def _begun(page_engine: Engine, asked: Json) -> _Table:
    engine = with_rules(page_engine, asked.get("rules"))
    if "link" in asked:
        start = Position.parse(**asked["link"], bean_set=engine.bean_set)
        start = start._replace(names=USUAL_NAMES)
    else:
        start = empty_table(asked.get("names", USUAL_NAMES), engine.bean_set)
    return _Table(engine, RealGame(engine.bean_set, start))
