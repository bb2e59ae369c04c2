"""Arrays that lie on a grid, by cell or by edge, and the marks that their clues make there."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Final

from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.model.values import key_of
from csp_engine.render.edges import is_straight
from csp_engine.render.grids import is_position

Point = tuple[int, int]  # row and column
Edge = tuple[Point, Point]
Area = frozenset[Point]

STEPS: Final = ((-1, 0), (0, 1), (1, 0), (0, -1))  # clockwise
_MOST_CELLS_AN_ENTRY: Final = 4  # anything emptier reads better as a table
_MOST_POINTS_AN_EDGE: Final = 25
_LONGEST_SIDE: Final = 200


class Board:
    """An unknown in each cell, or in all but the walls."""

    def __init__(self, cells: Mapping[Point, Any], rows: range, columns: range) -> None:
        self.cells = dict(cells)
        self.rows = rows
        self.columns = columns
        self.is_boolean = all(getattr(c, "kind", None) == BOOLEAN for c in cells.values())
        self._points = {unknown: point for point, unknown in cells.items()}
        self.walls = {(r, c) for r in rows for c in columns} - cells.keys()
        self.givens: dict[Point, object] = {}
        self.numbers: dict[Point, int] = {}  # printed under whatever fills the cell
        self.regions: list[Area] = []
        self.tinted: set[Point] = set()
        self.cages: dict[Area, str] = {}
        self.run_sums: dict[tuple[Point, Point], int] = {}  # by wall, and step to the run
        self.beside: dict[tuple[Point, Point], list[int]] = {}  # by end cell, and step outward
        self.rising: list[list[Point]] = []

    def points(self, operands: Iterable[object]) -> list[Point]:
        """Where they are; nowhere unless each is a different cell's unknown."""
        found = [self._points.get(each) if isinstance(each, Unknown) else None for each in operands]
        points = [point for point in found if point is not None]
        return points if len(set(points)) == len(found) else []

    def is_line(self, points: Collection[Point]) -> bool:
        """Whether they make a whole row or column."""
        rows, columns = {r for r, _ in points}, {c for _, c in points}
        return (len(rows), len(columns)) in ((1, len(self.columns)), (len(self.rows), 1))


class Lattice:
    """An unknown on each of some level and upright edges: a count of lines."""

    def __init__(self, edges: Mapping[Edge, Unknown], rows: range, columns: range) -> None:
        self.edges = dict(edges)
        self.rows = rows
        self.columns = columns
        self.givens: dict[Edge, object] = {}
        self.faces: dict[Point, int] = {}  # lines around the cell with this top left corner
        self.degrees: dict[Point, int] = {}
        self.pearls: dict[Point, bool] = {}  # true where the path turns


def index_of(unknown: Unknown) -> Any:
    """One key, or a tuple of them if the array has several axes."""
    keys = tuple(key_of(key) for key in unknown.index)
    return keys[0] if len(keys) == 1 else keys


def as_board(unknowns: Sequence[Unknown]) -> Board | None:
    cells = {index_of(unknown): unknown for unknown in unknowns}
    if not all(map(is_position, cells)):
        return None
    rows, columns = _extent(cells)
    if len(unknowns[0].index) == 1:  # over chosen positions, so the first lines may be walls
        if all(r < c for r, c in cells):  # pairs, such as the edges of a graph
            return None
        rows, columns = (range(min(1, axis.start), axis.stop) for axis in (rows, columns))
    fits = _fits(rows, columns, _MOST_CELLS_AN_ENTRY * len(cells))
    return Board(cells, rows, columns) if fits else None


def as_lattice(unknowns: Sequence[Unknown]) -> Lattice | None:
    if not all(is_straight(index_of(each)) and _counts_lines(each) for each in unknowns):
        return None
    edges = {(min(index_of(each)), max(index_of(each))): each for each in unknowns}
    rows, columns = _extent([point for edge in edges for point in edge])
    fits = len(edges) == len(unknowns) and _fits(rows, columns, _MOST_POINTS_AN_EDGE * len(edges))
    return Lattice(edges, rows, columns) if fits else None


def moved(point: Point, step: Point, times: int = 1) -> Point:
    return point[0] + times * step[0], point[1] + times * step[1]


def is_in_line(points: Collection[Point]) -> bool:
    return any(len(set(axis)) == 1 for axis in zip(*points, strict=True))


def is_connected(area: Collection[Point]) -> bool:
    left = set(area)
    waiting = [left.pop()]
    while waiting:
        point = waiting.pop()
        reached = left & {moved(point, step) for step in STEPS}
        left -= reached
        waiting += reached
    return not left


def _counts_lines(unknown: Unknown) -> bool:
    return all(value in (0, 1, 2) for value in unknown.domain[:4])


def _extent(points: Collection[Point]) -> tuple[range, range]:
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*points, strict=True))
    return rows, columns


def _fits(rows: range, columns: range, most_points: int) -> bool:
    height, width = rows.stop - rows.start, columns.stop - columns.start
    return max(height, width) <= _LONGEST_SIDE and height * width <= most_points
