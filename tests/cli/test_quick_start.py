"""What makes a hint start quickly: only the tips that it shows, and imports left for later."""

import random
import subprocess
import sys

import brute
import pytest

import jabuka_solver
from jabuka_solver import Solver
from jabuka_solver.cli.dispatch import COMMANDS


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


@pytest.mark.parametrize("seed", range(30))
def test_fewer_tips_are_the_first_of_ten(solver, seed):
    rng = random.Random(seed)
    pool = rng.sample(brute.random_bag(rng, brute.STANDARD), rng.choice([5, 7, 15, 40]))
    table = {"theirs": rng.choice(["", "dot po[nd]"]), "blanks": rng.choice([0, 0, 2])}
    ten = solver.advise(pool, **table)
    for limit in range(10):
        assert solver.advise(pool, **table, limit=limit) == ten._replace(tips=ten.tips[:limit])


@pytest.mark.process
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
    needless = {"shutil", "dataclasses", "hashlib", "json", "tomllib", "jabuka_solver.hints.risk"}
    assert needless.isdisjoint(imported)


def test_each_public_name_is_there_when_it_is_asked_for():
    for name in jabuka_solver.__all__:
        assert getattr(jabuka_solver, name).__name__ in (name, "Literal")
    assert set(jabuka_solver.__all__) <= set(dir(jabuka_solver))
    assert not hasattr(jabuka_solver, "Solvers")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_leaves_out_the_hidden_options(jabuka, command):
    status, out, _ = jabuka(command, "--help")
    assert status == 0 and "--help" in out
    assert "SUPPRESS" not in out and "--no-offensive" not in out
