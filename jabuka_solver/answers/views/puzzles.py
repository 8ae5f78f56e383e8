"""A puzzle to solve, and the progress that the browser holds.

The page hands a puzzle back as it got it, and keeps the hints and the solution until they are due.
"""

from datetime import datetime

from ... import limits
from ...errors import LimitError, RecordError
from ...game.records import NewerFormat
from ...game.shapes import RULES, Keys, ListOf
from ...hints.engine import Engine
from ...puzzles.answering import hints, judge_answer, solution, task
from ...puzzles.making import daily_puzzle, new_puzzle
from ...puzzles.progress import (
    Progress,
    card_of,
    due_cards,
    merged,
    result_of,
    skipped_in_words,
    wait_in_words,
    with_attempt,
    with_misses,
)
from ...puzzles.progress_format import (
    day_from_text,
    progress_from_text,
    progress_to_text,
    time_from_text,
)
from ...puzzles.puzzle import (
    KINDS,
    LEVELS,
    REVIEW,
    SOLVER,
    TITLES,
    Move,
    Puzzle,
    engine_with,
    puzzle_from_data,
    puzzle_to_data,
    ruled,
)
from ...rules.notation import LaidWord
from ...rules.play import Play
from ...rules.verdict import Verdict
from ...support.encodings import decode
from ..listing import Json
from .asked import with_rules
from .cards import play_card, table_view
from .judge import read_word
from .practice import shown_names
from .wording import plain_error, plain_reason, waiting

_MOVE = Keys({}, {"text": str, "laid": str, "from": str}, '{"text": "pond"}')
PUZZLE = Keys(
    {},
    {
        "puzzle": dict,
        "move": _MOVE,
        "daily": str,
        "seed": int,
        "kind": str,
        "level": str,
        "rules": RULES,
    },
    '{"seed": 1, "level": "easy"}',
)
_ATTEMPT = Keys({"right": bool, "hints": int}, {"daily": str}, '{"right": true, "hints": 0}')
_CHANGE = Keys({"cards": ListOf(dict), "at": str}, {"attempt": _ATTEMPT}, '{"cards": [...], ...}')
PROGRESS = Keys(
    {"now": str, "today": str},
    {"progress": str, "changes": ListOf(_CHANGE), "hex": str},
    '{"now": "2031-12-31T18:30:00.000Z", "today": "2031-12-31"}',
)
_NEWER = "A newer version of this page stored your progress. It is left as it is. Update the page."
_DAMAGED = "Your stored progress is damaged. It is left as it is, until you tap Start again."
CHOICES = {
    "kinds": {kind: TITLES[kind] for kind in KINDS},
    "levels": LEVELS,
    "usual_level": LEVELS[0],
    "most_bytes": limits.PROGRESS_BYTES,
}


def puzzle(engine: Engine, asked: Json) -> Json:
    """The `puzzle` that is given, or the `daily` one, or a new one. An empty `move` is waiting."""
    if "puzzle" in asked:
        posed = puzzle_from_data(asked["puzzle"])
    elif "daily" in asked:
        posed = daily_puzzle(engine, day_from_text(asked["daily"]))
    else:
        maker = with_rules(engine, asked.get("rules"))
        posed = new_puzzle(maker, asked.get("seed", 0), asked.get("kind"), asked.get("level"))
    engine = engine_with(engine, posed.bean_set, posed.rules)
    names = tuple(name[0].upper() + name[1:] for name in shown_names(posed.position))
    shown = posed._replace(position=posed.position._replace(names=names))
    best, why = solution(engine, shown)
    return {
        "puzzle": puzzle_to_data(posed),
        "view": table_view(engine, shown.position) | {"winners": []},
        "title": TITLES[posed.kind],
        "level": posed.level,
        "task": task(posed),
        "may_wait": posed.kind == REVIEW,
        "waiting": waiting(posed.position.face_down),
        "hints": hints(engine, posed),
        "solution": {"play": _card(shown, best), "why": _in_words(why)},
        "verdict": _verdict(engine, shown, asked["move"]) if "move" in asked else None,
    }


