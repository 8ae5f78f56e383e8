"""The worst legal input: each is answered or refused, within 1 GB and a time-out.

    python -m benchmarks.stress [--quick] [--only runaways growth server]

It needs Linux. It fails on a wrong exit status, never on a time below the time-out.
"""

import argparse
import http.client
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain, islice, pairwise, product
from pathlib import Path
from statistics import median
from string import ascii_lowercase
from typing import NamedTuple
from urllib.parse import urlencode

from jabuka_solver import Solver
from jabuka_solver.solver import engine_of

from .tables import head, row

MEMORY = 2**30  # of address space, as `ulimit -v` counts it
TIME_OUT = 240  # seconds
ANSWERED, REFUSED = 0, 2
CSV_ROW = '{},"a meaning, as in #2"'
JABUKA = ("-m", "jabuka_solver")
LIBRARY_GRAPH = """
import sys
from jabuka_solver import JabukaError, Solver
try:
    Solver().graph("cat", depth=int(sys.argv[1]), add=int(sys.argv[2]))
except JabukaError:
    sys.exit(2)
"""
# A child's peak memory begins at its parent's, so a small process stands between.
MEASURE = """
import resource, subprocess as s, sys
with s.Popen([sys.executable, *sys.argv[1:]], stdout=s.PIPE, stderr=s.DEVNULL) as child:
    lines = sum(piece.count(10) for piece in iter(child.stdout.read1, b""))
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print([child.returncode, used.ru_utime + used.ru_stime, used.ru_maxrss // 1024, lines])
"""


class Ran(NamedTuple):
    status: int
    seconds: float  # of CPU
    megabytes: int
    lines: int


class Case(NamedTuple):
    title: str
    argv: Sequence[object]
    status: int = ANSWERED
    quick: bool = False
    first_run: bool = False  # with an empty cache


def start(*argv: object, cache: str | None = None) -> subprocess.Popen[bytes]:
    limited = f'ulimit -v {MEMORY // 1024} && exec timeout -k 5 {TIME_OUT} "$@"'
    # NumPy reserves address space for each core, and malloc for each thread. Neither is memory.
    env = os.environ | {
        "OPENBLAS_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "2",
        "PYTHONUNBUFFERED": "",
    }
    if cache:
        env["JABUKA_CACHE_DIR"] = cache
    argv = ("sh", "-c", limited, "sh", *argv)
    return subprocess.Popen(list(map(str, argv)), stdout=subprocess.PIPE, env=env)


def run(*argv: object, cache: str | None = None) -> Ran:
    with start(sys.executable, "-c", MEASURE, *argv, cache=cache) as process:
        report = process.stdout.read()
    return Ran(*json.loads(report)) if report else Ran(process.returncode, TIME_OUT, 0, 0)


class Inputs:
    """Seeded, and from the bundled list."""

    def __init__(self, folder: Path) -> None:
        engine, rng = engine_of(Solver(engine="plain")), random.Random(1)
        self._folder, self._common = folder, engine.vocabulary("common").words()
        bag = [kind.faces[0] for kind in engine.bean_set.kinds for _ in range(kind.in_bag)]
        self.thousand, self.fifty = " ".join(bag * 10), " ".join(rng.sample(bag, 50))
        self.ordinary = rng.sample([word for word in self._common if len(word) <= 6], 200)
        shortest = rng.sample([word for word in self._common if len(word) == 3], 200)
        self.of_blanks = ["".join(f"({letter})" for letter in word) for word in shortest]

    def bean_set(self, doubles: int, commonest: bool) -> Path:
        pairs = [a + b for a in ascii_lowercase for b in ascii_lowercase]
        random.Random(1).shuffle(pairs)
        if commonest:
            counts = Counter(a + b for word in self._common for a, b in pairwise(word))
            pairs.sort(key=counts.__getitem__, reverse=True)
        kinds = [f'{{faces = ["{f}"], count = 1}}' for f in (*ascii_lowercase, *pairs[:doubles])]
        path = self._folder / f"{doubles}-{commonest}.toml"
        path.write_text(f"kinds = [{', '.join(kinds)}]")
        return path

    def word_list(self, rows: int, row: str = "{}") -> Path:
        path = self._folder / f"{rows}-{len(row)}.txt"
        words = map("".join, islice(product("aefiklstvxzq", repeat=7), rows))
        with path.open("w") as file:
            file.writelines(f"{row.format(word)}\n" for word in words)
        return path

    def hunspell(self, condition: str) -> Path:
        """A thousand stems, each with a million pairs of suffixes to try."""
        ends = ["".join(end) for end in islice(product("bcdfghjklm", repeat=3), 1000)]
        rules = ["SFX A Y 1000", *(f"SFX A 0 {end}a/B ." for end in ends), "SFX B Y 1000"]
        rules += [f"SFX B 0 {end} {condition}" for end in ends]
        path = self._folder / f"{len(condition)}.dic"
        path.with_suffix(".aff").write_text("\n".join(rules))
        path.write_text("\n".join(["1000", *(f"{end}/A" for end in ends)]))
        return path


