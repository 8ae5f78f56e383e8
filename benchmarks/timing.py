"""What every race needs: a clock, a check of the answers, and a result."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Result(NamedTuple):
    job: str
    case: str
    peer: str
    peer_seconds: float
    our_seconds: float
    target: float | None  # the least ratio that meets it
    remark: str = ""

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.our_seconds


def best_time(work: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def agree(ours: object, theirs: object, what: str) -> None:
    if ours != theirs:
        raise SystemExit(f"The answers differ in {what}, so no time would mean anything.")


def output(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


def peak_megabytes(command: Sequence[object]) -> float:
    """Measured from a small process, since a child begins with its parent's peak."""
    program = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(output(sys.executable, "-c", program, *command))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
