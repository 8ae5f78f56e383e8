"""The slow part of a review, one move at a time, so that other questions get their turn.

The page keeps each finding, and hands them all back to get the review. It hands back the
sides' levels too, so that they are judged only once.
"""

from ...advice.thief import old_word
from ...errors import JabukaError, LimitError, OptionError, RecordError, counted
from ...game.log import play_event
from ...game.real_game import RealGame
from ...game.records import event_from_data, event_to_data, replay_any
from ...game.referee import Game
from ...game.shapes import REAL_EVENT, Keys
from ...hints.engine import Engine
from ...hints.reach import read_reach
from ...review.grades import Chances
from ...review.grading import Finding
from ...review.history import Move, history_of, play_of
from ...review.levels import LEVELS, levels_from_data
from ...review.reviewing import Reviewer, ReviewOptions
from ...rules.play import ACTIONS
from ..listing import Json
from .reading import read_game

EXAMINE = Keys(
    {"game": dict, "side": int, "number": int},
    {"reach": str, "their_reach": str, "levels": LEVELS},
    '{"game": {...}, "side": 0, "number": 0}',
)
FINDING = Keys(
    dict.fromkeys(Chances._fields, int),
    {"better": REAL_EVENT},
    '{"played": 4100, "best": 5300, ...}',
)

MOST_STEPS = 500  # Each is sent with its table. A game has about 50.
_CERTAIN = 10_000  # A chance has four decimal places, so it travels as a whole number.
_REACHES = "reach", "their_reach"
_ANOTHER_GAME = "that review is of another game. Reload the page."


def read_reviewer(engine: Engine, asked: Json) -> tuple[Game | RealGame, Reviewer]:
    try:
        engine, record = read_game(engine, asked["game"])
        game = replay_any(record.data, engine)
    except JabukaError as cause:
        raise RecordError(f"this game cannot be reviewed: {cause}") from None
    history = history_of(engine, game)
    if len(history.steps) > MOST_STEPS:
        raise LimitError(
            f"this game is past the page's limit of {MOST_STEPS} steps. "
            "Save it, and use jabuka review."
        )
    own, theirs = (read_reach(key, asked[key]).name if key in asked else None for key in _REACHES)
    reviewer = Reviewer(engine, history, asked["side"], ReviewOptions(own, theirs))
    if "levels" in asked:
        try:
            reviewer.levels = levels_from_data(asked["levels"], len(history.position.names))
        except JabukaError:
            raise RecordError(_ANOTHER_GAME) from None
    return game, reviewer


def examine(engine: Engine, asked: Json) -> Json:
    """The finding for one of the side's moves, which `number` counts from 0."""
    _, reviewer = read_reviewer(engine, asked)
    if asked["number"] >= len(reviewer.moves):
        raise OptionError(f"that side has only {counted(len(reviewer.moves), 'move')}.")
    move = reviewer.moves[asked["number"]]
    found, better = reviewer.examine(move), None
    if found.best:
        old = old_word(move.step.before, reviewer.side, found.best)
        better = event_to_data(play_event(reviewer.side, found.best, old.owner if old else None))
    chances = {key: round(_CERTAIN * min(1, n)) for key, n in found.chances._asdict().items()}
    return chances | {"better": better}


def read_findings(reviewer: Reviewer, stored: list[Json]) -> list[Finding]:
    try:
        return [_finding(reviewer, *pair) for pair in zip(reviewer.moves, stored, strict=True)]
    except (JabukaError, ValueError):
        raise RecordError(_ANOTHER_GAME) from None


def _finding(reviewer: Reviewer, move: Move, stored: Json) -> Finding:
    engine, position, best = reviewer.engine, move.step.before, None
    if stored.get("better"):
        event = event_from_data(stored["better"], engine.bean_set)
        if event.action not in ACTIONS or event.side != reviewer.side:
            raise RecordError("it is no play of the side's")
        RealGame(engine.bean_set, position).record(event)  # It refuses beans that do not fit.
        best = play_of(engine, position, event)
    chances = Chances(*(min(stored[key], _CERTAIN) / _CERTAIN for key in Chances._fields))
    return Finding(best, chances)
