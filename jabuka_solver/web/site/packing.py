"""An engine as a few named parts, and back. The builder packs them, and the browser opens them."""

import json
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from ...hints.engine import Engine, Setup
from ...index.loading import BuiltIndex
from ...lexicon.lexicon import VOCABS
from ...lexicon.sources import WordLists, WordSource
from ...rules.bean_files import bean_set_from_data, bean_set_to_data, load_bean_set
from ...rules.house import HouseRules
from ...rules.owners_bag import with_kinds_of
from ...support.cache import CacheEntry
from .archives import unzipped, zipped

_FACTS = "facts.json"
_PREFIXES = ("", "standard-")  # of the parts for the site's own beans, and for any others
_TRIE = ("trie", "id_by_key")
# The bytes in each number of these sections. With all their first bytes together, then all their
# second bytes and so on, they compress to a third.
_WIDTHS = {"row": 4, "row_word": 4, "row_cuts": 8}


def pack_engine(engine: Engine) -> dict[str, bytes]:
    """The parts, the most needed first. None holds a path, or the text of a user's file."""
    setup, standard = engine.setup, load_bean_set("standard")
    engines = [engine]
    # Games from before the owner struck a twist must still open once the site is built again.
    if not standard.same_faces_as(setup.bean_set) and with_kinds_of(standard, setup.bean_set):
        engines.append(engine.with_rules(standard, setup.rules))
    choices = {
        "lists": [[source.origin, source.name, source.role] for source in setup.lists.sources],
        "accents": setup.lists.accents,
        "vocab": setup.vocab,
        "offensive": setup.offensive,
        "bean_sets": [bean_set_to_data(each.bean_set) for each in engines],
        "rules": setup.rules._asdict(),
    }
    parts = {"choices": json.dumps(choices).encode()}
    for prefix, each in zip(_PREFIXES, engines, strict=False):
        sections = {name: data for name, data in each.index.sections.items() if name not in _TRIE}
        # Reports name the lists' paths.
        parts[f"{prefix}index"] = _pack(each.index.facts | {"reports": {}}, sections)
        for vocab in VOCABS:
            nodes = each.nodes(vocab)
            parts[f"{prefix}nodes-{vocab}"] = _pack(nodes.facts, nodes.sections)
    return parts


def unpack_engine(part: Callable[[str], bytes]) -> Engine:
    """An engine with the plain search. It asks for nodes, or another index, only when it must."""
    choices = json.loads(part("choices"))
    bean_sets = [bean_set_from_data(data, "site") for data in choices["bean_sets"]]
    words, *changes = (
        WordSource(origin, name, name, b"", role=role) for origin, name, role in choices["lists"]
    )

    @cache
    def index(number: int) -> BuiltIndex:
        prefix = _PREFIXES[number]
        nodes = cache(lambda vocab: _unpack(part(f"{prefix}nodes-{vocab}")))  # for every bag
        every = [(beans, partial(index, each)) for each, beans in enumerate(bean_sets)]
        return BuiltIndex(_unpack(part(f"{prefix}index")), bean_sets[number], nodes, every)

    lists = WordLists(words, tuple(changes)).with_accents(choices["accents"])
    rules = HouseRules(**choices["rules"])
    setup = Setup(lists, choices["vocab"], choices["offensive"], bean_sets[0], rules, "plain")
    return Engine(setup, index=index(0))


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
