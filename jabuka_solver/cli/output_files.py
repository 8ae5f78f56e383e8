"""The files that a command's output may not replace."""

import argparse
import contextlib
import os
import sys
from collections.abc import Iterator

from ..errors import OptionError
from ..lexicon.sources import COLUMN_KEYWORDS, affix_path
from ..rules.bean_files import BUILT_IN
from ..support.files import named, refuse_protected
from .options import chosen, own_list_path
from .settings import settings_path, usual_for


def require_replaceable(path: str, args: argparse.Namespace) -> None:
    """Refuse before the work begins, if writing there would lose something."""
    if path == "-" or not os.path.isfile(target := os.path.expanduser(path)):
        return
    from ..game.storage import stored_kind  # Most graphs replace nothing, and need no game code.

    where, cure = named("the file", path), "Name another file for the output."
    for read in _files_read(args):
        with contextlib.suppress(OSError):
            if os.path.samestat(os.stat(read), os.stat(target)):
                raise OptionError(f"{where} is one that this command reads. {cure}")
    if kind := stored_kind(path):
        what = {"position": "a position", "progress": "progress in puzzles"}.get(kind, "a game")
        raise OptionError(f"{where} holds {what}. {cure}")
    refuse_protected(path)


def _files_read(args: argparse.Namespace) -> Iterator[str | int]:
    """Each by its name, or standard input by its number."""
    keywords = usual_for(args) | chosen(args)
    if settings := settings_path(args):
        yield os.path.expanduser(settings)
    if (bean_set := keywords.get("bean_set", "standard")) not in BUILT_IN:
        yield os.path.expanduser(bean_set)
    for words in filter(None, (*map(keywords.get, COLUMN_KEYWORDS), own_list_path(args))):
        if words != "-":
            yield from filter(None, (os.path.expanduser(words), affix_path(words)))
        elif sys.stdin is not None:
            yield 0
