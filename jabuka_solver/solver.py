"""The library's front door: positions in, ordered plays out."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from . import limits
from .errors import NotationError, OptionError, one_of, quoted, whole_number
from .hints.engine import ENGINES, Table, print_note
from .hints.filters import Filters, Past, read_add, read_filters, read_view
from .hints.results import Plays, Words
from .hints.risk import Risk, Thief
from .index.format import Index, load_index
from .lexicon.lexicon import VOCABS
from .lexicon.sources import Source, WordsLike, bundled_source, open_source
from .rules.bean_files import load_bean_set
from .rules.beans import BeanSet
from .rules.house import HouseRules
from .rules.judge import Call, Verdict
from .rules.notation import (
    LaidWord,
    LaidWordsLike,
    Pool,
    PoolLike,
    is_spelled,
    read_beans,
    to_laid_word,
    to_laid_words,
    to_pool,
)
from .rules.play import Play
from .support.files import FilePath

# Most of the analysis is imported where it is used, to keep it off the path of a single hint.
if TYPE_CHECKING:
    import networkx

    from .analysis.word_graph import Steps


def _no_note(_: str) -> None:
    return


class _Recipe(NamedTuple):
    """All that another process needs to set the same table."""

    sources: dict[str, Source]
    bean_set: BeanSet
    name: str
    offensive: bool
    rules: HouseRules
    engine: str

    def table(self, note: Callable[[str], None], index: Index | None = None) -> Table:
        index = index or load_index(self.sources, self.bean_set, note)
        return Table(index, self.name, self.offensive, self.rules, self.engine, note)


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
                sources[role] = open_source(given, f"the {role} list")._replace(role=role)
                name += f" {'+' if role == 'allow' else '-'} {sources[role].name}"
        note = _no_note if quiet else print_note
        self._recipe = _Recipe(sources, beans, name, bool(offensive), rules, engine)
        self._table = self._recipe.table(note)
        for report in self._table.lexicon.reports.values():
            for warning in report["warnings"]:
                note(f"Note: {warning}")

    def __getstate__(self) -> tuple[Any, ...]:
        return self._recipe, self._hint_vocab, self._judge_vocab

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._recipe, self._hint_vocab, self._judge_vocab = state
        self._table = self._recipe.table(_no_note)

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

    def batch(
        self,
        pools: Iterable[PoolLike],
        *,
        limit: int | None = None,
        count: bool = False,
        cores: int | None = None,
        **position: Any,
    ) -> Iterator[dict[str, Any]]:
        """An answer for each pool, in order, on all cores. `position` is passed to `solve`."""
        from .hints.batch import Batch, holds_a_pool

        if isinstance(pools, str) or not isinstance(pools, Iterable):
            raise OptionError("a batch is a list of pools, or an open file. For one, use solve().")
        in_file = hasattr(pools, "readline")
        lines = (line for line in enumerate(pools, 1) if not in_file or holds_a_pool(line[1]))
        return Batch(self, limit, count, position).answers(lines, cores)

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
        call = Call(
            word=laid.word,
            action=None if beans is None and old is None and not blanks else action,
            pool=to_pool("" if beans is None else beans, bean_set, blanks),
            source=source,
            spelled=laid if is_spelled(word, laid) else None,
        )
        return self._table.judge(self._judge_vocab).judge(call)

    def risk(self, play: Play, *, their_blanks: int = 0, thief_vocab: str | None = None) -> Risk:
        """How an opponent could take a play straight back, from the beans that it leaves."""
        return self._thief(their_blanks, thief_vocab).risk(_found(play))

    def safest(
        self, plays: Iterable[Play], *, their_blanks: int = 0, thief_vocab: str | None = None
    ) -> Iterator[Risk]:
        """The plays by their swing after the worst take, each laid in its safest way."""
        if not isinstance(plays, Plays):
            plays = sorted(map(_found, plays), key=lambda play: -play.swing)
        return self._thief(their_blanks, thief_vocab).safest(plays)

    def _thief(self, blanks: int, vocab: str | None, past: Past | None = None) -> Thief:
        vocab = self._hint_vocab if vocab is None else one_of("thief_vocab", vocab, VOCABS)
        return Thief(
            self._table, vocab, Pool((), whole_number("their_blanks", blanks)).blanks, past
        )

    def near(
        self, beans: PoolLike = "", *, theirs: LaidWordsLike = (), mine: LaidWordsLike = ()
    ) -> dict[str, Play]:
        """For each bean that a flip might turn up, the best easy play that it would open."""
        from .hints.near import near

        return near(self._table, read_view(self._table.bean_set, beans, 0, theirs, mine), Filters())

    def stealable(
        self,
        words: LaidWordsLike = None,
        *,
        add: int | None = None,
        thief_vocab: str = "full",
        layouts: bool = False,
    ) -> list[dict[str, Any]]:
        """A row for each laid word, with how many words can take it. With no words, the list."""
        from .analysis import stealable

        table, vocab = self._table, one_of("thief_vocab", thief_vocab, VOCABS)
        most = None if add is None else read_add(add)
        if words is None:
            asked = stealable.whole_list(table, self._judge_vocab)
        else:
            asked = stealable.named(to_laid_words(words, table.bean_set))
        asked = stealable.every_layout(table, asked) if layouts else asked
        return [row._asdict() for row in stealable.rows(table, asked, vocab, most)]

    def graph(
        self, word: str | LaidWord, *, depth: int = 1, add: int = 1, reverse: bool = False
    ) -> "networkx.DiGraph":
        """What a laid word can become in `depth` plays, or with `reverse`, come from."""
        from .analysis.neighbourhood import neighbourhood

        return neighbourhood(
            self._steps(add), self._node(word), whole_number("depth", depth), bool(reverse)
        )

    def path(
        self, start: str | LaidWord, goal: str | LaidWord, *, add: int = 1
    ) -> list[str] | None:
        """The laid words of a shortest chain of takes, with both ends, or None if there is none."""
        from .analysis.paths import shortest_chain

        spelled = is_spelled(goal, self._node(goal))
        chain = shortest_chain(self._steps(add), self._node(start), self._node(goal), spelled)
        return None if chain is None else [str(laid) for laid in chain]

    def family_graph(self) -> "networkx.DiGraph":
        """The one-bean takes of the whole list, with words of the same beans as one node."""
        from .analysis.families import Families

        return Families(self._steps(1)).graph()

    def _steps(self, add: int) -> "Steps":
        from .analysis.word_graph import Steps

        return Steps(self._table, self._judge_vocab, read_add(add))

    def _define(self, word: str) -> str | None:
        """Only a word that counts is defined, so a definition never seems to overrule the list."""
        from .lexicon.definitions import define

        return (
            None if self._table.vocabulary(self._judge_vocab).why_unlisted(word) else define(word)
        )

    def _with(self, **changes: Any) -> "Solver":
        """This solver with another engine, bean set or house rules."""
        twin, table = Solver.__new__(Solver), self._table
        vars(twin).update(vars(self), _recipe=self._recipe._replace(**changes))
        twin._table = twin._recipe.table(table.note, None if "bean_set" in changes else table.index)
        return twin

    def _node(self, word: str | LaidWord) -> LaidWord:
        laid = to_laid_word(word, self._table.bean_set)
        if laid.blanks:
            raise NotationError(f'"{laid}" has a blank, and the graph has none. Type its letter.')
        return laid

    def __repr__(self) -> str:
        table = self._table
        return f"<Solver {self.word_list['name']}, {table.bean_set.name} beans, {table.engine}>"


def _found(play: object) -> Play:
    if not isinstance(play, Play):
        raise OptionError(f"{quoted(play)} is not a Play. Pass one that solve() returned.")
    return play
