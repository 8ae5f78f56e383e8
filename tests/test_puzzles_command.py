"""`jabuka puzzle`, with its answers piped in."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from jabuka_solver import Position
from jabuka_solver.puzzles import progress_file
from jabuka_solver.puzzles.puzzle import Move, review_puzzle
from jabuka_solver.rules.notation import LaidWord

DOCS = Path(__file__).parent.parent / "docs" / "puzzles.md"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.json"


@pytest.fixture
def sitting(path):
    def run(lines, *options):
        argv = [sys.executable, "-m", "jabuka_solver", "puzzle", "--progress", path, *options]
        typed = "".join(f"{line}\n" for line in lines).encode()
        ran = subprocess.run(list(map(str, argv)), input=typed, capture_output=True, check=True)
        return ran.stdout.decode()

    return run


def card(path, beans, answer, missed, **words):
    position = Position.parse(beans, face_down=12, **words)._replace(names=("you", "Bo"))
    moves = [move and Move(*map(LaidWord.parse, move.split())) for move in (answer, missed)]
    puzzle = review_puzzle(position, 0, "family", "family", None, None)
    puzzle = puzzle._replace(answer=moves[0], missed=moves[1])
    progress_file.add_misses([puzzle], path)


def answers(jabuka, *options):
    rows = json.loads(jabuka("puzzle", "--json", *options).out)["puzzles"]
    return [row["play"]["word"] for row in rows]


def test_the_screen_in_the_docs(sitting):
    pattern = r"```text\n\$ \./run jabuka puzzle (.*)\n((?s:.*?))```"
    options, shown = re.search(pattern, DOCS.read_text(encoding="utf-8")).groups()
    assert sitting(re.findall(r"^> (.*)", shown, re.MULTILINE), *options.split()) == shown


def test_a_slip_is_no_miss(sitting, jabuka, path):
    [word] = answers(jabuka, "--seed", 5)
    out = sitting(["zzz", "a[b", "", "/what", f"{word} from zzz", word], "--seed", 5, "--count", 1)
    assert out.count("No:") == 3 and "You solved 1 of 1" in out
    progress = progress_file.load(path)
    assert (len(progress.solved), len(progress.cards)) == (1, 0)


def test_the_level_rises_with_right_answers(sitting, jabuka):
    words = answers(jabuka, "--seed", 10, "--count", 4, "--kind", "take")
    out = sitting(words, "--seed", 10, "--kind", "take")
    assert re.findall(r"\((\w+), seed", out) == [*["easy"] * 4, "medium"]


def test_a_due_card_comes_first_and_its_miss_is_stored_once(sitting, path):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    out = sitting(["sly", "", "quickly from quick"], "--count", 2)
    assert out.index("From your game") < out.index("seed")
    assert out.count("comes back in 10 minutes") == 1 and "estimated bean counts" in out
    [stored] = progress_file.load(path).cards.values()
    assert [attempt.result for attempt in stored.attempts] == ["missed"]
    assert stored.due > datetime.now(UTC)


def test_a_skipped_card_stays_due(sitting, path):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    before = path.read_bytes()
    assert sitting(["/skip"]).count("From your game") == 1
    assert "From your game" not in sitting([], "--new")
    assert path.read_bytes() == before


def test_a_way_to_lay_is_chosen_by_its_number(sitting, path):
    card(path, "wo l f w o", "[wo]lf", "wolf")
    out = sitting(["wolf", "7", "2"], "--count", 1)
    assert "Type a number from 1 to 2" in out and "Right! make [wo]lf" in out


def test_the_daily_puzzle_is_marked_as_done(sitting):
    assert "which you have done" not in sitting(["/show"], "--daily", "2031-12-31")
    assert "which you have done" in sitting([], "--daily", "2031-12-31")


def test_export_and_import(jabuka, path, tmp_path):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    copy, other = tmp_path / "copy.json", tmp_path / "other.json"
    assert "1 card" in jabuka("puzzle", "--progress", path, "--export", copy).out
    assert "1 new card" in jabuka("puzzle", "--progress", other, "--import", copy).out
    assert progress_file.load(other) == progress_file.load(path)


@pytest.mark.parametrize("text", ['{"format": 1, "ki', '{"format": 99, "kind": "progress"}'])
def test_bad_progress_is_an_error_and_is_left_alone(jabuka, path, text):
    path.write_text(text)
    ran = jabuka("puzzle", "--progress", path)
    assert (ran.status, ran.out) == (2, "") and "progress file" in ran.err
    assert jabuka("puzzle", "--progress", path, "--json").status == 0
    assert path.read_text() == text


@pytest.mark.parametrize(
    "options",
    ["--daily --level hard", "--daily tomorrow", "--export x.json --json", "--words -"],
)
def test_options_that_clash_are_refused(jabuka, options):
    ran = jabuka("puzzle", *options.split())
    assert (ran.status, ran.out) == (2, "") and ran.err
