"""A review in the terminal: waiting for it, keeping its misses, and stepping through the game."""

import sys

from ..errors import JabukaError, counted
from ..hints.engine import Engine
from ..puzzles.progress_file import add_misses
from ..puzzles.puzzle import misses_of
from ..review.grades import Review
from ..review.history import History, Step
from ..review.reviewing import Reviewer, ReviewOptions
from .prompt import Prompt
from .terminal_level import keep_level
from .text.review import result_lines, step_lines
from .text.terminal import note, paint, progress, show, wrap

_HELP = (
    "Enter goes on, b goes back, a number goes to that move, and m to your next miss. "
    "p plays on from the table that is shown, and q leaves."
)
_QUIT = ("q", "quit", "/q", "/quit", "/exit")


def reviewed(engine: Engine, history: History, side: int, options: ReviewOptions) -> Review:
    reviewer, findings = Reviewer(engine, history, side, options), []
    with progress(len(reviewer.moves), "moves") as advance:
        for move in reviewer.moves:
            findings.append(reviewer.examine(move))
            advance(1)
    return reviewer.review(findings)


def keep_misses(engine: Engine, review: Review, path: str | None = None) -> None:
    """As cards, with the skill that the game showed. A fault in their file spoils no review."""
    try:
        if added := add_misses(misses_of(engine, review), path):
            print(f"{counted(added, 'new card')} to practise: jabuka puzzle")
        keep_level(engine, review, path)
    except JabukaError as error:
        sys.stdout.flush()
        note(f"your misses were not kept as cards, nor your level, since {error}")


def step_through(engine: Engine, review: Review, move: int, prompt: Prompt) -> int | None:
    """Show a step at a time. It gives the move to play on from, or None if the player leaves."""
    step, shown = review.history.step_of(move), None
    show(wrap(_HELP))
    while True:
        if step is not shown:
            show(step_lines(review, step, engine.bean_set))
        if step is not shown and step is review.history.steps[-1]:
            show(result_lines(review.history))
        shown = step
        try:
            typed = (prompt.ask() or "").lower()
        except EOFError:
            print()
            return None
        if typed in _QUIT:
            return None
        if typed in ("p", "play"):
            return step.moves[0]
        try:
            step = _step_for(typed, review, step)
        except JabukaError as error:
            show(wrap(str(error), f"{paint('No:', 'bold', 'red')} "))


def _step_for(typed: str, review: Review, step: Step) -> Step:
    history = review.history
    if typed.isascii() and typed.isdigit() and len(typed) < 10:
        return history.step_of(int(typed))
    if typed in ("", "n", "next"):
        if step is history.steps[-1]:
            raise JabukaError("that was the last move. Type b to go back, or q to leave.")
        return history.step_of(step.moves[-1] + 1)
    if typed in ("b", "back"):
        if step is history.steps[0]:
            raise JabukaError("that is the first move.")
        return history.step_of(step.moves[0] - 1)
    if typed in ("m", "miss"):
        misses = [moment.move for moment in review.moments if moment.is_miss]
        if not misses:
            raise JabukaError("no move was a miss.")
        return history.step_of(next((move for move in misses if move > step.moves[-1]), misses[0]))
    raise JabukaError(_HELP)
