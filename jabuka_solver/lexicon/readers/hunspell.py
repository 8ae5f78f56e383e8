"""The words of a Hunspell dictionary: its stems, and what the affix rules make of them.

spylls, the Python port of Hunspell, checks and suggests words but has no call that lists them,
and it would add megabytes of dictionaries. So the few rules that make words are read here.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...errors import LimitError, WordListError, quoted
from ...support.encodings import decode
from .archives import Unpacked
from .report import ListReport
from .text import Text

_TRIES = 3_000_000
_CONDITION = re.compile(r"\[\^?[^\]]+\]|.")


class Rule(NamedTuple):
    strip: str
    add: str
    condition: re.Pattern[str]
    width: int
    crosses: bool
    flags: frozenset[str]


def fits(text: Text) -> bool:
    if text.file.affixes is not None:
        return True
    first, _, rest = text.start.lstrip().partition("\n")
    has_flags = re.search(r"^[^\s/]+/\S+$", rest, re.M) is not None
    return has_flags and (first.strip().isdigit() or text.file.name.lower().endswith(".dic"))


def entries(text: Text, report: ListReport) -> Iterator[str]:
    if text.file.affixes is None:
        report.shape, rules = "Hunspell stems", ""
        report.warnings.append(
            f"There is no .aff file beside {text.where}, so it gives stems and no inflected words."
        )
    else:
        report.shape = "Hunspell stems with their affixes"
        if encoding := affix_encoding(text.file):
            rules = text.file.affixes.decode(encoding, "replace").lstrip("\ufeff")
        else:
            rules = decode(text.file.affixes)
    return Affixes(rules, text.where).words(chain.from_iterable(text.blocks()), report.forbidden)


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


def _as_pattern(step: str) -> str:
    """One letter's condition, such as "y", "." or "[^aeiou]", as a regular expression."""
    if len(step) == 1:
        return step if step == "." else re.escape(step)
    letters = step[1:-1]
    if letters.startswith("^") and len(letters) > 1:
        return f"[^{re.escape(letters[1:])}]"
    return f"[{re.escape(letters)}]"


class Affixes:
    def __init__(self, text: str, where: str) -> None:
        self.where, self.tries = where, 0
        self.settings: dict[str, str] = {}
        self.aliases: list[str] = []
        self.rules: dict[str, dict[str, list[Rule]]] = {"PFX": {}, "SFX": {}}
        crosses: dict[tuple[str, str], bool] = {}
        for line in text.splitlines():
            parts = line.split()
            if len(parts) < 2:
                continue
            kind, flag = parts[:2]
            if kind == "AF":
                self.aliases.append(flag)  # The first is their count, so they number from 1.
            elif kind not in self.rules:
                self.settings[kind] = flag
            elif len(parts) < 4:
                raise WordListError(f"the .aff of {where} has a bad rule {quoted(line)}. Mend it.")
            elif (kind, flag) not in crosses:
                crosses[kind, flag] = parts[2] == "Y"
            else:
                rule = self._rule(parts, crosses[kind, flag])
                self.rules[kind].setdefault(flag, []).append(rule)
        self.barred = self._named("FORBIDDENWORD", "ONLYINCOMPOUND")
        self.partial = self._named("NEEDAFFIX", "PSEUDOROOT")
        self.paired = self._named("CIRCUMFIX")
        self.least_kept = 0 if "FULLSTRIP" in self.settings else 1  # letters of a stem

    def _named(self, *keys: str) -> set[str]:
        return {self.settings[key] for key in keys if key in self.settings}

    def _rule(self, parts: list[str], crosses: bool) -> Rule:
        """From a line such as "SFX S y ies [^o]y"."""
        _, _, strip, add_and_flags, *rest = parts
        add, _, flags = add_and_flags.partition("/")
        steps = _CONDITION.findall(rest[0][:200] if rest else ".")
        return Rule(
            strip="" if strip == "0" else strip[:200],
            add="" if add == "0" else add[:200],
            condition=re.compile("".join(map(_as_pattern, steps))),
            width=len(steps),
            crosses=crosses,
            flags=self._flags(flags),
        )

    def _flags(self, text: str) -> frozenset[str]:
        if text.isdecimal() and len(text) < 9 and int(text) < len(self.aliases):
            text = self.aliases[int(text)]
        style = self.settings.get("FLAG")
        if style == "long":
            return frozenset(re.findall("..", text))
        return frozenset(text.split(",") if style == "num" else text)

    def _apply(self, kind: str, word: str, flags: frozenset[str]) -> Iterator[tuple[str, Rule]]:
        for flag in sorted(flags):
            rules = self.rules[kind].get(flag, ())
            self.tries += len(rules) or 1
            if self.tries > _TRIES:
                raise LimitError(
                    f"{self.where} is past the limit of {_TRIES:,} uses of an affix rule. "
                    "Use a smaller dictionary."
                )
            for rule in rules:
                keep = len(word) - len(rule.strip)
                if keep < self.least_kept or rule.flags & self.barred:
                    continue
                if kind == "PFX":
                    if word.startswith(rule.strip) and rule.condition.match(word):
                        yield rule.add + word[len(rule.strip) :], rule
                elif word.endswith(rule.strip) and rule.condition.fullmatch(word[-rule.width :]):
                    yield word[:keep] + rule.add, rule

    def _forms(self, stem: str, flags: frozenset[str]) -> Iterator[str]:
        unfinished = self.partial | self.paired
        if not flags & self.partial:
            yield stem
        for word, prefix in self._apply("PFX", stem, flags):
            if not prefix.flags & unfinished:
                yield word
            if prefix.flags:
                yield from (form for form, _ in self._apply("SFX", word, prefix.flags))
        for word, suffix in self._apply("SFX", stem, flags):
            if not suffix.flags & unfinished:
                yield word
            if suffix.flags:
                yield from (form for form, _ in self._apply("SFX", word, suffix.flags))
            if suffix.crosses:
                for form, prefix in self._apply("PFX", word, flags | suffix.flags):
                    if prefix.crosses and prefix.flags & self.paired == suffix.flags & self.paired:
                        yield form

    def words(self, lines: Iterable[str], forbidden: set[str]) -> Iterator[str]:
        """Every form. Those that the dictionary forbids are added to `forbidden`."""
        for line in lines:
            entry = re.split(r"\t| \w\w:", line[:4096], maxsplit=1)[0].strip()
            if not entry or entry.isdigit() or entry[0] in "#/":
                continue
            stem, _, rest = entry.partition("/")
            flags = self._flags(rest.partition(" ")[0])
            if self.settings.get("FORBIDDENWORD") in flags:
                forbidden.update(self._forms(stem[:200], flags))
            elif not flags & self.barred:
                yield from self._forms(stem[:200], flags)
