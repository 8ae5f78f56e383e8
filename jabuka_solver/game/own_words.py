"""The words that a stored game was played with: how a file names them, and finding them again."""

import contextlib
import os
import re
from collections.abc import Collection, Iterator
from itertools import product
from typing import Any

from ..errors import JabukaError, RecordError, quoted
from ..hints.engine import Engine
from ..lexicon.lexicon import VOCABS
from ..lexicon.sources import COLUMN_KEYWORDS, WordLists, WordSource, bundled_source, open_list

ROLES = tuple(COLUMN_KEYWORDS)

# The inverse of `WordLists.name`. A file's own name may hold " - ", but seldom after its extension.
_FILE = r".+?\.\w+|given words|standard input|.+"
_NAME = (
    rf"(?s)(english \((?P<vocab>{'|'.join(VOCABS)})\)|(?P<words>{_FILE}))"
    rf"( \+ (?P<allow>{_FILE}))?( - (?P<deny>.+))?"
)
_LONGEST_NAME = 1000

Options = dict[str, Any]  # keywords of `Solver`


def word_options(engine: Engine, folder: str) -> Options:
    """What a file in that folder must keep to find these words. The bundled ones need nothing."""
    options: Options = {"offensive": True} if engine.setup.offensive else {}
    for source in engine.setup.lists.sources:
        if source.origin == "bundled":
            continue
        options[source.role] = source.name
        if source.path:
            # A game gets shared, so it should not spell out its player's home folder.
            with contextlib.suppress(ValueError):  # on another drive
                options[source.role] = os.path.relpath(source.path, folder).replace(os.sep, "/")
        if source.column is not None:
            options[COLUMN_KEYWORDS[source.role]] = str(source.column)
        if source.capitals is not None:
            options["capitals"] = source.capitals
    return options


def _parts_of(name: str) -> Options:
    parts = re.fullmatch(_NAME, name[:_LONGEST_NAME])
    return {key: part for key, part in parts.groupdict().items() if part} if parts else {}


def chosen_in(engine: Engine) -> set[str]:
    """The keywords for words that a solver was given."""
    setup = engine.setup
    roles = {source.role for source in setup.lists.sources if source.origin != "bundled"}
    return roles | {key for key in ("vocab", "offensive") if getattr(setup, key)}


def with_own_words(
    engine: Engine, data: dict[str, Any], folder: str, chosen: Collection[str]
) -> Engine:
    """The engine with a record's own words, except where the user has `chosen` others.

    Bans and a smaller vocabulary that the engine has by habit still apply.
    """
    stored, setup = data.get("words", {}), engine.setup
    if "name" not in stored or _has(engine, stored):
        return engine
    parts = _parts_of(stored["name"])
    own, own_vocab = data.get("word_options", parts), parts.get("vocab")
    usual = {source.role: source for source in setup.lists.sources}

    found = {"words": [bundled_source()]}
    for role in filter(own.__contains__, ROLES):
        found[role] = [usual[role]] if role in chosen else _sources(role, own, folder, usual)
    if lost := [role for role in found if not found[role]]:
        wanted = ", ".join(f"--{role} {quoted(os.path.basename(own[role]))}" for role in lost)
        raise RecordError(
            f"it was played with a word list that cannot be found. Say where that is now: {wanted}"
        )

    every = [dict(zip(found, sources, strict=True)) for sources in product(*found.values())]
    sources = every[0]
    # Editions of the bundled list differ, so only a list of the user's is known by its checksum.
    if "words" in own and not any(role in chosen for role in found):
        same = (
            each for each in every if _has(engine.with_words(_lists(each), None, False), stored)
        )
        sources = next(same, {}) or _edited(sources, usual)

    for role in usual:
        if role in chosen or (role == "deny" and role not in own):
            sources[role] = usual[role]
    vocab, offensive = setup.vocab, setup.offensive
    if "vocab" not in chosen and own_vocab not in (None, "full"):
        vocab = min(own_vocab, engine.judge_vocab, key=VOCABS.index)
    if "offensive" not in chosen:
        offensive |= own.get("offensive", False)
    return engine.with_words(_lists(sources), vocab, offensive)


def _has(engine: Engine, stored: dict[str, Any]) -> bool:
    return bool(engine.vocabulary(engine.judge_vocab).identity()["sha256"] == stored["sha256"])


def _lists(sources: dict[str, WordSource]) -> WordLists:
    words, *changes = (sources[role] for role in ROLES if role in sources)
    return WordLists(words, tuple(changes))


def _sources(
    role: str, own: Options, folder: str, usual: dict[str, WordSource]
) -> list[WordSource]:
    """Each list that could be the record's: the settings' own, and files of its name."""
    name = os.path.basename(own[role])
    same = [usual[role]] if role in usual and usual[role].name == name else []
    if role == "words":
        return [*same, *_files(role, own, folder, name)]
    # Nothing tells two files of additions or bans apart, so the recorded place comes first.
    return [*_files(role, own, folder, name), *same]


def _files(role: str, own: Options, folder: str, name: str) -> Iterator[WordSource]:
    paths = (os.path.join(folder, own[role]), os.path.join(folder, name), name)
    for path in dict.fromkeys(map(os.path.abspath, filter(os.path.isfile, paths))):
        with contextlib.suppress(JabukaError):
            capitals = own.get("capitals") if role == "words" else None
            yield open_list(role, path, own.get(COLUMN_KEYWORDS[role]), capitals)


def _edited(sources: dict[str, WordSource], usual: dict[str, WordSource]) -> dict[str, WordSource]:
    """A list with other words may be another list altogether, unless the settings name it."""
    if (words := sources["words"]) is usual["words"]:
        return sources
    raise RecordError(
        f"it was saved with other words than {words.where} now gives. "
        "Name that list, or the right one, with --words FILE"
    )


def require_same_list(engine: Engine, data: dict[str, Any]) -> None:
    """For the page, which cannot load another list. Its own additions and bans apply."""
    stored, name = data.get("words", {}), engine.setup.lists.name(engine.judge_vocab)
    if "name" not in stored or _has(engine, stored):
        return
    if _parts_of(stored["name"]).get("words") != _parts_of(name).get("words"):
        raise RecordError(
            f"its words are those of {quoted(stored['name'], 200)}, and this page has "
            f"{quoted(name, 200)}. Open it on a page with that list, or in the terminal."
        )
