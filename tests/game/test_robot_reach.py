"""A robot that is held to a reach."""

import json

import pytest
from piped import typing

from jabuka_solver import LaidWord, OptionError, Position, Solver, TableWord
from jabuka_solver.game import ROBOTS, Game, Robot, Turn, play_out, simulate
from jabuka_solver.game.match import Match
from jabuka_solver.game.robots import reach_of, robots_from_notes, robots_to_notes, with_reach
from jabuka_solver.hints.reach import REACHES

CAT = TableWord(LaidWord(["c", "a", "t"]), 1)
TABLE = Position(("a", "b"), tuple("stareinglo"), (CAT,), (0, 2), 40)
STRATEGIES = {
    "best": Turn.best,
    "asks for more": lambda turn: next(iter(turn.plays(reach="perfect")), None),
    "advice": lambda turn: turn.advise(reach="perfect", limit=1).best,
    "borrowed": lambda turn: ROBOTS["greedy"].strategy(turn),
}


@pytest.fixture(scope="module")
def solver():
    return Solver()


def events(solver, robot):
    game = Game(solver, seed=3)
    play_out(game, [robot, "casual"])
    return game.events


def longest_make(events):
    return max(len(each.laid.word) for each in events if (each.side, each.action) == (0, "make"))


def test_a_turn_keeps_within_its_reach_whatever_is_asked(solver):
    free, held = Turn(solver, TABLE), Turn(solver, TABLE, reach="family")
    within = list(free.plays(reach="family"))
    assert list(held.plays()) == list(held.plays(reach="perfect")) == within
    assert held.best() == within[0] != free.best()
    assert held.plays(reach="child") == free.plays(reach="child") != within
    assert held.advise(reach="club").reach == "family"
    assert Turn(solver, TABLE, reach="club").advise().reach == "club"


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_strategy_plays_whole_games_within_its_reach(solver, name):
    robot = Robot("mine", STRATEGIES[name], reaction=1)
    held = events(solver, robot._replace(reach="child"))
    assert longest_make(held) <= REACHES["child"].make_letters < longest_make(events(solver, robot))


def test_a_play_beyond_the_reach_is_refused(solver):
    cheat = Robot("cheat", lambda turn: solver.solve(turn.position)[0], reaction=1, reach="child")
    game = Game(solver, position=TABLE)
    with pytest.raises(OptionError, match=r'"cheat" called .* beyond its child reach'):
        play_out(game, [cheat, "casual"])
    assert not game.events


def test_a_tie_break_word_obeys_the_reach(solver):
    def word(reach):
        game = Game(solver, position=Position.parse("", theirs="cat", mine="dog", face_down=0))
        game.agree(0), game.agree(1)
        [news] = Match(game, {0: Robot("mine", Turn.best, reach=reach)}).robots_tie_words()
        return news.laid.word

    assert len(word("child")) <= 5 < len(word(None))


@pytest.mark.parametrize("engine", ["plain", "numba"])
@pytest.mark.parametrize("name", ["casual", "greedy"])
def test_a_built_in_robot_takes_the_reach_that_it_is_given(name, engine):
    solver, held = Solver(engine=engine), ROBOTS[name]._replace(reach="child")
    rebuilt = with_reach(ROBOTS[name], REACHES["child"])
    assert events(solver, held) == events(solver, rebuilt) != events(solver, ROBOTS[name])
    ours, same = (simulate(solver, [each, "casual"], 3, cores=1) for each in (held, rebuilt))
    assert ours == same
    assert robots_from_notes({"robots": robots_to_notes([held, rebuilt])}) == [rebuilt] * 2


def test_only_an_ordinary_robot_is_noted_as_built_in():
    casual = ROBOTS["casual"]
    plain = {"name": "casual", "vocab": "common", "reaction": 25}
    for robot, note, back in (
        (with_reach(casual, REACHES["family"]), {"built_in": True}, [casual]),
        (Robot("casual", Turn.best, "common", 25, "child"), {"built_in": False}, None),
        (ROBOTS["keen"]._replace(**plain, reach="child"), {"built_in": False}, None),
    ):
        assert robots_to_notes([robot]) == [plain | note]
        assert robots_from_notes({"robots": [plain | note]}) == back


def test_a_saved_simulation_keeps_its_reach_when_it_is_played_on(jabuka, tmp_path):
    folder, own = tmp_path / "games", tmp_path / "own.json"
    ask = ("--robots", "casual,greedy", "--reach", "child", "--robot-vocab", "full")
    jabuka("simulate", *ask, "--games", 1, "--save", folder)
    with typing(["/quit"]):
        ran = jabuka("review", folder / "seed-0.json", "--play-from", 1)
    assert "against greedy," in ran.out
    with typing(["/quit"]):
        jabuka("play", "--resume", "--save", own)
    assert json.loads(own.read_text())["notes"]["robots"] == [
        {"name": "greedy", "vocab": "full", "reaction": 12, "built_in": False, "reach": "child"}
    ]


def test_every_robot_names_its_reach():
    mine, casual = Robot("mine", Turn.best), ROBOTS["casual"]
    held = casual._replace(reach="child")
    assert [reach_of(robot) for robot in (mine, casual, held)] == ["perfect", "family", "child"]
    assert {reach_of(with_reach(robot, REACHES["club"])) for robot in (mine, held)} == {"club"}


def test_an_unknown_reach_is_refused(solver):
    with pytest.raises(OptionError, match="a robot's reach must be one of child"):
        simulate(solver, [Robot("mine", Turn.best, reach="kid"), "casual"])
    with pytest.raises(OptionError, match="reach must be one of child"):
        Turn(solver, TABLE, reach="kid")


def test_more_words_than_a_reach_has_are_refused(tmp_path, jabuka):
    file = tmp_path / "mine.py"
    file.write_text(
        "from jabuka_solver.game import Robot, Turn\nkid = Robot('kid', Turn.best, reach='child')"
    )
    ran = jabuka("simulate", "--robots", f"{file}:kid,casual", "--robot-vocab", "full")
    assert ran.status == 2 and "held to child reach" in ran.err


@pytest.mark.parametrize(("own", "used"), [(None, "family"), ("child", "child"), ("club", "club")])
def test_none_is_a_reach_that_is_left_out(solver, own, used):
    assert Solver(["cat"], reach=own).advise("c a t", reach=None).reach == used
    assert Turn(solver, TABLE, reach=own).advise(reach=None).reach == used


def test_a_review_knows_a_robot_at_another_reach(jabuka, tmp_path):
    ask = ("--robots", "casual,greedy", "--reach", "child", "--games", 1)
    jabuka("simulate", *ask, "--save", tmp_path)
    review = json.loads(jabuka("review", tmp_path / "seed-0.json", "--think", 0, "--json").out)
    found = [
        [each[key] for key in ("reach", "skill", "basis", "robot")] for each in review["levels"]
    ]
    assert found == [["child", 12, "robot", None], ["child", 23, "robot", None]]
