"""The win chances after two moves, from play-outs that give both the same flips."""

import math

import numpy as np

from ..advice.advisor import Question
from ..advice.fast.games import compiled_games
from ..advice.fast.layout import Array
from ..advice.play_outs import MADE_ALREADY, WAIT, PlayOuts
from ..advice.players import Player
from ..hints.engine import Engine
from ..rules.position import Position
from .grades import GRADES, Chances

_FIRST_LOOK = 60  # play-outs for each move. Fewer would not tell how noisy they are.
_WHOLE_FROM = 20  # beans face down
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
    games = compiled_games(engine, player)
    whole = (
        position.face_down <= _WHOLE_FROM
        # Short play-outs misjudge what a blank is worth, and how exposed a rare word is.
        or (played or position).blanks != (best or position).blanks
        or bool(played and games.nodes.find(played.words[-1].laid.faces) is None)
    )

    def results(after: Position | None, numbers: range) -> Array:
        with games.lock:
            table = PlayOuts(
                games, engine.bean_set, after or position, side, player, 1, dice, whole
            )
            [chances] = table.win_chances([MADE_ALREADY if after else WAIT], numbers)
        return np.asarray(chances)

    own = results(played, range(_FIRST_LOOK))
    if played == best:
        return Chances(float(own.mean()), float(own.mean()))
    other, most = results(best, range(_FIRST_LOOK)), question.think // 2
    while len(own) < most and not _looks_good(other - own):
        more = range(len(own), min(most, 2 * len(own)))
        own, other = np.append(own, results(played, more)), np.append(other, results(best, more))
    return Chances(float(own.mean()), float(other.mean()), _noise(other - own))


def _looks_good(losses: Array) -> bool:
    return bool(losses.mean() + _noise(losses) / 2 < GRADES["slip"])


def _noise(losses: Array) -> float:
    return _STANDARD_ERRORS * float(losses.std(ddof=1)) / math.sqrt(len(losses))
