"""The user's usual choices, from a settings file."""

import argparse
import os
from typing import Any

from .. import limits
from ..errors import OptionError, one_of, printable, quoted, whole_number
from ..lexicon.lexicon import VOCABS
from ..lexicon.sources import ACCENTS, CAPITALS, COLUMN_KEYWORDS, HowToRead, read_column
from ..rules.bean_files import BUILT_IN
from ..rules.house import SWITCHES
from ..support.encodings import decode
from ..support.files import named, parse_toml, read_file
from ..support.folders import counted_bag_path, settings_folder
from .text.terminal import note

FORMAT = 1
_FILES = ("words", "allow", "deny", "set")
_SWITCHES = ("offensive", *SWITCHES)
_KEYS = ("format", *_FILES, *HowToRead._fields, "vocab", "min_length", *_SWITCHES)


def settings_for(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords of `Solver` that the settings file gives, if there is one."""
    if "usual" not in vars(args):  # A pipe can be read only once.
        path = settings_path(args)
        args.usual = read_settings(path) if path else {}
        if path and not args.settings:  # The answers change, so nobody may be left to wonder why.
            note(f"using the settings in {printable(path)}. --no-settings ignores them.")
    return dict(args.usual)


def usual_for(args: argparse.Namespace) -> dict[str, Any]:
    """The settings, with the owner's counted bag unless they name a set.

    The bag is not among `settings_for`, since with --settings those overrule a stored game's own.
    """
    bag = counted_bag_path()
    counted = {"bean_set": bag} if os.path.isfile(bag) and not args.no_settings else {}
    return counted | settings_for(args)


def settings_path(args: argparse.Namespace) -> str | None:
    if args.settings is not None and (args.no_settings or not args.settings):
        raise OptionError("give --settings a file's name, or use --no-settings, but not both.")
    if args.no_settings:
        return None
    usual = filter(
        os.path.isfile, ("jabuka.toml", os.path.join(settings_folder(), "settings.toml"))
    )
    return args.settings or os.environ.get("JABUKA_SETTINGS") or next(usual, None)


def read_settings(path: str) -> dict[str, Any]:
    where = named("the settings file", path)
    text = decode(read_file(path, "the settings file", OptionError, limits.SMALL_FILE_BYTES))
    data = parse_toml(text, where, OptionError, 'Write a line such as: vocab = "full"')
    folder = os.path.dirname(os.path.expanduser(path))
    try:
        version = whole_number("format", data.pop("format", FORMAT))
        if version != FORMAT:
            raise OptionError(
                f"format is {quoted(version)}, and this version reads {FORMAT}. "
                "Upgrade jabuka-solver."
            )
        settings = dict(
            _setting(key.replace("-", "_"), value, folder) for key, value in data.items()
        )
        if len(settings) < len(data):
            raise OptionError("a key is given both with - and with _. Keep one.")
        return settings
    except OptionError as cause:
        raise OptionError(f"{where} has a mistake: {cause}") from None


def _setting(key: str, value: object, folder: str) -> tuple[str, Any]:
    """One line of the file, as a keyword of `Solver` and its value."""
    if key in _FILES:
        if not isinstance(value, str) or not value:
            raise OptionError(f"{key} must be a file's name in quotes, not {quoted(value)}.")
        if not (key == "set" and value in BUILT_IN):
            value = os.path.join(folder or ".", os.path.expanduser(value))
        return "bean_set" if key == "set" else key, value
    if key in _SWITCHES:
        if not isinstance(value, bool):
            raise OptionError(f"{key} must be true or false, not {quoted(value)}.")
        return key, value
    if key in COLUMN_KEYWORDS.values():
        return key, read_column(key, value)
    if key == "capitals":
        return key, one_of(key, value, CAPITALS)
    if key == "accents":
        return key, one_of(key, value, ACCENTS)
    if key == "vocab":
        return key, one_of(key, value, VOCABS)
    if key == "min_length":
        return key, whole_number(key, value, limits.SHORTEST_WORD)
    raise OptionError(f"the key {quoted(key)} is unknown. Use {', '.join(_KEYS)}.")
