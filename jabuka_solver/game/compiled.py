"""Games between built-in robots, played by the kernels. The referee would give the same moves."""

from collections.abc import Iterator, Sequence

from ..advice.dice import dice_for, player_dice
from ..advice.fast.games import Finished, compiled_games, player_records
from ..advice.fast.layout import NONE
from ..advice.players import Seat
from ..hints.engine import Engine
from .deal import TieBreak, leaders
from .log import Event
from .referee import Game
from .robots import Robot, Style, tie_word
from .rows import Course


class CompiledMatch:
    """Every robot's strategy must be a `Style` that does not think."""

    def __init__(self, engine: Engine, robots: Sequence[Robot], teams: Sequence[int]) -> None:
        self._engine, self._robots, seats = engine, robots, []
        for robot, team in zip(robots, teams, strict=True):
            assert isinstance(robot.strategy, Style)
            seats.append(Seat(robot.strategy.knowing(robot.vocab), robot.reaction, team))
        self._games = compiled_games(engine, *(seat.player for seat in seats))
        self._players = player_records(seats)

    def play(self, game: Game) -> Finished | None:
        """How a game that has not begun would end. None if it would be too long for the kernel."""
        face_down, dice = game.deal.face_down, dice_for(game.seed)
        return self._games.play_game(game.position, face_down, self._players, dice)

    def winners(self, game: Game, scores: list[int]) -> tuple[int, ...]:
        tie_break = TieBreak(leaders(scores))
        while not tie_break.winners:
            for side, beans in game.deal.tie_beans(tie_break).items():
                dice = player_dice(dice_for(game.seed), side)
                word = tie_word(self._engine, self._robots[side], beans, dice)
                tie_break = tie_break.after(side, word or "")
        return tie_break.winners

    def words(self, finished: Finished) -> tuple[list[int], list[int]]:
        """The ids of the words that were played, and of those that were taken."""
        played, taken = finished.column("word"), finished.column("taken")
        return [i for i in played if i != NONE], [i for i in taken if i != NONE]

    def course(self, game: Game, finished: Finished) -> Course:
        """All that a row needs, without the time that it takes to lay each word out."""
        plays, takes, spent = ([0] * len(finished.scores) for _ in range(3))
        first = last = None
        for side, node, blanks, old_node, owner, old_blanks in finished.each_move():
            if node == NONE:
                continue
            first, last = side if first is None else first, side
            plays[side] += 1
            spent[side] += blanks.bit_count()
            if old_node != NONE:
                takes[side] += owner != side
                spent[side] -= old_blanks.bit_count()
        ending = "no_play" if finished.column("node")[-1] == NONE else "jabuka"
        winners = self.winners(game, finished.scores)
        return Course(game.seed, winners, finished.scores, ending, first, last, plays, takes, spent)

    def events(self, finished: Finished) -> Iterator[Event | None]:
        """The moves of a game from a spill, with None where all agreed."""
        for side, node, blanks, old_node, owner, old_blanks in finished.each_move():
            if node == NONE:
                yield None
            elif old_node == NONE:
                yield Event(side, "make", self._games.laid(node, blanks))
            else:
                new, old = self._games.laid(node, blanks), self._games.laid(old_node, old_blanks)
                yield Event(side, "extend" if owner == side else "take", new, old, owner)
