import io
import json
import random
import subprocess
import sys
from collections import Counter

import pytest
from conftest import DATA

import jabuka_solver
from yubibo_sim import (
    FINGERS,
    Connect,
    Draw,
    DropBall,
    DropStick,
    PlaceBall,
    YubiboError,
    cli,
    new_game,
    simulate,
)


def connect(state, count):
    for _ in range(count):
        state = state.apply(Draw()).apply(Connect())
    return state


def with_balls(players, count):
    state = connect(new_game(players, "challenge", seed=1), 8)
    for other in range(2, 2 + count):
        state = state.apply(PlaceBall((1, other)))
    return state


@pytest.fixture
def yubibo(capsys, monkeypatch):
    def run(argv, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return cli.main(argv.split()), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("players", "mode", "easy", "decks", "sticks", "balls"),
    [
        *((n, "normal", False, [5 * n], s, 0) for n, s in enumerate([10, 12, 14, 16, 16, 16], 3)),
        *((n, "normal", True, [5 * n], s, 0) for n, s in enumerate([8, 10, 12, 14, 14, 14], 3)),
        *((n, "challenge", False, [5 * n], 20, 6) for n in range(3, 9)),
        (2, "normal", False, [10, 10], 8, 0),
        (2, "challenge", False, [15, 15], 20, 3),
    ],
)
def test_the_set_up_table(players, mode, easy, decks, sticks, balls):
    state = new_game(players, mode, easy=easy, seed=0)
    assert [len(deck) for deck in state.decks] == decks
    assert (state.sticks_left, state.balls_left) == (sticks, balls)
    assert len({card for deck in state.decks for card in deck}) == sum(decks)


@pytest.mark.parametrize("players", [2, 3])
def test_normal_is_won_with_every_stick_and_lost_with_any_drop(players):
    state = new_game(players, seed=0)
    nearly = connect(state, state.sticks_left - 1)
    assert (nearly.result, connect(nearly, 1).result) == (None, "won")
    assert nearly.apply(DropStick(1)).result == "lost"
    assert nearly.apply(Draw()).apply(DropStick()).result == "lost"


@pytest.mark.parametrize(("players", "balls", "grade"), [(2, 3, None), (4, 6, "Perfect")])
def test_challenge_is_won_with_every_ball(players, balls, grade):
    assert with_balls(players, balls - 1).result is None
    state = with_balls(players, balls)
    assert (state.result, state.grade) == ("won", grade)


@pytest.mark.parametrize(
    ("players", "balls", "grade"),
    [(2, 2, None), *((3, n, "Try again" if n < 3 else "Congratulations") for n in range(6))],
)
def test_a_second_stick_ends_challenge_with_the_balls_as_they_stood(players, balls, grade):
    once = with_balls(players, balls).apply(DropStick(8))
    twice = once.apply(DropStick(1))
    assert (once.result, twice.result, twice.grade, twice.balls) == (None, "lost", grade, ())


def test_dropped_things_return_to_the_supply_but_cards_do_not():
    state = with_balls(3, 3).apply(DropBall((2, 1))).apply(DropStick(3))
    assert (state.balls, state.balls_left) == (((1, 4),), 5)
    assert (state.sticks_left, state.cards_left, state.result) == (13, 7, None)


