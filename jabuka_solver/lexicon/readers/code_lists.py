"""The records of a list pasted from JavaScript or Python. It is read, and never run."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...errors import WordListError
from .report import ListReport, Record, Skipped
from .text import Text
from .values import Code, leaves, value_records, whole_text, words_in

OUTSIDE = "strings outside the list"

_COMMENT = r"(?://|#)[^\n]*+|/\*.*?(?:\*/|\Z)"
_STRING = (
    r'""".*?(?:"""|\Z)'
    r"|'''.*?(?:'''|\Z)"
    r"|`[^`]*+`"
    r'|"(?:[^"\\\n]|\\.)*+"'
    r"|'(?:[^'\\\n]|\\.)*+'"
)
_TOKEN = re.compile(
    rf"(?P<comment>{_COMMENT})"
    rf"|[rub]?(?P<string>{_STRING})(?P<split>\s*\.(?:strip\(\)\.|trim\(\)\.)?split\w*\([^()]*\))?"
    r"|(?P<name>[\w$.]+)|(?P<open>[\[({])|(?P<close>[\])}])|(?P<colon>:)|(?P<stray>[\"'`])"
    r"|(?P<equals>(?<![=!<>])=(?![=>]))|(?P<end>;|=>)",
    re.S,
)
_NAMING = r"export default |(?:(?:export|const|let|var) )*[\w$.]++ *+(?::[^=\n]{1,60})?= *"
_OPENING = rf"(?:(?:new )?[\w.]*+\()?(?:[\[({{](?:\s|{_COMMENT})*+)++"
_FIRST_ITEM = r"(?:[ru]?['\"`]|(?<=[{\s])\w+ ?: ?['\"\d\[t])"
_BARE_LIST = re.compile(rf"(?:\s|{_COMMENT})*+{_OPENING}{_FIRST_ITEM}", re.S)
_NAMED_LIST = re.compile(
    rf"^(?:{_NAMING})(?:{_OPENING}{_FIRST_ITEM}|\"\"\"|'''|`|(?:{_STRING})\.split)", re.S | re.M
)
_DEEPEST = 20


def fits(text: Text) -> bool:
    return bool(_BARE_LIST.match(text.start) or _NAMED_LIST.search(text.start))


def records(text: Text, report: ListReport) -> Iterator[Record]:
    if (program := parse_program(whole_text(text))) is None:
        raise WordListError(
            f"{text.where} looks like code, but a bracket or a quote is not closed. "
            "Mend it, or save it with one word a line."
        )
    return program.records(report)


class Program(NamedTuple):
    lists: list[Any]  # those that have a name or stand first, as JSON would have them
    other_strings: list[str]

    def records(self, report: ListReport) -> Iterator[Record]:
        report.shape = "code"
        if len(self.lists) > 1:
            report.doubts.append(
                f"Joined the {len(self.lists):,} lists in {report.source.where}. "
                "If one of them is not wanted, take it out."
            )
        for value in self.lists:
            yield from value_records(value, "code", report)
        yield from (Skipped(OUTSIDE, text) for text in self.other_strings)


class _Bracket:
    """What stands between two brackets."""

    def __init__(self) -> None:
        self.items: list[Any] = []
        self.keys: list[int] = []  # the places of the items that a colon follows

    def value(self) -> Any:
        if not self.keys:
            return self.items
        ends = [*self.keys[1:], len(self.items)]
        values = (self.items[key + 1 : end] for key, end in zip(self.keys, ends, strict=True))
        return {
            str(self.items[key]): value[0] if len(value) == 1 else value
            for key, value in zip(self.keys, values, strict=True)
        }


def parse_program(code: str) -> Program | None:
    """The code's lists and strings. It is None if any is left open."""
    program = Program([], [])
    tokens = _TOKEN.finditer(code)
    # Whether a value here would be given a name, and the name of a function that it is passed to.
    named, function = True, None
    for token in tokens:
        if token["stray"] or token["close"]:
            return None
        if token["open"] or token["string"]:
            value = _bracket(tokens, 1) if token["open"] else _string_value(token, named)
            if value is None:
                return None
            if named and function and token["open"]:
                value, named = _list_passed(value, token["open"])
            strings = [leaf for leaf in leaves(value) if isinstance(leaf, str)]
            if named and (isinstance(value, dict) or (isinstance(value, list) and strings)):
                program.lists.append(value)
            else:
                program.other_strings.extend(strings)
            named, function = False, None
        elif token["equals"] or token["name"] == "default":
            named, function = True, None
        elif token["name"]:
            function = token["name"]
        elif token["end"]:
            named = False
    return program


def _list_passed(arguments: Any, bracket: str) -> tuple[Any, bool]:
    """What a call holds, and whether that is a list: so is set([...]), and not print("...")."""
    if bracket != "(" or not isinstance(arguments, list):
        return arguments, False
    nested = [argument for argument in arguments if isinstance(argument, list | dict)]
    if len(nested) == 1 and not any(isinstance(argument, str) for argument in arguments):
        return nested[0], True
    return arguments, len(arguments) > 2


def _bracket(tokens: Iterator[re.Match[str]], depth: int) -> Any:
    """The value that ends at the next closing bracket, or None if there is none."""
    bracket = _Bracket()
    for token in tokens:
        if token["close"]:
            return bracket.value()
        if token["stray"] or depth > _DEEPEST:
            break
        if token["open"]:
            if (inner := _bracket(tokens, depth + 1)) is None:
                break
            bracket.items.append(inner)
        elif token["string"]:
            bracket.items.append(_string_value(token, named=False))
        elif token["name"]:
            bracket.items.append(Code(token["name"]))
        elif token["colon"] and bracket.items:
            bracket.keys.append(len(bracket.items) - 1)
    return None


def _string_value(token: re.Match[str], named: bool) -> str | list[str]:
    literal = token["string"]
    quotes = 3 if literal[:3] in ('"""', "'''") else 1
    text = literal[quotes:-quotes]
    if "\\" in text:
        # If it keeps its backslash, it is skipped as no word.
        with contextlib.suppress(ValueError):
            text = json.loads('"' + re.sub(r"\\x(?=\w\w)", r"\\u00", text) + '"', strict=False)
    is_docstring = not token.string[max(0, token.start() - 3) : token.start()].strip()
    if token["split"] or (named and "\n" in text and not is_docstring):
        return words_in(text)
    return text
