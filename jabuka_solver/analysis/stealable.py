"""Which words can be stolen, when a take may add any beans of the set."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..cores import in_chunks, map_in_order
from ..rules.notation import LaidWord
from ..table import Table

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
    bag = [*(kind.in_bag for kind in bean_set.kinds), 0]

    def work(chunk: list[Asked]) -> list[Row]:
        queries = [table.open_query(*laid) for laid in chunk]
        found = []
        for (faces, blanks), query, exposure in zip(
            chunk, queries, search.exposures(queries, add), strict=True
        ):
            word = "".join(faces)
            word_id = lexicon.find(word)
            stolen = exposure.takes > 0
            found.append(
                Row(
                    word,
                    word if isinstance(faces, str) else str(LaidWord(faces, blanks)),
                    len(faces),
                    None if word_id is None else lexicon.vocab(word_id),
                    all(map(operator.le, query.need, bag)) and len(blanks) <= bean_set.blanks,
                    *exposure[:4],
                    exposure.fewest_added if stolen else None,
                    lexicon.word(exposure.example) if stolen else None,
                )
            )
        return found

    def counted(chunk: list[Row]) -> list[Row]:
        done(len(chunk))
        return chunk

    chunks = in_chunks(asked, 4096 if table.engine == "numba" else 8)
    return chain.from_iterable(map(counted, map_in_order(work, chunks)))


def takers(table: Table, laid: LaidWord, thief_vocab: str, add: int) -> list[LaidWord]:
    """Each word that takes a laid word with at most `add` beans, laid with the fewest.

    They come by beans, and then with the commonest first.
    """
    index, lexicon = table.index, table.lexicon
    query, grades = table.open_query(laid.faces, laid.blanks), table.vocabulary(thief_vocab).grades
    rows = table.search(thief_vocab).rows(query, range(len(laid), len(laid) + add + 1))
    # A word's rows come with ever more doubles, so its last has the fewest beans.
    best = {index.word_id(row): index.faces(row) for row in rows}
    ids = [i for i in best if lexicon.grades[i] in grades and i not in query.barred]
    ids.sort(key=lambda i: (len(best[i]), lexicon.preference(i)))
    return [LaidWord(tuple(best[i])) for i in ids]
