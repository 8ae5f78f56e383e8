"""The compiled games against their plain twin, which plays through the referee."""

import random

import brute
import pytest

from jabuka_solver import LaidWord, Position, Solver, TableWord
from jabuka_solver.advice.choosing import choose
from jabuka_solver.advice.fast import games, graph
from jabuka_solver.advice.players import Player
from jabuka_solver.game import ROBOTS, Game, Robot, play_out, simulate, simulation
from jabuka_solver.game.compiled import CompiledMatch
from jabuka_solver.game.match import Match
from jabuka_solver.game.robots import Style
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.solver import engine_of

SEATS = [[1] * n for n in range(2, 9)] + [[2, 2], [3, 1], [2, 2, 2], [4, 4]]
COMPILED = [robot for robot in ROBOTS.values() if not robot.strategy.think]


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="numba")


def assert_twins(solver, robots, teams, seed):
    game = Game(solver, teams=teams, seed=seed)
    match = CompiledMatch(engine_of(solver), robots, teams)
    finished = match.play(game)
    winners = match.winners(game, finished.scores)
    refereed = Game(solver, teams=teams, seed=seed)
    plain = Match(refereed, dict(enumerate(robots)))  # `play_out` would use the kernel.
    while refereed.phase != "over":
        list(plain.robots_go())
    plays = [event for event in refereed.events if event.action not in ("agree", "tie_word")]
    assert [event for event in match.events(finished) if event] == plays
    assert (finished.scores, winners) == (refereed.position.scores, refereed.winners)
    return plays


@pytest.mark.parametrize("batch", range(4))
def test_the_built_in_robots_make_the_same_moves_in_both(solver, batch):
    for seed in range(11 * batch, 11 * batch + 11):
        teams = SEATS[seed % len(SEATS)]
        assert_twins(solver, random.Random(seed).choices(COMPILED, k=len(teams)), teams, seed)


def random_robot(rng):
    reach, feared = rng.choices(list(REACHES.values()), k=2)
    player = Player(
        reach._replace(max_length=rng.choice([5, 64]), skill=rng.choice([8, 20, reach.skill])),
        careful=rng.random() < 0.6,
        misses=rng.random() < 0.5,
        blank_cost=rng.choice([0.01, 2.5]),
        their_reach=feared,
        ignores_blanks_above=rng.choice([10, 1000]),
    )
    return Robot("random", Style(player), reach.vocab, rng.choice([5, 10]))


@pytest.mark.parametrize("batch", range(2))
def test_so_do_random_players_with_odd_words_beans_and_house_rules(batch):
    plays = []
    for seed in range(24 * batch, 24 * batch + 24):
        rng, bean_set = random.Random(seed), brute.SETS[seed % 3]
        words = brute.random_words(rng, 300)
        solver = Solver(
            [*words, *(word + rng.choice(["s", "es"]) for word in words[::3])],
            bean_set=bean_set.option,
            min_length=rng.choice([3, 3, 4, 6]),
            ends_only=rng.random() < 0.4,
            no_plurals=rng.random() < 0.4,
        )
        teams = rng.choice(SEATS)
        plays += assert_twins(solver, [random_robot(rng) for _ in teams], teams, seed)
    assert {play.action for play in plays} == {"make", "take", "extend"}
    assert any(play.source and play.source.blanks for play in plays)
    assert any(len(play.laid) < len(play.laid.word) for play in plays)


@pytest.mark.parametrize("options", [{}, {"bean_set": "printed", "no_plurals": True}])
def test_one_choice_is_the_plain_one_on_any_table(options):
    """With words of many blanks, and one that the list lacks."""
    solver, rng, played_on = Solver(**options), random.Random(0), set()
    engine, game = engine_of(solver), Game(solver, 3, seed=0)
    play_out(game, ["beginner"] * 3)
    odd = [LaidWord.parse(laid) for laid in ("(c)(a)t", "nr(e)(s)t", "(d)(o)(g)")]
    for state in rng.choices(game.states, k=120):
        words = [TableWord(laid, rng.randrange(3), ("cats",)) for laid in rng.sample(odd, 2)]
        words = *state.position.words[:3], *words[: rng.randrange(3)]
        table = state.position._replace(pool=state.position.pool[:9], words=words)
        player = random_robot(rng).strategy.player
        side, dice = rng.randrange(3), rng.getrandbits(32)
        plain = choose(engine, table, side, player, dice)
        compiled = games.compiled_games(engine, player).choose(table, side, player, dice)
        assert (compiled and compiled.to_dict()) == (plain and plain.to_dict())
        played_on.add(plain and plain.source)
    assert played_on > set(odd)


def test_of_two_words_of_one_spelling_both_take_the_same(solver):
    engine, player = engine_of(solver), Player(REACHES["perfect"])
    table = Position.parse("nd j om", theirs="sorte(d) so(r)ted", face_down=4)
    plain = [choose(engine, table, 0, player, dice) for dice in range(40)]
    compiled = games.compiled_games(engine, player)
    assert [compiled.choose(table, 0, player, dice) for dice in range(40)] == plain
    assert "sorte(d)" in {str(play.source) for play in plain}


def test_a_graph_that_fills_up_forgets_its_edges_and_plays_the_same(monkeypatch):
    monkeypatch.setattr(graph, "MOST_EDGES", 500)
    monkeypatch.setattr(graph, "SLOTS", 16)
    for seed in range(3):
        assert_twins(Solver(), [ROBOTS["expert"], ROBOTS["casual"]], [1, 1], seed)


def test_a_simulation_reports_the_same_compiled_or_not(solver, monkeypatch):
    ask = {"games": 200, "seed": 1, "blanks": [1, 0], "cores": 1}
    plain = simulate(Solver(engine="plain"), ["casual", "casual"], **ask)
    with monkeypatch.context() as patch:
        patch.setattr(simulation, "play_out", None)
        assert simulate(solver, ["casual", "casual"], **ask) == plain
    assert plain["tie_breaks"] > 0


def test_a_game_too_long_for_the_kernel_goes_to_the_referee(monkeypatch):
    whole = simulate(Solver(engine="numba"), ["beginner", "beginner"], 50, cores=1)
    monkeypatch.setattr(games, "MOST_MOVES", 20)
    assert simulate(Solver(engine="numba"), ["beginner", "beginner"], 50, cores=1) == whole
