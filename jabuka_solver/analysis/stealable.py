"""Which words can be stolen, when a take may add any beans of the set, and how likely that is."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from string import ascii_lowercase
from typing import Any, NamedTuple

from .. import limits
from ..errors import LimitError, whole_number
from ..hints.engine import Engine, affixed_ids
from ..index.query import Query
from ..index.takes import DRAWS, TakeCounts, Takes, WordsAtRisk
from ..lexicon.lexicon import VOCAB_BITS, VOCABS
from ..rules.notation import LaidWord
from ..rules.odds import chance_of_any, make_chance
from ..rules.position import Target

USUAL_POOL = 10
_USUAL_ADD = 2  # for `take_chance` alone
_DIGITS = 4  # of `take_chance`. More would be only the sample's noise.
_FEW = 1_000  # Spelling more words than this repays a string for every word of the list.
_ROWS_AT_ONCE = 4096
_ODDS_AT_ONCE = 2**15  # They take far longer than the counts, and a progress bar should move.
# About how long the plain search takes for a word: for each cell of the index, and for the odds.
_CELL_SECONDS, _ODDS_SECONDS = 1.5e-6, 4e-3

# Some rows, as a list for each of their fields.
Columns = dict[str, Sequence[Any]]


class StealableRow(NamedTuple):
    """docs/reference/analysis.md explains these columns. Only the odds fill the last two."""

    word: str
    laid: str
    beans: int
    vocab: str | None
    in_bag: bool
    takes_0: int
    takes_1: int
    takes_2: int
    takes: int
    fewest_added: int | None
    example: str | None
    make_chance: float | None = None
    take_chance: float | None = None

    @property
    def close_takes(self) -> int:
        """The takes within two added beans, which are the ones that players see."""
        return self.takes_0 + self.takes_1 + self.takes_2

    @property
    def likely_and_safe(self) -> float:
        """The chance to make it, times the chance that a pool holds no take. 0 with no odds."""
        if self.make_chance is None or self.take_chance is None:
            return 0.0
        return self.make_chance * (1 - self.take_chance)


class AskedWords:
    """Laid words as columns, since a `LaidWord` for each of a list would cost more than its search.

    An id is -1 for a word that is not in the list. `laid` is None if all are laid in singles.
    """

    def __init__(
        self, engine: Engine, words: list[str], ids: Sequence[int], laid: list[LaidWord] | None
    ) -> None:
        self._engine, self.words, self.ids, self._laid = engine, words, ids, laid

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "AskedWords":
        laid = self._laid and self._laid[part]
        return AskedWords(self._engine, self.words[part], self.ids[part], laid)

    def where(self, wanted: Callable[[str], object]) -> "AskedWords":
        kept = list(map(wanted, self.words))
        words, ids = list(compress(self.words, kept)), list(compress(self.ids, kept))
        return AskedWords(self._engine, words, ids, self._laid and list(compress(self._laid, kept)))

    def every_way(self) -> "AskedWords":
        """Each way to lay each of the words without blanks."""
        ways = self._engine.bean_set.ways
        laid = (LaidWord(faces) for word in dict.fromkeys(self.words) for faces in ways(word))
        return words_to_ask(self._engine, laid)

    def as_text(self) -> list[str]:
        return self.words if self._laid is None else list(map(str, self._laid))

    def beans(self) -> list[int]:
        return list(map(len, self._laid or self.words))

    def at_risk(self) -> WordsAtRisk:
        engine, kind = self._engine, self._engine.bean_set.kind
        barred = [self.ids]
        for affix in engine.rules.barred_affixes("take"):
            barred.append(affixed_ids(engine.lexicon, self.words, *affix))
        if self._laid is None:
            letter_kinds = {ord(letter): kind(letter) for letter in ascii_lowercase}
            kinds = "".join(self.words).translate(letter_kinds)
            return WordsAtRisk(kinds, bytes(map(len, self.words)), bytes(len(self)), barred)
        return WordsAtRisk(
            kinds="".join([chr(kind(face)) for laid in self._laid for face in laid.lettered]),
            lettered=bytes(len(laid.lettered) for laid in self._laid),
            blanks=bytes(len(laid.blanks) for laid in self._laid),
            barred=barred,
        )


def words_to_ask(engine: Engine, laid_words: Iterable[LaidWord] | None) -> AskedWords:
    """These laid words, or with None, every word that the judge counts, alphabetically."""
    if laid_words is not None:
        laid = list(laid_words)
        words = [each.word for each in laid]
        return AskedWords(engine, words, affixed_ids(engine.lexicon, words), laid)
    lexicon, tags = engine.lexicon, engine.vocabulary(engine.judge_vocab).tags
    first, word = lexicon.first_id[engine.rules.min_length], lexicon.every_word.__getitem__
    counted = compress(range(first, lexicon.size), map(tags.__contains__, lexicon.tags[first:]))
    ids = array("i", sorted(counted, key=word))
    return AskedWords(engine, list(map(word, ids)), ids, None)


def read_pool(pool: int) -> int:
    """The beans that are drawn for `take_chance`."""
    if whole_number("pool", pool) > limits.POOL_BEANS:
        raise LimitError(f"the pool is past the limit of {limits.POOL_BEANS:,} beans. Give fewer.")
    return int(pool)


class _Searched(NamedTuple):
    """Many laid words, and the numbers that the search gave for them."""

    asked: AskedWords
    counts: TakeCounts
    draws: Sequence[int]  # that hold a take, if the odds are wanted


class Stealable:
    """Takes by the words of one vocabulary, which add at most `add` beans, or any number.

    With a `pool`, the rows have the odds too, for pools of so many beans. With `volunteering`, the
    thief knows only the words that a hint may bring up.
    """

    def __init__(
        self,
        engine: Engine,
        thief_vocab: str,
        add: int | None,
        pool: int | None = None,
        volunteering: bool = False,
    ) -> None:
        self.engine, self.thief_vocab, self.add, self.pool = engine, thief_vocab, add, pool
        self.odds_add = _USUAL_ADD if add is None else add
        self.fields = StealableRow._fields[: -2 if pool is None else None]
        words = engine.vocabulary(thief_vocab)
        self._mask = words.volunteered if volunteering else words.mask
        self._kernels = "take_kernels" if pool is None else "odds_kernels"

    def columns(
        self, asked: AskedWords, done: Callable[[int], object] = lambda _: None
    ) -> Iterator[Columns]:
        """The `fields` of the laid words, in order and some at a time."""
        for searched in self._search_in_parts(asked):
            for start in range(0, len(searched.asked), _ROWS_AT_ONCE):
                columns = self._columns(searched, slice(start, start + _ROWS_AT_ONCE))
                done(len(columns["word"]))
                yield columns

    def rows(
        self, asked: AskedWords, done: Callable[[int], object] = lambda _: None
    ) -> Iterator[StealableRow]:
        for columns in self.columns(asked, done):
            yield from map(StealableRow, *columns.values())

    def row(self, laid: LaidWord) -> StealableRow:
        [searched] = self._search_in_parts(words_to_ask(self.engine, [laid]))
        [row] = map(StealableRow, *self._columns(searched, slice(1)).values())
        return row

    def to_dict(self, row: StealableRow) -> dict[str, Any]:
        return dict(zip(self.fields, row, strict=False))

    def likely_and_safe_as_laid(self, row: StealableRow) -> float:
        """A row's `likely_and_safe`, for its own beans. `make_chance` is for any way to lay it."""
        if row.take_chance is None:
            return 0.0
        bean_set = self.engine.bean_set
        lettered = LaidWord.parse(row.laid, bean_set).lettered
        return chance_of_any([lettered], bean_set) * (1 - row.take_chance)

    def _search_in_parts(self, asked: AskedWords) -> Iterator[_Searched]:
        engine, searches, start = self.engine, self.engine.searches, 0
        word_seconds = _CELL_SECONDS * engine.index.cells
        if self.pool is not None:
            word_seconds += _ODDS_SECONDS
        while start < len(asked):
            fast = searches.use_kernels(self._kernels, (len(asked) - start) * word_seconds)
            takes = searches.takes(self._mask, engine.rules.min_length, fast)
            size = takes.words_at_once
            if self.pool is not None:
                size = min(size, _ODDS_AT_ONCE)
            part = asked[start : start + size]
            if fast:
                yield self._search(takes, part)
            else:
                yield searches.plainly(self._kernels, self._search, takes, part)
            start += size

    def _search(self, takes: Takes, asked: AskedWords) -> _Searched:
        at_risk = asked.at_risk()
        counts = takes.count(at_risk, self.add)
        if self.pool is None:
            return _Searched(asked, counts, ())
        return _Searched(asked, counts, takes.draws_with_take(at_risk, self.odds_add, self.pool))

    def _columns(self, searched: _Searched, part: slice) -> Columns:
        lexicon, tags, asked = self.engine.lexicon, self.engine.lexicon.tags, searched.asked[part]
        counts = TakeCounts._make(list(column[part]) for column in searched.counts)
        spell = lexicon.word if len(searched.asked) <= _FEW else lexicon.every_word.__getitem__
        columns: Columns = {
            **counts._asdict(),
            "word": asked.words,
            "laid": asked.as_text(),
            "beans": asked.beans(),
            "vocab": [None if i < 0 else VOCABS[tags[i] & VOCAB_BITS] for i in asked.ids],
            "fewest_added": [None if added < 0 else added for added in counts.fewest_added],
            "example": [None if i < 0 else spell(i) for i in counts.example],
        }
        if self.pool is not None:
            chances = {word: make_chance(word, self.engine.bean_set) for word in set(asked.words)}
            columns["make_chance"] = [chances[word] for word in asked.words]
            columns["take_chance"] = [
                None if draws < 0 else round(draws / DRAWS, _DIGITS)
                for draws in searched.draws[part]
            ]
        return {name: columns[name] for name in self.fields}

    def takers(self, laid: LaidWord, add: int) -> list[LaidWord]:
        """Each word that takes a laid word with at most `add` beans, laid with the fewest.

        They come by beans, and then with the commonest first.
        """
        engine, index, lexicon = self.engine, self.engine.index, self.engine.lexicon
        query = Query(
            have=engine.bean_set.plenty,
            need=engine.bean_set.tally(laid.lettered),
            old_blanks=len(laid.blanks),
            shortest=engine.rules.min_length,
        )
        rows = engine.search(self.thief_vocab).rows(query, range(len(laid), len(laid) + add + 1))
        # A word's rows come with ever more doubles, so its last has the fewest beans.
        best = {index.word_id(row): index.faces(row) for row in rows}
        tags, barred = engine.vocabulary(self.thief_vocab).tags, engine.barred(Target("take", laid))
        ids = [i for i in best if lexicon.tags[i] in tags and i not in barred]
        ids.sort(key=lambda i: (len(best[i]), lexicon.preference(i)))
        return [LaidWord(tuple(best[i])) for i in ids]
