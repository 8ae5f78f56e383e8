"""`solve --batch`: a pool on each line in, JSON Lines out."""

import argparse
import codecs
import contextlib
import io
import select
import sys
from collections.abc import Iterator
from typing import Any

from ... import limits
from ...errors import OptionError
from ...hints.batch import POSITION_KEYS, Batch, Line, holds_a_pool
from ...support.files import opened
from ...support.parallel import map_in_processes
from .. import options

_READ = 2**16
_LONGEST_LINE = 64 * limits.POOL_BEANS


def run_batch(args: argparse.Namespace) -> int:
    for option in (
        "pool",
        "beans",
        "csv",
        "risk",
        "near",
        "sort",
        "their_blanks",
        "thief_vocab",
        "position",
    ):
        if getattr(args, option):
            name = "beans" if option == "pool" else f"--{option.replace('_', '-')}"
            raise OptionError(f"--batch cannot be used with {name}. Drop one of them.")
    if args.batch == "-" and "-" in (args.words, args.allow, args.deny):
        raise OptionError("the pools and a list cannot both come from standard input. Name a file.")
    with contextlib.ExitStack() as stack:
        if args.batch == "-":
            if sys.stdin is None:
                raise OptionError("standard input is closed. Name a file of pools.")
            stream = sys.stdin.buffer
        else:
            stream = stack.enter_context(opened(args.batch, "the batch", OptionError))
        position = {key: getattr(args, key) for key in POSITION_KEYS}
        batch = Batch(options.make_solver(args, "numba"), args.limit, args.count, position)
        status = 0
        for chunk in map_in_processes(batch.as_text, _lines(stream), args.cores):
            sys.stdout.write("".join(text for text, _ in chunk))
            sys.stdout.flush()
            for error in filter(None, (error for _, error in chunk)):
                print(f"solve: {error}", file=sys.stderr)
                status = 2
    return status


def _lines(stream: Any) -> Iterator[Line | None]:
    """Each pool with its line's number, and None whenever the stream may make us wait."""
    data = stream.read1(_READ)
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), True)
    number, rest = 0, ""
    while True:
        *lines, rest = (rest + decoder.decode(data, not data) + "\n" * (not data)).split("\n")
        if len(rest) > _LONGEST_LINE:
            rest = "a" * _LONGEST_LINE  # It is past the limit, and need not be kept to say so.
        for line in lines:
            number += 1
            if holds_a_pool(line):
                yield number, line
        if not data:
            return
        if not _ready(stream):
            yield None
        data = stream.read1(_READ)


def _ready(stream: Any) -> bool:
    try:
        return bool(stream.seekable() or select.select([stream], [], [], 0)[0])
    except OSError:  # Windows cannot tell for a pipe.
        return False
