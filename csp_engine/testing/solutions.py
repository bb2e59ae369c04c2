"""Whole solution sets, by brute force and by every kind of search."""

from __future__ import annotations

import itertools
from collections import Counter
from typing import Any

from csp_engine.model.deadline import Deadline
from csp_engine.model.evaluator import UNDEFINED, Evaluator
from csp_engine.model.puzzle import Puzzle
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import Satisfied, Unsatisfiable
from csp_engine.solving.solver import Solver

Values = tuple[object, ...]

_NEVER = 10**12
# How to branch, a seed, and the failures before learning starts and earned by each solution.
SEARCHES = [
    ("domain", 0, _NEVER, 0),
    ("clue", 0, _NEVER, 0),
    ("auto", 0, 0, 0),
    ("auto", 7, 1, 2),
    ("clue", 3, 0, 1),
]
_BUDGET = 50  # so small that every search is paused and resumed many times


def by_brute_force(puzzle: Puzzle) -> set[Values]:
    """The shown unknowns' values in each solution (each optimal one, if there is an objective)."""
    scores = puzzle.costs()
    costs: dict[Any, set[Values]] = {}
    for assignment in itertools.product(*[unknown.domain for unknown in puzzle.unknowns]):
        evaluator = Evaluator(assignment)
        if all(evaluator.value(constraint.condition) for constraint in puzzle.constraints):
            cost = tuple(map(evaluator.value, scores))
            if UNDEFINED not in cost:
                costs.setdefault(cost, set()).add(_shown(puzzle, list(assignment)))
    if not costs:
        return set()
    return costs[min(costs)]


def by_search(puzzle: Puzzle, solver: Solver, branch: str, seed: int) -> list[Values]:
    found, limits = [], Limits()
    solver.restart(branch, seed)
    while not isinstance(outcome := solver.next(limits, _BUDGET).decided(), Unsatisfiable):
        if isinstance(outcome, Satisfied) and not outcome.is_improvement:
            found.append(_shown(puzzle, outcome.assignment()))
    return found


def check_solutions(puzzle: Puzzle, expected: set[Values] | None = None) -> set[Values]:
    """Assert that each kind of search finds exactly the right solutions, once each."""
    if expected is None:
        expected = by_brute_force(puzzle)
    solver = Solver(puzzle, Deadline())
    solver.search.policy.small_tree = 0
    for branch, seed, patience, earned in SEARCHES:
        solver.search.policy.patience, solver.search.policy.patience_per_solution = patience, earned
        found = Counter(by_search(puzzle, solver, branch, seed))
        faults = {
            "was lost": expected - found.keys(),
            "is no solution, but was found": found.keys() - expected,
            "was found twice": {values for values, times in found.items() if times > 1},
        }
        for fault, cases in faults.items():
            if cases:
                learning = "off" if patience == _NEVER else "on"
                case = _named(puzzle, min(cases, key=repr))
                raise AssertionError(f"{case} {fault} (branch {branch}, learning {learning})")
    return expected


def _shown(puzzle: Puzzle, assignment: list[object]) -> Values:
    return tuple(assignment[unknown.number] for unknown in puzzle.unknowns if not unknown.hidden)


def _named(puzzle: Puzzle, values: Values) -> str:
    from csp_engine.model.printing import show

    shown = [unknown for unknown in puzzle.unknowns if not unknown.hidden]
    return ", ".join(f"{show(x)} = {show(value)}" for x, value in zip(shown, values, strict=True))
