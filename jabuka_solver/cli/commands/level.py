"""Show your level, and the robot and the puzzles that suit it.

  jabuka level
  jabuka level --progress ann.json

It follows your finished games, once they are reviewed, and your first go at each new puzzle."""

import argparse
import os

from ...answers.level import level_answer
from ...errors import OptionError, quoted
from ...puzzles import progress_file
from ...puzzles.clock import local_clock
from ..data_output import write_json
from ..text.level import level_lines
from ..text.terminal import show


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--progress", metavar="FILE", help="read it, and not your usual file")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    if args.progress and not os.path.exists(os.path.expanduser(args.progress)):
        raise OptionError(f"there is no progress file {quoted(args.progress)}. Check its name.")
    answer = level_answer(progress_file.load(args.progress), local_clock())
    if args.json:
        write_json({"format": 1} | answer)
    else:
        show(level_lines(answer))
    return 0
