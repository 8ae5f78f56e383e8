"""Many pools at once."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from ..errors import JabukaError, OptionError, whole_number
from ..rules.notation import PoolLike, to_pool
from ..solver import Solver
from ..support.parallel import map_in_processes
from .documents import heading

Line = tuple[int, PoolLike]

POSITION_KEYS = ("theirs", "mine", "blanks", "action", "max_length", "add")


def holds_a_pool(line: object) -> bool:
    """In a file, empty lines and comments hold none."""
    return not isinstance(line, str) or line.lstrip()[:1] not in ("", "#")


class Batch:
    """One question, asked of each pool. It is sent to each worker process once."""

    def __init__(
        self, solver: Solver, limit: int | None, count: bool, position: Mapping[str, Any]
    ) -> None:
        for key in position:
            if key not in POSITION_KEYS:
                raise OptionError(f"a batch has no option {key}. Use {', '.join(POSITION_KEYS)}.")
        self._solver, self._count = solver, count
        self._limit = None if limit is None else whole_number("limit", limit)
        self._position: dict[str, Any] = {
            key: list(value) if isinstance(value, Iterator) else value
            for key, value in position.items()
            if value is not None
        }
        self._blanks = self._position.pop("blanks", 0)
        self._heading = heading(solver._table, solver._hint_vocab)
        # A fault in the options is raised now, and not once for every line.
        solver.solve("", blanks=self._blanks, **self._position)
        solver.makeable("")

    def answer(self, line: Line) -> dict[str, Any]:
        number, beans = line
        try:
            pool = to_pool(beans, self._solver._table.bean_set, self._blanks)
        except JabukaError as error:
            return {"format": self._heading["format"], "line": number, "error": str(error)}
        answer = {**self._heading, "line": number, "beans": str(pool)}
        if self._count and not self._position:
            return answer | {"total": len(self._solver.makeable(answer["beans"]))}
        plays = self._solver.solve(answer["beans"], **self._position)
        answer["total"] = len(plays)
        if not self._count:
            answer["plays"] = [play.to_dict() for play in plays[: self._limit]]
        return answer

    def as_text(self, line: Line) -> tuple[str, str | None]:
        """The answer as a line of JSON, and its error. Workers do this, to spare the parent."""
        answer = self.answer(line)
        error = f"line {line[0]}: {answer['error']}" if "error" in answer else None
        return json.dumps(answer) + "\n", error

    def answers(self, lines: Iterable[Line], cores: int | None) -> Iterator[dict[str, Any]]:
        return chain.from_iterable(map_in_processes(self.answer, lines, cores))
