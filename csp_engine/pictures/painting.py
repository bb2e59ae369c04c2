"""Paints figures whose values are known, each with regard to what lies under it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

import drawsvg

from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import expected
from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import safe_text, text_width, tidy
from csp_engine.pictures.figures import Figure, placed
from csp_engine.pictures.layers import BOLD, CELL, ROUND, Layers, Spot, cell_at, outline, spot_of
from csp_engine.pictures.places import Extent, Point
from csp_engine.pictures.symbols import BESIDE_TEXT, DARK, SIGNS, colour_of, named, symbol
from csp_engine.render.grids import is_position

_ORDER: Final = ("shade", "borders", "box", "path", "lines", "cage", "symbol", "note", "text")
_PATH_WIDTHS: Final = {"line": 5, "thin": 1.5, "arrow": 2.5, "thermometer": 12}
_SOLID: Final = ("black circle", "black square")
_WIDEST_TEXT: Final = 600


@dataclass
class Shown:
    """A figure as it is in one picture."""

    figure: Figure
    places: list[Any]
    values: list[Any]
    is_found: bool = False  # as against printed in the blank
    is_lit: bool = False

    @property
    def is_visible(self) -> bool:
        kind, value = self.figure.kind, self.values[0]
        if kind == "borders":
            return bool(value != self.values[1])
        if kind in ("text", "note"):
            return value is not None
        return kind in ("box", "cage", "path") or not (value is None or value == 0)

    @property
    def key(self) -> str:
        """The same for two that look the same."""
        return repr((self.figure.kind, self.figure.on_corners, self.places, self.values))


class Painter:
    def __init__(self, layers: Layers, extent: Extent | None) -> None:
        self._layers = layers
        self._rows, self._columns = extent or (range(0), range(0))
        self._dark_cells: set[Point | None] = set()
        self._dark_boxes: list[tuple[Spot, Spot]] = []
        self._symbols: dict[Spot, list[object]] = {}
        self._written: set[Spot] = set()
        self._caged: set[Spot] = set()

    def paint(self, figures: Sequence[Shown]) -> None:
        # Of two alike, the one that is lit or printed stays.
        ranked = sorted(figures, key=lambda each: (each.is_lit, not each.is_found))
        kept = {each.key: each for each in ranked if each.is_visible}.values()
        order = {id(each): at for at, each in enumerate(figures)}
        layered = sorted(kept, key=lambda x: (_ORDER.index(x.figure.kind), order[id(x)]))
        jobs = [(each, spots_of(each.figure, each.places)) for each in layered]
        self._written = {spots[0] for each, spots in jobs if each.figure.kind == "text"}
        # The last shade of a place hides the others.
        top = {spots[0]: each for each, spots in jobs if each.figure.kind == "shade"}
        for each, spots in [
            (x, at) for x, at in jobs if x.figure.kind != "shade" or top[at[0]] is x
        ]:
            try:
                getattr(self, f"_{each.figure.kind}")(each, spots)
            except PuzzleError as error:
                raise placed(error, each.figure.mark) from None
            if each.is_lit and each.figure.kind not in ("borders", "lines", "box", "text"):
                self._light(spots)

    def _light(self, spots: list[Spot], size: float = CELL) -> None:
        for spot in spots:
            side = size if cell_at(spot) else 26
            x, y = spot[0] - side / 2, spot[1] - side / 2
            colour = self._layers.lit_colour
            # A fill would hide a dark cell's white text.
            if (cell_at(spot) or ()) in self._dark_cells:
                style = {"fill": "none", "stroke": colour, "stroke_width": 5, "class_": "lit"}
                self._layers.light.box(x + 2.5, y + 2.5, side - 5, side - 5, **style)
            else:
                style = {"fill": colour, "fill_opacity": 0.75, "class_": "lit"}
                self._layers.light.box(x, y, side, side, **style)

    def _is_dark(self, spot: Spot) -> bool:
        x, y = spot
        return (
            (cell_at(spot) or ()) in self._dark_cells
            or any(name in _SOLID for name in self._symbols.get(spot, []))
            or any(a[0] < x < b[0] and a[1] < y < b[1] for a, b in self._dark_boxes)
        )

    def _shade(self, shown: Shown, spots: list[Spot]) -> None:
        colour = colour_of(shown.values[0])
        kind = "shaded" if shown.is_found else "printed"
        self._layers.fill(self._layers.ground, spots[0], fill=colour, class_=kind)
        if colour == DARK:
            self._dark_cells.add(cell_at(spots[0]))

    def _borders(self, shown: Shown, spots: list[Spot]) -> None:
        (x, y), (u, v) = spots
        if abs(u - x) + abs(v - y) != CELL:
            hint = "for a line between any two places, use `lines` or `path`"
            raise PuzzleError("a border lies between neighbouring cells", None, hint)
        mid_x, mid_y, dx, dy = (x + u) / 2, (y + v) / 2, abs(v - y) / 2, abs(u - x) / 2
        ends = [(mid_x - dx, mid_y - dy), (mid_x + dx, mid_y + dy)]
        ink = canvas.ACCENT if shown.is_found else canvas.INK
        self._stroke(shown, ends, BOLD | {"stroke": ink, "class_": "regions"})

    def _lines(self, shown: Shown, spots: list[Spot]) -> None:
        count = shown.values[0]
        if count not in (1, 2, 3, 4):
            raise expected("true, or a number of lines from 0 to 4", count)
        (x, y), (u, v) = spots
        length = math.dist(*spots) or 1
        ink = canvas.ACCENT if shown.is_found else canvas.INK
        style = {"stroke": ink, "stroke_width": 4 if count is True else 3, "class_": "lines"}
        for k in range(count):
            shift = (8 * k - 4 * (count - 1)) / length
            dx, dy = (y - v) * shift, (u - x) * shift
            self._stroke(shown, [(x + dx, y + dy), (u + dx, v + dy)], style | ROUND)

    def _stroke(self, shown: Shown, spots: list[Spot], style: dict[str, Any]) -> None:
        self._layers.lines.line(spots, **style)
        self._layers.cover(spots)
        if shown.is_lit:
            self._layers.light.line(
                spots, stroke=self._layers.lit_colour, stroke_width=12, class_="lit", **ROUND
            )

    def _box(self, shown: Shown, spots: list[Spot]) -> None:
        text, colour = shown.values[0], colour_of(shown.values[1]) or canvas.PAPER
        # A last place just before the first makes a box that is narrower than a cell.
        xs, ys = (x if x[0] - x[1] < CELL else x[::-1] for x in zip(*spots, strict=True))
        reach = CELL / 2 - min(3, (CELL + xs[1] - xs[0]) / 4, (CELL + ys[1] - ys[0]) / 4)
        low, high = (xs[0] - reach, ys[0] - reach), (xs[1] + reach, ys[1] + reach)
        width, height = high[0] - low[0], high[1] - low[1]
        ink, line = (self._layers.lit_colour, 5) if shown.is_lit else (canvas.INK, 1.5)
        style = {"fill": colour, "stroke": ink, "stroke_width": line, "class_": "box"}
        self._layers.boxes.append(
            drawsvg.Rectangle(*map(tidy, (*low, width, height)), rx=6, **style)
        )
        self._layers.cover([low, high], 2, 2)
        if colour == DARK:
            self._dark_boxes.append((low, high))
        if text is not None:
            middle, pale = (sum(xs) / 2, sum(ys) / 2), canvas.PAPER if colour == DARK else None
            self._layers.write("clue", safe_text(text), middle, 20, width - 6, pale)

    def _path(self, shown: Shown, spots: list[Spot]) -> None:
        name = "line" if shown.values[0] is None else shown.values[0]
        width, layers = named("style of path", name, _PATH_WIDTHS), self._layers
        ink = {"thermometer": "#d0d6dd", "line": "#aab3bd"}.get(name, canvas.MUTED)
        if shown.is_found:
            ink = "#9dbdea"
        style = {"stroke": ink, "stroke_width": width, "class_": name, **ROUND}
        layers.cover(spots, *[17 if name in ("arrow", "thermometer") else width] * 2)
        if name == "thermometer":
            layers.ground.line([spots[0]] * 2, **style | {"stroke_width": 34, "class_": "bulb"})
        elif name == "arrow" and len(spots) > 1:
            ring = {"fill": "none", "stroke": ink, "stroke_width": width}
            layers.shapes.append(drawsvg.Circle(*map(tidy, spots[0]), 17, **ring))
            start, tip = _towards(spots[0], spots[1], 17), _towards(spots[-1], spots[-2], -8)
            barbs = [_towards(tip, spots[-2], 10, turn) for turn in (-0.6, 0.6)]
            layers.ground.line([barbs[0], tip, barbs[1]], **style)
            spots = [start, *spots[1:-1], tip]
        layers.ground.line(spots, **style)

    def _cage(self, shown: Shown, spots: list[Spot]) -> None:
        area = {tuple(place) for place in shown.places}
        if not all(map(is_position, area)):
            raise PuzzleError("a cage holds whole cells", None, "give positions, such as `(1, 2)`")
        back = CELL / 2 if shown.figure.on_corners else 0
        for side in outline(area, 3.5):
            ends = [(x - back, y - back) for x, y in side]
            self._layers.lines.line(
                ends, stroke=canvas.MUTED, stroke_dasharray="3 2", class_="cages"
            )
        self._layers.cover(spots, CELL / 2, CELL / 2)
        if shown.values[0] is not None:
            self._note(shown, [min(spots, key=lambda spot: spot[::-1])], backed=True)

    def _symbol(self, shown: Shown, spots: list[Spot]) -> None:
        name, spot = shown.values[0], spots[0]
        ink = canvas.ACCENT if shown.is_found else canvas.INK
        if self._is_dark(spot) and not str(name).startswith(("white", "black")):
            ink = canvas.PAPER
        dx, dy = BESIDE_TEXT.get(str(name), (0, 0)) if spot in self._written else (0, 0)
        if name in SIGNS and cell_at(spot) is None:
            self._clear(spot, 8)
        is_between = cell_at(spot) is None and str(name).endswith(("circle", "square"))
        scale = 0.75 if is_between else 1
        self._layers.shapes.append(symbol(name, spot[0] + dx, spot[1] + dy, ink, scale))
        self._layers.cover([spot], 18 * scale, 18 * scale)
        self._symbols.setdefault(spot, []).append(name)

    def _clear(self, spot: Spot, radius: float) -> None:
        """Breaks the grid's line."""
        self._layers.shapes.append(drawsvg.Circle(*map(tidy, spot), radius, fill=canvas.PAPER))

    def _note(self, shown: Shown, spots: list[Spot], backed: bool = False) -> None:
        text, (x, y) = _words(shown.values[0]), spots[0]
        size = min(11, (CELL - 6) / max(text_width(text, 1), 0.1))
        width, left, top = text_width(text, size), x - CELL / 2 + 2, y - CELL / 2 + 2
        is_dark = (cell_at(spots[0]) or ()) in self._dark_cells
        if backed and not is_dark:  # breaks the dashes
            backing = drawsvg.Rectangle(*map(tidy, (left, top, width + 2, 11)), fill=canvas.PAPER)
            self._layers.shapes.append(backing)
        ink = canvas.PAPER if is_dark else canvas.ACCENT if shown.is_found else None
        self._layers.write("clue", text, (left + 1 + width / 2, top + 6), size, CELL, ink)
        self._caged.add(spots[0])

    def _text(self, shown: Shown, spots: list[Spot]) -> None:
        value, (x, y), layers = shown.values[0], spots[0], self._layers
        kind = "found" if shown.is_found else "given"
        down = (y > (self._rows.stop - 1) * CELL) - (y < (self._rows.start - 1) * CELL)
        across = (x > (self._columns.stop - 1) * CELL) - (x < (self._columns.start - 1) * CELL)
        if self._rows and (down or across) and spots[0] not in self._symbols:
            self._beside(shown, spots[0], down, 0 if down else across)
            return
        if shown.is_lit:
            cell = cell_at(spots[0])
            self._light([spot_of(cell)] if cell else spots)
        under = [str(name) for name in self._symbols.get(spots[0], [])]
        is_centred = not self._rows or (x % CELL, y % CELL) == (CELL / 2, CELL / 2)
        size, room = (22, CELL - 8) if is_centred else (14, CELL / 2)
        if any(name.endswith(("circle", "square")) for name in under):
            size, room = (18, 26) if is_centred else (14, 19)
        elif not self._rows:
            room = _WIDEST_TEXT
        elif cell_at(spots[0]) is None and not self._is_dark(spots[0]):
            self._clear(spots[0], 9)
        for dx, dy in (BESIDE_TEXT[name] for name in under if name in BESIDE_TEXT):
            x, y, size, room = x - dx * 0.4, y - dy * 0.45, 20, 26
        y += 3 * (spots[0] in self._caged)
        ink = canvas.PAPER if self._is_dark(spots[0]) else None
        parts = value if isinstance(value, list) else [value]
        if len(parts) > 2:  # two lines keep them legible
            half = (len(parts) + 1) // 2
            layers.write(kind, _words(parts[:half]), (x, y - 8), 15, room, ink)
            layers.write(kind, _words(parts[half:]), (x, y + 8), 15, room, ink)
        else:
            layers.write(kind, _words(parts), (x, y), size, room, ink)

    def _beside(self, shown: Shown, spot: Spot, down: int, across: int) -> None:
        """Outside the board there is room: long words and lists run away from it."""
        value, (x, y) = shown.values[0], spot
        texts = [safe_text(part) for part in (value if isinstance(value, list) else [value])]
        for text in texts[:: down or across]:
            width = min(text_width(text, 18), _WIDEST_TEXT)
            x += across * max(0, width - 22) / 2
            ink = canvas.PAPER if self._is_dark((x, y)) else None
            self._layers.write(
                "found" if shown.is_found else "clue", text, (x, y), 18, width + 1, ink
            )
            if shown.is_lit:
                self._light([(x, y)], 26)
            x, y = x + across * (max(0, width - 22) / 2 + 28), y + down * 26


def spots_of(figure: Figure, places: list[Any]) -> list[Spot]:
    try:
        return [spot_of(place, figure.on_corners) for place in places]
    except PuzzleError as error:
        raise placed(error, figure.mark) from None


def _words(value: object) -> str:
    return " ".join(map(safe_text, value)) if isinstance(value, list) else safe_text(value)


def _towards(start: Spot, end: Spot, distance: float, turn: float = 0) -> Spot:
    angle = math.atan2(end[1] - start[1], end[0] - start[0]) + turn
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)
