"""The engine: a word list, beans and house rules, made ready for questions.

It takes values that are already parsed and checked. The solver, the analysis, the game and the
commands all ask it, and it alone turns a position into queries for the search.
"""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from ..index.format import Index
from ..index.loading import BuiltIndex, load_index, load_nodes
from ..index.nodes import Nodes
from ..index.query import Search
from ..index.searches import Searches, if_fast
from ..lexicon.lexicon import Lexicon
from ..lexicon.patterns import matching_words
from ..lexicon.sources import WordLists
from ..lexicon.vocabulary import Vocabulary
from ..reasons import Reason
from ..rules.beans import BeanSet
from ..rules.house import HouseRules
from ..rules.notation import Pool, PoolLike, to_pool
from ..rules.position import Position, Target
from ..support import cache
from .filters import EVERY_PLAY, Filters
from .queries import Sought, barred_ids
from .ranking import Found, Ranking
from .results import Plays, Words

if TYPE_CHECKING:
    from ..index.fast.search import FastSearch
    from ..rules.judge import Judge

ANSWER_FORMAT = 1


class Setup(NamedTuple):
    """The user's choices. They are all that another process needs to start the same engine."""

    lists: WordLists
    vocab: str | None
    offensive: bool
    bean_set: BeanSet
    rules: HouseRules
    search: str


