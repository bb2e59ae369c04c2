"""The backbone: the values that all solutions share, by Janota et al.'s iterative tests (2015)."""

from __future__ import annotations

from csp_engine.model.comparisons import match
from csp_engine.model.expressions import Unknown
from csp_engine.model.puzzle import Puzzle, unnamed
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver


def find_forced(
    puzzle: Puzzle,
    solutions: list[list[object]],
    optimum: object,
    limits: Limits,
    forced: list[object],
) -> None:
    """Fill in `forced`, by `Unknown.number`, as each value is proved. Two solutions are known."""
    first = solutions[0]
    suspects: list[Unknown] = [
        unknown
        for unknown in puzzle.unknowns
        if not unknown.hidden and first[unknown.number] == solutions[1][unknown.number]
    ]
    if not suspects:
        return
    fixed = list(puzzle.constraints)
    if puzzle.objective is not None:
        fixed.append(unnamed(match(puzzle.objective.value, optimum, True)))
    changes = [unnamed(match(unknown, first[unknown.number], False)) for unknown in suspects]
    solver = Solver(puzzle.under(fixed), limits, changes)
    solver.propagate_root(limits)
    waiting: list[int] = []
    for place, unknown in enumerate(suspects):
        if solver.store.is_fixed(solver.decoder.xs[unknown.number]):
            forced[unknown.number] = first[unknown.number]
        else:
            waiting.append(place)
    waiting.reverse()
    while waiting:
        place = waiting.pop()
        rival = solver.solve(solver.select([place]), limits).solution()
        if rival is not None:
            other = rival.assignment()
            numbers = [suspects[at].number for at in waiting]
            waiting = [at for k, at in enumerate(waiting) if other[numbers[k]] == first[numbers[k]]]
        else:
            forced[suspects[place].number] = first[suspects[place].number]
