"""A player's cards, when each comes back, and the samples of their skill.

Only what happened is kept. The schedule and the level follow from that, so merging two copies is a
union. docs/reference/games.md describes it.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from operator import itemgetter
from types import MappingProxyType
from typing import NamedTuple

from ..errors import OptionError, RecordError, one_of
from ..hints.engine import Engine
from ..review.history import History
from ..rules.house import HouseRules
from .clock import DAY, Clock
from .puzzle import REVIEW, Puzzle, flaw, puzzle_to_data
from .schedule import HINTED, MISSED, RESULTS, SOLVED, Tries, due_after, needs_rest

FOUND, HELPED, NOT_FOUND, GAME = SAMPLE_RESULTS = ("found", "helped", "not_found", "game")
MOST_POINTS = 999


class Attempt(NamedTuple):
    at: datetime
    result: str
    seen: datetime | None = None  # when `at` was found to be in the future


class Card(NamedTuple):
    puzzle: Puzzle
    added: datetime
    attempts: tuple[Attempt, ...] = ()  # as `in_order` gives them
    hinted: datetime | None = None  # when a hint was given, if no answer has followed

    def due(self, clock: Clock) -> date:
        """A time in the future counts as the time when it was first seen.

        Until that is stored, the card is due today, or each look would put it off again.
        """
        if any(_is_unseen(attempt, clock.now) for attempt in self.attempts):
            return clock.today
        if self.attempts:
            return due_after(self._tries(clock))
        if self.added > clock.now:
            return clock.today
        # A miss from a review is due at once. A new puzzle that was left makes way for others.
        was_left = self.hinted and self.puzzle.kind != REVIEW
        return clock.day_of(self.added) + DAY if was_left else clock.day_of(self.added)

    def rests(self, clock: Clock) -> bool:
        return self.due(clock) > clock.today and needs_rest(self._tries(clock))

    def _tries(self, clock: Clock) -> Tries:
        ahead = [(seen, result) for at, result, seen in self.attempts if seen and at > clock.now]
        past = [(at, result) for at, result, _ in self.attempts if at <= clock.now]
        by_time = sorted(ahead + past, key=itemgetter(0))
        return tuple((clock.day_of(at), result) for at, result in by_time)


class Sample(NamedTuple):
    """What one game, or the first go at one puzzle, showed of the player's skill."""

    at: datetime
    result: str
    points: int  # the skill in the game, or the difficulty of the puzzle's answer


class Progress(NamedTuple):
    """It never changes: each function returns the next."""

    cards: Mapping[str, Card] = MappingProxyType({})  # by `card_key`
    solved: frozenset[datetime] = frozenset()  # when each right answer was given
    dailies: frozenset[date] = frozenset()  # the days whose puzzle is done, right or not
    known: frozenset[str] = frozenset()  # the `_mark` of each puzzle that needed no card
    samples: Mapping[str, Sample] = MappingProxyType({})  # by the mark of the game or the puzzle
    removed: frozenset[str] = frozenset()  # the `card_mark` of each card that was removed


class Due(NamedTuple):
    cards: list[Card]  # those to play now, the longest overdue first
    next_day: date | None  # when the first of the others comes back
    unplayable: int  # due, but not with these words and beans
    resting: int


def card_key(puzzle: Puzzle) -> str:
    """What tells one card from another. Names, and the order of the beans, play no part."""
    position, bean_set = puzzle.position, puzzle.bean_set
    pool = sorted(map(bean_set.kind, position.pool))
    words = sorted((word.owner, str(word.laid), sorted(word.past)) for word in position.words)
    faces = " ".join(map(str, bean_set.kinds))
    # Without the rules that are off, so that a new house rule changes no `card_mark`.
    usual = HouseRules()._asdict()
    rules = sorted(rule for rule in puzzle.rules._asdict().items() if rule not in usual.items())
    return json.dumps([pool, words, position.blanks, position.face_down, rules, faces])


def card_mark(puzzle: Puzzle) -> str:
    """A short name for a card. It is stored, so it must never change."""
    return _hashed([card_key(puzzle)])


