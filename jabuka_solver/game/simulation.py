"""Games between robots: one, or thousands."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from .. import limits
from ..errors import OptionError, whole_number
from ..rules.play import ACTIONS
from ..solver import Solver, engine_of
from ..support.parallel import map_in_processes
from .match import Match, Played
from .referee import Event, Game, require_game
from .robots import Robot, to_robots, within_vocab


def play_out(game: Game, robots: Sequence[str | Robot]) -> float:
    """Let a robot for each side finish a game. Returns the seconds that their plays took."""
    require_game(game)
    by_side = dict(enumerate(to_robots(robots)))
    if len(by_side) != len(game.teams):
        raise OptionError(f"the game has {len(game.teams)} sides. Give a robot for each.")
    match, seconds = Match(game, by_side), 0.0
    while game.phase != "over":
        for news in match.robots_go():
            if isinstance(news, Played):
                seconds += news.seconds
    return seconds


class _Outcome(NamedTuple):
    winners: tuple[int, ...]
    scores: list[int]
    tie_break: bool
    plays: list[Event]


def _one_game(
    solver: Solver,
    robots: list[Robot],
    teams: Sequence[int] | None,
    blanks: Sequence[int] | None,
    seed: int,
) -> _Outcome:
    game = Game(solver, None if teams else len(robots), teams=teams, seed=seed)
    if blanks is not None:
        game.position = game.position._replace(blanks=tuple(map(int, blanks)))
    play_out(game, robots)
    return _Outcome(
        winners=game.winners,
        scores=game.position.scores,
        tie_break=game.events[-1].action == "tie_word",
        plays=[event for event in game.events if event.action in ACTIONS],
    )


class _Totals:
    def __init__(self, sides: int) -> None:
        self.wins = [0] * sides
        self.draws = self.tie_breaks = 0
        self.scores: list[list[int]] = []
        self.played, self.stolen = Counter[str](), Counter[str]()

    def add(self, outcome: _Outcome) -> None:
        if len(outcome.winners) == 1:
            self.wins[outcome.winners[0]] += 1
        else:
            self.draws += 1
        if outcome.tie_break:
            self.tie_breaks += 1
        self.scores.append(outcome.scores)
        for play in outcome.plays:
            if play.laid:
                self.played[play.laid.word] += 1
            if play.source and play.action == "take":
                self.stolen[play.source.word] += 1


def simulate(
    solver: Solver,
    robots: Sequence[str | Robot],
    games: int = 100,
    *,
    seed: int = 0,
    teams: Sequence[int] | None = None,
    blanks: Sequence[int] | None = None,
    cores: int | None = None,
    progress: Callable[[int], object] = lambda _: None,
) -> dict[str, Any]:
    """The figures of `jabuka simulate --json`. `blanks` deals each side so many, as a handicap."""
    engine = engine_of(solver)
    players = [within_vocab(solver, robot) for robot in to_robots(robots)]
    if blanks is not None and (
        len(blanks) != len(players) or not set(blanks) <= set(range(limits.BLANKS + 1))
    ):
        raise OptionError(f"blanks gives each side a number from 0 to {limits.BLANKS}.")
    first_seed = whole_number("seed", seed) << 32
    seeds = range(first_seed, first_seed + whole_number("games", games, 1))
    totals = _Totals(len(players))
    for chunk in map_in_processes(partial(_one_game, solver, players, teams, blanks), seeds, cores):
        for outcome in chunk:
            totals.add(outcome)
        progress(len(chunk))
    return engine.heading(engine.judge_vocab) | {
        "counts_estimated": engine.bean_set.estimated,
        "games": games,
        "seed": seed,
        "robots": [{"name": r.name, "vocab": r.vocab, "reaction": r.reaction} for r in players],
        "wins": totals.wins,
        "draws": totals.draws,
        "win_rates": [_share(count, games) for count in totals.wins],
        "mean_scores": [round(fmean(column), 3) for column in zip(*totals.scores, strict=True)],
        "tie_breaks": totals.tie_breaks,
        "plays_per_game": round(totals.played.total() / games, 3),
        "takes_per_game": round(totals.stolen.total() / games, 3),
        "most_played": _leaders(totals.played),
        "most_stolen": _leaders(totals.stolen),
    }


def _share(count: int, games: int, z: float = 1.96) -> dict[str, float]:
    """A rate with its 95% Wilson interval."""
    middle = (count + z * z / 2) / (games + z * z)
    half = z * math.sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    return {
        "rate": round(count / games, 4),
        "low": round(max(0.0, middle - half), 4),
        "high": round(min(1.0, middle + half), 4),
    }


def _leaders(counts: Counter[str]) -> list[dict[str, Any]]:
    words = sorted(counts, key=lambda word: (-counts[word], word))[:10]
    return [{"word": word, "count": counts[word]} for word in words]
