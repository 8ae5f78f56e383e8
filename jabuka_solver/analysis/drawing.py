"""A tree of words as a picture, in SVG or PNG."""

import io
from collections.abc import Collection, Iterator
from typing import NamedTuple
from xml.sax.saxutils import escape

import networkx as nx

from .word_graph import edge_label

_ROW, _LETTER, _GAP, _MARGIN = 28, 9, 40, 20
_INK, _GREY, _PALE = "#222222", "#5c5c5c", "#b5b5b5"
_FILLS = {"common": "#ffdf70", "standard": "#fff2c2", "full": "#ffffff", "": "#e6e6e6"}
# An edge takes the colour of the first of these that it has. Its label tells it too.
_EDGES = {"twist": "#c2410c", "rearrange": "#1d4ed8", "whole": "#15803d", "add": _GREY}
_MEANINGS = {
    "twist": "twist: a bean turns to another face",
    "rearrange": "rearrange: the beans change order, with no twist",
    "whole": "whole: the old word stands unbroken",
    "add": "only +: beans are added inside the old word",
}
# The legend comes first, since a picture may be many screens tall.
_LEGEND_TOP, _LEGEND_WIDTH, _LEGEND_ROW, _SAMPLE = 74, 400, 18, 28
_LEGEND_COLUMN = 76
_RULE = _LEGEND_TOP + (len(_EDGES) + 1) * _LEGEND_ROW + 6
_TOP = _RULE + 30


class _Text(NamedTuple):
    x: float
    y: float
    text: str
    size: int
    colour: str
    anchor: str = "start"


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    fill: str


class _Line(NamedTuple):
    points: list[tuple[float, float]]
    colour: str


def _arrowhead(x: float, y: float, leftwards: bool, colour: str) -> _Line:
    back = x + 6 if leftwards else x - 6
    return _Line([(back, y - 3), (x, y), (back, y + 3)], colour)


def _legend(vocabs: Collection[str]) -> Iterator[_Text | _Box | _Line]:
    """The fills of the words that are there, and below them the colours of the edges."""
    yield _Text(_MARGIN, _LEGEND_TOP, "vocabulary:", 12, _GREY)
    for i, vocab in enumerate((vocab for vocab in _FILLS if vocab in vocabs), 1):
        x = _MARGIN + i * _LEGEND_COLUMN
        yield _Box(x, _LEGEND_TOP, 70, _FILLS[vocab])
        yield _Text(x + 35, _LEGEND_TOP, vocab or "not listed", 12, _INK, "middle")
    for i, (how, colour) in enumerate(_EDGES.items(), 1):
        y = _LEGEND_TOP + 8 + i * _LEGEND_ROW
        yield _Line([(_MARGIN, y), (_MARGIN + _SAMPLE, y)], colour)
        yield _Text(_MARGIN + _SAMPLE + 8, y, _MEANINGS[how], 12, colour)


class Picture:
    """The root stands on the left. Each word is level with its first child."""

    def __init__(self, tree: nx.DiGraph, title: str, subtitle: str) -> None:
        self._tree = tree
        depths = dict(tree.nodes(data="depth"))
        self._widths = [
            16 + _LETTER * max(len(node) for node in tree if depths[node] == depth)
            for depth in range(max(depths.values()) + 1)
        ]
        longest_label = max((len(edge_label(edge)) for *_, edge in tree.edges.data()), default=0)
        self._label_room = _GAP + 6 * longest_label
        self._rows = 0
        self._shapes = [*self._branch(tree.graph["root"], 0)]
        self._shapes += [
            _Text(_MARGIN, 24, title, 18, _INK),
            _Text(_MARGIN, 47, subtitle, 12, _GREY),
        ]
        right = self._left(len(self._widths) - 1) + self._widths[-1]
        self._width = max(right, _LEGEND_WIDTH, 6 * len(subtitle), 11 * len(title)) + _MARGIN
        self._height = _TOP + self._rows * _ROW
        self._shapes += _legend({vocab for _, vocab in tree.nodes(data="vocab")})
        self._shapes.append(_Line([(_MARGIN, _RULE), (self._width - _MARGIN, _RULE)], _PALE))

    def _left(self, depth: int) -> int:
        return _MARGIN + sum(self._widths[:depth]) + depth * self._label_room

    def _branch(self, node: str, depth: int) -> Iterator[_Text | _Box | _Line]:
        x, y, width = self._left(depth), _TOP + self._rows * _ROW, self._widths[depth]
        for child, edge in self._tree[node].items():
            child_x, child_y, bend = self._left(depth + 1), _TOP + self._rows * _ROW, x + width + 14
            colour = next(colour for how, colour in _EDGES.items() if how in edge["how"])
            yield _Line([(x + width, y), (bend, y), (bend, child_y)], _PALE)
            yield _Line([(bend, child_y), (child_x, child_y)], colour)
            # An arrow points the way that the play goes.
            leftwards = self._tree.graph["reverse"]
            yield _arrowhead(bend + 2 if leftwards else child_x, child_y, leftwards, colour)
            yield _Text(child_x - 6, child_y - 8, edge_label(edge), 11, colour, "end")
            yield from self._branch(child, depth + 1)
        if not self._tree[node]:
            self._rows += 1
        yield _Box(x, y, width, _FILLS[self._tree.nodes[node]["vocab"]])
        yield _Text(x + width / 2, y, node, 14, _INK, "middle")

    def svg(self) -> bytes:
        width, height = self._width, self._height
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">',
            '<rect width="100%" height="100%" fill="#ffffff"/>',
        ]
        for shape in self._shapes:
            if isinstance(shape, _Line):
                points = " ".join(f"{x},{y}" for x, y in shape.points)
                parts.append(f'<polyline points="{points}" fill="none" stroke="{shape.colour}"/>')
            elif isinstance(shape, _Box):
                parts.append(
                    f'<rect x="{shape.x}" y="{shape.y - 11}" width="{shape.width}" height="22" '
                    f'rx="11" fill="{shape.fill}" stroke="{_GREY}"/>'
                )
            else:
                parts.append(
                    f'<text x="{shape.x}" y="{shape.y}" dy="0.33em" font-size="{shape.size}" '
                    f'fill="{shape.colour}" text-anchor="{shape.anchor}">'
                    f"{escape(shape.text)}</text>"
                )
        return "\n".join([*parts, "</svg>\n"]).encode()

    def png(self, scale: int = 2) -> bytes:
        from PIL import Image, ImageDraw, ImageFont

        image = Image.new("RGB", (self._width * scale, self._height * scale), "white")
        pen = ImageDraw.Draw(image)
        fonts = {size: ImageFont.load_default(size * scale) for size in (11, 12, 14, 18)}
        for shape in self._shapes:
            if isinstance(shape, _Line):
                pen.line([(x * scale, y * scale) for x, y in shape.points], shape.colour, scale)
            elif isinstance(shape, _Box):
                corners = (shape.x, shape.y - 11, shape.x + shape.width, shape.y + 11)
                pen.rounded_rectangle(
                    [c * scale for c in corners], 11 * scale, shape.fill, _GREY, scale
                )
            else:
                anchor = {"start": "lm", "middle": "mm", "end": "rm"}[shape.anchor]
                place = (shape.x * scale, shape.y * scale)
                pen.text(place, shape.text, shape.colour, fonts[shape.size], anchor)
        data = io.BytesIO()
        image.save(data, "PNG")
        return data.getvalue()
