"""argparse, as the commands use it."""

import argparse
from typing import Any, NoReturn

from .. import __version__
from ..errors import printable, quoted
from .text.terminal import WIDTH


class Parser(argparse.ArgumentParser):
    def parse_intermixed_args(self, args: Any = None, namespace: Any = None) -> Any:
        self.given: set[str] = set()
        return super().parse_intermixed_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\nSee {quoted(self.prog + ' --help')}.\n")

    def add_version(self) -> None:
        self.add_argument("--version", action="version", version=f"jabuka {__version__}")


class _Once(argparse.Action):
    """Stores a value. argparse's own action would let a second use drop the first in silence."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option: Any = None) -> None:
        if option in parser.given and getattr(namespace, self.dest) != values:
            parser.error(f"{option} is given twice. Give it once")
        parser.given.update(self.option_strings)
        setattr(namespace, self.dest, values)


def command_parser(program: str, arguments: str, description: str | None) -> Parser:
    parser = Parser(
        program,
        usage=" ".join(filter(None, ["%(prog)s", arguments, "[options]"])),
        description=description,
        # Without a width, argparse would import shutil to ask for the terminal's.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=WIDTH),
        allow_abbrev=False,  # A new option would take away one that a script relies on.
    )
    parser.register("action", None, _Once)
    parser.add_version()
    return parser