class Engine:
    """Its choices never change, so it can serve several threads, and a copy is the same object."""

    def __init__(self, setup: Setup, quiet: bool = True, index: Index | None = None) -> None:
        self.setup, self.rules = setup, setup.rules
        self.bean_set = setup.bean_set.with_accents(setup.lists.accents)
        # Hints leave out rare words unless asked, but a judge should know them all.
        # Every word of a user's own list counts, whichever vocabulary its counts put it in.
        vocab = setup.vocab if setup.lists.words.origin == "bundled" else "full"
        self.hint_vocab = vocab or "standard"
        self.judge_vocab = vocab or "full"
        self.note = _no_note if quiet else _print_note
        self.index = index or load_index(setup.lists, setup.bean_set, self.note)
        self.lexicon = self.index.lexicon
        self.searches = Searches(self.index, setup.search, self.note)
        self.matching = lru_cache(8)(partial(matching_words, self.lexicon))  # by a `Pattern`
        self._quiet = quiet
        self._lists_noted: set[str] = set()  # by their roles
        self._vocabularies: dict[str, Vocabulary] = {}
        self._search_by_vocab: dict[str, Search] = {}
        self._fast_hints: FastSearch | None = None
        self._nodes_by_vocab: dict[str, Nodes] = {}
        self._last_tally: tuple[object, list[int]] = None, []

    def with_search(self, search: str) -> "Engine":
        if search == self.setup.search:
            return self
        return Engine(self.setup._replace(search=search), self._quiet, self.index)

    def with_rules(self, bean_set: BeanSet, rules: HouseRules) -> "Engine":
        """The same words, for other beans and house rules. Other counts need no other index."""
        if bean_set.same_beans_as(self.bean_set):
            return self.sharing_index(bean_set, rules)
        index: Index | None = None
        if bean_set.same_faces_as(self.bean_set):
            index = self.index.recounted(bean_set)
        elif isinstance(self.index, BuiltIndex) and (opener := self.index.opener_for(bean_set)):
            index = opener().recounted(bean_set)
        engine = Engine(self.setup._replace(bean_set=bean_set, rules=rules), self._quiet, index)
        engine.searches.background = self.searches.background  # A server's never waits.
        return engine

    def can_use(self, bean_set: BeanSet) -> bool:
        """A browser has only the indexes that its site came with."""
        return not isinstance(self.index, BuiltIndex) or bool(self.index.opener_for(bean_set))

    def with_words(self, lists: WordLists, vocab: str | None, offensive: bool) -> "Engine":
        setup = self.setup._replace(lists=lists, vocab=vocab, offensive=offensive)
        if setup == self.setup:
            return self
        engine = Engine(setup, self._quiet, self.index if lists == self.setup.lists else None)
        engine.searches.background = self.searches.background  # A server's never waits.
        return engine

    def sharing_index(self, bean_set: BeanSet, rules: HouseRules) -> "Engine":
        """For beans with the same faces. Words are still weighed by this engine's counts."""
        engine = Engine.__new__(Engine)
        vars(engine).update(vars(self))
        vars(engine).pop("judge", None)
        vars(engine).pop("_sought", None)
        engine.setup = self.setup._replace(bean_set=bean_set, rules=rules)
        engine.bean_set, engine.rules = bean_set.with_accents(self.bean_set.accents), rules
        return engine

    # The words

    def vocabulary(self, vocab: str) -> Vocabulary:
        if vocab not in self._vocabularies:
            name = self.setup.lists.name(vocab)
            self._vocabularies[vocab] = Vocabulary(self.lexicon, name, vocab, self.setup.offensive)
        return self._vocabularies[vocab]

    def heading(self, vocab: str) -> dict[str, Any]:
        """What every JSON answer begins with. It is true only of one list and one bean set."""
        words = self.vocabulary(vocab).identity()
        return {"format": ANSWER_FORMAT, "words": words, "set": self.bean_set.name}

    def note_list_warnings(self, again: bool = False) -> None:
        """Tell what the reader skipped or changed, unless an earlier run has told it.

        The cache remembers the telling and not the reading, which may have been a quiet one.
        A ban that may have failed is told every time.
        """
        for source in self.setup.lists.sources:
            warnings = self.lexicon.reports[source.role]["warnings"]
            if self._quiet or not warnings or source.role in self._lists_noted:
                continue
            told = self.index.name and cache.key(
                "told", self.index.name, source.role, source.path or ""
            )
            always = again or (source.bans and self.lexicon.bans_in_doubt)
            if always or not (told and cache.load(told)):
                self._lists_noted.add(source.role)
                if _printed("\n".join(f"Note: {each}" for each in warnings)):
                    cache.store(told, {}, {})

    def why_unlisted(self, word: str) -> Reason | None:
        """Why the judge does not count a word, or None if it does."""
        return self.vocabulary(self.judge_vocab).why_unlisted(word)

    def vocab_of(self, word: str) -> str:
        """The smallest vocabulary that has a word. An unlisted one counts among the rarest."""
        word_id = self.lexicon.find(word)
        return "full" if word_id is None else self.lexicon.vocab(word_id)

    def define(self, word: str) -> str | None:
        """Only a word that counts is defined, so a definition never seems to overrule the list."""
        from ..lexicon.definitions import define

        return define(word) if self.lexicon.is_english and not self.why_unlisted(word) else None

    @cached_property
    def judge(self) -> "Judge":
        from ..rules.judge import Judge  # A hint has no use for it.

        return Judge(self.bean_set, self.rules, self.why_unlisted, self.vocab_of)

    # The plays

    def search(self, vocab: str) -> Search:
        if vocab not in self._search_by_vocab:
            self._search_by_vocab[vocab] = self.searches.over(self.vocabulary(vocab).mask)
        return self._search_by_vocab[vocab]

    def volunteering(self, vocab: str) -> Search:
        """A search that leaves out the words which are legal but are never brought up."""
        if (key := f"{vocab}, volunteered") not in self._search_by_vocab:
            self._search_by_vocab[key] = self.searches.over(self.vocabulary(vocab).volunteered)
        return self._search_by_vocab[key]

    def nodes(self, vocab: str) -> Nodes:
        if vocab not in self._nodes_by_vocab:
            self._nodes_by_vocab[vocab] = load_nodes(self.index, self.vocabulary(vocab), self.note)
        return self._nodes_by_vocab[vocab]

    def fast_hints(self) -> "FastSearch | None":
        """The numba search of the hints' vocabulary, if it is the one to answer `makeable` now."""
        self._fast_hints = if_fast(self.search(self.hint_vocab), "hint_kernels")
        return self._fast_hints

    def makeable(self, beans: PoolLike, blanks: int = 0) -> Words:
        """The pool comes as the user gave it, since the numba search reads text sooner."""
        fast, shortest = self._fast_hints or self.fast_hints(), self.rules.min_length
        if fast and type(beans) is str and type(blanks) is int:
            typed = fast.makeable_typed(beans, blanks, shortest)
            if typed is not None:
                return Words(typed, fast.spell, self._find_typed)
        search, pool = fast or self.search(self.hint_vocab), to_pool(beans, self.bean_set, blanks)
        found = search.makeable(self.bean_set.tally(pool.faces), pool.blanks, shortest)
        return Words(found, search.spell, self._find_typed)

    def _find_typed(self, word: str) -> int | None:
        return self.lexicon.find(self.bean_set.letters_of(word))

    def plays(
        self, position: Position, side: int, filters: Filters = EVERY_PLAY, vocab: str | None = None
    ) -> Plays:
        """A side's plays, best first. By default they are in the hints' vocabulary."""
        vocab = vocab or self.hint_vocab
        search, sought = self.search(vocab), self._seek_all(position, side, filters)
        if filters.pattern:
            mask = self.vocabulary(vocab).mask
            search = self.searches.over(mask & self.matching(filters.pattern))
        pool = position.pool_for(side)
        tally = self._tally(pool)
        if not (sought and (fast := if_fast(search, "play_kernels"))):
            return self.ranked([each.found_by(search, pool, tally) for each in sought])
        from .best_plays import LazyRanking

        return Plays(LazyRanking(fast, sought, pool, tally, self.lexicon))

    def volunteers(self, word: str) -> bool:
        """Whether a hint may bring up a listed word."""
        word_id = self.lexicon.find(word)
        return self.setup.offensive or word_id is None or not self.lexicon.is_adult(word_id)

    def count_rarer_words(self, position: Position, side: int, filters: Filters) -> int:
        """How many more words the side could play with the full vocabulary."""
        rarer = self.vocabulary("full").mask & ~self.vocabulary(self.hint_vocab).mask
        if rarer and filters.pattern:
            rarer &= self.matching(filters.pattern)
        if not rarer:
            return 0
        search, pool = self.searches.over(rarer), position.pool_for(side)
        sought = self._seek_all(position, side, filters)
        found = [each.found_by(search, pool, self._tally(pool)) for each in sought]
        return Ranking(found, self.lexicon).count_words()

    def _seek_all(self, position: Position, side: int, filters: Filters) -> list[Sought]:
        actions, longest, add, _, make_letters = filters
        return [
            self._sought(each, longest if each.laid else min(longest, make_letters), add)
            for each in position.targets(side)
            if each.action in actions
        ]

    @cached_property
    def _sought(self) -> Callable[[Target, int, int | None], Sought]:
        """In a game, most of a table's words were there at the last look."""
        return lru_cache(256)(partial(Sought, self.lexicon, self.bean_set, self.rules))

    def find(
        self,
        search: Search,
        target: Target,
        pool: Pool,
        filters: Filters = EVERY_PLAY,
    ) -> Found:
        """The plays on one target."""
        sought = self._sought(target, filters.max_length, filters.add)
        return sought.found_by(search, pool, self._tally(pool))

    def ranked(self, found: Sequence[Found]) -> Plays:
        return Plays(Ranking(found, self.lexicon))

    def barred(self, target: Target) -> list[int]:
        return barred_ids(self.lexicon, self.rules, target)

    def _tally(self, pool: Pool) -> list[int]:
        """A position asks about one pool many times running, so the last tally is kept."""
        faces, tally = self._last_tally
        if faces is not pool.faces:
            tally = self.bean_set.tally(pool.faces)
            self._last_tally = pool.faces, tally
        return tally

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process inherits the plain time spent, and need not spend it again."""
        return Engine, (self.setup,), {"spent": self.searches.spent}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.searches.spent |= state["spent"]

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Engine {self.describe()}>"

    def describe(self) -> str:
        words = self.setup.lists.name(self.hint_vocab)
        return f"{words}, {self.bean_set.name} beans, {self.setup.search}"


def affixed_ids(
    lexicon: Lexicon, words: Iterable[str], prefix: str = "", suffix: str = ""
) -> Sequence[int]:
    """The id of each word between a prefix and a suffix, or -1. It is `barred` in bulk."""
    ids = (lexicon.find(prefix + word + suffix) for word in words)
    return [-1 if word_id is None else word_id for word_id in ids]


def _print_note(message: str) -> None:
    _printed(message)


def _printed(note: str) -> bool:
    """Whether anybody can have seen it. One that cannot be written must not cost the answer."""
    if not sys.stderr:  # Without it, `print` would use standard output.
        return False
    try:
        print(note, file=sys.stderr)
    except (OSError, ValueError):  # A closed file raises ValueError.
        return False
    with contextlib.suppress(OSError, ValueError, AttributeError):  # A notebook's is not a file.
        thrown_away = os.path.samestat(os.fstat(sys.stderr.fileno()), os.stat(os.devnull))
        return sys.stderr.isatty() or not thrown_away
    return True


def _no_note(_: str) -> None:
    return
