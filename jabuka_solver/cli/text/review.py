"""The text output of a review."""

import shlex
from collections.abc import Iterator

from ...advice.thief import whose
from ...advice.tips import percent
from ...answers.review_words import headline, lesson_in_words, levels_in_words
from ...errors import counted, printable
from ...reasons import in_words
from ...review.grades import GOOD, MISSED, OKAY, Moment, OpenWin, Review
from ...review.grading import USUAL_PLAY_OUTS
from ...review.history import History, Step
from ...review.reviewing import ReviewOptions
from ...rules.beans import BeanSet
from ...rules.play import Play
from .game import position_lines
from .plays import column_for, how, play_lines
from .terminal import columns, dimmed, paint, wrap

_MOST_OTHERS = 5
_COLOURS = {GOOD: "green", OKAY: "green", MISSED: "yellow", "slip": "yellow"}  # or else red
_NOUNS = {GOOD: "good move", OKAY: "okay move", MISSED: "missed chance"}  # or else the verdict


def review_lines(review: Review, bean_set: BeanSet, every_move: bool = False) -> Iterator[str]:
    name = review.history.position.names[review.side]
    since = f", from move {review.history.first_new} on" if review.history.first_new > 1 else ""
    yield paint(f"Review for {name}{since}", "bold")
    if review.new_moments:
        counts = [counted(n, _NOUNS.get(each, each)) for each, n in review.counts.items() if n]
        yield from wrap(f"{', '.join(counts)}.")
    else:
        yield "That side has no move to grade."
    if review.lessons:
        yield ""
        yield paint("To learn from this game", "bold")
    for lesson in review.lessons:
        yield from wrap(" ".join(lesson_in_words(review, lesson)), "- ", 2)
    if review.new_moments:
        yield ""
        yield from wrap(headline(review))
    for moment in review.worst:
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


def step_line(path: str, asked: ReviewOptions) -> str:
    """The command that steps through the review of a game that has just ended."""
    reach = f" --reach {asked.reach}" if asked.reach else ""
    theirs = f" --their-reach {asked.their_reach}" if asked.their_reach else ""
    think = f" --think {asked.think}" if asked.think != USUAL_PLAY_OUTS else ""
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
    if moment and moment.is_miss:
        yield from _comparison(moment, review.side)


def _chance(moment: Moment, chance: float) -> str:
    return f"{chance:.0%}" if moment.method == "exact" else percent(chance)


def _verdict(moment: Moment) -> str:
    played, best = (_chance(moment, chance) for chance in moment.chances[:2])
    verdict = moment.verdict
    told = f"{'An' if verdict == OKAY else 'A'} {_painted(_NOUNS.get(verdict, verdict), moment)}."
    if moment.grade == GOOD:
        return f"{told} Your win chance was {played}."
    return f"{told} Your win chance fell from {best} to {played}."


def _painted(text: str, moment: Moment) -> str:
    return paint(text, _COLOURS.get(moment.verdict, "red"))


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
    why = "Somebody else called first" if win.within_reach else "It was very hard to spot"
    text = f"A winning word lay open at the end. {why}, so that has no grade."
    yield from wrap(text, paint(f"Move {win.move}: ", "bold"), 0)
    owner = whose(win.position, review.side, win.play)
    yield from play_lines(win.play, column_for([win.play]), owner=owner)


def _other_moves(review: Review, every_move: bool) -> Iterator[str]:
    def brief(play: Play | None) -> str:
        return str(play.laid) if play else "(wait)"

    worst = review.worst
    others = [each for each in review.new_moments if each.is_miss and each not in worst]
    costliest = sorted(others, key=lambda moment: moment.cost, reverse=True)[:_MOST_OTHERS]
    shown = review.moments if every_move else [each for each in others if each in costliest]
    if not shown:
        return
    rows = [
        (
            *(moment.move, _painted(moment.verdict, moment)),
            *(_chance(moment, moment.chances.played), f"{100 * moment.loss:.0f}"),
            *(brief(moment.played), brief(moment.best) if moment.is_miss else ""),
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
    rest = ", and rest on the estimated bean counts" if review.counts_estimated else ""
    return (
        f"Win chances come from up to {review.think:,} play-outs for each move{rest}. Each side "
        f"plays on at its own level. {levels_in_words(review, review.history.position.names)}"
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
