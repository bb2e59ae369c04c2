"""`given g from grid`: one clue for each filled cell."""

from __future__ import annotations

from typing import Final

from csp_engine.language.grounding.labels import WrittenLabel
from csp_engine.model.comparisons import equal
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Expr, Unknown
from csp_engine.model.indexing import index
from csp_engine.model.kinds import expected, in_words
from csp_engine.model.labels import Label
from csp_engine.model.lists import entries, grid_row, is_list, is_sequence, length
from csp_engine.model.values import Array, check_size, has_unknown

_LABEL: Final = ["", " = ", ""]


def given_clues(target: object, grid: object) -> list[tuple[object, Label]]:
    """Each clue's condition and label."""
    if not is_list(target):
        raise expected("an array of unknowns after `given`", target)
    if has_unknown(grid):
        raise PuzzleError("the grid after `from` must be constant")
    check_size(target)
    clues: list[tuple[object, Label]] = []
    _collect(target, _at_positions(target, grid), "the grid", clues)
    return clues


def _at_positions(target: object, grid: object) -> object:
    """An array over positions takes its own cells from a grid, which may have walls too."""
    if not (isinstance(target, Array) and is_list(grid) and target.entries):
        return grid
    keys = target.axis.keys
    if is_list(target.entries[0]) or not all(_is_position(key) for key in keys):
        return grid
    rows = entries(grid)
    if not rows or not is_list(rows[0]) or (len(rows) == 1 and length(rows[0]) == len(keys)):
        return grid  # one value for each entry, in order
    return [index(grid, [key]) for key in keys]


def _is_position(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and all(isinstance(k, int) for k in key)


def _wrong_size(part: str, cells: list[object], unknowns: list[object]) -> PuzzleError:
    has_rows = len(unknowns) > 0 and is_list(unknowns[0])
    noun = ("row" if has_rows else "cell") + ("" if len(cells) == 1 else "s")
    hint: str | None = None
    if has_rows and len(cells) == 1:
        hint = f"to cut one line into rows, write `picture(text, {length(unknowns[0])})`"
    message = f"{part} has {len(cells)} {noun}, but the array has {len(unknowns)}"
    return PuzzleError(message, None, hint)


def _collect(target: object, grid: object, part: str, clues: list[tuple[object, Label]]) -> None:
    if isinstance(grid, dict):
        for key, cell in grid.items():
            _collect([index(target, [key])], [cell], part, clues)
        return
    unknowns, cells = entries(target), grid_row(grid)
    if len(cells) == 1 and is_list(cells[0]) and unknowns and not is_list(unknowns[0]):
        cells = entries(cells[0])  # a picture of one line
    if len(unknowns) != len(cells):
        raise _wrong_size(part, cells, unknowns)
    for place, unknown in enumerate(unknowns):
        cell = cells[place]
        if not isinstance(unknown, Expr) and is_list(unknown):
            _collect(unknown, cell, f"row {place + 1} of the grid", clues)
        elif cell is not None and not _is_blank_zero(unknown, cell):
            if is_sequence(cell):
                raise PuzzleError(f"{part} has {in_words(cell)} where the array has one unknown")
            clues.append((equal(unknown, cell), WrittenLabel(_LABEL, [unknown, cell])))


def _is_blank_zero(unknown: object, cell: object) -> bool:
    if not isinstance(cell, int) or cell != 0:
        return False
    return isinstance(unknown, Unknown) and 0 not in unknown.domain
