"""Hints, analysis and play for the word game Jabuka.

The names in `__all__` are the public surface. Everything else is internal.
"""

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
from .rules.judge import Verdict
from .rules.notation import LaidWord, Pool
from .rules.play import Play
from .solver import Solver

__version__ = "0.1.0"

__all__ = [
    "BeanSetError",
    "JabukaError",
    "LaidWord",
    "LimitError",
    "NotationError",
    "OptionError",
    "Play",
    "Plays",
    "Pool",
    "RecordError",
    "Risk",
    "Solver",
    "Verdict",
    "WordListError",
    "Words",
]
