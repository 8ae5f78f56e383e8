"""Play-outs: each move is played on through the same imagined flips."""

import math
from collections.abc import Sequence

import numpy as np

from ..rules.beans import BeanSet
from ..rules.position import Position
from .chances import stage_at
from .dice import roll
from .fast.games import CompiledGames, Seat, player_records
from .fast.layout import BLANKS, NO_MOVE, NONE, SCORE, WORTH, Array
from .fitted import STAGES
from .players import Player

FLIPS = 3  # that a play-out looks through. A fitted curve judges the rest of the game.
# With more beans face down, a blank seldom pays, and looking for where it might is slow.
_IGNORE_BLANKS_ABOVE = 4
_AT_ONCE = 500  # play-outs in one call of the kernel, which Ctrl-C cannot stop

# A move is the place of the old word and the new node, or one of these.
WAIT = NONE, NONE
MADE_ALREADY = NO_MOVE, NONE


class PlayOuts:
    """The side goes by the value. The opponents do so too in a share of them, and else grab.

    `whole` ones go on to the end of the game, with blanks. They are truer, slower and noisier.
    Hold the lock of `games`, and use only the latest that was made for them.
    """

    def __init__(
        self,
        games: CompiledGames,
        bean_set: BeanSet,
        position: Position,
        side: int,
        player: Player,
        careful_share: float,
        dice: int,
        whole: bool = False,
    ) -> None:
        self._games, self._side, self._dice = games, side, dice
        self._start = games.start(position, unseen_beans(bean_set, position))
        sides = range(len(position.names))
        no_blanks_above = position.face_down if whole else _IGNORE_BLANKS_ABOVE
        player = player._replace(ignores_blanks_above=no_blanks_above)
        grabber = Player(
            player.their_reach or player.reach,
            their_reach=player.reach,
            ignores_blanks_above=no_blanks_above,
        )
        self._seatings = np.array(
            [
                player_records([Seat(player if each == side else opponent) for each in sides])
                for opponent in (grabber, grabber._replace(careful=True))
            ]
        )
        self._careful_share = careful_share
        self._stop_at = 0 if whole else max(0, position.face_down - FLIPS * 2 * len(sides))

    def win_chances(self, moves: Sequence[tuple[int, int]], numbers: range) -> Array:
        """[move, play-out]. A play-out's number decides its dice."""
        chances = np.zeros((len(moves), len(numbers)))
        for first in range(0, len(numbers), _AT_ONCE):
            some = np.array(numbers[first : first + _AT_ONCE], np.int64)
            dice = np.array([roll(self._dice, number) for number in some.tolist()], np.int64)
            # The careful opponents are spread evenly, which is less noisy than a roll for each.
            careful_so_far = (np.append(some, some[-1] + 1) + 0.5) * self._careful_share
            seating = np.diff(careful_so_far.astype(np.int64))
            for number, move in enumerate(moves):
                standing = self._games.play_outs(
                    self._start, self._seatings, seating, dice, self._side, move, self._stop_at
                )
                chances[number, first : first + _AT_ONCE] = self._judge(standing, seating)
        return chances

    def _judge(self, standing: Array, seating: Array) -> Array:
        """The side's win chance where each play-out stopped."""
        scores = standing[:, :, SCORE]
        if not self._stop_at:
            shares = scores == scores.max(axis=1, keepdims=True)
        else:
            stage = stage_at(STAGES, self._stop_at)
            odds = stage.score * scores + stage.worth * standing[:, :, WORTH]
            odds += stage.blank * standing[:, :, BLANKS]
            odds[:, self._side] += stage.careful * (1 - seating)
            shares = np.exp(odds - odds.max(axis=1, keepdims=True))
        chances: Array = shares[:, self._side] / shares.sum(axis=1)
        return chances


def unseen_beans(bean_set: BeanSet, position: Position) -> list[int]:
    """The kinds of the beans that may lie face down. Only the open table tells which."""
    laid = [face for word in position.words for face in word.laid.lettered]
    shown = bean_set.tally([*position.pool, *laid])
    unseen = [kind for kind, n in enumerate(bean_set.bag) for _ in range(n - shown[kind])]
    if len(unseen) < position.face_down:  # The bag cannot hold this table, so imagine more bags.
        bag = [kind for kind, n in enumerate(bean_set.bag) for _ in range(n)]
        bag = bag or list(range(bean_set.no_kind))
        unseen += bag * math.ceil((position.face_down - len(unseen)) / len(bag))
    return unseen
