"""Lists in lines of text: which part of each line is a word. The first lines decide for all."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple, TypeAlias

from ...errors import WordListError, quoted
from .report import GUESSED, ListReport
from .text import Text

Rows: TypeAlias = list[list[str]]

WORD_HEADS = frozenset(
    {"word", "words", "headword", "lemma", "term", "entry", "spelling", "token", "wort", "mot"}
)
_OTHER_HEADS = re.compile(
    r"(count|freq|frequency|rank|definition|meaning|pos|part.of.speech|score|id|length|note|"
    r"comment|level|type|category|description|gloss|index|source|points)s?",
    re.I,
)
_LABEL = re.compile(r"n|v|adj|adv|noun|verb|adjective|adverb|yes|no|true|false", re.I)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_NUMBER = re.compile(r"[-+($]?\.?\d[\d.,'\s]*(?:[eE][-+]?\d+)?[%):]?")
_TOKEN = re.compile(r"[^\s,;|]+")
_PROSE = re.compile(r"\s(?:a|an|of|to|or|in|is|the|with|that)\s|[.)\]]$")
_MARKED = re.compile(r"[^\s,;|]+(?:[:=]|\s+[-\u2013\u2014:=(\[])")
_BULLET = re.compile(r"^(?:[-*\u2022]|\d+[.)])\s+")
_DELIMITERS = {"\t": "tabs", "|": "bars", ";": "semicolons", ",": "commas", " ": "spaces"}
_SAMPLE = 2000
_WIDEST = 4096


class Shape(NamedTuple):
    name: str
    titles: int  # the lines that come before the words
    pick: Callable[[Iterable[str]], Iterable[str]]  # from lines to entries


def fits(text: Text) -> bool:
    return True


def entries(text: Text, report: ListReport) -> Iterable[str]:
    lines = chain.from_iterable(map(_content, text.blocks()))
    sample, size = [], 0
    for line in lines:
        sample.append(line)
        size += len(line)
        if len(sample) == _SAMPLE or size > 2**20:
            break
    shape = _shape([line[:_WIDEST] for line in sample], text.where)
    report.shape = shape.name
    for line in sample[: shape.titles]:
        report.skip("title or header", line)
    return shape.pick(chain(sample[shape.titles :], lines))


def _content(lines: list[str]) -> list[str]:
    """The lines without comments and empty rows. A leading tab is an empty cell, and stays."""
    if "#" in "".join(lines):
        # "#,word,count" is a header.
        lines = [line if line[:2] in ("#,", "#;") else _COMMENT.sub("", line) for line in lines]
    return [line for line in lines if line.strip(' \t\f\xa0,;|"')]


def _most(flags: Iterable[object], share: float = 0.6) -> bool:
    found = list(map(bool, flags))
    return bool(found) and sum(found) >= share * len(found)


def _wordy(cell: str) -> bool:
    return (
        len(cell.split()) == 1
        and any(map(str.isalpha, cell))
        and not _NUMBER.fullmatch(cell)
        and not cell[0].isdigit()
    )


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line[:_WIDEST].split()
    if '"' in line:
        row = next(csv.reader([line[:_WIDEST]], delimiter=delimiter, skipinitialspace=True))
    else:
        row = line[:_WIDEST].split(delimiter)
    return [cell.strip() for cell in row]


def _every_word(lines: Iterable[str]) -> Iterator[str]:
    return (match[0] for line in lines for match in _TOKEN.finditer(line))


def _between_marks(lines: Iterable[str]) -> Iterator[str]:
    """Where commas part the entries, "ice cream" is one entry and not two words."""
    return (match[0] for line in lines for match in re.finditer(r"[^\s,;|][^\t,;|]*", line))


def _first_word(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        match = re.search(r"[^\s,;|:=]+", _BULLET.sub("", line.strip()))
        yield match[0] if match else line


def _whole_line(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        yield line if line.isalpha() else _BULLET.sub("", line.strip(" \t\xa0,;|"))


def _shape(lines: list[str], where: str) -> Shape:
    if lines and re.match(r"\s*(<[?!a-zA-Z]|\{\\rtf|%PDF)", lines[0]):
        raise WordListError(f"{where} is a web page or a document. Save the words as plain text.")
    lone = [len(_TOKEN.findall(line)) == 1 for line in _whole_line(lines)]
    titles = lone.index(True) if any(lone[:6]) else 0
    if len(lines) > 1 and _is_head(lines[0].lower()) and all(map(_NUMBER.fullmatch, lines[1:])):
        return Shape("a column of numbers", 1, _whole_line)
    if not lines or _most(lone, 0.7) or (all(lone[titles:]) and _is_title(lines[0], lines[1:])):
        if lines and titles == 1 and (shape := _headed(lines)):
            return shape
        return Shape("one word a line", titles, _whole_line)
    if shape := _headed(lines):
        return shape
    titles = 0
    while titles < 5 and _is_title(lines[titles], lines[titles + 1 :]):
        titles += 1
    body = lines[titles:]
    for delimiter in _DELIMITERS:
        if _most((delimiter in line.strip() for line in body), 0.5) and (
            shape := _delimited(body, delimiter, titles, where)
        ):
            return shape
    return _free_text(body, titles, where)


def _is_title(line: str, body: list[str]) -> bool:
    """Whether a line is a phrase that starts unlike those below it."""
    first = line.strip('" ').split()
    if not body or len(first) < 2:
        return line.lower().startswith("sep=") and bool(body)
    return (
        first[0][0].isupper()
        and first[0].rstrip(":").replace("'", "").isalpha()
        and not first[0].isupper()
        and not _NUMBER.fullmatch(line.split()[1] if len(first) == 2 else "")
        and not _most((other.strip('" ')[:2].istitle() for other in body), 0.5)
    )


def _column(index: int, delimiter: str, titles: int) -> Shape:
    def pick(lines: Iterable[str]) -> Iterator[str]:
        open_quote = False
        for line in lines:
            # A quoted cell may run over several lines, which are not rows.
            if open_quote:
                open_quote = line.count('"') % 2 == 0
                continue
            if delimiter in ",;" and line.count('"') % 2:
                open_quote = delimiter + '"' in line
            row = _cells(line, delimiter)
            yield row[index] if index < len(row) and row[index] else f"<{line[:70]}>"

    return Shape(f"column {index + 1}, between {_DELIMITERS[delimiter]}", titles, pick)


def _headed(lines: list[str]) -> Shape | None:
    """Columns whose header names the column of words."""
    for number, line in enumerate(lines[:8]):
        for delimiter in _DELIMITERS:
            row = [cell.lower().strip('"') for cell in _cells(line, delimiter)]
            named = [index for index, cell in enumerate(row) if cell in WORD_HEADS]
            below = lines[number + 1 : number + 20]
            if (
                named
                and (
                    any(map(_OTHER_HEADS.fullmatch, row))
                    or (number == 0 and _even(lines, delimiter))
                )
                and (below or all(map(_is_head, row)))
                and (delimiter != " " or (number == 0 and all(map(_is_head, row))))
            ):
                return _column(named[0], delimiter, number + 1)
    return None


def _even(lines: list[str], delimiter: str) -> bool:
    """Whether the lines are a few even columns, and no list that merely begins with "word"."""
    return len(lines) > 1 and {len(_cells(line, delimiter)) for line in lines} in ({2}, {3})


def _is_head(cell: str) -> bool:
    return cell in WORD_HEADS or bool(_OTHER_HEADS.fullmatch(cell))


def _delimited(lines: list[str], delimiter: str, titles: int, where: str) -> Shape | None:
    """The shape of lines that a delimiter parts into cells, or None if it is only punctuation."""
    rows = [_cells(line, delimiter) for line in lines]
    body = rows[1:] or rows
    width = sorted(map(len, body))[len(body) // 2]
    columns = [[row[i] if i < len(row) else "" for row in body] for i in range(min(width, 50))]
    numeric = [i for i, cells in enumerate(columns) if _most(map(_NUMBER.fullmatch, cells))]
    wordy = [i for i, cells in enumerate(columns) if _most(map(_wordy, cells))]
    if not numeric and delimiter != " " and len({len(row) for row in rows}) > 1:
        cells = [cell for row in rows for cell in row if cell]
        if all(map(str.isalpha, cells)) and len(set(cells)) > 0.9 * len(cells):
            # It was typed by hand, in ragged lines.
            return Shape("many words a line", titles, _between_marks)
    filled = [i for i, cells in enumerate(columns) if i not in numeric and any(cells)]
    if not wordy or (delimiter == " " and not numeric):
        return None
    if wordy[0] != filled[0] and delimiter != "\t" and not numeric:
        return None  # The delimiter is only punctuation inside a definition.
    cells = [cell for row in rows for cell in row if cell]
    choices = [i for i in wordy if not _is_label(columns[i])] or wordy[:1]
    if not numeric and len(choices) > 1 and _most(map(_wordy, cells), 0.8):
        if width < 4 and len({len(row) for row in rows}) == 1 and not _flowing(rows):
            raise _ambiguous(where, lines[0])
        spaced = any(len(cell.split()) > 3 for cell in cells)
        return Shape("many words a line", titles, _every_word if spaced else _between_marks)
    if len(rows) == 1 and len(wordy) > 2:
        return Shape("many words a line", titles, _between_marks)
    # Rows above the first one with a number where the numbers are, are a title or a header.
    start = 0
    for number, row in enumerate(rows[:8] if numeric else []):
        if any(i < len(row) and _NUMBER.fullmatch(row[i]) for i in numeric):
            start = number
            break
    if start and len(list(filter(None, rows[start - 1]))) == 1 and _wordy(rows[start - 1][0]):
        start -= 1  # A lone word that lacks its count.
    named = [i for i in wordy if start and i < len(rows[start - 1])]
    named = [i for i in named if rows[start - 1][i].lower() in WORD_HEADS]
    if not named and len(choices) > 1 and delimiter != " ":
        raise _ambiguous(where, lines[0])
    return _column((named or choices)[0], delimiter, titles + start)


def _is_label(cells: list[str]) -> bool:
    """Whether a column holds a few repeated tags, such as parts of speech."""
    return len(cells) > 1 and (
        all(map(_LABEL.fullmatch, cells)) or 2 * len(set(cells)) <= len(cells)
    )


def _flowing(rows: Rows) -> bool:
    """Whether the cells are one line, or one sorted list that was wrapped."""
    cells = [cell.lower() for row in rows for cell in row if cell]
    return len(rows) == 1 or _most((a <= b for a, b in pairwise(cells)), 0.95)


def _free_text(lines: list[str], titles: int, where: str) -> Shape:
    lines = [_BULLET.sub("", line.strip()) for line in lines]
    rows = [row for line in lines if (row := _TOKEN.findall(line))]
    long = [row for row in rows if len(row) > 1]
    many = Shape("many words a line", titles, _every_word)
    defined = Shape("the first word of each line", titles, _first_word)
    if _most(map(_MARKED.match, lines)) or _most(
        row[0].isupper() and not " ".join(row[1:]).isupper() for row in long
    ):
        return defined
    if _flowing(rows):
        return many
    rest = [token for row in long for token in islice(row, 1, None)]
    varied = len(set(rest)) > 0.9 * len(rest)
    if _most(map(_PROSE.search, lines), 0.3) or not varied:
        # Running text has the same small words, but its lines start in no order.
        starts = [row[0].lower() for row in rows]
        if _most((a <= b for a, b in pairwise(starts)), 0.9) or (
            _most(map(str.isalpha, starts), 0.9) and len(set(starts)) > 0.9 * len(starts)
        ):
            return defined._replace(name=GUESSED + defined.name)
    elif _most((len(row) > 2 for row in rows), 0.5) and _most(map(_wordy, rest), 0.9):
        return many._replace(name=GUESSED + many.name)
    elif _most((len(row) == 1 for row in rows), 0.5):
        return Shape("one word a line", titles, _whole_line)
    raise _ambiguous(where, lines[0])


def _ambiguous(where: str, line: str) -> WordListError:
    return WordListError(
        f"{where} is ambiguous: in lines such as {quoted(line)}, it is not clear which parts are "
        'the words. Put one word on each line, or add a header such as "word,definition".'
    )
