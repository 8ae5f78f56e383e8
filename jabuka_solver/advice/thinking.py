"""Thinking: rounds of play-outs decide between the best few plays and waiting."""

import math
from statistics import fmean
from typing import NamedTuple

from ..hints.reach import Reach
from ..index.nodes import Nodes
from ..rules.position import Position
from .chances import careful_chance, signs_of_care, stage_at
from .fast.games import compiled_games
from .fast.layout import NONE
from .fitted import CARE, STAGES
from .open_plays import OpenPlays
from .play_outs import WAIT, PlayOuts, work_for
from .players import Player
from .value import UNKNOWN_LEVEL
from .weighing import Weighed

TRUST = 15  # The quick value counts as much as so many play-outs.
_HOPELESS = 12  # A play that gains so much less than the best is judged by its gain alone.
# In a play-out the side follows only the quick value. To go on thinking adds so much to its log
# odds for each bean face down, as measured against the quick advice on seeds 5000 to 5199.
_EDGE_OF_THINKING = 0.018
_MOST_EDGE = 0.9


def think(
    plays: OpenPlays,
    position: Position,
    side: int,
    player: Player,
    candidates: list[Weighed],
    play_outs: int,
    dice: int,
) -> tuple[list[Weighed], float]:
    """The candidates by their win chances, best first, and the win chance of waiting."""
    games = compiled_games(plays.engine, player)
    gains = [*(weighed.gain for weighed in candidates), 0.0]
    moves = [*((_place(position, weighed), weighed.node) for weighed in candidates), WAIT]
    stage, best_gain = stage_at(STAGES, position.face_down), max(gains)
    estimate = _Estimate([(gain - best_gain) * (stage.score + stage.worth) for gain in gains])
    careful = careful_share(plays.nodes, position, side, player.their_reach or player.reach)
    with games.lock:
        table = PlayOuts(games, plays.engine.bean_set, position, side, player, careful, dice)
        # Each round halves the candidates, so that most play-outs go to those still close.
        left = sorted(range(len(gains)), key=lambda i: -gains[i])
        left, begun = [i for i in left if gains[i] > best_gain - _HOPELESS], 0
        work = work_for(play_outs)
        for rounds in range(max(1, math.ceil(math.log2(len(left)))), 0, -1):
            left = left[: max(1, play_outs // rounds)]
            if (each := play_outs // rounds // len(left)) and table.work_done < work:
                numbers, share = range(begun, begun + each), (work - table.work_done) // rounds
                results = table.win_chances([moves[i] for i in left], numbers, share)
                estimate.add(dict(zip(left, map(fmean, results), strict=True)), len(results[0]))
                play_outs, begun = play_outs - each * len(left), numbers.stop
                left = sorted(left, key=estimate.chances().__getitem__, reverse=True)
                left = left[: (len(left) + 1) // 2]
    edge = math.exp(min(_MOST_EDGE, _EDGE_OF_THINKING * position.face_down))
    *chances, wait_chance = estimate.chances()
    order = sorted(range(len(candidates)), key=lambda i: -chances[i])
    ranked = [candidates[i]._replace(win_chance=_with_edge(chances[i], edge)) for i in order]
    return ranked, _with_edge(wait_chance, edge)


def _with_edge(chance: float, edge: float) -> float:
    """A chance whose odds are multiplied by `edge`."""
    chance = min(1.0, max(0.0, chance))
    return round(chance * edge / (chance * edge + 1 - chance), 4)


def _place(position: Position, weighed: Weighed) -> int:
    """Where the word that is played on stands among the position's."""
    target, owner = weighed.play_set.source.target, weighed.play_set.source.owner
    for place, word in enumerate(position.words):
        if (word.laid, word.owner, frozenset(word.past)) == (target.laid, owner, target.past):
            return place
    return NONE


def careful_share(nodes: Nodes, position: Position, side: int, their_reach: Reach) -> float:
    """How likely the opponents are to be careful, by the words that they have laid."""
    level, chances = nodes.exposure(their_reach.rarity), []
    for other in range(len(position.names)):
        if other != side:
            words = position.words_of(other)
            found = (nodes.find(laid.faces) for laid in words)
            levels = [UNKNOWN_LEVEL if node is None else level[node] for node in found]
            blanks = sum(len(laid.blanks) for laid in words)
            chances.append(careful_chance(CARE, signs_of_care(levels, blanks, position.face_down)))
    return fmean(chances)


class _Round(NamedTuple):
    results: dict[int, float]  # by candidate
    play_outs: int  # for each


class _Estimate:
    """Win chances from rounds of play-outs, drawn toward what the quick value expects.

    A round's result for a candidate is the round's luck, which all share, plus what the quick
    value expects of the candidate, plus a surprise.
    """

    def __init__(self, log_odds_behind: list[float]) -> None:
        self._behind = log_odds_behind
        self._rounds: list[_Round] = []

    def add(self, results: dict[int, float], play_outs: int) -> None:
        self._rounds.append(_Round(results, play_outs))

    def chances(self) -> list[float]:
        rounds, best = self._rounds, self._behind.index(0)
        of_best = [each for each in rounds if best in each.results]
        usual = fmean([each.results[best] for each in of_best], [r.play_outs for r in of_best])
        odds_against = 1 / min(0.99, max(0.01, usual)) - 1
        expected = [1 / (1 + odds_against * math.exp(min(-odds, 30))) for odds in self._behind]
        surprise = [0.0] * len(expected)
        for _ in range(20):
            luck = [
                fmean(result - expected[i] - surprise[i] for i, result in each.results.items())
                for each in rounds
            ]
            for i in rounds[0].results:
                unexplained, count = 0.0, TRUST
                for (results, play_outs), its_luck in zip(rounds, luck, strict=True):
                    if i in results:
                        unexplained += play_outs * (results[i] - expected[i] - its_luck)
                        count += play_outs
                surprise[i] = unexplained / count
        usual_luck = fmean(luck, [each.play_outs for each in rounds])
        return [chance + more + usual_luck for chance, more in zip(expected, surprise, strict=True)]
