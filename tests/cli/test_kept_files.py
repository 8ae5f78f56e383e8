"""No command replaces a file that it reads, a protected one, or one that it only opened."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
from asking import play_in_the_terminal
from conftest import DATA, TOY

from jabuka_solver import OptionError, Solver
from jabuka_solver.game import Game, load_game, save
from jabuka_solver.support.files import replacing
from jabuka_solver.web.site.folder import SiteFolder

WRITERS = [("graph", "cat", "--csv", "--out"), ("graph", "--engine", "plain", "--edges")]
DRAFT = ".jabuka-0123456789ab.tmp"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    (tmp_path / "list.csv").write_text("cat\ncats\n")
    return tmp_path


def refused(jabuka, path, *argv):
    """The message, once the file is known to be as it was."""
    before = path.read_bytes()
    ran = jabuka(*argv)
    assert (ran.status, path.read_bytes()) == (2, before)
    return ran.err


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("option", ["--words", "--allow", "--deny"])
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_output_never_replaces_a_list_that_is_read(jabuka, folder, writer, option, link):
    if link:
        link("list.csv", "other.csv")
    argv = *writer, "other.csv" if link else "./list.csv", option, "list.csv"
    assert "this command reads" in refused(jabuka, folder / "list.csv", *argv)


@pytest.mark.parametrize("name", ["jabuka.toml", "beans.toml", "list.dic", "list.aff"])
def test_nor_any_file_that_the_settings_bring_in(jabuka, folder, name):
    (folder / "jabuka.toml").write_text('words = "list.dic"\nset = "beans.toml"')
    (folder / "list.dic").write_text("2\ncat\ncats\n")
    (folder / "list.aff").write_text("SET UTF-8\n")
    shutil.copy(DATA / "bean-set-format-1.toml", "beans.toml")
    assert "this command reads" in refused(jabuka, folder / name, "graph", "--edges", name)


def test_nor_the_file_on_standard_input(folder):
    argv = [sys.executable, "-m", "jabuka_solver", "graph", "cat", "--words", "-", "-o", "list.csv"]
    with open("list.csv") as words:
        assert subprocess.run(argv, stdin=words, capture_output=True).returncode == 2
    assert (folder / "list.csv").read_text() == "cat\ncats\n"


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    "name", ["game-format-1", "real-game-format-2", "position-format-1", "progress-format-1"]
)
@pytest.mark.parametrize(("encoding", "cut"), [("utf-8", None), ("utf-16", None), ("utf-8", -9)])
def test_output_never_replaces_a_stored_file(jabuka, folder, writer, name, encoding, cut):
    (path := folder / "mine").write_text((DATA / f"{name}.json").read_text()[:cut], encoding)
    assert "holds" in refused(jabuka, path, *writer, "mine", "--words", "list.csv")


@pytest.mark.parametrize("writer", WRITERS)
def test_output_replaces_its_own_earlier_file_unless_that_is_protected(jabuka, folder, writer):
    argv = *writer, "out.csv", "--words", "list.csv"
    assert [jabuka(*argv).status, jabuka(*argv).status] == [0, 0]
    os.chmod("out.csv", 0o444)
    assert "write-protected" in refused(jabuka, folder / "out.csv", *argv)


def test_the_library_does_not_save_over_a_protected_file(folder):
    os.chmod("list.csv", 0o444)
    with pytest.raises(OptionError, match="write-protected"):
        save(Game(Solver(TOY)), "list.csv")


def test_a_site_with_a_protected_file_is_left_whole(folder):
    SiteFolder("site").write({"a": b"1", "b": b"1"})
    os.chmod("site/b", 0o444)
    with pytest.raises(OptionError, match="write-protected"):
        SiteFolder("site").write({"a": b"2", "b": b"2"})
    assert (folder / "site/a").read_bytes() == b"1"


def with_own_keys(folder):
    game = Game(Solver(engine="plain"), seed=1)
    game.call(0, "tomatoes")
    save(game, "game.json")
    data = json.loads((folder / "game.json").read_text())
    data["club"] = {"round": 3}
    data["events"][0]["comment"] = "a good start"
    data["bean_set"]["kinds"][2]["colour"] = "white"
    (folder / "game.json").write_text(json.dumps(data))
    return game


@pytest.mark.parametrize("typed", ["", "?\nzzzz\n/quit\n"])
def test_a_game_that_is_only_opened_is_not_written(folder, typed):
    with_own_keys(folder)
    before = os.stat("game.json")
    assert "Saved." in play_in_the_terminal(typed, "--resume", "game.json", "--robots", "casual")
    after = os.stat("game.json")
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_move_keeps_the_keys_that_are_not_ours(folder):
    game = with_own_keys(folder)
    play_in_the_terminal("\n", "--resume", "game.json", "--robots", "casual")
    data = json.loads((folder / "game.json").read_text())
    assert len(data["events"]) > len(game.events)
    assert (data["club"], data["events"][0]["comment"]) == ({"round": 3}, "a good start")
    assert data["bean_set"]["kinds"][2]["colour"] == "white"
    assert "comment" not in data["events"][-1]


def test_another_game_does_not_inherit_them(folder):
    with_own_keys(folder)
    save(Game(Solver(TOY), seed=99), "game.json")
    assert "club" not in json.loads((folder / "game.json").read_text())


def test_a_protected_game_goes_on_in_a_new_file(folder):
    game = with_own_keys(folder)
    os.chmod("game.json", 0o444)
    play_in_the_terminal("\n", "--resume", "game.json", "--robots", "casual")
    [new] = (folder / "data/jabuka").glob("game-*.json")
    assert load_game("game.json").events == game.events
    assert len(load_game(new).events) > len(game.events)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files with no name")
@pytest.mark.parametrize("when", ["file.flush(); kill()", "os.fsync = lambda _: kill()"])
def test_a_kill_leaves_no_draft(folder, when):
    program = (
        "import os\nfrom jabuka_solver.support.files import replacing\n"
        "kill = lambda: os.kill(os.getpid(), 9)\n"
        f"with replacing('list.csv') as file: file.write(b'half'); {when}"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGKILL
    assert os.listdir() == ["list.csv"] and (folder / "list.csv").read_text() == "cat\ncats\n"


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_a_later_save_removes_a_draft_once_it_is_old(folder, monkeypatch, platform):
    if platform != "linux":
        monkeypatch.setattr(sys, "platform", platform)
    (folder / DRAFT).write_text("half")
    for left in ([DRAFT], []):
        with replacing("list.csv") as file:
            file.write(b"whole")
        assert sorted(os.listdir()) == [*left, "list.csv"]
        for name in left:
            os.utime(name, (0, 0))
    assert (folder / "list.csv").read_text() == "whole"


def test_a_site_build_removes_every_draft_and_nothing_else(folder):
    files = {"index.html": b"1", "packed/a": b"2"}
    SiteFolder("site").write(files)
    for name in (DRAFT, f"packed/{DRAFT}", "mine.tmp"):
        (folder / "site" / name).write_text("half")
    SiteFolder("site").write(files)
    assert [path.name for path in folder.rglob("*.tmp")] == ["mine.tmp"]
