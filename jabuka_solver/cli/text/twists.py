"""The text output of `jabuka words --twists`."""

from collections.abc import Iterator, Sequence

from ...errors import counted
from ...lexicon.patterns import Pattern
from ...rules.beans import BeanSet
from ...rules.notation import LaidWord
from ...rules.play import Play
from .plays import doubles_note, how, pattern_note
from .terminal import columns, dimmed, paint, wrap


def twist_lines(
    old: LaidWord, shown: Sequence[Play], total: int, pattern: Pattern | None, bean_set: BeanSet
) -> Iterator[str]:
    beans = [
        "blank" if place in old.blanks else bean_set.describe(face)
        for place, face in enumerate(old.faces)
    ]
    yield from wrap("  ".join(beans), "Beans: ", gap="  ")
    yield from doubles_note([old], bean_set)
    yield from pattern_note(pattern)
    rows = [(paint(play.laid, "bold", "green"), play.vocab, how(play)) for play in shown]
    if rows:
        yield from columns(rows, "<<<")
    foot = f"Twisting alone turns {old} into {counted(total, 'word') if total else 'no word'}."
    if len(shown) < total:
        foot += f" To see the other {total - len(shown):,}, use --all."
    yield from dimmed(wrap(foot))
