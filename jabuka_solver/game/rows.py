"""Games as data: a row for a game, and a row for each of its plays. Sides count from 1 in both."""

import functools
import os
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..errors import OptionError, quoted
from ..hints.engine import Engine
from ..rules.beans import BLANK
from ..rules.play import ACTIONS, swing
from ..solver import Solver, engine_of
from ..support.files import FilePath
from .deal import leaders
from .log import Event
from .real_game import RealGame, withdrawn_plays
from .referee import Game
from .storage import load_any_game

Row = dict[str, Any]

_FOR_EACH_SIDE = ("score", "plays", "takes", "blanks_spent")


class Course(NamedTuple):
    """How a game went. Sides count from 0 here, and each list has a number for each."""

    seed: int | None
    winners: tuple[int, ...]
    scores: list[int]
    ending: str | None
    first: int | None
    last: int | None
    plays: list[int]
    takes: list[int]
    blanks_spent: list[int]

    def row(self) -> Row:
        seed, winners, scores, ending, first, last, plays, takes, spent = self
        winner = winners[0] if len(winners) == 1 else None
        tie_break = ending is not None and len(leaders(scores)) > 1
        cells = (
            *(seed, _from_1(winner), _from_1(first), _from_1(last), ending, tie_break),
            *(sum(plays), sum(takes), sum(spent), *scores, *plays, *takes, *spent),
        )
        return dict(zip(row_keys(len(scores)), cells, strict=True))


@functools.cache
def row_keys(sides: int) -> tuple[str, ...]:
    return (
        *("seed", "winner", "first", "last", "ending", "tie_break"),
        *("plays", "takes", "blanks_spent"),
        *(f"{key}_{side + 1}" for key in _FOR_EACH_SIDE for side in range(sides)),
    )


def course_of(game: Game | RealGame) -> Course:
    scores, by = game.position.scores, []
    plays, takes, spent = ([0] * len(scores) for _ in range(3))
    for _, side, event in _plays(game):
        by.append(side)
        plays[side] += 1
        takes[side] += event.action == "take"
        spent[side] += _blanks_spent(event)
    first, last = (by[0], by[-1]) if by else (None, None)
    return Course(_seed(game), game.winners, scores, game.ending, first, last, plays, takes, spent)


def game_row(game: Game | FilePath, solver: Solver | None = None) -> Row:
    """The row that `simulate_rows` would give, for a `Game` or the file of any stored game."""
    opened, _ = _opened(game, solver)
    return course_of(opened).row()


def play_rows(game: Game | FilePath, solver: Solver | None = None) -> list[Row]:
    """A row for each play of a `Game`, or of the file of any stored game, a real table's too."""
    opened, engine = _opened(game, solver)
    rows = []
    for place, side, event in _plays(opened):
        before, after = opened.states[place].position, opened.states[place + 1].position
        laid, source, spent = event.laid, event.source, _blanks_spent(event)
        assert laid is not None
        row = {
            "seed": _seed(opened),
            "move": place + 1,
            "side": side + 1,
            "name": before.names[side],
            "action": event.action,
            "word": laid.word,
            "laid": str(laid),
            "from": None if source is None else str(source),
            "owner": _from_1(event.owner),
            "beans": len(laid),
            "blanks": spent,
            "swing": swing(event.action, len(laid), 0 if source is None else len(source)),
            "vocab": engine.vocab_of(laid.word),
            "added": sorted((Counter(before.pool) - Counter(after.pool)).elements())
            + [BLANK] * spent,
            "pool": len(before.pool),
            "face_down": before.face_down,
        }
        rows.append(row | {f"score_{n}": score for n, score in enumerate(after.scores, 1)})
    return rows


def _opened(game: Game | FilePath, solver: Solver | None) -> tuple[Game | RealGame, Engine]:
    if isinstance(game, Game):
        if solver is not None:
            raise OptionError("a Game has its own solver. Drop solver, which is for a file.")
        return game, engine_of(game.solver)
    if not isinstance(game, str | os.PathLike):
        raise OptionError(f"pass a Game, or the name of a stored game's file, not {quoted(game)}.")
    return load_any_game(game, Solver() if solver is None else solver)


def _plays(game: Game | RealGame) -> Iterator[tuple[int, int, Event]]:
    """Each with its place and its side. As in a review, one that a table withdrew is left out."""
    withdrawn = set(withdrawn_plays(game.events) if isinstance(game, RealGame) else ())
    for place, event in enumerate(game.events):
        if event.action in ACTIONS and place not in withdrawn:
            assert event.side is not None
            yield place, event.side, event


def _blanks_spent(event: Event) -> int:
    """A real table may have allowed a word that dropped a blank."""
    assert event.laid is not None
    return max(0, len(event.laid.blanks) - (len(event.source.blanks) if event.source else 0))


def _seed(game: Game | RealGame) -> int | None:
    return game.seed if isinstance(game, Game) else None


def _from_1(side: int | None) -> int | None:
    return None if side is None else side + 1
