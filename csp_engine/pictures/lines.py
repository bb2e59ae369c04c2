"""A puzzle of lines, drawn: loops and bridges over their numbers and pearls."""

from __future__ import annotations

from typing import Any, Final

import drawsvg

from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, safe_text
from csp_engine.pictures.marks.boards import Lattice, Point
from csp_engine.pictures.panels import Panel, Strokes
from csp_engine.pictures.pencilling import Pencilling

_PITCH: Final = 44
_ROUND: Final = {"stroke_linecap": "round"}


def draw_lattice(lattice: Lattice, known: Pencilling) -> Panel:
    in_cells = bool(lattice.pearls) and not lattice.faces  # the points are the cells' centres
    margin = _PITCH // 2 if lattice.pearls or lattice.degrees else 4
    width = (len(lattice.columns) - 1) * _PITCH + 2 * margin
    height = (len(lattice.rows) - 1) * _PITCH + 2 * margin

    def at(point: Point) -> tuple[int, int]:
        r, c = point[0] - lattice.rows.start, point[1] - lattice.columns.start
        return margin + c * _PITCH, margin + r * _PITCH

    ground, strokes = Strokes(), Strokes()
    if in_cells:
        _draw_cells(ground, width, height)
    elif lattice.degrees:  # faint guides show what is in line with what
        for r in lattice.rows:
            ends = [at((r, lattice.columns[0])), at((r, lattice.columns[-1]))]
            ground.line(ends, stroke=canvas.WASH)
        for c in lattice.columns:
            ground.line([at((lattice.rows[0], c)), at((lattice.rows[-1], c))], stroke=canvas.WASH)
    for edge, unknown in lattice.edges.items():
        ends = [at(point) for point in edge]
        if unknown in known.changed:
            ground.line(ends, stroke=canvas.HIGHLIGHT, stroke_width=16, class_="changed", **_ROUND)
        value = lattice.givens.get(edge, known.value(unknown))
        if value:
            _draw_lines(strokes, ends, value, canvas.INK if edge in lattice.givens else None)
        elif value is not None and (edge in lattice.givens or known.in_progress):
            x, y = ((a + b) / 2 for a, b in zip(*ends, strict=True))
            strokes.cross(x, y, 3, stroke=canvas.MUTED, stroke_width=1.5, class_="crosses")
        elif known.narrowed(unknown, 2) == [1, 2]:  # one line at least
            _draw_lines(strokes, ends, 1, canvas.MUTED)
    if not in_cells:
        for point in sorted({p for edge in lattice.edges for p in edge} - lattice.degrees.keys()):
            strokes.line([at(point)] * 2, stroke=canvas.INK, stroke_width=5, **_ROUND)
    discs = [_disc(at(point), 13, turns, "pearl") for point, turns in lattice.pearls.items()]
    discs += [_disc(at(point), 15, False, "island") for point in lattice.degrees]
    texts = [label(safe_text(number), *at(point), 18) for point, number in lattice.degrees.items()]
    for corner, number in lattice.faces.items():
        x, y = at(corner)
        texts.append(label(safe_text(number), x + _PITCH / 2, y + _PITCH / 2, 20))
    numbers = drawsvg.Group(texts, class_="given", text_anchor="middle", font_weight="bold")
    elements = [*ground.elements(), *strokes.elements(), *discs, numbers]
    return Panel("lattice", width, height, elements)


def _draw_cells(ground: Strokes, width: int, height: int) -> None:
    for x in range(_PITCH, width, _PITCH):
        ground.line([(x, 0), (x, height)], stroke=canvas.FAINT)
    for y in range(_PITCH, height, _PITCH):
        ground.line([(0, y), (width, y)], stroke=canvas.FAINT)
    ground.box(0, 0, width, height, fill="none", stroke=canvas.INK, stroke_width=2.5)


def _draw_lines(
    strokes: Strokes, ends: list[tuple[int, int]], count: object, colour: str | None
) -> None:
    is_level = ends[0][1] == ends[1][1]
    style = {"stroke": colour or canvas.ACCENT, "stroke_width": 4 if count is True else 3}
    for shift in (-4, 4) if count == 2 else (0,):
        shifted = [(x, y + shift) if is_level else (x + shift, y) for x, y in ends]
        strokes.line(shifted, class_="lines", **style, **_ROUND)


def _disc(centre: tuple[int, int], radius: int, is_dark: bool, kind: str) -> Any:
    fill = canvas.INK if is_dark else canvas.PAPER
    return drawsvg.Circle(
        *centre, radius, fill=fill, stroke=canvas.INK, stroke_width=2, class_=kind
    )
