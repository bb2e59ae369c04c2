"""What a puzzle looks like: which of its arrays are boards, and what its clues mark on them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from csp_engine.model.expressions import Unknown
from csp_engine.model.puzzle import CLUE, Puzzle
from csp_engine.pictures.listings import fits_a_cell
from csp_engine.pictures.marks.boards import Board, Lattice, as_board, as_lattice
from csp_engine.pictures.marks.digits import mark_digits
from csp_engine.pictures.marks.facts import Facts
from csp_engine.pictures.marks.lines import mark_lines
from csp_engine.pictures.marks.shading import mark_shading
from csp_engine.pictures.panels import check_size

MOST_UNKNOWNS: Final = 25_000
_MOST_MARKED_ARRAYS: Final = 8  # each takes a few passes over the constraints


class Shape:
    """`constants` are the values that the puzzle's file has named."""

    def __init__(self, puzzle: Puzzle, constants: Iterable[object]) -> None:
        self.shown = [unknown for unknown in puzzle.unknowns if not unknown.hidden]
        check_size(len(self.shown), MOST_UNKNOWNS, "unknowns")
        self.scalars = [value for value in puzzle.shown.values() if isinstance(value, Unknown)]
        self.arrays: dict[str, list[Unknown]] = {}
        for unknown in self.shown:
            if unknown.index and unknown.name in puzzle.shown:
                self.arrays.setdefault(unknown.name, []).append(unknown)
        self.grids = {
            name: grid
            for name, unknowns in self.arrays.items()
            if (grid := _grid(unknowns)) is not None
        }
        facts = Facts(puzzle)
        for grid in list(self.grids.values())[:_MOST_MARKED_ARRAYS]:
            _mark(grid, facts, constants)
        # A board's rules go without saying once it has clues.
        has_clues = any(constraint.role == CLUE for constraint in puzzle.constraints)
        self.unmarked = facts.undrawn_clues() if self.grids and has_clues else facts.undrawn()
        self.is_self_evident = len(puzzle.shown) == 1 and has_clues  # so its name is left out


def _grid(unknowns: list[Unknown]) -> Board | Lattice | None:
    return as_lattice(unknowns) or (as_board(unknowns) if fits_a_cell(unknowns[0]) else None)


def _mark(grid: Board | Lattice, facts: Facts, constants: Iterable[object]) -> None:
    if isinstance(grid, Lattice):
        mark_lines(grid, facts)
        return
    if grid.is_boolean:
        mark_shading(grid, facts, constants)
    else:
        mark_digits(grid, facts)
    for fact in facts:
        unknown, value = fact.given() or (None, None)
        for point in grid.points([unknown]):
            fact.drawn = grid.givens.setdefault(point, value) == value
