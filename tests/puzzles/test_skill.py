"""A player's level: what moves it, what suits it, and how it is kept."""

import json
import random
from datetime import timedelta
from functools import partial

import pytest
from asking import ask, in_pieces
from conftest import DATA
from misses import START, in_utc, miss

from jabuka_solver import Position, Solver
from jabuka_solver.advice.players import Player
from jabuka_solver.answers.level import level_answer
from jabuka_solver.answers.questions import reply
from jabuka_solver.cli.terminal_level import suggest_robot
from jabuka_solver.errors import RecordError
from jabuka_solver.game import Game, save
from jabuka_solver.game.robots import ROBOTS, Robot, Style
from jabuka_solver.hints.difficulty import chance_to_find
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.puzzles import progress_file, skill
from jabuka_solver.puzzles.progress import (
    Progress,
    merged,
    with_attempt,
    with_game,
    with_hint,
)
from jabuka_solver.puzzles.progress_format import progress_from_text, progress_to_text
from jabuka_solver.puzzles.puzzle import BANDS, puzzle_to_data
from jabuka_solver.puzzles.schedule import HINTED, MISSED, SOLVED
from jabuka_solver.puzzles.skill import FIRST_SKILL, puzzles_for, robot_for, skill_of

DAY = timedelta(days=1)
LATER = START + 100 * DAY
SAMPLE = DATA / "progress-format-3.json"


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


@pytest.fixture(scope="module")
def table(solver):
    """Each number is another puzzle."""
    take = miss(solver)._replace(kind="take")
    return lambda number: take._replace(position=take.position._replace(face_down=number + 1))


def after_games(*skills, apart=DAY):
    progress = Progress()
    for number, shown in enumerate(skills):
        progress = with_game(progress, f"game {number}", shown, START + number * apart)
    return progress


def test_a_surprise_moves_the_level_most(table):
    def after(result, difficulty):
        return skill_of(with_attempt(Progress(), table(0), result, START, None, difficulty), START)

    assert after(SOLVED, 25) > after(SOLVED, 12) > after(SOLVED, 1) == FIRST_SKILL
    assert after(MISSED, 1) < after(MISSED, 20) < after(MISSED, 30) == FIRST_SKILL
    assert after(MISSED, 12) < after(HINTED, 12) < after(SOLVED, 12)


def test_one_bad_day_costs_three_levels_at_most():
    assert skill_of(after_games(*[1] * 5, apart=DAY / 24), LATER) == FIRST_SKILL - 3
    assert skill_of(after_games(*[1] * 5), LATER) <= 2


def test_a_level_that_rose_today_falls_by_three_at_most(table):
    progress = after_games(21)
    top = skill_of(progress, LATER)
    for number in range(1, 9):
        progress = with_attempt(progress, table(number), MISSED, START + number * DAY / 99, None, 5)
    assert skill_of(progress, LATER) == top - 3 > FIRST_SKILL


def test_no_24_hours_cost_more_than_three_levels():
    skills = [30] * 6 + [1] * 20
    levels = [skill_of(after_games(*skills[:n], apart=DAY / 4), LATER) for n in range(len(skills))]
    assert max(early - late for early, late in zip(levels, levels[4:], strict=False)) == 3
    assert levels[-1] <= max(levels) - 12


def test_only_the_first_go_at_a_puzzle_is_a_sample_and_an_earlier_hint_counts(table):
    hinted = with_hint(Progress(), table(0), START)
    first = with_attempt(hinted, table(0), SOLVED, START + DAY, None, 12)
    again = with_attempt(first, table(0), SOLVED, START + 9 * DAY, None, 12)
    assert [sample.result for sample in again.samples.values()] == ["helped"]
    on_another_phone = with_attempt(Progress(), table(0), SOLVED, START + 2 * DAY, None, 12)
    assert merged(on_another_phone, first).samples == first.samples


