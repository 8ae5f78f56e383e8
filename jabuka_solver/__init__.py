"""Hints, analysis and play for the word game Jabuka.

The names in `__all__` are the public surface. Everything else is internal.
"""

from .advice.tips import Advice, Tip
from .errors import (
    BeanSetError,
    JabukaError,
    LimitError,
    NotationError,
    OptionError,
    RecordError,
    WordListError,
)
from .hints.results import Plays, Words
from .hints.risk import Risk
from .rules.notation import LaidWord, Pool
from .rules.play import Play
from .rules.position import Position, TableWord
from .rules.verdict import Verdict
from .solver import Solver

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "BeanSetError",
    "JabukaError",
    "LaidWord",
    "LimitError",
    "NotationError",
    "OptionError",
    "Play",
    "Plays",
    "Pool",
    "Position",
    "RecordError",
    "Risk",
    "Solver",
    "TableWord",
    "Tip",
    "Verdict",
    "WordListError",
    "Words",
]
