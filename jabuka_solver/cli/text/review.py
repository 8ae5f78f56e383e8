"""The text output of a review."""

import shlex
from collections.abc import Iterator

from ...advice.tips import percent
from ...errors import counted, printable
from ...hints.reach import USUAL_REACH
from ...reasons import in_words
from ...review.grades import GOOD, Moment, OpenWin, Review
from ...review.history import History, Step
from ...review.reviewing import USUAL_PLAY_OUTS
from ...rules.beans import BeanSet
from ...rules.play import Play
from .advice import whose
from .game import position_lines
from .plays import column_for, how, play_lines
from .terminal import columns, dimmed, paint, wrap

_MOST_OTHERS = 5
_COLOURS = {GOOD: "green", "slip": "yellow", "mistake": "red", "blunder": "red"}


def review_lines(review: Review, bean_set: BeanSet, every_move: bool = False) -> Iterator[str]:
    name, deciding = review.history.position.names[review.side], review.deciding
    since = f", from move {review.history.first_new} on" if review.history.first_new > 1 else ""
    yield paint(f"Review for {name}, within {review.reach} reach{since}", "bold")
    if review.new_moments:
        yield from wrap(_count_of_grades(review))
    else:
        yield "That side has no move to grade."
    for moment in deciding:
        yield ""
        yield from wrap(_verdict(moment), paint(f"Move {moment.move}: ", "bold"), 0)
        yield from position_lines(moment.position, bean_set)
        yield from _comparison(moment, review.side)
    if review.open_win:
        yield ""
        yield from _open_win_lines(review.open_win, review)
    yield from _other_moves(review, every_move)
    if review.moments:
        yield ""
        yield from dimmed(wrap(_basis(review)))


def result_lines(history: History) -> list[str]:
    names, scores = history.position.names, history.position.scores
    text = ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))
    if len(history.winners) == 1:
        return wrap(f"{text}. Winner: {names[history.winners[0]]}.")
    return wrap(f"{text}. {'It ended level.' if history.ended else 'The game is not over.'}")


def step_line(path: str, review: Review) -> str:
    """The command that steps through the review of a game that has just ended."""
    reach = f" --reach {review.reach}" if review.reach != USUAL_REACH else ""
    theirs = f" --their-reach {review.their_reach}" if review.their_reach != review.reach else ""
    think = f" --think {review.think}" if review.think != USUAL_PLAY_OUTS else ""
    options = reach + theirs + think
    return f"To step through it: jabuka review {shlex.quote(printable(path))}{options} --step"


def step_lines(review: Review, step: Step, bean_set: BeanSet) -> Iterator[str]:
    """The table before a step, what happened on it, and any grade."""
    moment, last = review.moment_in(step), review.history.steps[-1].moves[-1]
    first = step.moves[0]
    moves = f"Move {first}" if len(step.moves) == 1 else f"Moves {first} to {step.moves[-1]}"
    yield ""
    yield paint(f"{moves} of {last}", "bold")
    yield from position_lines(step.before, bean_set)
    yield from wrap(_what_happened(step), indent=4)
    if moment:
        yield from wrap(_verdict(moment))
    if moment and moment.grade != GOOD:
        yield from _comparison(moment, review.side)


def _count_of_grades(review: Review) -> str:
    counts = review.counts
    good = counts.pop(GOOD)
    bad = [counted(count, grade) for grade, count in counts.items() if count]
    if not bad:
        return f"{counted(good, 'good move')}, and no slip."
    return f"{counted(good, 'good move')}, {', '.join(bad)}."


def _chance(moment: Moment, chance: float) -> str:
    return f"{chance:.0%}" if moment.method == "exact" else percent(chance)


def _verdict(moment: Moment) -> str:
    played, best = (_chance(moment, chance) for chance in moment.chances[:2])
    grade = paint("good move" if moment.grade == GOOD else moment.grade, _COLOURS[moment.grade])
    if moment.grade == GOOD:
        return f"A {grade}. Your win chance was {played}."
    return f"A {grade}. Your win chance fell from {best} to {played}."


def _waiting(moment: Moment) -> str:
    if moment.position.face_down:
        return "ask for a flip"
    return "say that no play is left"


def _comparison(moment: Moment, side: int) -> Iterator[str]:
    column = column_for([play for play in (moment.played, moment.best) if play])
    for label, play in (("Played", moment.played), ("Better", moment.best)):
        if play:
            owner = whose(moment.position, side, play)
            yield from play_lines(play, column, label=paint(label, "bold"), owner=owner)
        else:
            yield f"{paint(label, 'bold')}      {_waiting(moment)}"
    yield from wrap(in_words(moment.reasons))


def _open_win_lines(win: OpenWin, review: Review) -> Iterator[str]:
    why = "Somebody else called first" if win.within_reach else f"It is past {review.reach} reach"
    text = f"A winning word lay open at the end. {why}, so that has no grade."
    yield from wrap(text, paint(f"Move {win.move}: ", "bold"), 0)
    owner = whose(win.position, review.side, win.play)
    yield from play_lines(win.play, column_for([win.play]), owner=owner)


def _other_moves(review: Review, every_move: bool) -> Iterator[str]:
    def brief(play: Play | None) -> str:
        return str(play.laid) if play else "(wait)"

    deciding = review.deciding
    others = [each for each in review.new_moments if each.grade != GOOD and each not in deciding]
    costliest = sorted(others, key=lambda moment: -moment.loss)[:_MOST_OTHERS]
    shown = review.moments if every_move else [each for each in others if each in costliest]
    if not shown:
        return
    rows = [
        (
            *(moment.move, paint(moment.grade, _COLOURS[moment.grade])),
            *(_chance(moment, moment.chances.played), f"{100 * moment.loss:.0f}"),
            *(brief(moment.played), "" if moment.grade == GOOD else brief(moment.best)),
        )
        for moment in shown
    ]
    yield ""
    yield paint("Every move" if every_move else "Other moves that cost something", "bold")
    head = "move", "grade", "win chance", "points lost", "played", "better"
    yield from columns([head, *rows], "><>><<")
    if not every_move and len(others) > len(shown):
        yield f"{len(others) - len(shown)} more: use jabuka review with --all."


def _basis(review: Review) -> str:
    text = (
        f"Win chances come from up to {review.think:,} play-outs for each move. "
        "They count blanks and open takes too, assume that all sides play well from there on"
    )
    return (
        f"{text}, and rest on the estimated bean counts." if review.counts_estimated else f"{text}."
    )


def _what_happened(step: Step) -> str:
    names, event = step.before.names, step.event
    if event and event.side is not None:
        source = f"{event.source} → " if event.source else ""
        steps = how(step.play) if step.play else "allowed by the table"
        laid = paint(event.laid, "bold")
        return f"{paint(names[event.side], 'bold')}: {event.action} {source}{laid} ({steps})"
    if step.action == "flip":
        return f"{paint('Flip:', 'bold', 'yellow')} {' '.join(step.turned)}"
    if step.action == "agree":
        return f"Agreed, though not all: {', '.join(names[side] for side, _ in step.agreements)}"
    return "All agreed that no play is left." if step.action == "end" else "A correction."
