"""Windows and Intel Macs, by simulation."""

import errno
import hashlib
import io
import json
import os
import select
import sys
import tomllib

import pytest
from conftest import DATA, ROOT
from packaging.requirements import Requirement

from jabuka_solver import cli

TOY_LIST = ["--words", str(DATA / "toy.txt"), "--engine", "plain"]


@pytest.mark.parametrize(
    ("platform", "machine", "allowed"),
    [
        ("darwin", "x86_64", ["0.62.1"]),
        ("darwin", "arm64", ["0.62.1", "0.63.0"]),
        ("linux", "x86_64", ["0.62.1", "0.63.0"]),
        ("win32", "AMD64", ["0.62.1", "0.63.0"]),
    ],
)
def test_only_an_intel_mac_is_held_to_the_last_numba_with_a_wheel(platform, machine, allowed):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    system = {"sys_platform": platform, "platform_machine": machine}
    versions = ["0.60.0", "0.61.0", "0.62.1", "0.63.0"]
    for needs in map(Requirement, project["dependencies"]):
        if needs.name == "numba" and (needs.marker is None or needs.marker.evaluate(system)):
            versions = list(needs.specifier.filter(versions))
    assert versions == allowed


def test_the_list_has_its_checksum_where_lines_end_in_crlf(jabuka, monkeypatch):
    checksum = json.loads(jabuka("words", "--json", *TOY_LIST).out)["words"]["sha256"]
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n"))
    assert cli.main(["words", "--list", *TOY_LIST]) == 0
    assert hashlib.sha256(sys.stdout.buffer.getvalue()).hexdigest() == checksum


class FailingOutput(io.StringIO):
    def __init__(self, error):
        super().__init__()
        self.error = error

    def write(self, text):
        raise self.error


@pytest.mark.parametrize(
    ("platform", "error", "status"),
    [
        ("win32", OSError(errno.EINVAL, "Invalid argument"), 0),
        ("win32", OSError(errno.EINVAL, "Invalid argument", "what?.txt"), 2),
        ("win32", OSError(errno.ENOSPC, "No space left on device"), 2),
        ("linux", OSError(errno.EINVAL, "Invalid argument"), 2),
    ],
)
def test_on_windows_a_closed_pipe_is_an_invalid_argument(jabuka, platform, error, status):
    jabuka("words", "--list", *TOY_LIST)  # Its imports are for the real system.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", FailingOutput(error))
        patch.setattr(sys, "platform", platform)
        ran = jabuka("words", "--list", *TOY_LIST)
    assert (ran.status, bool(ran.err)) == (status, bool(status))


def test_a_batch_answers_before_it_waits_on_a_pipe_that_claims_to_seek(jabuka, monkeypatch):
    out, answered_before_each_read = io.StringIO(), []
    read_end, write_end = os.pipe()

    class WindowsPipe(io.FileIO):
        def seekable(self):
            return True

        def read1(self, size):
            answered_before_each_read.append(out.getvalue().count("\n"))
            return b"s a nd\n" if len(answered_before_each_read) <= 8 else b""

    def only_sockets(*_):
        raise OSError(10038, "An operation was attempted on something that is not a socket")

    with WindowsPipe(read_end) as pipe, open(write_end, "wb"):
        monkeypatch.setattr(sys, "stdin", type("Input", (), {"buffer": pipe}))
        monkeypatch.setattr(sys, "stdout", out)
        monkeypatch.setattr(select, "select", only_sockets)
        assert jabuka("solve", "--batch", "-", *TOY_LIST).status == 0
    assert answered_before_each_read == list(range(9))
