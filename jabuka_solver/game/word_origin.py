"""How a word at a real table came by its beans, so that a correction can send them back."""

from collections import Counter
from itertools import islice, takewhile

from .. import limits
from ..rules.beans import BeanSet
from ..rules.notation import LaidWord
from ..rules.play import ACTIONS
from ..rules.position import TableWord
from .log import Event, GameLog


class WordOrigin:
    def __init__(self, game: GameLog, word: TableWord, bean_set: BeanSet) -> None:
        self._word, self._held, self._bean_set = word, game.position.blanks, bean_set
        # The word's events, the last first, each with the blanks that it cost every side
        self._events: list[tuple[Event, Counter[int]]] = []
        laid, owner, caller = word.laid, word.owner, word.owner
        for place in reversed(range(len(game.events))):
            event = game.events[place]
            made = event.source if event.action == "give" else event.laid
            if (event.side, made) != (owner, laid):
                continue
            before, after = (state.position.blanks for state in game.states[place : place + 2])
            cost = Counter({side: held - after[side] for side, held in enumerate(before)})
            # Whoever is given a word has called it, though another side was entered.
            self._events.append((event._replace(side=caller), cost))
            if event.source is None:
                break
            laid, owner = event.source, owner if event.owner is None else event.owner
            caller = owner if event.action in ("take", "give_back") else caller

    @property
    def was_played(self) -> bool:
        """Whether beans of it are known to have come from the pool."""
        return bool(self._word.past) or any(e.action == "make" for e, _ in self._events)

    @property
    def was_typed(self) -> bool:
        """Whether it was put down whole. One that lay there from the start is neither."""
        put = any(event.action == "put" and not event.source for event, _ in self._events)
        return put and not self.was_played

    @property
    def earlier(self) -> TableWord | None:
        """The word that it was before its last take or extension, if the game has that play."""
        plays = 0
        for event, _ in self._events:
            plays += (event.action in ACTIONS) - (event.action == "give_back")
            if plays > 0 and event.source and event.owner is not None:
                return TableWord(event.source, event.owner, self._word.past[:-1])
        return None

    def blanks_if_laid(self, new: LaidWord) -> tuple[int, ...]:
        """The blanks in hand. One goes back to the side that spent it, or is spent by the side
        that brought the bean which it replaces."""
        old, held = self._word.laid, list(self._held)
        spent = _total(self._events)
        for _ in range(len(old.blanks) - len(new.blanks)):
            side = next((side for side in spent if spent[side] > 0), self._word.owner)
            spent[side] -= 1
            held[side] = min(limits.BLANKS, held[side] + 1)
        replaced = (self._kinds(old) - self._kinds(new)).elements()
        for kind in islice(replaced, max(0, len(new.blanks) - len(old.blanks))):
            side = self._brought(kind)
            held[side] = max(0, held[side] - 1)
        return tuple(held)

    def blanks_if_given(self, side: int) -> tuple[int, ...]:
        """The new owner pays for the blanks that the old one spent, as far as it can."""
        owner, held = self._word.owner, list(self._held)
        own = list(takewhile(lambda each: each[0].side == owner, self._events))
        paid = max(0, min(_total(own)[owner], held[side], limits.BLANKS - held[owner]))
        held[owner] += paid
        held[side] -= paid
        return tuple(held)

    def _brought(self, kind: int) -> int:
        """The side whose play added such a bean, or a blank in its place."""

        def count(laid: LaidWord | None) -> int:
            return (
                sum(self._bean_set.kind_of.get(face) == kind for face in laid.faces) if laid else 0
            )

        plays = (event for event, _ in self._events if event.action in ACTIONS)
        sides = (play.side or 0 for play in plays if count(play.laid) > count(play.source))
        return next(sides, self._word.owner)

    def _kinds(self, laid: LaidWord) -> Counter[int]:
        return Counter(map(self._bean_set.kind, laid.lettered))


def _total(events: list[tuple[Event, Counter[int]]]) -> Counter[int]:
    """The sides are in the order of their latest cost."""
    total: Counter[int] = Counter()
    for _, cost in events:
        total.update({side: blanks for side, blanks in cost.items() if blanks})
    return total