@pytest.mark.parametrize(("true", "level"), [(7, "easy"), (18, "medium"), (28, "hard")])
def test_puzzles_alone_find_the_level_of_a_player_who_fits_the_model(table, true, level):
    dice, progress = random.Random(true), Progress()
    for number in range(60):
        difficulty = dice.choice(BANDS[puzzles_for(skill_of(progress, LATER))][-7:])
        result = SOLVED if dice.random() < chance_to_find(true + 6, difficulty) else MISSED
        progress = with_attempt(
            progress, table(number), result, START + number * DAY, None, difficulty
        )
    assert puzzles_for(skill_of(progress, LATER)) == level


def test_the_level_follows_a_player_who_learns_and_outlasts_one_bad_game():
    assert skill_of(after_games(*[8] * 30, *[20] * 8), LATER) >= 19
    assert skill_of(after_games(*[20] * 8, 8), LATER) >= 16


def test_a_game_counts_once_in_any_order_of_merging():
    once = after_games(20)
    again = with_game(Progress(), "game 0", 30, START + DAY)
    assert with_game(once, "game 0", 30, START + DAY) == once
    assert merged(once, again) == merged(again, once) == once


def test_a_game_from_the_future_does_not_have_the_last_word():
    progress = with_game(after_games(*[20] * 8), "ahead", 2, START + 9999 * DAY)
    answer = level_answer(progress, in_utc(LATER))
    assert answer["level"] == answer["history"][-1]["level"] >= 19


def test_the_history_has_the_end_of_each_of_the_last_days():
    progress = after_games(*range(10, 30), apart=DAY / 2)
    now = START + 10 * DAY
    answer = level_answer(progress, in_utc(now))
    assert [day["days_ago"] for day in answer["history"]] == [5, 4, 3, 2, 1, 0]
    levels = [day["level"] for day in answer["history"]]
    assert levels == sorted(set(levels)) and levels[-1] == answer["level"]


def test_every_robot_suits_some_level_in_their_order():
    assert list(dict.fromkeys(map(robot_for, range(60)))) == list(ROBOTS)
    firsts = [next(level for level in range(1, 60) if robot_for(level) == name) for name in ROBOTS]
    assert firsts == [1, 8, 11, 12, 16, 21, 25, 27]  # as in docs/reference/games.md
    assert robot_for(FIRST_SKILL) == "beginner"


def test_a_new_robot_is_suggested_by_its_skill(monkeypatch):
    robots = {
        name: Robot(name, Style(Player(REACHES["family"]._replace(skill=points))))
        for name, points in {"low": 5, "new": 15, "high": 25}.items()
    }
    monkeypatch.setattr(skill, "ROBOTS", robots)
    assert list(map(robot_for, (1, 10, 11, 20, 21))) == ["low", "low", "new", "new", "high"]


def test_the_third_format_opens_whole_and_merges_with_the_older_ones():
    progress = progress_file.load(SAMPLE)
    assert progress_to_text(progress) == SAMPLE.read_text()
    assert sorted(sample[1:] for sample in progress.samples.values()) == [
        ("found", 10),
        ("game", 16),
        ("not_found", 19),
    ]
    for older in (progress_file.load(DATA / f"progress-format-{n}.json") for n in (1, 2)):
        assert skill_of(older, LATER) == FIRST_SKILL
        assert merged(older, progress).samples == progress.samples


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"points":16', f'"points":{10**400}', "0 to 999 points"),
        ('"points":16', '"points":-1', "whole number"),
        ('"result":"game"', '"result":"won"', "must be one of"),
    ],
)
def test_a_damaged_sample_is_refused(old, new, message):
    with pytest.raises(RecordError, match=message):
        progress_from_text(SAMPLE.read_text().replace(old, new), "it")


