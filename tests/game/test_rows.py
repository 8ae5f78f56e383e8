"""Games as data: their rows, a handicap of blanks, and a simulation's stored games."""

import io
import json
import random
from collections import Counter

import brute
import numpy
import pandas
import pytest
from conftest import DATA, TOY
from piped import typing

from jabuka_solver import JabukaError, LaidWord, OptionError, Position, RecordError, Solver
from jabuka_solver.game import (
    ROBOTS,
    Event,
    Game,
    Robot,
    Turn,
    game_row,
    load_game,
    play_out,
    play_rows,
    records,
    save,
    simulate,
    simulate_rows,
    simulation,
)
from jabuka_solver.game.real_game import RealGame
from jabuka_solver.solver import engine_of

CASUAL = ["casual", "casual"]
QUICK = ("--robots", "casual,casual", "--cores", 1)
COMPILED = [robot for robot in ROBOTS.values() if not robot.strategy.think]


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="numba")


def played(solver, robots, **keywords):
    game = Game(solver, **keywords)
    play_out(game, robots)
    return game


def test_the_rows_of_10000_games_add_up_to_the_totals(solver):
    ask = {"games": 10_000, "seed": 3, "blanks": [3, 1], "cores": 1}
    report = simulate(solver, CASUAL, **ask)
    games = pandas.DataFrame(simulate_rows(solver, CASUAL, **ask))
    assert games.seed.nunique() == report["games"] == 10_000
    assert [(games.winner == side).sum() for side in (1, 2)] == report["wins"]
    assert games.winner.isna().sum() == report["draws"]
    assert games.tie_break.sum() == report["tie_breaks"] > 0
    assert games[["score_1", "score_2"]].mean().round(3).tolist() == report["mean_scores"]
    assert round(games.plays.sum().item() / 10_000, 3) == report["plays_per_game"]
    assert round(games.takes.sum().item() / 10_000, 3) == report["takes_per_game"]
    assert games[["blanks_spent_1", "blanks_spent_2"]].max().tolist() == report["blanks"] == [3, 1]


def test_a_compiled_row_is_that_of_the_refereed_game_with_its_seed(monkeypatch):
    rows = []
    for seed in range(24):
        rng = random.Random(seed)
        words = brute.random_words(rng, rng.choice([3, 300]))
        solver = Solver(words, bean_set=brute.SETS[seed % 3].option, engine="numba")
        teams = rng.choice([[1, 1], [1, 1], [1, 1, 1], [2, 1], [1] * 8])
        robots, blanks = rng.choices(COMPILED, k=len(teams)), [rng.randrange(5) for _ in teams]
        dealt = {"teams": teams, "blanks": rng.choice([blanks, None])}
        with monkeypatch.context() as patch:
            patch.setattr(simulation, "play_out", None)
            compiled = simulate_rows(solver, robots, 3, seed=seed, cores=1, **dealt)
        for row in compiled:
            assert game_row(played(solver, robots, seed=row["seed"], **dealt)) == row
        rows += compiled
    assert {row["ending"] for row in rows} == {"jabuka", "no_play"}
    assert all(any(row[key] for row in rows) for key in ("tie_break", "takes", "blanks_spent"))