def _verdict(engine: Engine, posed: Puzzle, move: Json) -> Json:
    call = read_word(engine, move["text"]) if "text" in move else None
    if "laid" in move:
        source = LaidWord.parse(move["from"], engine.bean_set) if "from" in move else None
        call = Move(LaidWord.parse(move["laid"], engine.bean_set), source).call
    outcome = judge_answer(engine, posed, call)
    return {
        "result": outcome.result,
        "why": _in_words(outcome.why),
        "play": _card(posed, outcome.play) if outcome.play else None,
        "choices": [_card(posed, ruled(posed, choice)) for choice in outcome.choices],
        "estimated": outcome.estimated,
    }


def _card(posed: Puzzle, play: Play | Verdict | None) -> Json | None:
    return None if play is None else play_card(posed.bean_set, posed.position, SOLVER, play)


def _in_words(sentences: list[str]) -> str:
    return " ".join(plain_reason(each) for each in sentences if each)


def progress(engine: Engine, asked: Json) -> Json:
    """How things stand after the `changes`, and after merging a file that comes in `hex`.

    The answer's `progress` is the text to store, or null if the old one stands.
    """
    now, before = time_from_text(asked["now"]), Progress()
    try:
        if "progress" in asked:
            before = progress_from_text(asked["progress"], "the progress")
    except RecordError as cause:
        newer = isinstance(cause, NewerFormat)
        return {"unreadable": _NEWER if newer else _DAMAGED, "newer": newer}
    after, text, refused, is_full, outcomes = before, None, None, False, []
    for change in asked.get("changes", []):
        try:
            changed, outcome = _changed(after, change, now)
            text, after = progress_to_text(changed), changed
        except (LimitError, RecordError) as cause:  # It must not hold up the changes after it.
            refused, outcome = plain_error(str(cause)), {"new": 0, "back_in": None}
            is_full = is_full or isinstance(cause, LimitError)
        outcomes.append(outcome)
    cards = len(after.cards)
    if "hex" in asked:
        after = merged(after, _opened(asked["hex"]))
        text = progress_to_text(after)
    due = due_cards(after, engine, now)
    return {
        "progress": text,
        "outcomes": outcomes,
        "opened": len(after.cards) - cards,
        "refused": refused and f"A result was not kept. {refused}",
        "is_full": is_full or len(after.cards) >= limits.CARDS,
        "cards": len(after.cards),
        "solved": len(after.solved),
        "daily_done": day_from_text(asked["today"]) in after.dailies,
        "due": len(due.cards),
        "first_due": puzzle_to_data(due.cards[0].puzzle) if due.cards else None,
        "next_in": due.next_at and wait_in_words(due.next_at, now),
        "skipped": skipped_in_words(due.skipped) if due.skipped else None,
    }


def _changed(before: Progress, change: Json, now: datetime) -> tuple[Progress, Json]:
    """Without an `attempt`, its cards are a review's misses."""
    puzzles, at = list(map(puzzle_from_data, change["cards"])), time_from_text(change["at"])
    after, card = before, None
    if attempt := change.get("attempt"):
        result = result_of(right=attempt["right"], hints=attempt["hints"])
        daily = day_from_text(attempt["daily"]) if "daily" in attempt else None
        for each in puzzles:
            after = with_attempt(after, each, result, at, daily)
            card = card_of(after, each)
    else:
        after = with_misses(before, puzzles, at)
    new = len(after.cards) - len(before.cards)
    return after, {"new": new, "back_in": card and wait_in_words(card.due, now)}


def _opened(in_hex: str) -> Progress:
    try:
        content = bytes.fromhex(in_hex)
    except ValueError:
        raise RecordError("that file did not arrive whole. Open it again.") from None
    return progress_from_text(decode(content), "that file")
