"""The bean of page/icon.svg as PNG files, which is what a home screen takes."""

import io

from PIL import Image, ImageDraw

PAPER, INK, YELLOW, RIM = "#faf5ea", "#2b2118", "#ffd645", "#6b5200"
_FINE = 4  # It is drawn so many times too large, since Pillow smooths no edges.
# The strokes of the j, on the SVG's grid of 32. The hook is its quadratic curve.
_HOOK = [(18 - 5 * t * t, 21 + 8 * t - 5 * t * t) for t in (step / 24 for step in range(25))]
_STROKES = ([(18.0, 11.0), *_HOOK], [(18.0, 6.0), (18.0, 6.5)])


def icon(size: int, share: float) -> bytes:
    """A square of paper, with a bean that takes a share of its height."""
    side = size * _FINE
    image = Image.new("RGB", (side, side), PAPER)
    draw, unit = ImageDraw.Draw(image), side * share / 32

    def at(x: float, y: float) -> tuple[float, float]:
        return side / 2 + (x - 16) * unit, side / 2 + (y - 16) * unit

    draw.ellipse([at(2, 0), at(30, 32)], YELLOW, RIM, round(2 * unit))
    for stroke in _STROKES:
        draw.line([at(x, y) for x, y in stroke], INK, round(3 * unit))
        for x, y in stroke:
            draw.ellipse([at(x - 1.5, y - 1.5), at(x + 1.5, y + 1.5)], INK)
    data = io.BytesIO()
    image.reduce(_FINE).quantize(64).save(data, "PNG", optimize=True)
    return data.getvalue()
