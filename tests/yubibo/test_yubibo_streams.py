"""`yubibo` when a stream is full, closed, or one of Windows."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest

from yubibo_sim import cli

SIMULATE, PLAY = "simulate --players 3 --games 5", "play --players 3"
COMMANDS = [SIMULATE, f"{SIMULATE} --json", PLAY, "--help", "play --help"]
needs_dev_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


def in_shell(command, stdout=subprocess.PIPE, unbuffered=""):
    return subprocess.run(
        ["sh", "-c", f'exec "$0" -m yubibo_sim {command}', sys.executable],
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        text=True,
    )


@pytest.mark.process
@needs_dev_full
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_output_gives_one_line_and_status_2(command, unbuffered):
    ran = in_shell(f"{command} >/dev/full", unbuffered=unbuffered)
    [line] = ran.stderr.splitlines()
    assert ran.returncode == 2 and line.endswith(f"failed: {os.strerror(errno.ENOSPC)}.")


@pytest.mark.process
@needs_dev_full
@pytest.mark.parametrize(
    ("command", "cause"),
    [(f"{SIMULATE} >&-", "is closed"), (f"{PLAY} >&-", "is closed"), (f"{PLAY} 0>&2", "failed")],
)
def test_a_closed_output_or_an_unreadable_input_gives_status_2(command, cause):
    ran = in_shell(command)
    [line] = ran.stderr.splitlines()
    assert ran.returncode == 2 and cause in line


@pytest.mark.process
@needs_dev_full
@pytest.mark.parametrize("stderr", ["2>/dev/full", "2>&-"])
def test_a_broken_standard_error_changes_neither_the_status_nor_the_output(stderr):
    for command in ("play --players 1", "play --wrong", "", f"{SIMULATE} >/dev/full"):
        ran = in_shell(f"{command} {stderr}")
        assert (ran.returncode, ran.stdout) == (2, "")
    ran = in_shell(f"{SIMULATE} --json {stderr}")
    assert ran.returncode == 0 and json.loads(ran.stdout)["games"] == 5


@pytest.mark.process
@needs_dev_full
@pytest.mark.parametrize("command", COMMANDS)
def test_a_closed_pipe_is_no_error(command):
    reader, writer = os.pipe()
    os.close(reader)
    ran = in_shell(command, stdout=writer)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.mark.parametrize("command", [SIMULATE, PLAY])
@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
def test_einval_is_a_closed_pipe_only_on_windows(capsys, monkeypatch, command, platform, status):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdin", io.StringIO())
    cli.main(command.split())  # Its imports are for the real system.
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys, "stdout", ClosedPipe())
        assert cli.main(command.split()) == status
    assert bool(capsys.readouterr().err) == bool(status)


def test_json_has_plain_line_feeds_where_text_has_crlf(monkeypatch):
    def written(command):
        stdout = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n")
        monkeypatch.setattr(sys, "stdout", stdout)
        assert cli.main(command.split()) == 0
        return stdout.buffer.getvalue()

    assert b"\r\n" in written(SIMULATE)
    assert b"\r" not in (data := written(f"{SIMULATE} --json")) and data.endswith(b"}\n")
