"""`jabuka puzzle`, with its answers piped in."""

import json
import subprocess
import sys
from datetime import timedelta

import pytest
from conftest import DATA
from misses import START
from piped import typing

from jabuka_solver import Position
from jabuka_solver.puzzles import progress_file
from jabuka_solver.puzzles.clock import local_clock
from jabuka_solver.puzzles.puzzle import Move, review_puzzle
from jabuka_solver.rules.notation import LaidWord


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.json"


@pytest.fixture
def sitting(jabuka, path):
    def run(lines, *options):
        with typing(lines):
            ran = jabuka("puzzle", "--progress", path, *options)
        assert ran.status == 0, ran.err
        return ran.out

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


def test_a_slip_is_no_miss(sitting, jabuka, path):
    [word] = answers(jabuka, "--seed", 5)
    out = sitting(["zzz", "a[b", "", "/what", f"{word} from zzz", word], "--seed", 5, "--count", 1)
    assert out.count("No:") == 3 and "You solved 1 of 1" in out
    progress = progress_file.load(path)
    assert (len(progress.solved), len(progress.cards)) == (1, 0)


def test_a_right_answer_after_a_weaker_one_is_solved_and_still_comes_back(sitting, path):
    position = Position.parse("z x p", theirs="[jo]in lots", their_blanks=0)
    puzzle = review_puzzle(position, 0, "family", "family", None, None)
    answer = Move(LaidWord.parse("plots"), LaidWord.parse("lots"))
    progress_file.add_misses([puzzle._replace(kind="take", answer=answer)], path)
    assert "0 of 1 at the first try" in sitting(["joint", "plots"], "--count", 1)
    assert (len(progress_file.load(path).solved), results(path)) == (1, [["missed"]])


def test_a_right_answer_raises_the_level_and_the_level_chooses_the_puzzles(sitting, jabuka, path):
    options = "--seed", 10, "--kind", "take", "--count", 1
    assert "(easy, seed" in sitting([], *options)
    out = sitting(answers(jabuka, *options, "--level", "hard"), *options, "--level", "hard")
    assert "You have grown into a Jumping Bean" in out
    progress_file.add_game("a game", 20, path)
    assert "(medium, seed" in sitting([], *options)
    assert "from 1 game and 1 puzzle" in jabuka("level", "--progress", path).out


def test_a_due_card_comes_first_and_its_miss_is_stored_once(sitting, path):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    out = sitting(["sly", "", "quickly from quick"], "--count", 2)
    assert out.index("From your game") < out.index("seed")
    assert out.count("comes back tomorrow") == 1 and "estimated bean counts" in out
    [stored] = progress_file.load(path).cards.values()
    assert [attempt.result for attempt in stored.attempts] == ["missed"]
    assert stored.due(clock := local_clock()) > clock.today


def test_a_skipped_card_stays_due(sitting, path):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    before = path.read_bytes()
    assert sitting(["/skip"]).count("From your game") == 1
    assert "From your game" not in sitting([], "--new")
    assert path.read_bytes() == before


@pytest.mark.parametrize("chosen", ["--kind take", "--level easy", "--seed 0", "--daily"])
def test_no_card_comes_before_the_puzzle_that_was_chosen(sitting, path, chosen):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    out = sitting([], *chosen.split())
    assert "From your game" not in out and "1 card is due." in out


def test_a_card_is_removed_only_after_a_yes_and_no_older_copy_brings_it_back(
    sitting, jabuka, path, tmp_path
):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    (older := tmp_path / "older.json").write_bytes(path.read_bytes())
    for slip in (["/remove"], ["/remove", ""], ["/remove", "/remove"], ["/remove", "no"]):
        assert "/remove takes it away" in sitting(slip)
        assert path.read_bytes() == older.read_bytes()
    assert "The card is removed." in sitting(["/remove", "yes"], "--count", 1)
    assert "0 new cards" in jabuka("puzzle", "--progress", path, "--import", older).out
    assert "0 cards" in jabuka("puzzle", "--progress", path, "--export", older).out
    assert results(path) == results(older) == []
    assert "not one of your cards" in sitting(["/remove"], "--seed", 5)


