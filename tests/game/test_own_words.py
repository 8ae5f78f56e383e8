"""A stored game is opened with the words that it was played with, or is refused."""

import json
import os
import shutil

import pytest
from asking import Held, ask, play_in_the_terminal
from conftest import DATA

from jabuka_solver import Position, RecordError, Solver
from jabuka_solver.game import Game, load_game, load_position, save

SPANISH = "perro\ngato\nmesa\nropa\npero\n"
TABLE = Position.parse("p e r r o g a t o", face_down=4)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("lists", "games", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "lists/es.txt").write_text(SPANISH)
    (tmp_path / "lists/bans.txt").write_text("gato\nrope\n")
    monkeypatch.chdir(tmp_path / "elsewhere")
    return tmp_path


def saved(older=False, **keywords):
    """An `older` file, like one from the page, has only the names of its lists."""
    path = "../games/game.json"
    game = Game(Solver(engine="plain", **keywords), position=TABLE)
    game.agree(1)
    save(game, path)
    if older:
        data = stored(path)
        data.pop("lists", None)
        with open(path, "w") as file:
            json.dump(data, file)
    return path


def stored(path):
    with open(path) as file:
        return json.load(file)


def hints(jabuka, path, *options):
    ran = jabuka("solve", "--position", path, "--json", *options)
    return {play["word"] for play in json.loads(ran.out)["plays"] if not play["blanks"]}


@pytest.mark.process
def test_a_resumed_game_has_its_own_words(folder):
    path = saved(words="../lists/es.txt")
    out = play_in_the_terminal("rope\nperro\n", "--resume", path, "--robots", "greedy")
    assert '"rope" is not in the word list' in out and "make perro" in out
    assert stored(path)["words"]["name"] == "es.txt"
    assert {event["laid"] for event in stored(path)["events"] if "laid" in event} == {
        "perro",
        "gato",
    }
    assert folder.name not in json.dumps(stored(path))


@pytest.mark.parametrize(
    "keywords",
    [
        {"words": "../lists/es.txt", "deny": "../lists/bans.txt"},
        {"allow": "../lists/es.txt", "deny": "../lists/bans.txt"},
        {"words": "../lists/two.csv", "column": 2, "capitals": "words"},
        {"vocab": "common"},
        {"offensive": True},
    ],
)
def test_every_choice_of_words_comes_back(folder, keywords):
    (folder / "lists/two.csv").write_text("dog,Perro\ncat,gato\nrope,ropa\ntable,mesa\n")
    path, words = saved(**keywords), Solver(**keywords).words()
    assert load_game(path).solver.words() == words == load_position(path)[1].words()


@pytest.mark.parametrize("place", ["games", "elsewhere"])
@pytest.mark.parametrize("name", ["es.txt", "es", "Spanish - Copy.txt", "a + b.txt"])
def test_an_older_file_finds_its_list_beside_it_or_in_the_current_folder(folder, place, name):
    (folder / place / name).write_text(SPANISH)
    shutil.copy(folder / "lists/bans.txt", folder / place)
    path = saved(older=True, words=folder / place / name, deny=folder / place / "bans.txt")
    assert load_game(path).solver.words() == ["mesa", "pero", "perro", "ropa"]


def test_of_two_lists_with_its_name_the_checksum_chooses(folder):
    path = saved(older=True, words="../lists/es.txt")
    (folder / "games/es.txt").write_text("cat\n")
    (folder / "elsewhere/es.txt").write_text(SPANISH)
    assert "perro" in load_game(path).solver.words()


@pytest.mark.parametrize("command", [["play", "--resume"], ["review"], ["solve", "--position"]])
@pytest.mark.parametrize("role", ["words", "allow", "deny"])
def test_a_lost_list_is_refused_with_its_option(jabuka, folder, command, role):
    before = stored(path := saved(**{role: "../lists/es.txt"}))
    os.rename(folder / "lists/es.txt", folder / "lists/moved.txt")
    ran = jabuka(*command, path)
    assert (ran.status, ran.out, stored(path)) == (2, "", before)
    assert f"--{role} FILE" in ran.err and "es.txt" in ran.err
    assert jabuka("solve", "--position", path, f"--{role}", "../lists/moved.txt").status == 0


def test_words_given_in_python_must_be_given_again():
    path = saved(words=SPANISH.split())
    with pytest.raises(RecordError, match="--words"):
        load_game(path)
    assert load_game(path, Solver(SPANISH.split())).events


def test_a_moved_list_that_is_named_is_read_as_it_was(jabuka, folder):
    (folder / "lists/v.csv").write_text("word,meaning\nrope,ropa\ngoat,gato\n")
    path = saved(words="../lists/v.csv", column="meaning")
    os.rename(folder / "lists/v.csv", "moved.csv")
    assert hints(jabuka, path, "--words", "moved.csv") == {"ropa", "gato"}
    assert hints(jabuka, path, "--words", "moved.csv", "--column", 1) == {"rope", "goat"}


