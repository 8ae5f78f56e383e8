"""The rules of a Hunspell .aff file, and the forms that they make of a stem.

spylls, the Python port of Hunspell, checks and suggests words but has no call that lists them,
and it would add megabytes of dictionaries. So the few rules that make words are read here.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from ...errors import LimitError, WordListError, quoted

Flags: TypeAlias = frozenset[str]

LONGEST = 200  # letters of a stem, an affix or a condition
# The limit on words bounds the rules that fit. This one bounds the work that makes no word.
MOST_MISSES = 20_000_000
_CONDITION = re.compile(r"\[\^?[^\]]+\]|.")


class Rule(NamedTuple):
    strip: str
    add: str
    condition: re.Pattern[str]
    width: int  # of the condition
    edge: re.Pattern[str]  # the condition's outermost letter
    crosses: bool  # whether it goes with an affix at the other end
    flags: Flags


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
        self.settings: dict[str, str] = {}
        self._where, self._misses = where, 0
        self._aliases: list[str] = []
        self._rules: dict[tuple[str, str], list[Rule]] = {}
        self._rules_by_edge: dict[tuple[str, Flags, str], list[Rule]] = {}
        lines = [parts for line in text.split("\n") if len(parts := line.split()) > 0]
        for key, *values in lines:
            if key == "AF" and values:
                self._aliases.append(values[0])  # The first is their count, so they number from 1.
            elif key not in ("PFX", "SFX"):
                self.settings[key] = values[0] if values else ""
        self._ignored = dict.fromkeys(map(ord, self.settings.get("IGNORE", "")))
        self.forbidden = self._named("FORBIDDENWORD")
        self.in_compounds = self._named("ONLYINCOMPOUND")
        self._partial = self._named("NEEDAFFIX", "PSEUDOROOT")
        self._paired = self._named("CIRCUMFIX")
        self._least_kept = 0 if "FULLSTRIP" in self.settings else 1  # letters of a stem
        self._read_rules([parts for parts in lines if parts[0] in ("PFX", "SFX")])

    def _named(self, *keys: str) -> Flags:
        return frozenset(self.settings[key] for key in keys if key in self.settings)

    def _read_rules(self, lines: list[list[str]]) -> None:
        """From a line such as "SFX S Y 1", and that many such as "SFX S y ies [^o]y"."""
        crosses, left = False, 0
        for parts in lines:
            if len(parts) < 4:
                raise WordListError(
                    f"the .aff of {self._where} has a bad rule {quoted(' '.join(parts))}. Mend it."
                )
            kind, flag, third, fourth = parts[:4]
            # A flag may have several headers, and a header's count is often wrong.
            if (kind, flag) not in self._rules or (
                left <= 0 and third in "YN" and fourth.isdigit()
            ):
                crosses, left = third == "Y", int(fourth[:9]) if fourth.isdecimal() else 0
                self._rules.setdefault((kind, flag), [])
                continue
            left -= 1
            rule = self._rule(parts, crosses)
            if not rule.flags & (self.forbidden | self.in_compounds):
                self._rules[kind, flag].append(rule)

    def _rule(self, parts: list[str], crosses: bool) -> Rule:
        kind, _, strip, add_and_flags, *rest = parts
        add, _, flags = add_and_flags.partition("/")
        steps = list(map(_as_pattern, _CONDITION.findall(rest[0][:LONGEST] if rest else ".")))
        return Rule(
            strip="" if strip == "0" else strip[:LONGEST],
            add="" if add == "0" else self.spelling(add),
            condition=re.compile("".join(steps)),
            width=len(steps),
            edge=re.compile(steps[0 if kind == "PFX" else -1]),
            crosses=crosses,
            flags=self.flags(flags),
        )

    def spelling(self, text: str) -> str:
        return text[:LONGEST].translate(self._ignored)

    def flags(self, text: str) -> Flags:
        if text.isdecimal() and len(text) < 9 and int(text) < len(self._aliases):
            text = self._aliases[int(text)]
        style = self.settings.get("FLAG")
        if style == "long":
            return frozenset(re.findall("..", text))
        return frozenset(text.split(",") if style == "num" else text)

    def forms(self, stem: str, flags: Flags) -> Iterator[str]:
        """The stem with at most one prefix and two suffixes, as Hunspell would accept it."""
        unfinished = self._partial | self._paired
        if not flags & self._partial:
            yield stem
        lent: set[str] = set()  # the flags of suffixes that only a prefix allows
        for word, prefix in self._apply("PFX", stem, flags):
            if not prefix.flags & unfinished:
                yield word
        for flag in flags:
            for prefix in self._rules.get(("PFX", flag), ()):
                lent |= prefix.flags
        for flag in sorted(flags | lent):
            for word, suffix in self._apply("SFX", stem, frozenset([flag])):
                yield from self._suffixed(word, flags, flag, suffix)

    def _suffixed(self, word: str, flags: Flags, flag: str, first: Rule) -> Iterator[str]:
        """The forms of a stem with these flags, once the suffix `first` has made `word` of it."""
        alone = flag in flags and not first.flags & self._paired
        if alone and not first.flags & self._partial:
            yield word
        for form, prefix in self._prefixed(word, flags, flag, first):
            if not prefix.flags & first.flags & self._partial:
                yield form
        for longer, second in self._apply("SFX", word, first.flags):
            if alone and not second.flags & self._partial:
                yield longer
            if second.crosses:
                yield from (form for form, _ in self._prefixed(longer, flags, flag, first))
                if alone:
                    lent = self._apply("PFX", longer, second.flags)
                    yield from (form for form, prefix in lent if prefix.crosses)

    def _prefixed(
        self, word: str, flags: Flags, flag: str, suffix: Rule
    ) -> Iterator[tuple[str, Rule]]:
        if not suffix.crosses:
            return
        for form, prefix in self._apply("PFX", word, flags | suffix.flags):
            allowed = flag in flags or flag in prefix.flags
            paired = prefix.flags & self._paired == suffix.flags & self._paired
            if prefix.crosses and allowed and paired:
                yield form, prefix

    def _apply(self, kind: str, word: str, flags: Flags) -> Iterator[tuple[str, Rule]]:
        """Each word that one rule of these flags makes."""
        for rule in self._may_fit(kind, flags, word[:1] if kind == "PFX" else word[-1:]):
            keep = len(word) - len(rule.strip)
            if keep >= self._least_kept:
                if kind == "PFX":
                    if word.startswith(rule.strip) and rule.condition.match(word):
                        yield rule.add + word[len(rule.strip) :], rule
                        continue
                elif word.endswith(rule.strip) and rule.condition.fullmatch(word[-rule.width :]):
                    yield word[:keep] + rule.add, rule
                    continue
            self._miss(1)

    def _may_fit(self, kind: str, flags: Flags, letter: str) -> list[Rule]:
        """The rules for words with this letter at the edge. Most stems share their flags."""
        if (rules := self._rules_by_edge.get((kind, flags, letter))) is None:
            every = [rule for flag in sorted(flags) for rule in self._rules.get((kind, flag), ())]
            self._miss(len(every) + len(flags))
            rules = [rule for rule in every if rule.edge.match(letter)]
            self._rules_by_edge[kind, flags, letter] = rules
        return rules

    def _miss(self, count: int) -> None:
        self._misses += count
        if self._misses > MOST_MISSES:
            raise LimitError(
                f"{self._where} is past the limit of {MOST_MISSES:,} tries of an affix rule that "
                "make no word. Use a smaller dictionary."
            )
