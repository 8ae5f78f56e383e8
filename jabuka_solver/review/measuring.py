"""The win chances after two moves, from play-outs that give both the same flips."""

import math

import numpy as np

from ..advice.advisor import Question
from ..advice.fast.games import compiled_games
from ..advice.fast.layout import Array
from ..advice.play_outs import FLIPS, MADE_ALREADY, WAIT, PlayOuts
from ..advice.players import Player
from ..hints.engine import Engine
from ..rules.position import Position
from .grades import GRADES, Chances

_FIRST_LOOK = 60  # play-outs for each move. Fewer would not tell how noisy they are.
_STANDARD_ERRORS = 3  # Luck goes further in about one move of 700.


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
    player = Player(question.reach, careful=True, their_reach=question.their_reach)
    games, flips = compiled_games(engine, player), FLIPS
    if played and games.nodes.find(played.words[-1].laid.faces) is None:
        flips = position.face_down  # The curve does not know how exposed such a word is.

    def results(after: Position | None, numbers: range) -> Array:
        with games.lock:
            table = PlayOuts(
                games, engine.bean_set, after or position, side, player, 1, dice, flips
            )
            [chances] = table.win_chances([MADE_ALREADY if after else WAIT], numbers)
        return np.asarray(chances)

    own = results(played, range(_FIRST_LOOK))
    if played == best:
        return Chances(float(own.mean()), float(own.mean()))
    other, most = results(best, range(_FIRST_LOOK)), question.think // 2
    while len(own) < most and not _surely_good(other - own):
        more = range(len(own), min(most, 2 * len(own)))
        own, other = np.append(own, results(played, more)), np.append(other, results(best, more))
    return Chances(float(own.mean()), float(other.mean()), _noise(other - own))


def _surely_good(losses: Array) -> bool:
    return bool(losses.mean() + _noise(losses) < GRADES["slip"])


def _noise(losses: Array) -> float:
    return _STANDARD_ERRORS * float(losses.std(ddof=1)) / math.sqrt(len(losses))
