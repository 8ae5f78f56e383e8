"""The user's usual choices, from a settings file, as keywords of `Solver`."""

import os
from typing import Any

from . import limits
from .errors import OptionError, one_of, quoted, whole_number
from .hints.reach import REACHES
from .lexicon.lexicon import VOCABS
from .lexicon.sources import ACCENTS, CAPITALS, COLUMN_KEYWORDS, read_column
from .rules.bean_files import BUILT_IN
from .rules.house import SWITCHES
from .support.encodings import decode
from .support.files import FilePath, named, parse_toml, read_file

FORMAT = 2  # It added the reaches.
_FILES = ("words", "allow", "deny", "set")
_SWITCHES = ("offensive", *SWITCHES)
_CHOICES = {
    "capitals": CAPITALS,
    "accents": ACCENTS,
    "vocab": VOCABS,
    "reach": tuple(REACHES),
    "their_reach": tuple(REACHES),
}
_KEYS = ("format", *_FILES, *COLUMN_KEYWORDS.values(), *_CHOICES, "min_length", *_SWITCHES)


def read_settings(path: FilePath) -> dict[str, Any]:
    where = named("the settings file", path)
    text = decode(read_file(path, "the settings file", OptionError, limits.SMALL_FILE_BYTES))
    data = parse_toml(text, where, OptionError, 'Write a line such as: vocab = "full"')
    folder = os.path.dirname(os.path.expanduser(path))
    try:
        version = whole_number("format", data.pop("format", FORMAT), 1)
        if version > FORMAT:
            raise OptionError(
                f"format is {quoted(version)}, and this version reads up to {FORMAT}. "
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
    if key in _CHOICES:
        return key, one_of(key, value, _CHOICES[key])
    if key == "min_length":
        return key, whole_number(key, value, limits.SHORTEST_WORD)
    raise OptionError(f"the key {quoted(key)} is unknown. Use {', '.join(_KEYS)}.")
