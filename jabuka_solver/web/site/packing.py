"""An engine as a few named parts, and back. The builder packs them, and the browser opens them."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from ...hints.engine import Engine, Setup
from ...index.loading import BuiltIndex
from ...lexicon.lexicon import VOCABS
from ...lexicon.sources import WordLists, WordSource
from ...rules.bean_files import bean_set_from_data, bean_set_to_data
from ...rules.house import HouseRules
from ...support.cache import CacheEntry
from .archives import unzipped, zipped

_FACTS = "facts.json"
_TRIE = ("trie", "id_by_key")
# The bytes in each number of these sections. With all their first bytes together, then all their
# second bytes and so on, they compress to a third.
_WIDTHS = {"row": 4, "row_word": 4, "row_cuts": 8}


def pack_engine(engine: Engine) -> dict[str, bytes]:
    """The parts, the most needed first. None holds a path, or the text of a user's file."""
    setup, index = engine.setup, engine.index
    choices = {
        "lists": [[source.origin, source.name, source.role] for source in setup.lists.sources],
        "accents": setup.lists.accents,
        "vocab": setup.vocab,
        "offensive": setup.offensive,
        "bean_set": bean_set_to_data(setup.bean_set),
        "rules": setup.rules._asdict(),
    }
    sections = {name: data for name, data in index.sections.items() if name not in _TRIE}
    parts = {
        "choices": json.dumps(choices).encode(),
        "index": _pack(index.facts | {"reports": {}}, sections),  # Reports name the lists' paths.
    }
    for vocab in VOCABS:
        nodes = engine.nodes(vocab)
        parts[f"nodes-{vocab}"] = _pack(nodes.facts, nodes.sections)
    return parts


def unpack_engine(part: Callable[[str], bytes]) -> Engine:
    """An engine with the plain search. It asks for a vocabulary's nodes only when it needs them."""
    choices = json.loads(part("choices"))
    bean_set = bean_set_from_data(choices["bean_set"], "site")
    words, *changes = (
        WordSource(origin, name, name, b"", role=role) for origin, name, role in choices["lists"]
    )
    nodes = cache(lambda vocab: _unpack(part(f"nodes-{vocab}")))  # Every bag shares them.
    index = BuiltIndex(_unpack(part("index")), bean_set, nodes)
    lists = WordLists(words, tuple(changes)).with_accents(choices["accents"])
    rules = HouseRules(**choices["rules"])
    setup = Setup(lists, choices["vocab"], choices["offensive"], bean_set, rules, "plain")
    return Engine(setup, index=index)


def _pack(facts: dict[str, Any], sections: Mapping[str, memoryview]) -> bytes:
    files = {_FACTS: json.dumps(facts, sort_keys=True).encode()}
    for name, section in sections.items():
        data, width = bytes(section), _WIDTHS.get(name, 1)
        files[name] = b"".join(data[place::width] for place in range(width))
    return zipped(files)


def _unpack(part: bytes) -> CacheEntry:
    files = unzipped(part)
    facts = json.loads(files.pop(_FACTS))
    for name in _WIDTHS.keys() & files.keys():
        width, data = _WIDTHS[name], bytearray(len(files[name]))
        count = len(data) // width
        for place in range(width):
            data[place::width] = files[name][place * count : (place + 1) * count]
        files[name] = bytes(data)
    return CacheEntry(facts, {name: memoryview(data) for name, data in files.items()})
