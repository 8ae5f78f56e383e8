"""Reading a simple command line without argparse, which would add a tenth to the time of a hint.

It is told the options just as argparse is, which is its plain twin. It reads only a line that is
right and has one reading: any beans, and then each option once, with its values. All else, such as
a mistake or --help, is left to argparse.
"""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

_SWITCHES = {"store_true": True, "store_false": False}


class QuickParser:
    def __init__(self) -> None:
        self._defaults: dict[str, Any] = {}
        # By name, the keywords of `add_argument`. The positional arguments have the name "".
        self._options: dict[str, dict[str, Any]] = {}
        self._group: object = None  # whose options exclude each other

    def add_argument(self, name: str, **option: Any) -> None:
        dest = option.setdefault("dest", name.removeprefix("--").replace("-", "_"))
        option["group"] = self._group or dest
        action = option.setdefault("action", "store")
        unset = not _SWITCHES[action] if action in _SWITCHES else None
        self._defaults.setdefault(dest, option.get("default", unset))
        self._options[name if name.startswith("-") else ""] = option

    def add_argument_group(self, title: str) -> "QuickParser":
        return self

    def add_mutually_exclusive_group(self) -> "QuickParser":
        group = QuickParser()
        group._defaults, group._options, group._group = self._defaults, self._options, group
        return group

    def parse(self, argv: Sequence[str]) -> SimpleNamespace | None:
        """What argparse would give, or None if the line is not simple."""
        runs: list[tuple[str, list[str]]] = [("", [])]
        for text in argv:
            if text.startswith("-"):
                runs.append((text, []))
            else:
                runs[-1][1].append(text)
        args, used = dict(self._defaults), set()
        for name, texts in runs:
            option = self._options.get(name)
            if option is None or option["group"] in used:
                return None
            used.add(option["group"])
            try:
                args[option["dest"]] = _value(option, texts)
            except Exception:  # argparse will meet it again, and tell of it.
                return None
        return SimpleNamespace(**args)


def _value(option: dict[str, Any], texts: list[str]) -> object:
    values = list(map(option.get("type", str), texts))
    if "choices" in option and not all(value in option["choices"] for value in values):
        raise ValueError("no such choice")
    match option["action"], option.get("nargs"), values:
        case action, None, [] if action in _SWITCHES:
            return _SWITCHES[action]
        case "store", None | "?", [value]:
            return value
        case "store", "?", []:
            return option["const"]
        case ("store", "*", _) | ("extend", "+", [_, *_]) | ("append", None, [_]):
            return values
    raise ValueError("too many values, or too few")
