"""Advice in words: each tip, why it is good, and whether to wait."""

from collections.abc import Sequence

from ...advice.choosing import lead
from ...advice.spotting import next_flip_is_final
from ...advice.tips import Advice, Tip, beats_waiting, percent
from ...errors import counted
from ...reasons import because
from ...rules.position import Position
from .plays import column_for, play_lines
from .terminal import paint, wrap

_CLOSE = 0.02  # in win chance


def advice_lines(
    advice: Advice, tips: Sequence[Tip], position: Position, side: int, searched: bool = False
) -> list[str]:
    """If words were `searched` for, others may be better than any tip, and than waiting."""
    ended = not position.face_down
    good = [tip for tip in tips if beats_waiting(tip, advice)]
    lines = []
    if good:
        title = f"Best within {advice.reach} reach"
        if not ended and (waiting := advice.wait_win_chance) is not None:
            flip = _the_flip(position)
            if (good[0].win_chance or 0) - waiting < _CLOSE:
                title += f". Agreeing to {flip} is about as good ({percent(waiting)})"
            else:
                title += f". Do not agree to {flip} ({percent(waiting)} to win if you do)"
        lines += [*(paint(line, "bold") for line in wrap(title)), *_tip_lines(good)]
    elif searched:
        better = " is better than waiting" if tips else ""
        lines.append(paint(f"No such play within {advice.reach} reach{better}.", "bold"))
    else:
        lines += [paint(line, "bold") for line in wrap(_why_to_wait(advice, position, side))]
    if poor := [tip for tip in tips if tip not in good]:
        title = "These lose" if ended and not poor[0].win_chance else "No better than waiting"
        lines += [paint(title, "bold"), *_tip_lines(poor)]
    return lines


def basis(advice: Advice, position: Position, side: int) -> str:
    """What the advice takes for granted."""
    reach = "" if advice.their_reach == advice.reach else f"{advice.their_reach} reach and "
    blanks = counted(position.their_blanks(side), "blank")
    face_down, opponents = f"{position.face_down:,} face down", f"opponents with {reach}{blanks}"
    if advice.counts_estimated:
        return f"Advice assumes {face_down}, {opponents}, and estimated counts."
    return f"Advice assumes {face_down}, and {opponents}."


def _the_flip(position: Position) -> str:
    return "the final flip" if next_flip_is_final(position) else "a flip"


def _why_to_wait(advice: Advice, position: Position, side: int) -> str:
    chance, within = advice.wait_win_chance, f"within {advice.reach} reach"
    if not position.face_down:
        margin = lead(position.scores, side)
        if chance == 1:
            return "You win if nobody plays. Agree that no play is left."
        if margin > 0:
            return "You win unless they find a play. Agree that no play is left."
        tie_break = ": it may bring a tie-break" if chance else ""
        return f"No play {within} wins, so wait{tie_break}."
    flip = _the_flip(position)
    if chance is not None and advice.tips and chance - (advice.tips[0].win_chance or 0) < _CLOSE:
        return f"Agree to {flip} ({percent(chance)} to win), though playing is about as good."
    text = f"Wait, and agree to {flip}" if advice.tips else f"No play {within}. Agree to {flip}"
    return f"{text}." if chance is None else f"{text} ({percent(chance)} to win)."


def _tip_lines(tips: Sequence[Tip]) -> list[str]:
    owners = [tip.whose for tip in tips]
    column, lines = column_for([tip.play for tip in tips], owners), []
    for tip, owner in zip(tips, owners, strict=True):
        lines += play_lines(tip.play, column, owner=owner)
        at_risk = tip.threat and because("hard_to_see") not in tip.why
        text = paint(tip.reason, "red") if at_risk else tip.reason
        lines += wrap(tip.prospect + text, " " * 6)
    return lines
