"""Hints, analysis and play for the word game Jabuka.

The names in `__all__` are the public surface. Everything else is internal.

Each name but the errors is imported at its first use. Every command passes through this file, and
so loads only what it needs, and only once it is ready for Ctrl-C.
"""

from importlib import import_module

from .errors import (
    BeanSetError,
    JabukaError,
    LimitError,
    NotationError,
    OptionError,
    RecordError,
    WordListError,
)

TYPE_CHECKING = False  # Type checkers take it as true, and `typing` need not be imported for it.
if TYPE_CHECKING:
    from .advice.risk import Risk
    from .advice.tips import Advice, Tip
    from .hints.results import Plays, Words
    from .names import AccentsName, ActionName, CapitalsName, EngineName, ReachName, VocabName
    from .rules.notation import LaidWord, Pool
    from .rules.play import Play
    from .rules.position import Position, TableWord
    from .rules.verdict import Verdict
    from .solver import Solver

__version__ = "0.1.0"

__all__ = [
    "AccentsName",
    "ActionName",
    "Advice",
    "BeanSetError",
    "CapitalsName",
    "EngineName",
    "JabukaError",
    "LaidWord",
    "LimitError",
    "NotationError",
    "OptionError",
    "Play",
    "Plays",
    "Pool",
    "Position",
    "ReachName",
    "RecordError",
    "Risk",
    "Solver",
    "TableWord",
    "Tip",
    "Verdict",
    "VocabName",
    "WordListError",
    "Words",
]

_HOMES = {
    **dict.fromkeys(("Advice", "Tip"), "advice.tips"),
    **dict.fromkeys(("Plays", "Words"), "hints.results"),
    **dict.fromkeys(("LaidWord", "Pool"), "rules.notation"),
    **dict.fromkeys(("Position", "TableWord"), "rules.position"),
    **dict.fromkeys((name for name in __all__ if name.endswith("Name")), "names"),
    "Play": "rules.play",
    "Risk": "advice.risk",
    "Solver": "solver",
    "Verdict": "rules.verdict",
}

if not TYPE_CHECKING:  # or a checker would accept any name at all

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