def cases(inputs: Inputs) -> Iterator[Case]:
    def typed(line: str, status: int = ANSWERED, quick: bool = False) -> Case:
        return Case(f"`{line}`", (*JABUKA, *line.split()), status, quick)

    yield typed("graph cat --depth 2 --add 64 --format csv --limit 5", quick=True)
    yield typed("graph cat --depth 2 --add 64 --format csv", REFUSED, quick=True)
    yield typed("graph cat --depth 4 --add 2 --format json")
    yield typed("graph cat --depth 9 --add 4 --format graphml", REFUSED)
    yield typed("graph ten --depth 30 --add 3 --format dot --limit 1000")
    yield typed("graph ten --depth 3 --add 64 --format svg")
    yield typed("graph ten --depth 3 --add 8 --all", REFUSED)
    yield typed("graph counterrevolutionaries --reverse --depth 9 --add 64 --json --limit 5")
    yield typed("path ten counterrevolutionaries --add 6", quick=True)
    yield Case('`Solver().graph("cat", depth=4, add=2)`', ("-c", LIBRARY_GRAPH, 4, 2))
    yield Case('`Solver().graph("cat", depth=2, add=64)`', ("-c", LIBRARY_GRAPH, 2, 64), REFUSED)

    def worst(whose: str, options: str, status: int = ANSWERED, quick: bool = False) -> Case:
        position = ("--beans", inputs.thousand, "--blanks", 8, whose, *inputs.of_blanks)
        argv = (*JABUKA, "solve", *position, *options.split())
        return Case(f"The worst position, `{f'{whose} … {options}'.strip()}`", argv, status, quick)

    yield worst("--theirs", "--limit 3", quick=True)
    yield worst("--mine", "--limit 3", quick=True)
    yield worst("--theirs", "", quick=True)
    yield worst("--theirs", "--limit 3 --max-length 8")
    yield worst("--theirs", "--json --limit 100 --risk --their-blanks 8 --face-down 20")
    yield worst("--theirs", "--json --limit 3 --sort safe --face-down 20")
    yield worst("--theirs", "--json --limit 3 --sort safe --max-length 5 --face-down 20", REFUSED)
    for whose in ("--theirs", "--mine"):
        yield worst(whose, "--face-down 20 --their-blanks 8 --reach perfect")

    near = (*JABUKA, "solve", "--beans", inputs.fifty, "--face-down", 20, "--near", "--theirs")
    yield Case("`--near`, 50 beans and 200 ordinary words", (*near, *inputs.ordinary), quick=True)
    yield Case("The same, with words of blanks", (*near, *inputs.of_blanks))
    yield Case("And with `--reach perfect`", (*near, *inputs.of_blanks, "--reach", "perfect"))

    for doubles, commonest in ((100, False), (300, False), (300, True), (676, True)):
        title = f"A first `solve`, with {doubles} {'common' if commonest else 'random'} doubles"
        argv = (*JABUKA, "solve", "stare", "--set", inputs.bean_set(doubles, commonest))
        yield Case(title, argv, REFUSED if commonest else ANSWERED, doubles == 676, first_run=True)


def list_cases(inputs: Inputs) -> Iterator[Case]:
    for title, path in (
        ("A list of 5.1 million words", inputs.word_list(5_100_000)),
        ("A CSV of 5.1 million rows", inputs.word_list(5_100_000, CSV_ROW)),
        ("Hunspell rules that make a billion words", inputs.hunspell(".")),
        ("Hunspell rules that fail a billion times", inputs.hunspell("za")),
    ):
        yield Case(title, (*JABUKA, "words", "--words", path), REFUSED)


def runaways(inputs: Inputs, quick: bool) -> bool:
    head("Input", "Outcome", "CPU", "Memory")
    sound = True
    for case in chain(cases(inputs), () if quick else list_cases(inputs)):
        if case.quick or not quick:
            with tempfile.TemporaryDirectory() as empty:
                ran = run(*case.argv, cache=empty if case.first_run else None)
            outcome = "answered" if ran.status == ANSWERED else "refused"
            if ran.status != case.status:
                outcome, sound = f"**exit status {ran.status}**", False
            row(case.title, outcome, f"{ran.seconds:.1f} s", f"{ran.megabytes} MB")
    return sound


