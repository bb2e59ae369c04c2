"""python-constraint2's side: Einstein's riddle, by each of its complete solvers."""

from __future__ import annotations

from functools import partial
from typing import Any

import constraint
from harness import Side
from riddle import CATEGORIES, FIXED, LEFT_OF, NEXT_TO, SAME, fish_keeper


def sides() -> dict[str, Side]:
    solvers = ("OptimizedBacktrackingSolver", "BacktrackingSolver", "RecursiveBacktrackingSolver")
    return {
        f"python-constraint2 ({name})": Side(partial(_einstein, getattr(constraint, name)))
        for name in solvers
    }


def _einstein(solver: Any) -> list[str]:
    problem = constraint.Problem(solver())
    for items in CATEGORIES:
        for item in items:
            problem.addVariable(item, [FIXED[item]] if item in FIXED else [1, 2, 3, 4, 5])
        problem.addConstraint(constraint.AllDifferentConstraint(), items)
    for pair in SAME:
        problem.addConstraint(constraint.AllEqualConstraint(), pair)
    problem.addConstraint(lambda a, b: a + 1 == b, LEFT_OF)
    for pair in NEXT_TO:
        problem.addConstraint(lambda a, b: abs(a - b) == 1, pair)
    return [fish_keeper(house) for house in problem.getSolutions()]