@pytest.mark.parametrize(("older", "name"), [(False, "es"), (True, "es"), (False, "bans")])
def test_another_file_of_the_same_name_does_not_stand_in(jabuka, folder, older, name):
    path = saved(older, words="../lists/es.txt", deny="../lists/bans.txt")
    other = ["--deny", "../lists/bans.txt"] if name == "es" else ["--words", "../lists/es.txt"]
    os.remove(folder / f"lists/{name}.txt")
    (folder / f"elsewhere/{name}.txt").write_text("goat\n")
    assert jabuka("solve", "--position", path, *other).status == 2


def test_naming_its_list_keeps_the_rest_of_a_games_choices():
    path = saved(words="../lists/es.txt", offensive=True)
    save(load_game(path, Solver("../lists/es.txt")), path)
    assert stored(path)["lists"]["offensive"]


@pytest.mark.parametrize("older", [False, True])
def test_an_edited_list_is_used_only_if_it_is_named(jabuka, folder, older):
    path = saved(older, words="../lists/es.txt")
    (folder / "lists/es.txt").write_text("rope\n")
    ran = jabuka("solve", "--position", path)
    assert ran.status == 2 and "--words" in ran.err
    assert hints(jabuka, path, "--words", "../lists/es.txt") == {"rope"}
    (folder / "elsewhere/jabuka.toml").write_text('words = "../lists/es.txt"')
    assert hints(jabuka, path) == {"rope"}


@pytest.mark.process
def test_the_usual_settings_give_way_and_stay_out_of_the_file(folder):
    before = stored(path := saved())
    (folder / "elsewhere/jabuka.toml").write_text(
        'words = "../lists/es.txt"\ndeny = "../lists/bans.txt"\nvocab = "common"\noffensive = true'
    )
    assert "make rope" in play_in_the_terminal("rope\n", "--resume", path, "--robots", "greedy")
    assert stored(path)["words"] == before["words"] and "lists" not in stored(path)


def test_an_option_changes_only_its_own_part(jabuka):
    path = saved(words="../lists/es.txt")
    assert hints(jabuka, path, "--deny", "../lists/bans.txt") == {"perro", "pero", "ropa"}
    assert hints(jabuka, path, "--vocab", "common") == {"perro", "pero", "ropa", "gato"}


@pytest.mark.parametrize("name", ["game-format-1", "real-game-format-2", "game-of-three-format-1"])
def test_an_older_edition_of_the_bundled_list_is_no_reason_to_refuse(jabuka, name):
    path = DATA / f"{name}.json"
    assert stored(path)["words"]["count"] != len(Solver().words())
    assert jabuka("review", path, "--think", 0, "--json").status == 0
    opened = ask(Solver(engine="plain"), "open", hex=path.read_bytes().hex())
    assert opened["game"]["events"] and "words differ" in opened["notes"][0]


def open_on_page(solver, path, status=200):
    with open(path, "rb") as file:
        return ask(solver, "open", status=status, hex=file.read().hex())


def test_the_page_refuses_a_game_of_another_list(folder):
    path, english = saved(words="../lists/es.txt"), Solver(engine="plain")
    assert "es.txt" in open_on_page(english, path, 400)["error"]
    game = open_on_page(Solver("../lists/es.txt"), path)["game"]
    assert "es.txt" in ask(english, "practice", status=400, game=game)["error"]
    assert "es.txt" in ask(english, "review", status=400, game=game, side=0)["error"]

    (folder / "lists/es.txt").write_text("goat\n")
    edited = Solver("../lists/es.txt", deny=["mesa"])
    assert "es.txt" in open_on_page(edited, path, 400)["error"]
    assert Held(edited, "practice", game=game).view["moves"] == 1  # The browser holds this one.
    assert "bans.txt" in open_on_page(english, saved(deny="../lists/bans.txt"), 400)["error"]


def test_the_page_keeps_a_games_smaller_vocabulary_from_its_start():
    english = Solver(engine="plain")
    save(Game(Solver(vocab="common"), position=TABLE), "new.json")
    held = Held(english, "practice", game=open_on_page(english, "new.json")["game"])
    assert Solver().check("ergot") and held.do("call", text="ergot")["error"]
    assert held.answer["game"]["words"]["name"] == "english (common)"


def test_the_page_keeps_an_empty_table_whatever_its_list():
    empty = Held(Solver("../lists/es.txt", engine="plain")).answer["game"]
    assert Held(Solver(engine="plain"), game=empty).view["pool"] == []
