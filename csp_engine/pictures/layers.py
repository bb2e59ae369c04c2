"""The layers of a board's picture, and how far what is on them reaches."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any, Final

import drawsvg

from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import expected
from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, text_width, tidy
from csp_engine.pictures.panels import Panel, Strokes
from csp_engine.pictures.places import STEPS, Extent, Point, moved

CELL: Final = 44
BOLD: Final = {"stroke": canvas.INK, "stroke_width": 2.5, "stroke_linecap": "square"}
ROUND: Final = {"stroke_linecap": "round", "stroke_linejoin": "round"}
STYLES: Final = {name: name for name in ("cells", "chequered", "dots", "plain")}
_FARTHEST: Final = 1_000_000
_TEXT_STYLES: Final[dict[str, dict[str, object]]] = {
    "given": {"font_weight": "bold"},
    "found": {"fill": canvas.ACCENT},
    "clue": {},
    "pencil": {"fill": canvas.MUTED},
    "struck": {"fill": canvas.BAD, "text_decoration": "line-through"},
    "coordinates": {"fill": canvas.MUTED},
}

Spot = tuple[float, float]  # x and y
Bounds = tuple[float, float, float, float]  # left, top, right and bottom


def spot_of(place: Any, on_corners: bool = False) -> Spot:
    """The middle of a cell, or its top left corner."""
    is_pair = isinstance(place, (tuple, list)) and len(place) == 2
    if not is_pair or not all(isinstance(part, (int, Fraction)) for part in place):
        raise expected("a place", place, "a place is `(row, column)`, such as `(1, 3/2)`")
    if max(map(abs, place)) > _FARTHEST:
        raise PuzzleError("this place is too far away to draw", None, "places count in cells")
    back = 1 if on_corners else 0.5
    return (float(place[1]) - back) * CELL, (float(place[0]) - back) * CELL


def cell_at(spot: Spot) -> Point | None:
    """None on a line of the grid."""
    x, y = spot
    return (int(y // CELL) + 1, int(x // CELL) + 1) if x % CELL and y % CELL else None


def outline(area: Collection[Point], inset: float) -> list[list[Spot]]:
    """Its sides. Each stops short at an outer corner, and runs on at an inner one."""
    sides = []
    for point in sorted(area):
        x, y = spot_of(point)
        for out in (step for step in STEPS if moved(point, step) not in area):
            ends = []
            for way in ((out[1], out[0]), (-out[1], -out[0])):
                beyond, half = moved(point, way), CELL / 2
                reach = half + (inset * (moved(beyond, out) in area) if beyond in area else -inset)
                down, across = (out[k] * (half - inset) + way[k] * reach for k in (0, 1))
                ends.append((x + across, y + down))
            sides.append(sorted(ends))
    return sides


class Layers:
    def __init__(self, lit_colour: str = canvas.CONFLICT) -> None:
        self.lit_colour = lit_colour
        self.extent: Extent | None = None
        # From the bottom up.
        self.ground, self.light, self.glow, self.rules = Strokes(), Strokes(), Strokes(), Strokes()
        self.boxes: list[Any] = []
        self.lines = Strokes()
        self.shapes: list[Any] = []
        self._texts: dict[str, list[Any]] = {kind: [] for kind in _TEXT_STYLES}
        self._reached: list[Spot] = []

    def cover(self, spots: Iterable[Spot], across: float = 0, down: float = 0) -> None:
        for x, y in spots:
            self._reached += [(x - across, y - down), (x + across, y + down)]

    def fill(self, layer: Strokes, spot: Spot, size: float = CELL, **style: object) -> None:
        layer.box(spot[0] - size / 2, spot[1] - size / 2, size, size, **style)
        self.cover([spot], size / 2, size / 2)

    def write(
        self, kind: str, text: str, spot: Spot, size: float, room: float, ink: str | None = None
    ) -> None:
        """Smaller if it needs more room."""
        size = min(size, room / max(text_width(text, 1), 0.1))
        self._texts[kind].append(label(text, *spot, size, fill=ink))
        self.cover([spot], text_width(text, size, True) / 2, size * 0.6)

    def rule(self, extent: Extent, style: str) -> None:
        """The board itself."""
        rows, columns = self.extent = extent
        xs = [(c - 1) * CELL for c in range(columns.start, columns.stop + 1)]
        ys = [(r - 1) * CELL for r in range(rows.start, rows.stop + 1)]
        self.cover([(xs[0], ys[0]), (xs[-1], ys[-1])])
        if style == "dots":
            for spot in ((x, y) for y in ys for x in xs):
                self.rules.line([spot] * 2, stroke=canvas.INK, stroke_width=5, **ROUND)
        elif style != "plain":
            for x in xs[1:-1]:
                self.rules.line([(x, ys[0]), (x, ys[-1])], stroke=canvas.FAINT)
            for y in ys[1:-1]:
                self.rules.line([(xs[0], y), (xs[-1], y)], stroke=canvas.FAINT)
            width, height = xs[-1] - xs[0], ys[-1] - ys[0]
            self.rules.box(xs[0], ys[0], width, height, fill="none", class_="frame", **BOLD)
        if style == "chequered":
            for point in ((r, c) for r in rows for c in columns if (r + c) % 2):
                self.fill(self.ground, spot_of(point), fill="#dde2e8")

    def bounds(self) -> Bounds:
        xs, ys = zip(*self._reached or [(0, 0)], strict=True)
        return math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys))

    def elements(self) -> list[Any]:
        elements = [*self.ground.elements(), *self.light.elements(), *self.glow.elements()]
        elements += [*self.rules.elements(), *self.boxes, *self.lines.elements(), *self.shapes]
        elements += [
            drawsvg.Group(texts, class_=kind, text_anchor="middle", **_TEXT_STYLES[kind])
            for kind, texts in self._texts.items()
            if texts
        ]
        return elements

    def panel(self, bounds: Bounds | None = None, scale: float = 1) -> Panel:
        left, top, right, bottom = bounds or self.bounds()
        place = f"scale({scale}) translate({tidy(-left)} {tidy(-top)})"
        group = drawsvg.Group(self.elements(), transform=place)
        return Panel("board", (right - left) * scale, (bottom - top) * scale, [group])
