"""How often the advice wins, and how true its win chances are. The real referee runs every game.

./run python -m benchmarks.strength [--only quick think ladder sums referee] [--share 0.1]

The opponents here use only the public `Turn`, and share no code with the advice.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np

from jabuka_solver import Play, Solver
from jabuka_solver.advice.open_plays import make_play
from jabuka_solver.advice.tips import USUAL_PLAY_OUTS
from jabuka_solver.game import ROBOTS, Game, Robot, Turn, play_out, simulate
from jabuka_solver.game.compiled import CompiledMatch
from jabuka_solver.game.intervals import share
from jabuka_solver.rules.play import ACTIONS
from jabuka_solver.rules.position import Target
from jabuka_solver.solver import engine_of
from jabuka_solver.support.parallel import map_in_processes

from .fit import logistic
from .tables import head, row

THINK = 500
ENOUGH_CASES = 200  # in a tenth


def grabber(turn: Turn) -> Play | None:
    return next(iter(turn.plays(reach="family")), None)


def within_family_reach(turn: Turn, each: int) -> list[Play]:
    """The largest few plays of each action, largest first."""
    by_action = (turn.plays(action=action, reach="family")[:each] for action in ACTIONS)
    return sorted(chain(*by_action), key=lambda play: (-play.swing, play.blanks))


def cautious(turn: Turn) -> Play | None:
    """Of its largest plays, the best after the worst take back. It waits rather than lose beans."""
    if not turn.position.face_down:
        return grabber(turn)
    plays = within_family_reach(turn, each=8)
    risks = turn.solver.safest(plays, turn.position, side=turn.side, their_reach="family")
    return next((risk.play for risk in risks if risk.net > 0), None)


def sniper(turn: Turn) -> Play | None:
    """Lays no short word for others to take, and keeps its blanks for a swing of 12 or more."""
    if not turn.position.face_down:
        return grabber(turn)
    plays = within_family_reach(turn, each=8)
    worth_it = (p for p in plays if (p.source or p.beans >= 6) and (p.swing >= 12 or not p.blanks))
    return next(worth_it, None)


def quick(turn: Turn) -> Play | None:
    return turn.advise(reach="family", limit=1).best


class Forecast(NamedTuple):
    chance: float
    lead: int


class Thinker:
    """Follows `think`, and notes each win chance that it is given before the final flip."""

    def __init__(self) -> None:
        self.forecasts: list[Forecast] = []

    def __call__(self, turn: Turn) -> Play | None:
        if not turn.advise(limit=1).tips:
            return None  # With no play, there is nothing to think about.
        advice, scores = turn.advise(reach="family", think=THINK, limit=1), turn.position.scores
        chance = advice.wait_win_chance if advice.wait else advice.tips[0].win_chance
        if turn.position.face_down and chance is not None:
            own = scores.pop(turn.side)
            self.forecasts.append(Forecast(chance, own - max(scores)))
        return advice.best


OPPONENTS = {"grabber": grabber, "cautious": cautious, "sniper": sniper, "quick advice": quick}


class Contest(NamedTuple):
    advice: str  # "quick" or "think"
    opponents: tuple[str, ...]
    games: int
    target: float | None = None
    blanks: int = 2


CONTESTS = (
    Contest("quick", ("grabber",), 2000, 0.8, blanks=0),
    Contest("quick", ("grabber",), 2000, 0.8),
    Contest("quick", ("cautious",), 300),
    Contest("quick", ("sniper",), 300),
    Contest("quick", ("grabber", "grabber"), 300),
    Contest("think", ("grabber",), 1000, 0.9),
    Contest("think", ("quick advice",), 1000, 0.6),
    Contest("think", ("cautious",), 100),
    Contest("think", ("sniper",), 100),
    Contest("think", ("grabber", "grabber"), 100),
)


class Result(NamedTuple):
    won: bool
    forecasts: list[Forecast]


def one_game(solver: Solver, contest: Contest, seed: int) -> Result:
    """The advised side takes each seat in turn."""
    thinker, sides = Thinker(), 1 + len(contest.opponents)
    strategies: list[Callable[[Turn], Play | None]] = [OPPONENTS[o] for o in contest.opponents]
    strategies.insert(seed % sides, thinker if contest.advice == "think" else quick)
    game = Game(solver, sides, seed=seed)
    game.position = game.position._replace(blanks=(contest.blanks,) * sides)
    play_out(game, [Robot("player", strategy, "common") for strategy in strategies])
    return Result(game.winners == (seed % sides,), thinker.forecasts)


def rate(wins: int, games: int) -> str:
    return "{rate:.1%} ({low:.1%} to {high:.1%})".format(**share(wins, games))


def contests(solver: Solver, advice: str, args: argparse.Namespace) -> None:
    head("Advice", "Against", "Blanks each", "Games", "Won (95% interval)", "Target")
    calibrated = {}
    for number, contest in enumerate(CONTESTS):
        if contest.advice != advice:
            continue
        first, games = args.seed + 10_000 * number, max(2, round(contest.games * args.share))
        play = partial(one_game, solver, contest)
        results = list(chain.from_iterable(map_in_processes(play, range(first, first + games))))
        wins, target = sum(result.won for result in results), ""
        if contest.target:
            target = (
                f"{contest.target:.0%}, {'met' if wins >= contest.target * games else '**missed**'}"
            )
            calibrated[contest.opponents[0]] = results
        against = " and ".join(contest.opponents)
        row(advice, against, contest.blanks, f"{games:,}", rate(wins, games), target)
    if advice == "think":
        calibration(calibrated | {"both": list(chain(*calibrated.values()))})


def calibration(results: dict[str, list[Result]]) -> None:
    """Each set of games' forecasts in tenths, and their Brier score beside a fit to the lead."""
    cases = {
        name: np.array([(*forecast, game.won) for game in games for forecast in game.forecasts])
        for name, games in results.items()
    }

    def tenth_of(rows: np.ndarray, tenth: int) -> str:
        chosen = rows[np.minimum(rows[:, 0] * 10, 9).astype(int) == tenth]
        if not len(chosen):
            return ""
        said, _, won = chosen.mean(axis=0)
        missed = len(chosen) >= ENOUGH_CASES and abs(said - won) > 0.1
        return f"{said:.0%}, {won:.0%}, {len(chosen):,}{' **missed**' if missed else ''}"

    def briers(rows: np.ndarray) -> str:
        chance, lead, won = rows.T
        features = np.column_stack([lead, np.ones(len(lead))])
        by_lead = 1 / (1 + np.exp(-features @ logistic(features, won)))
        return f"{np.mean((chance - won) ** 2):.4f}, {np.mean((by_lead - won) ** 2):.4f}"

    head("Said, won, cases", *cases)
    for tenth in range(10):
        row(f"{10 * tenth} to {10 * tenth + 10}%", *(tenth_of(c, tenth) for c in cases.values()))
    row("Brier score: ours, the lead's", *map(briers, cases.values()))