def _mark(puzzle: Puzzle) -> str:
    """A short name for a table. It must never change either."""
    position = puzzle.position
    words = sorted(f"{word.owner}{word.laid}" for word in position.words)
    return _hashed([*sorted(position.pool), *words, str(position.face_down)])


def game_mark(history: History, side: int) -> str:
    """A short name for one side of a game, by the words laid in it. It must never change either."""
    words = (str(step.event.laid) for step in history.steps if step.event)
    return _hashed(["game", str(side), *words])


def _hashed(parts: list[str]) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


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
    """A table that has a card already gets no second one, and one that was removed gets none."""
    held = dict(progress.cards)
    for card in cards:
        key = card_key(card.puzzle)
        held[key] = _merged_card(held[key], card) if key in held else card
    return _less_removed(progress._replace(cards=held))


def without_card(progress: Progress, puzzle: Puzzle) -> Progress:
    """Its mark stays, or an older copy or a second review would bring the card back."""
    return _less_removed(progress._replace(removed=progress.removed | {card_mark(puzzle)}))


def _less_removed(progress: Progress) -> Progress:
    if not progress.removed:
        return progress
    cards = progress.cards.items()
    kept = {key: card for key, card in cards if _hashed([key]) not in progress.removed}
    return progress._replace(cards=kept)


def new_cards(before: Progress, after: Progress) -> int:
    return len(after.cards.keys() - before.cards.keys())


def with_game(progress: Progress, mark: str, skill: int, now: datetime) -> Progress:
    return with_samples(progress, [(mark, Sample(stored_time(now), GAME, skill))])


def with_samples(progress: Progress, samples: Iterable[tuple[str, Sample]]) -> Progress:
    """Of a game or a puzzle that is met twice, the first time counts."""
    held = dict(progress.samples)
    for mark, sample in samples:
        held[mark] = min(sample, held.get(mark, sample))
    return progress._replace(samples=held)


def counts(progress: Progress, puzzle: Puzzle, clock: Clock, daily: date | None = None) -> bool:
    """A player who has seen a puzzle's answer gets nothing for it, until it is due as a card."""
    card = None if daily else card_of(progress, puzzle)
    is_due = card is not None and card.due(clock) <= clock.today
    return is_due or _is_first_go(progress, puzzle, daily)


def _is_first_go(progress: Progress, puzzle: Puzzle, daily: date | None = None) -> bool:
    if daily in progress.dailies:
        return False
    if card := card_of(progress, puzzle):
        return not card.attempts
    return _mark(puzzle) not in progress.known and card_mark(puzzle) not in progress.removed


def with_hint(progress: Progress, puzzle: Puzzle, now: datetime) -> Progress:
    """The hint counts against the next answer, even if the player leaves before giving one."""
    card, now = card_of(progress, puzzle), stored_time(now)
    if card.hinted if card else not _is_first_go(progress, puzzle):
        return progress
    return with_cards(progress, [Card(puzzle, now, hinted=now)])


def with_attempt(
    progress: Progress,
    puzzle: Puzzle,
    result: str,
    now: datetime,
    daily: date | None = None,
    difficulty: int | None = None,
) -> Progress:
    """A new puzzle that was solved at the first try is only counted. Any other becomes a card.

    With its `difficulty`, the first go at it is a sample of the player's skill too.
    """
    now, result = stored_time(now), one_of("the result", result, RESULTS)
    card = card_of(progress, puzzle)
    if card and not daily:  # The page may send one answer twice.
        is_repeat = any(attempt.at == now for attempt in card.attempts)
    else:
        is_repeat = not _is_first_go(progress, puzzle, daily)
    if daily:
        progress = progress._replace(dailies=progress.dailies | {daily})
    if is_repeat:
        return progress
    if result == SOLVED and card and card.hinted:
        result = HINTED
    if difficulty is not None and not (card and card.attempts):
        sample = Sample(now, {SOLVED: FOUND, HINTED: HELPED, MISSED: NOT_FOUND}[result], difficulty)
        progress = with_samples(progress, [(_mark(puzzle), sample)])
    if result != MISSED:
        progress = with_solved(progress, now)
    if result == SOLVED and card is None:
        return progress._replace(known=progress.known | {_mark(puzzle)})
    card = card or Card(puzzle, now)
    card = card._replace(attempts=in_order([*card.attempts, Attempt(now, result)]), hinted=None)
    return progress._replace(cards={**progress.cards, card_key(puzzle): card})


