"""`given g from grid`: one clue for each filled cell."""

from __future__ import annotations

from typing import Final

from csp_engine.language.grounding.labels import WrittenLabel
from csp_engine.model.comparisons import equal
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Expr, Unknown
from csp_engine.model.indexing import index
from csp_engine.model.kinds import expected, in_words
from csp_engine.model.lists import entries, grid_row, is_list, is_sequence
from csp_engine.model.puzzle import Label
from csp_engine.model.values import check_size, has_unknown

_LABEL: Final = ["", " = ", ""]


def given_clues(target: object, grid: object) -> list[tuple[object, Label]]:
    """Each clue's condition and label."""
    if not is_list(target):
        raise expected("an array of unknowns after `given`", target)
    if has_unknown(grid):
        raise PuzzleError("the grid after `from` must be constant")
    check_size(target)
    clues: list[tuple[object, Label]] = []
    _collect(target, grid, "the grid", clues)
    return clues


def _collect(target: object, grid: object, part: str, clues: list[tuple[object, Label]]) -> None:
    if isinstance(grid, dict):
        for key, cell in grid.items():
            _collect([index(target, [key])], [cell], part, clues)
        return
    unknowns, cells = entries(target), grid_row(grid)
    if len(cells) == 1 and is_list(cells[0]) and unknowns and not is_list(unknowns[0]):
        cells = entries(cells[0])  # a picture of one line
    if len(unknowns) != len(cells):
        noun = "rows" if unknowns and is_list(unknowns[0]) else "cells"
        raise PuzzleError(f"{part} has {len(cells)} {noun}, but the array has {len(unknowns)}")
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
