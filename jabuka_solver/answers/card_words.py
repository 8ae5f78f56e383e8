"""What the terminal and the page both tell of a player's cards."""

from datetime import date

from ..errors import counted
from ..puzzles.clock import Clock
from ..puzzles.progress import Card, Due


def return_in_words(card: Card, clock: Clock) -> str:
    when = _when(card.due(clock), clock)
    if card.rests(clock):
        return f"This is a tricky one, so it will have a rest. It comes back {when}."
    return f"This one comes back {when}."


def due_in_words(due: Due, clock: Clock) -> list[str]:
    """No sentence at all for a player with no cards."""
    told = []
    if due.cards:
        told.append(f"{counted(len(due.cards), 'card')} {_is(len(due.cards))} due.")
    elif due.next_day:
        told.append(f"No card is due. The next comes back {_when(due.next_day, clock)}.")
    if due.resting:
        told.append(f"{counted(due.resting, 'tricky card')} {_is(due.resting)} having a rest.")
    return told


def unplayable_in_words(count: int) -> str:
    cards, it = counted(count, "due card"), "It is" if count == 1 else "They are"
    return f"{cards} cannot be set with these words and beans. {it} kept, and skipped."


def _when(day: date, clock: Clock) -> str:
    days = (day - clock.today).days
    if days > 1:
        return f"in {counted(days, 'day')}"
    return "tomorrow" if days == 1 else "today"


def _is(count: int) -> str:
    return "is" if count == 1 else "are"
