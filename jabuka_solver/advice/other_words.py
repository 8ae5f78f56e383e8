"""Which other words to show beside the tips, when there is room for only some."""

from collections.abc import Collection, Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from ..hints.engine import Engine
from ..hints.filters import Filters
from ..hints.reach import Reach
from ..hints.results import Plays
from ..rules.notation import LaidWord
from ..rules.play import Play, swing
from ..rules.position import Position
from .open_plays import OpenPlays, PlaySet


class OtherWord(NamedTuple):
    action: str
    source: LaidWord | None
    laid: LaidWord
    swing: int
    within_reach: bool = True


def other_words(
    engine: Engine,
    position: Position,
    side: int,
    reach: Reach,
    filters: Filters,
    listed: Plays,
    tips: Collection[Play],
) -> Iterator[OtherWord]:
    """Those within reach, from each laid word in turn, and then the smallest of the rest."""
    seen: set[object] = {(play.action, play.source, play.word) for play in tips}

    def new(words: Iterable[OtherWord]) -> Iterator[OtherWord]:
        for word in words:
            if (key := (word.action, word.source, word.laid.word)) not in seen:
                seen.add(key)
                yield word

    plays = OpenPlays(engine, engine.nodes(reach.vocab))
    every = plays.of_side(position, side, reach.narrowed(engine.hint_vocab))
    if filters.pattern:
        every = plays.spelling(every, engine.matching(filters.pattern))
    by_target: dict[object, list[PlaySet]] = {}
    for play_set in every:
        by_target.setdefault(play_set.source.target, []).append(play_set)
    turns = zip_longest(*(new(_best_first(plays, sets)) for sets in by_target.values()))
    yield from (word for turn in turns for word in turn if word)
    smallest = (play for play in reversed(listed) if engine.volunteers(play.word))
    yield from new(OtherWord(p.action, p.source, p.laid, p.swing, False) for p in smallest)


def _best_first(plays: OpenPlays, on_one_word: list[PlaySet]) -> Iterator[OtherWord]:
    """With the fewest blanks, then the most beans, and then the most familiar."""
    for play_set in sorted(
        on_one_word, key=lambda play_set: (play_set.spent, -play_set.layer.beans)
    ):
        action, old, _ = play_set.source.target
        gained = swing(action, play_set.layer.beans, play_set.source.beans)
        for node in plays.most_familiar_first(play_set):
            yield OtherWord(action, old, plays.lay(play_set, node), gained)
