"""A player's choice of play, in plain Python. fast/choosing.py is its twin, dice for dice."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

from ..hints.engine import Engine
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
    every = plays.of_side(position, side, player.reach)
    tie_of = tie_breaker(plays, position, dice, player)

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


def tie_breaker(plays: OpenPlays, position: Position, dice: int, player: Player) -> TieBreaker:
    index, lexicon, rows = plays.engine.index, plays.engine.lexicon, plays.nodes.row
    # Two old words of one spelling roll alike. The kernel then keeps the first on the table.
    places = len(position.words) + 1
    first_place = {word.laid: place for place, word in reversed(list(enumerate(position.words)))}

    @cache
    def old_id(old: LaidWord | None) -> int:
        found = lexicon.find(old.word) if old else None
        return -1 if found is None else found

    @cache
    def hardest(old: LaidWord | None) -> int:
        looked_at = old_id(old) if old else pool_number(len(position.pool))
        return hardest_seen(dice, player.reach.skill, position.face_down, looked_at)

    def tie_of(play_set: PlaySet, node: int) -> int | None:
        old = play_set.source.target.laid
        word_id, cuts = index.word_id(rows[node]), index.cuts(rows[node])
        if player.misses and plays.difficulty(play_set, node) > hardest(old):
            return None
        return roll(word_dice(dice, old_id(old), word_id), cuts) * places - (
            first_place[old] if old else places - 1
        )

    return tie_of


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
