"""Stored games, the simulator, and a game in the terminal."""

import json
import re
import shutil
import subprocess
import sys
import time

import pytest
from conftest import DATA, TOY

from jabuka_solver import LaidWord, Position, RecordError, Solver, TableWord
from jabuka_solver.advice.tips import tips_that_matter
from jabuka_solver.game import Game, load_game, load_position, play_out, save, simulate
from jabuka_solver.support import parallel

PLAY = [sys.executable, "-m", "jabuka_solver", "play"]
TOY_LIST = ("--words", DATA / "toy.txt")
# Where nobody plays, the pool grows to the whole bag, and the plain search takes its time.
NUMBA = ("--engine", "numba")
FEWEST = ("--think", 0)  # play-outs, since these reviews have many moves


def in_terminal(*options, typed):
    return subprocess.run(
        [*PLAY, *map(str, options)], input=typed, capture_output=True, encoding="utf-8"
    )


def test_a_record_replays_to_the_same_end_with_its_own_beans_and_rules(tmp_path):
    game = Game(Solver(bean_set="printed", min_length=4), teams=[2, 1], seed=3)
    play_out(game, ["casual", "greedy"])
    save(game, tmp_path / "game.json")
    again = load_game(tmp_path / "game.json")
    assert (again.events, again.position, again.winners) == (
        game.events,
        game.position,
        game.winners,
    )
    save(game, tmp_path / "position.json", position_only=True)
    assert load_position(tmp_path / "position.json")[0] == game.position


def test_files_in_format_1_open_whole_even_with_another_list(capsys):
    stored = json.loads((DATA / "game-format-1.json").read_text())
    game = load_game(DATA / "game-format-1.json", Solver(TOY))
    assert (len(game.events), game.position.scores) == (
        len(stored["events"]),
        stored["state"]["scores"],
    )
    assert game.events[-1].action == "tie_word" and "differ" in capsys.readouterr().err
    position, _ = load_position(DATA / "position-format-1.json", Solver(TOY))
    assert (position.names, position.blanks, position.scores) == (("left", "right"), (0, 1), [3, 7])
    assert position.words[1].past == ("stop",)


def test_a_game_from_a_position_in_format_1_opens_whole():
    game = load_game(DATA / "game-from-position-format-1.json", Solver(TOY))
    assert [event.action for event in game.events] == ["take", "agree", "agree"]
    assert game.position.words == (TableWord(LaidWord.parse("spot"), 0, ("dot", "pot")),)
    assert game.position.pool == ("q", "d", "i", "r", "m")
    assert (game.teams, game.position.blanks, game.position.face_down) == ((2, 1), (1, 2), 5)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"format": 1', '"format": 99', 1), "newer version"),
        (lambda text: text.replace('"seed": ', '"seed": 9'), "illegal"),
        (lambda text: text.replace('"events"', '"moves"'), "'events' is missing"),
        (
            lambda text: json.dumps((d := json.loads(text)) | {"events": d["events"][:9]}),
            "do not lead",
        ),
    ],
)
def test_a_damaged_or_newer_record_is_refused_and_left_alone(jabuka, tmp_path, damage, cause):
    text = damage((DATA / "game-format-1.json").read_text())
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(RecordError, match=cause):
        load_game(tmp_path / "game.json")
    assert jabuka("play", "--resume", tmp_path / "game.json").status == 2
    assert (tmp_path / "game.json").read_text() == text


def test_hints_for_a_position_leave_out_past_spellings_and_mark_the_wins(jabuka):
    ask = ("solve", "--position", DATA / "position-format-1.json", *TOY_LIST)
    plays = json.loads(jabuka(*ask, "--json").out)["plays"]
    assert [(play["word"], play["wins"]) for play in plays] == [
        *(("dots", True), ("spot", True), ("pot", True), ("top", True))
    ]
    assert "wins  +7  take" in jabuka(*ask, "--all").out
    theirs = json.loads(jabuka(*ask, "--side", "right", "--json").out)["plays"]
    assert theirs and all(play["from"] != "dot" or play["action"] == "extend" for play in theirs)


@pytest.mark.process
def test_results_do_not_depend_on_the_cores(monkeypatch):
    monkeypatch.setattr(parallel, "WORTH_PROCESSES", 1e-9)
    one, two = (simulate(Solver(), ["beginner", "greedy"], 24, seed=5, cores=n) for n in (1, 2))
    assert one == two and one["wins"] == [0, 24]


