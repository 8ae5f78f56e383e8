"""Which reviews add cards without being asked, in the terminal and on the page."""

import json
from functools import partial

import pytest
from asking import ask, in_pieces

from jabuka_solver import Position, Solver
from jabuka_solver.game import Game, save
from jabuka_solver.game.log import play_event
from jabuka_solver.game.real_game import RealGame
from jabuka_solver.game.records import real_game_record
from jabuka_solver.puzzles import progress_file
from jabuka_solver.solver import engine_of

WORDS = ["sat", "quick", "quickly", "frog", "frogs", "jump"]


@pytest.fixture(autouse=True)
def own_files(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("\n".join(WORDS))


@pytest.fixture
def solver():
    return Solver("words.txt", engine="plain", quiet=True)


@pytest.fixture
def review(jabuka):
    return partial(jabuka, "review", "game.json", "--words", "words.txt", "--think", 0)


def miss_a_take(solver, names, side, face_down=0):
    """The side makes "sat", where it could take "frog". With none face down, that ends the game."""
    words = dict(zip(["mine", "theirs"], ["jump", "quick frog"][:: -1 if side else 1], strict=True))
    position = Position.parse("s a t", **words, their_blanks=0, face_down=face_down)
    game = Game(solver, position=position, names=names)
    game.call(side, "sat")
    save(game, "game.json")


def on_the_page(solver, side):
    with open("game.json") as file:
        answer = in_pieces(partial(ask, solver), game=json.load(file), side=side)
    return len(answer["cards"]), answer["adds_cards"]


def cards():
    return len(progress_file.load().cards)


def test_ones_own_finished_game_adds_its_cards(solver, review):
    miss_a_take(solver, ["you", "casual"], 0)
    assert "1 new card" in review().out and cards() == 1
    assert on_the_page(solver, 0) == (1, True)


@pytest.mark.parametrize(
    ("names", "side", "face_down"),
    [(["you", "casual"], 0, 2), (["you", "casual"], 1, 0), (["Ann", "Bo"], 0, 0)],
    ids=["not over", "the other side", "somebody's game"],
)
def test_any_other_adds_them_only_if_asked(solver, review, names, side, face_down):
    miss_a_take(solver, names, side, face_down)
    assert "add --cards" in review("--side", side + 1).out and cards() == 0
    assert on_the_page(solver, side) == (1, False)
    assert "1 new card" in review("--side", side + 1, "--progress", "own.json").out and cards() == 0
    assert "1 new card" in review("--side", side + 1, "--cards").out and cards() == 1


def test_a_side_at_a_real_table_may_be_anybodys(solver, review, tmp_path):
    position = Position.parse(
        "s a t", mine="jump", theirs="quick frog", their_blanks=0, face_down=0
    )
    game = RealGame(engine_of(solver).bean_set, position)
    game.record(play_event(0, solver.check("sat", "s a t").play, None))
    (tmp_path / "game.json").write_text(json.dumps(real_game_record(game, engine_of(solver))))
    assert "add --cards" in review().out and cards() == 0
    assert on_the_page(solver, 0) == (1, False)


@pytest.mark.parametrize(
    "options",
    [
        "--cards --no-cards",
        "--progress own.json --no-cards",
        "--cards --json",
        "--cards --step",
        "--cards --play-from 1",
    ],
)
def test_asking_for_cards_where_none_are_made_is_refused(solver, review, options):
    miss_a_take(solver, ["you", "casual"], 0)
    ran = review(*options.split())
    assert (ran.status, ran.out) == (2, "") and options.split()[0] in ran.err
