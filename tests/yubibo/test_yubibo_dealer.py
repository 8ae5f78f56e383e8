"""YUBIBO's dealer at the table: its screens, and its keys."""

import io
import re
import sys

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.keys import Keys
from terminals import needs_a_terminal, on_a_terminal

from yubibo_sim import cli, keyboard

CLEAR = "\x1b[2J\x1b[H"
SEQUENCES = {
    "down": "\x1b[B",
    "left": "\x1b[D",
    "left, in application mode": "\x1bOD",
    "Ctrl-left": "\x1b[1;5D",
    "PgDn": "\x1b[6~",
    "F2": "\x1bOQ",
    "F4 on the Linux console": "\x1b[[D",
    "F5": "\x1b[15~",
}
RARE_SEQUENCES = {
    "Shift-F2 in Konsole": "\x1bO2Q",
    "Shift-Delete in rxvt": "\x1b[3$",
    "Alt-left in rxvt": "\x1b\x1b[D",
    "Alt-D": "\x1bd",
}


class Terminal(io.StringIO):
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
def pressed(monkeypatch):
    """Send some text, and read so many keys."""
    with create_pipe_input() as pipe:
        monkeypatch.setattr(keyboard, "create_input", lambda: pipe)
        keys = keyboard.Keyboard()

        def send(text, count):
            pipe.send_text(text)
            return [keys.read() for _ in range(count)]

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


@pytest.mark.process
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


@pytest.mark.process
@needs_a_terminal
@pytest.mark.parametrize(("keys", "status"), [("\x03", 130), ("\x04\x04", 0)])
def test_ctrl_c_and_ctrl_d_leave(keys, status):
    with on_a_terminal("yubibo_sim", "play", "--players", 3) as terminal:
        terminal.until("Enter start")
        terminal.type("\r")
        terminal.until("Stick 1")
        terminal.type(keys)
        assert terminal.status() == status


@pytest.mark.process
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


@pytest.mark.parametrize("name", SEQUENCES)
def test_an_escape_sequence_is_one_key_and_leaves_the_next_alone(pressed, name):
    first, second, third = pressed(f"{SEQUENCES[name] * 2}u", 3)
    assert isinstance(first, Keys) and first == second != Keys.Escape and third == "u"


@pytest.mark.parametrize("name", RARE_SEQUENCES)
def test_no_letter_of_a_rare_escape_sequence_acts(pressed, name):
    assert pressed(RARE_SEQUENCES[name], 1) + pressed("u", 1) == [Keys.Ignore, "u"]


def test_escape_alone_is_a_key(pressed):
    assert pressed("\x1b", 1) + pressed("d\x04", 2) == [Keys.Escape, "d", Keys.ControlD]


def test_the_old_windows_console_gets_no_escape_codes(piped, monkeypatch):
    piped("--players 3")  # Its imports are for the real system.
    with monkeypatch.context() as patch:
        patch.delenv("TERM", raising=False)
        patch.delenv("WT_SESSION", raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", screen := Terminal())
        piped("--players 3")
    assert "ONE HAND ONLY" in screen.getvalue() and "\x1b" not in screen.getvalue()
