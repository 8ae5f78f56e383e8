"""Thinking: rounds of play-outs decide between the best few plays and waiting."""

import math
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from ..rules.position import Position
from .chances import shifted, stage_at
from .fast.games import games_on
from .fast.layout import NONE
from .fitted import STAGES
from .open_plays import OpenPlays
from .play_outs import WAIT, PlayOuts, work_for
from .players import Seat
from .weighing import Weighed

TRUST = 25  # The quick value counts as much as so many play-outs.
_HOPELESS = 12  # A play that gains so much less than the best is judged by its gain alone.
_ONE_WHOLE_IN = 16  # play-outs. The short ones rank the moves, and the whole ones set their level.
_ENOUGH_WHOLE = 100  # Up to so many, they have a larger share.
_TRUST_IN_STAGES = 100  # Between equal sides, the short ones count as so many whole ones.


def think(
    plays: OpenPlays,
    position: Position,
    side: int,
    seats: Sequence[Seat],
    relaxed: bool,
    candidates: list[Weighed],
    play_outs: int,
    dice: int,
    only_order: bool,
) -> tuple[list[Weighed], float]:
    """The candidates by their win chances, best first, and the win chance of waiting.

    A robot needs `only_order`, and so no whole play-outs to make the chances true.
    """
    if only_order and not candidates:
        return [], 0.0
    games, bean_set = games_on(plays.engine, plays.nodes), plays.engine.bean_set
    table_for = partial(PlayOuts, games, bean_set, position, side, seats, dice, relaxed=relaxed)
    gains = [*(weighed.gain for weighed in candidates), 0.0]
    moves = [*((_place(position, weighed), weighed.node) for weighed in candidates), WAIT]
    work, whole = work_for(play_outs), play_outs * (not only_order)
    with games.lock:
        table = table_for()
        whole = max(whole // _ONE_WHOLE_IN, min(whole // 5, _ENOUGH_WHOLE))
        whole *= not table.reaches_the_end
        for_whole = work // 3 if whole else 0
        tried = _worth_playing_out(candidates, gains, table.reaches_the_end)
        chances = _compare(
            table, position, moves, gains, tried, play_outs - whole, work - for_whole
        )
        order = sorted(range(len(candidates)), key=lambda i: -chances[i])
        if whole:
            best = max(range(len(moves)), key=chances.__getitem__)
            [results] = table_for(whole=True).win_chances([moves[best]], range(whole), for_whole)
            trust = _TRUST_IN_STAGES * all(seat == seats[0] for seat in seats)
            level = (math.fsum(results) + trust * chances[best]) / (len(results) + trust)
            chances = [shifted(chance, chances[best], level) for chance in chances]
    chances = [round(min(1.0, max(0.0, chance)), 4) for chance in chances]
    return [candidates[i]._replace(win_chance=chances[i]) for i in order], chances[-1]


def _worth_playing_out(candidates: list[Weighed], gains: list[float], to_end: bool) -> list[int]:
    """By falling gain. Short play-outs use no blanks, and so would spend one far too readily."""
    by_gain = sorted(range(len(gains)), key=lambda i: -gains[i])
    spent, best = [*(weighed.play_set.spent for weighed in candidates), 0], by_gain[0]
    hopeful = [i for i in by_gain if gains[i] > gains[best] - _HOPELESS]
    return [i for i in hopeful if to_end or spent[i] <= spent[best]]


def _compare(
    table: PlayOuts,
    position: Position,
    moves: list[tuple[int, int]],
    gains: list[float],
    left: list[int],
    play_outs: int,
    work: int,
) -> list[float]:
    """Each round halves the moves that are `left`, so most play-outs go to those still close."""
    stage, best_gain = stage_at(STAGES, position.face_down), max(gains)
    estimate = _Estimate([(gain - best_gain) * (stage.score + stage.worth) for gain in gains])
    begun = 0
    for rounds in range(max(1, math.ceil(math.log2(len(left)))), 0, -1):
        left = left[: max(1, play_outs // rounds)]
        if (each := play_outs // rounds // len(left)) and table.work_done < work:
            numbers, share = range(begun, begun + each), (work - table.work_done) // rounds
            results = table.win_chances([moves[i] for i in left], numbers, share)
            estimate.add(dict(zip(left, map(fmean, results), strict=True)), len(results[0]))
            play_outs, begun = play_outs - each * len(left), numbers.stop
            left = sorted(left, key=estimate.chances().__getitem__, reverse=True)
            left = left[: (len(left) + 1) // 2]
    return estimate.chances()


def _place(position: Position, weighed: Weighed) -> int:
    """Where the word that is played on stands among the position's."""
    target, owner = weighed.play_set.source.target, weighed.play_set.source.owner
    for place, word in enumerate(position.words):
        if (word.laid, word.owner, frozenset(word.past)) == (target.laid, owner, target.past):
            return place
    return NONE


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