def test_a_row_says_what_happened():
    position = Position.parse("s a d t", theirs="pond", mine="and", blanks=1, face_down=0)
    game = Game(Solver(TOY), position=position._replace(face_down=1), names=["Ann", "Bo"], seed=7)
    assert repr(game) == "<Game seed 7, 0 plays, 1 face down (Ann: 3, Bo: 4)>"
    game.call(1, "sad")
    game.agree(0)
    game.call(0, "pond(s)")
    assert repr(game) == "<Game seed 7, 2 plays, won by Ann (Ann: 8, Bo: 3)>"
    assert game_row(game) == {
        "seed": 7,
        "winner": 1,
        "first": 2,
        "last": 1,
        "ending": "jabuka",
        "tie_break": False,
        "plays": 2,
        "takes": 1,
        "blanks_spent": 1,
        "score_1": 8,
        "score_2": 3,
        "plays_1": 1,
        "plays_2": 1,
        "takes_1": 1,
        "takes_2": 0,
        "blanks_spent_1": 1,
        "blanks_spent_2": 0,
    }
    make, take = play_rows(game)
    assert (make["side"], make["added"], make["owner"]) == (2, ["a", "d", "s"], None)
    assert take == {
        "seed": 7,
        "move": 3,
        "side": 1,
        "name": "Ann",
        "action": "take",
        "word": "ponds",
        "laid": "pond(s)",
        "from": "pond",
        "owner": 2,
        "beans": 5,
        "blanks": 1,
        "swing": 9,
        "vocab": "common",
        "added": ["?"],
        "pool": 2,
        "face_down": 0,
        "score_1": 8,
        "score_2": 3,
    }


def test_the_plays_of_a_game_add_up_to_its_row(solver):
    game = played(solver, CASUAL, seed=5)
    plays, row = pandas.DataFrame(play_rows(game)), game_row(game)
    signs = numpy.where(plays.side == 1, 1, -1)
    assert (signs * plays.swing).cumsum().tolist() == (plays.score_1 - plays.score_2).tolist()
    assert plays.added.map(len).sum() == row["score_1"] + row["score_2"]
    assert (len(plays), plays.blanks.sum()) == (row["plays"], row["blanks_spent"])


@pytest.mark.parametrize("name", ["game-format-1", "game-of-three-format-1", "real-game-format-3"])
def test_any_stored_game_gives_rows(name):
    path, solver = DATA / f"{name}.json", Solver(TOY, quiet=True)
    events, rows = json.loads(path.read_text())["events"], play_rows(path, solver)
    assert [row["laid"] for row in rows] == [events[row["move"] - 1]["laid"] for row in rows]
    assert game_row(path, solver)["plays"] == len(rows) > 0


def test_a_play_that_a_real_table_withdrew_is_left_out(tmp_path):
    engine = engine_of(Solver(TOY))
    game = RealGame(engine.bean_set, Position.parse("s a d d o t"))
    sad, dot = map(LaidWord.parse, ("sad", "dot"))
    for event in (Event(0, "make", sad), Event(1, "make", dot), Event(1, "put_back", source=dot)):
        game.record(event)
    (path := tmp_path / "table.json").write_text(json.dumps(records.real_game_record(game, engine)))
    assert [(row["seed"], row["word"]) for row in play_rows(path, Solver(TOY))] == [(None, "sad")]


@pytest.mark.parametrize("rows_of", [game_row, play_rows])
def test_what_is_no_game_is_refused(rows_of, solver):
    for asked in ([3], [DATA / "position-format-1.json"], ["gone.json"], [Game(solver), solver]):
        with pytest.raises(JabukaError):
            rows_of(*asked)


def test_the_csv_is_the_librarys_rows_and_a_seed_read_from_it_repeats_its_game(jabuka, solver):
    ran = jabuka("simulate", *QUICK, "--games", 9, "--seed", 232_829, "--blanks", 4, 0, "--csv")
    games = pandas.read_csv(io.StringIO(ran.out))
    rows = simulate_rows(solver, CASUAL, 9, seed=232_829, blanks=[4, 0])
    assert games.to_dict("records") == rows and "spreadsheet" not in ran.err
    row = games.iloc[8]
    assert int(float(f"{row['seed']:.15g}")) == row["seed"]  # all that a spreadsheet keeps
    assert game_row(played(solver, CASUAL, seed=row["seed"], blanks=[4, 0])) == rows[8]


def test_seeds_that_a_spreadsheet_would_round_get_a_note(jabuka):
    assert "under 232830" in jabuka("simulate", *QUICK, "--games", 1, "--seed", 232831, "--csv").err