def test_a_card_that_keeps_failing_rests(sitting, path):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    [stored] = progress_file.load(path).cards.values()
    for day in range(2):
        progress_file.add_attempt(stored.puzzle, "missed", path, START + timedelta(days=day))
    out = sitting(["/show"], "--count", 1)
    assert "it will have a rest. It comes back in 14 days." in out
    assert "1 tricky card is having a rest." in " ".join(out.split())


def test_the_daily_puzzle_shows_its_date(sitting):
    assert "the puzzle of 2031-12-31" in sitting([], "--daily", "2031-12-31")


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
    assert jabuka("puzzle", "--json").status == 0
    assert path.read_text() == text


@pytest.mark.parametrize(
    "options",
    ["--daily --level hard", "--daily tomorrow", "--export x.json --json", "--words -"],
)
def test_options_that_clash_are_refused(jabuka, options):
    ran = jabuka("puzzle", *options.split())
    assert (ran.status, ran.out) == (2, "") and ran.err


def results(path):
    cards = progress_file.load(path).cards.values()
    return [[attempt.result for attempt in each.attempts] for each in cards]


@pytest.mark.parametrize(
    ("options", "leaving"),
    [("--seed 5 --count 1", ["/quit"]), ("--seed 5 --count 1", ["/skip"]), ("--daily", [])],
)
def test_hints_outlast_leaving(sitting, jabuka, path, options, leaving):
    options = options.replace("--daily", "--daily 2031-12-31").split()
    sitting(["?", "?", "?", *leaving], *options)
    out = sitting(answers(jabuka, *options), *options)
    assert "You solved 0 of 1 at the first try, and 1 after a hint." in out
    assert results(path) == [["hinted"]]


@pytest.mark.process
def test_a_hint_on_a_card_outlasts_a_kill(sitting, path):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    argv = [sys.executable, "-m", "jabuka_solver", "puzzle", "--progress", path]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        child.stdin.write(b"?\n")
        assert any(b"Hint:" in line for line in child.stdout)
        child.kill()
    sitting(["quickly"], "--count", 1)
    assert results(path) == [["hinted"]]


@pytest.mark.parametrize(("first", "solved", "cards"), [([], 1, []), (["/show"], 0, [["missed"]])])
def test_a_seeded_puzzle_counts_once(sitting, jabuka, path, first, solved, cards):
    options = "--seed", 5, "--count", 1
    word = answers(jabuka, *options)
    sitting(first or word, *options)
    for typed in (word, ["?", *word], ["/show"]):
        out = sitting(typed, *options)
        assert "which you have done" in out and "You solved" not in out
    assert (len(progress_file.load(path).solved), results(path)) == (solved, cards)


def test_a_command_needs_no_slash(sitting, path):
    card(path, "l y s", "quickly quick", "sly", theirs="quick")
    out = sitting(["show", "hint", "quit", "sly"])
    assert "Hint:" in out and out.count("No:") == 1 and results(path) == [[]]


def test_a_command_that_is_a_play_too_is_played_only_with_a_mark(sitting, path):
    card(path, "h i n t q u s", "hints", None)
    assert sitting(["hint", "quit", "/quit"]).count("to play that word") == 2
    assert results(path) == [[]]
    assert "make hint " in sitting(["hint!"], "--count", 1)


@pytest.mark.parametrize("option", ["--progress", "--export"])
@pytest.mark.parametrize("name", ["toy.txt", "game-format-1.json", "position-format-1.json"])
def test_a_file_that_is_no_progress_is_never_replaced(jabuka, tmp_path, option, name):
    (file := tmp_path / name).write_bytes(before := (DATA / name).read_bytes())
    other = "--import" if option == "--progress" else "--progress"
    assert jabuka("puzzle", option, file, other, DATA / "progress-format-1.json").status == 2
    assert file.read_bytes() == before and list(tmp_path.iterdir()) == [file]


def test_an_answer_in_json_knows_its_vocabulary(jabuka):
    [puzzle] = json.loads(jabuka("puzzle", "--seed", 5, "--count", 1, "--json").out)["puzzles"]
    assert puzzle["play"]["vocab"] == "common"
