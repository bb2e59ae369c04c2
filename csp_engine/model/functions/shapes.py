"""Polyominoes, and the ways to lay a shape on a board."""

from __future__ import annotations

from typing import Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.functions.grids import pair
from csp_engine.model.kinds import expected, integer
from csp_engine.model.limits import check_length, past_limit
from csp_engine.model.lists import entries, is_list

MAX_POLYOMINO: Final = 10
MAX_TRIED: Final = 20_000_000  # cells of the shape, times cells of the board

Shape = tuple[tuple[int, int], ...]


def polyominoes(cells: object) -> object:
    size = integer(cells)
    if size < 1:
        raise PuzzleError(f"a polyomino cannot have {size} cells")
    if size > MAX_POLYOMINO:
        raise past_limit("this polyomino", MAX_POLYOMINO, "cells")
    shapes: set[Shape] = {((1, 1),)}
    for _ in range(size - 1):
        grown = {
            _in_the_corner([*shape, cell])
            for shape in shapes
            for r, c in shape
            for cell in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))
            if cell not in shape
        }
        shapes = {min(_orientations(shape)) for shape in grown}
    return [list(shape) for shape in sorted(shapes)]


def placements(shape: object, within: object) -> object:
    cells, board = _positions(shape), _positions(within)
    if not cells:
        raise PuzzleError("a shape needs at least one cell")
    if len(cells) * len(board) > MAX_TRIED:
        raise past_limit("this shape's size times this board's", MAX_TRIED, "cells")
    found: list[list[tuple[int, int]]] = []
    for turned in _orientations(tuple(cells)):
        top, left = turned[0]
        for row, column in board:
            laid: list[tuple[int, int]] = []
            for r, c in turned:
                cell = (r - top + row, c - left + column)
                if cell not in board:
                    break
                laid.append(cell)
            else:
                found.append(laid)
                check_length(len(found) * len(laid))
    return sorted(found)


def _positions(listed: object) -> set[tuple[int, int]]:
    if not is_list(listed):
        raise expected("a list of positions", listed)
    both = [pair(each, "a position such as `(1, 2)`") for each in entries(listed)]
    return {(integer(r), integer(c)) for r, c in both}


def _orientations(shape: Shape) -> set[Shape]:
    found: set[Shape] = set()
    cells = list(shape)
    for _ in range(4):
        cells = [(c, -r) for r, c in cells]
        found.add(_in_the_corner(cells))
        found.add(_in_the_corner([(r, -c) for r, c in cells]))
    return found


def _in_the_corner(cells: list[tuple[int, int]]) -> Shape:
    top, left = min([r for r, _ in cells]) - 1, min([c for _, c in cells]) - 1
    return tuple(sorted([(r - top, c - left) for r, c in cells]))
