"""About how many milliseconds an answer takes, judged from the text alone.

These are rough. They only tell small requests from large ones, and refuse nothing.
"""

import re
from collections.abc import Iterable

_REACH_COSTS = {"child": 1, "family": 1, "club": 2, "perfect": 4}
_WAYS = 8  # of a word that is asked about in all its ways


def _targets(words: Iterable[str]) -> int:
    """The pool and each laid word. A blank in one opens far more plays, so it counts too."""
    text = " ".join(words)
    return 1 + len(re.findall(r"[^\s,;]+", text)) + text.count("(") + text.count("_")


def solve(words: Iterable[str], limit: int, risk: bool) -> float:
    return _targets(words) + limit * (1 if risk else 0.1)


def hints(words: Iterable[str], reaches: Iterable[str]) -> float:
    return 2 * _targets(words) * max(_REACH_COSTS[reach] for reach in reaches)


def stealable(words: Iterable[str], layouts: bool) -> float:
    letters = sum(map(len, words))
    return letters * (_WAYS if layouts else 1) / 8


def graph(add: int, limit: int) -> float:
    return 5.0 ** (add + 1) + limit / 10


def page_question(question: str, text: str) -> float:
    """`text` is its JSON. A record is replayed, and a table is searched word by word."""
    if question == "review":
        return 10_000 if '"think":true' in text else 200 + len(text) / 500
    if '"think":true' in text or (question == "practice" and '"name":"master"' in text):
        return 1_000
    if question not in ("tips", "plays"):
        return len(text) / 500 + (100 if question in ("explore", "puzzle") else 0)
    targets = 1 + text.count('"owner"') + text.count("(")
    costs = [cost for reach, cost in _REACH_COSTS.items() if f'reach":"{reach}"' in text]
    return targets * max(costs, default=1) + (50 if '"limit"' in text else 0)
