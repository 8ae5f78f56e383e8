"""Games between robots: one, or thousands."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..advice.choosing import choose
from ..advice.players import Player
from ..errors import OptionError, whole_number
from ..lexicon.lexicon import Lexicon
from ..rules.notation import LaidWord
from ..rules.play import ACTIONS
from ..solver import Solver, engine_of
from ..support.files import FilePath
from ..support.parallel import map_in_processes
from .deal import leaders
from .games_folder import GamesFolder
from .intervals import share
from .match import Match, Played
from .referee import Game, require_game
from .robots import Chooser, Robot, Style, reach_of, to_robots, within_vocab
from .rows import Row, course_of

if TYPE_CHECKING:
    from ..advice.fast.games import Finished
    from .compiled import CompiledMatch

T = TypeVar("T")
Progress = Callable[[int], object]  # It is told how many more games are done.

SEEDS_APART = 2**32  # the first games of two simulations, so that they share none
_PLAIN_SECONDS = 0.015  # that a built-in robot takes over a game, without the kernels


def play_out(game: Game, robots: Sequence[str | Robot]) -> float:
    """Let a robot for each side finish a game. Returns the seconds that their plays took."""
    require_game(game)
    by_side = {side: _at_speed(game.solver, robot) for side, robot in enumerate(to_robots(robots))}
    _require_robot_for_each_side(len(by_side), len(game.teams))
    match, seconds = Match(game, by_side), 0.0
    while game.phase != "over":
        for news in match.robots_go():
            if isinstance(news, Played):
                seconds += news.seconds
    return seconds


def _at_speed(solver: Solver, robot: Robot) -> Robot:
    """The same robot for one game, with its choices compiled if the games so far repay that."""
    if (player := _compiled_player(within_vocab(solver, robot))) is None:
        return robot
    engine = engine_of(solver)
    chooser: Chooser
    if engine.searches.use_kernels("game_kernels"):
        from ..advice.fast.games import compiled_games

        chooser = compiled_games(engine, player).choose
    else:
        chooser = partial(engine.searches.plainly, "game_kernels", choose, engine)
    return robot._replace(strategy=Style(player, chooser=chooser), vocab=player.reach.vocab)


def _compiled_player(robot: Robot) -> Player | None:
    """None unless the kernels can make the robot's choices."""
    style = robot.strategy
    return style.knowing(robot.vocab) if isinstance(style, Style) and not style.think else None


def _require_robot_for_each_side(robots: int, sides: int) -> None:
    if robots != sides:
        raise OptionError(f"the game has {sides} sides. Give a robot for each.")


class _Outcome(NamedTuple):
    winners: tuple[int, ...]
    scores: list[int]
    played: list[int]  # word ids, which are counted sooner than strings
    stolen: list[int]


