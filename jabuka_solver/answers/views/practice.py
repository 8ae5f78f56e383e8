"""A practice game against robots. Its record is that of `jabuka play`, and the browser holds it.

The robots' dice depend only on the game so far, so a move that is sent twice has one outcome.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ...errors import JabukaError, OptionError, RecordError
from ...game.calls import TablePlay, call_for, preference
from ...game.log import State
from ...game.match import (
    YOU,
    Agreed,
    GaveTieWord,
    Match,
    News,
    Played,
    is_race,
    mark_helped,
    set_mode,
)
from ...game.records import event_from_data, game_record, replay, replay_any
from ...game.referee import Game
from ...game.robots import (
    ROBOTS,
    USUAL_ROBOT,
    Robot,
    Style,
    robots_or_usual,
    robots_to_notes,
    to_robot,
)
from ...game.shapes import REAL_EVENT, RULES, Keys, ListOf
from ...hints.engine import Engine
from ...reasons import marked
from ...review.playing_on import game_from
from ...rules.judge import Call
from ...rules.play import ACTIONS
from ...rules.position import Position
from ...solver import engine_of, solver_for
from ..listing import Json
from ..tiles import in_order, tile
from .cards import table_view
from .judge import CalledWord, read_word
from .reading import read_game, with_rules
from .wording import flipped, listed, named, plain_error, what_happened, who_won

_MOVE = Keys(
    REAL_EVENT.required, REAL_EVENT.optional | {"text": str, "helped": bool}, '{"action": "pass"}'
)
_PLAY_ON = Keys({"game": dict, "side": int, "move": int}, {}, '{"game": {...}, "move": 12, ...}')
PRACTICE = Keys(
    {},
    {
        "game": dict,
        "moves": ListOf(_MOVE),
        "robot": str,
        "race": bool,
        "seed": int,
        "rules": RULES,
        "play_on": _PLAY_ON,
    },
    '{"game": {...}, "moves": [...]}',
)


class _Sentence(NamedTuple):
    text: str
    move: int | None = None  # of a play, as the review numbers it


def practice(engine: Engine, asked: Json) -> Json:
    """Without a `game`, it begins one, or goes on from `play_on`. It makes the first move."""
    match = _resumed(engine, asked["game"]) if "game" in asked else _begun(engine, asked)
    moves, error, question = asked.get("moves", [])[:1], None, None
    news = _told(match, match.robots_tie_words())  # It may have been saved in its tie-break.
    if "play_on" in asked:
        table = f"This is the table before move {asked['play_on']['move']}."
        news = [_Sentence(f"{table} {_against(match.game)} Your go!")]
    elif not match.game.events:
        news = [_Sentence(f"The beans are spilled. {_against(match.game)} Call a word!")]
    for move in moves:
        try:
            if isinstance(outcome := _make(match, move), dict):
                question = outcome
            else:
                news = outcome
        except JabukaError as cause:
            error = plain_error(cause)
    return {
        "game": game_record(match.game),
        "view": _view(match)
        | {"news": " ".join(told.text for told in news), "numbered": [t._asdict() for t in news]},
        "used": len(moves),
        "error": error,
        "question": question,
    }


def _begun(engine: Engine, asked: Json) -> Match:
    if "play_on" in asked:
        return _played_on(engine, asked["play_on"], asked.get("seed", 0))
    robot = to_robot(asked.get("robot", USUAL_ROBOT))
    solver = solver_for(with_rules(engine, asked.get("rules")))
    game = Game(solver, 2, names=["you", robot.name], seed=asked.get("seed", 0))
    set_mode(game, asked.get("race", False))
    return _match(game, [robot])


def _played_on(engine: Engine, asked: Json, seed: int) -> Match:
    """The game's own robots play where they can, and otherwise the usual ones."""
    try:
        engine, record = read_game(engine, asked["game"])
        old = replay_any(record.data, engine)
        game = game_from(engine, old, asked["move"], asked["side"], seed)
    except JabukaError as cause:
        raise RecordError(f"you cannot play on from there: {cause}") from None
    return _match(game, _robots_of(game))


def _resumed(engine: Engine, stored: Json) -> Match:
    try:
        engine, record = read_game(engine, stored)
        if record.data["kind"] not in ("game", "game_from_position"):
            raise RecordError("it is no game against robots")
        game = replay(record.data, engine)
    except JabukaError as cause:
        raise RecordError(f"this game cannot be opened: {cause}") from None
    return _match(game, _robots_of(game))


def _robots_of(game: Game) -> list[Robot]:
    return robots_or_usual(game.notes, len(game.teams) - 1)


def _against(game: Game) -> str:
    names = [robot.name.title() for robot in _robots_of(game)]
    return f"You play the robot{'s' * (len(names) > 1)} {listed(list(dict.fromkeys(names)))}."


def _match(game: Game, robots: list[Robot]) -> Match:
    game.notes["robots"] = robots_to_notes(robots)
    return Match(game, dict(enumerate(robots, YOU + 1)), race=is_race(game))


