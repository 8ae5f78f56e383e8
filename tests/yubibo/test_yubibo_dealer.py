"""YUBIBO's dealer at the table: its screens, and the keys of Unix and of Windows."""

import io
import os
import re
import sys
import types

import pytest
from terminals import needs_a_terminal, on_a_terminal

from yubibo_sim import cli
from yubibo_sim.keyboard import END, ESCAPE, OTHER, Keyboard

CLEAR = "\x1b[2J\x1b[H"
SEQUENCES = {
    "down": "\x1b[B",
    "left": "\x1b[D",
    "left, in application mode": "\x1bOD",
    "Ctrl-left": "\x1b[1;5D",
    "PgDn": "\x1b[6~",
    "F2": "\x1bOQ",
    "Shift-F2 in Konsole": "\x1bO2Q",
    "F4 on the Linux console": "\x1b[[D",
    "F5": "\x1b[15~",
    "Shift-Delete in rxvt": "\x1b[3$",
    "Alt-left in rxvt": "\x1b\x1b[D",
    "Alt-D": "\x1bd",
}


class Keys(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def piped(capsys, monkeypatch):
    """The screens that piped keys bring."""

    def run(options, *keys):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{key}\n" for key in keys)))
        assert cli.main(["play", *options.split()]) == 0
        return [" ".join(screen.split()) for screen in capsys.readouterr().out.split("\n\n")]

    return run


@pytest.fixture
def on_windows(capsys, monkeypatch):
    """The status and the output, when `msvcrt.getwch` gives these codes."""

    def run(codes, options="--players 3 --mode challenge --seed 7", stdout=None):
        msvcrt = types.SimpleNamespace(getwch=iter(codes).__next__)
        with monkeypatch.context() as patch:
            patch.setitem(sys.modules, "msvcrt", msvcrt)
            patch.setitem(sys.modules, "termios", None)
            patch.setattr(sys, "platform", "win32")
            patch.setattr(sys, "stdin", Keys())
            patch.setattr(sys, "stdout", stdout or sys.stdout)
            status = cli.main(["play", *options.split()])
        return status, capsys.readouterr().out

    return run


@pytest.fixture
def unix_keys(monkeypatch):
    """Send some text, and read so many keys."""
    reader, writer = os.pipe()
    keyboard = Keyboard()

    def send(text, count):
        os.write(writer, text.encode())
        return [keyboard.read() for _ in range(count)]

    with open(reader) as stdin, open(writer, "w"):
        monkeypatch.setattr(sys, "stdin", stdin)
        yield send


@pytest.mark.parametrize(
    ("options", "pieces"),
    [
        ("--players 2", "8 sticks."),
        ("--players 3", "10 sticks."),
        ("--players 5 --easy", "12 sticks."),
        ("--players 8 --hard", "16 sticks."),
        ("--players 2 --mode challenge", "20 sticks and 3 balls."),
        ("--players 4 --mode challenge", "20 sticks and 6 balls."),
    ],
)
def test_the_set_up_says_what_to_put_out_and_one_hand_only(piped, options, pieces):
    set_up, first_turn = piped(options)
    assert f"Put out {pieces}" in set_up and "one hand only" in set_up
    assert ("elbow" in set_up) == ("--hard" in options)
    assert "turn" in first_turn


def test_each_turn_says_whose_it_is_and_who_picks_the_partner(piped):
    set_up, *turns = piped("--names Ann Bo Cy --seed 7", "", "p 3", "", "")
    assert "Ann (red), Bo (purple), Cy (orange). Ann goes first." in set_up
    assert [turn.partition("'s turn")[0] for turn in turns] == ["Ann", "Bo", "Bo", "Cy", "Ann"]
    assert "picks" not in turns[0] and "so Bo picks the partner" in turns[1]
    assert "picks" not in turns[2] and "any finger of Cy" in turns[2]


def test_playing_again_keeps_the_set_up_and_deals_the_next_seed(piped):
    options = "--names Ann Bo Cy --colours blue pink red --easy --seed"
    screens = piped(f"{options} 7", "a", "d", "a", "u", "", "d", "a")
    assert "does nothing" in screens[2] and "A play again" in screens[3]
    assert screens[4:] == piped(f"{options} 8", "u", "", "d") + piped(f"{options} 9")


@needs_a_terminal
def test_a_game_and_another_on_a_real_terminal():
    with on_a_terminal("yubibo_sim", "play", "--players", 3, "--seed", 7) as terminal:
        assert "█" in terminal.until("Enter start")
        for keys, shown in [
            ("d", "does nothing"),
            ("\r", "Stick 1"),
            (" ", "Purple picks the partner"),
            ("p", "Which player"),
            ("\x1b[D1\x7f3\r", "any finger of Orange"),
            ("p", "Which player"),
            ("\x1b", "Cancelled"),
            ("\t\x1b[D\x1b[6~\r", "Stick 3"),
            ("d", "A stick fell."),
            ("u", "Undone"),
            ("D", "A play again"),
            ("a", "Put out 10 sticks"),
            ("\r", "Seed 8"),
            ("q", "Q again"),
        ]:
            terminal.type(keys)
            assert "Stick 4" not in terminal.until(shown)
        terminal.type("q")
        assert terminal.status() == 0


@needs_a_terminal
@pytest.mark.parametrize(("keys", "status"), [("\x03", 130), ("\x04\x04", 0)])
def test_ctrl_c_and_ctrl_d_leave(keys, status):
    with on_a_terminal("yubibo_sim", "play", "--players", 3) as terminal:
        terminal.until("Enter start")
        terminal.type("\r")
        terminal.until("Stick 1")
        terminal.type(keys)
        assert terminal.status() == status


@needs_a_terminal
def test_every_screen_fits_80_by_24():
    names = [f"Grandmother{number}" for number in range(8)]
    with on_a_terminal("yubibo_sim", "play", "--mode", "challenge", "--names", *names) as terminal:
        terminal.until(CLEAR)
        for key in ["?", *"\r" * 41, *"bbbxq?"]:
            terminal.type(key)
            screen = re.sub(r"\x1b\[\w*", "", terminal.until(CLEAR)).split("\r\n")
            assert len(screen) <= 24 and max(map(len, screen)) <= 80, screen
        terminal.type("d")
        in_sight = terminal.until("> ").split("\r\n")[-24:]
        assert sum(" to " in row for row in in_sight) == 20
        terminal.type("\x03")
        terminal.status()


@needs_a_terminal
@pytest.mark.parametrize("name", SEQUENCES)
def test_an_escape_sequence_is_one_key_and_leaves_the_next_alone(unix_keys, name):
    assert unix_keys(f"{SEQUENCES[name] * 2}u", 3) == [OTHER, OTHER, "u"]


@needs_a_terminal
def test_the_rest_of_an_escape_sequence_may_come_late(unix_keys):
    assert unix_keys("\x1b", 1) + unix_keys("[Du", 2) == [ESCAPE, OTHER, "u"]
    assert unix_keys("\x1b", 1) + unix_keys("d\x04", 2) == [ESCAPE, "d", END]


@pytest.mark.parametrize("prefix", ["\x00", "\xe0"])
def test_no_two_part_key_of_windows_acts(on_windows, prefix):
    every = "".join(prefix + chr(code) for code in range(1, 256))
    status, out = on_windows(f"{every}\r\r\r{every}qq")
    assert status == 0 and out.count("That key does nothing now.") == 2 * 255
    assert out.count("Q again") == 1 and "sticks 19, cards 14" in out.split("\n\n")[-1]


def test_a_two_part_key_of_windows_types_nothing_into_an_answer(on_windows):
    status, out = on_windows("\r\rp\xe0Q\x0023\rqq", "--players 3 --seed 7")
    assert status == 0 and "> 3\n" in out and "any finger of Orange" in out


@pytest.mark.parametrize(("codes", "status"), [("\r\x03", 130), ("\r\x1a\x1a", 0)])
def test_ctrl_c_and_ctrl_z_leave_on_windows(on_windows, codes, status):
    assert on_windows(codes)[0] == status


def test_the_old_windows_console_gets_no_escape_codes(on_windows, monkeypatch):
    monkeypatch.delenv("TERM", raising=False)
    monkeypatch.delenv("WT_SESSION", raising=False)
    on_windows("q", stdout=(screen := Keys()))
    assert "ONE HAND ONLY" in screen.getvalue() and "\x1b" not in screen.getvalue()
