"""A position as a table, in text and for a notebook."""

from collections.abc import Sequence
from typing import TypeAlias

from ..errors import printable

_HEADINGS = ("side", "beans", "blanks", "words")

Side: TypeAlias = tuple[str, int, int, str]  # a cell for each heading


def as_text(sides: Sequence[Side], pool: str, face_down: int) -> str:
    rows = [_HEADINGS, *([printable(str(cell)) for cell in side] for side in sides)]
    widest = max(len(name) for name, *_ in rows)
    lines = [
        f"{name:<{widest}}  {beans:>5}  {blanks:>6}  {words}".rstrip()
        for name, beans, blanks, words in rows
    ]
    return "\n".join([*lines, *_notes(pool, face_down)])


def as_html(sides: Sequence[Side], pool: str, face_down: int) -> str:
    from html import escape  # The site's Python is built without it.

    def cell(tag: str, text: object, more: str = "") -> str:
        # Notebooks set every cell to the right, and would typeset what stands between two $.
        shown = escape(printable(str(text))).replace("$", "<span>$</span>")
        return f'<{tag} style="text-align: left"{more}>{shown}</{tag}>'

    rows = ["".join(cell("td", each) for each in side) for side in sides]
    rows += [cell("td", note, f' colspan="{len(_HEADINGS)}"') for note in _notes(pool, face_down)]
    head = "".join(cell("th", heading) for heading in _HEADINGS)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _notes(pool: str, face_down: int) -> list[str]:
    return [f"Pool: {printable(pool) or 'none'}", f"Face down: {face_down}"]
