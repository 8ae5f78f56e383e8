"""A puzzle, and its plain data. That stands by itself, since a card may outlive a word list."""

import json
import sys
from functools import lru_cache
from typing import Any, NamedTuple

from .. import limits
from ..errors import JabukaError, OptionError, RecordError, one_of
from ..game.calls import rulings
from ..game.overruling import judge_of_beans
from ..game.records import position_from_data, position_to_data
from ..game.shapes import POSITION, RULES, Keys, ShapeCheck, parse_json
from ..hints.difficulty import difficulty_of
from ..hints.engine import Engine
from ..hints.reach import REACHES, Reach
from ..review.grades import Review
from ..review.levels import LEVELS as PLAYERS
from ..review.levels import Levels, levels_from_data, levels_to_data
from ..review.playing_on import as_seen_by
from ..rules.bean_files import BUILT_IN, bean_set_from_data, bean_set_to_data, load_bean_set
from ..rules.beans import BeanSet
from ..rules.house import HouseRules, read_house_rules
from ..rules.judge import Call, Judge
from ..rules.notation import LaidWord
from ..rules.play import Play
from ..rules.position import Position

SOLVER = 0  # the side of whoever solves a puzzle
KINDS = ("take", "twist", "double", "safe", "final")
MAKE = "make"  # the kind of a word from a focus list that no take gives
FOCUS_KINDS = (*KINDS, MAKE)
REVIEW = "review"  # the kind of a miss from a game, which is never made from a seed
# The difficulty of an answer at each level
BANDS = {"easy": range(15), "medium": range(15, 22), "hard": range(22, 31)}
LEVELS = tuple(BANDS)
TITLES = {
    "take": "Find the take",
    "twist": "Twist to take",
    "double": "Use the double",
    "safe": "Lay it safely",
    "final": "Win on the final flip",
    MAKE: "Make the word",
    REVIEW: "From your game",
}

_MOVE = Keys({"laid": str}, {"from": str}, '{"laid": "train", "from": "rain"}')
PUZZLE = Keys(
    {"kind": str, "level": str, "position": POSITION, "reach": str, "their_reach": str},
    {
        "answer": _MOVE,
        "missed": _MOVE,
        "set": str,
        "bean_set": dict,
        "rules": RULES,
        "players": PLAYERS,
        "focus": bool,
    },
    '{"kind": "take", "level": "easy", ...}',
)


class Move(NamedTuple):
    laid: LaidWord
    source: LaidWord | None = None

    @property
    def call(self) -> Call:
        """The call that means this move, and no other."""
        action = None if self.source else "make"
        return Call(self.laid.word, action, source=self.source, spelled=self.laid)


class Puzzle(NamedTuple):
    """It keeps the beans and the house rules of its table. A move of None is waiting."""

    kind: str
    level: str
    position: Position
    reach: str
    their_reach: str
    answer: Move | None
    missed: Move | None  # what the player did in the game. Only a review's puzzle has that.
    bean_set: BeanSet
    rules: HouseRules
    players: Levels | None = None  # how each side played, as the review judged it
    focus: bool = False  # whether its answer is from a list that the player has

    @property
    def rests_on_estimate(self) -> bool:
        """Only play-outs need the bean counts. Every other verdict is a count of beans."""
        return self.kind == REVIEW and self.position.face_down > 0 and self.bean_set.estimated


def move_of(play: Play | None) -> Move | None:
    return Move(play.laid, play.source) if play else None


def same_beans(one: Play, other: Play) -> bool:
    """Whether two plays on one table pick up the very same beans."""

    def beans(play: Play) -> tuple[object, ...]:
        return play.source, play.blanks, play.bean_set.tally(play.added)

    return beans(one) == beans(other)


def review_puzzle(
    position: Position,
    side: int,
    reach: Reach | str,
    their_reach: Reach | str,
    best: Play | None,
    played: Play | None,
    engine: Engine | None = None,
) -> Puzzle:
    """A moment of a game. The game's `engine` gives its beans and house rules, if not the usual."""
    own, other = (each if isinstance(each, str) else each.name for each in (reach, their_reach))
    return Puzzle(
        kind=REVIEW,
        level={"child": "easy", "family": "medium"}.get(own, "hard"),
        position=as_seen_by(position, side),
        reach=own,
        their_reach=other,
        answer=move_of(best),
        missed=move_of(played),
        bean_set=engine.bean_set if engine else load_bean_set(),
        rules=engine.rules if engine else HouseRules(),
    )


def misses_of(engine: Engine, review: Review) -> list[Puzzle]:
    """The worst moments of a game. `engine` is the game's."""
    side, reaches = review.side, (review.reach, review.their_reach)
    puzzles = (
        review_puzzle(moment.position, side, *reaches, moment.best, moment.played, engine)
        for moment in review.worst
    )
    return [puzzle._replace(players=review.levels.as_seen_by(side)) for puzzle in puzzles]


