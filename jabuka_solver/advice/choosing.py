"""A player's choice of play, in plain Python. fast/choosing.py is its twin, dice for dice."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from ..hints.engine import Engine
from ..hints.reach import FINDS_ALL
from ..index.nodes import Nodes
from ..rules.notation import LaidWord
from ..rules.play import Play, swing
from ..rules.position import Position
from .dice import roll
from .open_plays import OpenPlays, PlaySet
from .players import Player, hardest_seen, pool_number, word_dice
from .value import final_value
from .weighing import Candidate, TieBreaker, Weigher


def choose(engine: Engine, position: Position, side: int, player: Player, dice: int) -> Play | None:
    """The best play that the player sees, if it is better than waiting. The dice last a game."""
    if position.face_down > player.ignores_blanks_above:
        position = position._replace(blanks=(0,) * len(position.blanks))
    plays = OpenPlays(engine, nodes_for(engine, player))
    look = Look(plays, position, player, dice)
    every, tie_of = look.sets(side), look.tie_of

    def grabbed(play_set: PlaySet) -> float:
        gain = swing(play_set.source.target.action, play_set.layer.beans, play_set.source.beans)
        return gain - player.blank_cost * play_set.spent

    def final(play_set: PlaySet) -> float:
        return final_value(lead(scores_after(position, side, play_set), side), play_set.spent)

    if player.careful and position.face_down:
        weigher = Weigher(plays, position, side, player)
        best, best_key = None, (0.0, float("inf"))
        for candidate in weigher.by_best_case(every, tie_of):
            tie = tie_of(candidate.play_set, candidate.node) or 0
            if (candidate.best_case, tie) <= best_key:
                break
            if (key := (weigher.weigh(candidate).gain, tie)) > best_key:
                best, best_key = candidate, key
    else:
        best = next(by_score(plays, every, final if player.careful else grabbed, tie_of), None)
    if best is None or best.best_case <= 0:
        return None
    return plays.to_play(best.play_set, best.node, position.pool_for(side))


def nodes_for(engine: Engine, *players: Player) -> Nodes:
    """The nodes of every word that the players know or fear."""
    reaches = [reach for player in players for reach in (player.reach, player.their_reach) if reach]
    return engine.nodes(max(reaches, key=lambda reach: reach.rarity).vocab)


class Look:
    """One player's look at a table: which plays it sees, and how it breaks ties between them."""

    def __init__(
        self, plays: OpenPlays, position: Position, player: Player, dice: int, most: int = FINDS_ALL
    ) -> None:
        """However lucky it is, it sees no play whose difficulty is past `most`."""
        self._most, self._sees_all = most, most >= FINDS_ALL and not player.misses
        self._plays, self._position, self._player, self._dice = plays, position, player, dice
        self._ids: dict[LaidWord | None, int] = {None: -1}
        # Two old words of one spelling roll alike. The kernel then keeps the first on the table.
        self._first_place = {
            word.laid: place for place, word in reversed(list(enumerate(position.words)))
        }

    def sets(self, side: int) -> list[PlaySet]:
        """The plays within reach, less those whose word alone makes them too hard to be seen."""
        every = self._plays.of_side(self._position, side, self._player.reach)
        if self._sees_all:
            return every
        narrowed = (play_set.easier_than(self._hardest(play_set) + 1) for play_set in every)
        return [play_set for play_set in narrowed if play_set.nodes]

    def tie_of(self, play_set: PlaySet, node: int) -> int | None:
        """A `TieBreaker`."""
        plays, old = self._plays, play_set.source.target.laid
        if not self._sees_all and plays.difficulty(play_set, node) > self._hardest(play_set):
            return None
        rolled = word_dice(
            self._dice, len(self._position.pool), self._id_of(old), plays.word_id(node)
        )
        tie, places = roll(rolled, plays.cuts(node)), len(self._position.words) + 1
        return tie * places - (self._first_place[old] if old else places - 1)

    def _hardest(self, play_set: PlaySet) -> int:
        if not self._player.misses:
            return self._most
        position, old = self._position, play_set.source.target.laid
        looked_at = self._id_of(old) if old else pool_number(len(position.pool))
        seen = hardest_seen(self._dice, self._player.reach.skill, position.face_down, looked_at)
        return min(self._most, seen)

    def _id_of(self, old: LaidWord | None) -> int:
        if old and old not in self._ids:
            found = self._plays.engine.lexicon.find(old.word)
            self._ids[old] = -1 if found is None else found
        return self._ids[old]


def by_score(
    plays: OpenPlays, every: list[PlaySet], score: Callable[[PlaySet], float], tie_of: TieBreaker
) -> Iterator[Candidate]:
    """The plays, best first, by a score that is the same for all that are alike."""
    for scored, level in groupby(sorted(every, key=score, reverse=True), score):
        seen = [
            (tie, play_set, node)
            for play_set in level
            for node in plays.legal(play_set, play_set.nodes)
            if (tie := tie_of(play_set, node)) is not None
        ]
        seen.sort(key=itemgetter(0), reverse=True)
        yield from (Candidate(scored, play_set, node) for _, play_set, node in seen)


def scores_after(position: Position, side: int, play_set: PlaySet) -> list[int]:
    scores = position.scores
    scores[side] += play_set.layer.beans
    if play_set.source.owner is not None:
        scores[play_set.source.owner] -= play_set.source.beans
    return scores


def lead(scores: list[int], side: int) -> int:
    """Over the best of the other sides."""
    return scores[side] - max(scores[:side] + scores[side + 1 :])
