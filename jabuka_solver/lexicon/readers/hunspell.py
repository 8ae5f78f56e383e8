"""The records of a Hunspell dictionary: its stems, and what the affix rules make of them."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice

from ... import limits
from ...errors import WordListError, quoted
from ...support.encodings import decode, fold
from .affixes import Affixes, Flags
from .archives import Unpacked
from .columns import no_such_column
from .report import COMMENT, EMPTY, NOT_LETTERS, TITLE, ListReport, Record, Skipped
from .text import Text

FORBIDDEN = "forbidden by the dictionary"
PART = "only parts of words"

_AFTER_THE_FLAGS = re.compile(r"\t| \w\w:")


def fits(text: Text) -> bool:
    if text.file.affixes is not None:
        return True
    first, _, rest = text.start.lstrip().partition("\n")
    with_flags = len(re.findall(r"^[^\s/]+/\S+$", rest, re.M))
    if text.file.name.lower().endswith(".dic"):
        return with_flags > 0
    # A plain list may begin with a number and hold "and/or".
    lines = len(rest.split())
    count = int(first) if first.strip().isdecimal() and len(first) < 10 else 0
    return count >= 0.8 * lines and with_flags > 0.1 * lines and (with_flags > 1 or count == lines)


def records(text: Text, report: ListReport) -> Iterator[Record]:
    if report.source.column not in (None, 1):
        raise no_such_column(report.source, text.start[:30])
    affixes = _affixes(text, report)
    forbidden = _forbidden_forms(text, affixes)
    for line in text.lines():
        if not line.strip():
            yield Skipped(EMPTY, "")
        elif line.strip().isdigit():
            yield Skipped(TITLE, line)
        elif line[0] in "#/\t":
            yield Skipped(COMMENT, line, sure=True)
        else:
            yield from _stem_records(*_stem(line, affixes), affixes, forbidden)


def _affixes(text: Text, report: ListReport) -> Affixes:
    if text.file.affixes is None:
        report.shape = "Hunspell stems"
        report.doubts.append(
            f"There is no .aff file beside {text.where}, so it gives stems and no inflected words."
        )
        return Affixes("", text.where)
    report.shape = "Hunspell stems with their affixes"
    if encoding := affix_encoding(text.file):
        rules = text.file.affixes.decode(encoding, "replace").lstrip("\ufeff")
    else:
        rules = decode(text.file.affixes)
    affixes = Affixes(rules.replace("\r", "\n"), text.where)
    if affixes.settings.keys() & {"COMPOUNDFLAG", "COMPOUNDBEGIN", "COMPLEXPREFIXES"}:
        report.doubts.append(
            f"Hunspell also joins the entries of {text.where} into compounds, which are left out. "
            "Add any that you need with --allow."
        )
    return affixes


def _stem(line: str, affixes: Affixes) -> tuple[str, Flags]:
    stem, _, rest = _AFTER_THE_FLAGS.split(line[:4096], 1)[0].strip().partition("/")
    return affixes.spelling(stem), affixes.flags(rest.partition(" ")[0])


def _forbidden_forms(text: Text, affixes: Affixes) -> set[str]:
    """They may stand anywhere in the file, so they are found first."""
    if not affixes.forbidden:
        return set()
    stems = (_stem(line, affixes) for line in text.lines())
    forms = (affixes.forms(stem, flags) for stem, flags in stems if flags & affixes.forbidden)
    return set(islice((form for some in forms for form in some), limits.LIST_WORDS))


def _stem_records(
    stem: str, flags: Flags, affixes: Affixes, forbidden: set[str]
) -> Iterator[Record]:
    if flags & affixes.forbidden:
        yield Skipped(FORBIDDEN, stem, sure=True)
        return
    made = False
    if not flags & affixes.in_compounds:
        for form in affixes.forms(stem, flags):
            made = True
            if form in forbidden:
                yield Skipped(FORBIDDEN, form, sure=True)
            elif form.isalpha() or ("'" not in form and fold(form).isalpha()):
                yield form
            else:
                yield Skipped(NOT_LETTERS, form)  # Here a full stop is spelling, and no mark.
    if not made:
        yield Skipped(PART, stem, sure=True)


def affix_encoding(file: Unpacked) -> str | None:
    """The encoding that the .aff declares, for itself and for its dictionary."""
    match = re.search(rb"(?:^|\xef\xbb\xbf)SET[ \t]+(\S+)", file.affixes or b"", re.M)
    if not match:
        return None
    name = match[1].decode("latin-1")
    try:
        codec = codecs.lookup(name.removeprefix("microsoft-")).name
    except (LookupError, ValueError):
        codec = ""
    if not codec.startswith(("utf-8", "iso8859", "cp125", "koi8", "tis", "ascii")):
        raise WordListError(f"the .aff of {file.where} has the encoding {quoted(name)}. Use UTF-8.")
    return codec
