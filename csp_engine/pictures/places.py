"""Values of the language that lie on a grid: by cell, or by edge."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, Final

from csp_engine.model.expressions import Unknown
from csp_engine.model.lists import entries, index_at, is_list
from csp_engine.model.values import Array, key_of
from csp_engine.render.grids import is_position

Point = tuple[int, int]  # row and column
Edge = tuple[Point, Point]
Extent = tuple[range, range]  # the rows and the columns

STEPS: Final = ((-1, 0), (0, 1), (1, 0), (0, -1))
LONGEST_SIDE: Final = 200


def by_cell(value: object) -> dict[Point, Any] | None:
    """The entries of a grid, or of an array or a map over positions."""
    found = _keyed(value)
    if found and all(type(r) is int and is_list(row) for r, row in found.items()):
        found = {(r, c): x for r, row in found.items() for c, x in _keyed(row).items()}
    is_keyed = is_list(value) or isinstance(value, dict)
    return found if is_keyed and all(map(is_position, found)) else None


def by_edge(value: object, listed: bool) -> dict[Edge, Any] | None:
    """The entries of an array over edges. In a plain list of edges, each has `listed`."""
    if not (is_list(value) or isinstance(value, dict)):
        return None
    is_plain = not isinstance(value, (Array, dict))
    found = dict.fromkeys(map(key_of, entries(value)), listed) if is_plain else _keyed(value)
    edges: dict[Any, Any] = found
    return edges if all(map(_is_edge, edges)) else None


def _keyed(value: object) -> dict[Any, Any]:
    if isinstance(value, dict):
        return value
    listed = entries(value) if is_list(value) else []
    return {key_of(index_at(value, at)): entry for at, entry in enumerate(listed)}


def _is_edge(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and all(map(is_position, key))


def index_of(unknown: Unknown) -> Any:
    """One key, or a tuple of them if the array has several axes."""
    keys = tuple(key_of(key) for key in unknown.index)
    return keys[0] if len(keys) == 1 else keys


def moved(point: Point, step: Point) -> Point:
    return point[0] + step[0], point[1] + step[1]


def extent_of(points: Collection[Point], are_corners: bool = False) -> Extent:
    """The cells that they span."""
    rows, columns = (range(min(x), max(x) + 1 - are_corners) for x in zip(*points, strict=True))
    return rows, columns


def around(extents: Collection[Extent]) -> Extent:
    rows, columns = (
        range(min(each.start for each in axis), max(each.stop for each in axis))
        for axis in zip(*extents, strict=True)
    )
    return rows, columns


def fits(extent: Extent, most_cells: int) -> bool:
    height, width = (axis.stop - axis.start for axis in extent)
    return max(height, width) <= LONGEST_SIDE and height * width <= most_cells
