"""The edges of the word graph: from a laid word without blanks, by one take or extension."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import ahocorasick

from .. import limits
from ..errors import WordListError
from ..hints.engine import Table
from ..index.format import Query
from ..rules.beans import BeanSet
from ..rules.notation import LaidWord


class Step(NamedTuple):
    """An edge's label."""

    added: str  # the beans, by their faces in the new word, with spaces between
    how: str  # some of "twist", "rearrange", "add" and "whole", with spaces between
    take: bool
    extend: bool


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


class Wholes:
    """Finds which of many laid words stand whole, bean for bean, inside another."""

    def __init__(self, words: Iterable[LaidWord]) -> None:
        self._automaton = ahocorasick.Automaton()
        for laid in words:
            self._automaton.add_word(self._spaced(laid), laid.faces)
        self._automaton.make_automaton()

    @staticmethod
    def _spaced(laid: LaidWord) -> str:
        return f" {' '.join(laid.faces)} "  # The spaces keep a match from splitting a double.

    def inside(self, laid: LaidWord) -> set[tuple[str, ...]]:
        """The faces of each word that is inside this one."""
        if not len(self._automaton):
            return set()
        return {faces for _, faces in self._automaton.iter(self._spaced(laid))}


class Steps:
    """The graph of one vocabulary, whose edges add at most `add` beans."""

    def __init__(self, table: Table, vocab: str, add: int) -> None:
        self.table, self.vocab, self.add = table, vocab, add
        self._search, self._grades = table.search(vocab), table.vocabulary(vocab).grades
        self._nodes: dict[int, LaidWord] = {}

    def node(self, row: int) -> LaidWord:
        if row not in self._nodes:
            self._nodes[row] = LaidWord(tuple(self.table.index.faces(row)))
        return self._nodes[row]

    def _counting(self, rows: Iterable[int]) -> list[int]:
        word_id, grades = self.table.index.word_id, self.table.lexicon.grades
        return [row for row in rows if grades[word_id(row)] in self._grades]

    def rows(self, have: Sequence[int] | None, old: Sequence[str], beans: range) -> list[int]:
        """The ways to lay a word with all the old beans, from `have` or from any beans."""
        table = self.table
        query = Query(
            have or table.bean_set.plenty, table.bean_set.tally(old), 0, 0, table.rules.min_length
        )
        return self._counting(self._search.rows(query, beans))

    def every_row(self) -> list[int]:
        return self.rows(None, (), range(1, limits.WORD_LETTERS + 1))

    def after(self, old: LaidWord) -> list[LaidWord]:
        """The laid words with all of these beans. `label` tells if one is really an edge."""
        beans = range(len(old), len(old) + self.add + 1)
        return [self.node(row) for row in self.rows(None, old.faces, beans)]

    def before(self, new: LaidWord) -> list[LaidWord]:
        have = self.table.bean_set.tally(new.faces)
        beans = range(max(1, len(new) - self.add), len(new) + 1)
        return [self.node(row) for row in self.rows(have, (), beans)]

    def why_unlisted(self, word: str) -> str | None:
        return self.table.vocabulary(self.vocab).why_unlisted(word)

    def require_listed(self, word: str) -> None:
        if reason := self.why_unlisted(word):
            known = self.table.lexicon.find(word) is not None
            cure = "" if known else " Check its spelling, or add it with --allow."
            raise WordListError(f"{reason} No play can end there.{cure}")

    def may_take(self, old: str, new: str) -> bool:
        return not (new.startswith(old) and new[len(old) :] in self.table.rules.barred_endings)

    def label(self, old: LaidWord, new: LaidWord, whole: bool) -> Step | None:
        """How a word with all the old beans is played, or None if the rules forbid it."""
        bean_set = self.table.bean_set
        added, twist = added_beans(old.faces, new.faces, bean_set)
        if twist:
            kept = _in_order(map(bean_set.kind, old.faces), map(bean_set.kind, new.faces))
        else:
            kept = whole or _in_order(old.faces, new.faces)
        take = self.may_take(old.word, new.word)
        extend = bool(added) and (whole if self.table.rules.ends_only else kept and not twist)
        if not (take or extend):
            return None
        how = "twist " * twist + "rearrange " * (not kept) + "add " * bool(added) + "whole" * whole
        return Step(" ".join(added), how.strip(), take, extend)

    def every_edge(
        self, nodes: list[LaidWord], done: Callable[[int], object] = lambda _: None
    ) -> Iterator[tuple[LaidWord, LaidWord, Step]]:
        """The edges into each node in turn, so that each is scanned once for whole words."""
        wholes = Wholes(nodes)
        for new in nodes:
            inside = wholes.inside(new)
            for old in self.before(new):
                if step := self.label(old, new, old.faces in inside):
                    yield old, new, step
            done(1)
