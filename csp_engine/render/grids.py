"""Grids of values, drawn cell by cell."""

from __future__ import annotations

from typing import Any, Final

from csp_engine.render.scalars import inline, width
from csp_engine.render.style import Glyphs

_HOLE: Final = object()  # a position that an array has no entry for
_MOST_CELLS_AN_ENTRY: Final = 4  # anything emptier reads better as a list


def draw_grid(rows: list[list[Any]], glyphs: Glyphs) -> list[str]:
    """True cells are shaded, and false or empty ones dotted."""
    if glyphs.shade.isascii() or not any(
        cell is True or cell is _HOLE for row in rows for cell in row
    ):
        return _spaced(rows, glyphs)
    # Cells abut, so that shading joins up; at two columns each they are about square.
    texts = [[cell_text(cell, glyphs) for cell in row] for row in rows]
    size = 1 + max(width(text) for row in texts for text in row)
    return [
        "".join(
            text * size if cell is True or cell is _HOLE else _padded(text, size - 1, True) + " "
            for cell, text in zip(row, written, strict=True)
        ).rstrip()
        for row, written in zip(rows, texts, strict=True)
    ]


def placed(entries: dict[Any, Any]) -> list[list[Any]] | None:
    """An array over positions as rows from (1, 1), if it fills enough of them to be a grid."""
    if not all(is_position(key) and min(key) >= 1 for key in entries):
        return None
    if all(r < c for r, c in entries):  # pairs, such as the edges of a graph
        return None
    height, breadth = map(max, zip(*entries, strict=True))
    if height * breadth > _MOST_CELLS_AN_ENTRY * len(entries):
        return None
    columns = range(1, breadth + 1)
    return [[entries.get((r, c), _HOLE) for c in columns] for r in range(1, height + 1)]


def is_position(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and all(type(x) is int for x in value)


def _spaced(rows: list[list[Any]], glyphs: Glyphs) -> list[str]:
    texts = [[cell_text(cell, glyphs) for cell in row] for row in rows]
    sizes = [max(map(width, column)) for column in zip(*texts, strict=True)]
    to_right = not any(isinstance(cell, str) for row in rows for cell in row)
    if to_right:
        sizes = [max(sizes)] * len(sizes)
    return [
        " ".join(
            _padded(text, size, to_right) for text, size in zip(row, sizes, strict=True)
        ).rstrip()
        for row in texts
    ]


def cell_text(cell: object, glyphs: Glyphs) -> str:
    if cell is True:
        return glyphs.shade
    if cell is _HOLE:
        return glyphs.hole
    return glyphs.dot if cell is False or cell is None else inline(cell)


def _padded(text: str, size: int, to_right: bool) -> str:
    padding = " " * (size - width(text))
    return padding + text if to_right else text + padding