def test_a_draw_has_no_winner(jabuka, tmp_path):
    (words := tmp_path / "words.txt").write_text("zzzzzzzzzzzz\n")
    out = jabuka("simulate", *QUICK, "--games", 1, "--words", words, "--csv").out
    assert out.splitlines()[1].startswith("0,,,,no_play,true,0,")


def test_a_handicap_changes_only_the_blanks(solver):
    usual, uneven = Game(solver, seed=4), Game(solver, seed=4, blanks=numpy.array([4, 0]))
    assert uneven.position == usual.position._replace(blanks=(4, 0))
    assert uneven.deal.face_down == usual.deal.face_down


@pytest.mark.parametrize("blanks", [4, [4], [1, 2, 3], [9, 0], [-1, 0], [1.5, 0], "40", {4, 0}])
def test_a_bad_handicap_is_refused(solver, blanks):
    with pytest.raises(JabukaError, match="blanks"):
        Game(solver, blanks=blanks)


def test_a_position_has_its_own_blanks(solver):
    with pytest.raises(OptionError, match="Drop blanks"):
        Game(solver, position=Position.parse("s"), blanks=[4, 0])


def test_only_a_handicap_needs_the_format_that_older_releases_refuse(tmp_path, monkeypatch):
    solver, path = Solver(TOY), tmp_path / "game.json"
    game = load_game(DATA / "game-format-4.json", solver)
    assert (game.start.blanks, game_row(game)["blanks_spent_1"]) == ((4, 0), 4)
    save(game, path)
    assert load_game(path, solver).states == game.states
    monkeypatch.setattr(records, "NEWEST_FORMAT", 3)
    with pytest.raises(RecordError, match="Upgrade"):
        load_game(path, solver)
    save(Game(solver, seed=game.seed, blanks=[2, 2]), path)
    assert load_game(path, solver).start.blanks == (2, 2)


def test_saved_games_are_those_of_the_rows_and_open_in_a_review(jabuka, tmp_path):
    ask = ("simulate", *QUICK, "--games", 3, "--seed", 1, "--blanks", 4, 0, "--csv")
    ran = jabuka(*ask, "--save", folder := tmp_path / "new" / "games")
    assert ran.out == jabuka(*ask).out
    rows = pandas.read_csv(io.StringIO(ran.out)).to_dict("records")
    paths = [folder / f"seed-{row['seed']}.json" for row in rows]
    assert sorted(folder.iterdir()) == paths and list(map(game_row, paths)) == rows
    review = json.loads(
        jabuka("review", paths[0], "--side", "casual 1", "--think", 0, "--json").out
    )
    assert [level["robot"] for level in review["levels"]] == CASUAL
    assert sum(move["played"]["blanks"] for move in review["moves"] if move["played"]) > 2


def test_the_game_that_is_saved_is_the_one_that_counted_even_if_no_seed_repeats_it(tmp_path):
    fickle = Robot("\n" + "x" * 40, lambda turn: random.choice([None, *turn.plays()[:3]]))
    rows = simulate_rows(solver := Solver(TOY), [fickle, fickle], 4, save=tmp_path, cores=1)
    assert [game_row(tmp_path / f"seed-{seed}.json", solver) for seed in range(4)] == rows


def test_saving_replaces_no_file(jabuka, tmp_path):
    (mine := tmp_path / "seed-2.json").write_text("mine")
    for target in (tmp_path, mine, mine / "games", ""):
        ran = jabuka("simulate", *QUICK, "--games", 3, "--save", target, "--csv")
        assert (ran.status, ran.out) == (2, "")
    assert list(tmp_path.iterdir()) == [mine]

    def rival(turn):
        (tmp_path / "seed-0.json").write_text("theirs")

    with pytest.raises(OptionError, match="already"):
        simulate(Solver(TOY), [Robot("rival", rival), "casual"], 1, save=tmp_path)
    assert Counter(path.read_text() for path in tmp_path.iterdir()) == {"mine": 1, "theirs": 1}


