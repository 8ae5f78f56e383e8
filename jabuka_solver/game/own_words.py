"""The words that a stored game was played with: how a file names them, and finding them again."""

import contextlib
import hashlib
import os
import re
from collections.abc import Collection
from itertools import product

from ..errors import JabukaError, RecordError, UnclearColumnError, quoted
from ..hints.engine import Engine
from ..hints.reach import smaller_vocab
from ..lexicon.lexicon import VOCABS
from ..lexicon.sources import COLUMN_KEYWORDS, WordLists, WordSource, bundled_source, open_list
from ..rules.play import ACTIONS
from .records import Data

_ROLES = tuple(COLUMN_KEYWORDS)
# `WordLists.name` joins lists with " + " and " - ", which a file's own name may hold too. So a name
# is split at each of those, or only after an extension.
_AT_EACH, _AFTER_EXTENSION = r".+?", r".+?\.\w+|.+"
_LONGEST_NAME = 800


def list_files(engine: Engine, folder: str) -> Data:
    """What a file in that folder must keep to find these words. The bundled ones need nothing."""
    files: Data = {"offensive": True} if engine.setup.offensive else {}
    if accents := engine.setup.lists.accents:
        files["accents"] = accents
    for source in engine.setup.lists.sources:
        if source.origin == "bundled":
            continue
        file = files[source.role] = {"path": source.name, "sha256": _checksum(source)}
        if source.path:
            # A game gets shared, so it should not spell out its player's home folder.
            with contextlib.suppress(ValueError):  # on another drive
                file["path"] = os.path.relpath(source.path, folder).replace(os.sep, "/")
        if source.column is not None:
            file["column"] = str(source.column)
        if source.capitals is not None:
            file["capitals"] = source.capitals
    return files


def _checksum(source: WordSource) -> str:
    return hashlib.sha256(source.data).hexdigest()


def _split(name: str, file: str = _AFTER_EXTENSION) -> dict[str, str]:
    """The parts of a list's name, by their roles, and the `vocab` of the bundled list."""
    parts = re.fullmatch(
        rf"(?s)(english \((?P<vocab>{'|'.join(VOCABS)})\)|(?P<words>{file}))"
        rf"( \+ (?P<allow>{file}))?( - (?P<deny>.+))?",
        name[:_LONGEST_NAME],
    )
    return {key: part for key, part in parts.groupdict().items() if part} if parts else {}


def chosen_in(engine: Engine) -> set[str]:
    """The keywords for words that a solver was given."""
    setup = engine.setup
    roles = {source.role for source in setup.lists.sources if source.origin != "bundled"}
    values = {"vocab": setup.vocab, "offensive": setup.offensive, "accents": setup.lists.accents}
    return roles | {key for key, value in values.items() if value}


def with_own_words(engine: Engine, data: Data, folder: str, chosen: Collection[str]) -> Engine:
    """The engine with a record's own words, except where the user has `chosen` others."""
    if "name" not in data.get("words", {}):
        return engine
    setup, vocab = engine.setup, engine.setup.vocab
    offensive = "offensive" not in chosen and data.get("lists", {}).get("offensive", False)
    if has_words_of(data, engine):
        return engine.with_words(setup.lists, vocab, setup.offensive or offensive)

    own_vocab = _split(data["words"]["name"]).get("vocab", vocab or "full")
    if "vocab" not in chosen and own_vocab != (vocab or "full"):
        vocab = None if own_vocab == "full" else own_vocab
    lists = _Finder(engine, data, folder, chosen).lists()
    return engine.with_words(lists, vocab, setup.offensive if "offensive" in chosen else offensive)


def has_words_of(data: Data, engine: Engine) -> bool:
    """A record that names no words may have any."""
    words = engine.vocabulary(engine.judge_vocab).identity()
    return bool(data.get("words", words)["sha256"] == words["sha256"])


def _has_words_played_in(data: Data, engine: Engine) -> bool:
    """Whether a list of the record's name seems its own, though a later release reads it anew.

    Where no word is laid yet, the only sign is a like size. German gained a half in nouns.
    """
    plays = [each for each in data.get("events", ()) if each["action"] in ACTIONS]
    laid = [each.get("laid", "") for each in plays if not each.get("overruled")]
    laid += [each["laid"] for each in data.get("laid", ())]
    if not laid:
        was, now = data["words"].get("count"), engine.vocabulary("full").identity()["count"]
        return isinstance(was, int) and was != now and was / 2 < now < 2 * was
    return not any(engine.why_unlisted(re.sub("[^a-z]", "", word)) for word in laid)


