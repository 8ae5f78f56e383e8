"""A player's cards, and when each comes back. docs/progress.md describes it.

Only what happened is kept. The schedule follows from that, so merging two copies is a union.
"""

import json
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from .. import limits
from ..errors import OptionError, counted, one_of
from ..hints.engine import Engine
from .puzzle import Puzzle, can_open, puzzle_to_data

# Right at the first try, right after a hint, and everything else.
SOLVED, HINTED, MISSED = RESULTS = ("solved", "hinted", "missed")

_FIRST_STEPS = (timedelta(minutes=10), timedelta(days=1))
_STEPS_AFTER_FORGETTING = (timedelta(minutes=10),)


class Attempt(NamedTuple):
    at: datetime
    result: str


class Card(NamedTuple):
    puzzle: Puzzle
    added: datetime
    attempts: tuple[Attempt, ...] = ()  # in the order of time

    @property
    def due(self) -> datetime:
        """A miss from a review has had no attempt, and is due at once."""
        return _due_after(self.attempts) if self.attempts else self.added


class Progress(NamedTuple):
    """It never changes: each function returns the next."""

    cards: Mapping[str, Card] = MappingProxyType({})  # by `card_key`
    solved: frozenset[datetime] = frozenset()  # when each right answer was given
    dailies: frozenset[date] = frozenset()  # the days whose puzzle is done, right or not


class Due(NamedTuple):
    cards: list[Card]  # those to play now, the longest overdue first
    next_at: datetime | None  # when the first of the others comes back
    skipped: int  # due, but not playable with this engine's words or beans


def card_key(puzzle: Puzzle) -> str:
    """What tells one card from another. Names, and the order of the beans, play no part."""
    position, bean_set = puzzle.position, puzzle.bean_set
    pool = sorted(map(bean_set.kind, position.pool))
    words = sorted((word.owner, str(word.laid), sorted(word.past)) for word in position.words)
    faces = " ".join(map(str, bean_set.kinds))
    return json.dumps([pool, words, position.blanks, position.face_down, puzzle.rules, faces])


def stored_time(now: datetime) -> datetime:
    """A time as it is stored: in UTC, and to the millisecond, as a browser has it."""
    if not isinstance(now, datetime) or now.utcoffset() is None:
        raise OptionError("the time must have a time zone, as datetime.now(UTC) has.")
    return now.astimezone(UTC).replace(microsecond=now.microsecond // 1000 * 1000)


def result_of(*, right: bool, hints: int) -> str:
    """Of the first legal answer. An illegal one may be a slip of the finger."""
    if not right:
        return MISSED
    return HINTED if hints else SOLVED


def with_misses(progress: Progress, puzzles: Iterable[Puzzle], now: datetime) -> Progress:
    """A review's misses become cards."""
    return with_cards(progress, [Card(puzzle, stored_time(now)) for puzzle in puzzles])


def with_cards(progress: Progress, cards: Iterable[Card]) -> Progress:
    """A table that has a card already gets no second one."""
    held = dict(progress.cards)
    for card in cards:
        key = card_key(card.puzzle)
        held[key] = _merged_card(held[key], card) if key in held else card
    return progress._replace(cards=held)


def with_attempt(
    progress: Progress, puzzle: Puzzle, result: str, now: datetime, daily: date | None = None
) -> Progress:
    """A new puzzle that was solved at the first try is only counted. Any other becomes a card."""
    if daily in progress.dailies:
        return progress  # The player has seen its answer.
    attempt = Attempt(stored_time(now), one_of("the result", result, RESULTS))
    if result != MISSED:
        progress = progress._replace(solved=progress.solved | {attempt.at})
    if daily:
        progress = progress._replace(dailies=progress.dailies | {daily})
    if result == SOLVED and card_of(progress, puzzle) is None:
        return progress
    return with_cards(progress, [Card(puzzle, attempt.at, (attempt,))])


def card_of(progress: Progress, puzzle: Puzzle) -> Card | None:
    return progress.cards.get(card_key(puzzle))


def merged(one: Progress, other: Progress) -> Progress:
    """All that either has. The order makes no difference, and nor does merging twice."""
    cards = with_cards(one, other.cards.values()).cards
    return Progress(cards, one.solved | other.solved, one.dailies | other.dailies)


def _merged_card(one: Card, other: Card) -> Card:
    first = min(one, other, key=lambda card: (card.added, json.dumps(puzzle_to_data(card.puzzle))))
    return first._replace(attempts=tuple(sorted({*one.attempts, *other.attempts})))


@lru_cache(maxsize=2 * limits.CARDS)
def _due_after(attempts: tuple[Attempt, ...]) -> datetime:
    import fsrs

    ratings = {SOLVED: fsrs.Rating.Good, HINTED: fsrs.Rating.Hard, MISSED: fsrs.Rating.Again}
    # Fuzzing would give the terminal and the page different days.
    scheduler = fsrs.Scheduler(
        learning_steps=_FIRST_STEPS, relearning_steps=_STEPS_AFTER_FORGETTING, enable_fuzzing=False
    )
    state = fsrs.Card(card_id=0, due=attempts[0].at)  # Without an id, it sleeps to make one.
    for at, result in attempts:
        state, _ = scheduler.review_card(state, ratings[result], at)
    return state.due


def can_play(engine: Engine, puzzle: Puzzle) -> bool:
    """A puzzle brings its own beans and house rules, but its answer must be in today's list."""
    word = puzzle.answer.laid.word if puzzle.answer else None
    if word and (engine.why_unlisted(word) or not engine.volunteers(word)):
        return False
    return can_open(engine, puzzle.bean_set)


def due_cards(progress: Progress, engine: Engine, now: datetime) -> Due:
    cards: list[Card] = []
    now, skipped = stored_time(now), 0
    for due, key in sorted((card.due, key) for key, card in progress.cards.items()):
        playable = can_play(engine, progress.cards[key].puzzle)
        if due > now and playable:
            return Due(cards, due, skipped)
        if playable:
            cards.append(progress.cards[key])
        elif due <= now:
            skipped += 1
    return Due(cards, None, skipped)


def skipped_in_words(skipped: int) -> str:
    needs, it = ("needs", "It is") if skipped == 1 else ("need", "They are")
    return f"{counted(skipped, 'due card')} {needs} other words or beans. {it} kept, and skipped."


def wait_in_words(due: datetime, now: datetime) -> str:
    """Such as "in 10 minutes"."""
    minutes = (due - now) / timedelta(minutes=1)
    if minutes <= 0:
        return "now"
    if round(minutes) < 60:
        return f"in {counted(max(1, round(minutes)), 'minute')}"
    if round(minutes / 60) < 24:
        return f"in {counted(round(minutes / 60), 'hour')}"
    return f"in {counted(round(minutes / 60 / 24), 'day')}"
