"""Arrays over edges: as lines where the edges lie along a grid, and else as a list."""

from __future__ import annotations

from collections import Counter
from typing import Any, Final

from csp_engine.render.grids import is_position
from csp_engine.render.scalars import inline
from csp_engine.render.style import Glyphs

Point = tuple[int, int]

_ACROSS: Final = 4  # characters from one point to the next
_DOWN: Final = 2  # and lines
_MOST_POINTS_AN_EDGE: Final = 25  # anything emptier reads better as a list
_UP_WAY, _DOWN_WAY, _LEFT_WAY, _RIGHT_WAY = 1, 2, 4, 8


def draw_edges(edges: dict[Any, Any], glyphs: Glyphs) -> list[str] | None:
    """Booleans as a path; 0, 1 and 2 as that many lines, with each point's total.

    None if the array is anything else, or if its lines would run into each other.
    """
    if not all(is_straight(edge) and lines in (0, 1, 2) for edge, lines in edges.items()):
        return None
    points = {point for edge in edges for point in edge}
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    if (bottom - top + 1) * (right - left + 1) > _MOST_POINTS_AN_EDGE * len(edges):
        return None
    is_path = all(isinstance(lines, bool) for lines in edges.values())
    marks = _joints(edges, glyphs) if is_path else _totals(edges)
    canvas = {(r * _DOWN, c * _ACROSS): marks.get((r, c), glyphs.dot) for r, c in points}
    for edge, lines in edges.items():
        if lines:
            stroke = _stroke(min(edge), max(edge), int(lines), glyphs)
            if not canvas.keys().isdisjoint(stroke):
                return None
            canvas |= stroke
    columns = range(left * _ACROSS, right * _ACROSS + 1)
    return [
        "".join([canvas.get((y, x), " ") for x in columns]).rstrip()
        for y in range(top * _DOWN, bottom * _DOWN + 1)
    ]


def list_edges(edges: dict[Any, Any]) -> list[str] | None:
    """The true pairs of a Boolean array over pairs, one a line."""
    if not all(_is_pair(edge) and isinstance(chosen, bool) for edge, chosen in edges.items()):
        return None
    return [f"{inline(p)} - {inline(q)}" for (p, q), chosen in edges.items() if chosen] or ["none"]


def _is_pair(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2


def is_straight(edge: Any) -> bool:
    if not (_is_pair(edge) and all(map(is_position, edge))):
        return False
    (r, c), (y, x) = edge
    return bool((r == y) != (c == x))


def _joints(edges: dict[Any, Any], glyphs: Glyphs) -> dict[Point, str]:
    ways: Counter[Point] = Counter()
    for p, q in [sorted(edge) for edge, chosen in edges.items() if chosen]:
        ways[p] |= _RIGHT_WAY if p[0] == q[0] else _DOWN_WAY
        ways[q] |= _LEFT_WAY if p[0] == q[0] else _UP_WAY
    return {point: glyphs.joints[out] for point, out in ways.items()}


def _totals(edges: dict[Any, Any]) -> dict[Point, str]:
    totals = Counter(point for edge, lines in edges.items() for point in edge * int(lines))
    return {point: str(total) for point, total in totals.items()}


def _stroke(p: Point, q: Point, lines: int, glyphs: Glyphs) -> dict[Point, str]:
    """The characters between two points, by their place on the canvas."""
    if p[0] == q[0]:
        between = range(p[1] * _ACROSS + 1, q[1] * _ACROSS)
        return {(p[0] * _DOWN, x): glyphs.level[lines] for x in between}
    between = range(p[0] * _DOWN + 1, q[0] * _DOWN)
    return {(y, p[1] * _ACROSS): glyphs.upright[lines] for y in between}
