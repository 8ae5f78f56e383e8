"""What a side had to choose from on one table, without spending a blank."""

from collections.abc import Iterator
from functools import cached_property

from .. import limits
from ..advice.choosing import nodes_for
from ..advice.open_plays import OpenPlays, PlaySet
from ..advice.players import Player
from ..advice.thief import old_word, source_of
from ..advice.weighing import Weighed, Weigher
from ..hints.engine import Engine
from ..hints.reach import Reach
from ..rules.play import Play, swing
from ..rules.position import Position, Target

_MOST_WEIGHED = 12  # of the plays on one word
_MOST_GRABS = 5
_EASIER = 4  # points of difficulty. Plays that differ by less are about as hard.

# By what they gain, from the least up, the difficulty of the easiest play that gains as much
Ladder = dict[float, int]


class Choices:
    """The plays are in `by_source`. A gain is by the quick value, before the final flip."""

    def __init__(
        self, engine: Engine, position: Position, side: int, reach: Reach, their_reach: Reach
    ) -> None:
        self._position = position._replace(face_down=min(position.face_down, limits.POOL_BEANS))
        self._side = side
        self._player = Player(reach, careful=True, misses=True, their_reach=their_reach)
        self._plays = OpenPlays(engine, nodes_for(engine, self._player))

    @cached_property
    def by_source(self) -> dict[Target, list[PlaySet]]:
        """For each word and for the pool, with the largest first."""
        no_blanks = self._position._replace(blanks=(0,) * len(self._position.blanks))
        found: dict[Target, list[PlaySet]] = {}
        for play_set in reversed(self._plays.of_side(no_blanks, self._side, self._player.reach)):
            found.setdefault(play_set.source.target, []).append(play_set)
        return found

    @cached_property
    def _weigher(self) -> Weigher:
        return Weigher(self._plays, self._position, self._side, self._player)

    def gain_of(self, play: Play | None) -> float:
        """Of any move, even one that spends a blank or is out of reach."""
        if play is None:
            return 0.0
        return self._weigher.gain_of(source_of(self._position, self._side, play), play.laid)

    def best(self, target: Target, hardest: int) -> Play | None:
        """On one word, of those no harder than that. None if no play beats waiting."""
        if found := self._best(target, hardest):
            pool = self._position.pool_for(self._side)
            return self._plays.to_play(found.play_set, found.node, pool, found.laid)
        return None

    def takes(self, hardest: int) -> list[Play]:
        """The best take of each word."""
        theirs = (target for target in self.by_source if target.action == "take")
        return list(filter(None, (self.best(target, hardest) for target in theirs)))

    def first_spelling(self, play: Play) -> str:
        """Of the word that is played on."""
        old = old_word(self._position, self._side, play)
        return (*old.past, old.laid.word)[0] if old else play.word

    def gains(self, target: Target, hardest: int) -> Ladder:
        ladder: Ladder = {}
        while found := self._best(target, hardest):
            points = self._plays.difficulty(found.play_set, found.node)
            ladder, hardest = {found.gain: points} | ladder, points - _EASIER
        return dict(sorted(ladder.items()))

    def swings(self, target: Target) -> Ladder:
        ladder: Ladder = {}
        for play_set in self.by_source[target]:
            to_beat = min(ladder.values(), default=None)
            easier = play_set if to_beat is None else play_set.easier_than(to_beat)
            found = self._plays.easiest([easier])
            if found and (to_beat is None or found[0] < to_beat):
                gain = swing(target.action, play_set.layer.beans, play_set.source.beans)
                ladder = {gain: found[0], **ladder}
        return ladder

    def grabs(self, play: Play, hardest: int) -> tuple[int, list[float]]:
        """Of the largest plays on the same word that are no harder: the beans, and a few gains."""
        target = source_of(self._position, self._side, play).target
        for play_set in self.by_source.get(target, []):
            if seen := list(self._no_harder(play_set, hardest)):
                some = seen[:: 1 + len(seen) // (_MOST_GRABS + 1)]
                words = (self._plays.lay(play_set, node) for node in some)
                gains = [self._weigher.gain_of(play_set.source, laid) for laid in words]
                return play_set.layer.beans, gains
        return 0, []

    def _no_harder(self, play_set: PlaySet, hardest: int) -> Iterator[int]:
        legal = self._plays.legal(play_set, play_set.easier_than(hardest + 1).nodes)
        return (node for node in legal if self._plays.difficulty(play_set, node) <= hardest)

    def _best(self, target: Target, hardest: int) -> Weighed | None:
        def tie_of(play_set: PlaySet, node: int) -> int | None:
            points = self._plays.difficulty(play_set, node)
            return -points if points <= hardest else None

        narrowed = (each.easier_than(hardest + 1) for each in self.by_source.get(target, []))
        hopeful = self._weigher.by_best_case((each for each in narrowed if each.nodes), tie_of)
        best = None
        for _, candidate in zip(range(_MOST_WEIGHED), hopeful, strict=False):
            if candidate.best_case <= (best.gain if best else 0):
                break
            if (weighed := self._weigher.weigh(candidate)).gain > (best.gain if best else 0):
                best = weighed
        return best