class Series:
    """Games between the same robots. It is sent to each worker process once."""

    def __init__(
        self,
        solver: Solver,
        robots: Sequence[str | Robot],
        games: int,
        seed: int,
        teams: Sequence[int] | None = None,
        blanks: Sequence[int] | None = None,
        save: FilePath | None = None,
    ) -> None:
        engine_of(solver)  # If it was left out, the robots would get the blame.
        self._solver, self._teams, self._blanks = solver, teams, blanks
        self.robots = [within_vocab(solver, robot) for robot in to_robots(robots)]
        self._seed = whole_number("seed", seed)
        first = self._seed * SEEDS_APART
        self.seeds = range(first, first + whole_number("games", games, 1))
        self._folder: GamesFolder | None = None  # It is made once all else is known to be sound.
        sample = self._new_game(0)
        self._sizes, self._dealt = sample.teams, sample.start.blanks
        _require_robot_for_each_side(len(self.robots), len(self._sizes))
        self._styles = sum(_compiled_player(robot) is not None for robot in self.robots)
        if save is not None:
            self._folder = GamesFolder(save, self.seeds, self.robots)

    def report(self, cores: int | None, progress: Progress) -> dict[str, Any]:
        engine, games, totals = engine_of(self._solver), len(self.seeds), _Totals(len(self.robots))
        for outcome in self._each(self._outcome, cores, progress):
            totals.add(outcome)
        return engine.heading(engine.judge_vocab) | {
            "counts_estimated": engine.bean_set.estimated,
            "games": games,
            "seed": self._seed,
            "robots": self.described_robots(),
            "blanks": list(self._dealt),
            "wins": totals.wins,
            "draws": totals.draws,
            "win_rates": [share(count, games) for count in totals.wins],
            "mean_scores": [round(fmean(column), 3) for column in zip(*totals.scores, strict=True)],
            "tie_breaks": totals.tie_breaks,
            "plays_per_game": round(totals.played.total() / games, 3),
            "takes_per_game": round(totals.stolen.total() / games, 3),
            "most_played": _leaders(totals.played, engine.lexicon),
            "most_stolen": _leaders(totals.stolen, engine.lexicon),
        }

    def described_robots(self) -> list[dict[str, Any]]:
        return [
            {"name": r.name, "vocab": r.vocab, "reaction": r.reaction, "reach": reach_of(r)}
            for r in self.robots
        ]

    def rows(self, cores: int | None, progress: Progress) -> Iterator[Row]:
        return self._each(self._row, cores, progress)

    def _each(self, tell: Callable[[int], T], cores: int | None, progress: Progress) -> Iterator[T]:
        for chunk in map_in_processes(tell, self.seeds, cores):
            yield from chunk
            progress(len(chunk))

    def _outcome(self, seed: int) -> _Outcome:
        game = self._new_game(seed)
        if finished := self._finish(game):
            winners = self._compiled.winners(game, finished.scores)
            return _Outcome(winners, finished.scores, *self._compiled.words(finished))
        events = [event for event in game.events if event.action in ACTIONS]
        return _Outcome(
            winners=game.winners,
            scores=game.position.scores,
            played=self._ids([event.laid for event in events]),
            stolen=self._ids([event.source for event in events if event.action == "take"]),
        )

    def _row(self, seed: int) -> Row:
        game = self._new_game(seed)
        if finished := self._finish(game):
            return self._compiled.course(game, finished).row()
        return course_of(game).row()

    def _finish(self, game: Game) -> "Finished | None":
        """How the kernel ends a game, or None if the game itself has been played to its end."""
        searches = engine_of(self._solver).searches
        # This also readies the kernels for the built-in robots of a game that is refereed.
        ahead = (self.seeds.stop - game.seed) * self._styles * _PLAIN_SECONDS
        use_kernels = self._styles > 0 and searches.use_kernels("game_kernels", ahead)
        needs_referee = self._styles < len(self.robots) or self._folder
        if use_kernels and not needs_referee and (finished := self._compiled.play(game)):
            return finished
        play_out(game, self.robots)
        if self._folder:
            self._folder.keep(game)
        return None

    def _ids(self, words: list[LaidWord | None]) -> list[int]:
        """The referee has allowed these words, so the list has them all."""
        find = engine_of(self._solver).lexicon.find
        ids = [find(laid.word) for laid in words if laid is not None]
        return [word_id for word_id in ids if word_id is not None]

    def _new_game(self, seed: int) -> Game:
        players = None if self._teams else len(self.robots)
        names = self._folder.names if self._folder else None
        return Game(
            self._solver, players, teams=self._teams, names=names, seed=seed, blanks=self._blanks
        )

    @cached_property
    def _compiled(self) -> "CompiledMatch":
        from .compiled import CompiledMatch

        return CompiledMatch(engine_of(self._solver), self.robots, self._sizes)

    def __getstate__(self) -> dict[str, Any]:
        return {name: field for name, field in vars(self).items() if name != "_compiled"}


class _Totals:
    def __init__(self, sides: int) -> None:
        self.wins = [0] * sides
        self.draws = self.tie_breaks = 0
        self.scores: list[list[int]] = []
        self.played, self.stolen = Counter[int](), Counter[int]()

    def add(self, outcome: _Outcome) -> None:
        if len(outcome.winners) == 1:
            self.wins[outcome.winners[0]] += 1
        else:
            self.draws += 1
        if len(leaders(outcome.scores)) > 1:
            self.tie_breaks += 1
        self.scores.append(outcome.scores)
        self.played.update(outcome.played)
        self.stolen.update(outcome.stolen)


def simulate(
    solver: Solver,
    robots: Sequence[str | Robot],
    games: int = 100,
    *,
    seed: int = 0,
    teams: Sequence[int] | None = None,
    blanks: Sequence[int] | None = None,
    save: FilePath | None = None,
    cores: int | None = None,
    progress: Progress = lambda _: None,
) -> dict[str, Any]:
    """The figures of `jabuka simulate --json`.

    `blanks` deals each side so many, as a handicap. `save` is a folder to store each game in.
    """
    return Series(solver, robots, games, seed, teams, blanks, save).report(cores, progress)


def simulate_rows(
    solver: Solver,
    robots: Sequence[str | Robot],
    games: int = 100,
    *,
    seed: int = 0,
    teams: Sequence[int] | None = None,
    blanks: Sequence[int] | None = None,
    save: FilePath | None = None,
    cores: int | None = None,
    progress: Progress = lambda _: None,
) -> list[Row]:
    """A row for each game of `simulate`, as `jabuka simulate --csv` prints them."""
    return list(Series(solver, robots, games, seed, teams, blanks, save).rows(cores, progress))


def _leaders(counts: Counter[int], lexicon: Lexicon) -> list[dict[str, Any]]:
    most = sorted((-count, lexicon.word(word_id)) for word_id, count in counts.items())[:10]
    return [{"word": word, "count": -negated} for negated, word in most]
