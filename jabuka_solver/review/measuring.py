"""The win chances after two moves, from play-outs that give both the same flips."""

import math
from statistics import fmean

from ..advice.advisor import Question
from ..advice.fast.games import compiled_games
from ..advice.play_outs import MADE_ALREADY, WAIT, PlayOuts, work_for
from ..advice.players import Seat, player_at
from ..hints.engine import Engine
from ..rules.position import Position
from .grades import GRADES, Chances

_FIRST_LOOK = 60  # play-outs for each move. Fewer would not tell how noisy they are.
_WHOLE_FROM = 20  # beans face down
_TIMES_THE_WORK = 4  # of the advice's play-outs, since these may go on to the end of the game
_STANDARD_ERRORS = 3  # Luck goes further in about one move of 700.

_Pair = tuple[float, float]  # after the played move and after the best, on the same dice


def measured_chances(
    engine: Engine,
    position: Position,
    side: int,
    question: Question,
    played: Position | None,
    best: Position | None,
    dice: int,
) -> Chances:
    """A move is the position that it leaves, or None for waiting. All follow the quick value."""
    player = player_at(question.reach, question.their_reach)
    seats = [Seat(player_at(question.their_reach, question.reach))] * len(position.names)
    seats[side] = Seat(player)
    games = compiled_games(engine, player)
    whole = (
        position.face_down <= _WHOLE_FROM
        # Short play-outs misjudge what a blank is worth, and how exposed a rare word is.
        or (played or position).blanks != (best or position).blanks
        or bool(played and games.nodes.find(played.words[-1].laid.faces) is None)
    )

    work = work_for(_TIMES_THE_WORK * (question.think or 0))

    def results(after: Position | None, numbers: range, share: int) -> list[float]:
        nonlocal work
        with games.lock:
            table = PlayOuts(games, engine.bean_set, after or position, side, seats, dice, whole)
            [chances] = table.win_chances([MADE_ALREADY if after else WAIT], numbers, work // share)
        work -= table.work_done
        return chances

    def pairs_for(numbers: range) -> list[_Pair]:
        """As many as the work allows."""
        own = results(played, numbers, 2)
        return list(zip(own, results(best, numbers[: len(own)], 1), strict=False))

    if played == best:
        chance = fmean(results(played, range(_FIRST_LOOK), 4))
        return Chances(chance, chance)
    pairs, most = pairs_for(range(_FIRST_LOOK)), (question.think or 0) // 2
    while len(pairs) < most and work > 0 and not _looks_good(_chances(pairs)):
        pairs += pairs_for(range(len(pairs), min(most, 2 * len(pairs))))
    return _chances(pairs)


def _looks_good(chances: Chances) -> bool:
    return chances.best - chances.played + chances.noise / 2 < GRADES["slip"]


def _chances(pairs: list[_Pair]) -> Chances:
    played, best = map(fmean, zip(*pairs, strict=True))
    squares = math.fsum((other - own - (best - played)) ** 2 for own, other in pairs)
    error = math.sqrt(squares / max(1, len(pairs) - 1) / len(pairs))
    if len(pairs) < _FIRST_LOOK:  # The work ran out, and so few may all agree by chance.
        error += 1 / len(pairs)
    return Chances(played, best, _STANDARD_ERRORS * error)
