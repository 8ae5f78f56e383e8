"""Which beans a legal play picks up, and which it twists."""

from collections import Counter
from collections.abc import Sequence

from .beans import BLANK, BeanSet
from .notation import LaidWord, Pool

Twist = tuple[str, str]  # the old face and the new face
AddedAndTwists = tuple[tuple[str, ...], tuple[Twist, ...]]


def added_and_twists(
    laid: LaidWord, source: LaidWord | None, pool: Pool, bean_set: BeanSet
) -> AddedAndTwists:
    """The beans to add, by their faces in the pool, and the fewest twists.

    Both are in the order of the new word.
    """
    added, twists = added_and_twists_by_place(laid, source, pool, bean_set)
    return tuple(filter(None, added)), tuple(filter(None, twists))


def added_and_twists_by_place(
    laid: LaidWord, source: LaidWord | None, pool: Pool, bean_set: BeanSet
) -> tuple[list[str | None], list[Twist | None]]:
    """The same for each bean of the new word, with None if it is not added, or not twisted."""
    faces, blanks, kind_of = laid.faces, laid.blanks, bean_set.kind_of
    old = [] if source is None else list(source.lettered)
    free = pool.count_faces()
    added: list[str | None] = [None] * len(faces)
    twists: list[Twist | None] = [None] * len(faces)

    # The old beans come first, since every one of them must be used.
    to_twist, from_pool = [], []
    for i, face in enumerate(faces):
        if i in blanks:
            continue
        if face in old:
            old.remove(face)
        elif free.get(face):
            free[face] -= 1
            added[i] = face
            from_pool.append(i)
        else:
            to_twist.append(i)
    for face in old:
        # Where it can, an old bean takes a place that would need a twist anyway.
        kind = kind_of[face]
        i = next(i for i in to_twist + from_pool if kind_of[faces[i]] == kind)
        if added[i]:
            from_pool.remove(i)
            free[faces[i]] += 1
            added[i] = None
        else:
            to_twist.remove(i)
        twists[i] = (face, faces[i])
    for i in to_twist:
        face = added[i] = next(filter(free.get, bean_set.faces_of(faces[i])))
        free[face] -= 1
        twists[i] = (face, faces[i])
    for i in own_blanks(laid, source):
        added[i] = BLANK
    return added, twists


def own_blanks(laid: LaidWord, source: LaidWord | None) -> Sequence[int]:
    """The places of the blanks that the player adds. An old blank keeps its letter if it can."""
    if source is None or not source.blanks:
        return laid.blanks
    places = list(laid.blanks)
    for letter in (source.faces[i] for i in source.blanks):
        same = next((i for i in places if laid.faces[i] == letter), None)
        if same is not None:
            places.remove(same)
    return places[: max(0, len(laid.blanks) - len(source.blanks))]


def changed_blanks(laid: LaidWord, source: LaidWord | None) -> list[Twist]:
    """The old letter and the new one of each old blank that stands for another letter now."""
    if source is None or not source.blanks:
        return []
    own = own_blanks(laid, source)
    was = Counter(source.faces[i] for i in source.blanks)
    now = Counter(laid.faces[i] for i in laid.blanks if i not in own)
    return list(zip((was - now).elements(), (now - was).elements(), strict=False))
