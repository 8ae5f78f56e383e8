"""Getting an index: from the cache, or by building it."""

from collections.abc import Callable

from ..lexicon.sources import WordLists
from ..rules.beans import BeanSet
from ..support import cache
from .format import Index

# A list of fewer bytes than this builds faster than a note about it can be read.
_SMALL_LIST = 20_000


def load_index(lists: WordLists, bean_set: BeanSet, note: Callable[[str], None]) -> Index:
    """The index of these words for these beans."""
    # A program may pass thousands of little lists, and they would crowd out the real ones.
    small = sum(len(source.data) for source in lists.sources) < _SMALL_LIST
    worth_keeping = not (small and lists.words.origin == "given")

    inputs = [part for source in lists.sources for part in (source.role, *source.content)]
    name = cache.key("index", " ".join(map(str, bean_set.kinds)), *inputs)
    if worth_keeping and (entry := cache.load(name)):
        return Index(entry, bean_set)

    from .building import build  # It needs NumPy, which a hint must not wait for.

    def announce() -> None:
        if worth_keeping:
            note(f"Building the index of {lists.words.where}. Later runs reuse it.")

    facts, sections = build(lists, bean_set, announce)
    return Index(cache.store(name if worth_keeping else None, facts, sections), bean_set)
