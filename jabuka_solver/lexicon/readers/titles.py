"""The titles above a list in plain text."""

import re

from .cells import BULLET, SEPARATING, is_number, is_word, most, share, unbulleted, uncommented
from .columns import is_other_head
from .rows import COMMENT_LINE, RULE

SEPARATORS = re.compile(f"[{SEPARATING}]")

_ABOUT_A_LIST = re.compile(r"\b(lists?|words|wordlist|vocabulary|spellings?|edition)\b", re.I)
_SIGN = re.compile(r"[^\W_]")
_MOST_TITLES = 5


def has_signs(line: str) -> bool:
    return _SIGN.search(line) is not None


def has_content(line: str) -> bool:
    return has_signs(line) and not COMMENT_LINE.match(line)


def is_lone(line: str) -> bool:
    """Whether a line holds a single item."""
    line = unbulleted(uncommented(line[:1024]))
    return len(SEPARATORS.sub(" ", line).split()) == 1


def names_the_separator(line: str) -> bool:
    """Whether it is Excel's own first line, such as "sep=;"."""
    return line.lower().strip('"').startswith("sep=")


def count_title_lines(lines: list[str]) -> int:
    """How many lines come before the list itself, up to the last title."""
    places = [place for place, line in enumerate(lines) if has_content(line)][:200]
    end = 0
    for number, place in enumerate(places[:-1][:_MOST_TITLES]):
        if "".join(lines[: place + 1]).count('"') % 2 or '"' in "".join(lines[end:place]):
            break  # It lies in a quoted cell.
        below = [lines[later] for later in places[number + 1 :]]
        spaced_out = not lines[place + 1].strip() and not most(
            not lines[later - 1].strip() for later in places[number + 2 :]
        )
        ruled = most(RULE.fullmatch(lines[later - 1]) for later in places[number + 2 :])
        underlined = RULE.fullmatch(lines[place + 1]) and is_lone(lines[place]) and not ruled
        if not (underlined or _is_title(lines[place], below, spaced_out)):
            break
        end = place + 1
    return end


def _is_title(line: str, below: list[str], spaced_out: bool) -> bool:
    if names_the_separator(line):
        return True
    if is_other_head(line) and all(map(is_number, below)):
        return True
    line = uncommented(line[:1024]).strip(' "')
    first_cell, *other_cells = SEPARATORS.split(line)
    if line.endswith(":") and not other_cells:
        return not any(other.rstrip().endswith(":") for other in below[:1])
    if len(first_cell.split()) < 2 or BULLET.match(line):
        return False
    if len(other_cells) > 1 and all(is_word(cell) for cell in other_cells):
        return False  # "Ice cream, pond, sand"
    lone_below = share(map(is_lone, below)) >= 0.5
    capital = line[0].isupper()
    if _ABOUT_A_LIST.search(first_cell):
        unlike_the_rest = line[:2].istitle() and not most(other[:2].istitle() for other in below)
        above_columns = not other_cells and all(map(SEPARATORS.search, below))
        return lone_below or unlike_the_rest or above_columns or spaced_out
    # In a list that is all in capitals, a capital says nothing.
    if line.isupper() and most(map(str.isupper, below)):
        return spaced_out and lone_below
    return capital and (lone_below or spaced_out)
