"""The records of a list pasted from JavaScript or Python. It is read, and never run."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any

from ...errors import WordListError
from .report import ListReport, Record
from .text import Text
from .values import Code, value_records, whole_text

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
    r"|(?P<name>[\w$.]+)|(?P<open>[\[({])|(?P<close>[\])}])|(?P<colon>:)|(?P<stray>[\"'`])",
    re.S,
)
_PREAMBLE = rf"(?:\s|{_COMMENT}|(?:import|from) [^\n]*+|\"\"\".*?\"\"\"|['\"]use strict['\"];?)*+"
_NAMING = r"export default |(?:(?:export|const|let|var) )*[\w$.]++ *+(?::[^=\n]{1,60})?= *"
_OPENING = rf"(?:(?:new )?[\w.]*+\()?(?:[\[({{](?:\s|{_COMMENT})*+)++"
_START = re.compile(
    rf"{_PREAMBLE}(?:(?:{_NAMING})?{_OPENING}(?:[ru]?['\"`]|(?<=[{{\s])\w+ ?: ?['\"\d\[t])"
    rf"|(?:{_NAMING})(?:\"\"\"|'''|`|(?:{_STRING})\.split))",
    re.S,
)
_DEEPEST = 20


def fits(text: Text) -> bool:
    return bool(_START.match(text.start))


def records(text: Text, report: ListReport) -> Iterator[Record]:
    if (literals := parse_literals(whole_text(text))) is None:
        raise WordListError(
            f"{text.where} looks like code, but a bracket or a quote is not closed. "
            "Mend it, or save it with one word a line."
        )
    return value_records(literals, "code", report)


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


def parse_literals(code: str) -> Any:
    """The code's lists and strings as one value, like JSON's. It is None if any is left open."""
    stack = [_Bracket()]
    for token in _TOKEN.finditer(code):
        inner = stack[-1]
        if token["stray"] or len(stack) > _DEEPEST or (token["close"] and len(stack) == 1):
            return None
        if token["open"]:
            stack.append(_Bracket())
        elif token["close"]:
            stack.pop()
            stack[-1].items.append(inner.value())
        elif token["string"]:
            inner.items.append(_string_value(token, outside=len(stack) == 1))
        elif token["name"] and len(stack) > 1:
            inner.items.append(Code(token["name"]))
        elif token["colon"] and inner.items and len(stack) > 1:
            inner.keys.append(len(inner.items) - 1)
    return _joined(stack[0].items) if len(stack) == 1 else None


def _string_value(token: re.Match[str], outside: bool) -> Any:
    literal = token["string"]
    quotes = 3 if literal[:3] in ('"""', "'''") else 1
    text = literal[quotes:-quotes]
    if "\\" in text:
        # If it keeps its backslash, it is skipped as no word.
        with contextlib.suppress(ValueError):
            text = json.loads('"' + re.sub(r"\\x(?=\w\w)", r"\\u00", text) + '"', strict=False)
    assigned = token.string[max(0, token.start() - 3) : token.start()].rstrip().endswith("=")
    if token["split"] or (outside and assigned and "\n" in text):
        return re.findall(r"[^\s,;|]+", text)
    return Code(literal) if outside else text


def _joined(values: list[Any]) -> Any:
    """One value for a file that may have several lists, each maybe within a call like set(...)."""
    found = []
    for value in values:
        while isinstance(value, list) and len(value) == 1 and isinstance(value[0], list):
            value = value[0]
        if not _is_a_type(value):
            found.append(value)
    if len(found) == 1 and not isinstance(found[0], Code):
        return found[0]
    return [item for value in found for item in (value if isinstance(value, list) else [value])]


def _is_a_type(value: Any) -> bool:
    """Whether brackets hold only a name or two, as in list[str]."""
    if not isinstance(value, list):
        return False
    return len(value) <= 2 and all(isinstance(item, Code) for item in value)
