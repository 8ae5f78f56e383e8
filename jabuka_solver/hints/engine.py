"""A table's choices, made ready for use: its words, its beans, its rules and its search."""

import operator
import os
import sys
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from .. import limits
from ..index.format import Index, Query, Search
from ..lexicon.vocabulary import Vocabulary
from ..rules.house import HouseRules
from ..rules.judge import Judge
from ..rules.laying import Layer
from ..rules.notation import LaidWord, Pool
from .results import Found

if TYPE_CHECKING:
    from ..index.fast.search import Machine

ENGINES = ("plain", "numba")


def print_note(message: str) -> None:
    if sys.stderr is not None:
        print(message, file=sys.stderr, flush=True)


class Table:
    """What a `Solver` shares with the analysis, the game and the commands."""

    def __init__(
        self,
        index: Index,
        list_name: str,
        offensive: bool,
        rules: HouseRules,
        engine: str,
        note: Callable[[str], None],
    ) -> None:
        self.index, self.lexicon, self.bean_set = index, index.lexicon, index.bean_set
        self.list_name, self.offensive = list_name, offensive
        self.rules, self.engine, self.note = rules, engine, note
        self._vocabularies: dict[str, Vocabulary] = {}
        self._last_pool: tuple[object, list[int]] = None, []
        self._searches: dict[str, Search] = {}

    def vocabulary(self, vocab: str) -> Vocabulary:
        if vocab not in self._vocabularies:
            name = self.list_name.replace("{vocab}", vocab)
            self._vocabularies[vocab] = Vocabulary(self.lexicon, name, vocab, self.offensive)
        return self._vocabularies[vocab]

    def judge(self, vocab: str) -> Judge:
        return Judge(self.bean_set, self.rules, self.vocabulary(vocab).why_unlisted)

    @cached_property
    def machine(self) -> "Machine":
        from ..index.fast.search import Machine

        return Machine(self.index, self.note)

    def search(self, vocab: str) -> Search:
        if vocab not in self._searches:
            self._searches[vocab] = self.search_over(self.vocabulary(vocab).mask)
        return self._searches[vocab]

    def search_over(self, mask: int) -> Search:
        # The kernels are written in vectors, which Python cannot run with the JIT switched off.
        if self.engine == "plain" or os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
            from ..index.plain import PlainSearch

            return PlainSearch(self.index, mask)
        from ..index.fast.search import FastSearch

        return FastSearch(self.machine, mask)

    def barred(self, action: str, word: str, past: Collection[str] = ()) -> list[int]:
        """The ids of the words that an old word may not become."""
        endings = self.rules.barred_endings if action == "take" else ("",)
        ids = map(self.lexicon.find, [*(word + ending for ending in endings), *past])
        return [word_id for word_id in ids if word_id is not None]

    def query(
        self,
        action: str,
        source: LaidWord | None,
        pool: Pool,
        longest: int = limits.WORD_LETTERS,
        past: Collection[str] = (),
    ) -> Query:
        """The search for the plays of one action on one word."""
        tally, shortest = self.bean_set.tally, self.rules.min_length
        # A position asks about one pool many times running.
        faces, in_pool = self._last_pool
        if faces is not pool.faces:
            in_pool = tally(pool.faces)
            self._last_pool = pool.faces, in_pool
        if source is None:
            return Query(in_pool, tally(()), pool.blanks, 0, shortest, longest)
        # In an extension a blank keeps its letter, so it is as good as that letter's bean.
        keep = source.faces if action == "extend" else ()
        old = keep or source.lettered
        need = tally(old)
        return Query(
            have=list(map(operator.add, in_pool, need)),
            need=need,
            blanks=pool.blanks,
            old_blanks=len(source) - len(old),
            shortest=shortest,
            longest=longest,
            keep=keep,
            side_by_side=self.rules.ends_only,
            barred=self.barred(action, source.word, past),
        )

    def find(
        self,
        search: Search,
        action: str,
        source: LaidWord | None,
        pool: Pool,
        longest: int = limits.WORD_LETTERS,
        add: int | None = None,
        past: Collection[str] = (),
        barred: Sequence[int] = (),
    ) -> Found:
        """The plays of one action on one word. `add` is the most beans added to it."""
        most_beans = len(pool.faces) + pool.blanks + len(source or ())
        if source and add is not None:
            most_beans = min(most_beans, len(source) + add)
            longest = min(longest, len(source.word) + 2 * add)
        query = self.query(action, source, pool, longest, past)
        if barred:
            query = query._replace(barred=[*query.barred, *barred])
        layer = Layer(action, source, pool, self.bean_set, self.rules.ends_only)
        return Found(layer, search.tiers(query), query.shortest, longest, most_beans)
