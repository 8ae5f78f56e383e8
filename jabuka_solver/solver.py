"""The library's front door: positions in, ordered plays out."""

from collections.abc import Iterable
from typing import Any

from . import limits
from .errors import OptionError, one_of, whole_number
from .files import FilePath
from .index.index import load_index
from .lexicon.lexicon import VOCABS
from .lexicon.sources import WordsLike, bundled_source, open_source
from .position import read_filters, read_view
from .results import Plays, Words
from .rules.bean_files import load_bean_set
from .rules.beans import BeanSet
from .rules.house import HouseRules
from .rules.judge import Call, Verdict
from .rules.notation import (
    LaidWord,
    LaidWordsLike,
    PoolLike,
    read_beans,
    to_laid_word,
    to_pool,
)
from .table import ENGINES, Table, print_note


class Solver:
    """Answers questions about one word list, bean set and choice of house rules.

    One solver can serve several threads. docs/library.md describes the options.
    """

    def __init__(
        self,
        words: WordsLike | None = None,
        *,
        vocab: str | None = None,
        allow: WordsLike | None = None,
        deny: WordsLike | None = None,
        offensive: bool = False,
        bean_set: FilePath | BeanSet = "standard",
        engine: str = "numba",
        min_length: int = limits.SHORTEST_WORD,
        ends_only: bool = False,
        no_plurals: bool = False,
        quiet: bool = False,
    ) -> None:
        # Hints leave out rare words unless asked, but a judge should know them all.
        self._hint_vocab = "standard" if vocab is None else one_of("vocab", vocab, VOCABS)
        self._judge_vocab = vocab or "full"
        shortest = whole_number("min_length", min_length, limits.SHORTEST_WORD)
        rules = HouseRules(
            min(shortest, limits.WORD_LETTERS + 1), bool(ends_only), bool(no_plurals)
        )
        one_of("engine", engine, ENGINES)
        beans = load_bean_set(bean_set)
        if sum(isinstance(given, str) and given == "-" for given in (words, allow, deny)) > 1:
            raise OptionError(
                "only one list can come from standard input. Name a file for the rest."
            )

        sources = {"words": bundled_source() if words is None else open_source(words)}
        name = "english ({vocab})" if words is None else sources["words"].name
        for role, given in (("allow", allow), ("deny", deny)):
            if given is not None:
                sources[role] = open_source(given, f"the {role} list")
                name += f" {'+' if role == 'allow' else '-'} {sources[role].name}"
        note = (lambda _: None) if quiet else print_note
        index = load_index(sources, beans, note)
        self._table = Table(index, name, bool(offensive), rules, engine, note)

    @property
    def word_list(self) -> dict[str, Any]:
        """The `name`, `count` and `sha256` of the words that hints draw on."""
        return self._table.vocabulary(self._hint_vocab).identity()

    def makeable(self, beans: PoolLike, *, blanks: int = 0) -> Words:
        """Each word that the pool can make, once: shorter ones first, then alphabetically."""
        table = self._table
        pool = to_pool(beans, table.bean_set, blanks)
        search = table.search(self._hint_vocab)
        have = table.bean_set.tally(pool.faces)
        found = search.makeable(have, pool.blanks, table.rules.min_length)
        return Words(found, search, table.lexicon)

    def solve(
        self,
        beans: PoolLike = "",
        *,
        theirs: LaidWordsLike = (),
        mine: LaidWordsLike = (),
        blanks: int = 0,
        action: str | Iterable[str] | None = None,
        max_length: int | None = None,
        add: int | None = None,
    ) -> Plays:
        """Every make, take and extension, best first."""
        table = self._table
        view = read_view(table.bean_set, beans, blanks, theirs, mine)
        filters = read_filters(action, max_length, add)
        return Plays(view.find(table, table.search(self._hint_vocab), filters), table.lexicon)

    def check(
        self,
        word: str | LaidWord,
        beans: PoolLike | None = None,
        *,
        take: str | LaidWord | None = None,
        extend: str | LaidWord | None = None,
        blanks: int = 0,
    ) -> Verdict:
        """Judge a play. With a word alone, say whether it is in the list.

        A plain word may be laid in any way. One with its beans spelled out is judged as spelled.
        """
        bean_set = self._table.bean_set
        if take is not None and extend is not None:
            raise OptionError("a play takes a word or extends one, never both. Give only one.")
        old = extend if take is None else take
        source = None if old is None else to_laid_word(old, bean_set)
        action = "extend" if extend is not None else "take" if take is not None else "make"
        laid = LaidWord(*read_beans(str(word) if isinstance(word, LaidWord) else word, bean_set))
        spelled = isinstance(word, LaidWord) or str(laid) != laid.word or "-" in word
        call = Call(
            word=laid.word,
            action=None if beans is None and old is None and not blanks else action,
            pool=to_pool("" if beans is None else beans, bean_set, blanks),
            source=source,
            spelled=laid if spelled else None,
        )
        return self._table.judge(self._judge_vocab).judge(call)

    def __repr__(self) -> str:
        table = self._table
        return f"<Solver {self.word_list['name']}, {table.bean_set.name} beans, {table.engine}>"
