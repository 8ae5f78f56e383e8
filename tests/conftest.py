import gc
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from jabuka_solver import Solver, cli

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=300
)
settings.load_profile("seeded")

# With thousands of tests and whole word lists in memory, each search for cycles is slow.
gc.set_threshold(100_000)

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"
TOY = (DATA / "toy.txt").read_text().split()


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory, pytestconfig):
    """Keep the tests away from the user's own files. All workers and runs share one cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JABUKA_CACHE_DIR", str(pytestconfig.cache.mkdir("jabuka")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.delenv("JABUKA_SETTINGS", raising=False)
        patch.chdir(tmp_path_factory.mktemp("work"))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(params=["plain", "numba"])
def engine(request):
    return request.param


@pytest.fixture
def toy(engine):
    return Solver(TOY, engine=engine)


@pytest.fixture(scope="session")
def enable():
    """ENABLE, the public-domain list that the known answers were worked out on."""
    if named := os.environ.get("JABUKA_ENABLE"):
        return ROOT / named
    if not (beside := ROOT.parent / "shared" / "data" / "enable1.txt.gz").exists():
        pytest.skip("JABUKA_ENABLE does not name a copy of the ENABLE list")
    return beside


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def jabuka(capsys):
    """Run the `jabuka` command in this process."""

    def run(*argv):
        try:
            status = cli.main([str(arg) for arg in argv])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run
