"""Play-outs: each candidate, and waiting, is played on through the same imagined flips."""

import math
from collections.abc import Sequence

import numpy as np

from ..hints.reach import Reach
from ..index.nodes import Nodes
from ..rules.position import Position
from .chances import careful_chance, signs_of_care, stage_at
from .dice import roll
from .fast.games import CompiledGames, Seat, compiled_games, player_records
from .fast.layout import BLANKS, NONE, SCORE, WORTH, Array
from .fitted import CARE, STAGES
from .open_plays import OpenPlays
from .players import Player
from .value import UNKNOWN_LEVEL
from .weighing import Weighed

FLIPS = 3  # that a play-out looks through. A fitted curve judges the rest of the game.
TRUST = 15  # The quick value counts as much as so many play-outs.
_HOPELESS = 12  # A play that gains so much less than the best is judged by its gain alone.
# With more beans face down, a blank seldom pays, and looking for where it might is slow.
_IGNORE_BLANKS_ABOVE = 4
# In a play-out the side follows only the quick value. To go on thinking adds so much to its log
# odds for each bean face down, as measured against the quick advice on seeds 5000 to 5199.
_EDGE_OF_THINKING = 0.018
_MOST_EDGE = 0.9
_AT_ONCE = 500  # play-outs in one call of the kernel, which Ctrl-C cannot stop
_WAIT = NONE, NONE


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
    gains = np.array([*(weighed.gain for weighed in candidates), 0.0])
    moves = [*((_place(position, weighed), weighed.node) for weighed in candidates), _WAIT]
    stage = stage_at(STAGES, position.face_down)
    estimate = _Estimate((gains - gains.max()) * (stage.score + stage.worth))
    with games.lock:
        table = _PlayOuts(games, plays, position, side, player, dice)
        # Each round halves the candidates, so that most play-outs go to those still close.
        left, begun = np.argsort(-gains, kind="stable"), 0
        left = left[gains[left] > gains.max() - _HOPELESS]
        for rounds in range(max(1, math.ceil(math.log2(len(left)))), 0, -1):
            left = left[: max(1, play_outs // rounds)]
            if each := play_outs // rounds // len(left):
                numbers = range(begun, begun + each)
                estimate.add(left, table.win_chances([moves[i] for i in left], numbers), each)
                play_outs, begun = play_outs - each * len(left), numbers.stop
                left = left[np.argsort(-estimate.chances()[left], kind="stable")]
                left = left[: (len(left) + 1) // 2]
    edge = math.exp(min(_MOST_EDGE, _EDGE_OF_THINKING * position.face_down))
    *chances, wait_chance = estimate.chances().tolist()
    order = sorted(range(len(candidates)), key=lambda i: -chances[i])
    ranked = [candidates[i]._replace(win_chance=_with_edge(chances[i], edge)) for i in order]
    return ranked, _with_edge(wait_chance, edge)


def _with_edge(chance: float, edge: float) -> float:
    """A chance whose odds are multiplied by `edge`."""
    chance = min(1.0, max(0.0, chance))
    return round(chance * edge / (chance * edge + 1 - chance), 4)


def _place(position: Position, weighed: Weighed) -> int:
    """Where the word that is played on stands among the position's."""
    target, owner = weighed.alike.source.target, weighed.alike.source.owner
    for place, word in enumerate(position.words):
        if (word.laid, word.owner, frozenset(word.past)) == (target.laid, owner, target.past):
            return place
    return NONE


class _PlayOuts:
    """The side goes by the value. The opponents do so too in some play-outs, and else grab."""

    def __init__(
        self,
        games: CompiledGames,
        plays: OpenPlays,
        position: Position,
        side: int,
        player: Player,
        dice: int,
    ) -> None:
        self._games, self._side, self._dice = games, side, dice
        self._start = games.start(position, unseen_beans(plays, position))
        sides = range(len(position.names))
        player = player._replace(ignores_blanks_above=_IGNORE_BLANKS_ABOVE)
        grabber = Player(
            player.their_reach or player.reach,
            their_reach=player.reach,
            ignores_blanks_above=_IGNORE_BLANKS_ABOVE,
        )
        self._seatings = np.array(
            [
                player_records([Seat(player if each == side else opponent) for each in sides])
                for opponent in (grabber, grabber._replace(careful=True))
            ]
        )
        self._careful_share = careful_share(plays.nodes, position, side, grabber.reach)
        self._stop_at = max(0, position.face_down - FLIPS * 2 * len(sides))

    def win_chances(self, moves: Sequence[tuple[int, int]], numbers: range) -> Array:
        """Each move's mean over some play-outs, whose numbers decide their dice."""
        totals = np.zeros(len(moves))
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
                totals[number] += self._judge(standing, seating).sum()
        return totals / len(numbers)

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
    return sum(chances) / len(chances)


def unseen_beans(plays: OpenPlays, position: Position) -> list[int]:
    """The kinds of the beans that may lie face down. Only the open table tells which."""
    bean_set = plays.engine.bean_set
    laid = [face for word in position.words for face in word.laid.lettered]
    shown = bean_set.tally([*position.pool, *laid])
    unseen = [kind for kind, n in enumerate(bean_set.bag) for _ in range(n - shown[kind])]
    if len(unseen) < position.face_down:  # The bag cannot hold this table, so imagine more bags.
        bag = [kind for kind, n in enumerate(bean_set.bag) for _ in range(n)]
        bag = bag or list(range(bean_set.no_kind))
        unseen += bag * math.ceil((position.face_down - len(unseen)) / len(bag))
    return unseen


class _Estimate:
    """Win chances from rounds of play-outs, drawn toward what the quick value expects.

    A round's result for a candidate is the round's luck, which all share, plus what the quick
    value expects of the candidate, plus a surprise.
    """

    def __init__(self, log_odds_behind: Array) -> None:
        self._behind = log_odds_behind
        self._results: list[Array] = []
        self._counts: list[Array] = []

    def add(self, candidates: Array, results: Array, play_outs: int) -> None:
        self._results.append(np.zeros(len(self._behind)))
        self._counts.append(np.zeros(len(self._behind)))
        self._results[-1][candidates], self._counts[-1][candidates] = results, play_outs

    def chances(self) -> Array:
        results, counts = np.array(self._results), np.array(self._counts)
        best = np.argmax(self._behind)
        usual = np.clip(np.average(results[:, best], weights=counts[:, best]), 0.01, 0.99)
        expected = 1 / (1 + (1 - usual) / usual * np.exp(-np.maximum(self._behind, -30)))
        surprise = np.zeros(len(expected))
        for _ in range(20):
            luck = np.average(results - expected - surprise, axis=1, weights=counts)
            unexplained = counts * (results - expected - luck[:, None])
            surprise = unexplained.sum(axis=0) / (counts.sum(axis=0) + TRUST)
        chances: Array = expected + surprise + np.average(luck, weights=counts.max(axis=1))
        return chances