def ladder(solver: Solver, args: argparse.Namespace) -> None:
    """Each robot against the next weaker, with equal reactions."""
    head("Robot", "Against", "Games", "Won (target 60 to 90%)")
    for weaker, stronger in pairwise(ROBOTS):
        games = max(2, round((200 if stronger == "master" else 2000) * args.share))
        robots = [ROBOTS[name]._replace(reaction=12.0) for name in (stronger, weaker)]
        wins = simulate(solver, robots, games, seed=args.seed)["wins"][0]
        row(stronger, weaker, f"{games:,}", rate(wins, games))


def sums(solver: Solver, args: argparse.Namespace) -> None:
    """The chances of all sides, on tables where none of them would play."""
    head("Reach", "think", "Tables", "Furthest sum from 1 (target 0.05)")
    for reach, think in product(("child", "family"), (THINK, USUAL_PLAY_OUTS)):
        errors = []
        for seed in range(args.seed, args.seed + max(2, round(80 * args.share))):
            game = Game(solver, 2 + seed % 2, seed=seed)
            play_out(game, ["expert"] * len(game.teams))
            agreed = [state.position for state in game.states if state.agreed]
            table = agreed[seed * 7 % len(agreed)]
            sides = range(len(table.names))
            every = [solver.advise(table, side=side, reach=reach, think=think) for side in sides]
            if all(advice.wait for advice in every):
                errors.append(abs(sum(advice.wait_win_chance or 0 for advice in every) - 1))
        row(reach, f"{think:,}", len(errors), f"{max(errors, default=0):.3f}")


def seatings(seed: int) -> tuple[list[Robot], Sequence[int]]:
    every = [[1] * n for n in range(2, 9)] + [[2, 2], [3, 1], [2, 2, 2], [4, 4]]
    teams, names = every[seed % len(every)], ["beginner", "casual", "greedy", "expert"]
    return [ROBOTS[names[seed // 4**side % 4]] for side in range(len(teams))], teams


def replay(solver: Solver, seed: int) -> int:
    """Have the referee repeat a compiled game. It raises at a refusal. Gives the plays."""
    robots, teams = seatings(seed)
    engine, game = engine_of(solver), Game(solver, teams=teams, seed=seed)
    match = CompiledMatch(engine, robots, teams)
    finished = match.play(game)
    assert finished is not None
    for event in match.events(finished):
        if event is None:
            face_down = game.position.face_down
            for side in range(len(teams)):
                if game.position.face_down == face_down:
                    game.agree(side)
            continue
        target = Target(event.action, event.source)
        pool, word_id = game.position.pool_for(event.side), engine.lexicon.find(event.laid.word)
        game.call(event.side, make_play(engine, target, pool, event.laid, word_id))
        assert game.events[-1] == event
    assert game.phase != "playing" and game.position.scores == finished.scores
    return sum(event.action != "agree" for event in game.events)


def referee(args: argparse.Namespace) -> None:
    head("House rules", "Compiled games", "Plays accepted")
    for rules, games in (
        ({}, 7000),
        ({"bean_set": "printed", "min_length": 4}, 1000),
        ({"ends_only": True, "no_plurals": True}, 2000),
    ):
        seeds = range(args.seed, args.seed + max(2, round(games * args.share)))
        plays = chain.from_iterable(map_in_processes(partial(replay, Solver(**rules)), seeds))
        row(rules or "none", f"{len(seeds):,}", f"{sum(plays):,}")


def main() -> None:
    parts = ("quick", "think", "ladder", "sums", "referee")
    parser = argparse.ArgumentParser("python -m benchmarks.strength", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--share", type=float, default=1.0, help="of the usual numbers of games")
    parser.add_argument("--seed", type=int, default=20_000_000)
    args, solver = parser.parse_args(), Solver()
    print("Every figure rests on the estimated bean counts.")
    for part in args.only:
        if part == "ladder":
            ladder(solver, args)
        elif part == "sums":
            sums(solver, args)
        elif part == "referee":
            referee(args)
        else:
            contests(solver, part, args)


if __name__ == "__main__":
    main()
