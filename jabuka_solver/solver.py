"""The library's front door. It reads its arguments and hands them on to the engine."""

from __future__ import annotations  # so that help() shows the names of types, and not their parts

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Self

from . import limits
from .advice.advisor import advise, read_question
from .advice.tips import Advice
from .errors import OptionError, one_of, quoted, require_type, whole_number
from .hints.engine import Engine, Setup
from .hints.filters import read_add, read_filters
from .hints.reach import LEFT_OUT, USUAL_REACH, read_reach, read_reaches, read_thief
from .hints.results import Plays, Words
from .index.searches import SEARCHES
from .lexicon.lexicon import VOCABS
from .lexicon.patterns import LengthLike, read_pattern
from .lexicon.sources import HowToRead, WordsLike, open_lists, overruled
from .names import AccentsName, ActionName, CapitalsName, EngineName, ReachName, VocabName
from .rules.bean_files import BeanSetLike, load_bean_set
from .rules.house import read_house_rules
from .rules.notation import (
    LaidWord,
    LaidWordsLike,
    PoolLike,
    is_spelled,
    read_blanks,
    to_laid_word,
    to_laid_words,
    to_pool,
)
from .rules.play import Play, require_play
from .rules.position import Position, limit_laid_words, read_position
from .rules.verdict import Verdict
from .support.files import FilePath, require_path
from .support.folders import counted_bag, found_settings

# Whatever a hint has no use for is imported where it is used, to keep the hint quick.
if TYPE_CHECKING:
    import networkx
    import numpy
    from numpy.typing import NDArray

    from .advice.risk import Risk, Risks


