"""nucs's side: the models that it ships, under each variable order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from harness import Side
from nucs.examples.queens.queens_problem import QueensProblem
from nucs.examples.sudoku.sudoku_problem import SudokuProblem
from nucs.heuristics import heuristics
from nucs.solvers.backtrack_solver import BacktrackSolver


def queens(n: int) -> dict[str, Side]:
    return _sides(lambda order: sum(1 for _ in _solutions(QueensProblem(n), order)))


def sudokus(puzzles: Sequence[str]) -> dict[str, Side]:
    """Each side gives, for each puzzle, up to two solutions."""
    digits = [[int(d) for d in text.replace(".", "0")] for text in puzzles]
    grids = [[own[start : start + 9] for start in range(0, 81, 9)] for own in digits]

    def solve(order: int) -> list[list[tuple[int, ...]]]:
        searches = (_solutions(SudokuProblem(grid), order) for grid in grids)
        return [[tuple(s.tolist()[:81]) for s in islice(search, 2)] for search in searches]

    return _sides(solve)


def _solutions(problem: Any, order: int) -> Any:
    # Its stacks are allocated whole, and their default height is far beyond these searches.
    solver = BacktrackSolver(problem, var_heuristic=order, stks_max_height=256, log_level="ERROR")
    return solver.solve()


def _sides(work: Callable[[int], object]) -> dict[str, Side]:
    orders = {
        "in order": heuristics.VAR_HEURISTIC_FIRST_NOT_INSTANTIATED,
        "smallest domain": heuristics.VAR_HEURISTIC_SMALLEST_DOMAIN,
    }
    for order in orders.values():
        list(_solutions(QueensProblem(6), order))  # has Numba compile, off the clock
    return {f"nucs ({name})": Side(partial(work, order)) for name, order in orders.items()}