def ruled(puzzle: Puzzle, move: Move, engine: Engine | None = None) -> Play:
    """One of a puzzle's own moves. What counted then still counts, whatever the list and rules.

    Only with an engine does the play know its word's vocabulary.
    """
    judge = judge_of_beans(puzzle.bean_set, engine.vocab_of if engine else None)
    for ruling in rulings(puzzle.position, SOLVER, move.call, judge):
        if ruling.verdict.play:
            return ruling.verdict.play
    raise RecordError(f"{move.laid} cannot be played on its table")


def known_difficulty(engine: Engine, puzzle: Puzzle) -> int | None:
    """A moment of a game has none, since it counted with its game, and may have many answers.

    Nor has a focus puzzle, since a player who has the list need only try its words.
    """
    if puzzle.kind == REVIEW or puzzle.focus or puzzle.answer is None:
        return None
    return difficulty_of(ruled(puzzle, puzzle.answer, engine), engine.lexicon)


@lru_cache(maxsize=limits.CARDS)  # Each look at the due cards asks again.
def flaw(puzzle: Puzzle) -> str | None:
    """Why a puzzle that reads well cannot be set, with any words. Jabuka makes none of these."""
    position, answer = puzzle.position, puzzle.answer
    if position.face_down > sys.float_info.max:
        return "it has too many beans face down"
    if puzzle.kind != REVIEW and len(position.names) != 2:
        return f'a puzzle of the kind "{puzzle.kind}" has 2 sides, not {len(position.names)}'
    if answer is None:
        return None
    judge = Judge(puzzle.bean_set, puzzle.rules, why_unlisted=lambda _: None)
    if not any(ruling.verdict for ruling in rulings(position, SOLVER, answer.call, judge)):
        return f"its answer, {answer.laid}, breaks its house rules"
    if puzzle.kind == "final" and not position.wins(SOLVER, ruled(puzzle, answer)):
        return f"its answer, {answer.laid}, does not win the game"
    return None


def engine_with(engine: Engine, bean_set: BeanSet, rules: HouseRules) -> Engine:
    """The same words, for a puzzle's own beans and house rules."""
    if not engine.can_use(bean_set):
        raise OptionError("that puzzle is for other beans. Solve it with jabuka puzzle.")
    return engine.with_rules(bean_set, rules)


def puzzle_to_data(puzzle: Puzzle) -> dict[str, Any]:
    position, beans = position_to_data(puzzle.position), bean_set_to_data(puzzle.bean_set)
    for word in position["laid"]:
        word["past"] = list(word["past"])
    name = puzzle.bean_set.name
    built_in = name in BUILT_IN and beans == bean_set_to_data(load_bean_set(name))
    return {
        "kind": puzzle.kind,
        "level": puzzle.level,
        "position": position,
        "reach": puzzle.reach,
        "their_reach": puzzle.their_reach,
        "answer": _move_to_data(puzzle.answer),
        "missed": _move_to_data(puzzle.missed),
        **({"set": name} if built_in else {"bean_set": beans}),
        "rules": puzzle.rules._asdict(),
        **({"players": levels_to_data(puzzle.players)} if puzzle.players else {}),
        **({"focus": True} if puzzle.focus else {}),
    }


def _move_to_data(move: Move | None) -> dict[str, str | None] | None:
    if move is None:
        return None
    return {"laid": str(move.laid), "from": str(move.source) if move.source else None}


def puzzle_from_data(stored: object) -> Puzzle:
    """From any JSON value. A fault is a `RecordError`, worded to follow the name of its file."""
    try:
        return _read(ShapeCheck().known_part(parse_json(json.dumps(stored)), PUZZLE, "a puzzle"))
    except JabukaError as cause:
        raise RecordError(str(cause).removesuffix(".")) from None


def _read(data: dict[str, Any]) -> Puzzle:
    if "bean_set" in data:
        bean_set = bean_set_from_data(data["bean_set"], "stored")
    else:
        bean_set = load_bean_set(one_of("a puzzle's set", data.get("set", "standard"), BUILT_IN))

    def move(key: str) -> Move | None:
        if key not in data:
            return None
        laid, source = data[key]["laid"], data[key].get("from")
        old = None if source is None else LaidWord.parse(source, bean_set)
        return Move(LaidWord.parse(laid, bean_set), old)

    puzzle = Puzzle(
        kind=one_of("a puzzle's kind", data["kind"], (*FOCUS_KINDS, REVIEW)),
        level=one_of("a puzzle's level", data["level"], LEVELS),
        position=position_from_data(data["position"], bean_set),
        reach=one_of("a puzzle's reach", data["reach"], REACHES),
        their_reach=one_of("a puzzle's their_reach", data["their_reach"], REACHES),
        answer=move("answer"),
        missed=move("missed"),
        bean_set=bean_set,
        rules=read_house_rules(**data.get("rules", {})),
        focus=data.get("focus", False),
    )
    if "players" in data:
        players = levels_from_data(data["players"], len(puzzle.position.names))
        puzzle = puzzle._replace(players=players)
    if puzzle.answer is None and puzzle.kind != REVIEW:
        raise RecordError(f'a puzzle of the kind "{puzzle.kind}" needs an answer')
    for each in (puzzle.answer, puzzle.missed):
        if each:
            ruled(puzzle, each)
    return puzzle
