"""Us beside each peer. Every race checks that both sides give the same answers."""

import itertools
import json
import random
import string
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from statistics import geometric_mean, mean, median
from typing import Any, NamedTuple

from jabuka_solver import Solver
from jabuka_solver.hints.counting import POOLS_AT_ONCE
from jabuka_solver.solver import engine_of
from jabuka_solver.support.parallel import count_cores

from . import peers
from .draws import SIZES, draw, enlarged, laid_words
from .loop import Loop
from .timing import Result, agree, best_time, output, peak_megabytes
from .whole_list import race_whole_list

SOLVE = str(Path(sys.executable).with_name("solve"))
LARGE = [(beans, blanks) for beans, blanks in SIZES if beans >= 15]


class Timed(NamedTuple):
    seconds: float
    answers: list[list[str]]


def case(beans: int, blanks: int) -> str:
    return f"{beans} beans, {blanks} blanks" if blanks else f"{beans} beans"


def _positions(words: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Ever new pools of 50 beans and 2 blanks, each with 20 laid words of its own."""
    rng, short = random.Random(0), [word for word in words if len(word) <= 6]
    for done in itertools.count(0, 100):
        for pool in draw(50, 2, done + 100)[done:]:
            yield pool, rng.sample(short, 20)


class Races:
    def __init__(self, words: Sequence[str], folder: Path, quick: bool) -> None:
        self.words, self.folder, self.quick = words, folder, quick
        self.pools, self.rounds = (2, 1) if quick else (20, 5)
        self.missing: list[str] = []
        self.list = folder / "words.txt"
        self.list.write_text("".join(f"{word}\n" for word in words))
        self.solver = Solver(self.list, engine="numba")
        self.plain = Solver(self.list, engine="plain")
        self._new_positions = _positions(words)

    def run(self, names: Sequence[str], runs: int = 1) -> Iterator[Result]:
        """Of each race's runs, the one with the median ratio."""
        for name in names:
            for results in zip(*[list(RACES[name](self)) for _ in range(runs)], strict=True):
                yield sorted(results, key=lambda result: result.ratio)[(runs - 1) // 2]

    def _have(self, program: str, name: str) -> str | None:
        path = peers.find_program(program)
        if path is None:
            self.missing.append(name)
        return path

    @cached_property
    def loop(self) -> Loop:
        return Loop(self.solver)

    def _beside_c(
        self, walk: peers.TrieWalk, size: tuple[int, int], ours: Callable[[str], tuple[int, float]]
    ) -> tuple[float, float]:
        """The sides take turns, so that a busy machine slows both. Each keeps its best times."""
        pools = draw(*size, self.pools)
        rounds = [(walk.run(pools), list(map(ours, pools))) for _ in range(self.rounds)]
        agree(*([count for count, _ in side] for side in rounds[0]), case(*size))
        theirs, mine = (
            median(min(turn[side][i][1] for turn in rounds) for i in range(len(pools)))
            for side in (0, 1)
        )
        return theirs, mine

    def beside_c(self) -> Iterator[Result]:
        if not self._have("cc", "the C trie walk (no C compiler)"):
            return
        walk, solver, peer = peers.TrieWalk(self.list, self.folder), self.solver, "C trie walk"
        for size in SIZES:
            target = 20 if size in LARGE else {(7, 0): 2, (7, 2): 10}.get(size, 1)
            times = self._beside_c(walk, size, self.loop.run)
            yield Result("search to word ids", case(*size), peer, *times, target)

        def count(pool: str) -> tuple[int, float]:
            return len(solver.makeable(pool)), best_time(lambda: len(solver.makeable(pool)))

        theirs, ours = zip(*(self._beside_c(walk, size, count) for size in LARGE), strict=True)
        yield Result("len(makeable)", case(*LARGE[0]), peer, theirs[0], ours[0], 18)
        means = geometric_mean(theirs), geometric_mean(ours)
        yield Result("len(makeable)", "15 to 50 beans, mean", peer, *means, 100)
        yield self._many_counts(walk)
        yield self._best_plays(walk)

    def _best_plays(self, walk: peers.TrieWalk) -> Result:
        """From typed text to laid plays. We meet each position once, so no cache can help us."""

        def best_20(solver: Solver, pool: str, laid: list[str]) -> object:
            plays = solver.solve(pool, theirs=laid[:10], mine=laid[10:])
            return [play.to_dict() for play in plays[:20]]

        for position in itertools.islice(self._new_positions, 2):
            agree(best_20(self.solver, *position), best_20(self.plain, *position), "the best plays")
        theirs, ours = [], []
        for _ in range(self.rounds):
            new = list(itertools.islice(self._new_positions, self.pools))
            walked = walk.run([pool for pool, _ in new])
            ours += [best_time(partial(best_20, self.solver, *each), 1) for each in new]
            theirs += [seconds for _, seconds in walked]
            made = [len(self.solver.solve(pool)) for pool, _ in new]
            agree(made, [count for count, _ in walked], "the makes of a position")
        times = median(theirs), median(ours)
        return Result("best 20 plays, 20 words", case(50, 2), "C, makes alone", *times, 4)

    def _many_counts(self, walk: peers.TrieWalk) -> Result:
        """The mean for a pool. So few pools stay in one thread, and we meet each once a call."""
        pools = draw(7, 0, 50 if self.quick else POOLS_AT_ONCE // 2)
        work = partial(self.solver.count_makeable, pools)
        rounds = [(walk.run(pools), best_time(work)) for _ in range(self.rounds)]
        agree(work().tolist(), [count for count, _ in rounds[0][0]], "count_makeable")
        theirs = mean(min(walked[i][1] for walked, _ in rounds) for i in range(len(pools)))
        ours = min(seconds for _, seconds in rounds) / len(pools)
        return Result("count_makeable, a pool", case(7, 0), "C trie walk", theirs, ours, 4)

    def beside_python(self) -> Iterator[Result]:
        trie, scan, solver = peers.DictTrie(self.words), peers.CounterScan(self.words), self.solver

        def makes(pool: str, kept: bool = False) -> list[str]:
            # A solver keeps its strings once it has made as many as its list has words.
            engine_of(solver).searches.fast_index.spelled = len(self.words) if kept else 0
            return list(solver.makeable(pool))

        def takes(pool: str, old: str) -> list[str]:
            return [play.word for play in solver.solve(pool, theirs=old, action="take")]

        def timed(side: Callable[..., Any], questions: Sequence[tuple[str, ...]]) -> Timed:
            answers = [sorted(side(*question)) for question in questions]
            runs = min(3, self.rounds)
            times = [best_time(partial(side, *question), runs) for question in questions]
            return Timed(median(times), answers)

        for beans, blanks in LARGE[:2] if self.quick else [(7, 0), *LARGE]:
            pools = draw(beans, blanks, min(5, self.pools))
            target = 30 if (beans, blanks) in LARGE else None
            alone = [(pool,) for pool in pools]
            taking = list(zip(pools, laid_words(self.words, 5), strict=False))
            made, walked = timed(makes, alone), timed(trie.makeable, alone)
            kept = timed(partial(makes, kept=True), alone)
            walked_takes, our_takes = timed(trie.makeable, taking), timed(takes, taking)
            races = [
                ("list(makeable), strings made", "dict trie", walked, made, target),
                ("list(makeable), strings kept", "dict trie", walked, kept, None),
                ("takes of one word", "dict trie", walked_takes, our_takes, target),
            ]
            if not blanks:  # The scan is slow, and blanks tell nothing new of it.
                scanned = timed(scan.makeable, alone)
                races.append(("list(makeable), strings made", "Counter scan", scanned, made, None))
            for job, peer, theirs, ours, goal in races:
                agree(ours.answers, theirs.answers, job)
                yield Result(job, case(beans, blanks), peer, theirs.seconds, ours.seconds, goal)

    def whole_processes(self) -> Iterator[Result]:
        plain = self.folder / "plain.toml"
        kinds = (f'{{ faces = ["{letter}"], count = 1 }}' for letter in string.ascii_lowercase)
        plain.write_text(f"kinds = [{', '.join(kinds)}]")
        wordplay, an = self._have("wordplay", "wordplay"), self._have("an", "an")
        for beans, blanks in [(7, 0), (15, 0), (50, 2)]:
            [pool] = draw(beans, blanks, 1, doubles=False)
            rack = pool.replace(" ", "").replace("?", "")
            ours = [SOLVE, "--words", self.list, "--set", plain, "--beans", pool]
            rivals = {"import numpy": [sys.executable, "-c", "import numpy"]}
            if not blanks:  # The peers know no blanks.
                anagrams = {
                    "wordplay": [wordplay, rack, "-slxvin3", "-f", self.list],
                    "an": [an, "-w", "-m", "3", "-d", self.list, rack],
                }
                found = {play["word"] for play in json.loads(output(*ours, "--json"))["plays"]}
                for name, command in anagrams.items():
                    if command[0]:
                        agree(found, set(output(*command).lower().split()), name)
                        rivals[name] = command
            sides = {"ours": ours, **rivals}
            turns = [
                {name: best_time(partial(output, *command), 1) for name, command in sides.items()}
                for _ in range(1 if self.quick else 30)
            ]
            best = {name: min(turn[name] for turn in turns) for name in sides}
            memory = f"{peak_megabytes(ours):.0f} MB"
            size = case(beans, blanks)
            for name in rivals:
                # We should take nine tenths of a solver's time at most.
                target = None if blanks else 1 if name == "import numpy" else 10 / 9
                yield Result("whole process", size, name, best[name], best["ours"], target, memory)

    def whole_list(self) -> Iterator[Result]:
        if not self.quick:
            return race_whole_list(self.list, self.rounds)
        few = self.folder / "few.txt"
        few.write_text("\n".join(self.words[: len(self.words) // 20]))
        return race_whole_list(few, rounds=1, bundled=False)

    def batch(self) -> Iterator[Result]:
        if count_cores() < 2:
            self.missing.append("a second core")
            return
        for option, lines in (("--count", 600_000), ("--limit=5", 80_000)):
            path, lines = self.folder / "batch.txt", lines // 200 if self.quick else lines
            pools = draw(25, 0, lines)
            path.write_text("\n".join(pools))
            times, answers = [], []
            for cores in (1, 2):
                command = [SOLVE, "--words", self.list, "--batch", path, option, "--cores", cores]
                command += ["--engine", "numba"]
                start = time.perf_counter()
                answers.append(output(*command))
                times.append(time.perf_counter() - start)
            agree(*answers, "the batch")
            sample = [json.loads(line)["total"] for line in answers[0].splitlines()[::500]]
            agree(sample, [len(self.plain.makeable(pool)) for pool in pools[::500]], "the batch")
            yield Result("batch on two cores", f"{lines:,}, {option}", "one core", *times, 1.7)

    def ten_times_the_list(self) -> Iterator[Result]:
        words = self.words[:: 20 if self.quick else 1]
        small = Solver(words, engine="numba", quiet=True)
        large = Solver(enlarged(words, 10), engine="numba", quiet=True)

        def count(solver: Solver, pool: str) -> int:
            return len(solver.makeable(pool))

        for size in [(7, 0), (15, 0), (15, 2), (50, 0), (50, 2)]:
            pools = draw(*size, self.pools)
            agree(set(small.makeable(pools[0])), set(large.makeable(pools[0])) & set(words), "size")
            one, ten = (
                median(best_time(partial(count, solver, pool), 15) for pool in pools)
                for solver in (small, large)
            )
            yield Result("ten times the list", case(*size), "10 × the list's", 10 * one, ten, 1)

    def extremes(self) -> Iterator[Result]:
        """A first run on ten times the list, and the whole bag with every blank."""
        base, costs = self.words[:: 20 if self.quick else 1], []
        for words in (base, enlarged(base, 10)):
            # A new name for each run, so that no earlier one has cached its index.
            path = self.folder / f"{time.time_ns()}.txt"
            path.write_text("\n".join(words))
            start = time.perf_counter()
            memory = peak_megabytes([SOLVE, "--words", path, "--beans", *draw(15, 0, 1)])
            costs.append((time.perf_counter() - start, memory))
        (one, small), (ten, large) = costs
        remark = f"{large:.0f} MB against {small:.0f}"
        yield Result(
            "ten times the list", "a first run", "10 × the list's", 10 * one, ten, 1, remark
        )

        pools = [draw(*size, 1)[0] for size in ((50, 2), (100, 8))]
        for job, work in (
            ("whole process", lambda pool: output(SOLVE, "--words", self.list, "--beans", pool)),
            ("best 20 plays", lambda pool: [p.to_dict() for p in self.solver.solve(pool)[:20]]),
        ):
            turns = [[best_time(partial(work, p), 2) for p in pools] for _ in range(self.rounds)]
            usual, most = map(min, zip(*turns, strict=True))
            yield Result(job, case(100, 8), f"2 × {case(50, 2)}", 2 * usual, most, 1)


RACES = {
    "c": Races.beside_c,
    "python": Races.beside_python,
    "process": Races.whole_processes,
    "analysis": Races.whole_list,
    "batch": Races.batch,
    "scale": Races.ten_times_the_list,
    "extremes": Races.extremes,
}
