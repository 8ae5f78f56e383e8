"""Letters that can be read from across a table."""

import unicodedata

# Each glyph is five rows of three dots, an octal digit for each row.
_GLYPHS = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 :-!,",
        """25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755 65555
        25552 65644 25573 65655 34216 72222 55557 55552 55775 55255 55222 71247 75557 26227
        61247 61216 55711 74616 34757 71222 75757 75716 00000 02020 00700 22202
        00024""".split(),  # noqa: SIM905
        strict=True,
    )
)


def large(text: str, columns: int) -> list[str]:
    """The text in block letters, or no lines if it cannot be drawn or does not fit."""
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    if not set(text.upper()) <= _GLYPHS.keys() or 4 * len(text) > columns:
        return []
    dots = [
        [
            int(_GLYPHS[letter][row]) << 1 >> shift & 1
            for letter in text.upper()
            for shift in (3, 2, 1, 0)
        ]
        for row in range(5)
    ]
    dots.append([0] * len(dots[0]))
    return [
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(*dots[row : row + 2], strict=True))
        for row in (0, 2, 4)
    ]
