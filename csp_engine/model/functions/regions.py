"""`area` and `joined`: the regions into which a grid's values, or an array's edges, cut a board."""

from __future__ import annotations

from typing import Final, cast, final

from csp_engine.model import evaluator
from csp_engine.model.choices import element
from csp_engine.model.comparisons import match
from csp_engine.model.expressions import NUMBER, SYMBOL, Area, Expr, Regions
from csp_engine.model.functions.edges import is_edge_array, numbered_points
from csp_engine.model.functions.grids import place_in
from csp_engine.model.kinds import boolean, expected, is_numeric, kind_of
from csp_engine.model.lists import as_grid, entries, is_list
from csp_engine.model.logic import defined
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Array, has_unknown, key_of

_EVERYWHERE: Final = object()
_NOWHERE: Final = -1  # the node of a point that is the end of no edge
_LATEST: Final = "latest"


@final
class _Board:
    def __init__(self, given: object) -> None:
        self.given = given
        self.points: dict[object, int] | None = None
        self.defined: object = True
        if is_edge_array(given):
            self.points, ends = numbered_points(given)
            joins = [boolean(entry) for entry in entries(given)]
            self.regions = Regions(joins, len(self.points), ends, False)
        else:
            rows = as_grid(given)
            cells = [cell for row in rows for cell in row]
            self.defined = defined(cells)
            self.regions = _of_cells(cells, len(rows[0]) if rows else 0, self.defined is True)
        regions = self.regions
        self.known: list[int] | None = None
        if regions.depth == 1:
            self.known = evaluator.leaders(regions.size, regions.ends, regions.args)

    def node(self, given: object, position: object) -> int:
        if self.points is None:
            return place_in(given, position)
        if has_unknown(position):
            raise expected("a constant position", position)
        return self.points.get(key_of(position), _NOWHERE)


def _of_cells(cells: list[object], width: int, is_total: bool) -> Regions:
    ends: list[int] = []
    operands: list[object] = []
    for at, cell in enumerate(cells):
        for other in (at + 1 if (at + 1) % width else len(cells), at + width):
            if other < len(cells):
                ends += [at, other]
                operands.append(match(cell, cells[other], True))
    if is_total and {_kind(cell) for cell in cells} in ({NUMBER}, {SYMBOL}):
        operands += cells
    return Regions(operands, len(cells), ends, True)


def _kind(cell: object) -> int:
    if isinstance(cell, (Expr, str)):
        return max(kind_of(cell), NUMBER)
    return NUMBER if is_numeric(cell) else -1


def _board(puzzle: Puzzle, given: object) -> _Board:
    """The same for the same unknowns, however listed, so that its areas are solved as one."""
    board = cast("_Board | None", puzzle.boards.get(_LATEST))
    if board is not None and board.given is given:
        return board
    key: object
    if is_edge_array(given):
        key = (cast(Array, given).axis, tuple([id(entry) for entry in entries(given)]))
    else:
        key = tuple([tuple([id(cell) for cell in row]) for row in as_grid(given)])
    board = cast("_Board | None", puzzle.boards.get(key)) or _Board(given)
    puzzle.boards[key] = puzzle.boards[_LATEST] = board
    return board


def area(puzzle: Puzzle, given: object, position: object, among: object = _EVERYWHERE) -> object:
    board = _board(puzzle, given)
    node = board.node(given, position)
    counted: tuple[int, ...] | None = None
    if among is not _EVERYWHERE:
        if not is_list(among):
            raise expected(
                "a list of positions", among, "for one position, write `joined(x, p, q)`"
            )
        nodes = sorted([board.node(given, each) for each in entries(among)])
        if node == _NOWHERE:
            return [key_of(each) for each in entries(among)].count(key_of(position))
        counted = tuple([each for each in nodes if each != _NOWHERE])
    result: object
    if node == _NOWHERE or counted == (node,):
        result = 1
    elif counted == ():
        result = 0
    elif board.known is not None:
        result = evaluator.area(board.known, node, counted)
    else:
        result = Area(board.regions, node, counted)
    return result if board.defined is True else element(board.defined, [result])


def joined(puzzle: Puzzle, given: object, one: object, other: object) -> object:
    return match(area(puzzle, given, one, [other]), 1, True)
