"""Commands that cover a whole list, as whole processes, beside the mere import of numba."""

import csv
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from jabuka_solver import LaidWord, Solver

from .timing import Result, agree, best_time, peak_megabytes

JABUKA = str(Path(sys.executable).with_name("jabuka"))


class Job(NamedTuple):
    command: str
    words: Path | None  # None is the bundled list.
    most_imports: int  # the target
    check: Callable[[Solver, IO[str]], None]


def race_whole_list(words: Path, rounds: int, bundled: bool = True) -> Iterator[Result]:
    jobs = [Job("stealable --csv", words, 4, _check_rows)]
    for each in (words, None) if bundled else (words,):
        jobs.append(Job("graph --stats --json", each, 12, _check_chain))
        jobs.append(Job("graph --edges -", each, 10, _check_edges))
    common = None if bundled else words
    jobs.append(Job("stealable --odds --vocab common --csv", common, 25, _check_rows))
    for job in jobs:
        yield _race(job, rounds)


def _race(job: Job, rounds: int) -> Result:
    ours = [JABUKA, *job.command.split(), *(["--words", str(job.words)] if job.words else [])]
    ours += ["--engine", "numba"]
    with TemporaryFile("w+") as written:  # This run fills the cache too.
        subprocess.run(ours, check=True, stdout=written, stderr=subprocess.DEVNULL)
        written.seek(0)
        job.check(Solver(job.words, engine="plain", quiet=True), written)

    peer = [sys.executable, "-c", "import numba"]
    turns = [(_seconds(peer), _seconds(ours)) for _ in range(rounds)]
    imported, best = map(min, zip(*turns, strict=True))
    return Result(
        job=job.command.removesuffix(" --json").removesuffix(" -"),
        case="the list" if job.words else "the bundled list",
        peer=f"{job.most_imports} × import numba",
        peer_seconds=job.most_imports * imported,
        our_seconds=best,
        target=1,
        remark=f"{best / imported:.1f} imports, {peak_megabytes(ours):.0f} MB",
    )


def _seconds(command: list[str]) -> float:
    unread = subprocess.DEVNULL
    return best_time(partial(subprocess.run, command, check=True, stdout=unread, stderr=unread), 1)


def _sample(written: IO[str], count: int) -> list[dict[str, str]]:
    step = sum(1 for _ in written) // count + 1
    written.seek(0)
    rows = [row for place, row in enumerate(csv.DictReader(written)) if place % step == 0]
    agree(bool(rows), True, "whether there are any rows")
    return rows


def _check_rows(plain: Solver, written: IO[str]) -> None:
    rows = _sample(written, 20)
    twins = plain.stealable([row["laid"] for row in rows], odds="take_chance" in rows[0])
    for row, twin in zip(rows, twins, strict=True):
        for column in row.keys() - {"word", "laid", "vocab", "in_bag", "example"}:
            number = float(row[column]) if row[column] else None
            agree(number, twin[column], f"{column} of {row['laid']}")


def _is_play(plain: Solver, old: str, new: str, action: str) -> bool:
    return plain.check(new, LaidWord.parse(new).faces, **{action: old}).legal  # type: ignore[arg-type]


def _check_chain(plain: Solver, written: IO[str]) -> None:
    steps = pairwise(json.load(written)["longest_chain"])
    agree({_is_play(plain, old, new, "take") for old, new in steps}, {True}, "the longest chain")


def _check_edges(plain: Solver, written: IO[str]) -> None:
    for row in _sample(written, 200):
        for action in ("take", "extend"):
            if row[action] == "true":
                agree(_is_play(plain, row["from"], row["to"], action), True, f"the edge {row}")
