"""A board, drawn: its ground, its rules and outlines, its clues, and what is known of its cells."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Final

import drawsvg

from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, safe_text, text_width, tidy
from csp_engine.pictures.marks.boards import STEPS, Area, Board, Point, moved
from csp_engine.pictures.marks.digits import ACROSS
from csp_engine.pictures.panels import Panel, Strokes
from csp_engine.pictures.pencilling import Pencilling

_CELL: Final = 44
_SMALL_CELL: Final = 26  # for shading with nothing written in it
_SHADE: Final = "#34414e"
_TINT: Final = "#e3edfa"
_TUBE: Final = "#d5dae0"
_LAMP: Final = "#f5b81c"
_MOST_PENCIL_MARKS: Final = 16
_CAGE_INSET: Final = 3.5


def draw_board(board: Board, known: Pencilling) -> Panel:
    return _BoardPicture(board, known).panel()


class _BoardPicture:
    def __init__(self, board: Board, known: Pencilling) -> None:
        self._board = board
        self._known = known
        is_bare = board.is_boolean and not (board.numbers or board.regions or board.walls)
        self._size = _SMALL_CELL if is_bare else _CELL
        self._side_text = 14 if is_bare else 18
        numbers = {number for numbers in board.beside.values() for number in numbers}
        self._widest = max((text_width(safe_text(n), self._side_text) for n in numbers), default=0)
        self._top, self._right, self._bottom, self._left = map(self._margin, STEPS)
        self._ground, self._rules = Strokes(), Strokes()
        self._shapes: list[Any] = []
        self._texts: dict[str, list[Any]] = {"given": [], "found": [], "clue": [], "pencil": []}

    def panel(self) -> Panel:
        board, size = self._board, self._size
        self._draw_ground()
        for path in board.rising:
            self._draw_rise(path)
        self._draw_rules()
        for point in board.cells:
            if point not in board.walls:
                (self._draw_boolean if board.is_boolean else self._draw_value)(point)
        self._draw_clues()
        styles: dict[str, dict[str, object]] = {
            "given": {"font_weight": "bold"},
            "found": {"fill": canvas.ACCENT},
            "pencil": {"fill": canvas.MUTED},
        }
        texts = [
            drawsvg.Group(texts, class_=kind, text_anchor="middle", **styles.get(kind, {}))
            for kind, texts in self._texts.items()
            if texts
        ]
        width = self._left + len(board.columns) * size + self._right
        height = self._top + len(board.rows) * size + self._bottom
        elements = [*self._ground.elements(), *self._rules.elements(), *self._shapes, *texts]
        return Panel("board", width, height, elements)

    def _margin(self, outward: Point) -> float:
        lists = [numbers for (_, step), numbers in self._board.beside.items() if step == outward]
        return max((len(numbers) * self._pitch(outward) + 6 for numbers in lists), default=0)

    def _pitch(self, outward: Point) -> float:
        """From one number beside the board to the next."""
        return round(self._side_text * 1.35 if outward[0] else self._widest + self._side_text * 0.6)

    def _at(self, point: Point, down: float = 0.5, across: float = 0.5) -> tuple[float, float]:
        """A place in a cell, by default its centre."""
        r, c = point[0] - self._board.rows.start, point[1] - self._board.columns.start
        return self._left + (c + across) * self._size, self._top + (r + down) * self._size

    def _fill(self, point: Point, colour: str, kind: str) -> None:
        self._ground.box(*self._at(point, 0, 0), self._size, self._size, fill=colour, class_=kind)

    def _draw_ground(self) -> None:
        board = self._board
        for point in sorted(board.tinted):
            self._fill(point, _TINT, "tinted")
        for point, unknown in board.cells.items():
            if unknown in self._known.changed:
                self._fill(point, canvas.HIGHLIGHT, "changed")
        for point in sorted(board.walls):
            self._fill(point, _SHADE, "walls")

    def _draw_rules(self) -> None:
        board = self._board
        first, last = (board.rows[0], board.columns[0]), (board.rows[-1], board.columns[-1])
        (left, top), (right, bottom) = self._at(first, 0, 0), self._at(last, 1, 1)
        has_runs = board.is_boolean and bool(board.beside)
        for k in range(1, max(len(board.rows), len(board.columns))):
            colour = canvas.MUTED if has_runs and k % 5 == 0 else canvas.FAINT
            x, y = left + k * self._size, top + k * self._size
            if x < right:
                self._rules.line([(x, top), (x, bottom)], stroke=colour)
            if y < bottom:
                self._rules.line([(left, y), (right, y)], stroke=colour)
        bold = {"stroke": canvas.INK, "stroke_width": 2.5, "stroke_linecap": "square"}
        self._rules.box(left, top, right - left, bottom - top, fill="none", **bold)
        self._outline(board.regions or board.cages, 0, class_="regions", **bold)
        if board.regions:
            dashed = {"stroke": canvas.MUTED, "stroke_dasharray": "3 2"}
            self._outline(board.cages, _CAGE_INSET / self._size, class_="cages", **dashed)

    def _outline(self, areas: Iterable[Area], inset: float, **style: object) -> None:
        sides = set()
        for area in areas:
            for point in area:
                for out in STEPS:
                    if moved(point, out) not in area:
                        ways = [(out[1], out[0]), (-out[1], -out[0])]
                        ends = [self._side_end(area, point, out, way, inset) for way in ways]
                        sides.add(tuple(sorted(ends)))
        for side in sorted(sides):
            self._rules.line(side, **style)

    def _side_end(
        self, area: Area, point: Point, out: Point, way: Point, inset: float
    ) -> tuple[float, float]:
        """A side stops short at an outer corner, and runs on at an inner one."""
        beyond = moved(point, way)
        reach = 0.5 + (-inset if beyond not in area else inset * (moved(beyond, out) in area))
        down, across = (0.5 + out[k] * (0.5 - inset) + way[k] * reach for k in (0, 1))
        return self._at(point, down, across)

    def _draw_rise(self, path: list[Point]) -> None:
        centres = [self._at(point) for point in path]
        if len(path) > 2:
            tube = {"stroke": _TUBE, "stroke_linecap": "round", "stroke_linejoin": "round"}
            self._ground.line(centres, stroke_width=12, class_="rising", **tube)
            self._ground.line([centres[0]] * 2, stroke_width=34, **tube)
            return
        (x, y), (u, v) = centres
        dx, dy = (u - x) / self._size, (v - y) / self._size
        x, y = (x + u) / 2, (y + v) / 2
        sign = [x + 3 * dx + 5 * dy, y + 3 * dy + 5 * dx, x - 4 * dx, y - 4 * dy]
        sign += [x + 3 * dx - 5 * dy, y + 3 * dy - 5 * dx]
        self._shapes.append(drawsvg.Circle(x, y, 8, fill=canvas.PAPER))
        style = {"fill": "none", "stroke": canvas.INK, "stroke_width": 2}
        self._shapes.append(drawsvg.Lines(*sign, class_="less", **style))

    def _value(self, point: Point) -> Any:
        value = self._known.value(self._board.cells[point])
        return self._board.givens.get(point) if value is None else value

    def _is_shaded(self, point: Point) -> bool:
        board = self._board
        return point in board.walls or (
            not (board.regions or board.walls) and self._value(point) is True
        )

    def _draw_boolean(self, point: Point) -> None:
        board, value = self._board, self._value(point)
        x, y = self._at(point)
        if self._is_shaded(point):
            if board.cells[point] in self._known.changed:  # leaves a rim of the highlight
                inner = self._size - 8
                corner = (x - inner / 2, y - inner / 2)
                self._ground.box(*corner, inner, inner, fill=_SHADE, class_="shaded")
            else:
                self._fill(point, _SHADE, "shaded")
        elif value and board.regions:
            self._shapes.append(_star(x, y + 1, self._size * 0.36))
        elif value:
            style = {"fill": _LAMP, "stroke": canvas.INK, "stroke_width": 1.5, "class_": "disc"}
            self._shapes.append(drawsvg.Circle(x, y, tidy(self._size * 0.28), **style))
        elif value is False and (self._known.in_progress or point in board.givens):
            if point in board.numbers:
                x, y = self._at(point, 0.18, 0.82)
            self._rules.cross(x, y, 3, stroke=canvas.MUTED, stroke_width=1.5, class_="crosses")

    def _draw_value(self, point: Point) -> None:
        value, unknown = self._value(point), self._board.cells[point]
        lowered = 0.57 if self._board.cages else 0.5
        if value is not None:
            kind = "given" if point in self._board.givens else "found"
            self._write(kind, value, self._at(point, lowered), 22, self._size - 8)
            return
        left = self._known.narrowed(unknown, _MOST_PENCIL_MARKS)
        domain = list(unknown.domain[: _MOST_PENCIL_MARKS + 1])
        slots = domain if len(domain) <= _MOST_PENCIL_MARKS else left
        across = max(3, math.ceil(math.sqrt(len(slots))))
        top = 0.3 if self._board.cages else 0.08
        for mark in left:
            r, c = divmod(slots.index(mark), across)
            down = top + (0.92 - top) * (r + 0.5) / across
            place = self._at(point, down, 0.08 + 0.84 * (c + 0.5) / across)
            self._write("pencil", mark, place, (1 - top) * self._size / across * 0.85, 36 / across)

    def _draw_clues(self) -> None:
        board = self._board
        for point, number in board.numbers.items():
            colour = canvas.PAPER if self._is_shaded(point) else None
            self._write("given", number, self._at(point), 20, self._size - 8, fill=colour)
        for area, text in board.cages.items():
            x, y = self._at(min(area), 0, 0)
            size = min(11, (self._size - 6) / text_width(text, 1))
            width = text_width(text, size)
            if board.regions:  # breaks the dashes
                is_changed = board.cells[min(area)] in self._known.changed
                ground = canvas.HIGHLIGHT if is_changed else canvas.PAPER
                self._shapes.append(
                    drawsvg.Rectangle(x + 2, y + 2, tidy(width + 2), 11, fill=ground)
                )
            self._texts["clue"].append(label(text, x + 3 + width / 2, y + 8, size))
        for (wall, step), total in board.run_sums.items():
            self._rules.line([self._at(wall, 0, 0), self._at(wall, 1, 1)], stroke=canvas.FAINT)
            place = self._at(wall, *((0.3, 0.72) if step == ACROSS else (0.73, 0.29)))
            self._write("clue", total, place, 14, self._size * 0.45, fill=canvas.PAPER)
        for (end, step), numbers in board.beside.items():
            x, y = self._at(end, 0.5 + step[0] / 2, 0.5 + step[1] / 2)
            pitch = self._pitch(step)
            for k, number in enumerate(numbers):
                away = 4 + (len(numbers) - k - 0.5) * pitch
                place = (x + step[1] * away, y + step[0] * away)
                self._write("clue", number, place, self._side_text, self._size)

    def _write(
        self,
        kind: str,
        value: object,
        place: tuple[float, float],
        size: float,
        room: float,
        **style: Any,
    ) -> None:
        text = safe_text(value)
        size = min(size, room / max(text_width(text, 1), 0.1))
        self._texts[kind].append(label(text, *place, size, **style))


def _star(x: float, y: float, radius: float) -> Any:
    corners = []
    for k in range(10):
        reach, angle = radius * (0.42 if k % 2 else 1), k * math.pi / 5
        corners += [tidy(x + reach * math.sin(angle)), tidy(y - reach * math.cos(angle))]
    return drawsvg.Lines(*corners, close=True, fill=canvas.ACCENT, class_="star")
