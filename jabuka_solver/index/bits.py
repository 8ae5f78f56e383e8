"""Sets of rows or of words as integers, with a bit for each."""

from collections.abc import Sequence

_FEW = 24  # So many ones are peeled off sooner than a whole integer is written out.


def members(bits: int, offset: int = 0) -> list[int]:
    """The places of the ones, lowest first."""
    places = []
    if bits.bit_count() <= _FEW:
        while bits:
            bits ^= 1 << (at := bits.bit_length() - 1)
            places.append(at + offset)
        return places[::-1]
    digits = bin(bits)[:1:-1]
    at = digits.find("1")
    while at >= 0:
        places.append(at + offset)
        at = digits.find("1", at + 1)
    return places


def bits_at(places: Sequence[int]) -> int:
    """The opposite of `members`."""
    bits = bytearray(max(places, default=0) // 8 + 1)
    for place in places:
        bits[place >> 3] |= 1 << (place & 7)
    return int.from_bytes(bits, "little")


def between(bits: int, start: int, stop: int) -> int:
    """The bits from `start` up to `stop`, moved down to place 0."""
    if bits < 0 or bits.bit_length() > stop:
        bits &= ~(-1 << stop)
    return bits >> start


class Spans:
    """A set from which many short spans are cut. `between` would copy all of it for each."""

    def __init__(self, bits: int, size: int) -> None:
        self._bytes = bits.to_bytes(size // 8 + 1, "little", signed=True)

    def __getitem__(self, span: range) -> int:
        bits = int.from_bytes(self._bytes[span.start >> 3 : (span.stop + 7) >> 3], "little")
        return bits >> (span.start & 7) & ~(-1 << len(span))

    def __contains__(self, place: int) -> bool:
        return bool(self._bytes[place >> 3] >> (place & 7) & 1)