def growth(inputs: Inputs, quick: bool) -> bool:
    head("What grows", "From", "To", "Times the input", "Times the CPU")
    solve, beans = (*JABUKA, "solve", "--face-down", 20), inputs.thousand.split()
    worst, near = (*solve, "--beans", inputs.thousand), (*solve, "--beans", inputs.fifty, "--near")
    series: dict[str, tuple[int, Callable[[int], Sequence[object]]]] = {
        "Words, for `--near`": (20, lambda n: (*near, "--theirs", *inputs.ordinary[:n])),
        "Own words of blanks": (20, lambda n: (*worst, "--mine", *inputs.of_blanks[:n])),
        "Beans": (100, lambda n: (*solve, *beans[:n], "--theirs", *inputs.of_blanks)),
        "Plays listed": (10_000, lambda n: (*worst, "--csv", "--limit", n, "--vocab", "full")),
    }
    sound = True

    def compare(title: str, sizes: Sequence[int], small: Ran, large: Ran) -> bool:
        ends = [f"{n:,}: {ran.seconds:.2f} s" for n, ran in zip(sizes, (small, large), strict=True)]
        row(title, *ends, f"{sizes[1] / sizes[0]:.1f}", f"{large.seconds / small.seconds:.1f}")
        return small.status == large.status == ANSWERED

    for title, (size, argv) in list(series.items())[: 1 if quick else None]:
        sound &= compare(title, (size, 10 * size), run(*argv(size)), run(*argv(10 * size)))
    if not quick:
        graph = (*JABUKA, "graph", "cat", "--depth", 2, "--csv", "--add")
        small, large = run(*graph, 2), run(*graph, 3)
        sound &= compare("Edges of a graph", (small.lines - 1, large.lines - 1), small, large)
        for title, line in (("Lines of a word list", "{}"), ("Rows of a CSV list", CSV_ROW)):
            sizes = 100_000, 1_000_000
            with tempfile.TemporaryDirectory() as empty:
                paths = [inputs.word_list(size, line) for size in sizes]
                runs = [run(*JABUKA, "words", "--words", path, cache=empty) for path in paths]
            sound &= compare(title, sizes, *runs)
    return sound


def server(inputs: Inputs, quick: bool) -> bool:
    def query(route: str, **values: object) -> str:
        return f"/api/{route}?{urlencode(values)}"

    words, beans = " ".join(inputs.of_blanks), f"{inputs.thousand}{' _' * 8}"
    table = {"beans": beans, "theirs": words, "their_blanks": 8}
    large = {
        "`/api/solve`, advice": query("solve", **table, advise=1),
        "`/api/solve`, own words, `perfect`": query(
            "solve", beans=beans, mine=words, reach="perfect"
        ),
        "`/api/solve`, 1,000 risks": query("solve", **table, limit=1000, risk=1, face_down=9),
        "`/api/stealable`, 5,120 ways": query("stealable", words=_of_256_ways(20), layouts=1),
        "`/api/graph`, 1,000 words": query("graph", word="ten", add=2, limit=1000),
    }
    small = query("solve", beans="a o nd r m s", theirs="cat", advise=1)

    def ask(address: str, path: str) -> float:
        with closing(http.client.HTTPConnection(address, timeout=TIME_OUT)) as connection:
            began = time.perf_counter()
            connection.request("GET", path)
            response = connection.getresponse()
            if response.read() and response.status != 200:
                sys.exit(f"{path[:40]} got the status {response.status}")
        return time.perf_counter() - began

    head("While these run", "Clients", "The last ends in", "A small hint, median", "Slowest")
    with start(sys.executable, *JABUKA, "serve", "--port", 0) as process:
        try:
            address = re.search(rb"http://([^/]+)", process.stdout.readline())[1].decode()
            ask(address, small)
            crowds = [("Nothing", [])] + [(title, [path]) for title, path in large.items()]
            crowds.append(("Each of those, twice", [*large.values()] * 2))
            for title, paths in crowds[: 2 if quick else None]:
                with ThreadPoolExecutor(len(paths) + 1) as clients:
                    running, waits = [clients.submit(ask, address, path) for path in paths], []
                    while len(waits) < (1 if paths else 20) or not all(r.done() for r in running):
                        time.sleep(0.02)
                        waits.append(1000 * ask(address, small))
                last = f"{max(r.result() for r in running):.1f} s" if paths else ""
                row(title, len(paths), last, f"{median(waits):.0f} ms", f"{max(waits):.0f} ms")
        finally:
            process.terminate()
    return True


def _of_256_ways(count: int) -> str:
    return " ".join("nda" * 8 + letter for letter in ascii_lowercase[:count])


def main() -> int:
    parts = {part.__name__: part for part in (runaways, growth, server)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="a few cases of each part")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    args = parser.parse_args()
    # Fill the cache first, so that no case pays for the bundled index or for compiling.
    solver = Solver()
    solver.solve("cat")
    solver.stealable("cat")
    for reach in ("family", "perfect"):
        solver.advise("cat", reach=reach)
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(Path(folder))
        sound = [parts[name](inputs, args.quick) for name in args.only]
    return 0 if all(sound) else 1


if __name__ == "__main__":
    sys.exit(main())
