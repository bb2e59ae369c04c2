"""Cells of a grid, counted from 0, for the generators and the peers' models."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby, product
from typing import Any

Cell = tuple[int, int]
Edge = tuple[Cell, Cell]
Params = Mapping[str, Any]

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def cells(rows: int, cols: int) -> list[Cell]:
    return list(product(range(rows), range(cols)))


def shifted(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + times * step[0], cell[1] + times * step[1]


def neighbours(cell: Cell, among: Collection[Cell]) -> list[Cell]:
    r, c = cell
    return [p for p in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)) if p in among]


def fence(area: Collection[Cell], among: Collection[Cell]) -> list[Cell]:
    """The cells just outside an area."""
    return sorted({q for p in area for q in neighbours(p, among) if q not in area})


def sight(cell: Cell, step: Cell, among: Collection[Cell]) -> list[Cell]:
    """The unbroken line from the next cell on."""
    seen = []
    while (cell := shifted(cell, step)) in among:
        seen.append(cell)
    return seen


def stretches(among: Collection[Cell], step: Cell) -> list[list[Cell]]:
    """The longest unbroken lines in one direction."""
    return [[p, *sight(p, step, among)] for p in sorted(among) if shifted(p, step, -1) not in among]


def lines(rows: int, cols: int) -> list[list[Cell]]:
    """The rows, then the columns."""
    across = [[(r, c) for c in range(cols)] for r in range(rows)]
    return across + [[(r, c) for r in range(rows)] for c in range(cols)]


def houses(n: int, box: Iterable[int] | None = None) -> list[list[Cell]]:
    """The rows and columns of a square, and its boxes if it has any."""
    if box is None:
        return lines(n, n)
    height, width = box
    corners = product(range(0, n, height), range(0, n, width))
    return lines(n, n) + [[shifted(p, q) for q in cells(height, width)] for p in corners]


def views(n: int) -> dict[str, list[list[Cell]]]:
    """The lines of a square as seen from each side, the nearest cell first."""
    both = lines(n, n)
    back = [line[::-1] for line in both]
    return {"left": both[:n], "top": both[n:], "right": back[:n], "bottom": back[n:]}


def blocks(rows: int, cols: int) -> list[list[Cell]]:
    """Every square of four cells."""
    return [[shifted(p, q) for q in cells(2, 2)] for p in cells(rows - 1, cols - 1)]


def components(among: Iterable[Cell]) -> list[set[Cell]]:
    left, found = set(among), []
    while left:
        reached = [left.pop()]
        for cell in reached:
            fresh = neighbours(cell, left)
            left.difference_update(fresh)
            reached += fresh
        found.append(set(reached))
    return found


def sides(cell: Cell) -> list[Edge]:
    """The edges around a cell, between the points at its corners."""
    a, b, c, d = (shifted(cell, q) for q in cells(2, 2))
    return [(a, b), (a, c), (b, d), (c, d)]


def edge(cell: Cell, step: Cell, skip: int = 0) -> Edge:
    """The edge that leads on from `skip` steps beyond a point."""
    p, q = shifted(cell, step, skip), shifted(cell, step, skip + 1)
    return (p, q) if p < q else (q, p)


def run_lengths(marks: Iterable[bool]) -> list[int]:
    return [len(list(run)) for marked, run in groupby(marks) if marked]


def visible(heights: Iterable[int]) -> int:
    """How many are taller than all before them."""
    count = tallest = 0
    for height in heights:
        if height > tallest:
            count, tallest = count + 1, height
    return count
