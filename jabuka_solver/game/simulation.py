"""Robots at the table: one race for the next play, one game, and thousands of games."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any

from ..errors import OptionError, one_of, quoted, whole_number
from ..hints.documents import heading
from ..lexicon.lexicon import VOCABS
from ..rules.play import Play
from ..solver import Solver
from ..support.parallel import map_in_processes
from .referee import Event, Game
from .robots import ROBOTS, Robot
from .turn import Turn


def to_robot(robot: str | Robot) -> Robot:
    if not isinstance(robot, Robot):
        return ROBOTS[one_of("a robot", robot, ROBOTS)]
    one_of("a robot's vocab", robot.vocab, VOCABS)
    if not (isinstance(robot.reaction, int | float) and 0 < robot.reaction < 1e6):
        raise OptionError(f"a reaction is some seconds above 0, not {quoted(robot.reaction)}.")
    return robot


def next_play(game: Game, robots: Mapping[int, Robot]) -> tuple[float, int, Play] | None:
    """The first robot to call a word: after how many seconds, its side, and its play.

    The dice depend only on the game so far, so a resumed game goes on as it would have.
    """
    rng = random.Random(game.seed * 100_003 + len(game.events))
    # A team is as quick as its quickest player.
    delays = {
        side: robot.reaction * (0.5 + min(rng.random() for _ in range(game.teams[side])))
        for side, robot in robots.items()
    }
    for side in sorted(delays, key=delays.__getitem__):
        robot = robots[side]
        play = robot.strategy(Turn(game.solver._table, game.position, side, robot.vocab, rng))
        if isinstance(play, Play):
            return delays[side], side, play
        if play is not None:
            raise OptionError(f"{robot.name} must return one of turn.plays(), or None to pass.")
    return None


def agree_all(game: Game, sides: Sequence[int]) -> tuple[str, ...]:
    """The sides agree, until that turns beans up or ends the game."""
    for side in sides:
        if (turned := game.agree(side)) or game.phase != "playing":
            return turned
    return ()


def give_tie_word(game: Game, side: int, robot: Robot) -> None:
    table = game.solver._table
    search, have = table.search(robot.vocab), table.bean_set.tally(game.tie_beans[side])
    ids = search.makeable(have, 0, table.rules.min_length).ids(0, table.lexicon.size)
    game.tie_word(side, table.lexicon.word(ids[-1]) if ids else None)


def play_out(game: Game, robots: Sequence[str | Robot]) -> float:
    """Let a robot for each side finish a game. Returns the seconds that their plays took."""
    seated = {side: within_vocab(game.solver, to_robot(r)) for side, r in enumerate(robots)}
    if len(seated) != len(game.teams):
        raise OptionError(f"the game has {len(game.teams)} sides. Give a robot for each.")
    seconds = 0.0
    while game.phase == "playing":
        if first := next_play(game, seated):
            seconds += first[0]
            game.call(first[1], first[2])
        else:
            agree_all(game, list(seated))
    while game.phase == "tie_break":
        side = min(game.tie_beans)
        give_tie_word(game, side, seated[side])
    return seconds


def within_vocab(solver: Solver, robot: Robot) -> Robot:
    """A robot knows no word that the referee would refuse."""
    return robot._replace(vocab=min(robot.vocab, solver._judge_vocab, key=VOCABS.index))


def _one_game(
    solver: Solver,
    robots: list[Robot],
    teams: Sequence[int] | None,
    blanks: Sequence[int] | None,
    seed: int,
) -> tuple[tuple[int, ...], list[int], bool, list[Event]]:
    game = Game(solver, None if teams else len(robots), teams=teams, seed=seed)
    if blanks is not None:
        game.position = game.position._replace(blanks=tuple(blanks))
    play_out(game, robots)
    plays = [event for event in game.events if event.action not in ("agree", "tie_word")]
    return game.winners, game.position.scores, game.events[-1].action == "tie_word", plays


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
    seated = [within_vocab(solver, to_robot(robot)) for robot in robots]
    if blanks is not None and (len(blanks) != len(seated) or not set(blanks) <= set(range(9))):
        raise OptionError("blanks gives each side a number from 0 to 8.")
    first = whole_number("seed", seed) << 32
    seeds = range(first, first + whole_number("games", games, 1))
    wins, draws, tie_breaks = [0] * len(seated), 0, 0
    scores: list[list[int]] = []
    actions, played, stolen = Counter[str](), Counter[str](), Counter[str]()
    for chunk in map_in_processes(partial(_one_game, solver, seated, teams, blanks), seeds, cores):
        for winners, score, tied, plays in chunk:
            wins[winners[0]] += len(winners) == 1
            draws, tie_breaks = draws + (len(winners) > 1), tie_breaks + tied
            scores.append(score)
            actions.update(play.action for play in plays)
            played.update(play.laid.word for play in plays if play.laid)
            stolen.update(p.source.word for p in plays if p.source and p.action == "take")
        progress(len(chunk))
    return heading(solver._table, solver._judge_vocab) | {
        "counts_estimated": solver._table.bean_set.estimated,
        "games": games,
        "seed": seed,
        "robots": [{"name": r.name, "vocab": r.vocab, "reaction": r.reaction} for r in seated],
        "wins": wins,
        "draws": draws,
        "win_rates": [_share(count, games) for count in wins],
        "mean_scores": [round(fmean(column), 3) for column in zip(*scores, strict=True)],
        "tie_breaks": tie_breaks,
        "plays_per_game": round(actions.total() / games, 3),
        "takes_per_game": round(actions["take"] / games, 3),
        "most_played": _leaders(played),
        "most_stolen": _leaders(stolen),
    }


def _share(count: int, games: int, z: float = 1.96) -> dict[str, float]:
    """A rate with its 95% Wilson interval."""
    middle = (count + z * z / 2) / (games + z * z)
    half = z * math.sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    ends = {"low": max(0.0, middle - half), "high": min(1.0, middle + half)}
    return {key: round(value, 4) for key, value in ({"rate": count / games} | ends).items()}


def _leaders(counts: Counter[str]) -> list[dict[str, Any]]:
    best = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:10]
    return [{"word": word, "count": count} for word, count in best]
