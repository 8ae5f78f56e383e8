"""Which beans a legal play picks up, and which it twists."""

from collections.abc import Sequence

from .beans import BLANK, BeanSet
from .notation import LaidWord, Pool

Twist = tuple[str, str]  # the old face and the new face


def added_and_twists(
    laid: LaidWord, source: LaidWord | None, pool: Pool, bean_set: BeanSet
) -> tuple[tuple[str, ...], tuple[Twist, ...]]:
    """The beans to add, by their faces in the pool, and the fewest twists.

    Both are in the order of the new word.
    """
    added, twists = added_and_twists_by_place(laid, source, pool, bean_set)
    return tuple([added[i] for i in sorted(added)]), tuple([twists[i] for i in sorted(twists)])


def added_and_twists_by_place(
    laid: LaidWord, source: LaidWord | None, pool: Pool, bean_set: BeanSet
) -> tuple[dict[int, str], dict[int, Twist]]:
    """The same, by each bean's place in the new word."""
    faces, blanks, kind_of = laid.faces, laid.blanks, bean_set.kind_of
    old = list(source.lettered) if source else []
    free = list(pool.faces)
    added: dict[int, str] = {}
    twists: dict[int, Twist] = {}

    # The old beans come first, since every one of them must be used.
    to_twist = []
    for i, face in enumerate(faces):
        if i in blanks:
            continue
        if face in old:
            old.remove(face)
        elif face in free:
            free.remove(face)
            added[i] = face
        else:
            to_twist.append(i)
    for face in old:
        # Where it can, an old bean takes a place that would need a twist anyway.
        i = next(i for i in (*to_twist, *added) if kind_of[faces[i]] == kind_of[face])
        if i in added:
            free.append(added.pop(i))
        else:
            to_twist.remove(i)
        twists[i] = (face, faces[i])
    for i in to_twist:
        added[i] = next(filter(free.__contains__, bean_set.faces_of(faces[i])))
        free.remove(added[i])
        twists[i] = (added[i], faces[i])
    added.update(dict.fromkeys(own_blanks(laid, source), BLANK))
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
    return places[: len(laid.blanks) - len(source.blanks)]
