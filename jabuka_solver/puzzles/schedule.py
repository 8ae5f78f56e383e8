"""The day on which a card comes back, from how it went on each earlier day."""

from datetime import UTC, date, datetime, time
from functools import lru_cache
from itertools import takewhile

from .. import limits
from .clock import DAY

# Right at the first try, right after a hint, and everything else.
SOLVED, HINTED, MISSED = RESULTS = ("solved", "hinted", "missed")

# Both are assumed. A card that is too hard today should not spoil every day.
_DAYS_MISSED_TO_REST, _REST = 3, 14 * DAY

Tries = tuple[tuple[date, str], ...]  # each day and result, the earliest first


def needs_rest(tries: Tries) -> bool:
    misses = takewhile(lambda each: each[1] == MISSED, reversed(tries))
    return len(set(misses)) >= _DAYS_MISSED_TO_REST


@lru_cache(maxsize=2 * limits.CARDS)
def due_after(tries: Tries) -> date:
    import fsrs

    if needs_rest(tries):
        return tries[-1][0] + _REST
    ratings = {SOLVED: fsrs.Rating.Good, HINTED: fsrs.Rating.Hard, MISSED: fsrs.Rating.Again}
    # Fuzzing would give the terminal and the page different days.
    scheduler = fsrs.Scheduler(
        learning_steps=(DAY, DAY), relearning_steps=(DAY,), enable_fuzzing=False
    )
    state = fsrs.Card(card_id=0)  # Without an id, it sleeps to make one.
    for day, result in tries:
        # It counts spans of 24 hours, and from one evening to breakfast must be a day too.
        at = datetime.combine(day, time(), UTC)
        state, _ = scheduler.review_card(state, ratings[result], at)
    return state.due.date()