def test_the_report_says_each_reach_and_the_option_holds_a_users_robot(jabuka, solver, tmp_path):
    robots = [Robot("free", Turn.best), Robot("held", Turn.best, reach="child"), "expert"]
    report = simulate(solver, robots, 1)
    assert [robot["reach"] for robot in report["robots"]] == ["perfect", "child", "club"]
    (file := tmp_path / "mine.py").write_text("def best(turn): return turn.best()\n")
    ask = ("--robots", f"{file}:best,casual", "--games", 1, "--reach", "child")
    assert jabuka("simulate", *ask, "--save", tmp_path).out.count(" child ") == 2
    makes = [row["word"] for row in play_rows(tmp_path / "seed-0.json") if row["action"] == "make"]
    assert max(map(len, makes)) == 5


@pytest.mark.parametrize(("side", "opponent"), [(1, "sleepy"), (2, "keen")])
def test_a_saved_game_is_played_on_against_its_own_robot(jabuka, tmp_path, side, opponent):
    jabuka("simulate", "--robots", "keen,sleepy", "--games", 1, "--save", tmp_path)
    with typing(["/quit"]):
        ran = jabuka("review", tmp_path / "seed-0.json", "--side", side, "--play-from", 1)
    assert f"against {opponent}," in ran.out
    with typing(["/quit"]):
        assert jabuka("play", "--resume", tmp_path / "seed-0.json").status == 0


def test_a_loaded_game_has_the_reach_of_its_solver(tmp_path):
    solver = Solver(reach="child")
    save(Game(solver), tmp_path / "game.json")
    assert load_game(tmp_path / "game.json", solver).solver.advise("c a t").reach == "child"


def test_a_handicap_for_a_robot_that_spends_no_blank_gets_a_note(jabuka):
    def notes(robots, *more):
        return jabuka("simulate", "--robots", robots, "--games", 1, *more).err

    said = notes("beginner,casual", "--blanks", 4, 0)
    assert "beginner never spends a blank" in said and "casual" not in said
    assert "blank" not in notes("beginner,casual") + notes("keen,casual", "--blanks", 4, 0)
    assert "blank" not in notes("beginner,casual", "--blanks", 0, 4)
    assert "as in --blanks 4 0" in notes("keen,casual", "--blanks", "4,0")


def test_the_repr_of_a_tied_game_tells_of_its_tie_break(solver):
    game = Game(solver, position=Position.parse("", theirs="cat", mine="dog", face_down=0))
    game.agree(0), game.agree(1)
    play_out(game, ["greedy", "sleepy"])
    assert repr(game).endswith("won by side 1 in a tie-break (side 1: 3, side 2: 3)>")


def test_the_repr_of_a_robot_leaves_out_its_weights():
    assert repr(ROBOTS["casual"]) == (
        "Robot(name='casual', strategy=<built-in, family reach, skill 12>, vocab='common', "
        "reaction=25.0, reach=None)"
    )


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("", "as FILE.py:NAME"),
        (":thef", 'defines no "thef"'),
        (":word", 'the robot "word" returned the str "cat"'),
        (":swapped", "The name comes first"),
    ],
)
def test_a_slip_in_naming_or_writing_a_robot_is_told(jabuka, tmp_path, name, said):
    (file := tmp_path / "mine.py").write_text(
        "from jabuka_solver.game import Robot\n"
        "def word(turn): return 'cat'\n"
        "swapped = Robot(word, 'x')\n"
    )
    ran = jabuka("simulate", "--robots", f"{file}{name},casual", "--games", 1)
    assert ran.status == 2 and said in ran.err


def test_a_slip_in_the_arguments_of_a_simulation_is_told(solver):
    with pytest.raises(OptionError, match="is not a Solver"):
        simulate(CASUAL, 2)
    with pytest.raises(OptionError, match="The name comes first"):
        simulate(solver, [Robot(Turn.best, "x"), "casual"])
