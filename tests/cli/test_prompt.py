"""Typing in `jabuka play`: on a terminal, on a dumb one, and from a pipe."""

import io
import os
import subprocess
import sys
import time

import pytest
from conftest import DATA
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output
from terminals import needs_a_terminal, on_a_terminal

from jabuka_solver.cli.line_editor import LineEditor

PLAY = ["play", "--seed", "1", "--words", str(DATA / "toy.txt")]
LEFT, BACKSPACE = "\x1b[D", "\x7f"

# It thinks until the test lets it go: "p" to play, and anything else to pass.
GATED_ROBOT = """
import os

def gated(turn):
    if os.read({gate}, 1) == b"p":
        return next(play for play in turn.plays(blanks=0) if play.word == "cat")
"""


@pytest.fixture
def editor():
    shown = io.StringIO()
    output = Vt100_Output(shown, lambda: Size(24, 80))
    with create_pipe_input() as keys, create_app_session(keys, output):
        yield LineEditor("> "), keys, shown


def test_a_half_typed_word_and_its_cursor_outlast_each_deadline(editor):
    prompt, keys, shown = editor
    keys.send_text(f"sad{LEFT}")
    while "sad" not in shown.getvalue():
        assert prompt.ask(time.monotonic() + 0.01) is None
    assert prompt.ask(time.monotonic()) is None
    keys.send_text("n\r\r")
    assert (prompt.ask(), prompt.ask()) == ("sand", "")


def test_a_deadline_does_not_cut_short_a_later_line(editor):
    prompt, keys, _ = editor
    keys.send_text("cat\rdot\r")
    first = prompt.ask(time.monotonic() + 1000)
    # The second line is there already, so it comes in the same instant as its deadline.
    assert (first, prompt.ask(time.monotonic())) == ("cat", "dot")
    keys.send_text("pond\r")
    assert prompt.ask() == "pond"


@pytest.mark.process
@needs_a_terminal
@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_robots_call_keeps_what_is_half_typed(tmp_path, term):
    gate, opener = os.pipe()
    (tmp_path / "mine.py").write_text(GATED_ROBOT.format(gate=gate))
    race = ("--race", "--robots", f"{tmp_path}/mine.py:gated", "--reaction", 0.2)
    with on_a_terminal("jabuka_solver", *PLAY, *race, term=term, pass_fds=[gate]) as terminal:
        terminal.until("Face down")
        terminal.type("sax")
        os.write(opener, b"p")
        shown = terminal.until("gated: make cat") + terminal.until("Face down")
        terminal.type(f"{BACKSPACE}nd\r")  # while the robot thinks again
        os.close(opener)
        shown += terminal.until("you: make sand") + terminal.until("Face down")
        terminal.type("/quit\r")
        terminal.until("Saved.")
        assert terminal.status() == 0
    os.close(gate)
    assert ("\x1b" in shown) == (term != "dumb")


@pytest.mark.process
@needs_a_terminal
@pytest.mark.parametrize("term", ["xterm", "dumb"])
@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)])
def test_ctrl_c_and_ctrl_d_leave_a_saved_game(term, key, status):
    with on_a_terminal("jabuka_solver", *PLAY, term=term) as terminal:
        terminal.until("Face down")
        terminal.until(">")
        terminal.type(key)
        assert "Traceback" not in terminal.until("To go on: jabuka play --resume")
        assert terminal.status() == status


@pytest.mark.process
@needs_a_terminal
def test_ctrl_c_does_not_wait_for_a_robot_that_thinks(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import time\ndef slow(turn):\n print('Hmm', flush=True)\n while True: time.sleep(0.01)"
    )
    robot = ("--robots", f"{tmp_path}/mine.py:slow")
    with on_a_terminal("jabuka_solver", *PLAY, "--race", *robot) as terminal:
        terminal.until("Hmm")
        terminal.type("\x03")
        terminal.until("Saved.")
        assert terminal.status() == 130


@pytest.mark.process
def test_piped_lines_need_no_line_editor_and_no_call_that_windows_lacks():
    program = (
        "import select, sys;"
        "sys.modules.update(termios=None, tty=None, prompt_toolkit=None);"
        "select.select = None;"
        "from jabuka_solver.cli import main;"
        "sys.exit(main())"
    )
    argv = [sys.executable, "-c", program, *PLAY, "--race", "--reaction", "1000"]
    ran = subprocess.run(argv, input=b"sand\r\n\xff\r\ncat", capture_output=True)
    assert ran.returncode == 0, ran.stderr
    for part in (b"you: make sand", b"No:", b"you: make cat", b"Saved."):
        assert part in ran.stdout


@pytest.mark.process
def test_input_that_cannot_be_read_is_an_error_without_a_traceback(tmp_path):
    with (tmp_path / "for writing").open("w") as file:
        argv = [sys.executable, "-m", "jabuka_solver", *PLAY]
        ran = subprocess.run(argv, stdin=file, capture_output=True, encoding="utf-8")
    assert ran.returncode == 2 and "failed" in ran.stderr and "Traceback" not in ran.stderr
