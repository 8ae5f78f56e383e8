"""The laid words that an analysis is asked about."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from string import ascii_lowercase

from ..hints.engine import Engine, affixed_ids
from ..index.takes import WordsAtRisk
from ..rules.notation import LaidWord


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