class Solver:
    """Answers questions about one word list, bean set and choice of house rules.

    >>> solver = Solver()
    >>> "random" in solver.makeable("a o nd r m")
    True
    >>> solver.solve("s", theirs="po[nd]", add=1)[0].swing
    7
    >>> solver.check("ponds", "s", take="po[nd]").legal
    True

    One solver can serve several threads. Bad input raises a JabukaError at the call.

    Keywords:
        words         Your own list: a file's name, or an iterable of the words.
        allow, deny   The table's additions and bans, given as `words` is.
        vocab         How much of the bundled list to use. By default hints use
                      "standard", and all else "full".
        offensive     Lets in the bundled words that are flagged as offensive.
        column, allow_column, deny_column
                      A list's column: a number from 1, a name in its header, or "all".
        capitals      Whether entries with a capital are "names" or "words".
        accents       Lay an a with two dots as a ("plain") or "ae", or "skip" its word.
        bean_set      "standard", "printed", a TOML file, or rows as `beans()` gives them.
        min_length, ends_only, no_plurals
                      House rules: the shortest word, extensions only at a word's ends,
                      and no take that only adds s or es.
        reach, their_reach
                      Yours and the opponents', for a call that names none. Yours is
                      "family" unless given, and theirs is as yours.
        engine        "auto", "plain" or "numba". The answers are the same.
        quiet         Silences the notes on standard error.

    What the methods take:
        PoolLike      Beans, as in "a o nd r m", or an iterable of them. Any face names
                      its bean, two letters are a double, and ? or _ is your blank.
        LaidWordsLike
                      Laid words, as in "cat [po]n(d)", or an iterable of them. Brackets
                      mark a double, and parentheses a blank.
        Position      A whole table, in place of beans and words. `side`, from 0, asks.
        theirs, mine  The words that you may take, and those that you may extend.
        blanks, their_blanks
                      The blanks in your hand, and in an opponent's.
        action        Only "make", "take" or "extend", or several of those.
        max_length    The most letters of a word.
        add           The most beans added to a laid word.
        pattern       Only words such as "qu*" or "?a??".
        length        Only words of so many letters: 5, range(4, 7) or "4-6".
        thief_vocab   The words that an opponent knows.
        VocabName     "common", "standard" or "full". Each holds those before it.
        ReachName     What a player can see in a race: "child", "family", "club" or
                      "perfect".
    """

    def __init__(
        self,
        words: WordsLike | None = None,
        *,
        vocab: VocabName | None = None,
        allow: WordsLike | None = None,
        deny: WordsLike | None = None,
        column: int | str | None = None,
        allow_column: int | str | None = None,
        deny_column: int | str | None = None,
        capitals: CapitalsName | None = None,
        accents: AccentsName | None = None,
        offensive: bool = False,
        bean_set: BeanSetLike = "standard",
        engine: EngineName = "auto",
        min_length: int = limits.SHORTEST_WORD,
        ends_only: bool = False,
        no_plurals: bool = False,
        reach: ReachName | None = None,
        their_reach: ReachName | None = None,
        quiet: bool = False,
    ) -> None:
        own, _ = read_reaches(USUAL_REACH if reach is None else reach, their_reach)
        self._reach, self._their_reach = own.name, their_reach
        how_to_read = HowToRead(column, allow_column, deny_column, capitals, accents)
        setup = Setup(
            vocab=None if vocab is None else one_of("vocab", vocab, VOCABS),
            rules=read_house_rules(min_length, ends_only=ends_only, no_plurals=no_plurals),
            search=one_of("engine", engine, SEARCHES),
            bean_set=load_bean_set(bean_set),
            lists=open_lists(words, allow, deny, how_to_read),
            offensive=bool(offensive),
        )
        self._engine = Engine(setup, quiet)
        self._engine.note_list_warnings()

    @classmethod
    def from_settings(cls, path: FilePath | None = None, **keywords: Any) -> Self:
        """The solver that the commands would use: with your settings, reaches and counted bag.

        `path` names the settings file. Otherwise it is the one that JABUKA_SETTINGS names,
        jabuka.toml in the current folder, or your own settings.toml, if there is any.
        `keywords` are those of `Solver`, and overrule the file.
        """
        from .settings import read_settings

        if path is None:
            path = found_settings()
        else:
            require_path(path)
        usual = {} if path is None else read_settings(path)
        return cls(**overruled({"bean_set": counted_bag() or "standard"} | usual, keywords))

    @property
    def word_list(self) -> dict[str, Any]:
        """The `name`, `count` and `sha256` of the words that hints draw on."""
        return self._engine.vocabulary(self._engine.hint_vocab).identity()

    def words(self, *, pattern: str | None = None, length: LengthLike | None = None) -> list[str]:
        """The words of the list, alphabetically, as `jabuka words --list` prints them."""
        from .hints.word_search import listed_words

        return listed_words(self._engine, read_pattern(pattern, length, self._engine.bean_set))

    def word_rows(
        self, *, pattern: str | None = None, length: LengthLike | None = None
    ) -> list[dict[str, Any]]:
        """A row for each of `words`, with its `vocab`, `familiarity` and `adult`."""
        from .hints.word_search import word_rows

        return list(word_rows(self._engine, self.words(pattern=pattern, length=length)))

    def beans(self) -> list[dict[str, Any]]:
        """A row for each kind of lettered bean, with the singles first."""
        bean_set = self._engine.bean_set
        return [
            {
                "bean": str(kind),
                "faces": list(kind.faces),
                "double": kind.double,
                "count": kind.in_bag,
                "estimated": bean_set.estimated,
                "source": kind.source,
            }
            for kind in bean_set.kinds
        ]

    def twists(self, word: str | LaidWord) -> list[Play]:
        """The takes of a laid word by twisting alone, with each bean left in its place."""
        from .hints.word_search import twists_of

        return twists_of(self._engine, to_laid_word(word, self._engine.bean_set))

    def makeable(self, beans: PoolLike, *, blanks: int = 0) -> Words:
        """Each word that the pool can make, once: shorter ones first, then alphabetically."""
        return self._engine.makeable(beans, blanks)

    def count_makeable(self, pools: Iterable[PoolLike]) -> NDArray[numpy.int64]:
        """`len(makeable(pool))` for each of the pools, as a NumPy array, sooner than by a loop."""
        from .hints.counting import count_makeable

        return count_makeable(self._engine, pools)

    def solve(
        self,
        beans: PoolLike | Position = "",
        *,
        theirs: LaidWordsLike = (),
        mine: LaidWordsLike = (),
        blanks: int = 0,
        side: int = 0,
        action: ActionName | Iterable[ActionName] | None = None,
        max_length: int | None = None,
        add: int | None = None,
        pattern: str | None = None,
        length: LengthLike | None = None,
    ) -> Plays:
        """Every make, take and extension, best first, for typed beans or a `Position`'s `side`."""
        position = self._position(beans, side, theirs, mine, blanks)
        filters = read_filters(action, max_length, add, pattern, length, self._engine.bean_set)
        return self._engine.plays(position, side, filters)

    def advise(
        self,
        beans: PoolLike | Position = "",
        *,
        theirs: LaidWordsLike = (),
        mine: LaidWordsLike = (),
        blanks: int = 0,
        their_blanks: int | None = None,
        face_down: int | None = None,
        side: int = 0,
        reach: ReachName | None = LEFT_OUT,
        their_reach: ReachName | None = None,
        think: int = 0,
        seed: int = 0,
        limit: int | None = 10,
        action: ActionName | Iterable[ActionName] | None = None,
        max_length: int | None = None,
        add: int | None = None,
        pattern: str | None = None,
        length: LengthLike | None = None,
    ) -> Advice:
        """Which play wins against people, for typed beans or a `Position`'s `side`.

        A reach that is left out, or None, is the solver's: "family" unless it was given another.
        `face_down` is by default the rest of the bag.
        `think` is a number of play-outs, which a `seed` repeats. With 0 the advice is quick, and
        needs no numba. `limit` is the most tips, and None gives every play within reach.
        """
        engine = self._engine
        position = self._position(beans, side, theirs, mine, blanks, their_blanks, face_down)
        own, other = read_reaches(
            self._reach if reach is None or reach is LEFT_OUT else reach,
            self._their_reach if their_reach is None else their_reach,
        )
        filters = read_filters(action, max_length, add, pattern, length, self._engine.bean_set)
        own = own.narrowed(filters=filters)
        question = read_question(own, other, think, seed, limit, filters.pattern)
        return advise(engine, position, side, question)

    def batch(
        self,
        pools: Iterable[PoolLike],
        *,
        limit: int | None = None,
        count: bool = False,
        cores: int | None = None,
        **position: Any,
    ) -> Iterator[dict[str, Any]]:
        """A dict for each of the pools, in order, with its `total` and its best `limit` plays.

        `count` leaves out the plays, `cores` is by default all, and `position` holds keywords of
        `solve`.
        """
        from .hints.batch import Batch, numbered

        lines = numbered(pools)
        return Batch(self._engine, limit, count, position).answers(lines, cores)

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

        `take` or `extend` is the old laid word. With neither, the play is a make from `beans`.
        A plain word may be laid in any way. One with its beans spelled out is judged as spelled.
        """
        from .rules.judge import read_call

        bean_set = self._engine.bean_set
        action, source = None, None
        if take is not None and extend is not None:
            raise OptionError("a play takes a word or extends one, never both. Give only one.")
        if take is not None:
            action, source = "take", to_laid_word(take, bean_set)
        elif extend is not None:
            action, source = "extend", to_laid_word(extend, bean_set)
        elif beans is not None or blanks:
            action = "make"
        call = read_call(word, bean_set)
        pool = to_pool("" if beans is None else beans, bean_set, blanks)
        return self._engine.judge.judge(call._replace(action=action, pool=pool, source=source))

    def risk(
        self,
        play: Play,
        position: Position | None = None,
        *,
        side: int = 0,
        their_blanks: int | None = None,
        thief_vocab: VocabName | None = None,
        their_reach: ReachName | None = None,
    ) -> Risk:
        """How an opponent could take a play straight back, from the beans that it leaves.

        A position tells the opponents' blanks, and the spellings that a word may not go back to.
        """
        risks = self._risks(position, side, their_blanks, thief_vocab, their_reach)
        return risks.of(_checked(play, position, side))

    def safest(
        self,
        plays: Iterable[Play],
        position: Position | None = None,
        *,
        side: int = 0,
        their_blanks: int | None = None,
        thief_vocab: VocabName | None = None,
        their_reach: ReachName | None = None,
    ) -> Iterator[Risk]:
        """The plays by their swing after the worst take, each laid in its safest way.

        After a position's final flip, the plays that win come first.
        """
        risks = self._risks(position, side, their_blanks, thief_vocab, their_reach)
        if not isinstance(plays, Iterable):
            raise OptionError(f"safest weighs a list of plays, not {quoted(plays)}. Try risk().")
        checked = (_checked(play, position, side) for play in plays)
        if isinstance(plays, Plays):
            # These are in order, and too many to read at once. The first shows most mistakes.
            by_swing: Iterable[Play] = chain(list(islice(checked, 1)), checked)
        else:
            by_swing = sorted(checked, key=lambda play: -play.swing)
        return risks.safest(by_swing)

    def near(
        self,
        beans: PoolLike | Position = "",
        *,
        theirs: LaidWordsLike = (),
        mine: LaidWordsLike = (),
        side: int = 0,
        reach: ReachName | None = None,
        pattern: str | None = None,
        length: LengthLike | None = None,
    ) -> dict[str, Play]:
        """For each bean that a flip might turn up, likeliest first, the best play that it opens."""
        from .hints.near import near

        engine, position = self._engine, self._position(beans, side, theirs, mine, 0)
        within = read_reach("reach", self._reach if reach is None else reach)
        filters = read_filters(pattern=pattern, length=length, bean_set=engine.bean_set)
        return {each.bean: each.play for each in near(engine, position, side, within, filters)}

    def stealable(
        self,
        words: LaidWordsLike = None,
        *,
        add: int | None = None,
        thief_vocab: VocabName = "full",
        layouts: bool = False,
        odds: bool | None = None,
        pool: int | None = None,
    ) -> list[dict[str, Any]]:
        """A row for each laid word, with how many words can take it. With no words, the list.

        `layouts` gives a row for every way to lay a word. `odds` adds `make_chance`, and
        `take_chance` for `pool` beans. Both rest on the bean counts.
        """
        from .analysis.stealable import USUAL_POOL, Stealable, read_pool, words_to_ask

        engine = self._engine
        vocab = one_of("thief_vocab", thief_vocab, VOCABS)
        add = None if add is None else read_add(add)
        drawn = USUAL_POOL if pool is None else read_pool(pool)
        with_odds = pool is not None if odds is None else odds
        stealable = Stealable(engine, vocab, add, drawn if with_odds else None)
        asked = words_to_ask(
            engine, None if words is None else to_laid_words(words, engine.bean_set)
        )
        if layouts:
            asked = asked.every_way()
        return list(map(stealable.to_dict, stealable.rows(asked)))

    def graph(
        self, word: str | LaidWord, *, depth: int = 1, add: int = 1, reverse: bool = False
    ) -> networkx.DiGraph:
        """What a laid word can become in `depth` plays, or with `reverse`, come from."""
        from .analysis.neighbourhood import neighbourhood
        from .analysis.word_graph import WordGraph

        graph = WordGraph(self._engine, read_add(add))
        root = graph.read_node(word)
        return neighbourhood(graph, root, whole_number("depth", depth), bool(reverse))

    def path(
        self, start: str | LaidWord, goal: str | LaidWord, *, add: int = 1
    ) -> list[str] | None:
        """The laid words of a shortest chain of takes from `start` to `goal`, or else None."""
        from .analysis.paths import shortest_chain
        from .analysis.word_graph import WordGraph

        graph = WordGraph(self._engine, read_add(add))
        first, last = graph.read_node(start), graph.read_node(goal)
        chain = shortest_chain(graph, first, last, is_spelled(goal, last))
        return None if chain is None else [str(laid) for laid in chain]

    def family_graph(self) -> networkx.DiGraph:
        """The one-bean plays of the whole list, with words of the same beans as one node."""
        from .analysis.families import Families
        from .analysis.word_graph import WordGraph

        return Families(WordGraph(self._engine, add=1)).graph()

    def _position(
        self,
        beans: PoolLike | Position,
        side: int,
        theirs: LaidWordsLike,
        mine: LaidWordsLike,
        blanks: int,
        their_blanks: int | None = None,
        face_down: int | None = None,
    ) -> Position:
        """The position that was passed, or the one that was typed."""
        bean_set = self._engine.bean_set
        if not isinstance(beans, Position):
            _refuse_side(side)
            return Position.parse(
                beans,
                theirs=theirs,
                mine=mine,
                blanks=blanks,
                their_blanks=their_blanks,
                face_down=face_down,
                bean_set=bean_set,
            )
        if theirs or mine or blanks:
            raise OptionError("a Position has its words and blanks. Drop theirs, mine and blanks.")
        position = read_position(beans, bean_set)
        position.require_side(side)
        limit_laid_words(len(set(position.words)))
        if their_blanks is not None or face_down is not None:
            raise OptionError("a Position has its own their_blanks and face_down. Drop them.")
        return position

    def _risks(
        self,
        position: Position | None,
        side: int,
        blanks: int | None,
        vocab: VocabName | None,
        reach: ReachName | None,
    ) -> Risks:
        from .advice.risk import Risks

        engine = self._engine
        if position is None:
            _refuse_side(side)
        else:
            position = read_position(position, engine.bean_set)
            position.require_side(side)
        held = None if blanks is None else read_blanks("their_blanks", blanks)
        if reach is None:
            reach = self._their_reach or self._reach
        return Risks(engine, read_thief(reach, vocab, engine.judge_vocab), position, side, held)

    def __repr__(self) -> str:
        reach = "" if self._reach == USUAL_REACH else f", {self._reach} reach"
        theirs = f", against {self._their_reach} reach" if self._their_reach else ""
        return f"<Solver {self._engine.describe()}{reach}{theirs}>"


def engine_of(solver: Solver) -> Engine:
    """A solver's engine, for the rooms that are built on both. It is no part of the surface."""
    require_type(solver, Solver, "Pass one, such as Solver().")
    return solver._engine


def solver_for(engine: Engine, like: Solver | None = None) -> Solver:
    """It has the reaches of any solver that it is `like`."""
    solver = Solver.__new__(Solver)
    solver._engine = engine
    solver._reach, solver._their_reach = (
        (like._reach, like._their_reach) if like else (USUAL_REACH, None)
    )
    return solver


def _refuse_side(side: int) -> None:
    if side != 0:
        raise OptionError("side goes with a Position. Pass one, or drop side.")


def _checked(play: Play, position: Position | None, side: int) -> Play:
    """The play, once it is known to belong to any position that came with it."""
    require_play(play)
    if position is not None and not _found_in(position, side, play):
        raise OptionError(
            f"{quoted(play)} was not found for side {side} of this position. "
            "Pass the position and the side that solve() was given."
        )
    return play


def _found_in(position: Position, side: int, play: Play) -> bool:
    had, has = Counter(play.pool.faces), Counter(position.pool)
    # A play from `near` has one bean more than the position.
    if not has <= had or had.total() > has.total() + 1 or play.blanks > position.blanks[side]:
        return False
    if play.source is None:
        return True
    return bool(position.words_to_play_on(side, play.action, play.word, play.source))