def with_solved(progress: Progress, now: datetime) -> Progress:
    """A right answer. One that follows a weaker one changes neither the card nor the level."""
    return progress._replace(solved=progress.solved | {stored_time(now)})


def seen_at(progress: Progress, now: datetime) -> Progress:
    """The attempts that a wrong clock put in the future are noted as seen now."""
    now, cards = stored_time(now), dict(progress.cards)
    for key, card in progress.cards.items():
        if unseen := [each._replace(seen=now) for each in card.attempts if _is_unseen(each, now)]:
            cards[key] = card._replace(attempts=in_order([*card.attempts, *unseen]))
    return progress._replace(cards=cards)


def _is_unseen(attempt: Attempt, now: datetime) -> bool:
    return attempt.at > now and (attempt.seen is None or attempt.seen > now)


def in_order(attempts: Iterable[Attempt]) -> tuple[Attempt, ...]:
    """By time, and each once, as it was first seen."""
    first: dict[tuple[datetime, str], Attempt] = {}
    for attempt in sorted(attempts, key=lambda each: (each.at, each.result, each.seen or each.at)):
        first.setdefault((attempt.at, attempt.result), attempt)
    return tuple(first.values())


def card_of(progress: Progress, puzzle: Puzzle) -> Card | None:
    return progress.cards.get(card_key(puzzle))


def merged(one: Progress, other: Progress) -> Progress:
    """All that either has and neither removed. The order makes no difference, nor merging twice."""
    removed = one.removed | other.removed
    return Progress(
        cards=with_cards(one._replace(removed=removed), other.cards.values()).cards,
        solved=one.solved | other.solved,
        dailies=one.dailies | other.dailies,
        known=one.known | other.known,
        samples=with_samples(one, other.samples.items()).samples,
        removed=removed,
    )


def imported(own: Progress, other: Progress, name: str) -> Progress:
    """`merged`, unless that would bring in a card that can never be set."""
    both = merged(own, other)
    for number, (key, card) in enumerate(other.cards.items(), 1):
        if key in both.cards and key not in own.cards and (reason := flaw(card.puzzle)):
            raise RecordError(
                f"{name} cannot be opened: card {number} cannot be set, since {reason}. "
                "Take that card out of the file, and try again."
            )
    return both


def _merged_card(one: Card, other: Card) -> Card:
    first = min(one, other, key=lambda card: (card.added, json.dumps(puzzle_to_data(card.puzzle))))
    attempts = in_order([*one.attempts, *other.attempts])
    hinted = max(filter(None, [one.hinted, other.hinted]), default=None)
    if hinted and any((each.seen or each.at) >= hinted for each in attempts):
        hinted = None
    return first._replace(attempts=attempts, hinted=hinted)


def can_play(engine: Engine, puzzle: Puzzle) -> bool:
    """A puzzle brings its own beans and house rules, but its answer must be in today's list."""
    word = puzzle.answer.laid.word if puzzle.answer else None
    if word and (engine.why_unlisted(word) or not engine.volunteers(word)):
        return False
    return engine.can_use(puzzle.bean_set) and not flaw(puzzle)


def due_cards(progress: Progress, engine: Engine, clock: Clock) -> Due:
    cards: list[Card] = []
    today, next_day, unplayable = clock.today, None, 0
    days = {key: card.due(clock) for key, card in progress.cards.items()}
    for key in sorted(days, key=lambda key: (days[key], progress.cards[key].added, key)):
        playable = can_play(engine, progress.cards[key].puzzle)
        if days[key] > today and playable:
            next_day = days[key]
            break
        if playable:
            cards.append(progress.cards[key])
        elif days[key] <= today:
            unplayable += 1
    resting = sum(card.rests(clock) for card in progress.cards.values())
    return Due(cards, next_day, unplayable, resting)
