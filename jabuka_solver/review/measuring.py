"""The win chances after moves on one table, from play-outs that give all the same flips."""

import math
from collections.abc import Sequence
from statistics import fmean

from ..advice.chances import shifted, stage_at
from ..advice.fast.games import compiled_games
from ..advice.fitted import STAGES
from ..advice.play_outs import MADE_ALREADY, WAIT, PlayOuts, work_for
from ..advice.players import Seat
from ..advice.spotting import next_flip_is_final
from ..hints.engine import Engine
from ..rules.position import Position
from .grades import GRADES, Chances

_FIRST_LOOK = 100  # play-outs for each move. Fewer would not tell how noisy they are.
_WHOLE_FROM = 20  # beans face down
_TIMES_THE_WORK = 3  # of the advice's play-outs, since these may go on to the end of the game
_STANDARD_ERRORS = 3  # Luck goes further in about one move of 700.
_CLEARLY_BETTER = 0.02  # in win chance
_AS_GOOD = 0.03
_VALUE_ERROR = 0.05  # the usual error of a loss by the quick value, as assumed
_FOR_THE_LEVEL = 10  # One play-out in so many is a whole one, which tells the level of the chances.

After = Position | None  # A move is the position that it leaves, or None for waiting.


class Measurer:
    """It makes at most `think` play-outs, and keeps their results."""

    def __init__(
        self,
        engine: Engine,
        position: Position,
        side: int,
        seats: Sequence[Seat],
        relaxed: bool,
        think: int,
        dice: int,
    ) -> None:
        self._games = compiled_games(engine, *(seat.player for seat in seats))
        self._bean_set, self._position, self._side = engine.bean_set, position, side
        self._seats, self._relaxed, self._think, self._dice = seats, relaxed, think, dice
        self._work = work_for(_TIMES_THE_WORK * think)
        self._results: dict[tuple[After, bool], list[float]] = {}

    def chances(self, played: After, best: After, beans: float) -> Chances:
        """Short play-outs tell the difference with little noise, and whole ones the level.

        The quick value puts the best move ahead by so many `beans`.
        """
        count = max(_FIRST_LOOK, self._think // _FOR_THE_LEVEL)
        results = self._played_out(best, True, count, 3)
        level = fmean(results)
        if played == best:
            return Chances(level, level)
        whole = self._needs_whole(played, best)
        count, most = _FIRST_LOOK, (self._think - (0 if whole else len(results))) // 2
        while True:
            found = self._compared(played, best, whole, count)
            if not whole or count < len(results):
                found = _at_level(found, level)
            found = self._steadied(found, beans)
            if count >= most or self._work <= 0 or _looks_good(found):
                return found
            count = min(most, 2 * count)

    def _steadied(self, found: Chances, beans: float) -> Chances:
        """The noisier a loss is, the more it is drawn toward what the quick value expects."""
        position = self._position
        if next_flip_is_final(position):  # The quick value misjudges an ending.
            return found
        stage, middle = stage_at(STAGES, position.face_down), (found.played + found.best) / 2
        half = 0.5 + math.tanh(beans * (stage.score + stage.worth) / 4) / 2
        expected = shifted(middle, 0.5, half) - shifted(middle, half, 0.5)
        variance = (found.noise / _STANDARD_ERRORS) ** 2
        trust = _VALUE_ERROR**2 / (_VALUE_ERROR**2 + variance)
        loss = trust * (found.best - found.played) + (1 - trust) * expected
        played, best = (min(1.0, max(0.0, middle + way * loss / 2)) for way in (-1, 1))
        return Chances(played, best, found.noise * math.sqrt(trust))

    def beats(self, other: After, one: After) -> bool:
        """Whether the other move is clearly the better. Most are soon seen not to be."""
        for count in sorted({min(_FIRST_LOOK, self._think // 2), self._think // 2}):
            found = self._compared(one, other, self._needs_whole(one, other), count)
            if found.best <= found.played:
                break
        return found.best > found.played + _CLEARLY_BETTER

    def about_as_good(self, other: After, best: After, beans: float) -> bool:
        """Whether the other move, so many `beans` behind, loses only noise or a few points."""
        found = self._compared(other, best, self._needs_whole(other, best), self._think // 2)
        found = self._steadied(found, beans)
        return found.best - found.played <= max(_AS_GOOD, found.noise)

    def _needs_whole(self, *moves: After) -> bool:
        """Short play-outs misjudge what a blank is worth, and how exposed a rare word is."""
        words = [after.words[-1].laid for after in moves if after]
        return (
            self._position.face_down <= _WHOLE_FROM
            or len({(after or self._position).blanks for after in moves}) > 1
            or any(self._games.nodes.find(laid.faces) is None for laid in words)
        )

    def _compared(self, played: After, best: After, whole: bool, count: int) -> Chances:
        others = self._played_out(best, whole, count, 2)
        pairs = list(zip(self._played_out(played, whole, len(others), 1), others, strict=False))
        own, other = map(fmean, zip(*pairs, strict=True))
        squares = math.fsum((second - first - (other - own)) ** 2 for first, second in pairs)
        error = math.sqrt(squares / max(1, len(pairs) - 1) / len(pairs))
        if len(pairs) < _FIRST_LOOK:  # The work ran out, and so few may all agree by chance.
            error += 1 / len(pairs)
        return Chances(own, other, _STANDARD_ERRORS * error)

    def _played_out(self, after: After, whole: bool, count: int, share: int) -> list[float]:
        """So many results, or as many as a share of the work that is left allows."""
        results = self._results.setdefault((after, whole), [])
        if len(results) < count:
            start = self._games, self._bean_set, after or self._position, self._side
            move, numbers = MADE_ALREADY if after else WAIT, range(len(results), count)
            with self._games.lock:
                table = PlayOuts(*start, self._seats, self._dice, whole, self._relaxed)
                results += table.win_chances([move], numbers, self._work // share)[0]
            self._work -= table.work_done
        return results[:count]


def _at_level(short: Chances, level: float) -> Chances:
    """The best move's chance becomes `level`, and the loss and its noise scale with it."""
    played, best, past_noise = (
        shifted(chance, short.best, level)
        for chance in (short.played, short.best, short.best - short.noise)
    )
    return Chances(played, best, best - past_noise)


def _looks_good(chances: Chances) -> bool:
    return chances.best - chances.played + chances.noise / 2 < GRADES["slip"]
