"""Which words can be stolen, when a take may add any beans of the set."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, starmap
from string import ascii_lowercase
from typing import NamedTuple

from ..hints.engine import Table
from ..index.format import Query, Targets
from ..rules.notation import LaidWord
from ..support.parallel import in_chunks, map_in_threads

# A laid word's faces and the places of its blanks. A word in singles is just its string.
Asked = tuple[Sequence[str], tuple[int, ...]]


class Row(NamedTuple):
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


def whole_list(table: Table, vocab: str) -> list[Asked]:
    words = table.vocabulary(vocab).words()
    return [(word, ()) for word in words if len(word) >= table.rules.min_length]


def named(words: Iterable[LaidWord]) -> list[Asked]:
    return [(laid.faces, laid.blanks) for laid in words]


def every_layout(table: Table, asked: Iterable[Asked]) -> list[Asked]:
    words = dict.fromkeys("".join(faces) for faces, _ in asked)
    return [(faces, ()) for word in words for faces in table.bean_set.ways(word)]


def rows(
    table: Table,
    asked: Sequence[Asked],
    thief_vocab: str,
    add: int | None,
    done: Callable[[int], object] = lambda _: None,
) -> Iterator[Row]:
    """A row for each laid word, in order, worked out on all cores."""
    search, lexicon, bean_set = table.search(thief_vocab), table.lexicon, table.bean_set
    to_kind = {ord(letter): bean_set.kind(letter) for letter in ascii_lowercase}

    def kinds(faces: Sequence[str], blanks: tuple[int, ...]) -> str:
        if isinstance(faces, str):
            return faces.translate(to_kind)
        return "".join(chr(bean_set.kind(face)) for face in LaidWord(faces, blanks).lettered)

    def work(chunk: list[Asked]) -> list[Row]:
        words = ["".join(faces) for faces, _ in chunk]
        barred = [
            [-1 if (i := lexicon.find(word + ending)) is None else i for word in words]
            for ending in table.rules.barred_endings
        ]
        blanks = [len(blanks) for _, blanks in chunk]
        targets = Targets(list(starmap(kinds, chunk)), blanks, barred, table.rules.min_length, add)
        found = search.exposures(targets)
        columns = (
            words,
            [faces if isinstance(faces, str) else str(LaidWord(faces, b)) for faces, b in chunk],
            [len(faces) for faces, _ in chunk],
            [None if i < 0 else lexicon.vocab(i) for i in barred[0]],
            *found[:5],
            [None if added < 0 else added for added in found.fewest_added],
            [None if i < 0 else lexicon.word(i) for i in found.example],
        )
        return list(map(Row._make, zip(*columns, strict=True)))

    def counted(chunk: list[Row]) -> list[Row]:
        done(len(chunk))
        return chunk

    chunks = in_chunks(asked, 4096 if table.engine == "numba" else 8)
    return chain.from_iterable(map(counted, map_in_threads(work, chunks)))


def takers(table: Table, laid: LaidWord, thief_vocab: str, add: int) -> list[LaidWord]:
    """Each word that takes a laid word with at most `add` beans, laid with the fewest.

    They come by beans, and then with the commonest first.
    """
    index, lexicon = table.index, table.lexicon
    need, grades = table.bean_set.tally(laid.lettered), table.vocabulary(thief_vocab).grades
    query = Query(table.bean_set.plenty, need, 0, len(laid.blanks), table.rules.min_length)
    barred = table.barred("take", laid.word)
    rows = table.search(thief_vocab).rows(query, range(len(laid), len(laid) + add + 1))
    # A word's rows come with ever more doubles, so its last has the fewest beans.
    best = {index.word_id(row): index.faces(row) for row in rows}
    ids = [i for i in best if lexicon.grades[i] in grades and i not in barred]
    ids.sort(key=lambda i: (len(best[i]), lexicon.preference(i)))
    return [LaidWord(tuple(best[i])) for i in ids]
