"""`solve --batch`: a pool on each line in, JSON Lines out."""

import argparse
import contextlib
import os
import select
import stat
import sys
from collections.abc import Iterator
from typing import Any

from ... import limits
from ...errors import OptionError
from ...hints.batch import SOLVE_KEYS, Batch, Line, pool_on
from ...solver import engine_of
from ...support.encodings import guess_encoding, stream_decoder
from ...support.files import opened
from ...support.parallel import map_chunks_in_processes
from .. import options
from ..text.terminal import complain

_READ = 2**16
_LONGEST_LINE = 64 * limits.POOL_BEANS
_FOR_ONE_POOL = (
    *("beans", "csv", "risk", "near", "sort"),
    *("their_blanks", "thief_vocab", "position", "side", "face_down"),
    *("advise", "reach", "their_reach", "think", "seed"),
)


def run_batch(args: argparse.Namespace) -> int:
    if args.pool:
        raise OptionError("beans cannot be used with --batch, which reads its own. Drop them.")
    options.refuse(args, _FOR_ONE_POOL, "cannot be used with --batch. Drop one of them.")
    if args.count:
        options.refuse(args, ["limit", "all"], "has no effect with --count. Drop one of them.")
    if args.batch == "-" and "-" in (args.words, args.allow, args.deny):
        raise OptionError("the pools and a list cannot both come from standard input. Name a file.")
    with contextlib.ExitStack() as stack:
        if args.batch == "-":
            if sys.stdin is None:
                raise OptionError("standard input is closed. Name a file of pools.")
            stream = sys.stdin.buffer
        else:
            stream = stack.enter_context(opened(args.batch, "the batch", OptionError))
        engine = engine_of(options.make_solver(args))
        keywords = {key: getattr(args, key) for key in SOLVE_KEYS}
        batch = Batch(engine, args.limit, args.count, keywords)
        status = 0
        for chunk in map_chunks_in_processes(batch.json_lines, _lines(stream), args.cores):
            sys.stdout.write("".join(line.text for line in chunk))
            sys.stdout.flush()
            for line in chunk:
                if line.error:
                    complain(f"solve: {line.error}")
                    status = 2
    return status


def _lines(stream: Any) -> Iterator[Line | None]:
    """Each pool with its line's number, and None whenever the stream may make us wait."""
    data = stream.read1(_READ)
    decoder = stream_decoder(guess_encoding(data))
    number, rest = 0, ""
    while True:
        text = rest + decoder.decode(data, final=not data)
        if not data:
            text += "\n"  # The last line may lack its own.
        *lines, rest = text.split("\n")
        if len(rest) > _LONGEST_LINE:
            pool, comment, _ = rest[:_LONGEST_LINE].partition("#")
            # Without a comment it is past the limit, and need not be kept to say so.
            rest = pool + comment if comment else "a" * _LONGEST_LINE
        for line in lines:
            number += 1
            if pool := pool_on(line):
                yield number, pool
        if not data:
            return
        if not _ready(stream):
            yield None
        data = stream.read1(_READ)


def _ready(stream: Any) -> bool:
    """Whether a read will return at once. `seekable` cannot tell: on Windows, pipes claim it."""
    try:
        on_disk = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
        return on_disk or bool(select.select([stream], [], [], 0)[0])
    except OSError:  # Windows cannot tell for a pipe.
        return False
