"""Shortest chains of takes.

Long words are few, so the search goes back from the goal, and reads only the layers that it comes
to. It ends long before numba could load, and so has no use for the compiled graph.
"""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from ..index.bits import bits_at, members
from ..index.nodes import Layer
from ..rules.notation import LaidWord
from .layers import find_layer, one_play_away
from .word_graph import WordGraph

_ADULT_COST = 1_000  # more than any chain of rare words


class _Word(NamedTuple):
    """A laid word, by its place in its layer."""

    beans: int
    place: int


class _Tail(NamedTuple):
    """A chain from some word to the goal."""

    cost: int  # A rarer word costs more.
    words: tuple[_Word, ...]


class _Unmet(dict[int, int]):
    """By number of beans, a set of that layer's words. Each is made when it is first asked for."""

    def __init__(self, at_first: Callable[[int], int]) -> None:
        self._at_first = at_first

    def __missing__(self, beans: int) -> int:
        return self.setdefault(beans, self._at_first(beans))


def _only(level: list[_Word]) -> _Unmet:
    places = defaultdict(list)
    for beans, place in level:
        places[beans].append(place)
    return _Unmet(lambda beans: bits_at(places[beans]))


class _WordsBetween:
    """Beans never leave a word, so a chain keeps to the words between its two ends."""

    def __init__(self, words: WordGraph, start: LaidWord, goals: list[LaidWord]) -> None:
        self._words, self._start, self._goals = words, start, goals
        self._faces = list(reduce(operator.or_, (Counter(end.faces) for end in goals)).elements())
        self._tally = words.engine.bean_set.tally
        self._goal_beans = [self._tally(end.faces) for end in goals]
        self._layers: dict[int, Layer] = {}
        self._in_goals: dict[int, list[int]] = {}

    def _layer(self, beans: int) -> Layer:
        if beans not in self._layers:
            self._layers[beans] = find_layer(self._words, beans, self._start.faces, self._faces)
        return self._layers[beans]

    def row(self, word: _Word) -> int:
        return self._layer(word.beans).rows[word.place]

    def lay(self, word: _Word) -> LaidWord:
        return self._words.lay(self.row(word))

    def ends(self) -> list[_Word]:
        """The goals that are nodes, in their order."""
        return [
            _Word(len(end), place)
            for end, tally in zip(self._goals, self._goal_beans, strict=True)
            for layer in [self._layer(len(end))]
            for place in members(layer.holding(enumerate(tally)))
            if self._words.lay(layer.rows[place]) == end
        ]

    def order(self, word: _Word) -> tuple[int, int, int]:
        """Between chains that are as good, fewer beans win, and then an earlier way to the goal."""
        if word.beans not in self._in_goals:
            layer = self._layer(word.beans)
            self._in_goals[word.beans] = [layer.laid_from(b, layer.every) for b in self._goal_beans]
        in_goal = [bits >> word.place & 1 for bits in self._in_goals[word.beans]]
        return word.beans, in_goal.index(1), word.place

    def all_but(self, met: list[_Word]) -> _Unmet:
        chosen = _only(met)
        return _Unmet(lambda beans: self._layer(beans).every & ~chosen[beans])

    def takers_of(self, old: LaidWord, unmet: _Unmet) -> list[_Word]:
        """The unmet words that take this one. They are then unmet no longer."""
        sizes, may_take = range(len(old), len(old) + self._words.add + 1), self._words.may_take
        return self._meet(old, sizes, unmet, lambda new: may_take(old.word, new))

    def taken_by(self, new: LaidWord, unmet: _Unmet) -> list[_Word]:
        """Likewise, those that it takes."""
        sizes = range(max(len(self._start), len(new) - self._words.add), len(new) + 1)
        may_take = self._words.may_take
        return self._meet(new, sizes, unmet, lambda old: may_take(old, new.word), reverse=True)

    def _meet(
        self,
        laid: LaidWord,
        sizes: range,
        unmet: _Unmet,
        allowed: Callable[[str], bool],
        reverse: bool = False,
    ) -> list[_Word]:
        tally, spelling, found = self._tally(laid.faces), self._words.spelling, list[_Word]()
        for beans in filter(unmet.__getitem__, sizes):
            layer = self._layer(beans)
            if fit := one_play_away(layer, tally, unmet[beans], reverse):
                met = [place for place in members(fit) if allowed(spelling(layer.rows[place]))]
                unmet[beans] ^= bits_at(met)
                found += (_Word(beans, place) for place in met)
        return found


def shortest_chain(
    words: WordGraph, start: LaidWord, goal: LaidWord, spelled: bool
) -> list[LaidWord] | None:
    """The shortest chain, through the commonest words. Unless `spelled`, any way lays the goal."""
    words.require_listed(goal.word)
    goals = [goal] if spelled else [LaidWord(way) for way in words.engine.bean_set.ways(goal.word)]
    if start in goals:
        return [start]
    if not (goals := [end for end in goals if _holds(words, end, start)]):
        return None
    between = _WordsBetween(words, start, goals)
    ends = between.ends()
    # Each level is one take further from the goal, until one takes the start.
    backward, unmet = [ends], between.all_but(ends)
    while not between.takers_of(start, _only(backward[-1])):
        news = map(between.lay, backward[-1])
        backward.append([old for new in news for old in between.taken_by(new, unmet)])
        if not backward[-1]:
            return None
    # Of those, only the words that the start leads to are on a shortest chain.
    levels, olds = list[list[_Word]](), iter([start])
    for level in reversed(backward):
        unmet = _only(level)
        takers = (sorted(between.takers_of(old, unmet), key=between.order) for old in olds)
        levels.append([new for news in takers for new in news])
        olds = map(between.lay, levels[-1])
    levels[-1].sort(key=ends.index)
    return [start, *map(between.lay, _commonest_chain(words, between, levels))]


def _holds(words: WordGraph, new: LaidWord, old: LaidWord) -> bool:
    tally = words.engine.bean_set.tally
    return all(map(operator.le, tally(old.faces), tally(new.faces)))


def holds_the_beans(words: WordGraph, start: LaidWord, goal: str) -> bool:
    """Whether some way to lay the goal has every bean of the start, as any chain needs."""
    return any(_holds(words, LaidWord(way), start) for way in words.engine.bean_set.ways(goal))


def _commonest_chain(
    words: WordGraph, between: _WordsBetween, levels: list[list[_Word]]
) -> tuple[_Word, ...]:
    """A word from each level. No edge is held, as there may be many millions."""

    def with_first_word(tail: _Tail) -> int:
        row = between.row(tail.words[0])
        adult = not words.engine.volunteers(words.spelling(row))
        return tail.cost + words.rarity(row) + _ADULT_COST * adult

    tails = [_Tail(0, (end,)) for end in levels[-1]]
    for level in reversed(levels[:-1]):
        unmet, order = _only(level), {word: place for place, word in enumerate(level)}
        # The cheapest tails choose first, so each word joins the best that it can.
        joined, left = {}, len(level)
        for tail in sorted(tails, key=with_first_word):
            joined[tail] = between.taken_by(between.lay(tail.words[0]), unmet)
            if not (left := left - len(joined[tail])):
                break
        tails = [
            _Tail(with_first_word(tail), (word, *tail.words))
            for tail in tails
            for word in sorted(joined.get(tail, ()), key=order.__getitem__)
        ]
        tails.sort(key=operator.attrgetter("cost"))
    return min(tails, key=with_first_word).words