class _Finder:
    """Looks for a record's lists. The engine's are those of the options and of the settings."""

    def __init__(self, engine: Engine, data: Data, folder: str, chosen: Collection[str]) -> None:
        self._engine, self._data, self._folder = engine, data, folder
        self._usual = {source.role: source for source in engine.setup.lists.sources}
        self._chosen = {role: source for role, source in self._usual.items() if role in chosen}
        self._accents = engine.setup.lists.accents
        if "lists" in data and "accents" not in chosen:
            self._accents = data["lists"].get("accents")

    def lists(self) -> WordLists:
        for files in self._readings():
            found = {role: self._sources(role, files[role]) for role in _ROLES if role in files}
            if all(found.values()):
                break
        else:
            raise _lost({role: files[role]["path"] for role in found if not found[role]})
        every = [dict(zip(found, each, strict=True)) for each in product(*found.values())]
        if "lists" not in self._data:
            every = [way for each in every for way in self._in_each_column(each)]
        sources = every[0]
        if "words" in files and "sha256" not in files["words"] and "words" not in self._chosen:
            sources = self._with_the_same_words(every)
        return _as_lists(self._chosen | sources).with_accents(self._accents)

    def _readings(self) -> list[Data]:
        """A file from the page, or from before there was `lists`, has only their joined names."""
        if "lists" in self._data:
            return [self._data["lists"]]
        splits = (_split(self._data["words"]["name"], at) for at in (_AT_EACH, _AFTER_EXTENSION))
        return [{role: {"path": name} for role, name in split.items()} for split in splits]

    def _sources(self, role: str, file: Data) -> list[WordSource]:
        """Each list that could be this one. One that the user names may have been edited."""
        name, usual = os.path.basename(file["path"]), self._usual.get(role)
        column, capitals = file.get("column"), file.get("capitals")
        named = []
        if usual and (usual.name == name or _checksum(usual) == file.get("sha256")):
            named.append(usual.read_as(usual.column or column, usual.capitals or capitals))
        if role in self._chosen:
            return named or [self._chosen[role]]
        found = []
        paths = os.path.join(self._folder, file["path"]), os.path.join(self._folder, name), name
        for path in dict.fromkeys(map(os.path.abspath, filter(os.path.isfile, paths))):
            with contextlib.suppress(JabukaError):
                found.append(open_list(role, path).read_as(column, capitals))
        if "sha256" not in file:
            return named + found
        return [each for each in named + found if _checksum(each) == file["sha256"]] or named

    def _in_each_column(self, sources: dict[str, WordSource]) -> list[dict[str, WordSource]]:
        """An earlier release guessed at some columns that this one would ask about."""
        try:
            self._engine_with(sources).vocabulary("full")
        except UnclearColumnError as unclear:
            role, source = unclear.role, sources[unclear.role]
            each = (source.read_as(column, source.capitals) for column in unclear.candidates)
            return [way for it in each for way in self._in_each_column(sources | {role: it})]
        return [sources]

    def _engine_with(self, sources: dict[str, WordSource]) -> Engine:
        return self._engine.with_words(_as_lists(sources).with_accents(self._accents), None, False)

    def _with_the_same_words(self, every: list[dict[str, WordSource]]) -> dict[str, WordSource]:
        """A mere name does not tell a list from another, unless the user's settings have it."""
        for fits, sources in product((has_words_of, _has_words_played_in), every):
            if fits(self._data, self._engine_with(sources)):
                return sources
        if (words := every[0]["words"]).path == self._usual["words"].path:
            return every[0]
        raise RecordError(
            f"it was played with other words than {quoted(_as_lists(every[0]).name('full'), 200)} "
            f"has now. Give --words {quoted(words.path, 300)}, and any --column, --capitals "
            "or --accents that it was played with"
        )


def _as_lists(sources: dict[str, WordSource]) -> WordLists:
    changes = tuple(sources[role] for role in ("allow", "deny") if role in sources)
    return WordLists(sources.get("words") or bundled_source(), changes)


def _lost(paths: dict[str, str]) -> RecordError:
    names = " and ".join(quoted(os.path.basename(path)) for path in paths.values())
    options = " ".join(f"--{role} FILE" for role in paths)
    return RecordError(
        f"it was played with {names}, which cannot be found or has changed. "
        f"Give {options}, or in Python a Solver with those words"
    )


def page_vocab(engine: Engine, data: Data, from_file: bool) -> str:
    """A record's vocabulary on the page, which refuses another list, since it cannot load one.

    A game that the browser holds must outlive an edit to the page's lists, so a name is enough.
    """
    if "name" not in data.get("words", {}) or has_words_of(data, engine):
        return engine.judge_vocab
    own_name, name = data["words"]["name"], engine.setup.lists.name(engine.judge_vocab)
    own, page = _split(own_name), _split(name)
    differs = own.get("words") != page.get("words")
    if from_file:
        differs |= any(own[role] != page.get(role) for role in own.keys() & set(_ROLES))
        differs |= "words" in own and not _has_words_played_in(data, engine)
    if differs:
        raise RecordError(
            f"it was played with the words of {quoted(own_name, 200)}, and this page has others. "
            "Open it on a page with that list, or in the terminal."
        )
    return smaller_vocab(own.get("vocab", "full"), engine.judge_vocab)
