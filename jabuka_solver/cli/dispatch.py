"""Running a command: finding its module, and turning whatever stops it into an exit status."""

import atexit
import errno
import gc
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..errors import JabukaError, printable
from .parsers import Parser, command_parser
from .text.terminal import complain, drop_output, flush_or_drop, prepare_streams

OUR_FAULT = 70  # EX_SOFTWARE. Python's own status for a crash is 1, which means "illegal".


class Command(NamedTuple):
    arguments: str  # for the line of usage
    job: str


# Each has a module of its name in commands/, which is imported only when it is used.
COMMANDS = {
    "solve": Command("--beans POOL", "list every word that can be made, taken or extended"),
    "check": Command("WORD", "settle a dispute: legal and how, or illegal and why"),
    "stealable": Command("[WORD ...]", "tell which words can be taken, and into what"),
    "graph": Command("[WORD]", "show what a word can become, or study the whole word graph"),
    "path": Command("FROM TO", "find a shortest chain of takes from one word to another"),
    "play": Command("", "play a game against robots"),
    "review": Command("[GAME]", "grade a game's moves, step through it, and play on from any"),
    "puzzle": Command("", "solve puzzles, and your own misses when they are due"),
    "level": Command("", "show your level, and the robot and the puzzles that suit it"),
    "simulate": Command("", "play many games between robots"),
    "serve": Command("", "serve the page for the table, and its JSON API"),
    "site": Command("DIR", "write the page as static files, which need no server"),
    "words": Command("", "search a word list, or tell what it holds"),
    "beans": Command("", "show the twists, count your own bag, or compare two bags"),
}


def main(argv: Sequence[str] | None = None) -> int:
    """The `jabuka` command."""
    if argv is None:
        argv = sys.argv[1:]
        # As it ends, Python would search numba's objects for cycles, for a fifth of a second.
        atexit.register(gc.freeze)
    if argv and argv[0] in COMMANDS:
        name, *rest = argv
        return _guarded(f"jabuka {name}", lambda: _run(name, f"jabuka {name}", rest))
    return _guarded("jabuka", lambda: _list_commands(argv))


def _list_commands(argv: Sequence[str]) -> int:
    parser = Parser("jabuka", description="Hints, analysis and play for the word game Jabuka.")
    parser.add_version()
    commands = parser.add_subparsers(metavar="COMMAND", title="commands")
    for name, command in COMMANDS.items():
        commands.add_parser(name, help=command.job)
    parser.parse_args(argv)
    parser.print_help()
    return 0


def solve(argv: Sequence[str] | None = None) -> int:
    """The `solve` command."""
    return _guarded("solve", lambda: _run("solve", "solve", sys.argv[1:] if argv is None else argv))


def solve_as_process() -> int:
    """The installed `solve`, whose process ends with it. Tidying up would only delay that."""
    gc.set_threshold(50_000)  # A hint makes fewer objects than this, so it never collects.
    status = solve()
    # Worker processes and the compiler do leave things to clear up.
    if "multiprocessing" in sys.modules or "numba" in sys.modules:
        return status
    os._exit(status)


def _guarded(program: str, run: Callable[[], int]) -> int:
    """Run a command, and turn whatever stops it into a message and an exit status."""
    prepare_streams()
    # NumPy would reserve a thread and much memory on each core, for algebra that we never do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        try:
            status = run()
        except SystemExit as stop:  # --help, or a bad option
            status = 2 if stop.code else 0
        sys.stdout.flush()
    except JabukaError as error:
        return _fail(program, str(error))
    except KeyboardInterrupt:
        drop_output(sys.stdout)  # A full pipe would hold up the last flush.
        return 130
    except MemoryError:
        return _fail(program, "out of memory. Use a smaller list, or ask for less.")
    except OSError as error:
        if _is_closed_pipe(error):
            return 0  # The reader has all that it wanted.
        reason = printable(error.strerror or str(error))
        return _fail(program, f"reading or writing failed: {reason}.")
    except Exception as error:
        if _began_with_ctrl_c(error):
            return 130
        sys.excepthook(type(error), error, error.__traceback__)
        return _fail(program, "it stopped on the unexpected error above.", OUR_FAULT)
    finally:
        flush_or_drop(sys.stdout)
        flush_or_drop(sys.stderr)
    return status


def _fail(program: str, message: str, status: int = 2) -> int:
    flush_or_drop(sys.stdout)  # The answers so far come before the message.
    complain(f"{program}: {message}")
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument. So it does a bad file name, by name."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _began_with_ctrl_c(error: BaseException | None) -> bool:
    """An import that is interrupted may raise another error in its place."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def _run(name: str, program: str, argv: Sequence[str]) -> int:
    command = importlib.import_module(f"{__package__}.commands.{name}")
    parser = command_parser(program, COMMANDS[name].arguments, command.__doc__)
    command.configure(parser)
    status: int = command.run(parser.parse_intermixed_args(argv))
    return status
