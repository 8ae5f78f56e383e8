"""Which words can be stolen, when a take may add any beans of the set."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import starmap
from string import ascii_lowercase
from typing import NamedTuple

from ..hints.engine import Engine
from ..index.query import Query, WordsAtRisk
from ..rules.beans import BeanSet
from ..rules.notation import LaidWord
from ..rules.position import Target
from ..support.parallel import in_chunks, map_in_threads

# A laid word's faces and the places of its blanks. A word in singles is just its string, since a
# `LaidWord` for each word of a list would cost more than its search.
Asked = tuple[Sequence[str], tuple[int, ...]]


class StealableRow(NamedTuple):
    """docs/analysis.md explains these columns."""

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

    @property
    def close_takes(self) -> int:
        """The takes within two added beans, which are the ones that players see."""
        return self.takes_0 + self.takes_1 + self.takes_2


def words_to_ask(engine: Engine, words: Iterable[LaidWord] | None) -> list[Asked]:
    """These laid words, or with None, every word that the judge counts."""
    if words is not None:
        return [(laid.faces, laid.blanks) for laid in words]
    listed = engine.vocabulary(engine.judge_vocab).words()
    return [(word, ()) for word in listed if len(word) >= engine.rules.min_length]


def every_way(asked: Iterable[Asked], bean_set: BeanSet) -> list[Asked]:
    """Each way to lay each of the words without blanks."""
    words = dict.fromkeys("".join(faces) for faces, _ in asked)
    return [(faces, ()) for word in words for faces in bean_set.ways(word)]


class Stealable:
    """Takes by the words of one vocabulary, which add at most `add` beans, or any number."""

    def __init__(self, engine: Engine, thief_vocab: str, add: int | None) -> None:
        self.engine, self.thief_vocab, self.add = engine, thief_vocab, add
        self._search = engine.search(thief_vocab)

    def rows(
        self, asked: Sequence[Asked], done: Callable[[int], object] = lambda _: None
    ) -> Iterator[StealableRow]:
        """A row for each laid word, in order, worked out on all cores."""
        for rows in map_in_threads(self._rows, in_chunks(asked, self._search.words_at_once)):
            done(len(rows))
            yield from rows

    def row(self, laid: LaidWord) -> StealableRow:
        [row] = self._rows([(laid.faces, laid.blanks)])
        return row

    def _rows(self, asked: list[Asked]) -> list[StealableRow]:
        lexicon, rules = self.engine.lexicon, self.engine.rules
        words = ["".join(faces) for faces, _ in asked]
        ids_by_ending = {
            ending: [-1 if (i := lexicon.find(word + ending)) is None else i for word in words]
            for ending in rules.barred_endings("take")
        }
        at_risk = WordsAtRisk(
            kinds=list(starmap(self._kinds, asked)),
            blanks=[len(blanks) for _, blanks in asked],
            barred=list(ids_by_ending.values()),
            shortest=rules.min_length,
            add=self.add,
        )
        counts = self._search.count_takes(at_risk)
        columns = {
            **counts._asdict(),
            "word": words,
            "laid": list(starmap(_as_text, asked)),
            "beans": [len(faces) for faces, _ in asked],
            "vocab": [None if i < 0 else lexicon.vocab(i) for i in ids_by_ending[""]],
            "fewest_added": [None if added < 0 else added for added in counts.fewest_added],
            "example": [None if i < 0 else lexicon.word(i) for i in counts.example],
        }
        in_order = [columns[name] for name in StealableRow._fields]
        return list(map(StealableRow._make, zip(*in_order, strict=True)))

    @cached_property
    def _letter_kinds(self) -> dict[int, int]:
        return {ord(letter): self.engine.bean_set.kind(letter) for letter in ascii_lowercase}

    def _kinds(self, faces: Sequence[str], blanks: tuple[int, ...]) -> str:
        if isinstance(faces, str):
            return faces.translate(self._letter_kinds)
        lettered = LaidWord(faces, blanks).lettered
        return "".join(chr(self.engine.bean_set.kind(face)) for face in lettered)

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
        rows = self._search.rows(query, range(len(laid), len(laid) + add + 1))
        # A word's rows come with ever more doubles, so its last has the fewest beans.
        best = {index.word_id(row): index.faces(row) for row in rows}
        tags, barred = engine.vocabulary(self.thief_vocab).tags, engine.barred(Target("take", laid))
        ids = [i for i in best if lexicon.tags[i] in tags and i not in barred]
        ids.sort(key=lambda i: (len(best[i]), lexicon.preference(i)))
        return [LaidWord(tuple(best[i])) for i in ids]


def _as_text(faces: Sequence[str], blanks: tuple[int, ...]) -> str:
    return faces if isinstance(faces, str) else str(LaidWord(faces, blanks))
