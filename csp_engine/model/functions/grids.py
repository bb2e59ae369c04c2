"""The functions on grids. A position is a pair of the grid's own indexes."""

from __future__ import annotations

from typing import Final

from csp_engine.model.comparisons import match
from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import expected, integer
from csp_engine.model.limits import check_length
from csp_engine.model.lists import (
    as_grid,
    entries,
    entry_at,
    grid_row,
    index_at,
    is_sequence,
    length,
    place_of,
)
from csp_engine.model.printing import quote
from csp_engine.model.values import Array, has_unknown, key_of

_ANY_MARK: Final = object()
_ORTHOGONAL: Final = [(-1, 0), (0, -1), (0, 1), (1, 0)]
_SURROUNDING: Final = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def rows(grid: object) -> object:
    return as_grid(grid)


def cols(grid: object) -> object:
    lines = as_grid(grid)
    return [[line[c] for line in lines] for c in range(len(lines[0]) if lines else 0)]


def boxes(grid: object, height: object, width: object) -> object:
    return _blocks(as_grid(grid), integer(height), integer(width), True)


def windows(grid: object, height: object, width: object) -> object:
    return _blocks(as_grid(grid), integer(height), integer(width), False)


def _blocks(lines: list[list[object]], height: int, width: int, tiled: bool) -> object:
    if height < 1 or width < 1:
        raise PuzzleError(f"a block cannot be {quote(height)} by {quote(width)}")
    tall, wide = len(lines), len(lines[0]) if lines else 0
    if tiled and (tall % height or wide % width):
        shape = f"{quote(height)} by {quote(width)}"
        raise PuzzleError(f"boxes of {shape} do not tile a grid of {tall} by {wide}")
    tops = range(0, tall - height + 1, height if tiled else 1)
    lefts = range(0, wide - width + 1, width if tiled else 1)
    check_length(len(tops) * len(lefts) * height * width)
    return [_block(lines, top, left, height, width) for top in tops for left in lefts]


def _block(lines: list[list[object]], top: int, left: int, height: int, width: int) -> object:
    return [lines[r][c] for r in range(top, top + height) for c in range(left, left + width)]


def cells(grid: object, mark: object = _ANY_MARK) -> object:
    if mark is _ANY_MARK:
        return _positions(grid)
    _check_constant([grid, mark])
    return [position for position, entry in _contents(grid) if match(entry, mark, True)]


def regions(grid: object) -> object:
    _check_constant(grid)
    found: dict[object, list[object]] = {}
    for position, mark in _contents(grid):
        if mark is not None:
            found.setdefault(key_of(mark), []).append(position)
    return list(found.values())


def seams(grid: object) -> object:
    """For each two regions that touch, the edges of the lattice that cross their border."""
    _check_constant(grid)
    lines = as_grid(grid)
    found: dict[object, list[object]] = {}
    for r, line in enumerate(lines):
        for c, mark in enumerate(line):
            for down, across in ((r, c + 1), (r + 1, c)):
                other = lines[down][across] if down < len(lines) and across < len(line) else None
                both = frozenset([key_of(mark), key_of(other)])
                if mark is not None and other is not None and len(both) == 2:
                    edge = (_position_at(grid, r, c), _position_at(grid, down, across))
                    found.setdefault(both, []).append(edge)
    return list(found.values())


def cell_name(position: object) -> object:
    r, c = pair(position, "a position such as `(1, 2)`")
    return f"r{integer(r)}c{integer(c)}"


def place_in(grid: object, position: object) -> int:
    """Where a constant position comes in reading order, from 0."""
    r, c = _places(grid, position)
    if _position_at(grid, r, c) is None:
        raise PuzzleError(f"this grid has no cell {quote(position)}")
    return r * length(entry_at(grid, r)) + c


def _check_constant(value: object) -> None:
    if has_unknown(value):
        hint = "for unknowns, write a filter: `for p in cells(g) if g[p] = mark`"
        raise PuzzleError("marks can be looked for only in a constant grid", None, hint)


def _positions(grid: object) -> list[object]:
    """Each position, in reading order."""
    lines = grid_row(grid)
    positions: list[object] = []
    for r, line in enumerate(as_grid(grid)):
        row_index, row = index_at(grid, r), lines[r]
        for c in range(len(line)):
            positions.append((row_index, index_at(row, c)))
    return positions


def _contents(grid: object) -> list[tuple[object, object]]:
    """Each position with its entry."""
    marks = [entry for line in as_grid(grid) for entry in line]
    return [(position, marks[place]) for place, position in enumerate(_positions(grid))]


def neighbours(grid: object, position: object) -> object:
    return _steps_from(grid, position, _ORTHOGONAL)


def around(grid: object, position: object) -> object:
    return _steps_from(grid, position, _SURROUNDING)


def _steps_from(grid: object, position: object, steps: list[tuple[int, int]]) -> object:
    r, c = _places(grid, position)
    inside: list[object] = []
    for down, right in steps:
        reached = _position_at(grid, r + down, c + right)
        if reached is not None:
            inside.append(reached)
    return inside


def ray(grid: object, position: object, step: object) -> object:
    r, c = _places(grid, position)
    rise, run = pair(step, "a step such as `(0, 1)`")
    down, right = integer(rise), integer(run)
    if down == 0 and right == 0:
        raise PuzzleError("a ray cannot have the step `(0, 0)`")
    passed: list[object] = []
    while True:
        r, c = r + down, c + right
        reached = _position_at(grid, r, c)
        if reached is None:
            return passed
        passed.append(reached)


def pair(value: object, wanted: str) -> tuple[object, object]:
    """The two entries of a position, a step or an edge."""
    if not is_sequence(value) or length(value) != 2:
        raise expected(wanted, value)
    return entry_at(value, 0), entry_at(value, 1)


def _places(grid: object, position: object) -> tuple[int, int]:
    row_index, column_index = pair(position, "a position such as `(1, 2)`")
    if has_unknown(position):
        raise expected("a constant position", position)
    lines = grid_row(grid)
    r = _place(grid, row_index)
    if lines:
        line = lines[min(max(r, 0), len(lines) - 1)]
        grid_row(line)
        return r, _place(line, column_index)
    return r, 0


def _place(line: object, key: object) -> int:
    """A number may lie beyond the border, as where a clue beside the grid looks into it."""
    place = place_of(line, key)
    if place >= 0:
        return place
    first = index_at(line, 0) if entries(line) else 1
    is_numbered = not isinstance(line, Array) or line.axis.is_range
    if is_numbered and isinstance(first, int) and isinstance(key, int):
        return key - first
    raise PuzzleError(f"this grid has no row or column {quote(key)}")


def _position_at(grid: object, r: int, c: int) -> object:
    """None beyond the border."""
    lines = entries(grid)
    if 0 <= r < len(lines) and 0 <= c < len(grid_row(lines[r])):
        return (index_at(grid, r), index_at(lines[r], c))
    return None
