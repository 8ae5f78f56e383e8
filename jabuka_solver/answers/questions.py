"""The one door for the page's questions. The server and the site's worker both call `reply`.

These questions are internal: they change with the page that asks them.
"""

import json
from collections.abc import Callable
from typing import NamedTuple

from .. import limits
from ..errors import JabukaError, one_of, printable
from ..game.robots import ROBOTS
from ..game.shapes import Keys, ShapeCheck, parse_json
from ..hints.engine import Engine
from ..hints.reach import REACHES
from ..puzzles.puzzle import REVIEW
from ..rules.house import SWITCHES
from ..solver import Solver, engine_of
from .listing import Json
from .views import (
    bag,
    define,
    examining,
    explore,
    guided,
    judge,
    opening,
    practice,
    puzzles,
    review,
    spellings,
    table,
    tips,
)
from .views.wording import plain_error, reach_in_words

QUESTIONS: dict[str, tuple[Keys, Callable[[Engine, Json], Json]]] = {
    "table": (table.TABLE, table.table),
    "tips": (tips.TIPS, tips.tips),
    "plays": (tips.PLAYS, tips.plays),
    "judge": (judge.JUDGE, judge.judge),
    "define": (define.DEFINE, define.define),
    "explore": (explore.EXPLORE, explore.explore),
    "takes": (explore.TAKES, explore.takes),
    "practice": (practice.PRACTICE, practice.practice),
    "guided": (guided.GUIDED, guided.guided),
    "puzzle": (puzzles.PUZZLE, puzzles.puzzle),
    "progress": (puzzles.PROGRESS, puzzles.progress),
    "spellings": (spellings.SPELLINGS, spellings.spellings),
    "focus": (spellings.FOCUS, spellings.focus),
    "sheet": (spellings.SHEET, spellings.sheet),
    "examine": (examining.EXAMINE, examining.examine),
    "review": (review.REVIEW, review.review),
    "open": (opening.OPEN, opening.open_file),
    "bag": (bag.BAG, bag.bag),
}
# Any question may bring the owner's bag. These two go by the page's own beans all the same.
_WITHOUT_BAG = ("bag", "guided")


class Reply(NamedTuple):
    status: int  # as in HTTP
    text: str  # JSON


def reply(solver: Solver, question: str, text: str) -> Reply:
    """Answer a question whose details are JSON text."""
    try:
        shape, answer = QUESTIONS[one_of("the question", question, QUESTIONS)]
        engine, shape = engine_of(solver), shape._replace(optional=shape.optional | {"bag": dict})
        asked = ShapeCheck().known_part(parse_json(text), shape)
        if (owners := asked.pop("bag", None)) and question not in _WITHOUT_BAG:
            engine = bag.with_bag(engine, owners)
        return Reply(200, _compact(answer(engine, asked)))
    except JabukaError as cause:
        return Reply(400, _compact({"error": printable(plain_error(cause))}))


def thinks(question: str, text: str) -> bool:
    """Whether it may take seconds, and may be given up. A robot's move is never given up."""
    try:
        if question not in ("tips", "puzzle"):
            return question == "examine"
        asked = json.loads(text)
        if question == "puzzle":
            return asked["puzzle"]["kind"] == REVIEW and asked["move"] is not None
        if asked.get("think"):
            return True
        face_down, sides = asked["position"]["face_down"], len(asked["position"]["sides"])
        return bool(0 < face_down <= 2 * sides and not asked.get("gentle"))  # as an ending does
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


def _compact(answer: Json) -> str:
    return json.dumps(answer, separators=(",", ":"))


def setup(solver: Solver, *, site: bool) -> Json:
    """All that the page needs to draw itself, before it has asked anything."""
    engine = engine_of(solver)
    bean_set, basis = engine.bean_set, engine.lexicon.familiarity_basis
    return {
        "site": site,
        "beans": bag.counting_setup(bean_set),
        "words": engine.vocabulary(engine.judge_vocab).identity(),
        "english": engine.lexicon.is_english,
        "rules": engine.rules._asdict(),
        "reaches": {name: reach_in_words(reach, basis) for name, reach in REACHES.items()},
        "robots": list(ROBOTS),
        "switches": SWITCHES,
        "most_sides": limits.PLAYERS,
        "most_blanks": limits.BLANKS,
        "most_cards": tips.MOST_CARDS,
        "puzzles": puzzles.CHOICES,
        "most_text": spellings.MOST_TEXT,
        "guided": guided.first_step(engine),
        "empty_table": table.table(engine, {}),
    }
