"""The word graph. A node is a laid word without blanks, and an edge is a take or an extension.

The index gives a node's edges when they are asked for. whole_graph.py serves a whole list.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import ahocorasick

from .. import limits
from ..errors import NotationError, WordListError
from ..hints.engine import Engine
from ..index.query import Query
from ..reasons import in_words
from ..rules.beans import BeanSet
from ..rules.house import EVERY_GAP
from ..rules.laying import kept_places
from ..rules.notation import LaidWord, to_laid_word

WITHHELD = "(adult word)"  # stands in a chain that no other word can keep as it is


class Edge(NamedTuple):
    """What an edge says of its play."""

    added: str  # the beans, by their faces in the new word, with spaces between
    how: str  # some of "twist", "rearrange", "add" and "whole", with spaces between
    take: bool
    extend: bool


def edge_label(edge: dict[str, Any]) -> str:
    """Such as "+s, twist". The plus says "add"."""
    parts = [f"+{edge['added']}"] if edge["added"] else []
    parts += [how for how in edge["how"].split() if how != "add"]
    if not edge["take"]:
        parts.append("owner only")
    return ", ".join(parts)


def added_beans(
    old: Sequence[str], new: Sequence[str], bean_set: BeanSet
) -> tuple[list[str], bool]:
    """The faces of the new word that the old beans do not give, and whether one must twist."""
    added, twisted = list(new), []
    for face in old:
        if face in added:
            added.remove(face)
        else:
            twisted.append(face)
    kind = bean_set.kind
    for face in twisted:
        added.remove(next(other for other in added if kind(other) == kind(face)))
    return added, bool(twisted)


def _in_order(old: Iterable[object], new: Iterable[object]) -> bool:
    rest = iter(new)
    return all(item in rest for item in old)


def _spaced(laid: LaidWord) -> str:
    return f" {' '.join(laid.faces)} "  # The spaces keep a match from splitting a double.


class WholeWordFinder:
    """Finds which of many laid words stand whole, bean for bean, inside another."""

    def __init__(self, words: Iterable[LaidWord]) -> None:
        self._automaton = ahocorasick.Automaton()
        for laid in words:
            self._automaton.add_word(_spaced(laid), laid.faces)
        self._automaton.make_automaton()

    def inside(self, laid: LaidWord) -> set[tuple[str, ...]]:
        """The faces of each word that is inside this one."""
        if not len(self._automaton):
            return set()
        return {faces for _, faces in self._automaton.iter(_spaced(laid))}


class WordGraph:
    """The graph of the words that the judge counts, whose edges add at most `add` beans."""

    def __init__(self, engine: Engine, add: int) -> None:
        self.engine, self.add = engine, add
        self._tags = engine.vocabulary(engine.judge_vocab).tags
        self._gaps = engine.rules.open_gaps()
        self._nodes: dict[int, LaidWord] = {}

    def attributes(self) -> dict[str, Any]:
        """What names its list and its beans, in values that every graph format can hold."""
        heading = self.engine.heading(self.engine.judge_vocab)
        words = heading.pop("words")
        return heading | {"words": words["name"], "sha256": words["sha256"], "add": self.add}

    def read_node(self, word: str | LaidWord) -> LaidWord:
        laid = to_laid_word(word, self.engine.bean_set)
        if laid.blanks:
            raise NotationError(f'"{laid}" has a blank, and the graph has none. Type its letter.')
        return laid

    def require_listed(self, word: str) -> None:
        if reason := self.engine.why_unlisted(word):
            message = f"{in_words([reason])} No play can end there."
            if self.engine.lexicon.find(word) is None:
                message += " Check its spelling, or add it with --allow."
            raise WordListError(message)

    def lay(self, row: int) -> LaidWord:
        """The laid word of one of the index's rows."""
        return LaidWord(tuple(self.engine.index.faces(row)))

    def node(self, row: int) -> LaidWord:
        """`lay`, for work on the whole list, which asks for each word many times."""
        if row not in self._nodes:
            self._nodes[row] = self.lay(row)
        return self._nodes[row]

    def beans(self, row: int) -> int:
        return len(self.engine.index.faces(row))

    def spelling(self, row: int) -> str:
        return self.engine.lexicon.word(self.engine.index.word_id(row))

    def rarity(self, row: int) -> int:
        return self.engine.lexicon.rarity(self.engine.index.word_id(row))

    def rows(
        self, beans: range, *, holding: Sequence[str] = (), within: Sequence[str] | None = None
    ) -> list[int]:
        """The nodes of so many beans that use all those of `holding`, and only those `within`."""
        engine, bean_set = self.engine, self.engine.bean_set
        have = bean_set.plenty if within is None else bean_set.tally(within)
        query = Query(have, bean_set.tally(holding), shortest=engine.rules.min_length)
        word_id, tags = engine.index.word_id, engine.lexicon.tags
        found = engine.search(engine.judge_vocab).rows(query, beans)
        return [row for row in found if tags[word_id(row)] in self._tags]

    def every_row(self) -> list[int]:
        return self.rows(range(1, limits.WORD_LETTERS + 1))

    def has_taker(self, old: LaidWord) -> bool:
        """Whether any laid word has all of these beans, and few enough more."""
        return bool(self.rows(range(len(old), len(old) + self.add + 1), holding=old.faces))

    def before(self, new: LaidWord) -> list[LaidWord]:
        """The laid words with only these beans."""
        beans = range(max(1, len(new) - self.add), len(new) + 1)
        return [self.node(row) for row in self.rows(beans, within=new.faces)]

    def may_take(self, old: str, new: str) -> bool:
        """Whether the rules let one spelling take another, if the beans allow it."""
        # Every barred spelling holds the old one, and that test is far quicker.
        return old not in new or new not in self.engine.rules.barred_spellings("take", old)

    def _may_extend(self, old: LaidWord, new: LaidWord) -> bool:
        """Whether the house rules allow an extension that keeps the old faces in their order."""
        if self._gaps != EVERY_GAP and not kept_places(old.faces, new.faces, self._gaps):
            return False
        return new.word not in self.engine.rules.barred_spellings("extend", old.word)

    def edge(self, old: LaidWord, new: LaidWord, whole: bool) -> Edge | None:
        """How a word with all the old beans is played, or None if the rules forbid it."""
        bean_set = self.engine.bean_set
        added, twist = added_beans(old.faces, new.faces, bean_set)
        if twist:
            in_order = _in_order(map(bean_set.kind, old.faces), map(bean_set.kind, new.faces))
        else:
            in_order = whole or _in_order(old.faces, new.faces)
        take = self.may_take(old.word, new.word)
        extend = in_order and not twist and self._may_extend(old, new)
        if not (take or extend):
            return None
        how = []
        if twist:
            how.append("twist")
        if not in_order:
            how.append("rearrange")
        if added:
            how.append("add")
        if whole:
            how.append("whole")
        return Edge(" ".join(added), " ".join(how), take, extend)

    def edge_between(self, old: LaidWord, new: LaidWord) -> Edge | None:
        """`edge`, where it is not yet known whether the old word stands whole in the new."""
        return self.edge(old, new, _spaced(old) in _spaced(new))

    def every_edge(
        self, nodes: list[LaidWord], done: Callable[[int], object] = lambda _: None
    ) -> Iterator[tuple[LaidWord, LaidWord, Edge]]:
        """The edges into each node in turn, so that each is scanned once for whole words."""
        finder = WholeWordFinder(nodes)
        for new in nodes:
            inside = finder.inside(new)
            for old in self.before(new):
                if edge := self.edge(old, new, old.faces in inside):
                    yield old, new, edge
            done(1)
