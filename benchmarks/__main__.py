"""Run the side-by-side comparison, print its table and draw its plot."""

import argparse
import compileall
import platform
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import numba

import jabuka_solver
from jabuka_solver import JabukaError, Solver
from jabuka_solver.solver import engine_of
from jabuka_solver.support.parallel import count_cores

from .draws import draw
from .loop import vector_instructions
from .races import LARGE, RACES, Races, case
from .tables import head, row
from .timing import Result


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    return (
        f"{model[1] if model else platform.machine()}, {count_cores()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, numba {numba.__version__}"
    )


def duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{seconds * scale:.3g} {unit}"


def figure_of(ratio: float) -> str:
    return f"{ratio:.3g}" if ratio < 1000 else f"{round(ratio, -1):,.0f}"


def plot(results: Sequence[Result], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    shown = [result for result in results if result.target]
    if not shown:
        return
    figure = Figure(figsize=(9, 1.3 + 0.2 * len(shown)), layout="constrained")
    axes, places = figure.subplots(), range(len(shown))
    colours = ["#2b7bba" if r.ratio >= (r.target or 0) else "#c2410c" for r in shown]
    axes.barh(places, [r.ratio for r in shown], color=colours)
    axes.scatter([r.target for r in shown], places, marker="|", c="black", label="target", zorder=3)
    for place, r in zip(places, shown, strict=True):
        missed = " missed" if r.ratio < (r.target or 0) else ""
        axes.text(
            max(r.ratio, r.target or 0) * 1.08, place, f"{r.ratio:.3g}{missed}", va="center", size=8
        )
    axes.set_yticks(places, [f"{r.job}, {r.case}: {r.peer}" for r in shown], size=8)
    axes.set(xscale="log", xlabel="The peer's time over ours", ylim=(len(shown) - 0.4, -0.6))
    axes.set_xlim(0.5, 2 * max(r.ratio for r in shown))
    axes.legend(loc="lower right")
    figure.suptitle(title, size=9)
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--words", metavar="FILE", help="default: the bundled list")
    parser.add_argument("--plot", type=Path, default=Path("comparison.png"), metavar="FILE")
    parser.add_argument("--quick", action="store_true", help="for the answers, not the times")
    parser.add_argument("--only", nargs="+", choices=RACES, default=list(RACES), help="these races")
    parser.add_argument("--runs", type=int, default=1, metavar="N", help="the median of N runs")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be 1 or more")
    if not args.plot.parent.is_dir():
        parser.error(f"the folder {args.plot.parent} does not exist")
    try:
        vocabulary = engine_of(Solver(args.words)).vocabulary("full")
    except JabukaError as error:
        parser.error(str(error))
    # An installed package has its bytecode, and a checkout may not.
    compileall.compile_dir(Path(jabuka_solver.__file__).parent, quiet=1)
    words = vocabulary.identity()
    title = (
        f"{machine()}\n{words['name']}, {words['count']:,} words, SHA-256 {words['sha256'][:12]}"
    )
    print(f"{title}\nPools are drawn by the estimated bean counts.")

    with tempfile.TemporaryDirectory() as folder:
        races, results = Races(vocabulary.words(), Path(folder), args.quick), []
        head("Job", "Case", "Peer", "Peer's time", "Ours", "Ratio", "Target")
        for result in races.run(args.only, args.runs):
            results.append(result)
            met = "met" if result.ratio >= (result.target or 0) else "**missed**"
            ours = ", ".join(filter(None, [duration(result.our_seconds), result.remark]))
            target = f"{result.target:.3g}, {met}" if result.target else ""
            theirs, ratio = duration(result.peer_seconds), figure_of(result.ratio)
            row(result.job, result.case, result.peer, theirs, ours, ratio, target)

        head("Pool", "Planes read", "Only reading them", "Sifting them", "The whole search")
        for size in LARGE:
            pools = draw(*size, races.pools)
            turns = [
                [(*races.loop.against_reading(p), races.loop.run(p)[1]) for p in pools]
                for _ in range(races.rounds)
            ]
            best = [list(map(min, zip(*tries, strict=True))) for tries in zip(*turns, strict=True)]
            read_bytes, sifted, read, whole = map(median, zip(*best, strict=True))
            times = (f"{duration(time)} ({time / read:.1f}×)" for time in (sifted, whole))
            row(case(*size), f"{read_bytes / 1024:.0f} KB", duration(read), *times)
    print(f"\nVector instructions in the assembly of sift: {vector_instructions() or 'none found'}")
    print(f"Not installed: {', '.join(dict.fromkeys(races.missing)) or 'nothing'}")
    plot(results, title, args.plot)
    print(f"The plot is in {args.plot}")


if __name__ == "__main__":
    main()
