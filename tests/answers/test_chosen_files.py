"""A file that is not the kind asked for is called so, with the cure."""

import pytest
from asking import ask
from conftest import DATA
from other_files import OTHER_FILES

from jabuka_solver import Solver
from jabuka_solver.puzzles.progress import Progress
from jabuka_solver.puzzles.progress_format import progress_to_text

TIMES = {"now": "2026-01-05T12:00:00Z", "today": "2026-01-05"}
GAME = (DATA / "game-format-1.json").read_bytes()
PROGRESS = progress_to_text(Progress()).encode()


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def as_game(solver, content):
    return ask(solver, "open", status=400, hex=content.hex())["error"]


def as_progress(solver, content):
    return ask(solver, "progress", status=400, hex=content.hex(), **TIMES)["error"]


@pytest.mark.parametrize("content", OTHER_FILES.values(), ids=OTHER_FILES)
def test_the_page_says_that_a_file_is_not_one_of_its_own(solver, content):
    assert as_game(solver, content) == (
        "That file is not a saved game. Choose one that “Save this game” made."
    )
    assert as_progress(solver, content) == (
        "That file is not saved progress. Choose one that “Save progress” made."
    )


def test_the_other_kind_of_file_is_sent_to_its_own_button(solver):
    assert as_game(solver, PROGRESS).endswith("not a game. Use “Open progress”.")
    assert as_progress(solver, GAME).endswith("not progress in puzzles. Use “Open a game”.")


def test_a_file_of_ours_that_is_cut_short_is_called_damaged(solver):
    assert "damaged" in as_game(solver, GAME[:-20])
    assert "damaged" in as_progress(solver, PROGRESS[:-5])


@pytest.mark.parametrize("command", ["play --resume", "review", "solve --position"])
@pytest.mark.parametrize("name", [name for name in OTHER_FILES if not name.endswith(".json")])
def test_a_command_says_that_a_file_is_not_one_of_its_own(jabuka, tmp_path, command, name):
    (path := tmp_path / name).write_bytes(OTHER_FILES[name])
    ran = jabuka(*command.split(), path)
    said = " ".join(ran.err.split())
    assert ran.status == 2 and "Choose a saved game or position." in said
    assert ("it is empty" if name == "empty" else "not a file that Jabuka saved") in said
    assert path.read_bytes() == OTHER_FILES[name]
