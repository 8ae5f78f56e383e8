"""Queries as the numbers that kernels read."""

from collections.abc import Sequence
from struct import pack

from .query import Query

# The cells that a packed target begins with. Then come the query's `need`, `keep` and `barred`.
HEAD = 9
BONUS, MOST_BEANS, OLD_LETTERS, OLD_BLANKS, SHORTEST, LONGEST, GAPS, KEEP_SIZE, SIZE = range(HEAD)


def face_codes(faces: Sequence[str]) -> list[int]:
    """Each face as a number, with a byte for each letter."""
    return [ord(face) if len(face) == 1 else ord(face[0]) << 8 | ord(face[1]) for face in faces]


def pack_target(query: Query, bonus: int, most_beans: int, old_letters: int) -> bytes:
    """A query without the pool's beans and blanks. A play's swing is its beans plus `bonus`."""
    lists = [*query.need, *face_codes(query.keep), *query.barred]
    size = HEAD + len(lists)
    rules = query.old_blanks, query.shortest, query.longest, query.gaps, len(query.keep)
    return pack(f"{size}q", bonus, most_beans, old_letters, *rules, size, *lists)
