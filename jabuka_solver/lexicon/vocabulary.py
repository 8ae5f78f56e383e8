"""The words that count: one vocabulary of a lexicon."""

from functools import cached_property
from itertools import compress
from typing import Any

from ..reasons import Reason, because
from .lexicon import DENIED, OFFENSIVE, Lexicon, tags_in


class Vocabulary:
    def __init__(self, lexicon: Lexicon, list_name: str, vocab: str, offensive: bool) -> None:
        self.lexicon, self.list_name = lexicon, list_name
        self.vocab, self.offensive = vocab, offensive
        self.tags = tags_in(vocab, offensive)

    @cached_property
    def mask(self) -> int:
        """A bit for each word that counts."""
        return self.lexicon.mask(self.vocab, self.offensive)

    @cached_property
    def volunteered(self) -> int:
        """A bit for each word that a hint or a robot may bring up."""
        return self.mask if self.offensive else self.mask & ~self.lexicon.adult_mask()

    def find(self, word: str) -> int | None:
        word_id = self.lexicon.find(word)
        if word_id is None or self.lexicon.tags[word_id] not in self.tags:
            return None
        return word_id

    def words(self) -> list[str]:
        """Every word, alphabetically."""
        chosen = map(self.tags.__contains__, self.lexicon.tags)
        return sorted(compress(self.lexicon.every_word, chosen))

    def why_unlisted(self, word: str) -> Reason | None:
        """Why a word does not count, or None if it does."""
        word_id = self.lexicon.find(word)
        if word_id is None:
            return because("unlisted", word=word)
        tag = self.lexicon.tags[word_id]
        if tag & DENIED:
            return because("banned", word=word)
        if tag & OFFENSIVE and not self.offensive:
            return because("offensive", word=word)
        if tag not in self.tags:
            return because("too_rare", word=word, vocab=self.lexicon.vocab(word_id))
        return None

    def identity(self) -> dict[str, Any]:
        """The name, the count and the checksum by which output names this list."""
        return {"name": self.list_name, **self.lexicon.identity(self.vocab, self.offensive)}
