"""How hard a play is to find, and how likely a player is to find it.

Difficulty and skill are points on one scale. No game of people has been measured, so every number
here is assumed. The kernels compile the functions that take only numbers.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..lexicon.lexicon import Lexicon
from ..rules.beans import BeanSet
from ..rules.notation import LaidWord
from ..rules.play import Play

# By the new word's familiarity. In a race, a word that a player barely uses seldom comes to mind.
WORD_POINTS = (31, 29, 27, 25, 20, 7, 4, 2, 1, 0)
_LETTER = 4  # of a make, past the third
_ON_A_WORD = 6  # for seeing past a word that is already there
_ADDED = 3
_TWISTED = 3  # of an old bean. Those of the pool lie at any angle, and count for nothing.
_MOVED = 2
_DOUBLE_OR_BLANK = 2  # that is added

LUCK = 24  # The chance to find a play falls from 1 to 0 over so many points.
SELDOM_FOUND = LUCK // 4  # So far past a player's skill, it is one in four.


class Change(NamedTuple):
    """What a play does to the beans of the old word."""

    twisted: int
    moved: int  # the fewest that must leave their order


def make_points(letters: int, doubles_and_blanks: int) -> int:
    return _LETTER * max(0, letters - 3) + _DOUBLE_OR_BLANK * doubles_and_blanks


def adding_points(added: int, doubles_and_blanks: int) -> int:
    return _ON_A_WORD + _ADDED * added + _DOUBLE_OR_BLANK * doubles_and_blanks


def change_points(twisted: int, moved: int, letters: int) -> int:
    """A long word is harder to rearrange, however few of its beans move."""
    return _TWISTED * twisted + _MOVED * moved + (letters - 2) * (moved > 0)


def chance_to_find(skill: int, difficulty: int) -> float:
    """In one look. It is a half where the two are equal."""
    return min(1.0, max(0.0, 0.5 + (skill - difficulty) / LUCK))


def change_of(old: LaidWord, faces: Sequence[str], bean_set: BeanSet) -> Change:
    """An old blank needs no twist, and keeps its order in the place of any single."""
    left, twisted = list(faces), 0
    for face in old.lettered:
        if face in left:
            left.remove(face)
        else:
            twisted += 1
    places: dict[int, int] = {}
    singles = 0
    for place, kind in enumerate(bean_set.kinds_of(faces)):
        places[kind] = places.get(kind, 0) | 1 << place
        singles |= (len(faces[place]) == 1) << place
    unmatched = every = (1 << len(faces)) - 1
    for bean, kind in enumerate(bean_set.kinds_of(old.faces)):
        unmatched = match_bean(unmatched, singles if bean in old.blanks else places.get(kind, 0))
    return Change(twisted, len(old) - (every & ~unmatched).bit_count())


def match_bean(unmatched: int, places: int) -> int:
    """One step of the longest common subsequence, in bits. Each bean in order clears one."""
    return (unmatched + (unmatched & places)) | (unmatched & ~places)


def difficulty(
    old: LaidWord | None, beans: int, letters: int, blanks: int, familiarity: int, change: Change
) -> int:
    """Of a play whose new word has so many beans and letters, and spends so many blanks."""
    points, doubles = WORD_POINTS[familiarity], letters - beans
    if old is None:
        return points + make_points(letters, doubles + blanks)
    added_doubles = max(0, doubles - (len(old.word) - len(old)))
    points += adding_points(beans - len(old), added_doubles + blanks)
    return points + change_points(*change, letters)


def change_in(play: Play) -> Change:
    if play.action != "take" or play.source is None:
        return Change(0, 0)
    return change_of(play.source, play.laid.faces, play.bean_set)


def familiarity_of(word: str, lexicon: Lexicon) -> int:
    """A word that the list lacks counts among the rarest."""
    word_id = lexicon.find(word)
    return 0 if word_id is None else lexicon.familiarity[word_id]


def difficulty_of(play: Play, lexicon: Lexicon) -> int:
    familiarity, letters = familiarity_of(play.word, lexicon), len(play.word)
    return difficulty(play.source, play.beans, letters, play.blanks, familiarity, change_in(play))