def test_a_users_own_strategy_can_play(jabuka, tmp_path):
    (tmp_path / "mine.py").write_text("def idle(turn):\n    return None\n")
    ran = jabuka("simulate", "--games", 2, "--robots", f"{tmp_path}/mine.py:idle,casual", "--json")
    assert json.loads(ran.out)["wins"] == [0, 2]
    assert jabuka("simulate", "--robots", f"{tmp_path}/mine.py:gone,casual").status == 2


@pytest.mark.process
def test_a_whole_game_with_a_slip_a_hint_and_a_review(jabuka, tmp_path):
    options = ("--seed", 1, "--robots", "beginner", "--save", tmp_path / "g.json", *NUMBA, *FEWEST)
    ran = in_terminal(*options, typed="zzzz\n?\nsand\n" + "\n" * 400)
    assert ran.returncode == 0
    for part in (
        "not in the word list",
        "1. you: make sand",
        ". Flip:",
        "Winner: beginner",
        "Review for you",
    ):
        assert part in ran.stdout
    game = load_game(tmp_path / "g.json")
    assert game.phase == "over"
    assert "you {}, beginner {}".format(*game.position.scores) in ran.stdout
    hints = re.findall(r"make (\S+)", ran.stdout.partition("> ?")[2].partition("> sand")[0])
    spill = Game(game.solver, seed=1).position
    assert hints == [
        str(tip.play.laid) for tip in tips_that_matter(game.solver.advise(spill, seed=1), 4)
    ]
    told = re.findall(r"^(\d+)\. (?:you|beginner): \w+ (?:[^→\n]+ → )?(\S+)", ran.stdout, re.M)
    assert told == [(str(move), str(e.laid)) for move, e in enumerate(game.events, 1) if e.laid]
    again = jabuka("review", tmp_path / "g.json", *FEWEST).out
    assert "Move " in again and again[again.index("Review") : again.index("To step")] in ran.stdout
    assert "exists" in in_terminal(*options, typed="").stderr


@pytest.mark.process
def test_by_default_a_game_ends_with_the_review_that_play_outs_give(jabuka, tmp_path):
    position = Position.parse("s a n d t", theirs="cat", face_down=6)
    save(Game(Solver(engine="plain"), position=position), path := tmp_path / "g.json")
    ran = in_terminal("--resume", path, "--robots", "casual", typed="sand\n" + "\n" * 20)
    again = jabuka("review", path).out
    assert "play-outs for each move" in again
    assert again[again.index("Review") : again.index("estimated bean counts")] in ran.stdout


@pytest.mark.process
def test_a_game_killed_in_a_race_resumes_from_its_last_move(tmp_path):
    path = tmp_path / "g.json"
    argv = [
        *PLAY,
        "--race",
        "--robots",
        "beginner",
        "--reaction",
        "0.02",
        "--seed",
        "1",
        "--save",
        path,
    ]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        while not (path.exists() and json.loads(path.read_text())["events"]):
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    before = load_game(shutil.copy(path, tmp_path / "before.json")).events
    resumed = in_terminal("--resume", path, "--mode", "relaxed", *NUMBA, *FEWEST, typed="\n" * 400)
    assert resumed.returncode == 0
    after = load_game(path)
    assert before and after.events[: len(before)] == before and after.phase == "over"


@pytest.mark.process
def test_a_users_robot_is_never_swapped_for_a_built_in_one_of_its_name(jabuka, tmp_path):
    (tmp_path / "mine.py").write_text("def casual(turn):\n    return None\n")
    in_terminal("--robots", f"{tmp_path}/mine.py:casual", "--save", tmp_path / "g.json", typed="")
    assert "--robots" in jabuka("play", "--resume", tmp_path / "g.json").err


@pytest.mark.process
def test_two_games_on_one_file_lose_no_move(tmp_path):
    path, pipes = tmp_path / "g.json", {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PLAY, "--seed", "1", "--save", path], **pipes) as first:
        while b"Face down" not in (line := first.stdout.readline()):
            assert line
        in_terminal("--resume", path, typed="sand\n")
        first.communicate(b"pond\n")
    openings = {str(load_game(file).events[0].laid) for file in tmp_path.glob("*.json")}
    assert openings == {"sand", "pond"}
