"""Beans and plays in words, for a player in a hurry."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from ...errors import counted
from ...lexicon.patterns import ANY_LENGTH, ANY_TEXT, Pattern
from ...rules.beans import BeanSet, Kind
from ...rules.notation import LaidWord, Pool
from ...rules.play import Play, times
from .terminal import NO_BREAK, WIDTH, dimmed, pad, paint, width, wrap

if TYPE_CHECKING:
    from ...advice.risk import Risks

_STYLES = {"word": ("bold", "green"), "bean": ("bold",), "twist": ("yellow",), "blank": ("cyan",)}
_WIDEST_COLUMN = 42
_LISTED_IN_FULL = 12  # beans of a pool


def pool_lines(pool: Pool, bean_set: BeanSet) -> list[str]:
    """How the beans were read. A long pool is counted by kind."""
    if len(pool.faces) <= _LISTED_IN_FULL:
        start, gap = "Beans: ", "  "
        beans = [bean_set.describe(face) for face in pool.faces]
    else:
        start, gap = f"{len(pool.faces)} beans: ", " "
        kinds = sorted((bean_set.kinds[bean_set.kind(face)] for face in pool.faces), key=_order)
        beans = times(map(str, kinds))
    if pool.blanks:
        blanks = counted(pool.blanks, "blank")
        beans.append(f"+ {blanks}" if beans else blanks)
    return wrap(gap.join(bean.replace(" ", NO_BREAK) for bean in beans) or "none", start, gap=gap)


def _order(kind: Kind) -> tuple[bool, str]:
    return kind.double, str(kind)


def doubles_note(words: Iterable[LaidWord], bean_set: BeanSet) -> list[str]:
    """How to type a double, if a word that was typed in singles could hold one."""
    doubtful = {
        laid: ways
        for laid in words
        if len(laid) == len(laid.word)
        if (ways := _doubled(laid, bean_set))
    }
    if not doubtful:
        return []
    if len(doubtful) == 1:
        [(laid, ways)] = doubtful.items()
        typed = " or ".join(map(str, ways[:2]))
        note = f"{laid} is read as single beans. If it has a double, type {typed}."
    else:
        typed = " ".join(str(ways[0]) for ways in doubtful.values())
        note = f"If a laid word has a double bean, type it so: {typed}"
    return dimmed(wrap(note))


def pattern_note(pattern: Pattern | None) -> list[str]:
    """How `--pattern` and `--length` were read. A shell may have changed a bare pattern."""
    if pattern is None:
        return []
    text, lengths = pattern
    note = "Only words"
    if lengths != ANY_LENGTH:
        most = f" to {lengths[-1]}" if len(lengths) > 1 else ""
        note += f" of {lengths[0]}{most} letters"
    if text != ANY_TEXT or lengths == ANY_LENGTH:
        note += f" that match {text}"
    return dimmed(wrap(f"{note} are shown."))


def _doubled(laid: LaidWord, bean_set: BeanSet) -> list[LaidWord]:
    """The word with one double in place of two of its lettered singles."""
    word, blanks, ways = laid.word, laid.blanks, []
    for i in range(len(word) - 1):
        if word[i : i + 2] in bean_set.doubles and i not in blanks and i + 1 not in blanks:
            faces = (*word[:i], word[i : i + 2], *word[i + 2 :])
            ways.append(LaidWord(faces, (place - 1 if place > i else place for place in blanks)))
    return ways


def what(play: Play, owner: str | None = None) -> str:
    return play.what(owner, _marked)


def how(play: Play) -> str:
    return play.how(_marked)


def _marked(text: str, role: str) -> str:
    """A verb stays on one line with its first bean."""
    return text.replace(" ", NO_BREAK) if role == "verb" else paint(text, *_STYLES[role])


def column_for(plays: Sequence[Play], owners: Sequence[str | None] = ()) -> int:
    """How wide to make the column of words, so that the steps stand under each other."""
    sizes = (width(what(play, owner)) for play, owner in zip_longest(plays, owners))
    return max((size for size in sizes if size <= _WIDEST_COLUMN), default=0)


def risk_lines(risks: "Risks", play: Play, indent: int = 6) -> list[str]:
    risk, reach, margin = risks.of(play), risks.reach, " " * indent
    if risk.worst is None:
        return [margin + paint(f"no take within {reach.name} reach", "green")]
    takers = f"{counted(risk.takes, f'{reach.vocab} word')} could take it"
    worst = f"worst {risk.worst.laid} {-risk.worst.swing:+}, net{NO_BREAK}{risk.net:+}"
    return [paint(line, "red") for line in wrap(f"risk: {takers}; {worst}", margin)]


def play_lines(play: Play, column: int, label: str = "", owner: str | None = None) -> list[str]:
    swing = paint(f"{play.swing:>+4}", "bold")
    *above, last = wrap(what(play, owner), f"{label}{swing}  ")
    start, steps = f"{pad(last, column + 6 + width(label))}  ", how(play)
    return [*above, *wrap(steps, start, None if width(start + steps) <= WIDTH else 8)]