def _make(match: Match, move: Json) -> list[_Sentence] | Json:
    """The news of a move, or the question that it raises."""
    engine, action = engine_of(match.game.solver), move["action"]
    if move.get("helped"):
        mark_helped(match.game)
    if action == "undo":
        match.undo(YOU)
        return [_Sentence("Your last move is undone.")]
    if action in ("pass", "time_up"):  # The second is sent by a race's clock.
        why = _why_no_flip(match) if action == "pass" else []
        return why + _told(match, match.move(YOU, None))
    if action in ACTIONS:
        event = event_from_data(move, engine.bean_set)
        return _call(match, call_for(event), event.owner)
    call = read_word(engine, move.get("text", ""))
    if match.game.phase == "tie_break":
        return _told(match, match.move(YOU, str(call.spelled or call.word)))
    return _call(match, call, None)


def _why_no_flip(match: Match) -> list[_Sentence]:
    """In a race, a robot that has a word in mind calls it, and does not agree."""
    position = match.game.position
    if not (match.race and match.game.phase == "playing" and (call := match.quickest_call())):
        return []
    name = shown_names(position)[call.side]
    return [_Sentence(f"No flip: {name} saw a play." if position.face_down else "A play was left!")]


def _call(match: Match, call: Call, owner: int | None) -> list[_Sentence] | Json:
    game, engine = match.game, engine_of(match.game.solver)
    game.require(YOU, "playing")
    position = game.position._replace(names=shown_names(game.position))
    called = CalledWord(engine, position, YOU, call, owner)
    likely = called.likely
    # A race leaves no time to ask, except before a blank is spent.
    if likely and (match.race or not _choice_matters(likely)):
        likely = [max(likely, key=lambda each: preference(each.play, position))]
    if len(likely) == 1 and (call.spelled or not likely[0].play.blanks):
        return _told(match, match.play(YOU, likely[0]))
    question = called.choices()
    if not likely:
        raise OptionError(question["reason"])
    return question | {"overrulings": [], "reason": None}


def _choice_matters(likely: list[TablePlay]) -> bool:
    """There is no real table to match, so a word is otherwise laid in its best way."""
    makes = {play.source is None for play, _ in likely}
    return len(makes) > 1 or any(play.blanks for play, _ in likely)


def shown_names(position: Position) -> tuple[str, ...]:
    """The names of `jabuka play`, such as "you" and "casual", as the page shows them."""
    ours = ("you", "opponent", *ROBOTS)
    return tuple(
        name.title() if name.rstrip("0123456789 ") in ours else name for name in position.names
    )


def _told(match: Match, news: Iterable[News]) -> list[_Sentence]:
    """Each move is made as its news is read, so it is then the last event."""
    told = []
    for each in news:
        names = shown_names(match.game.position)
        match each:
            case Played(side, play):
                owner = match.game.events[-1].owner
                old = play.source.word if play.source else None
                whose = None if owner is None else names[owner]
                text = what_happened(names[side], play.action, play.word, old, whose)
                told.append(_Sentence(text, len(match.game.events)))
            case GaveTieWord(side, laid):
                told.append(_Sentence(f"{names[side]} called {laid.word if laid else 'no word'}."))
                before, after = (_rounds_done(state) for state in match.game.states[-2:])
                if len(after) > len(before):
                    told.append(_Sentence(f"Round {len(after)} {_went_to(after[-1], names)}."))
            case Agreed(turned):
                told.append(_Sentence(flipped(turned) if turned else "No play is left."))
    return told


def _rounds_done(state: State) -> tuple[int | None, ...]:
    """The winner of each round of a tie-break."""
    return state.tie_break.round_winners if state.tie_break else ()


def _went_to(winner: int | None, names: tuple[str, ...]) -> str:
    return "was level" if winner is None else f"went to {named(names[winner])}"


def _tie_rounds(game: Game, names: tuple[str, ...]) -> list[str]:
    """A line for each round of a tie-break that has a word so far."""
    called: dict[int, list[str]] = {}
    for event, before in zip(game.events, game.states, strict=False):
        if event.action == "tie_word" and event.side is not None:
            word = marked(event.laid.word) if event.laid else "no word"
            called.setdefault(len(_rounds_done(before)), []).append(f"{names[event.side]} {word}")
    outcomes = [*(_went_to(winner, names) for winner in _rounds_done(game.states[-1])), "so far"]
    return [f"Round {n + 1} {outcomes[n]}: {', '.join(words)}." for n, words in called.items()]


def _view(match: Match) -> Json:
    game, engine = match.game, engine_of(match.game.solver)
    names, over = shown_names(game.position), game.phase == "over"
    view = table_view(engine, game.position._replace(names=names))
    if game.phase == "tie_break":
        view["pool"] = [tile(face, engine.bean_set) for face in in_order(game.tie_beans[YOU])]
    call = match.quickest_call() if match.race and game.phase == "playing" else None
    styles = [robot.strategy for robot in _robots_of(game)]
    return view | {
        "phase": game.phase,
        "race": match.race,
        "moves": len(game.events),
        "robot_thinks": any(isinstance(style, Style) and style.think for style in styles),
        "robot_seconds": call and round(call.seconds, 2),
        "tie_round": len(_rounds_done(game.states[-1])) + 1,
        "tie_rounds": _tie_rounds(game, names),
        "ending": game.ending,
        "winners": list(game.winners),
        "result": who_won([names[side] for side in game.winners]) if over else None,
        "begun": bool(game.events),
        "can_undo": bool(game.events) and not match.race and not over,
    }
