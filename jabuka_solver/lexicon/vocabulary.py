"""The words that count at a table: one vocabulary of a lexicon."""

from functools import cached_property
from itertools import compress
from typing import Any

from .lexicon import DENIED, LEVEL, OFFENSIVE, VOCABS, Lexicon, grades_in


class Vocabulary:
    def __init__(self, lexicon: Lexicon, list_name: str, vocab: str, offensive: bool) -> None:
        self.lexicon, self.list_name = lexicon, list_name
        self.vocab, self.offensive = vocab, offensive
        self.grades = grades_in(vocab, offensive)

    @cached_property
    def mask(self) -> int:
        return self.lexicon.mask(self.grades)

    def find(self, word: str) -> int | None:
        word_id = self.lexicon.find(word)
        return word_id if word_id is None or self.lexicon.grades[word_id] in self.grades else None

    def words(self) -> list[str]:
        """Every word, alphabetically."""
        chosen = map(self.grades.__contains__, self.lexicon.grades)
        return sorted(compress(self.lexicon.every_word, chosen))

    def why_unlisted(self, word: str) -> str | None:
        """Why a word does not count, or None if it does."""
        word_id = self.lexicon.find(word)
        if word_id is None:
            return f'"{word}" is not in the word list.'
        grade = self.lexicon.grades[word_id]
        if grade & DENIED:
            return f'"{word}" is not in the word list, since the table has banned it.'
        if grade & OFFENSIVE and not self.offensive:
            return f'"{word}" is not in the word list without --offensive.'
        if grade not in self.grades:
            return f'"{word}" is not in the word list without --vocab {VOCABS[grade & LEVEL]}.'
        return None

    def identity(self) -> dict[str, Any]:
        """The name, the count and the checksum by which output names this list."""
        return {"name": self.list_name, **self.lexicon.identity(self.vocab, self.offensive)}