def test_the_card_names_one_finger_and_the_players_choose_the_rest():
    seen = set()
    for seed in range(20):
        state = new_game(3, seed=seed).apply(Draw())
        [card], own = state.shown, state.shown[0].colour == "red"
        [stick] = state.apply(Connect("ring", 2 if own else None)).sticks
        other = state.setup.colours.index(card.colour)
        assert stick[1:] == (
            (0, card.finger, 2, "ring") if own else (0, "ring", other, card.finger)
        )
        assert len(state.legal_actions()) == (10 if own else 5)
        with pytest.raises(YubiboError, match="two different players" if own else "colour chooses"):
            state.apply(Connect("ring", 0))
        seen.add(own)
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("state", "action", "reason"),
    [
        (new_game(3), Connect(), "card first"),
        (new_game(3).apply(Draw()), Draw(), "up already"),
        (new_game(3).apply(Draw()), Connect("toe"), "fingers are"),
        (new_game(2).apply(Draw()), Connect("ring"), "cards choose"),
        (connect(new_game(3), 2), PlaceBall(), "Only Challenge"),
        (connect(new_game(3, "challenge"), 1), PlaceBall(), "No pair"),
        (connect(new_game(3, "challenge"), 15), Draw(), "cards have run out"),
        (connect(new_game(5, "challenge"), 20), Draw(), "sticks have run out"),
        (with_balls(3, 1), PlaceBall((2, 1)), "holds a ball"),
        (with_balls(3, 1), PlaceBall((2, 2)), "two different"),
        (with_balls(3, 1), PlaceBall((2, 19)), "No such stick"),
        (with_balls(3, 1).apply(Draw()), PlaceBall(), "for its stick"),
        (with_balls(3, 0), DropBall(), "No ball"),
        (with_balls(3, 6), Draw(), "over"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(state, action, reason):
    with pytest.raises(YubiboError, match=reason):
        state.apply(action)


@pytest.mark.parametrize("mode", ["normal", "challenge"])
@pytest.mark.parametrize("players", range(2, 9))
def test_random_games_conserve_everything_and_end(players, mode):
    for seed in range(60):
        rng, state = random.Random(seed), new_game(players, mode, seed=seed)
        sticks, balls, cards = state.sticks_left, state.balls_left, [[] for _ in state.decks]
        for _ in range(500):
            unlucky = state.accidents() if rng.random() < 0.08 else []
            legal = state.legal_actions()
            action = rng.choice(unlucky or (legal[:1] if rng.random() < 0.6 else legal))
            before, state = state, state.apply(action)
            sticks += {Connect: -1}.get(type(action), 0)
            sticks += isinstance(action, DropStick) and action.number is not None
            balls += {PlaceBall: -1, DropBall: 1}.get(type(action), 0)
            balls += sum(isinstance(action, DropStick) and action.number in b for b in before.balls)
            for pile, card in zip(cards, state.shown if action == Draw() else (), strict=False):
                pile.append(card)
            assert (state.sticks_left, state.balls_left) == (sticks, balls) and min(
                sticks, balls
            ) >= 0
            for pile, deck in zip(cards, state.decks, strict=True):
                assert Counter([*pile, *deck[len(deck) - state.cards_left :]]) == Counter(deck)
            assert all(s.player != s.partner and s.finger in FINGERS for s in state.sticks)
            assert len(set(state.balls)) == len(state.balls)
            assert {n for pair in state.balls for n in pair} <= {s.number for s in state.sticks}
            if state.result:
                break
        assert state.result and not state.legal_actions()


def test_simulated_figures_agree_with_exact_ones():
    report = simulate(4, games=2000, seed=1, drop=0)["strategies"]
    own = report["random"]["from_the_rules"]["own_colour"]
    # On any turn it is five of the 20 cards. The interval's width is about four standard errors.
    assert abs(own["value"] - 1 / 4) < own["high"] - own["low"] < 0.02
    assert report["random"]["from_the_assumption"]["won"]["value"] == 1
    # With two players, a finger has two cards, and 8 of the 10 are drawn, so some finger gets both.
    two = simulate(2, games=50)["strategies"]["random"]["from_the_rules"]
    assert (two["busiest_finger"]["value"], two["busiest_player"]["value"]) == (2, 8)


def test_the_drop_model_leaves_the_other_figures_alone():
    calm, wild = (
        simulate(3, "challenge", games=50, drop=p)["strategies"]["random"] for p in (0, 1)
    )
    assert calm["from_the_rules"] == wild["from_the_rules"]
    assert wild["from_the_assumption"]["won"]["value"] == 0


def test_a_seed_repeats_the_simulation_and_the_drop_model_is_called_an_assumption(yubibo):
    argv = "simulate --players 5 --mode challenge --games 200 --seed 3"
    assert yubibo(f"{argv} --json") == yubibo(f"{argv} --json") != yubibo(f"{argv}1 --json")
    at_random, least = json.loads(yubibo(f"{argv} --json")[1])["strategies"].values()
    busiest = [figures["from_the_rules"]["busiest_finger"] for figures in (least, at_random)]
    assert busiest[0]["high"] < busiest[1]["low"]
    assert "assumption" in yubibo(argv)[1]


PLAYTHROUGHS = {
    "normal-3": ("--players 3 --easy --hard", ["2", "u", "p 3", *[""] * 8]),
    "normal-2": ("--players 2", ["", "", "d"]),
    "challenge-3": (
        "--players 3 --mode challenge",
        [*[""] * 8, "n 1 2", "n 2 1", "b", "n 3 4", "d 1", "x", "b", "b", "d"],
    ),
    "challenge-2": ("--players 2 --mode challenge", [*[""] * 6, "b", "x", "b", "b", "b"]),
}


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_a_recorded_playthrough(yubibo, name):
    options, keys = PLAYTHROUGHS[name]
    status, out, _ = yubibo(f"play --seed 7 {options}", "\n".join([*keys, ""]))
    assert (status, out) == (0, (DATA / f"yubibo-{name}.txt").read_text())


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("play --players 1", "2 to 8"),
        ("simulate --players 9", "2 to 8"),
        ("play --players 3 --colours red,blue,RED", "red is chosen twice"),
        ("play --players 2 --colours red mauve", "not a colour"),
        ("play --players 2 --easy", "easy"),
        ("simulate --players 4 --mode challenge --easy", "easy"),
        ("play --players 3 --names a b", "3 different names"),
        ("simulate --players 3 --games 0", "1 or more"),
        ("simulate --players 3 --drop nan", "0 to 1"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(yubibo, argv, cause):
    status, out, err = yubibo(argv)
    assert (status, out) == (2, "") and cause in err


def test_its_version_is_the_toolkits(capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"yubibo {jabuka_solver.__version__}\n"


@pytest.mark.process
def test_it_imports_nothing_from_the_solver():
    program = "import sys, yubibo_sim.cli; sys.exit('jabuka_solver' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
