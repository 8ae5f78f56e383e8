"""What makes a hint start quickly: its own reader of options, and imports left for later."""

import random
import re
import subprocess
import sys

import brute
import pytest

import jabuka_solver
from jabuka_solver import Solver
from jabuka_solver.cli.commands import solve
from jabuka_solver.cli.dispatch import COMMANDS
from jabuka_solver.cli.parsers import command_parser
from jabuka_solver.cli.quick_parser import QuickParser

VALUES = ["a", "s t", "", "0", "4", "4-6", "qu*", "take", "full", "club", "safe", "plain", "names"]
ODDITIES = ["-", "--", "-1", "-h", "--limit=3", "--lim", "-a b", "--version"]


@pytest.fixture(scope="module")
def quick():
    solve.configure(parser := QuickParser())
    return parser


@pytest.fixture(scope="module")
def twin():
    solve.configure(parser := command_parser("solve", "", None))
    return parser


@pytest.fixture(scope="module")
def options(twin):
    shown = set(re.findall(r"^  (--[a-z-]+)", twin.format_help(), re.M)) - {"--version"}
    return [*sorted(shown), "--no-offensive", "--no-ends-only", "--plurals"]


def by_argparse(twin, argv):
    try:
        return vars(twin.parse_intermixed_args(argv))
    except SystemExit:
        return None


def test_each_option_alone_is_read_quickly_and_as_argparse_reads_it(quick, twin, options):
    assert len(options) > 40
    for option in options:
        lines = [[option], *([option, value] for value in VALUES)]
        read = [(argv, args) for argv in lines if (args := quick.parse(argv))]
        assert read, option
        assert all(vars(args) == by_argparse(twin, argv) for argv, args in read), option


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_read_quickly_is_read_as_argparse_reads_it(quick, twin, options, seed):
    rng, read = random.Random(seed), 0
    for _ in range(10_000):
        argv = rng.choices(VALUES, k=rng.choice([0, 0, 2]))
        for option in rng.choices(options + ODDITIES, k=rng.randint(0, 4)):
            argv += [option, *rng.choices(VALUES, k=rng.choice([0, 1, 1, 2]))]
        if args := quick.parse(argv):
            assert vars(args) == by_argparse(twin, argv), argv
            read += 1
    assert 2_000 < read < 8_000


@pytest.mark.parametrize(
    "line", ["--json --csv", "--all --limit 1", "--deny a --deny b", "--mine a --mine b", "--all a"]
)
def test_a_line_that_is_not_simple_is_left_to_argparse(quick, line):
    assert quick.parse(line.split()) is None


@pytest.mark.parametrize("seed", range(30))
def test_fewer_tips_are_the_first_of_ten(seed):
    rng, solver = random.Random(seed), Solver(engine="plain")
    pool = rng.sample(brute.random_bag(rng, brute.STANDARD), rng.choice([5, 7, 15, 40]))
    table = {"theirs": rng.choice(["", "dot po[nd]"]), "blanks": rng.choice([0, 0, 2])}
    ten = solver.advise(pool, **table)
    for limit in range(10):
        assert solver.advise(pool, **table, limit=limit) == ten._replace(tips=ten.tips[:limit])


def test_a_hint_imports_only_what_it_needs(jabuka):
    argv = ["--beans", "s t a r e _", "--theirs", "cat"]
    jabuka("solve", *argv)
    program = (
        "import sys; before = set(sys.modules); from jabuka_solver.cli import solve;"
        f"status = solve({argv}); print(status, *set(sys.modules) - before, file=sys.stderr)"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    status, *imported = ran.stderr.split()
    assert status == "0" and "jabuka_solver.advice.advisor" in imported
    needless = {"argparse", "dataclasses", "hashlib", "json", "tomllib", "jabuka_solver.hints.risk"}
    assert needless.isdisjoint(imported)


def test_each_public_name_is_there_when_it_is_asked_for():
    for name in jabuka_solver.__all__:
        assert getattr(jabuka_solver, name).__name__ == name
    assert set(jabuka_solver.__all__) <= set(dir(jabuka_solver))
    assert not hasattr(jabuka_solver, "Solvers")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_leaves_out_the_hidden_options(jabuka, command):
    status, out, _ = jabuka(command, "--help")
    assert status == 0 and "--help" in out
    assert "SUPPRESS" not in out and "--no-offensive" not in out
