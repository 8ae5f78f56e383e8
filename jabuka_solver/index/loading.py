"""Getting an index or its nodes: from the cache, or by building them."""

from collections.abc import Callable, Sequence

from ..lexicon.sources import WordLists, bundled_checksum
from ..lexicon.vocabulary import Vocabulary
from ..rules.beans import BeanSet
from ..support import cache
from .format import Index
from .nodes import Nodes

# A list of fewer bytes than this builds faster than a note about it can be read.
_SMALL_LIST = 20_000
_FEW_WAYS = 500_000  # and so do the nodes of fewer ways than this


class BuiltIndex(Index):
    """One that was built elsewhere and comes with its nodes, since a browser has no NumPy."""

    def __init__(
        self,
        entry: cache.CacheEntry,
        bean_set: BeanSet,
        nodes_entry: Callable[[str], cache.CacheEntry],  # for a vocabulary
        every: Sequence[tuple[BeanSet, Callable[[], "BuiltIndex"]]],  # with this one
    ) -> None:
        super().__init__(entry, bean_set, None)
        self.nodes_entry, self._every = nodes_entry, every

    def opener_for(self, bean_set: BeanSet) -> "Callable[[], BuiltIndex] | None":
        """For the index of these faces, if it is among those that were built together."""
        return next((get for beans, get in self._every if beans.same_faces_as(bean_set)), None)


def load_index(lists: WordLists, bean_set: BeanSet, note: Callable[[str], None]) -> Index:
    """The index of these words for these beans."""
    # A program may pass thousands of little lists, and they would crowd out the real ones.
    small = sum(len(source.data) for source in lists.sources) < _SMALL_LIST
    worth_keeping = not (small and lists.words.origin == "given")

    inputs = [part for source in lists.sources for part in (source.role, *source.content)]
    kinds = " ".join(map(str, bean_set.kinds))
    # Every list borrows its words' ratings from the bundled one.
    name = cache.key("index", kinds, bundled_checksum(), *inputs) if worth_keeping else None
    if name and (entry := cache.load(name)):
        return Index(entry, bean_set, name)

    from .building import build  # It needs NumPy, which a hint must not wait for.

    def announce() -> None:
        if worth_keeping:
            note(f"Building the index of {lists.words.where}. Later runs reuse it.")

    facts, sections = build(lists, bean_set, announce)
    return Index(cache.store(name, facts, sections), bean_set, name)


def load_nodes(index: Index, vocabulary: Vocabulary, note: Callable[[str], None]) -> Nodes:
    """The nodes of the words that a vocabulary volunteers. Their exposure rests on the bag."""
    if isinstance(index, BuiltIndex):
        return Nodes(index.nodes_entry(vocabulary.vocab), index)

    choice = f"{vocabulary.vocab} {vocabulary.offensive} {index.bean_set.bag}"
    name = index.name and cache.key("nodes", index.name, choice)
    if name and (entry := cache.load(name)):
        return Nodes(entry, index)

    from .node_building import build_nodes

    if index.ways > _FEW_WAYS:
        note("Weighing the words for advice. Later runs reuse it.")
    built = build_nodes(index, vocabulary.volunteered, vocabulary.vocab)
    return Nodes(cache.store(name, *built), index)
