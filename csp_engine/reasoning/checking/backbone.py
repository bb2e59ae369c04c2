"""The values that all of a puzzle's solutions share."""

from __future__ import annotations

from csp_engine.model.comparisons import match
from csp_engine.model.expressions import Unknown
from csp_engine.model.puzzle import Puzzle
from csp_engine.reasoning.checking.trials import Effort, Trial, unnamed


def find_forced(
    puzzle: Puzzle,
    solutions: list[list[object]],
    optimum: object,
    effort: Effort,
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
    trial = Trial(puzzle, fixed, changes, effort)
    board = trial.board
    waiting: list[int] = []
    for place, unknown in enumerate(suspects):
        if board.store.is_fixed(board.decoder.xs[unknown.number]):
            forced[unknown.number] = first[unknown.number]
        else:
            waiting.append(place)
    waiting.reverse()
    while waiting:
        place = waiting.pop()
        if trial.can_meet([place]):
            other = board.assignment()
            numbers = [suspects[at].number for at in waiting]
            waiting = [at for k, at in enumerate(waiting) if other[numbers[k]] == first[numbers[k]]]
        else:
            forced[suspects[place].number] = first[suspects[place].number]
