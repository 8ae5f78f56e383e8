"""From entries to words: case, accents, names and what is not a word."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from ... import limits
from ...errors import LimitError
from ...support.encodings import fold

_QUOTES = {'""', "''", "\u201c\u201d", "\u2018\u2019"}
_BOOLEANS = ("TRUE", "FALSE")  # A spreadsheet puts these two words in capitals.
_LONGEST = 4 * limits.WORD_LETTERS  # Room for accents, and for the brackets of a laid word.


class Entries:
    """Entries held as joined text, so that too many are refused before they fill memory."""

    def __init__(self, entries: Iterable[str], where: str) -> None:
        self.blocks: list[str] = []
        self.count = self.lower = self.capitalised = 0
        stream = iter(entries)
        while block := list(islice(stream, 4096)):
            self.count += len(block)
            if self.count > limits.LIST_WORDS:
                raise LimitError(
                    f"{where} is past the limit of {limits.LIST_WORDS:,} words. Use a smaller one."
                )
            if max(map(len, block)) > _LONGEST:
                block = [entry.strip()[:_LONGEST] for entry in block]
            joined = "\n".join(block)
            if joined.count("\n") >= len(block):
                joined = "\n".join(entry.replace("\n", " ") for entry in block)
            self.blocks.append(joined)
            lower = sum(map(str.islower, block))
            self.lower += lower
            if lower < len(block):
                self.capitalised += sum(entry != entry.lower() for entry in block)

    def words(
        self,
        skip_names: bool,
        as_laid: Callable[[str], str | None] | None,
        skip: Callable[[str, str], None],
    ) -> Iterator[str]:
        """The entries that are words, in plain letters. `skip` is told of each of the others."""
        for block in self.blocks:
            for entry in block.split("\n"):
                if entry.isascii() and entry.isalpha():
                    word = entry.lower()
                else:
                    entry = _unquoted(entry)
                    word = fold(entry).strip()
                    if as_laid and set(word) & set("[(_") and (laid := as_laid(word)):
                        yield laid
                        continue
                    # Folding would also make letters of signs such as the trade mark.
                    if not (word.isascii() and word.isalpha()) or "\u2122" in entry:
                        skip("not only letters", entry)
                        continue
                if skip_names and entry != entry.lower() and entry not in _BOOLEANS:
                    skip("names and abbreviations", entry)
                elif len(word) < limits.SHORTEST_WORD:
                    skip(f"under {limits.SHORTEST_WORD} letters", entry)
                elif len(word) > limits.WORD_LETTERS:
                    skip(f"over {limits.WORD_LETTERS} letters", entry)
                else:
                    yield word


def _unquoted(entry: str) -> str:
    entry = entry.strip()
    if len(entry) > 2 and entry[0] + entry[-1] in _QUOTES:
        return entry[1:-1].strip()
    return entry