def test_the_page_and_the_terminal_tell_one_level(solver, table, jabuka, tmp_path):
    at, right = START.isoformat(), {"right": True, "hints": 0}
    changes = [
        {"cards": [puzzle_to_data(table(0))], "at": at, "attempt": right},
        {"cards": [puzzle_to_data(miss(solver, 5))], "at": at, "attempt": right},
        *[{"cards": [], "at": at, "game": {"mark": "one", "skill": 22}}] * 2,
    ]
    asked = {"now": at, "today": str(START.date()), "changes": changes}
    answer = json.loads(reply(solver, "progress", json.dumps(asked)).text)
    level = answer["level"]
    assert (level["games"], level["puzzles"], level["title"]) == (1, 1, "Runner Bean")
    (path := tmp_path / "progress.json").write_text(answer["progress"])
    printed = json.loads(jabuka("level", "--progress", path, "--json").out)
    assert printed | {"history": []} == {"format": 1} | level | {"history": []}
    text = jabuka("level", "--progress", path).out
    assert f"level {level['level']}." in text and f"--robots {level['suits']['robot']}" in text
    assert path.read_text() == answer["progress"]


def test_a_finished_game_counts_once_however_often_it_is_reviewed(jabuka, tmp_path):
    words = ["cat", "dog", "fox", "jam", "hen", "bus", "zip"]
    position = Position.parse(" ".join("".join(words)), face_down=1, their_blanks=0)
    game = Game(Solver(words, engine="plain"), position=position)
    (listed := tmp_path / "words.txt").write_text("\n".join(words))
    path, file = tmp_path / "progress.json", tmp_path / "game.json"

    def review():
        save(game, file)
        ran = jabuka("review", file, "--words", listed, "--think", 0, "--progress", path)
        assert ran.status == 0, ran.err
        return "jabuka level" in ran.out, len(progress_file.load(path).samples)

    for word in words:
        game.call(0, word)
    assert review() == (False, 0)
    while game.phase != "over":
        game.agree(len(game.events) % 2)
    assert [review(), review()] == [(True, 1), (False, 1)]


def test_only_the_users_side_counts_unless_a_file_is_named(jabuka, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    words = ["cat", "dog", "fox", "jam", "hen", "bus", "zip"] * 2 + ["cat"]
    position = Position.parse(" ".join("".join(words)), face_down=1)
    solver = Solver(words, engine="plain")
    game = Game(solver, position=position._replace(names=("Kid", "Mum"), blanks=(0, 0)))
    for number, word in enumerate(words):
        game.call(number % 2, word)
    while game.phase != "over":
        game.agree(len(game.events) % 2)
    (listed := tmp_path / "words.txt").write_text("\n".join(words))
    save(game, file := tmp_path / "game.json")

    def samples_after(*more):
        ran = jabuka("review", file, "--words", listed, "--think", 0, *more)
        assert ran.status == 0, ran.err
        return len(progress_file.load().samples)

    assert [samples_after("--side", name, "--cards") for name in ("Mum", "Kid")] == [0, 1]
    path = tmp_path / "both.json"
    for name in ("Mum", "Kid"):
        samples_after("--side", name, "--progress", path)
    assert len(progress_file.load(path).samples) == 2
    stored = json.loads(file.read_text())
    on_page = [in_pieces(partial(ask, solver), game=stored, side=side)["shown"] for side in (0, 1)]
    assert on_page[0]["mark"] in progress_file.load().samples and on_page[1] is None


def test_a_first_game_speaks_of_no_level(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    suggest_robot("casual")
    told = capsys.readouterr().out
    assert "level" not in told and "--robots beginner" in told
    progress_file.add_game("one", 13, None)
    suggest_robot("casual")
    assert "suits your level of 12" in capsys.readouterr().out


def test_a_mistyped_file_is_not_taken_for_a_new_player(jabuka, tmp_path):
    ran = jabuka("level", "--progress", tmp_path / "anne.json")
    assert (ran.status, ran.out) == (2, "") and "Check its name" in ran.err
