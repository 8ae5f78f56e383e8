"""Play-outs: each move is played on through the same imagined flips."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from ..rules.beans import BeanSet
from ..rules.position import Position
from .chances import final_chance, stage_at
from .dice import roll
from .fast.games import CompiledGames, Standings, player_records
from .fast.layout import NO_MOVE, NONE
from .fitted import STAGES
from .pausing import may_pause
from .players import Seat

FLIPS = 3  # that a play-out looks through. A fitted curve judges the rest of the game.
_SURE = 100  # in log odds. Far more would overflow.
# The dice and the work for one call of the kernel, which nothing can stop
_AT_ONCE, _WORK_AT_ONCE = 500, 50_000_000

# The kernel counts its work, so a bound on that gives the same answer on every machine. A step
# takes about a nanosecond. Blanks or a wide reach make each play-out cost more, and then fewer run.
_WORK_FOR_EACH = 60_000  # play-out that is asked for
_WORK_TO_SPARE = 100_000_000
_MOST_FOR_ONE_ROLL = 100_000_000  # of the dice. Past its share, a play-out is cut short.

# A move is the place of the old word and the new node, or one of these.
WAIT = NONE, NONE
MADE_ALREADY = NO_MOVE, NONE


def work_for(play_outs: int) -> int:
    return _WORK_TO_SPARE + _WORK_FOR_EACH * play_outs


class PlayOuts:
    """Each side plays on as its seat says.

    `whole` ones go on to the end of the game, with blanks. They are truer, slower and noisier.
    With `relaxed`, side 0 is a person for whom the others wait, as in a `Match`.
    Hold the lock of `games`, and use only the latest that was made for them.
    """

    def __init__(
        self,
        games: CompiledGames,
        bean_set: BeanSet,
        position: Position,
        side: int,
        seats: Sequence[Seat],
        dice: int,
        whole: bool = False,
        relaxed: bool = False,
    ) -> None:
        self.work_done = 0
        self._games, self._side, self._dice, self._relaxed = games, side, dice, relaxed
        self._sides = len(position.names)
        self._start = games.start(position, unseen_beans(bean_set, position))
        flip = 2 * self._sides
        self._stop_at = 0 if whole else max(0, position.face_down - FLIPS * flip)
        self.reaches_the_end = not self._stop_at
        if self._stop_at:  # So early a blank seldom pays, and looking for where it might is slow.
            players = [seat.player._replace(ignores_blanks_above=flip) for seat in seats]
            seats = [seat._replace(player=each) for seat, each in zip(seats, players, strict=True)]
        self._players = player_records(seats)

    def win_chances(
        self, moves: Sequence[tuple[int, int]], numbers: range, work: int
    ) -> list[list[float]]:
        """[move, play-out], for as many of the numbers as the work allows, and at least one.

        A play-out's number decides its dice.
        """
        chances: list[float] = []
        while numbers and (work > 0 or not chances):
            play = partial(self._play, moves, numbers[:_AT_ONCE], min(work, _WORK_AT_ONCE))
            more, its_work = may_pause(play)
            chances += more
            numbers, work = numbers[len(more) // len(moves) :], work - its_work
            self.work_done += its_work
        return [chances[move :: len(moves)] for move in range(len(moves))]

    def _play(
        self, moves: Sequence[tuple[int, int]], numbers: range, work: int
    ) -> tuple[list[float], int]:
        # The sides take turns with each other's luck, so their chances add up whoever asks.
        dice = [roll(self._dice, number // self._sides) for number in numbers]
        turns = [number % self._sides for number in numbers]
        stood = self._games.play_outs(
            *(self._start, self._players, dice, turns, self._side, moves, self._stop_at),
            relaxed=self._relaxed,
            most_work=work,
            most_work_each=_MOST_FOR_ONE_ROLL // max(2, len(moves)),
        )
        return list(self._judge(stood)), stood.work

    def _judge(self, stood: Standings) -> Iterator[float]:
        """The side's win chance where each play-out stopped. One may have been cut short."""
        side, sides = self._side, self._sides
        stages = {face_down: stage_at(STAGES, face_down) for face_down in set(stood.face_down)}
        for play_out, face_down in enumerate(stood.face_down):
            first = play_out * sides
            if face_down == NONE:
                yield final_chance(stood.scores[first : first + sides], side)
                continue
            _, score, worth, blank = stages[face_down]
            odds = [
                score * stood.scores[at] + worth * stood.worths[at] + blank * stood.blanks[at]
                for at in range(first, first + sides)
            ]
            own = odds.pop(side)
            yield 1 / (1 + math.fsum([math.exp(min(other - own, _SURE)) for other in odds]))


def unseen_beans(bean_set: BeanSet, position: Position) -> list[int]:
    """The kinds of the beans that may lie face down. Only the open table tells which."""
    shown = bean_set.tally(position.lettered)
    unseen = [kind for kind, n in enumerate(bean_set.bag) for _ in range(n - shown[kind])]
    if len(unseen) < position.face_down:  # The bag cannot hold this table, so imagine more bags.
        bag = [kind for kind, n in enumerate(bean_set.bag) for _ in range(n)]
        bag = bag or list(range(bean_set.no_kind))
        unseen += bag * math.ceil((position.face_down - len(unseen)) / len(bag))
    return unseen
