"""Reading a typed pool in compiled code. `Pool.parse` is its twin.

It knows the usual notation in ASCII: faces, runs, brackets and blanks, with spaces or commas
between them. It gives up on anything else, so that the twin alone reads the rest and words errors.
"""

from numba import uint64

from ...limits import BLANKS, POOL_BEANS
from .arrays import Array, IndexArrays
from .compiler import inline, part

UNREAD = -1

_SPACE, _COMMA, _TAB, _RETURN, _NEWLINE = b" ,\t\r\n"
_OPEN, _CLOSE, _QUESTION_MARK, _UNDERSCORE = b"[]?_"


@inline
def _is_gap(sign: int) -> bool:
    return sign in (_SPACE, _COMMA, _NEWLINE, _TAB, _RETURN)


@inline
def _letter(sign: int) -> int:
    """1 to 26 for a letter of either case, and otherwise 0."""
    return sign & 31 if ord("a") <= sign | 32 <= ord("z") else 0


@inline
def _double(index: IndexArrays, first: int, second: int) -> int:
    """The kind of a double bean, or -1."""
    return (
        index.face_kind[uint64(_letter(first)), uint64(_letter(second))] if _letter(first) else -1
    )


@part
def read_pool(index: IndexArrays, text: bytes, at: int, end: int, have: Array) -> tuple[int, int]:
    """Count in `have` the beans of `text[at:end]`. Returns the beans or UNREAD, and the blanks."""
    for kind in range(len(have)):
        have[kind] = 0
    beans = blanks = 0
    while at < end:
        stop = at
        while stop < end and not _is_gap(text[uint64(stop)]):
            stop += 1
        # Two letters alone must be a double bean.
        two_letters = stop - at == 2 and _letter(text[at]) > 0 and _letter(text[at + 1]) > 0
        while at < stop:
            sign = text[uint64(at)]
            if sign in (_QUESTION_MARK, _UNDERSCORE):
                blanks += 1
                at += 1
                continue
            if two_letters:
                kind, size = _double(index, sign, text[at + 1]), 2
            elif sign == _OPEN and at + 3 < stop and text[at + 3] == _CLOSE:
                kind, size = _double(index, text[at + 1], text[at + 2]), 4
            else:
                kind, size = index.face_kind[0, uint64(_letter(sign))], 1
            if kind < 0:
                return UNREAD, 0
            have[uint64(kind)] += 1
            beans += 1
            at += size
        at += 1
    return (beans, blanks) if beans <= POOL_BEANS and blanks <= BLANKS else (UNREAD, 0)
