"""Shortest chains of takes."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..index.bits import bits_at, members
from ..rules.notation import LaidWord
from .layers import Layer
from .word_graph import WordGraph


class _Tail(NamedTuple):
    """A chain from some word to the goal."""

    cost: int  # A rarer word costs more.
    rows: tuple[int, ...]


class _Unmet:
    """Laid words, of which each is given out only once. The order is by beans, then as given."""

    def __init__(self, words: WordGraph, rows: Iterable[int]) -> None:
        self._words, by_beans = words, defaultdict(list)
        for row in rows:
            by_beans[words.beans(row)].append(row)
        self._layers = {beans: Layer(words, by_beans[beans]) for beans in sorted(by_beans)}
        self._left = {beans: layer.every for beans, layer in self._layers.items()}

    def takers_of(self, old: LaidWord) -> Iterator[int]:
        sizes, may_take = range(len(old), len(old) + self._words.add + 1), self._words.may_take
        return self._meet(old, sizes, Layer.holding, lambda new: may_take(old.word, new))

    def taken_by(self, new: LaidWord) -> Iterator[int]:
        sizes, may_take = range(len(new) - self._words.add, len(new) + 1), self._words.may_take
        return self._meet(new, sizes, Layer.within, lambda old: may_take(old, new.word))

    def _meet(
        self,
        laid: LaidWord,
        sizes: range,
        sift: Callable[[Layer, Counter[int], int], int],
        allowed: Callable[[str], bool],
    ) -> Iterator[int]:
        tally = Counter(map(self._words.engine.bean_set.kind, laid.faces))
        for beans, layer in self._layers.items():
            if beans in sizes and self._left[beans]:
                fit = members(sift(layer, tally, self._left[beans]))
                if met := [at for at in fit if allowed(self._words.lay(layer.rows[at]).word)]:
                    self._left[beans] ^= bits_at(met)
                    yield from (layer.rows[at] for at in met)


def shortest_chain(
    words: WordGraph, start: LaidWord, goal: LaidWord, spelled: bool
) -> list[LaidWord] | None:
    """The shortest chain, through the commonest words. Unless `spelled`, any way lays the goal."""
    words.require_listed(goal.word)
    goals = [goal] if spelled else [LaidWord(way) for way in words.engine.bean_set.ways(goal.word)]
    if start in goals:
        return [start]
    # Beans never leave a word, so only the words between the two ends can be on the way.
    between = dict.fromkeys(
        row
        for end in goals
        for row in words.rows(range(len(end) + 1), holding=start.faces, within=end.faces)
    )
    unmet = _Unmet(words, (row for row in between if words.lay(row) != start))
    levels, frontier = [], [start]
    while set(goals).isdisjoint(frontier):
        levels.append([row for old in frontier for row in unmet.takers_of(old)])
        if not (frontier := list(map(words.lay, levels[-1]))):
            return None
    row_of = dict(zip(frontier, levels.pop(), strict=True))
    ends = [row_of[end] for end in goals if end in row_of]
    return [start, *map(words.lay, _commonest_chain(words, levels, ends))]


def holds_the_beans(words: WordGraph, start: LaidWord, goal: str) -> bool:
    """Whether some way to lay the goal has every bean of the start, as any chain needs."""
    bean_set = words.engine.bean_set
    need = bean_set.tally(start.faces)
    return any(all(map(operator.le, need, bean_set.tally(way))) for way in bean_set.ways(goal))


def _commonest_chain(words: WordGraph, levels: list[list[int]], ends: list[int]) -> tuple[int, ...]:
    """A word from each level and then an end. No edge is held, as there may be many millions."""

    def with_first_word(tail: _Tail) -> int:
        return tail.cost + words.rarity(tail.rows[0])

    tails = [_Tail(0, (end,)) for end in ends]
    for level in reversed(levels):
        unmet, order = _Unmet(words, level), {row: place for place, row in enumerate(level)}
        # The cheapest tails choose first, so each word joins the best that it can.
        joined = {
            tail: sorted(unmet.taken_by(words.lay(tail.rows[0])), key=order.__getitem__)
            for tail in sorted(tails, key=with_first_word)
        }
        tails = [
            _Tail(with_first_word(tail), (row, *tail.rows))
            for tail in tails
            for row in joined[tail]
        ]
        tails.sort(key=operator.attrgetter("cost"))
    return min(tails, key=with_first_word).rows
