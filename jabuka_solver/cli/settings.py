"""The settings that a command follows."""

import argparse
from typing import Any

from ..errors import OptionError, printable
from ..support.folders import counted_bag, found_settings
from .text.terminal import note

_REACHES = ("reach", "their_reach")


def settings_for(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords of `Solver` that the settings file gives, if there is one.

    The reaches are left out. They are a person's, and must not pass to a robot or the server.
    """
    return {key: value for key, value in _read(args).items() if key not in _REACHES}


def usual_reaches(args: argparse.Namespace) -> tuple[str | None, str | None]:
    own, theirs = map(_read(args).get, _REACHES)
    return own, theirs


def usual_for(args: argparse.Namespace) -> dict[str, Any]:
    """The settings, with the owner's counted bag unless they name a set.

    The bag is not among `settings_for`, since with --settings those overrule a stored game's own.
    """
    bag = None if args.no_settings else counted_bag()
    return ({"bean_set": bag} if bag else {}) | settings_for(args)


def settings_path(args: argparse.Namespace) -> str | None:
    if args.settings is not None and (args.no_settings or not args.settings):
        raise OptionError("give --settings a file's name, or use --no-settings, but not both.")
    return None if args.no_settings else args.settings or found_settings()


def _read(args: argparse.Namespace) -> dict[str, Any]:
    if "usual" not in vars(args):  # A pipe can be read only once.
        args.usual = {}
        if path := settings_path(args):
            from ..settings import read_settings  # Without a file, a hint need not wait for it.

            args.usual = read_settings(path)
            if not args.settings:  # The answers change, so nobody may be left to wonder why.
                note(f"using the settings in {printable(path)}. --no-settings ignores them.")
    return dict(args.usual)
